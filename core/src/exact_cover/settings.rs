//! What a solver can be told. Left alone, it chooses for itself.

use fearless_simd::Level;
use serde::{Deserialize, Serialize};

use super::tuning::Tuning;

/// How a subtree is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "questions", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Engine {
    /// Sparse sets, one node at a time
    Sparse,
    /// Bitsets, 512 nodes at a time, wherever the subproblem is small enough for them
    Bitset,
    /// Learning from dead ends, unless there is a symmetry, a shard, a checkpoint or a cost to minimise
    Learning,
    /// Dynamic programming along an order of the items, for counts, samples and the cheapest solution
    Frontier,
}

/// Which item is branched on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "questions", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rule {
    /// The item with the fewest options left
    Fewest,
    /// A forced item, or else the first in an order that sweeps across the problem
    Sweep,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub engine: Option<Engine>,
    pub rule: Option<Rule>,
    /// The memory of the frontier, if not a fair share of the machine's; 0 turns it off.
    pub memo_bytes: Option<usize>,
    pub simd: Level,
    /// Overrides whether the sparse sets leave their columns fixed.
    pub fixed_columns: Option<bool>,
    /// Whether a listing will be read to its end, so that its order and its start do not matter.
    pub wants_all: bool,
    /// The ticks that a problem gets before it is probed and cut into units.
    pub patience: u64,
    pub tuning: &'static Tuning,
}

impl Settings {
    pub fn new() -> Self {
        Self {
            engine: None,
            rule: None,
            memo_bytes: None,
            simd: crate::simd::level(),
            fixed_columns: None,
            wants_all: false,
            patience: 1 << 20,
            tuning: &Tuning::DEFAULT,
        }
    }
}
