//! `count`: how many solutions there are.

use std::fmt;

use clap::Args;
use puzzle_core::{
    Result, counted,
    question::{Asker, Effort, Either, Extent, Question, Report},
    search::{Outcome, Runner},
};
use serde::{Deserialize, Serialize};

use super::{
    lines::{self, Lines, PerLine},
    posed::Posed,
    shown::{Remarks, Search},
};
use crate::{Counted, Puzzle};

/// Count the solutions of a puzzle
#[derive(Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  cryptarithm count \"square(ABCDEFGHIJ)\"")]
pub struct Count {
    #[command(flatten)]
    #[serde(flatten)]
    posed: Posed,
    #[command(flatten)]
    #[serde(flatten)]
    lines: PerLine,
    #[command(flatten)]
    #[serde(flatten)]
    search: Search,
}

#[derive(Serialize)]
pub struct Total {
    #[serde(flatten)]
    pub counted: Counted,
    #[serde(flatten)]
    pub remarks: Remarks,
}

impl Question for Count {
    type Report = Either<Total, Lines>;
    const EFFORT: Effort = Effort::Job;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Self::Report>> {
        let count = |puzzle: Puzzle, runner: &Runner| {
            let solver = self.search.solver(&puzzle)?;
            let outcome = solver.count(runner)?;
            let remarks = Remarks::new(
                &solver,
                !outcome.value.count.is_zero(),
                &outcome.ending,
                runner,
            );
            Ok(outcome.map(|counted| Total { counted, remarks }))
        };
        if self.lines.per_line {
            return Ok(lines::each(&self.posed, asker, count)?.map(Either::Right));
        }
        Ok(count(self.posed.whole(asker)?, &asker.runner())?.map(Either::Left))
    }
}

impl Report for Total {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        self.remarks.write_combinations(f)?;
        if extent.is_whole() && !self.is_found() {
            return self.remarks.write_no_solution(f);
        }
        let solutions = counted(self.counted.count.clone(), "solution", "solutions");
        writeln!(f, "{}{solutions}", extent.either("", "At least "))
    }

    fn is_found(&self) -> bool {
        !self.counted.count.is_zero()
    }
}
