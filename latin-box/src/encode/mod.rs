//! The puzzle as exact cover, in two ways: square by square, or rows first and then columns.

mod classes;
mod columns;
mod parker;
mod rows;
mod sparse;
mod squares;

pub(crate) use classes::{Classes, LARGEST_CLASSES_ORDER};
pub(crate) use parker::deal_and_cover;
pub(crate) use rows::Row;
pub(crate) use sparse::is_refuted_by_rows;
pub use squares::write_dlx;
pub(crate) use squares::{Item, Placement, decode, every_square, squares};
