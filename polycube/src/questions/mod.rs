//! Every command as a [question](puzzle_core::question): a request in, a report out.
//!
//! In JSON, `puzzle` is a built-in name, the text of a puzzle, `{"file": PATH}` or
//! `{"name": NAME, "bytes": […]}`.
//!
//! ```
//! use polycube::questions::Request;
//!
//! let reply = puzzle_core::question::reply::<Request>(r#"{"count": {"puzzle": "soma"}}"#)?;
//! assert!(reply.json.contains(r#""distinct":240"#));
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod best;
#[cfg(feature = "print")]
mod card_press;
mod cards;
mod count;
mod design;
mod design_report;
mod disassemble;
mod exclude;
mod export;
mod hint;
mod invent;
mod list;
mod merge;
mod per_hole;
mod position;
mod puzzle;
mod sequence;
mod shown;
mod sliding;
mod solve;
mod view;

use std::path::Path;

use puzzle_core::{Error, ErrorKind, Result};

pub use self::{count::Count, disassemble::Disassemble, export::Export, view::View};
use position::PositionFile;
use puzzle::PuzzleFile;

puzzle_core::questions! {
    /// Pack polycubes and other polyforms, take them apart and search for new designs
    #[command(
        name = "polycube",
        version,
        after_help = "Examples:
  polycube list
  polycube solve soma
  polycube count pentominoes-6x10
  polycube exclude board.txt
  polycube sequence strip.txt --to 20 --recurrence
  polycube cards kanoodle -n 12 --output cards.pdf
  polycube hint kanoodle --position card.txt
  polycube disassemble burr.xmpuzzle --moves
  polycube view soma
  polycube design --sizes 2,3,4,5,6,7 --box 3x3x3 --flat
  polycube invent --target 5x5x5 --holes 1 --pieces 4 --output cube.txt
  polycube export soma --format stl --output soma-pieces
  polycube merge part-1.json part-2.json"
    )]
    pub enum Request {
        Solve(solve::Solve),
        Count(count::Count),
        Exclude(exclude::Exclude),
        Sequence(sequence::Sequence),
        Hint(hint::Hint),
        Cards(cards::Cards),
        Disassemble(disassemble::Disassemble),
        View(view::View),
        Design(design::Design),
        Invent(invent::Invent),
        Export(export::Export),
        List(list::List),
        Merge(merge::MergeShards),
    }
}

fn make_folder(path: &Path) -> Result<()> {
    if path == Path::new("-") {
        return Err(Error::new(
            "these files need a folder, which standard output is not",
        ));
    }
    std::fs::create_dir_all(path).map_err(|cause| {
        let message = format!("cannot make the folder {}: {cause}", path.display());
        Error::new(message).with_kind(ErrorKind::File)
    })
}

/// Refuses a number that only the command line's parser would have caught.
fn within(name: &str, value: Option<u64>, most: u64) -> Result<()> {
    match value.filter(|value| !(1..=most).contains(value)) {
        Some(value) => Err(Error::new(format!(
            "`{name}` is from 1 to {most}, not {value}"
        ))),
        None => Ok(()),
    }
}
