//! The flag `--position`.

use std::path::{Path, PathBuf};

use polycube::{PartialPacking, Puzzle, Solver};
use puzzle_core::Result;
use puzzle_core::input::Source;

use super::puzzle_arg::LARGEST_TEXT;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct PositionArg {
    /// Start from this position: a solution as `solve` prints it, with ? in the open cells
    #[arg(long, value_name = "FILE")]
    position: Option<PathBuf>,
}

impl PositionArg {
    pub fn is_given(&self) -> bool {
        self.position.is_some()
    }

    pub fn load(&self, puzzle: &Puzzle) -> Result<Option<PartialPacking>> {
        let read =
            |path: &Path| PartialPacking::parse(puzzle, &Source::read_at_most(path, LARGEST_TEXT)?);
        self.position.as_deref().map(read).transpose()
    }

    /// The solver for the position, or else for the whole puzzle.
    pub fn solver<'a>(&self, puzzle: &'a Puzzle) -> Result<Solver<'a>> {
        match self.load(puzzle)? {
            Some(position) => Solver::at(puzzle, &position),
            None => Solver::new(puzzle),
        }
    }
}
