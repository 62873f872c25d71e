//! Searches for new puzzles, and makes their pieces ready to print.

mod census;
pub mod invent;
mod print;

pub use census::{Brief, Census, Demands, Design, MAX_KEPT};
pub use print::{Scale, copies, is_cubic, plate, puzzlecad, stl};
