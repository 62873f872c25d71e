use std::fmt;

use puzzle_core::question::{Asker, Effort, Extent, Merge, Question, Report};
use puzzle_core::{Result, search::Outcome};
use serde::{Deserialize, Serialize};

use super::start::BoxChoice;
use crate::Counts;

/// Count the boards, reduced boards, classes and patterns
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  latin-box count box.txt --shard 1/4 --json")]
pub struct Count {
    #[command(flatten)]
    #[serde(flatten)]
    blocks: BoxChoice,
}

impl Question for Count {
    type Report = Counts;
    const EFFORT: Effort = Effort::Job;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Counts>> {
        crate::count(&self.blocks.load()?, &asker.runner())
    }
}

/// Add up the shards of a count
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  latin-box merge part1.json part2.json")]
pub struct MergeCounts {
    #[command(flatten)]
    #[serde(flatten)]
    shards: Merge,
}

impl Question for MergeCounts {
    type Report = Counts;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, _: &mut Asker) -> Result<Outcome<Counts>> {
        crate::merge(&self.shards.read()?)
    }
}

impl Report for Counts {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let (counts, boards) = (self, extent.figure(self.boards.clone()));
        let mut row = |name: &str, figure: &str, note: &str| {
            writeln!(f, "{name:<8} {figure:>0$}  {note}", boards.len())
        };
        let whole = extent.either("all correct boards", "correct boards");
        row("boards", &boards, whole)?;
        let reduced = "numbers in order along the first row and column";
        row("reduced", &extent.figure(counts.reduced), reduced)?;
        let classes = "up to moving whole rows and columns";
        row("classes", &extent.figure(counts.classes), classes)?;
        let patterns = "Latin squares of numbers, in the reduced boards";
        match counts.patterns {
            Some(n) => row("patterns", &extent.figure(n), patterns),
            None => row("patterns", "?", "too many to remember"),
        }
    }

    fn is_found(&self) -> bool {
        self.reduced > 0
    }
}
