//! Sudoku grids drawn exactly uniformly, and puzzles made, solved, rated and printed.
//!
//! [`questions`] has a request for each command. Each job behind them is a crate inside this one's
//! folder, and is named here.

pub mod questions;

pub use sudoku_board::{BoxShape, Grid, Puzzle, Variant, check, draw, encode, rules};
pub use sudoku_formats as read;
pub use sudoku_generator as generate;
pub use sudoku_rating as rate;
pub use sudoku_solver as solve;
pub use sudoku_uniform::{canon, census, polytope, sample, stats, walk};
