//! `census`: how many grids there are. `merge` adds up its shards.

use std::fmt;

use puzzle_core::question::{self, Asker, Effort, Extent, Merge, Question, Seed};
use puzzle_core::search::{self, Outcome};
use puzzle_core::{Count, Error, Result};
use serde::{Deserialize, Serialize};
use sudoku_board::BoxShape;
use sudoku_uniform::census::{self, Estimate, Odds, Orbits, Total};

use super::flags::Size;

#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  sudoku-gen census --box 2x3
  sudoku-gen census --no-orbits
  sudoku-gen census --box 4x4 --seed 1")]
pub struct Census {
    #[command(flatten)]
    #[serde(flatten)]
    size: Size,
    /// Count only the grids, which is instant
    #[arg(long)]
    #[serde(default)]
    no_orbits: bool,
    /// Draws behind the estimate above 9×9 [default: 10000]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u64>,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:
  sudoku-gen census --shard 1/2 --json > 1.json
  sudoku-gen census --shard 2/2 --json > 2.json
  sudoku-gen merge 1.json 2.json")]
pub struct MergeCensus {
    #[command(flatten)]
    #[serde(flatten)]
    shards: Merge,
}

impl Question for Census {
    type Report = Report;
    const EFFORT: Effort = Effort::Job;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Report>> {
        let (shape, runner) = (self.size.with_boxes()?, asker.runner());
        let (report, draws) = (Report::new(shape, None), self.count.unwrap_or(10_000));
        if runner.is_recorded() && (report.total.is_none() || self.no_orbits) {
            return Err(Error::new(
                "only a count of orbits, up to 9×9, can be sharded or saved",
            ));
        } else if draws < 100 {
            return Err(Error::new("an estimate takes at least 100 draws"));
        }
        Ok(match report.total {
            Some(_) if self.no_orbits => Outcome::new(report, None),
            Some(_) => Orbits::new(shape, &runner)?.map(|orbits| Report::new(shape, Some(&orbits))),
            None => {
                Estimate::new(shape, draws, asker.seed(&self.seed), &runner).map(|e| report.with(e))
            }
        })
    }
}

impl Question for MergeCensus {
    type Report = Report;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, _: &mut Asker) -> Result<Outcome<Report>> {
        let merged = search::merge::<Orbits>(&self.shards.read()?)?;
        if merged.value.count().is_none() {
            return Err(Error::new("the shards don't add up to the whole census"));
        }
        Ok(merged.map(|orbits| Report::new(orbits.shape(), Some(&orbits))))
    }
}

#[derive(Serialize)]
pub struct Report {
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

impl question::Report for Report {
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
