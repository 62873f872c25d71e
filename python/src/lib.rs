//! `puzzle_toolkit._native`: the library, for the Python half of the package to dress.
//!
//! It decides nothing. `questions` passes requests to the programs as JSON, while `cover` and `grid`
//! take Python's own values, since a tiny problem must cost only microseconds.

mod cover;
mod describe;
mod grid;
mod position;
mod questions;
mod solutions;
mod statement;
mod values;
mod watch;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        cover::Cover,
        grid::{Tiling, canonical, cells, drawing, orientations, picture, placements, polyforms},
        position::Position,
        questions::{ask, describe},
        solutions::Solutions,
    };
}
