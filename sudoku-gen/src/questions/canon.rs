//! `canon`: the least equivalent of each grid or puzzle.

use std::fmt;

use puzzle_core::question::{Asker, Question};
use puzzle_core::search::Outcome;
use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize};
use sudoku_board::Grid;
use sudoku_formats::{Accept, Options};
use sudoku_uniform::canon;

use super::each::{self, Answer, Finding, Summary};
use super::flags::PuzzleFile;

#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  sudoku-gen canon puzzles.txt | sort | uniq -D -w 81
  sudoku-gen canon puzzles.txt --bare | sort | uniq -d")]
pub struct Canon {
    #[command(flatten)]
    #[serde(flatten)]
    file: PuzzleFile,
    /// Leave out each line's identifier
    #[arg(long, help_heading = "Output")]
    #[serde(default)]
    bare: bool,
}

impl Question for Canon {
    type Report = Summary;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Summary>> {
        if !self.file.variants.variant.is_empty() {
            return Err(Error::new(
                "canon knows the symmetries of plain Sudoku only, not of a variant",
            ));
        }
        let options = Options {
            keeps_labels: !self.bare,
            ..self.file.options(Accept::Grids)
        };
        each::one_by_one(
            self.file.open(options)?,
            asker,
            || (),
            |(), puzzle, runner| Report {
                id: puzzle.details().label.clone().filter(|_| !self.bare),
                least: match canon::least(&puzzle.grid, runner) {
                    Ok(least) => Least::Canonical(least),
                    Err(violation) => Least::Clash(violation.to_string()),
                },
            },
        )
    }
}

#[derive(Serialize)]
struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(flatten)]
    least: Least,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Least {
    Canonical(Option<Grid>),
    Clash(String),
}

impl Answer for Report {
    fn finding(&self) -> Finding {
        match &self.least {
            Least::Canonical(Some(_)) => Finding::Consistent,
            Least::Canonical(None) => Finding::Unknown,
            Least::Clash(_) => Finding::NoSolution,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.least {
            Least::Canonical(Some(least)) => least.fmt(f),
            Least::Canonical(None) => self.finding().fmt(f),
            Least::Clash(clash) => write!(f, "{}: {clash}", self.finding()),
        }?;
        self.id.iter().try_for_each(|id| write!(f, " {id}"))
    }
}
