//! `candidates`: the digits that some solution has in each cell.

use std::fmt;

use itertools::Itertools;
use puzzle_core::print::Drawing;
use puzzle_core::question::{self, Asker, Extent, Question, Status};
use puzzle_core::search::{Ending, Outcome};
use puzzle_core::{Result, bits};
use serde::{Deserialize, Serialize};
use sudoku_board::grid::symbol;
use sudoku_board::{BoxShape, Grid, Puzzle, check, draw};
use sudoku_formats::Accept;
use sudoku_solver::setting;

use super::each::{self, Answer, Finding, Summary};
use super::flags::PuzzleFile;

/// The request for true candidates.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  sudoku-gen candidates draft.txt")]
pub struct Candidates {
    #[command(flatten)]
    #[serde(flatten)]
    file: PuzzleFile,
}

#[derive(Serialize)]
pub struct All {
    /// Those of each entry again, as one list. An entry that has none has `null`.
    candidates: Vec<Option<Vec<Vec<u8>>>>,
    #[serde(flatten)]
    summary: Summary,
}

impl question::Report for All {
    fn text(&self, _: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        Ok(())
    }

    fn status(&self, ending: &Ending) -> Status {
        question::Report::status(&self.summary, ending)
    }
}

impl Question for Candidates {
    type Report = All;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<All>> {
        let (reader, mut candidates) = (
            self.file.open(self.file.options(Accept::Marks))?,
            Vec::new(),
        );
        let answer = each::singly(|(), puzzle, runner| {
            let found = setting::candidates(puzzle, runner).ok();
            let digits = |own: &u32| bits(*own).map(|bit| bit as u8 + 1).collect();
            Report {
                candidates: found
                    .as_ref()
                    .map(|it| it.digits.iter().map(digits).collect()),
                witnesses: found.map(|it| it.witnesses).unwrap_or_default(),
                shape: puzzle.grid.shape(),
            }
        });
        let mut keep =
            |it: Option<&Report>| candidates.push(it.and_then(|it| it.candidates.clone()));
        let summary = each::in_batches(reader, asker, each::SLOW, || (), answer, &mut keep)?;
        Ok(summary.map(|summary| All {
            candidates,
            summary,
        }))
    }
}

#[derive(Serialize)]
struct Report {
    candidates: Option<Vec<Vec<u8>>>,
    #[serde(skip)]
    witnesses: Vec<Grid>,
    #[serde(skip)]
    shape: BoxShape,
}

impl Answer for Report {
    fn finding(&self) -> Finding {
        match (&self.candidates, self.witnesses.len()) {
            (None, _) => Finding::Unknown,
            (_, 0) => Finding::NoSolution,
            (_, 1) => Finding::Unique,
            _ => Finding::Several,
        }
    }

    fn check(&self, puzzle: &Puzzle) -> Result<(), check::Violation> {
        self.witnesses
            .iter()
            .try_for_each(|it| check::puzzle_solution(puzzle, it))
    }

    fn drawing(&self, puzzle: &Puzzle) -> Drawing {
        draw::pencilled(puzzle, self.candidates.as_deref().unwrap_or_default())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self
            .candidates
            .as_ref()
            .filter(|_| !self.witnesses.is_empty())
        {
            Some(candidates) => write!(f, "{}", table(self.shape, candidates)),
            None => self.finding().fmt(f),
        }
    }
}

/// A grid of candidates, which can be read back as a position. Each row ends its line.
pub fn table(shape: BoxShape, candidates: &[Vec<u8>]) -> String {
    let (side, width) = (shape.side(), shape.box_columns());
    let widest = |column| {
        candidates[column..]
            .iter()
            .step_by(side)
            .map(Vec::len)
            .max()
    };
    let widths = (0..side)
        .map(|column| widest(column).unwrap_or(0))
        .collect_vec();
    let row = |cells: &[Vec<u8>]| {
        let word = |(digits, width): (&Vec<u8>, &usize)| {
            format!(
                "{:width$}",
                String::from_iter(digits.iter().map(|&it| char::from(symbol(it))))
            )
        };
        let words = cells.iter().zip(&widths).map(word).collect_vec();
        words
            .chunks(width)
            .map(|it| it.join(" "))
            .join(" | ")
            .trim_end()
            .to_owned()
            + "\n"
    };
    let mut strokes = widths
        .chunks(width)
        .map(|it| "-".repeat(it.iter().sum::<usize>() + width - 1));
    let border = if shape.has_boxes() {
        strokes.join("-+-") + "\n"
    } else {
        String::new()
    };
    let band = |cells: &[Vec<u8>]| String::from_iter(cells.chunks(side).map(row));
    candidates
        .chunks(side * shape.box_rows())
        .map(band)
        .join(&border)
}
