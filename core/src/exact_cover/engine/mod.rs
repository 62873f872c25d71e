//! Searching one subtree.
//!
//! All effort is measured in *ticks*, a fixed model of about one processor cycle. Every choice
//! that depends on effort is therefore the same on every machine and SIMD level.

mod item;
mod learning;
mod ranking;
mod search;
mod size;
mod sliced;
mod sparse;
mod walk;

pub use learning::Learner;
pub use ranking::Order;
pub use search::{Event, Search};
pub use size::Size;
pub use sliced::{BUDGET, LANES, Lanes, MAX_ENTRIES, Sliced, Wanted, any, transpose};
pub use sparse::{Branching, Sparse};
pub use walk::Walk;
