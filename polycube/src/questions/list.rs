//! `list`.

use std::fmt;

use puzzle_core::Result;
use puzzle_core::grid::Cell;
use puzzle_core::question::{Asker, Effort, Extent, Question, Report};
use puzzle_core::search::Outcome;
use serde::{Deserialize, Serialize};

use crate::builtin;

/// Show the built-in puzzles
#[derive(clap::Args, Serialize, Deserialize)]
#[command(
    after_help = "Example:\n  polycube list\n\n`polycube export NAME` prints one as a file to start from."
)]
pub struct List {}

impl Question for List {
    type Report = Puzzles;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, _: &mut Asker) -> Result<Outcome<Puzzles>> {
        let entry = |name| {
            let puzzle = builtin::load(name)?;
            let pieces = puzzle.pieces().iter().map(|piece| piece.max()).sum();
            let (title, note) = (puzzle.name().to_owned(), puzzle.comment().to_owned());
            Some(Entry {
                name,
                title,
                note,
                pieces,
                grid: puzzle.grid().name(),
                size: puzzle.target().size(),
            })
        };
        let puzzles = builtin::names().filter_map(entry).collect();
        Ok(Outcome::new(Puzzles { puzzles }, None))
    }
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    title: String,
    note: String,
    pieces: u32,
    grid: &'static str,
    size: Cell,
}

#[derive(Serialize)]
pub struct Puzzles {
    puzzles: Vec<Entry>,
}

impl Report for Puzzles {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        writeln!(f, "{:29}pieces  {:11}title", "name", "target")?;
        self.puzzles.iter().try_for_each(
            |Entry {
                 name,
                 title,
                 pieces,
                 size,
                 grid,
                 ..
             }| {
                let sides = match *grid {
                    "cubes" => format!("{}x{}x{}", size.x, size.y, size.z),
                    other => other.to_owned(),
                };
                writeln!(f, "{name:29}{pieces:6}  {sides:11}{title}")
            },
        )
    }
}
