//! How far one piece can slide before it meets another.
//!
//! That depends only on the two shapes and on where one stands relative to the other, and the
//! same cases recur from position to position and from assembly to assembly. So shapes get
//! numbers, and answers are kept in a table of fixed size where a new one overwrites an old one.

use std::array;

use hashbrown::HashMap;

use super::{Assembly, MAX_PIECES, MAX_SPAN};

/// The gap where nothing is in the way.
pub(super) const OPEN: u16 = u16::MAX;
/// The six directions, and two spare lanes to fill a vector register.
pub(super) const LANES: usize = 8;

/// The table of known gaps then fits in the second cache.
const TABLE_BITS: u32 = 14;
/// Past this many cells of known shapes, all is forgotten.
const KNOWN_CELLS: usize = 1 << 19;
/// A corner is packed into three fields of this many bits.
const FIELD: u32 = 21;
/// Corners this near the origin leave room in a field for the difference of two, after any moves.
const MAX_COORDINATE: i64 = 1 << (FIELD - 3);

/// A piece as the search sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    /// Its number in the assembly.
    pub piece: usize,
    /// The least corner of its bounding box.
    corner: [i32; 3],
    shape: u32,
}

/// A body with its share of a table key worked out, as that serves every pair that it is in.
pub(super) struct Stance {
    body: Body,
    place: u64,
    /// What it adds to the hash as the first of a pair, and as the second.
    hashes: [u64; 2],
}

impl Body {
    pub fn moved(self, by: [i32; 3]) -> Self {
        let corner = array::from_fn(|axis| self.corner[axis] + by[axis]);
        Self { corner, ..self }
    }

    pub fn stance(self) -> Stance {
        let [x, y, z] = self.corner.map(i64::from);
        let place = (x + (y << FIELD) + (z << (2 * FIELD))) as u64;
        let spread = place.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let shape = |factor: u64| u64::from(self.shape).wrapping_mul(factor);
        let hashes = [
            shape(0xd6e8_feb8_6659_fd93).wrapping_sub(spread),
            shape(0xa076_1d64_78bd_642f).wrapping_add(spread),
        ];
        Stance {
            body: self,
            place,
            hashes,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The two shapes, never 0 once filled, and the shift between them.
    key: (u64, u64),
    gaps: [[u16; LANES]; 2],
}

/// Consecutive cells `low..=high` on one line parallel to an axis.
#[derive(Clone, Copy)]
struct Run {
    line: i64,
    low: i32,
    high: i32,
}

/// A shape with its corner at the origin, cut into runs along each axis, sorted by line.
struct Shape {
    size: [i32; 3],
    runs: [Vec<Run>; 3],
}

pub(super) struct Gaps {
    numbers: HashMap<Vec<i32>, u32>,
    shapes: Vec<Shape>,
    known_cells: usize,
    table: Vec<Slot>,
    scratch: Vec<[i32; 3]>,
}

impl Gaps {
    pub fn new() -> Self {
        Self {
            numbers: HashMap::new(),
            shapes: Vec::new(),
            known_cells: 0,
            table: vec![Slot::default(); 1 << TABLE_BITS],
            scratch: Vec::new(),
        }
    }

    /// The pieces of an assembly, unless it is too large. Earlier bodies lose their meaning.
    pub fn bodies(&mut self, assembly: &Assembly) -> Option<Vec<Body>> {
        if assembly.len() > MAX_PIECES {
            return None;
        }
        if self.known_cells > KNOWN_CELLS {
            *self = Self::new();
        }
        let mut span = [0_i64; 3];
        let mut bodies = Vec::with_capacity(assembly.len());
        for (piece, cells) in assembly.pieces().iter().enumerate() {
            let mut corner = cells.first().copied().unwrap_or_default();
            let mut far = corner;
            for cell in cells {
                corner = array::from_fn(|axis| corner[axis].min(cell[axis]));
                far = array::from_fn(|axis| far[axis].max(cell[axis]));
            }
            for axis in 0..3 {
                let (low, high) = (i64::from(corner[axis]), i64::from(far[axis]));
                span[axis] += high - low + 1;
                if span[axis] > i64::from(MAX_SPAN) || low.abs() > MAX_COORDINATE {
                    return None;
                }
            }
            let shape = self.number(cells, corner, far);
            bodies.push(Body {
                piece,
                corner,
                shape,
            });
        }
        Some(bodies)
    }

    fn number(&mut self, cells: &[[i32; 3]], corner: [i32; 3], far: [i32; 3]) -> u32 {
        let from_corner = |cell: &[i32; 3]| array::from_fn(|axis| cell[axis] - corner[axis]);
        self.scratch.clear();
        self.scratch.extend(cells.iter().map(from_corner));
        if let Some(&number) = self.numbers.get(self.scratch.as_flattened()) {
            return number;
        }
        let number = self.shapes.len() as u32;
        self.shapes.push(Shape {
            size: from_corner(&far).map(|last| last + 1),
            runs: array::from_fn(|axis| runs(&self.scratch, axis)),
        });
        self.numbers.insert(self.scratch.concat(), number);
        self.known_cells += cells.len() + 1;
        number
    }

    /// The cells that `a` can slide in each direction before it meets `b`, and the other way round.
    #[inline]
    pub fn between(&mut self, a: &Stance, b: &Stance) -> &[[u16; LANES]; 2] {
        let shapes = u64::from(a.body.shape + 1) << 32 | u64::from(b.body.shape);
        let key = (shapes, b.place.wrapping_sub(a.place));
        let slot = (a.hashes[0].wrapping_add(b.hashes[1]) >> (64 - TABLE_BITS)) as usize;
        if self.table[slot].key != key {
            let forth = self.measure(&a.body, &b.body);
            let gaps = [forth, array::from_fn(|lane| forth[lane ^ 1])];
            self.table[slot] = Slot { key, gaps };
        }
        &self.table[slot].gaps
    }

    #[inline(never)]
    fn measure(&self, a: &Body, b: &Body) -> [u16; LANES] {
        let shift = array::from_fn(|axis| b.corner[axis] - a.corner[axis]);
        let (a, b) = (
            &self.shapes[a.shape as usize],
            &self.shapes[b.shape as usize],
        );
        let overlap = |axis: usize| shift[axis] < a.size[axis] && -shift[axis] < b.size[axis];
        let mut gaps = [OPEN; LANES];
        for axis in (0..3).filter(|axis| overlap((axis + 1) % 3) && overlap((axis + 2) % 3)) {
            let (across, along) = (line(shift, axis), shift[axis]);
            let mut others = &b.runs[axis][..];
            for run in &a.runs[axis] {
                while others
                    .first()
                    .is_some_and(|other| other.line + across < run.line)
                {
                    others = &others[1..];
                }
                for other in others
                    .iter()
                    .take_while(|other| other.line + across == run.line)
                {
                    let ahead = other.low + along - run.high - 1;
                    let behind = run.low - other.high - along - 1;
                    let direction = 2 * axis + usize::from(ahead < 0);
                    let gap = ahead.max(behind).clamp(0, i32::from(OPEN - 1)) as u16;
                    gaps[direction] = gaps[direction].min(gap);
                }
            }
        }
        gaps
    }
}

/// Numbers the line through a cell, so that shifting the cell adds a constant.
fn line(cell: [i32; 3], axis: usize) -> i64 {
    (i64::from(cell[(axis + 1) % 3]) << 32) + i64::from(cell[(axis + 2) % 3])
}

fn runs(cells: &[[i32; 3]], axis: usize) -> Vec<Run> {
    let mut sorted: Vec<_> = cells
        .iter()
        .map(|&cell| (line(cell, axis), cell[axis]))
        .collect();
    sorted.sort_unstable();
    sorted
        .chunk_by(|a, b| a.0 == b.0 && a.1 + 1 == b.1)
        .map(|run| Run {
            line: run[0].0,
            low: run[0].1,
            high: run[run.len() - 1].1,
        })
        .collect()
}
