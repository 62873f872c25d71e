//! The symmetries that turn grids into grids: relabelling, reordering rows within bands and whole
//! bands, the same for columns, and, for square boxes, transposing.

use puzzle_core::Count;
use puzzle_core::symmetry::{Group, Permutation};
use rand::Rng;
use sudoku_board::dice::{factorial, order};
use sudoku_board::{BoxShape, Grid};

/// The orders of `side` lines that keep them in their bundles of `bundle`.
pub(crate) fn lines(side: usize, bundle: usize) -> Group {
    // Rotating the first `length` lines by `step` moves lines, or else whole bundles.
    let rotations = [(2, 1), (bundle, 1), (2 * bundle, bundle), (side, bundle)];
    let rotate = |(length, step)| {
        permutation(side, |line| {
            if line < length {
                (line + step) % length
            } else {
                line
            }
        })
    };
    Group::new(side, rotations.map(rotate)).expect("a group on 25 points is small")
}

/// The map of cells that reorders the rows and the columns, and then perhaps transposes.
pub(crate) fn on_cells(rows: &Permutation, columns: &Permutation, transpose: bool) -> Permutation {
    let side = rows.degree();
    permutation(side * side, |cell| {
        let (row, column) = (rows.apply(cell / side), columns.apply(cell % side));
        if transpose {
            column * side + row
        } else {
            row * side + column
        }
    })
}

/// Generators of the symmetries that move cells.
pub(crate) fn generators(shape: BoxShape) -> Vec<Permutation> {
    let still = Permutation::identity(shape.side());
    let (rows, columns) = (
        lines(shape.side(), shape.box_rows()),
        lines(shape.side(), shape.box_columns()),
    );
    let of_rows = rows
        .generators()
        .iter()
        .map(|rows| on_cells(rows, &still, false));
    let of_columns = columns
        .generators()
        .iter()
        .map(|columns| on_cells(&still, columns, false));
    let transpose = (shape == shape.transposed()).then(|| on_cells(&still, &still, true));
    of_rows.chain(of_columns).chain(transpose).collect()
}

/// The number of symmetries, relabellings included.
pub(crate) fn size(shape: BoxShape) -> Count {
    let side = shape.side();
    let transposes = 1 + u128::from(shape == shape.transposed());
    let of_lines = [shape.box_rows(), shape.box_columns()].map(|n| lines(side, n).order());
    of_lines.into_iter().product::<Count>() * Count::from(transposes * factorial(side))
}

/// The grid under a uniformly random symmetry that doesn't transpose.
pub(crate) fn scramble(grid: &Grid, rng: &mut impl Rng) -> Grid {
    let (shape, side) = (grid.shape(), grid.shape().side());
    let [rows, columns] = [shape.box_rows(), shape.box_columns()].map(|bundle| {
        let mut lines = Vec::with_capacity(side);
        for &first in &order::<5>(rng, side / bundle)[..side / bundle] {
            let within = order::<5>(rng, bundle).map(usize::from);
            lines.extend(
                within[..bundle]
                    .iter()
                    .map(|line| usize::from(first) * bundle + line),
            );
        }
        lines
    });
    let labels = order::<{ BoxShape::MAX_SIDE }>(rng, side);
    let mut image = Grid::blank(shape);
    for (cell, (row, column)) in image
        .cells_mut()
        .iter_mut()
        .zip(itertools::iproduct!(&rows, &columns))
    {
        *cell = labels[usize::from(grid.at(*row, *column)) - 1] + 1;
    }
    image
}

pub(crate) fn permutation(degree: usize, image: impl FnMut(usize) -> usize) -> Permutation {
    Permutation::from_fn(degree, image).expect("a symmetry is a bijection")
}
