//! A packing puzzle and its packings, with no search.
//!
//! [`text`] and [`xmpuzzle`] read and write a [`Puzzle`]. [`check`] tests a [`Packing`] against its
//! rules, and [`render`] draws one. In a drawing x runs to the right, y down the page and z from
//! one layer to the next.

pub mod check;
mod packing;
mod position;
pub mod puzzle;
pub mod render;
pub mod text;
pub mod xmpuzzle;

pub use packing::{Packing, Placement};
pub use position::PartialPacking;
pub use puzzle::{CellGroup, Mark, Piece, Puzzle, Shape};
