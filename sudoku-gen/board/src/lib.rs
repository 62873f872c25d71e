//! Sudoku grids and their rules: the checker, and the encoding as exact cover.

mod box_shape;
pub mod check;
pub mod dice;
pub mod encode;
pub mod grid;
pub mod puzzle;
mod questions;
pub mod variant;

pub use box_shape::BoxShape;
pub use grid::Grid;
pub use puzzle::Puzzle;
pub use variant::Variant;
