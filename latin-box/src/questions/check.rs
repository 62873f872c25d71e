use std::{fmt, path::PathBuf};

use itertools::Itertools;
use puzzle_core::question::{Asker, Effort, Extent, Input, Question, Report};
use puzzle_core::{Result, search::Outcome};
use serde::{Deserialize, Serialize};

use super::start::{BoxChoice, read_board};
use crate::{BoxPosition, Fault};

/// Mark the squares of a board that break a rule
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  latin-box check box.txt --board mine.txt")]
pub struct Check {
    #[command(flatten)]
    #[serde(flatten)]
    blocks: BoxChoice,

    /// The board to check, full or not
    #[arg(long, value_name = "FILE")]
    board: Input,

    /// Also draw the board and its faults in this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
}

impl Question for Check {
    type Report = Checked;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Checked>> {
        let blocks = self.blocks.load()?;
        let board = read_board(&self.board, &blocks)?;
        let faults = crate::check(&blocks, &board);
        let squares = faults.iter().flat_map(|fault| &fault.squares);
        let report = Checked {
            valid: faults.is_empty(),
            solved: faults.is_empty() && board.is_full(),
            empty: board.order().pow(2) - board.blocks().count(),
            squares: squares.copied().sorted().dedup().collect(),
            faults,
            board: BoxPosition {
                blocks: blocks.into(),
                board,
            },
        };
        if let (Some(path), Some(picture)) = (&self.svg, report.picture()) {
            asker.write(path, |out| out.write_all(picture.as_bytes()))?;
        }
        Ok(Outcome::new(report, None))
    }
}

#[derive(Serialize)]
pub struct Checked {
    valid: bool,
    solved: bool,
    empty: usize,
    squares: Vec<[usize; 2]>,
    faults: Vec<Fault>,
    board: BoxPosition,
}

impl Report for Checked {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        write!(
            f,
            "{}",
            self.board.view().marking(&self.faults).painted(true)
        )?;
        f.write_str(match (self.solved, self.valid) {
            (true, _) => "The board is correct.\n",
            (_, true) => {
                "No rule is broken so far. `solve --board` says whether it can be finished.\n"
            }
            _ => "Squares at fault are marked with `!`:\n",
        })?;
        (self.faults.iter()).try_for_each(|fault| writeln!(f, "  {}", fault.message))
    }

    fn is_found(&self) -> bool {
        self.valid
    }

    fn picture(&self) -> Option<String> {
        Some(self.board.view().marking(&self.faults).svg())
    }
}
