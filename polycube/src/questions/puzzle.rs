//! The puzzle of a request: a built-in name, a text or a BurrTools file.

use std::io::Read;

use puzzle_core::input::Source;
use puzzle_core::question::{Asker, Input};
use puzzle_core::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};

use crate::text::Region;
use crate::{Puzzle, Shape, builtin, text, xmpuzzle};

pub(super) const LARGEST_TEXT: u64 = 16 << 20;

#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct PuzzleFile {
    /// A built-in name (see `list`), a text file, a BurrTools .xmpuzzle, or - for standard input
    pub(super) puzzle: Input,

    /// Which problem of an .xmpuzzle, from 1
    #[arg(long, value_name = "N")]
    pub(super) problem: Option<usize>,
}

/// What the request holds. Files are told apart by their contents.
pub(super) enum Contents {
    Text(Box<Puzzle>),
    BurrTools(Box<xmpuzzle::File>),
}

impl PuzzleFile {
    pub(super) fn load(&self, asker: &mut Asker) -> Result<Puzzle> {
        match self.read(asker)? {
            Contents::Text(puzzle) => Ok(*puzzle),
            Contents::BurrTools(file) => file.puzzle(self.problem.unwrap_or(1)),
        }
    }

    /// The same, for a question about real pieces, which a target that wraps cannot hold.
    pub(super) fn load_solid(&self, asker: &mut Asker) -> Result<Puzzle> {
        let puzzle = self.load(asker)?;
        let refusal = || {
            Error::new("a target that wraps cannot be built")
                .with_help("`solve`, `count`, `exclude`, `sequence` and `export` take it")
        };
        puzzle.wrap().map_or(Ok(puzzle), |_| Err(refusal()))
    }

    pub(super) fn read(&self, asker: &mut Asker) -> Result<Contents> {
        let (contents, name) = (read(&self.puzzle, text::parse)?, self.puzzle.name());
        match (&contents, self.problem) {
            (Contents::Text(_), Some(number)) if number != 1 => {
                let message = format!("there is no problem {number}: {name} has only problem 1");
                return Err(Error::new(message));
            }
            (Contents::BurrTools(file), None) if file.problem_count() > 1 => {
                let count = file.problem_count();
                asker.inform(format_args!(
                    "{name} has {count} problems; this is problem 1 (see --problem)"
                ));
            }
            _ => {}
        }
        Ok(contents)
    }
}

/// A box such as `4x4x4`, or a puzzle, which may have regions.
pub(super) fn read_blank(input: &Input) -> Result<(Puzzle, Vec<Region>)> {
    let is_sides = |word: &&str| {
        word.chars()
            .all(|c| c.is_ascii_digit() || "xX×*".contains(c))
    };
    if let Some(sides) = input.as_word().filter(is_sides).filter(|_| !is_file(input)) {
        let target = Shape::cuboid(text::parse_box(sides)?);
        return Ok((Puzzle::new("", target, Vec::new()), Vec::new()));
    }
    let mut regions = Vec::new();
    let parse = |source: &Source| {
        let puzzle;
        (puzzle, regions) = text::parse_blank(source)?;
        Ok(puzzle)
    };
    let puzzle = match read(input, parse)? {
        Contents::Text(puzzle) => *puzzle,
        Contents::BurrTools(file) => file.puzzle(1)?,
    };
    Ok((puzzle, regions))
}

fn is_file(input: &Input) -> bool {
    input.path().is_some_and(|path| path.is_file())
}

fn read(input: &Input, parse: impl FnOnce(&Source) -> Result<Puzzle>) -> Result<Contents> {
    // A file of that name comes first; a folder, such as one of exported meshes, does not.
    if let Some(puzzle) = input
        .as_word()
        .filter(|_| !is_file(input))
        .and_then(builtin::load)
    {
        return Ok(Contents::Text(puzzle.into()));
    }
    let help = "`polycube list` shows the built-in puzzles";
    let (name, mut bytes) = (input.name(), Vec::new());
    let file = input.open_bytes().map_err(|error| error.with_help(help))?;
    let read = file.take(xmpuzzle::MAX_BYTES + 1).read_to_end(&mut bytes);
    read.map_err(|cause| {
        Error::new(format!("cannot read {name}: {cause}")).with_kind(ErrorKind::File)
    })?;
    if xmpuzzle::is_xmpuzzle(&bytes) {
        return Ok(Contents::BurrTools(
            xmpuzzle::File::parse(&name, &bytes)?.into(),
        ));
    }
    let source = Source::decode(name, &bytes[..], LARGEST_TEXT)?;
    Ok(Contents::Text(parse(&source)?.into()))
}
