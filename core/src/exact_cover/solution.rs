//! What a solver finds.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{Count, search::Tally};

/// A set of options that covers the items. [`Solver::solutions`](super::Solver::solutions) has
/// an example.
pub struct Solution<O> {
    pub(super) payloads: Arc<Vec<O>>,
    pub(super) found: Found,
}

/// A solution without its payloads.
#[derive(Clone, Debug, Default)]
pub(super) struct Found {
    pub options: Vec<usize>,
    pub orbit_size: Count,
}

impl<O> Solution<O> {
    /// What the chosen options carry, in the order in which they were added.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &O> + Clone {
        self.indices().iter().map(|&index| &self.payloads[index])
    }

    /// The numbers of the chosen options, from 0, in ascending order.
    pub fn indices(&self) -> &[usize] {
        &self.found.options
    }

    /// The [`indices`](Self::indices), without a copy.
    pub fn into_indices(self) -> Vec<usize> {
        self.found.options
    }

    /// How many solutions this one stands for: 1, unless the solver has a symmetry.
    pub fn orbit_size(&self) -> &Count {
        &self.found.orbit_size
    }
}

impl<O> Clone for Solution<O> {
    fn clone(&self) -> Self {
        Self {
            payloads: Arc::clone(&self.payloads),
            found: self.found.clone(),
        }
    }
}

impl<O: fmt::Debug> fmt::Debug for Solution<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.options()).finish()
    }
}

/// How many solutions there are. [`Symmetry`](super::Symmetry) has an example.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// All solutions.
    pub solutions: Count,
    /// Solutions up to the solver's symmetry. Without one, all of them.
    pub classes: Count,
}

impl Counts {
    /// Solutions that are each a class of their own.
    pub(super) fn plain(solutions: Count) -> Self {
        Self {
            classes: solutions.clone(),
            solutions,
        }
    }
}

impl Tally for Counts {
    const KIND: &'static str = "exact cover";

    fn merge(&mut self, other: Self) {
        self.solutions += other.solutions;
        self.classes += other.classes;
    }
}
