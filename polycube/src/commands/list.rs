//! `polycube list`.

use std::fmt;

use polycube::builtin;
use puzzle_core::Result;
use puzzle_core::cli::{Output, Status};
use puzzle_core::grid::Cell;
use serde::Serialize;

/// Show the built-in puzzles
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  polycube list\n\n`polycube export NAME` prints one as a file to start from."
)]
pub struct Args {
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<Status> {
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
        self.output.print_whole(&Report { puzzles })?;
        Ok(Status::Answered)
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
struct Report {
    puzzles: Vec<Entry>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
