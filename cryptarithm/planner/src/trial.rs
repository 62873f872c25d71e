//! Trying plans for real, when only a few solutions are wanted.
//!
//! An estimate takes the solutions to be spread evenly. But such a search sees only the first
//! corner of the tree, and in some orders that corner is huge and empty. So the plans race on a
//! growing budget of work, and the first to find enough solutions, or to end, wins.

use std::ops::ControlFlow;

use cryptarithm_language::digits::Digits;
use puzzle_core::search::Runner;

use crate::{
    filter::Scratch,
    model::Model,
    steps::{State, Step},
    sum::Sum,
    walk::{Sink, Walk},
};

/// The work that each plan gets in the first round.
pub(super) const FIRST_BUDGET: f64 = 3e4;
/// A plan that finds this many solutions has shown enough.
const MOST_SOLUTIONS: f64 = 400.0;

/// The winner, and its work for `wanted` solutions. No plan gets a budget past `ceiling`.
pub(super) fn race(
    model: &Model,
    plans: &[Vec<Step>],
    wanted: f64,
    ceiling: f64,
    runner: &Runner,
) -> Option<(usize, f64)> {
    std::iter::successors(Some(FIRST_BUDGET), |budget| Some(4.0 * budget))
        .take_while(|&budget| budget <= ceiling)
        .find_map(|budget| {
            plans.iter().enumerate().find_map(|(index, steps)| {
                Some((index, work(model, steps, wanted, budget as u64, runner)?))
            })
        })
}

fn work(model: &Model, steps: &[Step], wanted: f64, budget: u64, runner: &Runner) -> Option<f64> {
    let (mut scratch, mut found) = (Scratch::of(model), 0.0);
    let enough = wanted.min(MOST_SOLUTIONS);
    let ended = Walk {
        model,
        steps,
        tails: &[],
        shares: &[],
        scratch: &mut scratch,
        sink: Sink::Each(&mut |_| {
            found += 1.0;
            if found < enough {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        }),
        runner,
        budget,
    }
    .descend(0, State::start(model));
    let work = scratch.work as f64;
    match ended {
        Ok(()) => Some(work),
        Err(_) => (found >= enough).then(|| work * wanted / enough),
    }
}

/// Whether a plain sum has `wanted` solutions, or ends, within `most` nodes.
pub(super) fn is_short(sum: &Sum, total: i64, pool: Digits, wanted: usize, most: usize) -> bool {
    let (mut found, mut nodes) = (0, 0);
    let _ = sum.solve(total, pool, &mut |digits| {
        (found, nodes) = (found + usize::from(digits.is_some()), nodes + 1);
        if found < wanted && nodes < most {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    nodes < most
}
