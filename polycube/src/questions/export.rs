//! `export`.

use std::fmt;
use std::path::{Path, PathBuf};

use clap::{ValueEnum, value_parser};
use puzzle_core::output::check_chosen_name;
use puzzle_core::question::{Asker, Extent, Question, Report};
use puzzle_core::search::Outcome;
use puzzle_core::{Error, Result, hitting_set};
use serde::{Deserialize, Serialize};

use super::{PositionFile, PuzzleFile, make_folder, within};
use crate::design::{Scale, copies, is_cubic, plate, puzzlecad, stl};
use crate::{Puzzle, Solver, check, dlx, exclusion, render, text, xmpuzzle};

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
    /// The problem of `exclude`, for checking its proof with VeriPB
    Opb,
    /// A mesh for each kind of piece, into the folder --output
    Stl,
    /// All the pieces on one plate for a 3-D printer, each with a name and a colour
    #[value(name = "3mf")]
    #[serde(rename = "3mf")]
    Plate,
    /// The pieces for puzzlecad, in OpenSCAD
    #[value(alias = "scad")]
    Puzzlecad,
}

/// Write a puzzle as text, .xmpuzzle, DLX, STL, 3MF or puzzlecad, or a solution as SVG
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  polycube export soma --output soma.xmpuzzle
  polycube export soma --solution 7 --output soma.svg
  polycube export soma --format stl --cell 15 --clearance 0.3 --output soma-pieces
  polycube export soma --cell 15 --output soma.3mf")]
pub struct Export {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: PuzzleFile,

    #[command(flatten)]
    #[serde(flatten)]
    position: PositionFile,

    /// What to write [default: by the ending of --output, or text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// The file to write, or the folder for STL [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// SVG: which solution, in the order of `solve` [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    solution: Option<u64>,

    /// For printing: the side of a cube or triangle, or the width of a hexagon or sphere [default: 10]
    #[arg(
        long,
        value_name = "MM",
        allow_negative_numbers = true,
        alias = "cell-size"
    )]
    cell: Option<f32>,

    /// For printing: the gap between two pieces [default: a fiftieth of a cell]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    clearance: Option<f32>,

    /// For printing cubes: how far the outer edges are cut back [default: a twentieth of a cell]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    bevel: Option<f32>,
}

impl Question for Export {
    type Report = Exported;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Exported>> {
        within("solution", self.solution, u64::MAX)?;
        let path = self
            .output
            .as_deref()
            .filter(|path| *path != Path::new("-"));
        let format = self.format(path)?;
        let mut puzzle = self.puzzle.load(asker)?;
        if format != Format::Svg
            && let Some(position) = self.position.load(&puzzle)?
        {
            puzzle = position.remainder(&puzzle)?;
        }
        let bytes = match format {
            Format::Text => text::write(&puzzle).into_bytes(),
            Format::Dlx => dlx(&puzzle)?.into_bytes(),
            Format::Opb => {
                let mut bytes = Vec::new();
                exclusion(&puzzle)?.write(hitting_set::Export::Opb, &mut bytes)?;
                bytes
            }
            Format::Xmpuzzle if path.is_some() => xmpuzzle::gzip(&xmpuzzle::to_xml(&puzzle, None)?),
            Format::Xmpuzzle => xmpuzzle::to_xml(&puzzle, None)?.into_bytes(),
            Format::Puzzlecad => puzzlecad(&puzzle, self.scale(&puzzle)?)?.into_bytes(),
            Format::Plate if self.output.is_none() => {
                return Err(Error::new("3MF is not text, so it needs --output FILE"));
            }
            Format::Plate => plate(&puzzle, self.scale(&puzzle)?)?,
            Format::Stl => return Ok(Outcome::new(self.meshes(&puzzle, path, asker)?, None)),
            Format::Svg => {
                let (solver, number) = (
                    Solver::with(&puzzle, self.position.setup(&puzzle)?)?,
                    self.solution.unwrap_or(1),
                );
                let found = solver.nth(&asker.runner(), number);
                let Some(packing) = found.value else {
                    asker.inform(match (found.ending.caveat(), solver.obstacle()) {
                        (Some(_), _) => format!("Solution {number} was not found in time."),
                        (None, Some(reason)) => format!("No solution: {reason}."),
                        (None, None) => format!("There is no solution {number}."),
                    });
                    return Ok(Outcome::new(Exported::default(), found.ending));
                };
                check::packing(&puzzle, &packing)?;
                render::svg(&puzzle, &packing).into_bytes()
            }
        };
        let mut report = Exported::default();
        match path {
            Some(path) => {
                asker.write(path, |out| out.write_all(&bytes))?;
                report.files.push(path.display().to_string());
            }
            None if format == Format::Plate => {
                asker.write("-", |out| out.write_all(&bytes))?;
                report.files.push("-".to_owned());
            }
            None => report.text = Some(String::from_utf8_lossy(&bytes).into_owned()),
        }
        Ok(Outcome::new(report, None))
    }
}

impl Export {
    fn format(&self, path: Option<&Path>) -> Result<Format> {
        let by_ending =
            |path: &Path| Format::from_str(&path.extension()?.to_string_lossy(), true).ok();
        let format = self.format.or(path.map_or(Some(Format::Text), by_ending));
        let format = format.ok_or_else(|| {
            Error::new("the ending of --output names no format").with_help("give --format")
        })?;
        let is_printed = matches!(format, Format::Stl | Format::Plate | Format::Puzzlecad);
        if !is_printed && self.cell.or(self.clearance).or(self.bevel).is_some() {
            return Err(Error::new(
                "--cell, --clearance and --bevel are only for --format stl, 3mf and puzzlecad",
            ));
        }
        if format != Format::Svg && self.solution.is_some() {
            return Err(Error::new("--solution is only for --format svg"));
        }
        Ok(format)
    }

    fn scale(&self, puzzle: &Puzzle) -> Result<Scale> {
        let cell = self.cell.unwrap_or(10.0);
        let usual = if is_cubic(puzzle.grid()) {
            cell / 20.0
        } else {
            0.0
        };
        Scale::new(cell, self.clearance.unwrap_or(cell / 50.0))?
            .with_bevel(self.bevel.unwrap_or(usual))
    }

    fn meshes(
        &self,
        puzzle: &Puzzle,
        folder: Option<&Path>,
        asker: &mut Asker,
    ) -> Result<Exported> {
        let scale = self.scale(puzzle)?;
        let folder = folder.ok_or_else(|| {
            Error::new("STL is a file for each piece, so it needs --output FOLDER")
        })?;
        let mut paths = Vec::new();
        for (number, piece) in (1..).zip(puzzle.pieces()) {
            let name: String = piece
                .name()
                .chars()
                .take(40)
                .map(|c| if c.is_alphanumeric() { c } else { '_' })
                .collect();
            let copies = match copies(puzzle, piece) {
                0 | 1 => String::new(),
                most => format!("-x{most}"),
            };
            let path = folder.join(format!("{number:02}-{name}{copies}.stl"));
            check_chosen_name(&path)?;
            paths.push(path);
        }
        make_folder(folder)?;
        for (path, piece) in paths.iter().zip(puzzle.pieces()) {
            let mesh = stl(piece.shape(), scale)?;
            asker.write(path, |out| out.write_all(&mesh))?;
        }
        let files = paths
            .iter()
            .map(|path| path.display().to_string())
            .collect();
        Ok(Exported { files, text: None })
    }
}

#[derive(Default, Serialize)]
pub struct Exported {
    files: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl Report for Exported {
    fn is_found(&self) -> bool {
        self.text.is_some() || !self.files.is_empty()
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        f.write_str(self.text.as_deref().unwrap_or_default())?;
        self.files
            .iter()
            .try_for_each(|file| writeln!(f, "Wrote {file}"))
    }
}
