//! Fields that several requests have.

use itertools::Itertools;
use puzzle_core::question::Input;
use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize};
use sudoku_board::{BoxShape, Variant};
use sudoku_formats::{Accept, Options, Reader};

/// `--box`.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Size {
    /// The rows and columns of one box: 2x2 for 4×4, 2x3 for 6×6, up to 5x5; 1x5 and 1x7 have none
    #[arg(id = "box", long = "box", value_name = "RxC", default_value_t)]
    #[serde(rename = "box", default)]
    pub shape: BoxShape,
}

impl Size {
    /// For the questions about complete grids, whose methods rest on the boxes.
    pub fn with_boxes(&self) -> Result<BoxShape> {
        let refusal = || Error::new(format!("this needs boxes, and {} has none", self.shape));
        Some(self.shape)
            .filter(|it| it.has_boxes())
            .ok_or_else(refusal)
    }
}

/// `--variant`.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Variants {
    /// Further rules; combine them with commas
    #[arg(
        long,
        value_name = "NAME",
        value_enum,
        ignore_case = true,
        value_delimiter = ','
    )]
    #[serde(default)]
    pub variant: Vec<Variant>,
}

/// `--variant` and `--regions`, for the questions that make grids.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct NewRules {
    #[command(flatten)]
    #[serde(flatten)]
    variants: Variants,
    /// A letter for each cell's region, for every jigsaw [default: new regions for each]
    #[arg(long, value_name = "LETTERS")]
    pub regions: Option<String>,
}

impl NewRules {
    pub fn variants(&self) -> Vec<Variant> {
        let implied = self.regions.as_ref().map(|_| Variant::Jigsaw);
        let given = self.variants.variant.iter().copied();
        given.chain(implied).sorted().dedup().collect()
    }
}

/// A file of puzzles.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct PuzzleFile {
    /// Puzzles: lines, CSV, grids of rows, f-puzzles JSON or links; - is standard input
    file: Input,
    #[command(flatten)]
    #[serde(flatten)]
    pub size: Size,
    #[command(flatten)]
    #[serde(flatten)]
    pub variants: Variants,
    /// Pass over prose and drawings that could be rules
    #[arg(long)]
    #[serde(default)]
    ignore_notes: bool,
}

impl PuzzleFile {
    pub fn options(&self, accept: Accept) -> Options {
        Options {
            variants: self.variants.variant.clone(),
            accept,
            ignores_notes: self.ignore_notes,
            ..Options::new(self.size.shape)
        }
    }

    pub fn open(&self, options: Options) -> Result<Reader<'static>> {
        Reader::new(&self.file.name(), self.file.open()?, options)
    }
}
