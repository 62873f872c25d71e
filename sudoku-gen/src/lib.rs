//! Sudoku grids drawn exactly uniformly, and puzzles solved, rated and ready to print.
//!
//! Each job is a crate inside this one's folder, and is named here.

#[cfg(feature = "pdf")]
pub mod print;

pub use sudoku_board::{BoxShape, Grid, Puzzle, Variant, check, encode, variant};
pub use sudoku_formats as read;
pub use sudoku_generator as generate;
pub use sudoku_rating as rate;
pub use sudoku_solver as solve;
pub use sudoku_uniform::{canon, census, polytope, sample, stats, walk};
