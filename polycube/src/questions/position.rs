//! The position that a request starts from.

use puzzle_core::Result;
use puzzle_core::question::Input;
use serde::{Deserialize, Serialize};

use super::puzzle::LARGEST_TEXT;
use crate::{PartialPacking, Puzzle, Setup};

#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct PositionFile {
    /// Start from this position: a solution as `solve` prints it, with ? in the open cells
    #[arg(long, value_name = "FILE")]
    position: Option<Input>,
}

impl PositionFile {
    pub(super) fn is_given(&self) -> bool {
        self.position.is_some()
    }

    pub(super) fn load(&self, puzzle: &Puzzle) -> Result<Option<PartialPacking>> {
        let read = |it: &Input| PartialPacking::parse(puzzle, &it.read_at_most(LARGEST_TEXT)?);
        self.position.as_ref().map(read).transpose()
    }

    /// The set-up for the position, or else for the whole puzzle.
    pub(super) fn setup(&self, puzzle: &Puzzle) -> Result<Setup> {
        let position = self.load(puzzle)?;
        Ok(Setup {
            position,
            ..Setup::default()
        })
    }
}
