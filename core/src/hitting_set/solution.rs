//! A hitting set, with what is proved about it.

use super::Method;

/// Elements that hit every set, and a proved bound on how few can.
///
/// ```
/// use std::time::Duration;
/// use puzzle_core::hitting_set::{Options, Problem};
/// use puzzle_core::search::Runner;
///
/// // Even with no time there is an answer, and it claims only what is proved.
/// let pairs = (0..9).flat_map(|a| (0..a).map(move |b| [a, b]));
/// let runner = Runner::new().with_time_limit(Duration::ZERO);
/// let solution = Problem::new(9, pairs)?.solve(&Options::default(), &runner)?.value.unwrap();
/// assert!(solution.lower_bound() < solution.size() && !solution.is_optimal());
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    pub(super) elements: Vec<usize>,
    pub(super) cost: u64,
    pub(super) lower_bound: u64,
    pub(super) methods: Vec<Method>,
    pub(super) order: Vec<usize>,
}

impl Solution {
    /// The chosen elements, sorted.
    pub fn elements(&self) -> &[usize] {
        &self.elements
    }

    /// The number of chosen elements.
    pub fn size(&self) -> usize {
        self.elements.len()
    }

    /// What the chosen elements cost. Without costs this is their number.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// No hitting set costs less than this; without costs, none is smaller.
    pub fn lower_bound(&self) -> usize {
        usize::try_from(self.lower_bound).unwrap_or(usize::MAX)
    }

    /// Whether the cost is proved least.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.cost
    }

    /// The methods that gave the lower bound; none if reductions and a count of disjoint sets
    /// were enough.
    pub fn methods(&self) -> &[Method] {
        &self.methods
    }

    /// The elements of the components whose bound came from the sweep, in its order.
    pub fn order(&self) -> &[usize] {
        &self.order
    }
}
