//! Where complete grids come from: a sampler that flags choose, a file or an argument.

use std::path::Path;

use puzzle_core::search::{Runner, Stop};
use puzzle_core::{Error, Result};
use serde::Serialize;
use sudoku_gen::check::Violation;
use sudoku_gen::read::{Prefer, Reader};
use sudoku_gen::sample::{Fairness, Method, Sampler};
use sudoku_gen::{BoxShape, Grid};

use super::puzzle_file::report_title;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Sampling {
    /// How to draw [default: exact up to 9×9, markov above]
    #[arg(long)]
    pub method: Option<Method>,

    /// Steps for each grid [default for each cell: markov 4, swap 40, polytope 8]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,

    /// The grid, as one line, from which swap and polytope start
    #[arg(long, value_name = "GRID")]
    start: Option<String>,
}

impl Sampling {
    pub fn sampler(&self, shape: BoxShape) -> Result<Sampler> {
        let mut sampler = match self.method {
            Some(method) => Sampler::new(shape, method)?,
            None => Sampler::fair(shape),
        };
        if let Some(steps) = self.steps {
            sampler = sampler.with_steps(steps)?;
        }
        match &self.start {
            Some(line) => sampler.with_start(&grid_argument("--start", line, shape)?),
            None => Ok(sampler),
        }
    }
}

/// The one grid that is the value of a flag.
pub fn grid_argument(flag: &str, text: &str, shape: BoxShape) -> Result<Grid> {
    let reader = Reader::new(flag, text.as_bytes(), shape).preferring(Prefer::Complete);
    let entries: Vec<_> = reader.collect::<Result<_>>()?;
    match &entries[..] {
        [entry] => entry.grid.clone().map_err(|fault| fault.to_error(flag)),
        _ => Err(Error::new(format!("{flag} takes one grid"))),
    }
}

/// Hands over the grids of a file, until `take` finds that one is not complete or the runner stops.
/// Passing over a bad line would change the sample unseen, so it is an error.
pub fn each_grid(
    path: &Path,
    shape: BoxShape,
    runner: &Runner,
    mut take: impl FnMut(&Grid) -> Result<Result<(), Violation>>,
) -> Result<Option<Stop>> {
    let mut reader = Reader::open(path, shape)?.preferring(Prefer::Complete);
    let name = reader.name().to_owned();
    for entry in &mut reader {
        if runner.should_stop() {
            return Ok(runner.stopped());
        }
        let entry = entry?;
        take(&entry.grid.map_err(|fault| fault.to_error(&name))?)?.map_err(|fault| {
            Error::new(format!(
                "{name}:{}: not a complete grid: {fault}",
                entry.line
            ))
        })?;
    }
    report_title(&reader);
    Ok(None)
}

/// The JSON fields that say where grids came from.
#[derive(Serialize)]
pub struct Origin {
    pub method: Method,
    pub distribution: Fairness,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<u64>,
}

impl From<&Sampler> for Origin {
    fn from(sampler: &Sampler) -> Self {
        let method = sampler.method();
        Self {
            method,
            distribution: method.fairness(),
            steps: sampler.steps(),
        }
    }
}
