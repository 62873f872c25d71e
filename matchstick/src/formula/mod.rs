//! The theorem that (n − 1)(n + 2)/2 matches, and no fewer, spoil the quadrilaterals of the
//! triangle of side n. `docs/matchstick-formula.md` is the proof.
//!
//! [`construct`] gives the upper bound, and [`check`] runs the finite cases of the lower bound.
//! The latter shares no code with the solver, so each is a test of the other.

mod account;
mod cases;
mod minimum;
#[cfg(test)]
mod tests;
mod triangle;
mod weights;

use puzzle_core::{Error, ErrorKind, Result};

pub use cases::Case;

use crate::{Class, Figure, Match, Puzzle, check::survivor, figure::Name};

/// The longest side that [`construct`] takes.
pub const LONGEST_SIDE: usize = 1000;

/// The triangle's puzzle, and a least removal that has passed the checker.
///
/// ```
/// let (puzzle, removed) = matchstick::formula::construct(6)?;
/// assert_eq!((puzzle.figure().matches().len(), removed.len()), (63, 20));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub fn construct(side: usize) -> Result<(Puzzle, Vec<Match>)> {
    let figure = Figure::triangle_up_to(side, LONGEST_SIDE)?;
    // Every third upward cell goes, but for one match at each corner, where it is a dead end.
    let dead_ends = [
        [(0, 0), (1, 0)],
        [(side, 0), (side, 1)],
        [(side - 1, side - 1), (side, side)],
    ];
    let goes = |stick: &Match| {
        let ends @ [(row, nth), (other_row, _)] = stick.ends().map(|Name { row, nth }| (row, nth));
        let row_of_apex = if row == other_row { row - 1 } else { row };
        (row_of_apex + nth) % 3 == 0 && !dead_ends.contains(&ends)
    };
    let removed: Vec<_> = figure.matches().iter().copied().filter(goes).collect();
    let puzzle = Puzzle::new(figure, &[Class::Quadrilaterals]);
    match survivor(&puzzle, &removed) {
        None => Ok((puzzle, removed)),
        Some(shape) => {
            Err(Error::new(format!("the formula leaves the {shape}"))
                .with_kind(ErrorKind::Internal))
        }
    }
}

/// Runs each finite case of the lower bound in turn, which takes some seconds in all. The bound is
/// proved if they all hold.
pub fn check() -> Vec<Case> {
    weights::Weights::default().cases().collect()
}
