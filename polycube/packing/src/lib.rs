//! Counts, lists and optimises the packings of a puzzle.
//!
//! The core states it as a [tiling](puzzle_core::grid::tiling). This crate adds the colours, the
//! reasons why there is none, and the questions of a player. Start from [`Solver`].

mod cards;
mod counts;
mod dlx;
mod exclusion;
mod goal;
mod hint;
mod holes;
mod lifting;
mod obstacle;
mod odd_layers;
mod pockets;
mod solver;
mod strip;
mod sums;

pub use cards::{Card, Deck};
pub use counts::{Counts, RawCount};
pub use dlx::dlx;
pub use exclusion::exclusion;
pub use goal::{Best, Goal, Optimiser};
pub use hint::{Adviser, Hint};
pub use holes::HoleCounts;
pub use lifting::{Lifting, Slides};
pub use obstacle::Obstacle;
pub use solver::{Holes, Setup, Solver};
pub use strip::Sliced;
