//! Many puzzles on many threads.

use std::ops::ControlFlow;

use puzzle_core::random;
use puzzle_core::search::{Outcome, Runner, Stop};
use sudoku_board::Puzzle;
use sudoku_rating::{Rated, Rater, Unrated};

use crate::{Generator, Made, Unmet};

/// The most puzzles in one hand-over between threads, which then costs a thousandth of making them.
const LARGEST_BATCH: u64 = 32;
/// Batches are no larger than leaves this many, so that slow puzzles still use every core.
const FEWEST_BATCHES: u64 = 1024;
/// After so many repeats in a row, there are few puzzles left or none.
const MOST_REPEATS: u64 = 2000;

/// Which puzzles of a seed are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    /// The seed.
    pub seed: u64,
    /// The number of the first. One that fails or is not taken is made up for by a later number.
    pub first: u64,
    /// How many.
    pub count: u64,
    /// Each comes with its rating, if its rules have one.
    pub are_rated: bool,
    /// How many may fail before any is made. Each that is made excuses one more.
    pub spare: u64,
}

/// What became of a puzzle that was handed over: `Continue(false)` if it was a repeat.
pub type Taken = ControlFlow<(), bool>;

impl Generator {
    /// Hands over puzzles in an order that depends on the seed alone, and says why if they ran out.
    pub fn make_many(
        &self,
        series: Series,
        runner: &Runner,
        take: &mut dyn FnMut(Made, Option<Rated>) -> Taken,
    ) -> Outcome<Option<Unmet>> {
        let (mut next, mut missing, mut spare, mut repeats) =
            (series.first, series.count, series.spare, 0);
        let (mut unmet, mut stop) = (None, None);
        while missing > 0 && unmet.is_none() && stop.is_none() {
            let (end, batch) = (
                next.saturating_add(missing),
                (missing / FEWEST_BATCHES).clamp(1, LARGEST_BATCH),
            );
            stop = runner.stream_batched(
                batch as usize,
                (std::mem::replace(&mut next, end)..end).step_by(batch as usize),
                Rater::new,
                |rater, first, emit, runner| {
                    for number in (first..end).take(batch as usize) {
                        let made = self.make(rater, &mut random::rng(series.seed, number), runner);
                        let made = made.and_then(|made| {
                            let rated = rate(series.are_rated, rater, &made.puzzle, runner)?;
                            Ok((made, rated))
                        });
                        if emit(made).is_break() || runner.should_stop() {
                            break;
                        }
                    }
                },
                |made| {
                    match made.map(|(made, rated)| take(made, rated)) {
                        Ok(ControlFlow::Break(())) => return ControlFlow::Break(()),
                        Ok(ControlFlow::Continue(true)) => {
                            (missing, spare, repeats) = (missing - 1, spare + 1, 0)
                        }
                        Ok(_) if repeats < MOST_REPEATS => repeats += 1,
                        Ok(_) => unmet = Some(Unmet::OnlyRepeats),
                        Err(Unmet::NotFound(_)) if spare > 0 && !runner.should_stop() => spare -= 1,
                        Err(why) => unmet = Some(why),
                    }
                    if unmet.is_some() {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            );
        }
        match unmet {
            None => Outcome::new(None, stop),
            Some(Unmet::NoGrid) => Outcome::new(unmet, None),
            Some(_) => Outcome::new(unmet, runner.stopped().or(Some(Stop::Patience))),
        }
    }
}

fn rate(
    is_wanted: bool,
    rater: &mut Rater,
    puzzle: &Puzzle,
    runner: &Runner,
) -> Result<Option<Rated>, Unmet> {
    match is_wanted.then(|| rater.rate(puzzle, runner)) {
        Some(Err(Unrated::Unsound(_))) => Err(Unmet::NotFound(None)),
        rated => Ok(rated.and_then(Result::ok)),
    }
}
