//! The 9×9 solver. Its rules are bit tricks on 27 words, which lie in vectors in one of two ways:
//! one puzzle packed into three registers, or sixteen puzzles side by side for a list. Both make the
//! same guesses, so they find the same solutions in the same order.

mod board;
mod branch;
mod lanes;
mod packed;
mod rules;
#[cfg(test)]
mod tests;

use std::{iter, ops::ControlFlow};

use fearless_simd::{Level, dispatch, prelude::*};
use puzzle_core::search::{Runner, Stop};

use super::Verdict;
use lanes::Goal;
use packed::{Settled, Stored};

/// What to search for.
pub(super) struct Query<'a> {
    pub clues: &'a [u8; 81],
    /// A cell, and a digit that may not stand in it.
    pub forbidden: Option<(usize, u8)>,
    /// The search ends at this many solutions.
    pub limit: u64,
    pub runner: &'a Runner,
}

/// Is shown each solution's digits. Without one, solutions are only counted.
type Visitor<'a> = Option<&'a mut dyn FnMut([u8; 81]) -> ControlFlow<()>>;

/// A solver, with its stack kept between puzzles.
pub(super) struct Nine {
    level: Level,
    untried: Vec<Stored>,
}

impl Nine {
    pub(super) fn new(level: Level) -> Self {
        Self {
            level,
            untried: Vec::new(),
        }
    }

    /// The number of solutions found, and why the search was cut short if it was. Every SIMD level
    /// finds them in the same order.
    pub(super) fn search(&mut self, query: &Query, visit: Visitor) -> (u64, Option<Stop>) {
        self.untried.clear();
        dispatch!(self.level, simd => search(simd, &mut self.untried, query, visit))
    }

    /// The same verdicts as one search after another would give.
    pub(super) fn solve_all(&self, puzzles: &[&[u8; 81]], runner: &Runner) -> Vec<Verdict> {
        let mut solutions = vec![None; puzzles.len()];
        let results = self.in_lanes(puzzles, Goal::Solve(&mut solutions), runner);
        let results = results.into_iter().chain(iter::repeat((0, false)));
        let verdict = |(solution, result)| match (solution, result) {
            (_, (_, false)) => Verdict::Unknown,
            (None, _) => Verdict::NoSolution,
            (Some(only), (1, _)) => Verdict::Unique(only),
            (Some(first), _) => Verdict::Several(first),
        };
        solutions.into_iter().zip(results).map(verdict).collect()
    }

    /// What [`search`](Self::search) counts, for the puzzles that were begun before a stop.
    pub(super) fn count_all(
        &self,
        puzzles: &[&[u8; 81]],
        limit: u64,
        runner: &Runner,
    ) -> impl Iterator<Item = (u64, Option<Stop>)> {
        let results = self.in_lanes(puzzles, Goal::Count(limit), runner);
        results.into_iter().map(move |result| match result {
            (count, _) if count == limit => (count, Some(Stop::Limit)),
            (count, has_ended) => (count, runner.stopped().filter(|_| !has_ended)),
        })
    }

    fn in_lanes(&self, puzzles: &[&[u8; 81]], goal: Goal, runner: &Runner) -> Vec<(u64, bool)> {
        dispatch!(self.level, simd => lanes::search(simd, puzzles, goal, runner))
    }
}

#[inline(always)]
fn search<S: Simd>(
    simd: S,
    untried: &mut Vec<Stored>,
    query: &Query,
    mut visit: Visitor,
) -> (u64, Option<Stop>) {
    let mut board = packed::load(simd, &packed::store(&board::from_clues(simd, query.clues)));
    if let Some((cell, digit)) = query.forbidden {
        board = packed::split(simd, board, cell, usize::from(digit) - 1).1;
    }
    let mut count = 0;
    loop {
        match packed::settle(simd, &mut board) {
            Settled::Open => {
                let (cell, digit) = packed::choose(simd, board);
                let (with, without) = packed::split(simd, board, cell, digit);
                untried.push([
                    without[0].to_array(),
                    without[1].to_array(),
                    without[2].to_array(),
                ]);
                board = with;
                continue;
            }
            Settled::Solved => {
                count += 1;
                if let Some(visit) = &mut visit
                    && visit(board::digits(simd, &packed::unpack(board))).is_break()
                {
                    return (count, Some(Stop::Limit));
                }
            }
            Settled::Contradiction => {}
        }
        if count >= query.limit {
            return (count, Some(Stop::Limit));
        }
        let Some(next) = untried.pop() else {
            return (count, None);
        };
        if let Some(stop) = query.runner.stopped() {
            return (count, Some(stop));
        }
        board = packed::load(simd, &next);
    }
}
