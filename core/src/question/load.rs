//! From the fields of a request to a puzzle.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::Input;
use crate::{Error, Result, input::Source, puzzle::Read};

/// Fields that state a puzzle. [`PuzzleFile`] serves unless the puzzle has flags of its own.
pub trait Load: clap::Args {
    /// What they state.
    type Puzzle;

    /// Reads or builds it.
    fn load(&self) -> Result<Self::Puzzle>;
}

/// A puzzle in a file, or in `--text`.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct PuzzleFile<P> {
    /// The puzzle, or - for standard input
    #[arg(required_unless_present = "text")]
    file: Option<Input>,

    /// The puzzle itself, in place of a file
    #[arg(long, conflicts_with = "file", allow_hyphen_values = true)]
    text: Option<String>,

    #[arg(skip)]
    #[serde(skip)]
    puzzle: PhantomData<P>,
}

impl<P: Read> Load for PuzzleFile<P> {
    type Puzzle = P;

    fn load(&self) -> Result<P> {
        P::read(&match (&self.file, &self.text) {
            (Some(file), None) => file.read()?,
            (None, Some(text)) => Source::new("--text", text),
            _ => return Err(Error::new("give either a file or a text")),
        })
    }
}
