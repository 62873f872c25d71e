//! `hint`: the next thing to do in each position.

use std::fmt;

use puzzle_core::Result;
use puzzle_core::print::Drawing;
use puzzle_core::question::{Asker, Question};
use puzzle_core::search::Outcome;
use serde::{Deserialize, Serialize};
use sudoku_board::{BoxShape, Puzzle, draw};
use sudoku_formats::Accept;
use sudoku_rating::{HintKind, Rater};

use super::candidates::table;
use super::each::{self, Answer, Finding, Summary};
use super::flags::PuzzleFile;
use super::sampling::grid_argument;

/// The request for hints.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(
    after_help = "A position is a puzzle with your entries, a grid of candidates, or HoDoKu's line.

Examples:
  sudoku-gen hint position.txt
  sudoku-gen hint position.txt --puzzle ..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
)]
pub struct Hint {
    #[command(flatten)]
    #[serde(flatten)]
    file: PuzzleFile,
    /// The puzzle as it was set, on one line, so that every wrong entry can be told from a clue
    #[arg(long, value_name = "GRID")]
    puzzle: Option<String>,
}

impl Question for Hint {
    type Report = Summary;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Summary>> {
        let read =
            |line: &String| grid_argument("--puzzle", line, self.file.size.shape, Accept::Grids);
        let clues = self.puzzle.as_ref().map(read).transpose()?;
        let reader = self.file.open(self.file.options(Accept::Marks))?;
        each::one_by_one(reader, asker, Rater::new, |rater, position, runner| {
            let hint = rater.hint(position, clues.as_ref(), runner);
            let finding = match &hint {
                Ok(hint) if hint.kind == HintKind::Suspects => Finding::NoSolution,
                Ok(_) => Finding::Unique,
                Err(verdict) => verdict.into(),
            };
            Report {
                hint: hint.ok(),
                finding,
                shape: position.grid.shape(),
            }
        })
    }
}

#[derive(Serialize)]
struct Report {
    hint: Option<sudoku_rating::Hint>,
    #[serde(skip)]
    shape: BoxShape,
    #[serde(skip)]
    finding: Finding,
}

impl Answer for Report {
    fn finding(&self) -> Finding {
        self.finding
    }

    fn drawing(&self, position: &Puzzle) -> Drawing {
        draw::pencilled(
            position,
            self.hint.as_ref().map_or(&[], |it| &it.candidates),
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.hint {
            // A solver who has no pencil marks needs them to follow a step that strikes one out.
            Some(hint) if hint.steps.len() > 1 => {
                write!(f, "{}{hint}", table(self.shape, &hint.candidates))
            }
            Some(hint) => hint.fmt(f),
            None => self.finding.fmt(f),
        }
    }
}
