//! `count`: the shapes of a figure, by class.

use std::{collections::BTreeMap, fmt};

use clap::ValueEnum;
use puzzle_core::question::{Asker, Effort, Extent, Question, Report};
use puzzle_core::{Result, search::Outcome};
use serde::{Deserialize, Serialize};

use super::terms::PuzzleChoice;
use crate::Class;

/// Count the matches of a figure, and its shapes by kind
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  matchstick count --grid rectangle --size 3x5")]
pub struct Count {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: PuzzleChoice,
}

impl Question for Count {
    type Report = Shapes;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, _: &mut Asker) -> Result<Outcome<Shapes>> {
        let puzzle = self.puzzle.load()?;
        let (figure, classes) = (puzzle.figure(), Class::value_variants().iter());
        let report = Shapes {
            matches: figure.matches().len(),
            shapes: figure.count(puzzle.spoil()),
            kinds: classes.map(|&it| (it, figure.count(&[it]))).collect(),
        };
        Ok(Outcome::new(report, None))
    }
}

#[derive(Serialize)]
pub struct Shapes {
    matches: usize,
    shapes: usize,
    kinds: BTreeMap<Class, usize>,
}

impl Report for Shapes {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        writeln!(f, "{:<15}{:>8}", "matches", self.matches)?;
        for (class, count) in &self.kinds {
            writeln!(f, "{class:<15}{count:>8}")?;
        }
        writeln!(f, "{:<15}{:>8}", "to spoil", self.shapes)
    }
}
