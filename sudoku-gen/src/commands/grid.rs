//! `grid`: random complete grids.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use puzzle_core::cli::{self, Output, Run, Seed, Status};
use puzzle_core::search::Stop;
use puzzle_core::{Result, random};
use serde::Serialize;
use sudoku_gen::generate::VariantSampler;
use sudoku_gen::sample::Fairness;
use sudoku_gen::{BoxShape, Grid, Puzzle, Variant, check};

use super::sampling::{Origin, Sampling};
use super::{BoxFlag, Rules};

/// How long to look for one grid of a variant, since some combinations have none.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[command(mut_args(|flag| match flag.get_long() {
    Some("method" | "steps" | "start") => flag.conflicts_with_all(["variants", "regions"]),
    _ => flag,
}))]
#[command(after_help = "Examples:
  sudoku-gen grid -n 1000 --seed 1
  sudoku-gen grid --box 2x3 --method orbit
  sudoku-gen grid --variant windoku")]
pub struct Args {
    /// How many grids
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    size: BoxFlag,
    #[command(flatten)]
    sampling: Sampling,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Fields {
    r#box: BoxShape,
    #[serde(flatten)]
    origin: Origin,
    seed: u64,
}

pub fn run(args: Args) -> Result<Status> {
    if !args.rules.variants().is_empty() {
        return run_variant(&args);
    }
    let sampler = args.sampling.sampler(args.size.shape)?;
    if let Some(caveat) = sampler.method().caveat() {
        cli::inform(caveat);
    }
    let seed = args.seed.get();
    let mut list = args.output.list("grids");
    let mut printed = Ok(());
    let stop = sampler.draw_many(
        args.count,
        seed,
        &args.run.runner(),
        |lines: &mut Vec<u8>, grid: Grid| {
            check::complete(&grid).expect("a grid obeys the rules");
            grid.push_line(lines);
        },
        |lines| {
            printed = if args.output.is_json() {
                String::from_utf8_lossy(&lines)
                    .lines()
                    .try_for_each(|line| list.push(&line))
            } else {
                // Formatting a line would take as long as drawing it, so batches go out whole.
                cli::write_to("-", |out| out.write_all(&lines))
            };
            if printed.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        },
    );
    printed?;
    let ending = stop.into();
    list.finish_lines(
        &Fields {
            r#box: sampler.shape(),
            origin: (&sampler).into(),
            seed,
        },
        &ending,
    )?;
    Ok(Status::of(&ending, true))
}

#[derive(Serialize)]
struct VariantFields {
    r#box: BoxShape,
    variants: Vec<Variant>,
    distribution: Fairness,
    seed: u64,
}

#[derive(Serialize)]
struct Line(Puzzle);

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0)
    }
}

fn run_variant(args: &Args) -> Result<Status> {
    let (shape, variants) = (args.size.shape, args.rules.variants());
    let sampler = VariantSampler::new(shape, &variants, args.rules.regions.as_deref())?;
    if sampler.fairness() != Fairness::Uniform {
        cli::inform("biased: the search favours some grids of this variant");
    }
    let (seed, mut list, mut failure) = (args.seed.get(), args.output.list("grids"), None);
    let stop = args.run.runner().stream(
        0..args.count,
        || (),
        |(), number, emit, runner| {
            let timed = runner.child().with_time_limit(PATIENCE);
            let full = sampler.draw(&mut random::rng(seed, number), &timed);
            let stop = || runner.stopped().or(timed.stopped().map(|_| Stop::Patience));
            let _ = emit(full.ok_or_else(stop));
        },
        |full| match full {
            Ok(full) => {
                check::puzzle_solution(&full, full.grid()).expect("a grid obeys the rules");
                list.offer(&Line(full))
            }
            Err(stop) => {
                failure = Some(stop);
                ControlFlow::Break(())
            }
        },
    );
    let (ending, has_grids) = (failure.unwrap_or(stop).into(), failure != Some(None));
    if !has_grids {
        cli::inform("No grid obeys these rules.");
    }
    let fields = VariantFields {
        r#box: shape,
        variants,
        distribution: sampler.fairness(),
        seed,
    };
    list.finish_lines(&fields, &ending)?;
    Ok(Status::of(&ending, has_grids))
}
