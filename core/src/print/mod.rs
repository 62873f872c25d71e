//! Puzzles on paper.
//!
//! A puzzle draws its question and its answer once, each as a [`Drawing`]. That needs no feature,
//! and gives SVG. With the `print` feature, a `Press` sets such [`Sheet`]s as cropped pictures, as a
//! worksheet with its key, or as a book, in PDF too.

// Without the press, nothing asks for most of what these offer it.
#![cfg_attr(not(feature = "print"), allow(dead_code))]

mod drawing;
#[cfg(feature = "print")]
mod press;
mod rows;
mod sheet;
mod style;
mod svg;
mod words;

pub use drawing::{Drawing, Point};
#[cfg(feature = "print")]
pub use press::{Card, Family, Layout, MM, MOST_SHEETS, Paper, Press, Printed, Reader};
pub use sheet::Sheet;
pub use style::{Ink, Pen, SMALLEST_TYPE, THINNEST_LINE, Type};
pub use words::Words;
