//! `check`: the user's own removal, against the rules.

use std::{fmt, path::PathBuf};

use puzzle_core::question::{Asker, Effort, Extent, Input, Question, Report};
use puzzle_core::{Error, Result, input::Source, search::Outcome};
use serde::{Deserialize, Serialize};

use super::figure::{FigureChoice, Grid, read};
use super::size::Size;
use super::terms::{PuzzleChoice, targets};
use crate::check::{self, Survivor};
use crate::{Class, Figure, Match, Puzzle, render::Picture};

/// The longest side at which a user's removal of a triangle's quadrilaterals is checked. Long
/// unbroken lines make the checker slow beyond it.
const LONGEST_CHECKED: usize = 100;

/// Test your own removal, and show a shape that survives it (exit status 1)
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  matchstick check --size 2 --remove B1-B2,B1-C2
  matchstick check --size 6 remains.txt")]
pub struct Check {
    /// A list of the matches removed, or a drawing of what remains
    #[arg(value_name = "FILE")]
    removal: Option<Input>,

    /// The matches removed, such as B1-B2,B1-C2
    #[arg(long, value_name = "MATCHES", conflicts_with = "removal")]
    #[serde(default)]
    remove: Vec<String>,

    #[command(flatten)]
    #[serde(flatten)]
    puzzle: PuzzleChoice,

    /// Draw the result in this SVG file too
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
}

impl Check {
    /// Checking needs no list of shapes, so it also takes larger triangles of the formula.
    fn load(&self) -> Result<Puzzle> {
        let PuzzleChoice { figure, shapes } = &self.puzzle;
        match (figure, &shapes.spoil[..]) {
            (
                &FigureChoice {
                    grid: None | Some(Grid::Triangle),
                    size: Some(Size { rows: None, side }),
                    figure: None,
                },
                [] | [Class::Quadrilaterals],
            ) => Ok(shapes.on(Figure::triangle_up_to(side, LONGEST_CHECKED)?)),
            _ => self.puzzle.load(),
        }
    }
}

impl Question for Check {
    type Report = Checked;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Checked>> {
        let puzzle = self.load()?;
        let source = match (&self.removal, &self.remove[..]) {
            (Some(file), []) => read(file)?,
            (None, names) => Source::new("--remove", names.join(" ")),
            _ => return Err(Error::new("give the removal either in a file or as a list")),
        };
        if self.removal.is_some() && source.text().trim().is_empty() {
            return Err(Error::new(format!("{} is empty", source.name())));
        }
        let removed = puzzle.figure().read_removal(&source)?;
        let survivor = check::survivor(&puzzle, &removed);
        let report = Checked {
            valid: survivor.is_none(),
            size: removed.len(),
            removed,
            survivor,
            puzzle,
        };
        if let Some(path) = &self.svg {
            asker.write(path, |file| file.write_all(report.svg().as_bytes()))?;
        }
        Ok(Outcome::new(report, None))
    }
}

#[derive(Serialize)]
pub struct Checked {
    valid: bool,
    size: usize,
    removed: Vec<Match>,
    survivor: Option<Survivor>,
    #[serde(skip)]
    puzzle: Puzzle,
}

impl Checked {
    fn view(&self) -> Picture<'_> {
        let marked = self.survivor.as_ref().map_or(&[][..], Survivor::matches);
        Picture::new(self.puzzle.figure(), &self.removed).marking(marked)
    }

    fn caption(&self) -> String {
        let size = self.size;
        match &self.survivor {
            Some(shape) => format!("With {size} removed, the {shape} survives."),
            None => format!(
                "With {size} removed, no {} are left.",
                targets(&self.puzzle)
            ),
        }
    }

    fn svg(&self) -> String {
        self.view().svg(&self.caption())
    }
}

impl Report for Checked {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        writeln!(f, "{}\n{}", self.view(), self.caption())
    }

    fn is_found(&self) -> bool {
        self.valid
    }

    fn picture(&self) -> Option<String> {
        Some(self.svg())
    }
}
