//! What a designer asks for.

use polycube_model::puzzle::shape_fault;
use polycube_model::{Mark, Shape};
use puzzle_core::grid::Grid;
use puzzle_core::search::{Outcome, Runner, Stop};
use puzzle_core::{Error, Result};

use super::catalogue::Catalogue;
use super::job::Survey;
use super::sets::Sets;
use super::{Census, Demands};

/// The most chosen sets that a census keeps. It counts them all.
pub const MAX_KEPT: usize = 100_000;

/// The target, the sizes of the pieces, and which sets to choose. The module has an example.
#[derive(Clone, Debug)]
pub struct Brief {
    pub(super) target: Shape,
    /// Largest first.
    pub(super) sizes: Vec<usize>,
    pub(super) flat: bool,
    pub(super) different: bool,
    pub(super) most_solutions: Option<u64>,
    pub(super) demands: Option<Demands>,
    pub(super) keep: usize,
    /// How many sets to check, and the seed that picks them.
    pub(super) sample: (usize, u64),
}

impl Brief {
    /// Asks for the sets with one distinct solution, and keeps the first. Colours are ignored.
    pub fn new(target: Shape, sizes: impl IntoIterator<Item = usize>) -> Self {
        let mut sizes: Vec<usize> = sizes.into_iter().collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        Self {
            target: target.remarked(|mark| Mark::new(0, mark.optional)),
            sizes,
            flat: false,
            different: false,
            most_solutions: Some(1),
            demands: None,
            keep: 1,
            sample: (0, 0),
        }
    }

    /// Takes only shapes that are one cell thick.
    pub fn with_flat(self, flat: bool) -> Self {
        Self { flat, ..self }
    }

    /// Takes only sets in which no shape is repeated.
    pub fn with_different(self, different: bool) -> Self {
        Self { different, ..self }
    }

    /// Chooses the sets that pack in at most this many distinct ways. `None` is any number.
    pub fn with_most_solutions(self, most_solutions: Option<u64>) -> Self {
        Self {
            most_solutions,
            ..self
        }
    }

    /// Chooses a set only if one of its packings meets these demands.
    pub fn with_demands(self, demands: Option<Demands>) -> Self {
        Self { demands, ..self }
    }

    /// Keeps the first `keep` chosen sets, up to [`MAX_KEPT`].
    pub fn with_keep(self, keep: usize) -> Self {
        Self {
            keep: keep.min(MAX_KEPT),
            ..self
        }
    }

    /// Also gives `sets` sets, drawn uniformly, to the ordinary solver, and compares its counts.
    pub fn with_check(self, sets: usize, seed: u64) -> Self {
        Self {
            sample: (sets.min(MAX_KEPT), seed),
            ..self
        }
    }

    /// Takes the census. The runner may shard it, or keep a checkpoint.
    pub fn run(&self, runner: &Runner) -> Result<Outcome<Census>> {
        self.run_after_set_up(|| runner.clone())
    }

    /// The same, asking for the runner only once the parts of the target have been listed.
    #[doc(hidden)]
    pub fn run_after_set_up(&self, runner: impl FnOnce() -> Runner) -> Result<Outcome<Census>> {
        self.validate()?;
        let catalogue = Catalogue::new(self)?;
        let sets = Sets::new(self, &catalogue)?;
        let runner = &runner();
        let outcome = runner.tally(&Survey::new(self, &catalogue, &sets, runner)?)?;
        let stop = (outcome.value.undecided > 0).then_some(Stop::MemoryLimit);
        Ok(Outcome::new(outcome.value, outcome.ending.or(stop)))
    }

    fn validate(&self) -> Result<()> {
        if self.target.grid() != Grid::Cubes {
            return Err(Error::new("`design` works only on the grid of cubes"));
        }
        if let Some(fault) = shape_fault(&self.target) {
            return Err(Error::new(format!("the target {fault}")));
        }
        let room = self.target.len();
        if room > 64 {
            return Err(Error::new(format!(
                "the target has {room} cells, past the limit of 64 for a census"
            )));
        }
        if self.sizes.last().is_none_or(|&least| least == 0) {
            return Err(Error::new(
                "a census needs pieces, each of at least one cell",
            ));
        }
        let volume = self
            .sizes
            .iter()
            .fold(0, |sum: usize, &size| sum.saturating_add(size));
        let required = self
            .target
            .marks()
            .iter()
            .filter(|mark| !mark.optional)
            .count();
        if volume > room {
            return Err(Error::new(format!(
                "the sizes add up to {volume}, but the target has {room} cells"
            )));
        }
        if volume < required {
            let error = Error::new(format!(
                "the sizes add up to {volume}, but {required} cells must be filled"
            ));
            return Err(error.with_help("--holes lets any cell stay empty"));
        }
        Ok(())
    }
}
