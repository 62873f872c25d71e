//! Where complete grids come from: a sampler that flags choose, a file or an argument.

use puzzle_core::question::Input;
use puzzle_core::search::{Runner, Stop};
use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize};
use sudoku_board::check::Violation;
use sudoku_board::{BoxShape, Grid};
use sudoku_formats::{Accept, Options, Reader};
use sudoku_uniform::sample::{Fairness, Method, Sampler};

#[derive(clap::Args, Serialize, Deserialize)]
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
    pub fn is_given(&self) -> bool {
        self.method.is_some() || self.steps.is_some() || self.start.is_some()
    }

    pub fn sampler(&self, shape: BoxShape) -> Result<Sampler> {
        let mut sampler = match self.method {
            Some(method) => Sampler::new(shape, method)?,
            None => Sampler::fair(shape),
        };
        if let Some(steps) = self.steps {
            sampler = sampler.with_steps(steps)?;
        }
        match &self.start {
            Some(line) => {
                sampler.with_start(&grid_argument("--start", line, shape, Accept::Solutions)?)
            }
            None => Ok(sampler),
        }
    }
}

/// The one grid that is the value of a flag.
pub fn grid_argument(flag: &str, text: &str, shape: BoxShape, accept: Accept) -> Result<Grid> {
    let reader = Reader::new(
        flag,
        text.as_bytes(),
        Options {
            accept,
            ..Options::new(shape)
        },
    )?;
    match &reader.collect::<Result<Vec<_>>>()?[..] {
        [entry] => Ok(entry
            .puzzle
            .clone()
            .map_err(|fault| fault.to_error(flag))?
            .grid),
        _ => Err(Error::new(format!("{flag} takes one grid"))),
    }
}

/// Hands over the grids of a file, until `take` finds that one is not complete or the runner stops.
/// Passing over a bad line would change the sample unseen, so it is an error.
pub fn each_grid(
    file: &Input,
    shape: BoxShape,
    runner: &Runner,
    mut take: impl FnMut(&Grid) -> Result<(), Violation>,
) -> Result<Option<Stop>> {
    let (name, accept) = (file.name(), Accept::Solutions);
    for entry in Reader::new(
        &name,
        file.open()?,
        Options {
            accept,
            ..Options::new(shape)
        },
    )? {
        if runner.should_stop() {
            return Ok(runner.stopped());
        }
        let entry = entry?;
        let refusal = |fault| {
            Error::new(format!(
                "{name}:{}: not a complete grid: {fault}",
                entry.line
            ))
        };
        take(&entry.puzzle.map_err(|fault| fault.to_error(&name))?.grid).map_err(refusal)?;
    }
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
