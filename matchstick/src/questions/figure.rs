//! The fields that state a figure.

use clap::ValueEnum;
use puzzle_core::{Error, Result, input::Source, question::Input};
use serde::{Deserialize, Serialize};

use super::size::Size;
use crate::Figure;

const LARGEST_FILE: u64 = 1 << 20;

/// How a line begins in each kind of file that is written but not read.
const OWN_OUTPUT: [(&str, &str); 6] = [
    ("{\"", "a JSON report"),
    ("{", "an exported problem"),
    ("<svg", "an SVG picture"),
    ("c 1 = ", "an exported problem"),
    ("\\ x1 = ", "an exported problem"),
    ("* #variable=", "an exported problem"),
];

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Grid {
    /// A triangle of unit triangles
    #[value(alias = "triangular")]
    Triangle,
    /// A square of unit squares
    Square,
    /// A rectangle of unit squares; its size is ROWSxCOLUMNS
    #[value(alias = "rectangular")]
    Rectangle,
}

impl Grid {
    pub fn figure(self, Size { rows, side }: Size) -> Result<Figure> {
        match (self, rows) {
            (Self::Triangle, None) => Figure::triangle(side),
            (Self::Triangle, Some(_)) => Err(Error::new("the size of a triangle is one number")
                .with_help("for a rectangle, add --grid rectangle")),
            (Self::Square | Self::Rectangle, _) => Figure::rectangle(rows.unwrap_or(side), side),
        }
    }
}

#[derive(clap::Args, Serialize, Deserialize)]
pub(super) struct FigureChoice {
    /// The kind of grid [default: triangle; to leave squares or rectangles, square]
    #[arg(long, value_enum, ignore_case = true)]
    pub grid: Option<Grid>,

    /// Matches along a side, such as 6, or 3x5 for a rectangle [default: 6; to leave shapes, 3]
    #[arg(long)]
    pub size: Option<Size>,

    /// A figure drawn in a text file, instead of a grid
    #[arg(long, value_name = "FILE", conflicts_with_all = ["grid", "size"])]
    pub figure: Option<Input>,
}

impl FigureChoice {
    /// The figure, with this grid and this side where the fields give none.
    pub fn load(&self, grid: Grid, side: usize) -> Result<Figure> {
        match (&self.figure, self.grid, self.size) {
            (Some(file), None, None) => Figure::read(&read(file)?),
            (Some(_), ..) => Err(Error::new("give either a figure, or a grid and its size")),
            (None, own, size) => {
                (own.unwrap_or(grid)).figure(size.unwrap_or(Size { rows: None, side }))
            }
        }
    }
}

pub(super) fn read(file: &Input) -> Result<Source> {
    let source = file.read_at_most(LARGEST_FILE)?;
    let sign = |line| {
        OWN_OUTPUT
            .iter()
            .find(|sign| str::starts_with(line, sign.0))
            .zip(Some(line))
    };
    match source.text().lines().find_map(sign) {
        None => Ok(source),
        Some(((_, kind), line)) => Err(source
            .error_at(
                line,
                format!("this is {kind}, which matchstick does not read"),
            )
            .with_help("`solve -o FILE` saves a drawing that it does read")),
    }
}
