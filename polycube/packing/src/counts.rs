//! The three ways to count packings, as a tally that shards and checkpoints can store.

use puzzle_core::Count;
use puzzle_core::search::Tally;
use serde::{Deserialize, Serialize};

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
