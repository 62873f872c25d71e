//! Remove as few matches as possible from a figure, so that no shape of a given kind is left.
//!
//! A shape is spoiled once any match on its boundary is gone. So each shape is a set of matches,
//! and the puzzle is a minimum hitting set, which the core solves with a proof. The other
//! puzzle, to [`leave`] so many shapes, is an exact cover.
//!
//! ```
//! use matchstick::questions::Request;
//!
//! let request = r#"{"solve": {"grid": "square", "size": 3}}"#;
//! let reply = puzzle_core::question::reply::<Request>(request)?;
//! assert!(reply.text.ends_with("6 is proved least.\n"));
//! # Ok::<(), puzzle_core::Error>(())
//! ```

pub mod check;
pub mod formula;
pub mod leave;
pub mod questions;
pub mod render;

mod encode;
mod figure;
mod puzzle;
mod shapes;

pub use figure::{Figure, LONGEST_SIDE, Lattice, Match};
pub use puzzle::{Class, Puzzle};
