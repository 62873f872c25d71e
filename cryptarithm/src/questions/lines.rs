//! `--per-line`: a question about each line of a file.

use std::fmt;

use clap::Args;
use puzzle_core::{
    Error, Result, counted,
    question::{Asker, Entry, Extent, Report},
    search::{Ending, Outcome, Runner, Stop},
};
use serde::{Deserialize, Serialize};

use super::posed::Posed;
use crate::Puzzle;

#[derive(Args, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default)]
pub struct PerLine {
    /// Take each line, and each argument, as a puzzle of its own
    #[arg(long, help_heading = "Puzzle")]
    pub per_line: bool,
}

#[derive(Serialize)]
struct Line<R> {
    puzzle: String,
    #[serde(flatten)]
    report: R,
    #[serde(flatten)]
    ending: Ending,
}

/// How many of the lines have a solution.
#[derive(Serialize)]
pub struct Lines {
    lines: usize,
    solvable: usize,
}

/// Lists the `answer` for each line.
pub fn each<R: Report>(
    posed: &Posed,
    asker: &mut Asker,
    answer: impl Fn(Puzzle, &Runner) -> Result<Outcome<R>>,
) -> Result<Outcome<Lines>> {
    let (puzzles, runner) = (posed.lines(asker)?, asker.runner());
    if runner.is_recorded() {
        return Err(Error::new(
            "a run on each line has no shards or checkpoints",
        ));
    }
    let mut lines = Lines {
        lines: puzzles.len(),
        solvable: 0,
    };
    asker.list("puzzles", None);
    for puzzle in puzzles {
        let text = puzzle.statements().join("; ");
        let Outcome { value, ending } = answer(puzzle, &runner)?;
        lines.solvable += usize::from(value.is_found());
        let stop = ending.stop().filter(|&stop| stop != Stop::Limit);
        let line = Line {
            puzzle: text,
            report: value,
            ending,
        };
        if asker.offer(&line).is_break() || stop.is_some() {
            return Ok(Outcome::new(lines, stop));
        }
    }
    Ok(Outcome::new(lines, None))
}

impl<R: Report> Entry for Line<R> {}

impl<R: Report> fmt::Display for Line<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.puzzle)?;
        self.report.text(f, Extent::of(&self.ending))?;
        writeln!(f)
    }
}

impl Report for Lines {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let puzzles = counted(self.lines, "puzzle", "puzzles");
        writeln!(
            f,
            "{puzzles}, {} with a solution.",
            extent.figure(self.solvable)
        )
    }

    fn is_found(&self) -> bool {
        self.solvable == self.lines
    }
}
