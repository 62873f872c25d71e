//! The fields that state a puzzle in which shapes are to be spoiled.

use itertools::Itertools;
use puzzle_core::question::{Input, Load};
use puzzle_core::{Result, input::Source};
use serde::{Deserialize, Serialize};

use super::figure::{FigureChoice, Grid, read};
use crate::{Class, Figure, Lattice, Puzzle};

/// Enigma 82 has it.
pub(super) const USUAL_SIDE: usize = 6;

#[derive(clap::Args, Serialize, Deserialize)]
pub(super) struct Spoil {
    /// The shapes to spoil, one class or several [default: squares on a square grid, else quadrilaterals]
    #[arg(
        long,
        value_name = "SHAPES",
        value_enum,
        value_delimiter = ',',
        ignore_case = true
    )]
    #[serde(default)]
    pub spoil: Vec<Class>,
}

impl Spoil {
    pub fn on(&self, figure: Figure) -> Puzzle {
        let spoil = match (&self.spoil[..], figure.lattice()) {
            ([], Lattice::Square) => &[Class::Squares],
            ([], _) => &[Class::Quadrilaterals],
            (chosen, _) => chosen,
        };
        Puzzle::new(figure, spoil)
    }
}

#[derive(clap::Args, Serialize, Deserialize)]
pub(super) struct PuzzleChoice {
    #[command(flatten)]
    #[serde(flatten)]
    pub figure: FigureChoice,
    #[command(flatten)]
    #[serde(flatten)]
    pub shapes: Spoil,
}

impl PuzzleChoice {
    pub fn load(&self) -> Result<Puzzle> {
        Ok(self
            .shapes
            .on(self.figure.load(Grid::Triangle, USUAL_SIDE)?))
    }
}

/// A puzzle with its terms of removal.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Terms {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: PuzzleChoice,

    /// What matches cost to remove, such as `A1-B1 3` on each line; the others cost 1
    #[arg(long, value_name = "FILE")]
    costs: Option<Input>,

    /// Matches that must stay, such as A1-B1,B1-B2
    #[arg(long, value_name = "MATCHES")]
    #[serde(default)]
    keep: Vec<String>,
}

impl Load for Terms {
    type Puzzle = Puzzle;

    fn load(&self) -> Result<Puzzle> {
        let mut puzzle = self.puzzle.load()?;
        for names in &self.keep {
            let kept = puzzle
                .figure()
                .read_removal(&Source::new("--keep", names))?;
            puzzle = puzzle.keeping(&kept)?;
        }
        match &self.costs {
            Some(file) => puzzle.read_costs(&read(file)?),
            None => Ok(puzzle),
        }
    }
}

/// The classes to spoil, in words.
pub(super) fn targets(puzzle: &Puzzle) -> String {
    match puzzle.spoil() {
        [first @ .., last] if !first.is_empty() => {
            format!("{} and {last}", first.iter().format(", "))
        }
        one => one.iter().join(""),
    }
}
