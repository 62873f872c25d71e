//! The puzzle: a figure, and the classes of shape to spoil.

use std::fmt;

use itertools::Itertools;
use puzzle_core::{Error, Result, input::Source};
use serde::{Deserialize, Serialize};

use crate::{Figure, Match};

/// A class of shapes. The classes overlap as they do in geometry: a square is also a rectangle,
/// a rhombus, a parallelogram and a quadrilateral.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Class {
    /// Three sides
    #[value(alias = "triangle")]
    Triangles,
    /// Four sides
    #[value(alias = "quadrilateral")]
    Quadrilaterals,
    /// Two pairs of parallel sides
    #[value(alias = "parallelogram")]
    Parallelograms,
    /// Four equal sides
    #[value(aliases = ["rhombus", "rhombuses"])]
    Rhombi,
    /// Four sides, with just one parallel pair
    #[value(aliases = ["trapezium", "trapeziums", "trapezoid", "trapezoids"])]
    Trapezia,
    /// Four right angles
    #[value(alias = "rectangle")]
    Rectangles,
    /// Four right angles and equal sides
    #[value(alias = "square")]
    Squares,
}

impl Class {
    /// The name of one of them.
    pub fn singular(self) -> &'static str {
        match self {
            Self::Triangles => "triangle",
            Self::Quadrilaterals => "quadrilateral",
            Self::Parallelograms => "parallelogram",
            Self::Rhombi => "rhombus",
            Self::Trapezia => "trapezium",
            Self::Rectangles => "rectangle",
            Self::Squares => "square",
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A figure in which every shape of some classes is to be spoiled.
#[derive(Clone, Debug)]
pub struct Puzzle {
    figure: Figure,
    spoil: Vec<Class>,
    /// In the order of the figure's matches.
    costs: Option<Vec<u64>>,
    kept: Vec<Match>,
}

impl Puzzle {
    /// Spoil every shape of `figure` that is in any of the classes `spoil`.
    pub fn new(figure: Figure, spoil: &[Class]) -> Self {
        let spoil = spoil.iter().copied().sorted().dedup().collect();
        Self {
            figure,
            spoil,
            costs: None,
            kept: Vec::new(),
        }
    }

    /// Reads what it costs to remove some matches, such as `A1-B1 3` on each line. The others
    /// cost 1, and a least removal is then a cheapest one.
    pub fn read_costs(mut self, source: &Source) -> Result<Self> {
        self.costs = Some(self.figure.read_costs(source)?)
            .filter(|costs| costs.iter().any(|&cost| cost > 1));
        Ok(self)
    }

    /// Lets no removal take these matches. Fails if the figure lacks one.
    pub fn keeping(mut self, kept: &[Match]) -> Result<Self> {
        if let Some(stranger) = kept
            .iter()
            .find(|stick| !self.figure.matches().contains(stick))
        {
            return Err(Error::new(format!("the figure has no match {stranger}")));
        }
        self.kept.extend(kept);
        Ok(self)
    }

    /// The matches that must stay.
    pub fn kept(&self) -> &[Match] {
        &self.kept
    }

    pub(crate) fn cost(&self, place: usize) -> u64 {
        self.costs.as_ref().map_or(1, |costs| costs[place])
    }

    /// The figure, with all its matches.
    pub fn figure(&self) -> &Figure {
        &self.figure
    }

    /// The classes to spoil.
    pub fn spoil(&self) -> &[Class] {
        &self.spoil
    }
}
