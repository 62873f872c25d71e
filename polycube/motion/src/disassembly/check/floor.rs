//! Which cells are taken: a byte for each near the origin, where puzzles are drawn, and a hash set
//! for the others.

use hashbrown::HashSet;
use puzzle_core::grid::Cell;

/// The bytes hold this many cells each way, from `-MARGIN`.
const SIDE: usize = 32;
const MARGIN: i32 = 10;

pub(super) struct Floor {
    near: Box<[bool; SIDE * SIDE * SIDE]>,
    /// The bytes that were ever set since the floor was cleared.
    marked: Vec<u16>,
    far: HashSet<Cell>,
    /// The least and the greatest coordinates of all that was laid.
    low: [i32; 3],
    high: [i32; 3],
}

impl Default for Floor {
    fn default() -> Self {
        Self {
            near: Box::new([false; _]),
            marked: Vec::new(),
            far: HashSet::new(),
            low: [i32::MAX; 3],
            high: [i32::MIN; 3],
        }
    }
}

#[inline]
fn byte(cell: Cell) -> Option<usize> {
    let [x, y, z] = [cell.x, cell.y, cell.z].map(|at| at.wrapping_add(MARGIN) as u32 as usize);
    (x | y | z < SIDE).then(|| (z * SIDE + y) * SIDE + x)
}

impl Floor {
    pub fn clear(&mut self) {
        for byte in self.marked.drain(..) {
            self.near[usize::from(byte)] = false;
        }
        self.far.clear();
        (self.low, self.high) = ([i32::MAX; 3], [i32::MIN; 3]);
    }

    /// Takes these cells, and says whether all were free.
    pub fn lay(&mut self, cells: &[Cell]) -> bool {
        let (mut low, mut high, mut is_free) = (self.low, self.high, true);
        for &cell in cells {
            for (axis, at) in [cell.x, cell.y, cell.z].into_iter().enumerate() {
                (low[axis], high[axis]) = (low[axis].min(at), high[axis].max(at));
            }
            is_free &= match byte(cell) {
                Some(byte) => {
                    self.marked.push(byte as u16);
                    !std::mem::replace(&mut self.near[byte], true)
                }
                None => self.far.insert(cell),
            };
        }
        (self.low, self.high) = (low, high);
        is_free
    }

    pub fn lift(&mut self, cells: &[Cell]) {
        for &cell in cells {
            match byte(cell) {
                Some(byte) => self.near[byte] = false,
                None => _ = self.far.remove(&cell),
            }
        }
    }

    /// Whether each of `cells`, shifted by `first`, starts a row of `count` free cells.
    pub fn is_free(&self, cells: &[Cell], first: Cell, step: Cell, count: u32) -> bool {
        let strides = <[i32; 3]>::from(step);
        let axis = strides.iter().position(|&stride| stride != 0).unwrap_or(0);
        let sign = i64::from(strides[axis].signum());
        let last = sign * i64::from(if sign > 0 { self.high } else { self.low }[axis]);
        cells.iter().all(|&cell| {
            // A row is followed until it has passed all that was laid.
            let mut cell = cell + first;
            let ahead = last - sign * i64::from(<[i32; 3]>::from(cell)[axis]) + 1;
            (0..ahead.min(count.into())).all(|_| {
                let is_taken = match byte(cell) {
                    Some(byte) => self.near[byte],
                    None => self.far.contains(&cell),
                };
                cell = cell + step;
                !is_taken
            })
        })
    }
}
