//! The cycles of two digits: the connected sets of their cells, where cells that share a row,
//! column or box are neighbours.
//!
//! Each row has one cell of each digit and those two are neighbours, so a cycle is a set of rows.

use puzzle_core::bits;
use rand::Rng;
use sudoku_board::BoxShape;
use sudoku_board::dice::below;

use crate::template::Template;

/// A template with the look-ups that lead from cell to cell.
#[derive(Clone, Copy)]
pub(super) struct Links {
    pub template: Template,
    box_of_row: [u8; BoxShape::MAX_SIDE],
    row_of_column: [u8; BoxShape::MAX_SIDE],
    row_of_box: [u8; BoxShape::MAX_SIDE],
}

impl Links {
    pub fn new(shape: BoxShape, template: Template) -> Self {
        let blank = [0; BoxShape::MAX_SIDE];
        let mut links = Self {
            template,
            box_of_row: blank,
            row_of_column: blank,
            row_of_box: blank,
        };
        for (row, cell) in template.cells(shape).enumerate() {
            let block = shape.box_of(cell);
            links.box_of_row[row] = block as u8;
            links.row_of_column[template.column(row)] = row as u8;
            links.row_of_box[block] = row as u8;
        }
        links
    }

    /// The rows of the cycle through `start` that this digit forms with another.
    pub fn cycle(&self, other: &Self, start: usize) -> u32 {
        // Columns and boxes each permute the rows, so going forwards alone reaches the whole cycle.
        let (mut reached, mut done) = (1u32 << start, 0);
        while reached != done {
            let row = (reached ^ done).trailing_zeros() as usize;
            done |= 1 << row;
            reached |= 1 << other.row_of_column[self.template.column(row)];
            reached |= 1 << other.row_of_box[usize::from(self.box_of_row[row])];
        }
        reached
    }

    /// The number of cycles that this digit forms with another.
    pub fn cycles(&self, other: &Self, shape: BoxShape) -> usize {
        let (mut rows, mut count) = ((1u32 << shape.side()) - 1, 0);
        while rows != 0 {
            rows ^= self.cycle(other, rows.trailing_zeros() as usize);
            count += 1;
        }
        count
    }
}

/// One step of attempt 4: two random digits change places along the cycle through a random row.
/// The same choice undoes it. Drawing one digit twice is a rest, which keeps the walk aperiodic.
pub(crate) fn swap_step(shape: BoxShape, digits: &mut [Template], rng: &mut impl Rng) {
    let side = shape.side();
    let (a, b, start) = (below(rng, side), below(rng, side), below(rng, side));
    let rows = Links::new(shape, digits[a]).cycle(&Links::new(shape, digits[b]), start);
    for row in bits(rows) {
        (digits[a].0[row], digits[b].0[row]) = (digits[b].0[row], digits[a].0[row]);
    }
}
