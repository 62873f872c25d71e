//! Alphametics and other letter puzzles: solve them, explain them and make new ones.
//!
//! The [`questions`] are what the command line, Python and the browser ask. The crates below them
//! can be used directly:
//!
//! ```
//! use cryptarithm::{Puzzle, Solver};
//! use puzzle_core::search::Runner;
//!
//! let puzzle = Puzzle::parse("SEND + MORE = MONEY")?;
//! let solutions = Solver::new(&puzzle)?.solutions(None, &Runner::new())?.value;
//! assert_eq!(solutions.len(), 1);
//! assert_eq!(puzzle.filled(&solutions[0]), ["9567 + 1085 = 10652"]);
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod figure;
pub mod questions;

pub use cryptarithm_explain as explain;
pub use cryptarithm_generate as generate;
pub use cryptarithm_language::{
    Assignment, Expression, Numbers, Order, Puzzle, Rules, Value, functions, limits,
};
pub use cryptarithm_solver::{
    Best, Counted, Goal, Method, Solver, has_separate_lines, read, read_lines,
};
