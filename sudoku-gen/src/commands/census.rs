//! `census`: how many grids there are. `merge` adds up its shards.

use std::fmt;

use puzzle_core::cli::{self, Extent, LongRun, Merge, Output, Seed, Status};
use puzzle_core::search::{self, Ending, Outcome};
use puzzle_core::{Count, Error, Result};
use serde::Serialize;
use sudoku_gen::BoxShape;
use sudoku_gen::census::{self, Estimate, Odds, Orbits, Total};

use super::BoxFlag;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudoku-gen census --box 2x3
  sudoku-gen census --no-orbits
  sudoku-gen census --box 4x4 --seed 1")]
pub struct Args {
    #[command(flatten)]
    size: BoxFlag,
    /// Count only the grids, which is instant
    #[arg(long, conflicts_with_all = ["shard", "checkpoint"])]
    no_orbits: bool,
    /// Draws behind the estimate above 9×9
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(100..))]
    count: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    run: LongRun,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
#[command(after_help = "Example:
  sudoku-gen census --shard 1/2 --json > 1.json
  sudoku-gen census --shard 2/2 --json > 2.json
  sudoku-gen merge 1.json 2.json")]
pub struct MergeArgs {
    #[command(flatten)]
    shards: Merge,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Status> {
    let (shape, runner) = (args.size.shape, args.run.runner());
    let report = Report::new(shape, None);
    let Outcome {
        value: report,
        ending,
    } = match report.total {
        Some(_) if args.no_orbits => Outcome::new(report, Ending::default()),
        Some(_) => Orbits::new(shape, &runner)?.map(|orbits| Report::new(shape, Some(&orbits))),
        None if runner.is_recorded() => {
            return Err(Error::new(
                "above 9×9 there is no count of orbits to shard or save",
            ));
        }
        None => Estimate::new(shape, args.count, args.seed.get(), &runner).map(|e| report.with(e)),
    };
    args.output.print(&report, &ending)?;
    Ok(Status::of(&ending, true))
}

pub fn merge(args: MergeArgs) -> Result<Status> {
    let Outcome {
        value: orbits,
        ending,
    } = search::merge::<Orbits>(&args.shards.read()?)?;
    if orbits.count().is_none() {
        return Err(Error::new("the shards don't add up to the whole census"));
    }
    args.output
        .print(&Report::new(orbits.shape(), Some(&orbits)), &ending)?;
    Ok(Status::Answered)
}

#[derive(Serialize)]
struct Report {
    r#box: BoxShape,
    #[serde(flatten)]
    total: Option<Total>,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<Estimate>,
    group_order: Count,
    orbits: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conjugacy_classes: Option<usize>,
    odds: Option<Odds>,
}

impl Report {
    fn new(shape: BoxShape, orbits: Option<&Orbits>) -> Self {
        let total = Total::new(shape);
        Self {
            r#box: shape,
            odds: total
                .as_ref()
                .map(|total| Odds::given(shape, (&total.grids).into())),
            total,
            estimate: None,
            group_order: census::group_order(shape),
            orbits: orbits.and_then(Orbits::count),
            conjugacy_classes: orbits.map(Orbits::classes),
        }
    }

    fn with(self, estimate: Option<Estimate>) -> Self {
        let odds = estimate.map(|estimate| Odds::given(self.r#box, estimate.grids));
        Self {
            estimate,
            odds,
            ..self
        }
    }
}

impl cli::Report for Report {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        writeln!(
            f,
            "{0}×{0} Sudoku, boxes of {1}",
            self.r#box.side(),
            self.r#box
        )?;
        if let Some(Total {
            grids,
            band_classes,
            ..
        }) = &self.total
        {
            writeln!(
                f,
                "grids       {grids:#} (from {band_classes} classes of band)"
            )?;
        }
        if let Some(Estimate {
            grids,
            relative_error,
            samples,
            ..
        }) = self.estimate
        {
            let margin = 196.0 * relative_error;
            let draws = Count::from(samples);
            writeln!(
                f,
                "grids       {grids} ± {margin:.1}% (a 95% estimate from {draws:#} draws)"
            )?;
        }
        writeln!(f, "symmetries  {:#}", self.group_order)?;
        match (&self.orbits, self.conjugacy_classes) {
            (Some(orbits), Some(classes)) => {
                writeln!(
                    f,
                    "orbits      {orbits:#} (from {classes} classes of symmetry)"
                )?;
            }
            (_, Some(_)) => writeln!(f, "orbits      unknown: only part of the sum was done")?,
            _ => {}
        }
        if let Some(Odds {
            random_digits,
            random_rows,
            ..
        }) = self.odds
        {
            writeln!(
                f,
                "odds        {random_digits} for random digits, {random_rows} for random rows"
            )?;
        }
        Ok(())
    }
}
