use std::{fmt, path::PathBuf};

use puzzle_core::question::{Asker, Entry, Extent, Listing, Load, Question, Report};
use puzzle_core::{Result, search::Outcome};
use serde::{Deserialize, Serialize};

use super::Start;
use crate::{BoxPosition, Fault};

/// Find a correct board, or finish a partly filled one; from an empty tray, list reduced boards
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  latin-box solve box.txt --board started.txt
  latin-box solve --euler 10")]
pub struct Solve {
    #[command(flatten)]
    #[serde(flatten)]
    start: Start,

    /// Also draw the first board in this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    #[serde(flatten)]
    listing: Listing,
}

impl Question for Solve {
    type Report = Solved;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Solved>> {
        let start = self.start.load()?;
        let (mut first, is_painted) = (None, asker.shows_colour());
        asker.list("boards", self.listing.limit());
        let stop = crate::solve(&start.blocks, &start.board, &asker.runner(), |board| {
            let board = start.with(board);
            first.get_or_insert_with(|| board.clone());
            asker.offer(&Found(board, is_painted))
        });
        if let (Some(path), Some(board)) = (&self.svg, &first) {
            asker.write(path, |out| out.write_all(board.view().svg().as_bytes()))?;
        }
        let report = Solved {
            board: first,
            count: asker.entries(),
            reduced: start.board.is_empty(),
            faults: crate::check(&start.blocks, &start.board),
            start,
        };
        Ok(Outcome::new(report, stop))
    }
}

/// A board, which the search has checked, and whether its text is painted.
#[derive(Serialize)]
#[serde(transparent)]
struct Found(BoxPosition, #[serde(skip)] bool);

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.view().painted(self.1))
    }
}

impl Entry for Found {
    fn picture(&self) -> Option<String> {
        Some(self.0.view().svg())
    }
}

#[derive(Serialize)]
pub struct Solved {
    board: Option<BoxPosition>,
    count: u64,
    /// Whether only reduced boards were listed and counted.
    reduced: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faults: Vec<Fault>,
    #[serde(skip)]
    start: BoxPosition,
}

impl Report for Solved {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let given = self.start.view();
        let what = if self.reduced {
            "reduced board"
        } else {
            "board"
        };
        if !self.faults.is_empty() {
            write!(f, "{}", given.marking(&self.faults).painted(true))?;
            writeln!(f, "This board is dead, because it already breaks a rule:")?;
            return (self.faults.iter()).try_for_each(|fault| writeln!(f, "  {}", fault.message));
        }
        if self.count > 0 {
            writeln!(f, "{}", given.legend())?;
        }
        match (self.count, extent.is_whole()) {
            (0, true) if self.reduced => writeln!(f, "This box has no solution."),
            (0, true) => writeln!(f, "This board is dead: it cannot be finished."),
            (0, false) => writeln!(f, "No board was found."),
            (1, true) => writeln!(f, "This is the only {what}."),
            (1, false) => Ok(()),
            (count, _) => writeln!(f, "{} {what}s.", extent.figure(count)),
        }
    }

    fn is_found(&self) -> bool {
        self.count > 0
    }
}
