//! Choosing between the two readings of a text such as `AB * CD = EF + GH = IJK`.

use std::ops::ControlFlow;

use cryptarithm_language::{Puzzle, Rules};
use cryptarithm_planner::Model;
use puzzle_core::{Result, input::Source, search::Runner};

use crate::each_planned;

/// Reads texts whose constraints must all hold. Each may hold one calculation in columns.
pub fn read(sources: Vec<Source>, rules: Rules) -> Result<Puzzle> {
    let puzzle = Puzzle::read_as(sources, rules, false)?;
    // A chain that can be solved is meant as one: a calculation's working next to never can.
    let chain = puzzle
        .has_one_line()
        .then(|| Puzzle::read_as(puzzle.sources().to_vec(), rules, true));
    Ok(chain
        .and_then(Result::ok)
        .filter(|chain| !chain.has_one_line() && is_solvable(chain))
        .unwrap_or(puzzle))
}

fn is_solvable(puzzle: &Puzzle) -> bool {
    let (runner, stop) = (Runner::new().with_threads(1), &mut |_| {
        Ok(ControlFlow::Break(()))
    });
    let found =
        Model::of(puzzle).and_then(|model| each_planned(puzzle, model, Some(1), &runner, stop));
    matches!(found, Ok(Some(_)))
}
