//! Makes puzzles with one solution, by taking clues from a fair grid in a random order.
//!
//! The puzzles are not uniform among all minimal puzzles: this way favours those with fewer clues.
//!
//! ```
//! use puzzle_core::{random, search::Runner};
//! use sudoku_board::BoxShape;
//! use sudoku_generator::{Generator, Request, Symmetry};
//! use sudoku_rating::Rater;
//!
//! let mut request = Request::new(BoxShape::CLASSIC);
//! (request.symmetry, request.clues) = (Symmetry::HalfTurn, Some(30));
//! let generator = Generator::new(request)?;
//! let made = generator.make(&mut Rater::new(), &mut random::rng(1, 0), &Runner::new());
//! assert_eq!(made.unwrap().puzzle.grid.clues(), 30);
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod attempt;
mod cages;
mod dig;
mod killer;
mod many;
mod marks;
mod pattern;
mod regions;
mod request;
mod sampler;
mod symmetry;

use puzzle_core::random::Generator as Rng;
use puzzle_core::{Result, search::Runner};
use sudoku_board::{Grid, Puzzle};
use sudoku_rating::Rater;

use attempt::{Attempt, Distance, NODES};

pub use many::{Series, Taken};
pub use pattern::Pattern;
pub use request::Request;
pub use sampler::VariantSampler;
pub use symmetry::Symmetry;

/// The units of work that take about a second. Patience is counted in them, and never by a clock,
/// so a seed gives the same puzzles on a busy machine.
pub const SECOND: u64 = 1_000_000;

/// A new puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Made {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Grid,
}

/// Why there is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unmet {
    /// No grid obeys the rules.
    NoGrid,
    /// Patience ran out or the runner stopped. This came closest, if anything was tried.
    NotFound(Option<Puzzle>),
    /// All that turn up were made before.
    OnlyRepeats,
}

/// Makes puzzles of one kind. Threads can share it.
pub struct Generator {
    request: Request,
    orbits: Vec<Vec<usize>>,
    sampler: VariantSampler,
    /// About how many seconds it looks for one puzzle: at first 10, or 60 above 9×9.
    pub patience: u32,
}

impl Generator {
    /// A generator, unless the request is known to be impossible.
    pub fn new(request: Request) -> Result<Self> {
        request.check()?;
        let mut sampler =
            VariantSampler::new(request.shape, &request.variants, request.regions.as_deref())?;
        sampler.cages = (request.cage_sizes(), request.symmetry);
        Ok(Self {
            orbits: request.symmetry.orbits(request.shape.side()),
            sampler,
            patience: if request.shape.side() <= 9 { 10 } else { 60 },
            request,
        })
    }

    /// A puzzle, which depends on `rng` alone, or why there is none.
    pub fn make(&self, rater: &mut Rater, rng: &mut Rng, runner: &Runner) -> Result<Made, Unmet> {
        let (mut patience, mut closest) = (u64::from(self.patience) * SECOND, None);
        let is_lenient = !self.request.spare_marks().is_empty() && !self.request.strictly_minimal;
        while closest.is_none() || (patience > 0 && !runner.should_stop()) {
            let full = match self.sampler.draw(rng, &mut patience, runner) {
                Ok(full) => full.ok_or(Unmet::NoGrid)?,
                Err(_) => break,
            };
            let mut attempt = Attempt {
                request: &self.request,
                orbits: &self.orbits,
                prover: None,
                patience: &mut patience,
                nodes: if is_lenient { NODES.0 } else { NODES.1 },
                has_doubt: false,
                rater,
                rng,
                runner,
                solution: &full.grid,
                puzzle: full.clone(),
            };
            let (distance, solution) = attempt.run();
            let (is_spent, puzzle) = (attempt.is_spent(), attempt.puzzle);
            if let Some(solution) =
                solution.filter(|_| distance == Distance::default() && !is_spent)
            {
                return Ok(Made { puzzle, solution });
            }
            // An attempt that was cut short may be misjudged, so it only stands in for nothing.
            if closest
                .as_ref()
                .is_none_or(|(old, _)| distance < *old && !is_spent)
            {
                closest = Some((distance, puzzle));
            }
            patience = patience.saturating_sub(full.grid.cells().len() as u64 / 4);
        }
        Err(Unmet::NotFound(closest.map(|(_, puzzle)| puzzle)))
    }
}

impl Attempt<'_> {
    /// Leaves its best puzzle, and gives the distance and the solution of that.
    fn run(&mut self) -> (Distance, Option<Grid>) {
        let Some(pattern) = &self.request.pattern else {
            self.dig_to_order();
            self.thin_marks();
            return (self.distance(), Some(self.solution.clone()));
        };
        // Fitting a pattern changes the solution.
        let (distance, clues) = (self.fit(pattern), self.puzzle.grid.clone());
        if distance != Distance::default() {
            return (distance, None);
        }
        let solution = self.with_prover(|prover| prover.first(&clues, None));
        self.thin_marks();
        (self.distance(), solution.ok().flatten())
    }
}
