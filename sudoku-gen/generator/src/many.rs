//! Many puzzles on many threads.

use std::ops::{ControlFlow, Range};

use puzzle_core::random;
use puzzle_core::search::{Outcome, Runner, Stop};
use sudoku_board::Puzzle;
use sudoku_rating::Rated;

use super::{Generator, Tools, Unmet};

/// The most puzzles in one hand-over between threads, which then costs a thousandth of making them.
const LARGEST_BATCH: u64 = 32;
/// Batches are no larger than leaves this many, so that slow puzzles still use every core.
const FEWEST_BATCHES: u64 = 1024;

impl Generator {
    /// Hands over the puzzles of a seed that have these numbers, in order, each with its rating if
    /// `are_rated`. It ends at the first that cannot be made, and gives the reason.
    pub fn make_many(
        &self,
        seed: u64,
        numbers: Range<u64>,
        are_rated: bool,
        runner: &Runner,
        mut consume: impl FnMut(Puzzle, Option<Rated>) -> ControlFlow<()>,
    ) -> Outcome<Option<Unmet>> {
        let batch =
            (numbers.end.saturating_sub(numbers.start) / FEWEST_BATCHES).clamp(1, LARGEST_BATCH);
        let mut unmet = None;
        let stop = runner.stream_batched(
            batch as usize,
            numbers.clone().step_by(batch as usize),
            Tools::default,
            |tools, first, emit, runner| {
                for number in (first..numbers.end).take(batch as usize) {
                    let made = self.make(tools, &mut random::rng(seed, number), runner);
                    let made = made.and_then(|puzzle| {
                        let rated = are_rated.then(|| tools.rater.rate_puzzle(&puzzle, runner));
                        Ok((puzzle, rated.transpose().or(Err(Unmet::NotFound(None)))?))
                    });
                    let is_last = made.is_err();
                    if emit(made.map_err(|why| (why, runner.stopped()))).is_break() || is_last {
                        break;
                    }
                }
            },
            |made| match made {
                Ok((puzzle, rated)) => consume(puzzle, rated),
                Err(failure) => {
                    unmet = Some(failure);
                    ControlFlow::Break(())
                }
            },
        );
        match unmet {
            None => Outcome::new(None, stop),
            Some((Unmet::NoGrid, _)) => Outcome::new(Some(Unmet::NoGrid), None),
            Some((why, stop)) => Outcome::new(Some(why), stop.or(Some(Stop::Patience))),
        }
    }
}
