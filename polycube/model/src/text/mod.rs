//! The text format: a line for each thing, and shapes drawn in layers.
//!
//! ```text
//! puzzle Two halves
//! target 2x2x2
//!
//! piece corner copies 2
//! ## | #.
//! #. | ..
//! ```
//!
//! A drawing of cubes must be a full rectangle with no spaces inside a layer. That is strict on purpose: a
//! space or an empty line could mean a gap, a new layer or nothing, and a wrong guess would give a
//! plausible count for another puzzle.

mod colours;
mod comments;
mod drawing;
mod fixed;
mod heading;
mod names;
mod piece_line;
mod read;
mod region;
mod sets;
mod target_line;
mod write;

pub use heading::parse_box;
pub use read::{parse, parse_blank, parse_family};
pub use region::Region;
pub use target_line::Family;
pub use write::{rows, write};
