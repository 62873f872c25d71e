//! The bitset engine: 512 nodes of the tree at once, one in each bit of a vector.
//!
//! A node is a few words, with a bit for each item. Transposed, 512 nodes become one vector for
//! each item, and every question is answered for all of them by plain logic:
//!
//! ```text
//! live[option] = !(covered[a] | covered[b] | ...)     over the option's items
//! count[item]  = live[p] + live[q] + ...              by adders, one vector a binary digit
//! picked[item] = the nodes where its count is least
//! children     = the 1 bits of live[option] & (picked[a] | picked[b] | ...)
//! ```
//!
//! That is a few instructions an entry for 512 nodes, with no branch that depends on a node, and
//! nothing to undo. The search is depth-first over *groups* of nodes. Close relatives share most
//! of their dead options, so the lists that are scanned shrink on the way down.

mod budget;
mod children;
mod encoding;
mod forcing;
mod lanes;
mod layout;
mod lists;
mod number;
mod packing;
mod pass;
mod results;
mod rough;
mod slate;
mod stack;
mod tables;
mod usage;

pub use budget::BUDGET;
pub use lanes::{LANES, Lanes, any, transpose};
pub use pass::Wanted;
pub use stack::{MAX_ENTRIES, Sliced, start_ticks};
