//! Complete Sudoku grids: drawn exactly uniformly, counted, compared and walked between.
//!
//! A band is filled independently of the others once it is known which digits stand in each of its
//! columns. Those *column sets* fall into few classes (44 for 9×9), so the grids can be counted
//! exactly in milliseconds, and a count with exact weights is also a fair way to draw.
//!
//! [`census`] and [`walk`] stand on the private modules, [`sample`] on those two, and [`stats`] and
//! [`polytope`] on the samplers.

mod bands;
pub mod canon;
pub mod census;
mod group;
mod importance;
pub mod listing;
pub mod polytope;
pub mod sample;
pub mod stats;
mod template;
pub mod walk;
