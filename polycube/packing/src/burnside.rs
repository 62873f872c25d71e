//! Counts tilings that are too many to meet one by one.
//!
//! The number of classes is the mean, over the group, of the tilings that a symmetry keeps. Those
//! are the solutions of a smaller exact cover, whose options are whole orbits of placements. No
//! symmetry is left to break in it, so the core is free to remember the counts of subproblems.

use puzzle_core::search::{Outcome, Runner};
use puzzle_core::symmetry::Permutation;
use puzzle_core::{Count, Result};

use crate::encode::{Cover, Item};
use crate::symmetry::Action;
use crate::{Counts, Solver};

/// From about this many tilings on, remembering counts gains more than breaking symmetry.
const MANY: f64 = 3e6;
/// With fewer cells than this, a search is over before an estimate of it.
const FEWEST_CELLS: usize = 25;

/// Whether the method applies, because no piece needs counting, and is likely to be the faster.
pub(crate) fn suits(solver: &Solver, runner: &Runner) -> bool {
    let Solver {
        puzzle,
        cover,
        action,
        ..
    } = solver;
    // A mean is not a sum of whole numbers, so it cannot be sharded.
    !runner.is_recorded()
        && !action.has_partial()
        && puzzle.optional_cells() == 0
        && cover.items().len() >= FEWEST_CELLS
        && cover
            .items()
            .iter()
            .all(|item| matches!(item, Item::Cell(_)))
        && is_dense(cover, runner)
        && cover.solver().on(&runner.child()).estimate(0).solutions >= MANY
}

/// Whether tilings turn up quickly. That costs far less than an estimate, and rules out hard puzzles.
fn is_dense(cover: &Cover, runner: &Runner) -> bool {
    let nodes = 5000 * cover.items().len() as u64;
    cover
        .solver()
        .on(runner)
        .within(nodes)
        .solutions()
        .nth(1000)
        .is_some()
}

/// If the runner stops it, each sum is short, and so each count is a lower bound.
pub(crate) fn count(cover: &Cover, action: &Action, runner: &Runner) -> Result<Outcome<Counts>> {
    let (mut counts, mut stop) = (Counts::default(), None);
    let (mut turns, mut order) = (0_u64, 0_u64);
    let mut known: Vec<(Vec<usize>, Count)> = Vec::new();
    for (is_turn, images) in action.permutations(cover) {
        let kept = match known.iter().find(|(other, _)| *other == images) {
            Some((_, kept)) => kept.clone(),
            None if stop.is_some() => Count::default(),
            None => {
                let outcome = kept_by(cover, &images, runner)?;
                stop = outcome.ending.stop();
                known.push((images, outcome.value.clone()));
                outcome.value
            }
        };
        if order == 0 {
            counts.raw = kept.clone();
        }
        if is_turn {
            counts.up_to_rotation += &kept;
            turns += 1;
        }
        counts.distinct += kept;
        order += 1;
    }
    counts.up_to_rotation = counts.up_to_rotation / turns.into();
    counts.distinct = counts.distinct / order.into();
    Ok(Outcome::new(counts, stop))
}

/// The number of solutions that a permutation of the options keeps.
fn kept_by(cover: &Cover, images: &[usize], runner: &Runner) -> Result<Outcome<Count>> {
    let kept = cover.kept_by(&Permutation::from_images(images.iter().copied())?);
    let kept = kept.expect("each item is a cell");
    Ok(kept
        .solver()
        .on(runner)
        .count()
        .map(|counts| counts.solutions))
}

#[cfg(test)]
mod tests {
    use puzzle_core::input::Source;

    use super::*;
    use polycube_model::text;

    #[test]
    fn it_agrees_with_the_search() {
        for text in [
            "target 4x4\npiece 2x1 copies 8",
            "target 2x2x4\npiece 2x1 copies any\npiece V copies any\n##\n#.",
            "target 2x2x4\npiece L copies any\n##|#.\n..|#.\npiece R copies any\n##|.#\n..|.#",
            "target 2x2x4\npiece L copies 4\n##|#.\n..|#.",
            "one-sided\ntarget 4x4\npiece L copies any\n###\n#..\npiece J copies any\n###\n..#",
        ] {
            let puzzle = text::parse(&Source::new("", text)).unwrap();
            let (solver, runner) = (Solver::new(&puzzle).unwrap(), Runner::new());
            assert!(!suits(&solver, &runner));
            assert_eq!(
                count(&solver.cover, &solver.action, &runner).unwrap(),
                solver.count(&runner).unwrap(),
                "{text}"
            );
        }
    }
}
