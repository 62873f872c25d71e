//! `formula`: the least removal for any triangle, and the finite cases of its proof.

use std::fmt;

use puzzle_core::question::{Asker, Effort, Either, Entry, Extent, Question, Report};
use puzzle_core::{Result, search::Outcome};
use serde::{Deserialize, Serialize};

use super::removal::{Files, Removal};
use super::terms::USUAL_SIDE;
use crate::formula::{self, Case};

/// Spoil the quadrilaterals of a triangle of side n with (n-1)(n+2)/2 matches, or check that fewer never do
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  matchstick formula --size 20 --svg side20.svg
  matchstick formula --check")]
pub struct Formula {
    /// Matches along a side, up to 1000 [default: 6]
    #[arg(long)]
    size: Option<usize>,

    /// Run every finite case of the proof that fewer matches never do (exit status 1 if one fails)
    #[arg(long, conflicts_with_all = ["size", "svg", "output"])]
    #[serde(default)]
    check: bool,

    #[command(flatten)]
    #[serde(flatten)]
    files: Files,
}

impl Question for Formula {
    type Report = Either<Construction, Verdict>;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Self::Report>> {
        if self.check {
            let cases = formula::check();
            let holds = cases.iter().all(|case| case.holds);
            return Ok(Outcome::new(Either::Right(Verdict { holds, cases }), None));
        }
        let side = self.size.unwrap_or(USUAL_SIDE);
        let (puzzle, removed) = formula::construct(side)?;
        let report = Construction {
            side,
            matches: puzzle.figure().matches().len(),
            size: removed.len(),
            removed: Removal {
                removed,
                puzzle: puzzle.into(),
            },
        };
        self.files.save(&report.removed, &report.caption(), asker)?;
        Ok(Outcome::new(Either::Left(report), None))
    }
}

#[derive(Serialize)]
pub struct Construction {
    side: usize,
    matches: usize,
    size: usize,
    removed: Removal,
}

impl Construction {
    fn caption(&self) -> String {
        let Self { size, matches, .. } = self;
        format!(
            "Removing {size} of {matches} matches spoils all quadrilaterals.\n\
             {size} is least, by the theorem for all sides."
        )
    }
}

impl Report for Construction {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        writeln!(f, "{}{}", self.removed, self.caption())
    }

    fn picture(&self) -> Option<String> {
        self.removed.picture()
    }
}

#[derive(Serialize)]
pub struct Verdict {
    holds: bool,
    cases: Vec<Case>,
}

impl Report for Verdict {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        for case in &self.cases {
            let verdict = if case.holds { "holds" } else { "FAILS" };
            writeln!(f, "{verdict}  {} ({})", case.statement, case.found)?;
        }
        f.write_str(match self.holds {
            true => "Every case holds: for each n, at least (n-1)(n+2)/2 matches must go.\n",
            false => "A case fails, so the lower bound is not proved.\n",
        })
    }

    fn is_found(&self) -> bool {
        self.holds
    }
}
