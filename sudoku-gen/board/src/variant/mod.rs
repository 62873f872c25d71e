//! Sudoku with further rules. A [`Puzzle`](crate::Puzzle) carries its own, since a jigsaw's regions
//! and a killer's cages differ from one puzzle to the next.

mod rules;
mod sums;

use std::fmt;

use puzzle_core::{Error, Result};
use serde::Serialize;

use crate::BoxShape;

pub use rules::{Cage, Rules, regions_of};
pub use sums::{Origin, Sum};

/// The side of the largest killer. A cage's combinations double with each further digit.
const LARGEST_KILLER: usize = 9;

/// A rule that is added to those of Sudoku. Any of them can be combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Variant {
    /// Each of the two diagonals holds every digit.
    #[value(alias = "diagonal")]
    X,
    /// So does each window: a box that is set one cell in from the edge and the other windows.
    #[value(alias = "hyper")]
    Windoku,
    /// Cells a knight's move apart differ.
    #[value(alias = "antiknight")]
    AntiKnight,
    /// Irregular regions take the place of the boxes.
    Jigsaw,
    /// The digits of a cage differ, and add up to its sum.
    Killer,
}

impl Variant {
    /// Refuses boxes for which the variant is not defined.
    pub fn check(self, shape: BoxShape) -> Result<()> {
        match self {
            Self::Windoku if shape != shape.transposed() => Err(Error::new(format!(
                "windoku needs square boxes, and these are {shape}"
            ))),
            Self::Killer if shape.side() > LARGEST_KILLER => Err(Error::new(format!(
                "a killer is at most {LARGEST_KILLER}×{LARGEST_KILLER}"
            ))),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
