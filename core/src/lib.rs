//! Exact cover, symmetry and minimum hitting sets for combinatorial puzzles.
//!
//! This crate knows no puzzle. A puzzle crate reads its text through [`input`], states it as a
//! general problem, and runs the search on a [`search::Runner`]. The `cli` feature adds the
//! command line that all the binaries share, and the subcommands that a [`puzzle`] gets from it.

#[doc(hidden)]
pub mod chart;
#[cfg(feature = "cli")]
pub mod cli;
pub mod exact_cover;
pub mod grid;
pub mod hitting_set;
pub mod input;
pub mod output;
pub mod print;
pub mod puzzle;
pub mod random;
pub mod search;
#[doc(hidden)]
pub mod simd;
pub mod symmetry;

mod bits;
mod count;
mod error;
mod union_find;

#[doc(hidden)]
pub use bits::bits;
pub use count::{Count, counted};
pub use error::{Error, Result};
#[doc(hidden)]
pub use union_find::UnionFind;
