//! Packs polycubes, and pieces on the other [grids](puzzle_core::grid), into a target, takes the
//! packings apart and searches for new designs.
//!
//! [`text`], [`xmpuzzle`] and [`builtin`] give a [`Puzzle`]. A [`Solver`] counts and lists its
//! [`Packing`]s, [`check`] tests one against the rules, and [`render`] shows it. The work is done
//! by the crates in this one's folder, whose names it gathers, and [`questions`] has the commands.

pub mod builtin;
pub mod questions;

pub use polycube_design as design;
pub use polycube_model::*;
pub use polycube_motion::*;
pub use polycube_packing::*;
pub use polycube_viewer as view;
