//! Attempt 1: throw random digits, or random rows, until they happen to form a grid.
//!
//! Every grid is thrown equally often, so the result is exactly uniform. A throw is dropped at its
//! first clash, which saves time and changes no chance.

use rand::Rng;
use sudoku_board::dice::below;
use sudoku_board::{BoxShape, Grid};

/// Every cell is an independent uniform digit.
pub(super) fn digits(shape: BoxShape, rng: &mut impl Rng) -> Grid {
    until_valid(shape, |_| below(rng, shape.side()) as u8 + 1)
}

/// Every row is an independent uniform permutation.
pub(super) fn rows(shape: BoxShape, rng: &mut impl Rng) -> Grid {
    let side = shape.side();
    let mut row: Vec<u8> = (1..=side as u8).collect();
    until_valid(shape, |column| {
        row.swap(column, column + below(rng, side - column));
        row[column]
    })
}

/// `throw` gives the digit of the next cell, told its column.
fn until_valid(shape: BoxShape, mut throw: impl FnMut(usize) -> u8) -> Grid {
    let side = shape.side();
    let units: Vec<[usize; 3]> = (0..shape.cells())
        .map(|cell| [cell / side, cell % side, shape.box_of(cell)])
        .collect();
    let mut grid = Grid::blank(shape);
    let mut used = vec![[0u32; 3]; side];
    loop {
        used.fill([0; 3]);
        let valid = grid
            .cells_mut()
            .iter_mut()
            .zip(&units)
            .all(|(cell, &[row, column, block])| {
                *cell = throw(column);
                let (taken, digit) = (used[row][0] | used[column][1] | used[block][2], 1 << *cell);
                used[row][0] |= digit;
                used[column][1] |= digit;
                used[block][2] |= digit;
                taken & digit == 0
            });
        if valid {
            return grid;
        }
    }
}
