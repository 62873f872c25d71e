//! `stats`: the average grid of a method or a file, against the true one.

use std::fmt;
use std::path::{Path, PathBuf};

use puzzle_core::cli::{self, Extent, Output, Run, Seed, Status};
use puzzle_core::search::{Outcome, Runner};
use puzzle_core::{Count, Result};
use serde::Serialize;
use sudoku_gen::BoxShape;
use sudoku_gen::sample::{Method, Sampler};
use sudoku_gen::stats::{Analysis, Sample};

use super::BoxFlag;
use super::sampling::{Origin, Sampling, each_grid};

/// Plain filling is too slow at 9×9, and its bias too faint for the samples that it can draw at 6×6.
const RUNS_THAT_CATCH_FILLING: &str = "to see the bias of random filling, run \
    `sudoku-gen stats --method fill-forced` or `sudoku-gen stats --method fill --box 2x2`";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudoku-gen stats --seed 1
  sudoku-gen stats --method fill-forced --svg bias.svg
  sudoku-gen stats grids.txt")]
pub struct Args {
    /// Complete grids from another generator, instead of drawing them
    #[arg(conflicts_with_all = ["count", "method", "steps", "start"])]
    file: Option<PathBuf>,
    /// How many grids to draw [default: 100 to 1,000,000, by the method's speed]
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    #[command(flatten)]
    size: BoxFlag,
    #[command(flatten)]
    sampling: Sampling,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    output: Output,
    /// Also plot the result in this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Status> {
    let shape = args.size.shape;
    if args.sampling.method == Some(Method::Fill) {
        Sampler::new(shape, Method::Fill)
            .map_err(|refusal| refusal.with_help(RUNS_THAT_CATCH_FILLING))?;
    }
    let sampler = args
        .file
        .is_none()
        .then(|| args.sampling.sampler(shape))
        .transpose()?;
    let (seed, runner) = (args.seed.get(), args.run.runner());
    let (sample, source) = match &sampler {
        Some(sampler) => {
            let count = args.count.unwrap_or_else(|| default_count(sampler));
            let source = format!("the method {}", sampler.method());
            (Sample::draw(sampler, count, seed, &runner), source)
        }
        None => {
            let path = args
                .file
                .as_deref()
                .expect("there is a sampler unless there is a file");
            (
                read(path, shape, &runner)?,
                puzzle_core::input::name_of(path),
            )
        }
    };
    let Outcome {
        value: analysis,
        ending,
    } = Analysis::new(&sample.value, seed, &runner);
    let ending = ending.or(sample.ending.stop());
    let (grids, side) = (Count::from(sample.value.grids()), shape.side());
    let noun = if grids == 1 { "grid" } else { "grids" };
    let caption = format!("{grids:#} {noun} of {side}×{side} from {source}");
    if let Some(path) = &args.svg {
        let caveat = ending
            .caveat()
            .map_or(String::new(), |caveat| format!(". {caveat}"));
        let picture = analysis.plot(
            &format!("{caption}{caveat}"),
            sampler.as_ref().map(Sampler::method),
        );
        cli::write_to(path, |out| out.write_all(picture.as_bytes()))?;
    }
    let report = Report {
        analysis,
        origin: sampler.as_ref().map(Origin::from),
        seed,
        caption,
    };
    args.output.print(&report, &ending)?;
    Ok(Status::of(&ending, true))
}

/// As many grids as take a few seconds at most.
fn default_count(sampler: &Sampler) -> u64 {
    match (sampler.method(), sampler.shape().side()) {
        (Method::Digits, _) | (Method::Fill, 7..) | (Method::Polytope, 10..) => 100,
        (Method::Exact | Method::List | Method::Orbit, _) => 100_000,
        // The bias of filling is faint at this size.
        (Method::Fill, 4) => 1_000_000,
        (_, 17..) => 300,
        (Method::Polytope, _) | (_, 10..) => 1000,
        _ => 10_000,
    }
}

fn read(path: &Path, shape: BoxShape, runner: &Runner) -> Result<Outcome<Sample>> {
    let mut sample = Sample::new(shape);
    let stop = each_grid(path, shape, runner, |grid| Ok(sample.add(grid)))?;
    Ok(Outcome::new(sample, stop))
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    analysis: Analysis,
    #[serde(flatten)]
    origin: Option<Origin>,
    seed: u64,
    #[serde(skip)]
    caption: String,
}

impl cli::Report for Report {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        writeln!(f, "{}\n", self.caption)?;
        writeln!(
            f,
            "{:37} {:>8}  {:^19}  {:<16} {:>7}",
            "", "sample", "95% interval", " uniform", "p"
        )?;
        for finding in self.analysis.findings() {
            let (label, [low, high]) = (finding.statistic.label(), finding.interval);
            let error = match finding.uniform_exact {
                Some(_) => "exact".into(),
                None => format!("±{:.4}", 1.96 * finding.uniform_error),
            };
            let p = match finding.p_value {
                ..0.0001 => "<0.0001".into(),
                p => format!("{p:.4}"),
            };
            let is_biased = finding.is_biased() && self.analysis.is_consistent().is_some();
            write!(
                f,
                "{label:37} {:8.4}  {low:8.4} – {high:<8.4}  ",
                finding.mean
            )?;
            let mark = if is_biased { "  biased" } else { "" };
            writeln!(f, "{:8.4} {error:7} {p:>7}{mark}", finding.uniform)?;
        }
        writeln!(f, "\n{}.", self.analysis.verdict())?;
        if let Some(Origin { method, .. }) = self.origin
            && let Some(caveat) = self.analysis.caveat(method)
        {
            writeln!(f, "{caveat}")?;
            if method == Method::Fill {
                writeln!(f, "This sample is too small: {RUNS_THAT_CATCH_FILLING}.")?;
            }
        }
        Ok(())
    }
}
