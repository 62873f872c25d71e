//! The choice of a search for a puzzle, and its run on the common runner.
//!
//! This is the place to tune. What the planner decides under the constants of
//! [`format1`] is part of a stored format.

pub(crate) mod cut;
pub(crate) mod format1;
mod pattern;
mod skeleton;

use std::ops::ControlFlow;

use cryptarithm_language::{Assignment, Puzzle};
use cryptarithm_planner::{Model, Planned, Tuning};
use puzzle_core::{
    Count, Result,
    search::{Runner, Stop},
};

use self::skeleton::Kernel;

pub(crate) const TUNING: Tuning = Tuning {
    // More finds no better order on the corpus, and less misses the best on long products.
    planning_share: 0.15,
    // About half a second.
    most_planning: 5e8,
    // Below this, planning the cases costs more than the search.
    worth_splitting: 3e5,
    // Enough to tell the standard orders apart, at a few microseconds a step.
    first_sample: 16,
    // Milliseconds, beside which handing out a unit is free, and enough units for any machine.
    unit_work: 2e6,
    most_units: 4096.0,
};

/// Solutions that a thread hands over at once, since each hand-over costs microseconds.
const BATCH: usize = 512;

pub(crate) type Visit<'a> = &'a mut dyn FnMut(Assignment) -> Result<ControlFlow<()>>;

/// A search, cut into independent units.
pub(crate) enum Search<'a> {
    Skeleton(Kernel<'a>),
    Planned(Planned<'a>),
}

impl<'a> Search<'a> {
    /// For `model`, a part of `puzzle`. With `wanted`, it plans to stop at so many solutions.
    pub(crate) fn new(
        puzzle: &'a Puzzle,
        model: Model,
        wanted: Option<usize>,
        tuning: Tuning,
        runner: &Runner,
    ) -> Self {
        match Kernel::new(puzzle, &model) {
            Some(kernel) => Self::Skeleton(kernel),
            None => Self::Planned(Planned::new(puzzle, model, wanted, tuning, runner)),
        }
    }

    pub(crate) fn units(&self) -> usize {
        match self {
            Self::Skeleton(kernel) => kernel.units(),
            Self::Planned(planned) => planned.units(),
        }
    }

    /// Counts the solutions of one unit, or as many as it has found when `runner` stops.
    pub(crate) fn count(&self, unit: usize, runner: &Runner) -> Result<Count> {
        match self {
            Self::Skeleton(kernel) => Ok(kernel.run(unit, runner, None).into()),
            Self::Planned(planned) => planned.count(unit, runner),
        }
    }
}

/// Visits the solutions of `model`, a part of `puzzle`, unchecked and in no useful order. With
/// `wanted`, it plans for `visit` to break at so many.
pub fn each_planned(
    puzzle: &Puzzle,
    model: Model,
    wanted: Option<usize>,
    runner: &Runner,
    visit: Visit<'_>,
) -> Result<Option<Stop>> {
    let search = Search::new(puzzle, model, wanted, TUNING, runner);
    let size = wanted.map_or(BATCH, |wanted| wanted.min(BATCH));
    let mut failure = None;
    let stop = runner.stream_batched(
        size,
        0..search.units(),
        || (),
        |(), unit, emit, runner| {
            let mut visit = |digits: &[u8]| emit(Ok(Assignment::new(digits)));
            match &search {
                Search::Skeleton(kernel) => _ = kernel.run(unit, runner, Some(&mut visit)),
                Search::Planned(planned) => {
                    _ = planned
                        .each(unit, runner, &mut visit)
                        .map_err(|error| emit(Err(error)))
                }
            }
        },
        |found| {
            found.and_then(&mut *visit).unwrap_or_else(|error| {
                failure = Some(error);
                ControlFlow::Break(())
            })
        },
    );
    failure.map_or(Ok(stop), Err)
}
