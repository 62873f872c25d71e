//! Minimum hitting set: the fewest or cheapest elements that meet every set, with a proof.
//!
//! Finding the least size is easy, and local search does it. The work is in proving that no
//! smaller one exists. After reductions, provers race on each component: a sweep that learns from
//! failure, for sets that are local in some order of the elements; clique search for sets of two;
//! bitset search for large sets; clause learning for many small sets, with the feature `sat`; and branch and bound for the rest.
//! They are paced by counts of work and never by the clock, so a run that is not
//! stopped gives the same answer on any machine and thread count.
//!
//! ```
//! use puzzle_core::hitting_set::{Options, Problem};
//! use puzzle_core::search::Runner;
//!
//! // Guard every edge of a pentagon.
//! let pentagon = Problem::new(5, (0..5).map(|i| [i, (i + 1) % 5]))?;
//! let solution = pentagon.solve(&Options::default(), &Runner::new())?.value.unwrap();
//! assert_eq!((solution.size(), solution.lower_bound()), (3, 3));
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod branch;
mod builder;
#[cfg(feature = "sat")]
mod cores;
mod count;
mod graph;
mod lists;
mod local;
mod log;
mod minima;
mod options;
mod portfolio;
mod problem;
mod proof;
mod prover;
mod read;
mod reduce;
mod relaxation;
mod solution;
mod solve;
mod special;
mod sweep;
#[cfg(test)]
mod tests;
mod transversal;
mod write;

pub use builder::{Builder, Model};
pub use count::MinimaCount;
pub use graph::GraphQuestion;
pub use minima::Minima;
pub use options::{Method, Options, Order};
pub use problem::{MAX_COST, MAX_ELEMENTS, MAX_MEMBERS, Problem};
pub use read::{Format, Loops, Reading};
pub use solution::Solution;
pub use write::Export;
