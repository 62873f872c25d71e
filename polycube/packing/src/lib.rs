//! Counts, lists and optimises the packings of a puzzle.
//!
//! A packing is an exact cover: each cell of the target and each piece is an item, and each way
//! to lay a piece is an option. The symmetries of the target permute the options, so the search
//! need only find one packing of each class. Start from [`Solver`].

mod burnside;
mod cards;
mod counts;
mod dlx;
mod encode;
mod goal;
mod hint;
mod holes;
mod layouts;
mod obstacle;
mod odd_layers;
mod pockets;
mod sheet;
mod solver;
mod sums;
mod symmetry;

pub use cards::Card;
pub use counts::Counts;
pub use dlx::dlx;
pub use goal::{Goal, Optimiser};
pub use hint::{Adviser, Hint};
pub use holes::HoleCounts;
pub use obstacle::Obstacle;
pub use sheet::sheet;
pub use solver::Solver;
