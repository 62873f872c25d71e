//! None, one or many?

use crate::{
    exact_cover::{Solution, Solver},
    search::{Outcome, Stop},
};

/// Whether there are no solutions, one or many, with the evidence.
#[derive(Clone, Debug)]
pub enum Uniqueness<O> {
    /// There is no solution.
    None,
    /// This is the only solution.
    One(Solution<O>),
    /// Two solutions that differ.
    Many(Solution<O>, Solution<O>),
}

impl<O> Uniqueness<O> {
    /// From the first two solutions, as far as there are any.
    pub(super) fn of(solutions: impl IntoIterator<Item = Solution<O>>) -> Self {
        let mut solutions = solutions.into_iter().fuse();
        match (solutions.next(), solutions.next()) {
            (Some(first), Some(second)) => Self::Many(first, second),
            (Some(only), None) => Self::One(only),
            (None, _) => Self::None,
        }
    }

    /// The solutions that show it: none, one or two.
    pub fn evidence(self) -> Vec<Solution<O>> {
        match self {
            Self::None => vec![],
            Self::One(only) => vec![only],
            Self::Many(first, second) => vec![first, second],
        }
    }
}

impl<O> Solver<O> {
    /// Whether there are no solutions, one or many; with a symmetry, classes of them. If the runner
    /// stops the search, the value is only what was found by then.
    ///
    /// ```
    /// # use puzzle_core::{exact_cover::{Problem, Uniqueness}, input::Source};
    /// let source = Source::new("pairs", "a b\na\nb\na b");
    /// let problem = Problem::from_dlx(&source)?;
    /// let outcome = problem.solver().uniqueness();
    /// assert!(outcome.ending.is_complete() && matches!(outcome.value, Uniqueness::Many(..)));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn uniqueness(&self) -> Outcome<Uniqueness<O>> {
        let mut solutions = self.solutions();
        let found = Uniqueness::of(&mut solutions);
        Outcome::new(found, solutions.stop().filter(|&stop| stop != Stop::Limit))
    }
}
