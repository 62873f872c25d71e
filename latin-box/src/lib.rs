//! Boxes of coloured, numbered blocks that go into a square tray so that each row and each column
//! holds every colour and every number once. With one block of each kind this is Euler's problem
//! of the officers; Father's Puzzle has duplicates and gaps.
//!
//! Whole rows and columns of a correct board can be moved freely, so a board is really two ways of
//! dealing the blocks into lines, where each row meets each column once. The solver deals the rows
//! first. The possible columns are then the transversals of those rows, and a board is an exact
//! cover by them. That is how Parker found orthogonal squares of order 10, and it is far quicker
//! than filling the tray square by square.
//!
//! ```
//! use latin_box::{BlockBox, Board};
//! use puzzle_core::search::Runner;
//!
//! let blocks = BlockBox::father();
//! let board = latin_box::first(&blocks, &Board::empty(6), &Runner::new()).value.unwrap();
//! assert!(board.is_full() && latin_box::check(&blocks, &board).is_empty());
//! ```

// Only the page asks for some of what the puzzle offers.
#![cfg_attr(not(feature = "play"), allow(dead_code))]

pub mod methods;
pub mod questions;
pub mod render;

mod analyze;
mod check;
mod count;
mod encode;
#[cfg(feature = "play")]
mod play;
mod position;
mod puzzle;
mod random;
mod solve;
mod symmetry;
mod text;
mod tray;

pub use analyze::{Analysis, Survey, analyze, survey};
pub use check::{Fault, check};
pub use count::{Counts, count, merge};
pub use encode::write_dlx;
#[cfg(feature = "play")]
pub use play::play_page;
pub use position::BoxPosition;
pub use puzzle::{Block, BlockBox, Board, ORDERS};
pub use random::random_box;
pub use solve::{first, solve};
