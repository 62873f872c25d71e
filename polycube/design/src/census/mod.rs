//! A census of every set of pieces of given sizes: which pack the target, and in how many ways.
//!
//! Solving each set would repeat the same work millions of times, mostly to find nothing. So the
//! census turns the question round. It lists the *dissections* of the target into connected parts
//! of those sizes, and credits each one to the set of its parts' shapes.
//!
//! ```
//! use polycube_design::Brief;
//! use puzzle_core::grid::Cell;
//! use polycube_model::Shape;
//!
//! let brief = Brief::new(Shape::cuboid(Cell::new(3, 3, 3)), [2, 3, 4, 5, 6, 7]).with_flat(true);
//! let census = brief.run(&Default::default())?.value;
//! assert_eq!((census.sets, census.solvable, census.unique), (3584, 2236, 320));
//! assert_eq!(census.designs().next().unwrap().puzzle().pieces().len(), 6);
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod brief;
mod catalogue;

mod demands;
mod dissections;
mod job;
mod sets;
mod table;
mod totals;

pub use brief::{Brief, MAX_KEPT};
pub use demands::Demands;
pub use totals::{Census, Design};

use puzzle_core::bits;
