//! The three ways to count packings, as a tally that shards and checkpoints can store.

use puzzle_core::search::{Outcome, Runner, Tally};
use puzzle_core::{Count, Result};
use serde::{Deserialize, Serialize};

use crate::{Obstacle, Solver};

/// How many packings a puzzle has. [`Solver`](crate::Solver) has an example.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// All packings of the target as it stands.
    pub raw: Count,
    /// Classes under the rotations of the target. Turning a tray over is one, unless that would
    /// change a one-sided piece.
    pub up_to_rotation: Count,
    /// Classes once a packing is also the same as its mirror image, where the pieces can make it.
    pub distinct: Count,
    /// Why there is no packing, where that is known without a search.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// How many of the three figures, from the first, are whole even if the count was stopped.
    #[serde(skip)]
    pub finished: usize,
}

impl Tally for Counts {
    const KIND: &'static str = "polycube count";

    fn merge(&mut self, other: Self) {
        self.raw += other.raw;
        self.up_to_rotation += other.up_to_rotation;
        self.distinct += other.distinct;
        self.reason = self.reason.take().max(other.reason);
    }
}

/// The number of packings as they stand. Its shards do not merge with those of [`Counts`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RawCount {
    /// All packings.
    pub raw: Count,
    /// Why there is none, where that is known without a search.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Tally for RawCount {
    const KIND: &'static str = "polycube count raw";

    fn merge(&mut self, other: Self) {
        self.raw += other.raw;
        self.reason = self.reason.take().max(other.reason);
    }
}

impl Solver {
    /// Counts the packings. The runner may shard the count, or keep a checkpoint.
    pub fn count(&self, runner: &Runner) -> Result<Outcome<Counts>> {
        self.tiling.count_job(runner, |counts| Counts {
            raw: counts.raw,
            up_to_rotation: counts.up_to_rotation,
            distinct: counts.distinct,
            reason: self.obstacle().map(Obstacle::to_string),
            finished: counts.finished,
        })
    }

    /// The first figure of [`Self::count`]. It comes sooner from a solver that is set up `raw`.
    pub fn count_raw(&self, runner: &Runner) -> Result<Outcome<RawCount>> {
        self.tiling.count_job(runner, |counts| RawCount {
            raw: counts.raw,
            reason: self.obstacle().map(Obstacle::to_string),
        })
    }
}
