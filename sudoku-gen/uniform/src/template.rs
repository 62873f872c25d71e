//! A *template* is the place of one digit: a cell in every row, column and box.
//!
//! Up to relabelling, a grid is a partition of the cells into templates. There are only 46,656 for
//! 9×9, which makes them the unit for every question about whole digits.

use puzzle_core::bits;
use sudoku_board::{BoxShape, Grid};

/// The column of one digit in each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Template(pub [u8; BoxShape::MAX_SIDE]);

impl Template {
    /// The template of each digit of a complete grid.
    pub fn split(grid: &Grid) -> Vec<Self> {
        let side = grid.shape().side();
        let mut templates = vec![Self::default(); side];
        for (row, values) in grid.cells().chunks(side).enumerate() {
            for (column, &value) in values.iter().enumerate() {
                templates[usize::from(value) - 1].0[row] = column as u8;
            }
        }
        templates
    }

    /// The grid whose digits, from 1 up, have these templates.
    pub fn join(shape: BoxShape, templates: &[Self]) -> Grid {
        let mut grid = Grid::blank(shape);
        for (template, digit) in templates.iter().zip(1..) {
            template
                .cells(shape)
                .for_each(|cell| grid.cells_mut()[cell] = digit);
        }
        grid
    }

    /// Every template, in increasing order.
    pub fn all(shape: BoxShape) -> Vec<Self> {
        Self::within(shape, &vec![(1 << shape.side()) - 1; shape.side()])
    }

    /// Every template that keeps to the allowed columns of each row, in increasing order.
    pub fn within(shape: BoxShape, allowed: &[u32]) -> Vec<Self> {
        let mut found = Vec::new();
        Self::default().extend(shape, allowed, 0, (0, 0), &mut found);
        found
    }

    pub fn column(&self, row: usize) -> usize {
        self.0[row].into()
    }

    pub fn cells(&self, shape: BoxShape) -> impl Iterator<Item = usize> {
        (0..shape.side()).map(move |row| row * shape.side() + self.column(row))
    }

    /// The cells as a set of bits, for a side of at most 11.
    pub fn mask(&self, shape: BoxShape) -> u128 {
        self.cells(shape).fold(0, |mask, cell| mask | 1 << cell)
    }

    /// `used` holds the columns taken so far, and the columns of the boxes taken in this band.
    fn extend(
        &mut self,
        shape: BoxShape,
        allowed: &[u32],
        row: usize,
        used: (u32, u32),
        found: &mut Vec<Self>,
    ) {
        if row == shape.side() {
            return found.push(*self);
        }
        let width = shape.box_columns();
        let boxes = if row.is_multiple_of(shape.box_rows()) {
            0
        } else {
            used.1
        };
        for column in bits(allowed[row] & !(used.0 | boxes)) {
            self.0[row] = column as u8;
            let stack = ((1 << width) - 1) << (column / width * width);
            self.extend(
                shape,
                allowed,
                row + 1,
                (used.0 | 1 << column, boxes | stack),
                found,
            );
        }
    }
}
