//! The variants that `--variant` names: those that can be made.

use std::fmt;

use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize};

use super::Kind;
use crate::BoxShape;

/// Rules that are added to those of Sudoku. Any of them can be combined.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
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
    /// Cells that touch at a corner differ.
    #[value(alias = "antiking")]
    AntiKing,
    /// Cells with the same place in their boxes differ.
    #[value(alias = "disjoint-groups")]
    Disjoint,
    /// Digits side by side are not consecutive.
    #[value(alias = "nonconsecutive")]
    NonConsecutive,
    /// Digits rise along each thermometer.
    #[value(alias = "thermometer")]
    Thermo,
    /// The digits along an arrow add up to the one in its circle.
    Arrow,
    /// A white dot joins consecutive digits, and a black dot a digit and its double.
    Kropki,
    /// An X joins digits that make 10, and a V digits that make 5.
    Xv,
    /// Kropki with every dot given.
    NegativeKropki,
    /// XV with every X and V given.
    NegativeXv,
}

impl Variant {
    /// Its rules of the whole grid.
    pub fn kinds(self) -> &'static [Kind] {
        match self {
            Self::X => &[Kind::Falling, Kind::Rising],
            Self::Windoku => &[Kind::Windoku],
            Self::AntiKnight => &[Kind::AntiKnight],
            Self::AntiKing => &[Kind::AntiKing],
            Self::Disjoint => &[Kind::Disjoint],
            Self::NonConsecutive => &[Kind::NonConsecutive],
            Self::NegativeKropki => &[Kind::NonConsecutive, Kind::NoRatio],
            Self::NegativeXv => &[Kind::NoXv],
            _ => &[],
        }
    }

    /// The marks that each of its puzzles has of its own.
    pub fn marks(self) -> &'static [Kind] {
        match self {
            Self::Killer => &[Kind::Cage],
            Self::Thermo => &[Kind::Thermo],
            Self::Arrow => &[Kind::Arrow],
            Self::Kropki | Self::NegativeKropki => &[Kind::Black, Kind::White],
            Self::Xv | Self::NegativeXv => &[Kind::Ten, Kind::Five],
            _ => &[],
        }
    }

    /// Whether a puzzle's line is its grid alone, as other programs expect of these variants.
    pub(super) fn is_unwritten(self) -> bool {
        matches!(self, Self::X | Self::Windoku | Self::AntiKnight)
    }

    /// Refuses boxes for which the variant is not defined.
    pub fn check(self, shape: BoxShape) -> Result<()> {
        let mut kinds = self.kinds().iter().chain(self.marks());
        kinds.try_for_each(|kind| kind.fits(shape).map_err(Error::new))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
