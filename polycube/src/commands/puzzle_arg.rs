//! The `PUZZLE` argument: a built-in name, a text file or a BurrTools file.

use std::io::Read;
use std::path::{Path, PathBuf};

use polycube::render::Printable;
use polycube::{Puzzle, builtin, text, xmpuzzle};
use puzzle_core::cli::{inform, warn};
use puzzle_core::input::{self, Source};
use puzzle_core::{Error, Result, counted};

pub(super) const LARGEST_TEXT: u64 = 16 << 20;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct PuzzleArg {
    /// A built-in name (see `list`), a text file, a BurrTools .xmpuzzle, or - for standard input
    pub(super) puzzle: PathBuf,

    /// Which problem of an .xmpuzzle, from 1
    #[arg(long, value_name = "N")]
    pub(super) problem: Option<usize>,
}

/// What the argument names. Files are told apart by their contents.
pub(super) enum Input {
    Text(Puzzle),
    /// The name and the bytes of a BurrTools file.
    BurrTools(String, Vec<u8>),
}

impl PuzzleArg {
    /// Reads the puzzle, and warns of a piece in loose parts: it may be a slip of the pen.
    pub fn load(&self) -> Result<Puzzle> {
        let puzzle = self.parse()?;
        let mut loose = puzzle.pieces().iter().filter_map(|piece| {
            let parts = piece.shape().components().len();
            (parts > 1).then(|| {
                format!(
                    "piece {} is drawn in {parts} loose parts",
                    Printable(piece.name())
                )
            })
        });
        if let Some(first) = loose.next() {
            let others = match loose.count() as u64 {
                0 => String::new(),
                more => format!(
                    ", and {} in loose parts too",
                    counted(more, "other is", "others are")
                ),
            };
            warn(&Error::new(first + &others).with_help("the parts are moved as one rigid piece"));
        }
        Ok(puzzle)
    }

    fn parse(&self) -> Result<Puzzle> {
        match self.read()? {
            Input::Text(puzzle) => Ok(puzzle),
            Input::BurrTools(name, bytes) => {
                let file = xmpuzzle::File::parse(&name, &bytes)?;
                if let (None, count @ 2..) = (self.problem, file.problem_count()) {
                    inform(format_args!(
                        "{name} has {count} problems; this is problem 1 (see --problem)"
                    ));
                }
                file.puzzle(self.problem.unwrap_or(1))
            }
        }
    }

    pub(super) fn read(&self) -> Result<Input> {
        let (input, name) = (read(&self.puzzle)?, input::name_of(&self.puzzle));
        match (&input, self.problem) {
            (Input::Text(_), Some(number)) if number != 1 => Err(Error::new(format!(
                "there is no problem {number}: {name} has only problem 1"
            ))),
            _ => Ok(input),
        }
    }
}

fn read(path: &Path) -> Result<Input> {
    let name = input::name_of(path);
    // A file of that name comes first; a folder, such as one of exported meshes, does not.
    if let Some(puzzle) = builtin::load(&name).filter(|_| !path.is_file()) {
        return Ok(Input::Text(puzzle));
    }
    let file = input::open_bytes(path)
        .map_err(|error| error.with_help("`polycube list` shows the built-in puzzles"))?;
    let mut bytes = Vec::new();
    let read = file.take(xmpuzzle::MAX_BYTES + 1).read_to_end(&mut bytes);
    read.map_err(|cause| Error::new(format!("cannot read {name}: {cause}")))?;
    if xmpuzzle::is_xmpuzzle(&bytes) {
        return Ok(Input::BurrTools(name, bytes));
    }
    text::parse(&Source::decode(name, &bytes[..], LARGEST_TEXT)?).map(Input::Text)
}
