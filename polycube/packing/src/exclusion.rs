//! Golomb's exclusion problem: the fewest cells to remove so that no piece fits.

use itertools::Itertools;
use polycube_model::Puzzle;
use puzzle_core::{Result, hitting_set};

use crate::solver;

/// The hitting set whose elements are the places of the target, with a set for each placement.
pub fn exclusion(puzzle: &Puzzle) -> Result<hitting_set::Problem> {
    let laid = solver::tiler(puzzle, None)?.laid;
    let sets = laid.into_iter().map(|laid| laid.places).unique();
    hitting_set::Problem::new(puzzle.target().len(), sets)
}
