//! One module a subcommand: arguments in, a library call, a report out.

#[cfg(feature = "pdf")]
pub mod book;
pub mod canon;
pub mod census;
pub mod count;
pub mod export;
pub mod grid;
pub mod hint;
pub mod one_puzzle;
mod order;
#[cfg(feature = "pdf")]
mod pdf;
pub mod polytope;
#[cfg(feature = "pdf")]
pub mod print;
pub mod puzzle;
mod puzzle_file;
pub mod rate;
mod sampling;
pub mod solve;
pub mod stats;
pub mod walk;

use itertools::Itertools;
use sudoku_gen::{BoxShape, Variant};

/// `--box`.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct BoxFlag {
    /// The rows and columns of one box: 2x2 for 4×4, 2x3 for 6×6, up to 5x5
    #[arg(long = "box", value_name = "RxC", default_value = "3x3")]
    pub shape: BoxShape,
}

/// `--variant`.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Variants {
    /// Further rules; combine them with commas
    #[arg(
        long = "variant",
        value_name = "NAME",
        value_enum,
        ignore_case = true,
        value_delimiter = ','
    )]
    pub variants: Vec<Variant>,
}

/// `--variant` and `--regions`, for the commands that make grids.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Rules {
    #[command(flatten)]
    variants: Variants,
    /// A letter for each cell's region, for every jigsaw [default: new regions for each]
    #[arg(long, value_name = "LETTERS")]
    pub regions: Option<String>,
}

impl Rules {
    pub fn variants(&self) -> Vec<Variant> {
        let implied = self.regions.as_ref().map(|_| Variant::Jigsaw);
        let given = self.variants.variants.iter().copied();
        given.chain(implied).sorted().dedup().collect()
    }
}
