//! `count`: each puzzle's number of solutions.

use std::{fmt, num::NonZeroU64};

use puzzle_core::Result;
use puzzle_core::question::{Asker, Question};
use puzzle_core::search::{Ending, Outcome, Runner, Stop};
use serde::{Deserialize, Serialize};
use sudoku_board::Puzzle;
use sudoku_formats::Accept;
use sudoku_solver::Solver;

use super::each::{self, Answer, Finding, Summary};
use super::flags::PuzzleFile;

/// The request to count solutions.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  sudoku-gen count puzzles.txt
  sudoku-gen count puzzles.txt --limit 1000")]
pub struct Count {
    #[command(flatten)]
    #[serde(flatten)]
    file: PuzzleFile,
    /// Stop counting a puzzle's solutions at N
    #[arg(long, value_name = "N", help_heading = "Search")]
    limit: Option<NonZeroU64>,
}

impl Question for Count {
    type Report = Summary;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Summary>> {
        let reader = self.file.open(self.file.options(Accept::Marks))?;
        let answer = |solver: &mut Solver, puzzles: &[&Puzzle], runner: &Runner| {
            let outcomes = solver
                .count_all(puzzles, self.limit.map(u64::from), runner)
                .into_iter();
            let counted = |Outcome { value, ending }| Counted {
                count: value,
                ending,
            };
            outcomes.map(counted).collect()
        };
        // Long batches keep the solver's lanes full, and short ones share slow puzzles among cores.
        each::in_batches(reader, asker, 8, Solver::new, answer, &mut |_| {})
    }
}

#[derive(Serialize)]
struct Counted {
    count: puzzle_core::Count,
    #[serde(flatten)]
    ending: Ending,
}

impl Answer for Counted {
    const NEEDS_SOLUTION: bool = false;

    fn finding(&self) -> Finding {
        match (self.count.to_u64(), self.ending.is_complete()) {
            (Some(0), true) => Finding::NoSolution,
            (Some(1), true) => Finding::Unique,
            (Some(0 | 1), false) => Finding::Unknown,
            _ => Finding::Several,
        }
    }

    fn stop(&self) -> Option<Stop> {
        self.ending.stop()
    }
}

impl fmt::Display for Counted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.ending.is_complete() {
            ""
        } else {
            "at least "
        };
        write!(f, "{bound}{}", self.count)
    }
}
