//! What a designer asks beyond a count, answered once for every puzzle.
//!
//! | File | Question |
//! |---|---|
//! | `subproblem`, `position` | Anything, with some options forced or forbidden: once, or again and again |
//! | `uniqueness` | None, one or many? |
//! | `clues` | Which options leave a solution the only one? |
//! | `per_option`, `sample` | How many solutions use each option? A uniform sample? |
//! | `count_by` | How many solutions hold each choice among some options? |
//! | `cheapest` | Which solutions cost least? |
//! | `invariant` | Which solutions does a symmetry keep? |
//!
//! Counts per option and samples go the way that a count would (`method`): through every solution,
//! or back along the layers of the frontier.

mod cheapest;
mod clues;
mod count_by;
mod invariant;
mod method;
mod per_option;
mod position;
mod sample;
mod subproblem;
mod take_back;
mod uniqueness;

pub use cheapest::Cheapest;
pub use per_option::PerOption;
pub use position::Position;
pub use subproblem::Subproblem;
pub use uniqueness::Uniqueness;
