//! Attempt 1c: put random legal digits in random cells, and start over when stuck.
//!
//! A grid's chance is the product of one over the number of legal digits at each step. That product
//! differs from grid to grid, which is the bias. Replaying the process along uniform grids also
//! gives its odds of success where they are too small to observe.

use rand::Rng;
use sudoku_board::dice::{below, bit};
use sudoku_board::{BoxShape, Grid};

pub(super) struct Filling {
    shape: BoxShape,
    /// Whether a cell with one legal digit left is filled before any random cell.
    forced_first: bool,
    /// The other cells in each cell's row, column and box.
    peers: Vec<Vec<u16>>,
}

#[derive(Default)]
struct Scratch {
    /// The legal digits of each blank cell, and 0 for a filled one.
    legal: Vec<u32>,
    unvisited: Vec<u16>,
    forced: Vec<u16>,
}

impl Filling {
    pub fn new(shape: BoxShape, forced_first: bool) -> Self {
        let side = shape.side();
        let sees = |a: usize, b: usize| {
            a / side == b / side || a % side == b % side || shape.box_of(a) == shape.box_of(b)
        };
        let peers_of = |cell| {
            let others = (0..shape.cells()).filter(|&other| other != cell && sees(cell, other));
            others.map(|other| other as u16).collect()
        };
        Self {
            shape,
            forced_first,
            peers: (0..shape.cells()).map(peers_of).collect(),
        }
    }

    /// Once `stopped`, it gives a grid that may be unfinished.
    pub fn draw<R: Rng>(&self, rng: &mut R, stopped: &dyn Fn() -> bool) -> Grid {
        let (mut grid, mut scratch) = (Grid::blank(self.shape), Scratch::default());
        loop {
            let choose = |rng: &mut R, cell: usize, legal: u32| {
                let digit = bit(rng, legal);
                grid.cells_mut()[cell] = digit as u8 + 1;
                digit
            };
            if self.attempt(&mut scratch, rng, choose) || stopped() {
                return grid;
            }
        }
    }

    /// The decimal logarithm of the chance that one attempt, in a random order, builds this grid.
    pub fn log_chance<R: Rng>(&self, grid: &Grid, rng: &mut R) -> f64 {
        let mut log = 0.0;
        self.attempt(&mut Scratch::default(), rng, |_, cell, legal| {
            log -= f64::from(legal.count_ones()).log10();
            usize::from(grid.cells()[cell]) - 1
        });
        log
    }

    /// Fills every cell, or stops as soon as some cell has no legal digit.
    fn attempt<R: Rng>(
        &self,
        Scratch {
            legal,
            unvisited,
            forced,
        }: &mut Scratch,
        rng: &mut R,
        mut choose: impl FnMut(&mut R, usize, u32) -> usize,
    ) -> bool {
        legal.clear();
        legal.resize(self.shape.cells(), (1 << self.shape.side()) - 1);
        unvisited.clear();
        unvisited.extend(0..self.shape.cells() as u16);
        forced.clear();
        while !unvisited.is_empty() {
            let random = || unvisited.swap_remove(below(rng, unvisited.len()));
            let cell = usize::from(forced.pop().unwrap_or_else(random));
            if legal[cell] == 0 {
                continue;
            }
            let digit = 1 << choose(rng, cell, legal[cell]);
            legal[cell] = 0;
            for &peer in &self.peers[cell] {
                let before = legal[usize::from(peer)];
                if before == digit {
                    return false;
                }
                let after = before & !digit;
                legal[usize::from(peer)] = after;
                if self.forced_first && after != before && after.is_power_of_two() {
                    forced.push(peer);
                }
            }
        }
        true
    }
}
