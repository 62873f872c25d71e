//! Every grid of a small size. A grid is *reduced* if its first row is in order; each stands for
//! all its relabellings, which shrinks the 28,200,960 grids of 6×6 to 39,168.

use puzzle_core::exact_cover::Builder;
use sudoku_board::{BoxShape, Grid};

use crate::template::Template;

/// Whether the reduced grids of a shape are few enough to list. 8×8 has 7 × 10¹¹.
pub fn fits(shape: BoxShape) -> bool {
    shape.side() <= 6
}

/// All reduced grids, in increasing order.
pub(crate) fn reduced_grids(shape: BoxShape) -> Vec<Grid> {
    let mut builder = Builder::new();
    for cell in 0..shape.cells() {
        builder.primary(cell);
    }
    for template in Template::all(shape) {
        builder.option(template, template.cells(shape));
    }
    let problem = builder.build().expect("templates lie within the grid");
    // The templates are in order, so a solution's options come in the order of the first row.
    let solutions = problem.solver().solutions();
    let mut grids: Vec<Grid> = solutions
        .map(|solution| Template::join(shape, &solution.options().copied().collect::<Vec<_>>()))
        .collect();
    grids.sort_unstable();
    grids
}

/// The reduced relabelling of a complete grid.
pub(crate) fn reduce(grid: &Grid) -> Grid {
    let mut labels = [0; BoxShape::MAX_SIDE + 1];
    for (&value, label) in grid.cells()[..grid.shape().side()].iter().zip(1..) {
        labels[usize::from(value)] = label;
    }
    let mut reduced = grid.clone();
    reduced
        .cells_mut()
        .iter_mut()
        .for_each(|value| *value = labels[usize::from(*value)]);
    reduced
}
