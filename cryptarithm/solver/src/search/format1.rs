//! The cut of a count in format 1, which stored only a digest of it. Neither may change.

use cryptarithm_language::{Puzzle, Value};
use cryptarithm_planner::{Model, Planned, Tuning};
use puzzle_core::search::{Fingerprint, Runner};

const TUNING: Tuning = Tuning {
    planning_share: 0.15,
    most_planning: 5e8,
    worth_splitting: 3e5,
    first_sample: 16,
    unit_work: 2e6,
    most_units: 4096.0,
};

/// The units, and the digest of them and the problem. A puzzle that was then read otherwise has
/// no digest, since what was counted of it is wrong.
pub(crate) fn cut<'a>(
    puzzle: &'a Puzzle,
    model: &Model,
    only: Option<(String, &Value)>,
) -> (Planned<'a>, Option<Fingerprint>) {
    // No limit may cut the planning short.
    let planned = Planned::new(puzzle, model.clone(), None, TUNING, &Runner::new());
    let digest = Fingerprint::of(&(
        puzzle.statements(),
        puzzle.rules(),
        puzzle.domains(),
        only,
        planned.outline(),
    ));
    let is_reread = model.takes.root
        || model.takes.fraction_remainder
        || puzzle.has_one_line()
        || puzzle.is_reread();
    (planned, (!is_reread).then_some(digest))
}
