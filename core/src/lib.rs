//! Exact cover, symmetry and minimum hitting sets for combinatorial puzzles.
//!
//! This crate knows no puzzle. A puzzle crate reads its text through [`input`], states it as a
//! general problem, and runs the search on a [`search::Runner`]. The `questions` feature adds
//! requests and reports, with those that any [`puzzle`] gets, and `cli` the command line for them.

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
#[cfg(feature = "questions")]
pub mod question;
pub mod random;
pub mod search;
#[doc(hidden)]
pub mod simd;
pub mod symmetry;
pub mod variables;

mod bits;
mod count;
mod error;
mod union_find;
mod zero_one;

#[doc(hidden)]
pub use bits::bits;
pub use count::{Count, counted};
pub use error::{Error, ErrorKind, Result};
#[doc(hidden)]
pub use union_find::UnionFind;
