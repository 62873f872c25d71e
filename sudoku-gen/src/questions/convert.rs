//! `convert`: each puzzle in another format.

use std::fmt;

use puzzle_core::Result;
use puzzle_core::question::{Asker, Question};
use puzzle_core::search::Outcome;
use serde::{Deserialize, Serialize};
use sudoku_board::{BoxShape, Grid, Puzzle, check};
use sudoku_formats::fpuzzles::{self, Site};
use sudoku_formats::{Accept, Options};
use sudoku_solver::{Solver, Verdict};

use super::each::{self, Answer, Finding, Summary};
use super::flags::PuzzleFile;

/// The request to write puzzles in another format. As text it only reads them, with no search.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  sudoku-gen puzzle --variant thermo | sudoku-gen convert - --to sudokupad
  sudoku-gen convert link.txt > draft.txt")]
pub struct Convert {
    #[command(flatten)]
    #[serde(flatten)]
    file: PuzzleFile,
    /// What to write, on one line for each puzzle
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    #[serde(default)]
    to: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
enum Format {
    /// The grid and its rules
    #[default]
    Text,
    /// f-puzzles JSON
    Json,
    /// A link to f-puzzles
    #[value(alias = "fpuzzles")]
    FPuzzles,
    /// A link to SudokuPad
    Sudokupad,
}

impl Question for Convert {
    type Report = Summary;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Summary>> {
        if self.to != Format::Text {
            fpuzzles::json(&Grid::blank(self.file.size.shape).into(), None)?;
        }
        let options = Options {
            keeps_labels: true,
            ..self.file.options(Accept::Marks)
        };
        each::one_by_one(
            self.file.open(options)?,
            asker,
            Solver::new,
            |solver, puzzle, runner| {
                let verdict = (self.to != Format::Text).then(|| solver.solve(puzzle, runner));
                let only = verdict
                    .as_ref()
                    .filter(|it| matches!(it, Verdict::Unique(_)));
                let json =
                    || fpuzzles::json(puzzle, only.and_then(Verdict::solution)).unwrap_or_default();
                let shape = puzzle.grid.shape();
                Report {
                    converted: match self.to {
                        Format::Text => text(puzzle),
                        Format::Json => json().to_string(),
                        Format::FPuzzles => fpuzzles::link(Site::FPuzzles, &json()),
                        Format::Sudokupad => fpuzzles::link(Site::SudokuPad, &json()),
                    },
                    r#box: shape,
                    cells: puzzle.grid.cells().to_vec(),
                    rules: puzzle.rules().english(shape),
                    verdict,
                }
            },
        )
    }
}

/// With every rule in the text form. A position with pencil marks is a grid of candidates, with
/// its rules below.
fn text(puzzle: &Puzzle) -> String {
    let mut whole = puzzle.clone();
    whole.details_mut().rules.assumed.clear();
    let (line, cells) = (whole.to_string(), puzzle.grid.cells());
    let Some(marks) = &puzzle.details().marks else {
        return line;
    };
    let own = |(&value, &digits): (&u8, &u32)| match value {
        0 => puzzle_core::bits(digits)
            .take(puzzle.grid.shape().side())
            .map(|it| it as u8 + 1)
            .collect(),
        _ => vec![value],
    };
    let candidates = Vec::from_iter(cells.iter().zip(&marks.digits).map(own));
    super::candidates::table(puzzle.grid.shape(), &candidates) + line[cells.len()..].trim_start()
}

#[derive(Serialize)]
struct Report {
    converted: String,
    r#box: BoxShape,
    cells: Vec<u8>,
    rules: Vec<String>,
    #[serde(skip)]
    verdict: Option<Verdict>,
}

impl Answer for Report {
    const NEEDS_SOLUTION: bool = false;

    fn finding(&self) -> Finding {
        self.verdict.as_ref().map_or(Finding::Read, Finding::from)
    }

    fn check(&self, puzzle: &Puzzle) -> Result<(), check::Violation> {
        let mut solution = self.verdict.iter().filter_map(Verdict::solution);
        solution.try_for_each(|it| check::puzzle_solution(puzzle, it))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.converted)
    }
}
