//! `spare` and `settle`: what a puzzle could do without, and what it lacks.

use std::fmt;

use puzzle_core::Result;
use puzzle_core::question::{Asker, Question};
use puzzle_core::search::Outcome;
use serde::{Deserialize, Serialize};
use sudoku_board::grid::{cell_name, symbol};
use sudoku_board::{Grid, Puzzle, check};
use sudoku_formats::Accept;
use sudoku_solver::{Solver, Verdict, setting};

use super::each::{self, Answer, Finding, Summary};
use super::flags::PuzzleFile;

/// The request for the givens and marks that can be spared.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(
    after_help = "Each can go on its own; once one has gone, the others may be needed.

Example:
  sudoku-gen spare draft.txt"
)]
pub struct Spare {
    #[command(flatten)]
    #[serde(flatten)]
    file: PuzzleFile,
}

/// The request for the givens that would leave one solution.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  sudoku-gen settle draft.txt")]
pub struct Settle {
    #[command(flatten)]
    #[serde(flatten)]
    file: PuzzleFile,
}

fn given(grid: &Grid, cell: usize) -> String {
    format!(
        "{}={}",
        cell_name(grid.shape(), cell),
        char::from(symbol(grid.cells()[cell]))
    )
}

impl Question for Spare {
    type Report = Summary;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Summary>> {
        let reader = self.file.open(self.file.options(Accept::Marks))?;
        each::one_by_one(reader, asker, Solver::new, |solver, puzzle, runner| {
            let verdict = solver.solve(puzzle, runner);
            let Verdict::Unique(solution) = &verdict else {
                return Report::bare(verdict);
            };
            let Ok([cells, rules]) = setting::spare(puzzle, solution, runner) else {
                return Report::bare(Verdict::Unknown);
            };
            let text = |&number: &usize| puzzle.rules().list[number].text(solution.shape());
            Report {
                givens: Some(cells.iter().map(|&cell| given(solution, cell)).collect()),
                marks: Some(rules.iter().map(text).collect()),
                ..Report::bare(verdict.clone())
            }
        })
    }
}

impl Question for Settle {
    type Report = Summary;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Summary>> {
        let reader = self.file.open(self.file.options(Accept::Marks))?;
        each::one_by_one(reader, asker, Solver::new, |solver, puzzle, runner| {
            let verdict = solver.solve(puzzle, runner);
            let is_open = matches!(verdict, Verdict::Several(_));
            match is_open.then(|| setting::settling_givens(puzzle, runner)) {
                None => Report::bare(verdict),
                Some(Err(_)) => Report::bare(Verdict::Unknown),
                Some(Ok(found)) => Report {
                    givens: Some(found.iter().map(|(cell, it)| given(it, *cell)).collect()),
                    solutions: found.into_iter().map(|it| it.1).collect(),
                    ..Report::bare(verdict)
                },
            }
        })
    }
}

#[derive(Serialize)]
struct Report {
    givens: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    marks: Option<Vec<String>>,
    /// The one that each settling given leaves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solutions: Vec<Grid>,
    #[serde(skip)]
    verdict: Verdict,
}

impl Report {
    fn bare(verdict: Verdict) -> Self {
        Self {
            givens: None,
            marks: None,
            solutions: Vec::new(),
            verdict,
        }
    }
}

impl Answer for Report {
    fn finding(&self) -> Finding {
        (&self.verdict).into()
    }

    fn check(&self, puzzle: &Puzzle) -> Result<(), check::Violation> {
        let mut all = self.solutions.iter().chain(self.verdict.solution());
        all.try_for_each(|it| check::puzzle_solution(puzzle, it))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = Vec::from_iter(self.givens.iter().chain(&self.marks).flatten().cloned());
        match (&self.givens, self.marks.is_some(), all.is_empty()) {
            (None, ..) => self.finding().fmt(f),
            (_, true, true) => f.write_str("nothing can be spared"),
            (_, true, false) => write!(f, "any one of these can be spared: {}", all.join(", ")),
            (_, false, true) => f.write_str("no one given leaves one solution"),
            (_, false, false) => write!(
                f,
                "any one of these leaves one solution: {}",
                all.join(", ")
            ),
        }
    }
}
