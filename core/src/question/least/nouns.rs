//! What a puzzle supplies.

use crate::{Result, hitting_set::Problem, question::Entry, symmetry::Group};

/// A puzzle, encoded.
pub trait Sets {
    /// Some elements, as they are shown. Its check is that of a solution.
    type Shown: Entry;

    /// The problem, before its position.
    fn problem(&self) -> &Problem;

    /// These elements, in ascending order.
    fn show(&self, elements: &[usize]) -> Self::Shown;

    /// The problem, with the names that users have for its elements.
    fn named(&self) -> Result<Problem> {
        Ok(self.problem().clone())
    }

    /// The elements that are forced, and those that are forbidden.
    fn position(&self) -> [&[usize]; 2] {
        [&[], &[]]
    }

    /// The group under which a list has one solution of each orbit, if that is wanted.
    fn symmetry(&self) -> Result<Option<Group>> {
        Ok(None)
    }

    /// The problem that the position leaves.
    fn remaining(&self) -> Result<Problem> {
        let [with, without] = self.position();
        self.problem().restricted(with, without)
    }
}

/// The fields of a request that state some [`Sets`].
pub trait Pose: clap::Args {
    /// What they state.
    type Sets: Sets;

    /// Reads and encodes it.
    fn pose(&self) -> Result<Self::Sets>;
}
