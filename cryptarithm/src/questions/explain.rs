//! `explain`: the steps that solve a puzzle.

use std::{fmt, sync::Arc};

use clap::Args;
use puzzle_core::{
    Result,
    question::{Asker, Extent, Question, Report},
    search::Outcome,
};
use serde::{Deserialize, Serialize};

use super::{posed::Posed, shown::Shown};
use crate::{
    explain::{Explanation, explain, hint},
    has_separate_lines,
};

/// Solutions that are printed after the steps.
const SHOWN: usize = 10;

/// Solve a puzzle in steps that a person can follow
#[derive(Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  cryptarithm explain \"SEND + MORE = MONEY\"
  cryptarithm explain \"SEND + MORE = MONEY\" --assign M=1,O=0 --hint")]
pub struct Explain {
    #[command(flatten)]
    #[serde(flatten)]
    posed: Posed,

    /// Give only the way to one more letter than those of --assign
    #[arg(long, help_heading = "Question")]
    #[serde(default)]
    hint: bool,
}

#[derive(Serialize)]
pub struct Explained {
    puzzle: String,
    #[serde(flatten)]
    explanation: Explanation,
    solutions: Vec<Shown>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    separate_lines: bool,
    #[serde(skip)]
    is_hint: bool,
}

impl Question for Explain {
    type Report = Explained;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Explained>> {
        let puzzle = Arc::new(self.posed.whole(asker)?);
        let outcome = (if self.hint { hint } else { explain })(&puzzle, &asker.runner())?;
        let has_none = outcome.ending.is_complete()
            && !outcome.value.is_solvable()
            && puzzle.assigned().is_empty();
        Ok(outcome.map(|explanation| Explained {
            separate_lines: has_none && has_separate_lines(&puzzle, &asker.runner()),
            puzzle: puzzle.statements().join("\n"),
            solutions: explanation
                .solutions
                .iter()
                .map(|it| Shown::new(&puzzle, it))
                .collect(),
            explanation,
            is_hint: self.hint,
        }))
    }
}

impl Report for Explained {
    fn is_found(&self) -> bool {
        self.explanation.is_solvable()
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        if self.is_hint {
            let verdict = match (self.explanation.is_solvable(), &self.explanation.steps[..]) {
                (true, []) => "These digits solve the puzzle.\n",
                (true, _) => "",
                (false, _) => extent.either("No solution has these digits.\n", ""),
            };
            return write!(f, "{}{verdict}", self.explanation);
        }
        writeln!(f, "{}\n\n{}", self.puzzle, self.explanation)?;
        self.solutions
            .iter()
            .take(SHOWN)
            .try_for_each(|shown| write!(f, "{shown}"))?;
        match self.solutions.len() {
            count if count > SHOWN => writeln!(
                f,
                "These are the first {SHOWN}; `solve --all` lists every solution."
            ),
            _ if !extent.is_whole() => Ok(()),
            0 if self.separate_lines => writeln!(
                f,
                "No solution. Each line has one alone: for separate puzzles, explain each."
            ),
            0 => writeln!(f, "No solution."),
            1 => writeln!(f, "This is the only solution."),
            count => writeln!(f, "{count} solutions."),
        }
    }
}
