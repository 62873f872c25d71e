//! Puzzles on paper.
//!
//! A puzzle draws its question and its answer once, each as a [`Drawing`]. That needs no feature,
//! and gives SVG.

mod drawing;
mod style;
mod svg;

pub use drawing::{Drawing, Point};
pub use style::{Ink, Pen, SMALLEST_TYPE, THINNEST_LINE, Type};
