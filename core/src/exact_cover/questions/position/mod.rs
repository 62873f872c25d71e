//! Many questions on one set-up. The sparse sets go from one position to the next by way of the
//! forced options that the two share.

mod search;

use std::fmt;

use self_cell::self_cell;

use super::Uniqueness;
use crate::{
    exact_cover::{Solution, Solver, solver::Setup},
    random::Generator,
    search::Stop,
};
pub(super) use search::Prober;

self_cell!(
    struct SetUp {
        owner: Setup,
        #[not_covariant]
        dependent: Prober,
    }
);

/// A problem that is set up once, and asked about one position after another.
///
/// It works on the calling thread and uses no symmetry. An answer and its [`nodes`](Self::nodes)
/// depend on the position alone, never on earlier questions. A question fails with the reason why
/// it was given up, if the solver's runner stops or its [limit](Solver::within) is met.
///
/// ```
/// # use puzzle_core::{exact_cover::{Problem, Uniqueness}, input::Source};
/// let source = Source::new("pairs", "a b\na\nb\nb\na b");
/// let mut position = Problem::from_dlx(&source)?.solver().position();
/// assert_eq!(position.count(10), Ok(3));
/// assert_eq!(position.set(&[0], &[]).count(10), Ok(2));
/// assert!(matches!(position.set(&[0], &[2]).uniqueness(), Ok(Uniqueness::One(_))));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub struct Position<O> {
    solver: Solver<O>,
    set_up: SetUp,
}

impl<O> Solver<O> {
    /// The position in which nothing is forced or forbidden yet. [`Position`] has an example.
    pub fn position(&self) -> Position<O> {
        Position {
            solver: self.clone(),
            set_up: SetUp::new(self.setup.clone(), |setup| Prober::new(setup)),
        }
    }
}

impl<O> Position<O> {
    /// From now on, solutions hold all the options `with` and none of those `without`. A change
    /// near the end of `with` costs least. No solution holds an option that does not exist.
    pub fn set(&mut self, with: &[usize], without: &[usize]) -> &mut Self {
        (self.set_up).with_dependent_mut(|_, prober| prober.set(with, without));
        self
    }

    /// The nodes of the search tree that the last question visited.
    pub fn nodes(&self) -> u64 {
        self.set_up.with_dependent(|_, prober| prober.nodes())
    }

    /// A solution, if there is one.
    pub fn first(&mut self) -> Result<Option<Solution<O>>, Stop> {
        self.one(|prober| Ok(prober.find(1)?.pop()))
    }

    /// A random solution, if there is one. This is as quick as finding one, but not uniform:
    /// [`Solver::sample`] is.
    pub fn any(&mut self, rng: &mut Generator) -> Result<Option<Solution<O>>, Stop> {
        self.one(|prober| prober.any(rng))
    }

    /// A random solution that is not a part of another, as one can be where an item has a range.
    /// Only such a solution has [`clues`](Self::clues).
    pub fn any_maximal(&mut self, rng: &mut Generator) -> Result<Option<Solution<O>>, Stop> {
        self.one(|prober| prober.any_maximal(rng))
    }

    /// Whether there are no solutions, one or many.
    pub fn uniqueness(&mut self) -> Result<Uniqueness<O>, Stop> {
        let found = self.ask(|prober| prober.find(2))?.into_iter();
        Ok(Uniqueness::of(found.map(|it| self.solver.solution(it))))
    }

    /// The number of solutions, or `most` if there are more. Each is visited.
    pub fn count(&mut self, most: u64) -> Result<u64, Stop> {
        self.ask(|prober| prober.count(most))
    }

    pub(super) fn ask<T>(&mut self, question: impl FnOnce(&mut Prober) -> T) -> T {
        self.set_up.with_dependent_mut(|_, prober| {
            prober.begin_question();
            question(prober)
        })
    }

    fn one(
        &mut self,
        question: impl FnOnce(&mut Prober) -> Result<Option<Vec<usize>>, Stop>,
    ) -> Result<Option<Solution<O>>, Stop> {
        Ok(self.ask(question)?.map(|it| self.solver.solution(it)))
    }
}

impl<O> fmt::Debug for Position<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Position").finish_non_exhaustive()
    }
}
