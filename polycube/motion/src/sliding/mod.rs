//! The fewest slides that split a part in two.
//!
//! Cells are looked at only to measure the gaps between two pieces, and those are remembered. The
//! search itself works on a small graph of which piece blocks which.

mod arrows;
mod contacts;
mod frame;
mod gaps;
mod piece_set;
mod positions;
mod scout;
mod search;
mod shapes;
mod team;

pub use piece_set::{PieceSet, Wide};
pub use positions::Positions;
pub use scout::{Scout, Slide};
pub use search::{Budget, Ended, Search, Splitter};
pub use shapes::{Body, Shapes};

pub use gaps::OPEN;
