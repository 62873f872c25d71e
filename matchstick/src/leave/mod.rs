//! The puzzle that most people mean: remove, move or add k matches to leave exactly n shapes.
//!
//! ```
//! use matchstick::leave::{Change, Goal, Leave, Table};
//! use matchstick::{Class, Figure};
//!
//! let table = Table::new(&Figure::rectangle(2, 2)?, &[Class::Squares], 0, 0)?;
//! let goal = Goal { change: Change::Remove, matches: 2, shapes: 2, equal: false, loose: false };
//! let counts = Leave::new(&table.into(), goal)?.up_to_symmetry()?.count().value;
//! assert_eq!((counts.solutions, counts.classes), (4_u64.into(), 1_u64.into()));
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod encode;
mod goal;
mod table;
mod way;

pub use encode::Leave;
pub use goal::{Change, Goal, words};
pub use table::Table;
pub use way::Way;
