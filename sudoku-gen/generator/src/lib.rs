//! Makes puzzles with one solution, by taking clues from a fair grid in a random order.
//!
//! The puzzles are not uniform among all minimal puzzles: this way favours those with fewer clues.
//!
//! ```
//! use puzzle_core::{random, search::Runner};
//! use sudoku_board::BoxShape;
//! use sudoku_generator::{Generator, Request, Symmetry, Tools};
//!
//! let mut request = Request::new(BoxShape::CLASSIC);
//! (request.symmetry, request.clues) = (Symmetry::HalfTurn, Some(30));
//! let generator = Generator::new(request)?;
//! let puzzle = generator.puzzle(&mut Tools::default(), &mut random::rng(1, 0), &Runner::new());
//! assert_eq!(puzzle.unwrap().clues(), 30);
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod attempt;
mod counter;
mod dig;
mod layout;
mod many;
mod pattern;
mod request;
mod sampler;
mod symmetry;

use std::time::Duration;

use puzzle_core::search::Runner;
use puzzle_core::{Result, random};
use sudoku_board::{Grid, Puzzle, check};
use sudoku_rating::Rater;
use sudoku_solver::{Solver, Verdict};

use attempt::{Attempt, Distance};
use counter::Counter;

pub use pattern::Pattern;
pub use request::Request;
pub use sampler::VariantSampler;
pub use symmetry::Symmetry;

/// Why there is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unmet {
    /// No grid obeys the rules.
    NoGrid,
    /// Patience ran out or the runner stopped. This came closest, if anything was tried in full.
    NotFound(Option<Puzzle>),
}

/// Makes puzzles of one kind. Threads can share it.
pub struct Generator {
    request: Request,
    orbits: Vec<Vec<usize>>,
    sampler: VariantSampler,
    patience: Duration,
}

/// The working memory of one thread.
#[derive(Default)]
pub struct Tools {
    solver: Solver,
    rater: Rater,
}

impl Generator {
    /// A generator, unless the request is known to be impossible.
    pub fn new(request: Request) -> Result<Self> {
        request.check()?;
        Ok(Self {
            orbits: request.symmetry.orbits(request.shape.side()),
            sampler: VariantSampler::new(
                request.shape,
                &request.variants,
                request.regions.as_deref(),
            )?,
            patience: Duration::from_secs(if request.shape.side() <= 9 { 10 } else { 60 }),
            request,
        })
    }

    /// Sets how long to look for one puzzle.
    #[must_use]
    pub fn with_patience(mut self, patience: Duration) -> Self {
        self.patience = patience;
        self
    }

    /// How long it looks for one puzzle: at first 10 seconds, or 60 above 9×9.
    pub fn patience(&self) -> Duration {
        self.patience
    }

    /// A puzzle, or `None` if patience ran out or the runner stopped. Which puzzle it is depends on
    /// `rng` alone. A variant's regions and cages come only with [`make`](Self::make).
    pub fn puzzle(
        &self,
        tools: &mut Tools,
        rng: &mut random::Generator,
        runner: &Runner,
    ) -> Option<Grid> {
        self.make(tools, rng, runner).ok().map(|puzzle| puzzle.grid)
    }

    /// A puzzle, whose solution has passed the checker, or why there is none.
    pub fn make(
        &self,
        tools: &mut Tools,
        rng: &mut random::Generator,
        runner: &Runner,
    ) -> Result<Puzzle, Unmet> {
        let request = &self.request;
        // A small attempt always ends soon, and takes less time than starting a timer.
        let mut is_quick = request.shape.side() <= 9
            && request.variants.is_empty()
            && request.regions.is_none()
            && request.pattern.is_none();
        let (mut timed, mut closest) = (None, None::<(Distance, Puzzle)>);
        loop {
            let runner = match std::mem::take(&mut is_quick) {
                true => runner,
                false => timed.get_or_insert_with(|| runner.child().with_time_limit(self.patience)),
            };
            let found = self.attempt(tools, rng, runner);
            let is_stopped = runner.should_stop();
            match found {
                None if !is_stopped => return Err(Unmet::NoGrid),
                Some((distance, puzzle)) if distance == Distance::default() && !is_stopped => {
                    return Ok(puzzle);
                }
                // An attempt that was cut short may be misjudged, so it only stands in for nothing.
                Some(found)
                    if closest
                        .as_ref()
                        .is_none_or(|old| found.0 < old.0 && !is_stopped) =>
                {
                    closest = Some(found)
                }
                _ => {}
            }
            if is_stopped {
                return Err(Unmet::NotFound(closest.map(|(_, puzzle)| puzzle)));
            }
        }
    }

    fn attempt(
        &self,
        tools: &mut Tools,
        rng: &mut random::Generator,
        runner: &Runner,
    ) -> Option<(Distance, Puzzle)> {
        let full = self.sampler.draw(rng, runner)?;
        let problem = counter::problem(self.request.shape, full.rules());
        let mut attempt = Attempt {
            request: &self.request,
            orbits: &self.orbits,
            counter: Counter::new(problem.as_ref(), full.rules(), &mut tools.solver, runner),
            rater: &mut tools.rater,
            rng,
            runner,
            solution: full.grid(),
            puzzle: full.clone(),
        };
        let distance = match &self.request.pattern {
            Some(pattern) => attempt.fit(pattern),
            None => {
                attempt.dig_to_order();
                attempt.distance()
            }
        };
        let Attempt {
            puzzle, counter, ..
        } = attempt;
        drop(counter);
        if distance == Distance::default() {
            // Fitting a pattern changes the solution.
            let solution = match self
                .request
                .pattern
                .as_ref()
                .map(|_| tools.solver.solve_puzzle(&puzzle, runner))
            {
                None => full.grid,
                Some(Verdict::Unique(solution)) => solution,
                Some(Verdict::Unknown) => return None,
                Some(_) => panic!("a puzzle that was counted has one solution"),
            };
            check::puzzle_solution(&puzzle, &solution).expect("a solution obeys the rules");
        }
        Some((distance, puzzle))
    }
}
