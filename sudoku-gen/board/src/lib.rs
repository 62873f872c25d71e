//! Sudoku grids and their rules: the checker, the encoding and the drawing.

mod box_shape;
pub mod check;
pub mod dice;
pub mod draw;
pub mod encode;
pub mod grid;
pub mod puzzle;
mod questions;
pub mod rules;

pub use box_shape::BoxShape;
pub use grid::Grid;
pub use puzzle::Puzzle;
pub use rules::Variant;
