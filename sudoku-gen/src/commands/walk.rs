//! `walk`: where the swap walk can and cannot go.

use std::fmt;
use std::path::PathBuf;

use itertools::Itertools;
use puzzle_core::cli::{self, Extent, Output, Run, Seed, Status};
use puzzle_core::search::Outcome;
use puzzle_core::{Count, Error, Result};
use serde::Serialize;
use sudoku_gen::check::Violation;
use sudoku_gen::walk::{self, Component, Split};
use sudoku_gen::{BoxShape, Grid};

use super::BoxFlag;
use super::sampling::{each_grid, grid_argument};

#[derive(clap::Args)]
#[command(
    after_help = "A grid is entwined if every two digits form a single cycle, so that the walk \
can only relabel it.

Examples:
  sudoku-gen walk --box 2x3      the components, up to 6×6
  sudoku-gen walk --seed 1       find an entwined grid, at 8×8 or 9×9
  sudoku-gen walk grids.txt      test grids of any size"
)]
pub struct Args {
    /// Test the complete grids in this file
    file: Option<PathBuf>,
    /// Test this grid, given as one line
    #[arg(long, conflicts_with = "file")]
    grid: Option<String>,
    #[command(flatten)]
    size: BoxFlag,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status> {
    let shape = args.size.shape;
    if args.file.is_some() || args.grid.is_some() {
        test(&args)
    } else if shape.side() <= 6 {
        args.output.print_whole(&Components::new(shape)?)?;
        Ok(Status::Answered)
    } else {
        let Outcome { value, ending } =
            walk::find_entwined(shape, args.seed.get(), &args.run.runner())?;
        let tested = value.as_ref().map(Tested::new).transpose();
        let found =
            tested.map_err(|fault| Error::new(format!("the search went wrong: {fault}")))?;
        let report = Search {
            r#box: shape,
            found,
        };
        args.output.print(&report, &ending)?;
        Ok(Status::of(&ending, report.found.is_some()))
    }
}

fn test(args: &Args) -> Result<Status> {
    let (mut list, mut entwined) = (args.output.list("grids"), 0);
    let mut print = |grid: &Grid| match Tested::new(grid) {
        Ok(tested) => {
            entwined += u64::from(tested.entwined);
            list.push(&tested).map(Ok)
        }
        Err(fault) => Ok(Err(fault)),
    };
    let mut stop = None;
    if let Some(path) = &args.file {
        stop = each_grid(path, args.size.shape, &args.run.runner(), print)?;
    } else if let Some(line) = &args.grid {
        print(&grid_argument("--grid", line, args.size.shape)?)?
            .map_err(|fault| Error::new(format!("--grid is not a complete grid: {fault}")))?;
    }
    let ending = stop.into();
    list.finish_lines(&serde_json::json!({ "entwined": entwined }), &ending)?;
    Ok(Status::of(&ending, true))
}

#[derive(Serialize)]
struct Tested {
    grid: Grid,
    entwined: bool,
    splits: Vec<Split>,
}

impl Tested {
    fn new(grid: &Grid) -> Result<Self, Violation> {
        let splits = walk::splits(grid)?;
        Ok(Self {
            grid: grid.clone(),
            entwined: splits.is_empty(),
            splits,
        })
    }
}

impl fmt::Display for Tested {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.grid.shape().side();
        let pairs = side * (side - 1) / 2;
        match self.splits.first() {
            None => writeln!(
                f,
                "entwined: each of the {pairs} pairs of digits is a single cycle"
            ),
            Some(Split {
                digits: [a, b],
                cycles,
                ..
            }) => writeln!(
                f,
                "not entwined: {a} and {b} form {cycles} cycles; {} of the {pairs} pairs split",
                self.splits.len()
            ),
        }
    }
}

#[derive(Serialize)]
struct Search {
    r#box: BoxShape,
    found: Option<Tested>,
}

impl cli::Report for Search {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        match &self.found {
            Some(found) => write!(f, "{}\n{found}", found.grid),
            None if extent.is_whole() => {
                writeln!(f, "No grid with boxes of {} is entwined.", self.r#box)
            }
            None => writeln!(f, "No entwined grid was found."),
        }
    }
}

#[derive(Serialize)]
struct Components {
    r#box: BoxShape,
    grids: u64,
    entwined: u64,
    components: Vec<Component>,
    polytope_components: usize,
}

impl Components {
    fn new(shape: BoxShape) -> Result<Self> {
        let components = walk::components(shape, walk::Walk::Swap)?;
        Ok(Self {
            r#box: shape,
            grids: components.iter().map(|component| component.grids).sum(),
            entwined: components
                .iter()
                .filter(|c| c.entwined)
                .map(|c| c.grids)
                .sum(),
            components,
            polytope_components: walk::components(shape, walk::Walk::Polytope)?.len(),
        })
    }
}

impl fmt::Display for Components {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grids, side) = (Count::from(self.grids), self.r#box.side());
        writeln!(f, "The swap walk on the {grids:#} grids of {side}×{side}\n")?;
        writeln!(f, "components  grids in each  least grid")?;
        for (alike, first) in self
            .components
            .iter()
            .dedup_by_with_count(|a, b| a.grids == b.grids)
        {
            let size = format!("{:#}", Count::from(first.grids));
            writeln!(f, "{alike:10}  {size:>13}  {}", first.least)?;
        }
        writeln!(f, "\nEntwined grids: {:#}", Count::from(self.entwined))?;
        writeln!(
            f,
            "Components of the polytope walk: {}",
            self.polytope_components
        )
    }
}
