//! Searches for new puzzles, and makes their pieces ready to print.

mod census;
mod stl;

pub use census::{Brief, Census, Demands, Design, MAX_KEPT};
pub use stl::{Scale, stl};
