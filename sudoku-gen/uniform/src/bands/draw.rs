//! One exactly uniform grid: a class, a split and a fill of each band, each chosen by its
//! whole-number weight, under a uniformly random symmetry.

use rand::Rng;
use sudoku_board::dice::{below, below_u64, order};
use sudoku_board::{BoxShape, Grid};

use super::classes::index;
use super::partitions::Stack;
use super::{Bands, MAX_BANDS, MAX_DIGITS, MAX_STACKS};

impl Bands {
    pub fn draw(&self, rng: &mut impl Rng) -> Grid {
        // The same code twice: with a constant shape the compiler unrolls every loop.
        match self.shape {
            BoxShape::CLASSIC => self.draw_shape(BoxShape::CLASSIC, rng),
            shape => self.draw_shape(shape, rng),
        }
    }

    #[inline(always)]
    fn draw_shape(&self, shape: BoxShape, rng: &mut impl Rng) -> Grid {
        let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
        let stacks = self.column_sets(shape, rng);
        // These miss the cache, so all are started before any is needed.
        let lookups = [0, 1, shape.bands() - 1].map(|band| {
            let standard = &self.partitions.to_standard[usize::from(stacks[0][band].partition)];
            let others = stacks[1..shape.stacks()]
                .iter()
                .map(|stack| stack[band].partition);
            (standard, self.table.entries[index(standard, others)])
        });

        let labels = order::<MAX_DIGITS>(rng, side);
        let band_places = order::<MAX_BANDS>(rng, shape.bands());
        let stack_places = order::<MAX_STACKS>(rng, shape.stacks());
        let mut column_places = [[0; MAX_BANDS]; MAX_STACKS];
        for stack in 0..shape.stacks() {
            let left = stack_places[stack] * width as u8;
            column_places[stack] = order(rng, width).map(|column| left + column);
        }

        let mut grid = Grid::blank(shape);
        let cells = &mut grid.cells_mut()[..shape.cells()];
        for band in 0..shape.bands() {
            let (standard, entry) = &lookups[band];
            let fills = &self.table.classes[usize::from(entry.class)].fills;
            let fill = &fills[below(rng, fills.len())];
            let top = band_places[band] * height as u8;
            let row_starts = order::<MAX_STACKS>(rng, height).map(|row| (top + row) * side as u8);
            for (digit, label) in labels[..side].iter().enumerate() {
                let in_class = usize::from(entry.digits[usize::from(standard.digits[digit])]);
                for stack in 0..shape.stacks() {
                    let row = fill[usize::from(entry.boxes[stack])][in_class];
                    let column = stacks[stack][band].column_of[digit];
                    let cell =
                        row_starts[usize::from(row)] + column_places[stack][usize::from(column)];
                    cells[usize::from(cell)] = label + 1;
                }
            }
        }
        grid
    }

    /// Chooses the column sets of all bands, in proportion to their grids.
    #[inline(always)]
    fn column_sets(&self, shape: BoxShape, rng: &mut impl Rng) -> [&Stack; MAX_STACKS] {
        let ticket = below_u64(rng, self.weight());
        let splits = &self.splits[self.running.partition_point(|&total| total <= ticket)];

        let ticket = below(rng, splits.total() as usize) as u32;
        let prefix = splits.running.partition_point(|&total| total <= ticket);
        let mut stacks = splits.prefix(shape, prefix);

        let weigh = self.weigher(shape, stacks);
        let mut total = prefix
            .checked_sub(1)
            .map_or(0, |before| splits.running[before]);
        let last = splits.stacks[shape.stacks() - 1].iter().find(|stack| {
            total += weigh(stack);
            total > ticket
        });
        stacks[shape.stacks() - 1] = last.expect("a prefix weighs as much as its last stacks");
        stacks
    }
}
