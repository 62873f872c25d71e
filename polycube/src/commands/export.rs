//! `polycube export`.

use std::fmt;
use std::path::{Path, PathBuf};

use clap::{ValueEnum, value_parser};
use polycube::design::{Scale, stl};
use polycube::{Puzzle, check, dlx, render, text, xmpuzzle};
use puzzle_core::cli::{self, Extent, Output, Run, Status, inform, write_to};
use puzzle_core::search::Ending;
use puzzle_core::{Error, Result};
use serde::Serialize;

use super::{PositionArg, PuzzleArg, make_folder};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The puzzle in the text format
    #[value(alias = "txt")]
    Text,
    /// The puzzle for BurrTools
    Xmpuzzle,
    /// The layers of a solution as a picture
    Svg,
    /// The exact cover, for Knuth's programs or `exact-cover`
    Dlx,
    /// A mesh for each kind of piece, into the folder --output
    Stl,
}

/// Write a puzzle as text, .xmpuzzle, DLX or STL meshes, or a solution as SVG
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polycube export soma --output soma.xmpuzzle
  polycube export soma --solution 7 --output soma.svg
  polycube export soma --format stl --cell 15 --clearance 0.3 --output soma-pieces")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArg,

    #[command(flatten)]
    position: PositionArg,

    /// What to write [default: by the ending of --output, or text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// The file to write, or the folder for STL [default: standard output]
    #[arg(short, long = "output", value_name = "PATH")]
    output_path: Option<PathBuf>,

    /// SVG: which solution, in the order of `solve` [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    solution: Option<u64>,

    /// STL: the side of a cube or triangle, or the width of a hexagon or sphere [default: 10]
    #[arg(
        long,
        value_name = "MM",
        allow_negative_numbers = true,
        alias = "cell-size"
    )]
    cell: Option<f32>,

    /// STL: the gap between two pieces [default: a fiftieth of a cell]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    clearance: Option<f32>,

    #[command(flatten)]
    run: Run,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let path = self
            .output_path
            .as_deref()
            .filter(|path| *path != Path::new("-"));
        let format = self.format(path)?;
        let mut puzzle = self.puzzle.load()?;
        if format != Format::Svg
            && let Some(position) = self.position.load(&puzzle)?
        {
            puzzle = position.remainder(&puzzle)?;
        }
        let bytes = match format {
            Format::Text => text::write(&puzzle).into_bytes(),
            Format::Dlx => dlx(&puzzle)?.into_bytes(),
            Format::Xmpuzzle if path.is_some() => xmpuzzle::gzip(&xmpuzzle::to_xml(&puzzle, None)?),
            Format::Xmpuzzle => xmpuzzle::to_xml(&puzzle, None)?.into_bytes(),
            Format::Stl => return self.meshes(&puzzle, path),
            Format::Svg => {
                let (solver, number) = (self.position.solver(&puzzle)?, self.solution.unwrap_or(1));
                let found = solver.nth(&self.run.runner(), number)?;
                let Some(packing) = found.value else {
                    inform(match (found.ending.caveat(), solver.obstacle()) {
                        (Some(_), _) => format!("Solution {number} was not found in time."),
                        (None, Some(reason)) => format!("No solution: {reason}."),
                        (None, None) => format!("There is no solution {number}."),
                    });
                    self.output.print(&Report::default(), &found.ending)?;
                    return Ok(Status::of(&found.ending, false));
                };
                check::packing(&puzzle, &packing)?;
                render::svg(&puzzle, &packing).into_bytes()
            }
        };
        match path {
            Some(path) => {
                write_to(path, |out| out.write_all(&bytes))?;
                self.finish(Report {
                    files: vec![path.display().to_string()],
                    text: None,
                })
            }
            None if self.output.is_json() => self.finish(Report {
                files: Vec::new(),
                text: Some(String::from_utf8_lossy(&bytes).into_owned()),
            }),
            None => write_to("-", |out| out.write_all(&bytes)).map(|()| Status::Answered),
        }
    }

    fn format(&self, path: Option<&Path>) -> Result<Format> {
        let by_ending =
            |path: &Path| Format::from_str(&path.extension()?.to_string_lossy(), true).ok();
        let format = self.format.or(path.map_or(Some(Format::Text), by_ending));
        let format = format.ok_or_else(|| {
            Error::new("the ending of --output names no format").with_help("give --format")
        })?;
        if format != Format::Stl && (self.cell.is_some() || self.clearance.is_some()) {
            return Err(Error::new(
                "--cell and --clearance are only for --format stl",
            ));
        }
        if format != Format::Svg && self.solution.is_some() {
            return Err(Error::new("--solution is only for --format svg"));
        }
        Ok(format)
    }

    fn meshes(&self, puzzle: &Puzzle, folder: Option<&Path>) -> Result<Status> {
        let cell = self.cell.unwrap_or(10.0);
        let scale = Scale::new(cell, self.clearance.unwrap_or(cell / 50.0))?;
        let folder = folder.ok_or_else(|| {
            Error::new("STL is a file for each piece, so it needs --output FOLDER")
        })?;
        make_folder(folder)?;
        let mut report = Report::default();
        for (number, piece) in (1..).zip(puzzle.pieces()) {
            let name: String = piece
                .name()
                .chars()
                .take(40)
                .map(|c| if c.is_alphanumeric() { c } else { '_' })
                .collect();
            let room = (puzzle.target().len() / piece.shape().len()) as u32;
            let copies = match piece.max().min(room).max(piece.min()) {
                0 | 1 => String::new(),
                most => format!("-x{most}"),
            };
            let path = folder.join(format!("{number:02}-{name}{copies}.stl"));
            let mesh = stl(piece.shape(), scale)?;
            write_to(&path, |out| out.write_all(&mesh))?;
            report.files.push(path.display().to_string());
        }
        self.finish(report)
    }

    fn finish(&self, report: Report) -> Result<Status> {
        self.output
            .print(&report, &Ending::default())
            .map(|()| Status::Answered)
    }
}

#[derive(Default, Serialize)]
struct Report {
    files: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl cli::Report for Report {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        self.files
            .iter()
            .try_for_each(|file| writeln!(f, "Wrote {file}"))
    }
}
