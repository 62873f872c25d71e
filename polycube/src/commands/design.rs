//! `polycube design`.

use std::cell::LazyCell;
use std::path::PathBuf;

use clap::value_parser;
use polycube::design::{Brief, Demands, MAX_KEPT};
use polycube::{Mark, Shape, text};
use puzzle_core::Result;
use puzzle_core::cli::{LongRun, Output, Seed, Status};
use puzzle_core::grid::Cell;

use super::design_report::report;
use super::{PuzzleArg, make_folder};

/// Go through every set of pieces of given sizes, and choose the good ones
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polycube design --sizes 2,3,4,5,6,7 --box 3x3x3 --flat
  polycube design --sizes 6,7,7,7 --box 3x3x3 --interlocking --limit 50 --output found")]
pub struct Args {
    /// The number of cells in each piece
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', required = true)]
    sizes: Vec<usize>,

    /// The target, as a box such as 3x3x3
    #[arg(long = "box", value_name = "XxYxZ", value_parser = text::parse_box, required_unless_present = "target")]
    sides: Option<Cell>,

    /// The target of this built-in puzzle or file
    #[arg(long, value_name = "PUZZLE", conflicts_with = "sides")]
    target: Option<PathBuf>,

    /// Which problem of that file, from 1
    #[arg(long, value_name = "N", conflicts_with = "sides")]
    problem: Option<usize>,

    /// Let any cell of the target stay empty
    #[arg(long)]
    holes: bool,

    /// Only pieces that are one cell thick
    #[arg(long)]
    flat: bool,

    /// Only sets with no shape twice
    #[arg(long)]
    different: bool,

    /// Choose the sets with at most N distinct packings, or `any` number
    #[arg(long, value_name = "N", default_value = "1", value_parser = most_solutions, help_heading = "Choosing")]
    solutions: u64,

    /// Choose only sets with a packing that comes apart by sliding
    #[arg(long, help_heading = "Choosing")]
    buildable: bool,

    /// As --buildable, where at most one key piece can be pulled straight out
    #[arg(long, help_heading = "Choosing")]
    interlocking: bool,

    /// As --buildable, with at least N moves to the first split
    #[arg(long, value_name = "N", help_heading = "Choosing")]
    level: Option<usize>,

    /// Check N random verdicts with the ordinary solver
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_KEPT as i64), help_heading = "Search")]
    check: Option<u32>,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    run: LongRun,

    /// Show or write the first N chosen sets [default: 1, or all with --output]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=MAX_KEPT as i64), help_heading = "Output")]
    limit: Option<u32>,

    /// Show or write all the chosen sets, up to 100,000
    #[arg(long, help_heading = "Output")]
    all: bool,

    /// Write the sets as puzzle files into this folder, instead of showing them
    #[arg(short, long = "output", value_name = "DIR", help_heading = "Output")]
    output_folder: Option<PathBuf>,

    #[command(flatten)]
    output: Output,
}

fn most_solutions(word: &str) -> Result<u64, &'static str> {
    let most = if word == "any" {
        Some(u64::MAX)
    } else {
        word.parse().ok()
    };
    most.filter(|&most| most > 0)
        .ok_or("expected a number from 1, or `any`")
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let target = match &self.target {
            Some(path) => {
                let (puzzle, problem) = (path.clone(), self.problem);
                let puzzle = PuzzleArg { puzzle, problem }.load()?;
                puzzle.target().clone()
            }
            None => Shape::cuboid(self.sides.unwrap_or_default()),
        };
        let target = target.remarked(|mark| Mark::new(0, mark.optional || self.holes));
        let demands = Demands::new()
            .with_interlocking(self.interlocking)
            .with_level(self.level.unwrap_or(0));
        let keep = if self.all || self.output_folder.is_some() {
            MAX_KEPT
        } else {
            1
        };
        let mut brief = Brief::new(target, self.sizes)
            .with_flat(self.flat)
            .with_different(self.different)
            .with_most_solutions(Some(self.solutions).filter(|&most| most < u64::MAX))
            .with_demands(
                (self.buildable || self.interlocking || self.level.is_some()).then_some(demands),
            )
            .with_keep(self.limit.map_or(keep, |limit| limit as usize));
        if let Some(sets) = self.check {
            brief = brief.with_check(sets as usize, self.seed.get());
        }
        // A folder that cannot be made should not cost a long search.
        self.output_folder.as_deref().map(make_folder).transpose()?;
        let runner = LazyCell::new(|| self.run.runner());
        let folder = self.output_folder.as_deref();
        let census = brief.run_after_set_up(|| &runner)?;
        report(census, folder, &runner, &self.output)
    }
}
