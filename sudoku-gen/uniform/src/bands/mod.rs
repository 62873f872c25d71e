//! Counts the grids exactly, by a decomposition that also draws them exactly uniformly.
//!
//! Once it is known which digits stand in each column of each band, the bands are filled
//! independently. So, over the classes of the top band's column sets,
//!
//! ```text
//! grids = Σ size × fills(top) × Σ fills(second) × fills(third)
//! ```
//!
//! where the inner sum runs over the *splits*: the ways in which the stacks can share their other
//! digits between the lower bands (56³ for 9×9). Choosing each term in proportion to its whole
//! number of grids gives every grid the same chance.

mod classes;
mod draw;
mod partitions;

use sudoku_board::dice::factorial;
use sudoku_board::{BoxShape, Grid};

use self::classes::{Classes, index};
use self::partitions::{Partitions, Stack};

const MAX_DIGITS: usize = 9;
const MAX_BANDS: usize = 3;
const MAX_STACKS: usize = 4;

/// The tables for one shape, all computed when it is made.
pub(crate) struct Bands {
    shape: BoxShape,
    partitions: Partitions,
    table: Classes,
    splits: Vec<Splits>,
    /// The running total of the classes' weights.
    running: Vec<u64>,
}

/// The splits under one class of top band.
struct Splits {
    /// The choices of each stack.
    stacks: Vec<Vec<Stack>>,
    /// The running weight over the *prefixes*: the choices of all stacks but the last. Keeping the
    /// last stack out makes this 56 times smaller, at the price of a short scan in each draw.
    running: Vec<u32>,
}

impl Bands {
    /// Whether the tables of a shape are small enough to build.
    pub fn fits(shape: BoxShape) -> bool {
        shape.side() <= MAX_DIGITS && shape.bands() <= MAX_BANDS
    }

    /// The tables of a shape or, if they don't fit, of its transpose.
    pub fn either_way(shape: BoxShape) -> Option<Self> {
        Self::new(shape).or_else(|| Self::new(shape.transposed()))
    }

    pub fn new(shape: BoxShape) -> Option<Self> {
        if !Self::fits(shape) {
            return None;
        }
        let partitions = Partitions::new(shape);
        let table = Classes::new(shape, &partitions);
        let mut bands = Self {
            shape,
            partitions,
            table,
            splits: vec![],
            running: vec![],
        };
        let mut total = 0;
        for class in &bands.table.classes {
            let splits = bands.splits_under(&class.representative[..shape.stacks()]);
            total += class.entries * class.fills.len() as u64 * u64::from(splits.total());
            bands.running.push(total);
            bands.splits.push(splits);
        }
        Some(bands)
    }

    pub fn shape(&self) -> BoxShape {
        self.shape
    }

    /// The number of classes of column sets.
    pub fn classes(&self) -> usize {
        self.running.len()
    }

    /// The number of grids: the sum of the weights, times the symmetry that was divided out.
    pub fn grids(&self) -> u128 {
        let (rows, columns) = (self.shape.box_rows(), self.shape.box_columns());
        let first_boxes = self.partitions.len() as u128;
        let column_orders = factorial(columns).pow(rows as u32);
        let row_orders = factorial(rows).pow(columns as u32);
        let lower_band_orders = factorial(columns - 1);
        u128::from(self.weight()) * first_boxes * column_orders * row_orders * lower_band_orders
    }

    /// Top bands that stand for all others up to symmetry, each alone in a grid and with a weight
    /// in proportion to the grids that it stands for.
    pub fn top_bands(&self) -> impl Iterator<Item = (Grid, u64)> {
        let shape = self.shape;
        self.table
            .classes
            .iter()
            .zip(&self.splits)
            .flat_map(move |(class, splits)| {
                class.fills.iter().map(move |fill| {
                    let mut grid = Grid::blank(shape);
                    for (stack, digit) in itertools::iproduct!(0..shape.stacks(), 0..shape.side()) {
                        let within = usize::from(splits.stacks[stack][0][0].column_of[digit]);
                        let column = stack * shape.box_columns() + within;
                        let row = usize::from(fill[stack][digit]);
                        grid.cells_mut()[row * shape.side() + column] = digit as u8 + 1;
                    }
                    (grid, class.entries * u64::from(splits.total()))
                })
            })
    }

    fn weight(&self) -> u64 {
        self.running[self.running.len() - 1]
    }

    fn splits_under(&self, top: &[u16]) -> Splits {
        let choices = |&top: &u16| self.partitions.stacks_under(self.partitions.columns(top));
        let mut stacks: Vec<Vec<Stack>> = top.iter().map(choices).collect();
        if self.shape.bands() == 3 {
            // Exchanging the lower bands pairs the splits off, so half of them will do.
            stacks[0].retain(|[_, second, third]| second.column_of < third.column_of);
        }
        let prefixes = stacks[..top.len() - 1].iter().map(Vec::len).product();
        let mut splits = Splits {
            stacks,
            running: Vec::with_capacity(prefixes),
        };
        let mut total = 0;
        for prefix in 0..prefixes {
            let chosen = splits.prefix(self.shape, prefix);
            let weigh = self.weigher(self.shape, chosen);
            total += splits.stacks[top.len() - 1].iter().map(weigh).sum::<u32>();
            splits.running.push(total);
        }
        splits
    }

    /// The number of fills of the lower bands, as a function of the last stack.
    #[inline(always)]
    fn weigher(&self, shape: BoxShape, prefix: [&Stack; MAX_STACKS]) -> impl Fn(&Stack) -> u32 {
        let lookups = [1, shape.bands() - 1].map(|band| {
            let standard = &self.partitions.to_standard[usize::from(prefix[0][band].partition)];
            let middle = prefix[1..shape.stacks() - 1]
                .iter()
                .map(|stack| stack[band].partition);
            let row = index(standard, middle) * self.partitions.len();
            (&standard.partitions[..], &self.table.fill_counts[row..])
        });
        move |last| {
            let fills = |band: usize| {
                let (images, counts) = lookups[band - 1];
                u32::from(counts[usize::from(images[usize::from(last[band].partition)])])
            };
            if shape.bands() == 3 {
                fills(1) * fills(2)
            } else {
                fills(1)
            }
        }
    }
}

impl Splits {
    fn total(&self) -> u32 {
        self.running[self.running.len() - 1]
    }

    /// The stacks of a prefix. The places after them hold nothing of meaning.
    #[inline(always)]
    fn prefix(&self, shape: BoxShape, number: usize) -> [&Stack; MAX_STACKS] {
        let mut chosen = [&self.stacks[0][0]; MAX_STACKS];
        let mut rest = number as u32;
        for stack in (1..shape.stacks() - 1).rev() {
            let choices = &self.stacks[stack];
            chosen[stack] = &choices[(rest % choices.len() as u32) as usize];
            rest /= choices.len() as u32;
        }
        chosen[0] = &self.stacks[0][rest as usize];
        chosen
    }
}
