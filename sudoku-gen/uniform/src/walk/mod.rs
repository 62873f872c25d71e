//! Attempt 4: the walk that swaps two digits along one cycle of their cells.
//!
//! Swapping along *every* cycle of two digits only relabels the grid. So the walk makes progress
//! only where two digits form several cycles, and the talk conjectured that every grid has such a
//! pair. A grid with none is *entwined*: the walk can neither leave it nor arrive at it.

mod components;
mod cycles;
mod edges;
mod search;

use itertools::Itertools;
use serde::Serialize;
use sudoku_board::Grid;
use sudoku_board::check::{self, Violation};

pub use self::components::{Component, Walk, components};
use self::cycles::Links;
pub(crate) use self::cycles::swap_step;
pub(crate) use self::edges::edge_step;
pub use self::search::find_entwined;
use crate::template::Template;

/// Two digits whose cells form more than one cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Split {
    /// The digits, the smaller first.
    pub digits: [u8; 2],
    /// The number of their cycles.
    pub cycles: usize,
}

/// The pairs of digits that let the walk leave a complete grid. An entwined grid has none.
///
/// ```
/// use sudoku_board::Grid;
/// use sudoku_uniform::walk;
///
/// let grid = Grid::from_line("2x2".parse().unwrap(), "1234341223414123").unwrap();
/// let pairs: Vec<_> = walk::splits(&grid).unwrap().iter().map(|split| split.digits).collect();
/// assert_eq!(pairs, [[1, 3], [2, 4]]);
/// ```
pub fn splits(grid: &Grid) -> Result<Vec<Split>, Violation> {
    check::complete(grid)?;
    let shape = grid.shape();
    let links: Vec<_> = Template::split(grid)
        .into_iter()
        .map(|t| Links::new(shape, t))
        .collect();
    let pairs = (1..).zip(&links).array_combinations();
    let all = pairs.map(|[(a, x), (b, y)]| Split {
        digits: [a, b],
        cycles: x.cycles(y, shape),
    });
    Ok(all.filter(|split| split.cycles > 1).collect())
}
