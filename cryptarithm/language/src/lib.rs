//! The language of letter puzzles: formulas, calculations in columns, functions, and the checker.
//!
//! A [`Puzzle`] is a set of constraints on letters that stand for digits. Every layout becomes the
//! same [`syntax`] tree, and [`Puzzle::check`] works that tree out in exact fractions.
//!
//! ```
//! let puzzle = cryptarithm_language::Puzzle::parse("TO + GO = OUT")?;
//! assert_eq!(puzzle.unknowns().concat(), "GOTU");
//! assert!(puzzle.check(&[8, 1, 2, 0])?);
//! # Ok::<(), puzzle_core::Error>(())
//! ```

pub mod alphabet;
mod check;
pub mod digits;
mod doubts;
pub mod functions;
pub mod interval;
mod keyword;
mod layout;
mod lexer;
pub mod limits;
mod parser;
mod puzzle;
mod render;
mod rules;
#[expect(missing_docs, reason = "the tree's names are those of arithmetic")]
pub mod syntax;

pub use check::Value;
pub use keyword::Order;
pub use layout::row::{in_columns, is_rule};
pub use puzzle::{Assignment, Expression, Puzzle};
pub use rules::{Numbers, Rules};
