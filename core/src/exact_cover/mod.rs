//! Exact cover: choose *options* so that every *item* is covered the right number of times.
//!
//! A primary item is covered exactly once, or a number of times in a range. A secondary item is
//! covered at most once, or by any number of options that agree on its colour.
//!
//! ```
//! use puzzle_core::exact_cover::Builder;
//!
//! // Six queens: one in each rank and file, and at most one on each diagonal.
//! let mut builder = Builder::new();
//! for line in 0..6 {
//!     builder.primary(('r', line)).primary(('f', line));
//! }
//! for diagonal in 0..11 {
//!     builder.secondary(('/', diagonal)).secondary(('\\', diagonal));
//! }
//! for rank in 0..6 {
//!     for file in 0..6 {
//!         let lines = [('r', rank), ('f', file), ('/', rank + file), ('\\', rank + 5 - file)];
//!         builder.option((rank, file), lines);
//!     }
//! }
//! let queens = builder.build()?;
//!
//! assert_eq!(queens.solver().count().solutions, 4);
//! assert_eq!(queens.solver().first().unwrap().options().count(), 6);
//! # Ok::<(), puzzle_core::Error>(())
//! ```
//!
//! A [`Problem`] comes from a [`Builder`] or from [DLX text](Problem::from_dlx), and its
//! [`Solver`] lists, counts and estimates, on its own or up to a [`Symmetry`]. Behind it:
//!
//! - `model` holds the problem;
//! - `engine` searches one subtree, with sparse sets or with bitsets that work on 512 nodes at
//!   once, and learns from dead ends;
//! - `frontier` goes along an order of the items instead, and `strip` along a strip of any length;
//! - `tree` is the top of the search: it breaks symmetry, probes, and cuts the work into units;
//! - `questions` has positions, uniqueness, clues, counts per option, samples and costs.

mod counting;
mod engine;
mod frontier;
mod jobs;
mod listing;
mod model;
mod narrow;
mod questions;
mod settings;
mod solution;
mod solutions;
mod solver;
mod stored;
mod strip;
#[cfg(test)]
mod tests;
mod tree;
mod tuning;

pub use model::{Builder, Format, Problem};
pub use questions::{Cheapest, PerOption, Position, Subproblem, Uniqueness};
pub use settings::{Engine, Rule};
pub use solution::{Counts, Solution};
pub use solutions::Solutions;
pub use solver::Solver;
pub use strip::{Integer, Recurrence, Strip, Transfer};
pub use tree::{Estimate, Symmetry};
