//! A position as a problem of its own, so that every method of a solver works on it.

use std::fmt;

use crate::exact_cover::{Problem, Solver};

/// A problem with some options forced and some forbidden. [`Problem::at`] has an example.
pub struct Subproblem<O> {
    solver: Solver<O>,
}

impl<I, O> Problem<I, O> {
    /// The problem whose solutions are those that hold all the options `with` and none of those
    /// `without`. Options keep their numbers. This copies the problem: to ask about many
    /// positions, use [`Solver::position`].
    ///
    /// ```
    /// # use puzzle_core::{exact_cover::Problem, input::Source};
    /// let source = Source::new("pairs", "a b\na\nb\nb\na b");
    /// let problem = Problem::from_dlx(&source)?;
    /// assert_eq!(problem.at(&[0], &[]).solver().count().solutions, 2);
    /// assert_eq!(problem.at(&[0], &[1]).solver().first().unwrap().indices(), [0, 2]);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn at(&self, with: &[usize], without: &[usize]) -> Subproblem<O> {
        let solver = self.solver().at(with, without);
        Subproblem { solver }
    }
}

impl<O> Subproblem<O> {
    /// A solver with the default settings. A symmetry for it must keep the position.
    pub fn solver(&self) -> Solver<O> {
        self.solver.clone()
    }
}

impl<O> fmt::Debug for Subproblem<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subproblem").finish_non_exhaustive()
    }
}
