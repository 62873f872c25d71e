//! The one runner behind every long job: threads, limits, progress, shards and checkpoints.
//!
//! A search is cut into independent *units* in a way that depends on the problem alone. That one
//! idea gives everything else. Threads take units as they come free, a shard is a fixed share of
//! the units, and a checkpoint stores the cut and lists the units that are done.
//!
//! - [`Runner::tally`] adds up the units of a [`Job`], in any order.
//! - [`Runner::stream`] hands over what the units find, in their order.
//! - [`merge`] adds up saved shards.

mod ahead;
mod checkpoint;
mod crew;
mod job;
mod json;
mod outcome;
mod progress;
mod record;
mod runner;
mod shard;
mod split;
mod stored_cut;
mod stream;
mod tally;
mod team;

pub(crate) use ahead::Ahead;
pub use job::{Fingerprint, Job, Tally};
pub use outcome::{Ending, Outcome, Stop};
pub use progress::Observer;
pub use runner::Runner;
pub use shard::{Shard, merge, shard_kind};
pub use stored_cut::StoredCut;
pub use stream::Emit;
pub use team::Team;
