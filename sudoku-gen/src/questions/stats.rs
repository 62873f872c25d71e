//! `stats`: the average grid of a method or a file, against the true one.

use std::{fmt, num::NonZeroU64, path::PathBuf};

use puzzle_core::question::{self, Asker, Extent, Input, Question, Seed};
use puzzle_core::search::Outcome;
use puzzle_core::{Count, Error, Result};
use serde::{Deserialize, Serialize};
use sudoku_uniform::sample::{Method, Sampler};
use sudoku_uniform::stats::{Analysis, Sample};

use super::flags::Size;
use super::sampling::{Origin, Sampling, each_grid};

/// Plain filling is too slow at 9×9, and its bias too faint for the samples that it can draw at 6×6.
const RUNS_THAT_CATCH_FILLING: &str = "to see the bias of random filling, run \
    `sudoku-gen stats --method fill-forced` or `sudoku-gen stats --method fill --box 2x2`";

#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  sudoku-gen stats --seed 1
  sudoku-gen stats --method fill-forced --svg bias.svg
  sudoku-gen stats grids.txt")]
pub struct Stats {
    /// Complete grids from another generator, instead of drawing them
    file: Option<Input>,
    /// How many grids to draw [default: 100 to 1,000,000, by the method's speed]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<NonZeroU64>,
    #[command(flatten)]
    #[serde(flatten)]
    size: Size,
    #[command(flatten)]
    #[serde(flatten)]
    sampling: Sampling,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
    /// Also plot the result in this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
}

impl Question for Stats {
    type Report = Report;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Report>> {
        let shape = self.size.with_boxes()?;
        let ending = self.svg.as_ref().and_then(|it| it.extension());
        if ending.is_some_and(|it| !it.eq_ignore_ascii_case("svg")) {
            return Err(Error::new("the plot is an SVG file").with_help("end its name with .svg"));
        } else if self.file.is_some() && (self.count.is_some() || self.sampling.is_given()) {
            return Err(Error::new(
                "the grids of a file take no count, method, steps or start",
            ));
        } else if self.sampling.method == Some(Method::Fill) {
            Sampler::new(shape, Method::Fill)
                .map_err(|it| it.with_help(RUNS_THAT_CATCH_FILLING))?;
        }
        let (sample, source, origin, seed) = if let Some(file) = &self.file {
            let mut sample = Sample::new(shape);
            let stop = each_grid(file, shape, &asker.runner(), |grid| sample.add(grid))?;
            (
                Outcome::new(sample, stop),
                file.name(),
                None,
                asker.seed(&self.seed),
            )
        } else {
            let (sampler, seed) = (self.sampling.sampler(shape)?, asker.seed(&self.seed));
            let count = self
                .count
                .map_or_else(|| default_count(&sampler), u64::from);
            let sample = Sample::draw(&sampler, count, seed, &asker.runner());
            (
                sample,
                format!("the method {}", sampler.method()),
                Some(Origin::from(&sampler)),
                seed,
            )
        };
        let Outcome {
            value: analysis,
            ending,
        } = Analysis::new(&sample.value, seed, &asker.runner());
        let (ending, side) = (ending.or(sample.ending.stop()), shape.side());
        let grids = puzzle_core::counted(Count::from(sample.value.grids()), "grid", "grids");
        let caption = format!("{grids} of {side}×{side} from {source}");
        let caveat = ending
            .caveat()
            .map_or(String::new(), |it| format!(". {it}"));
        let plot = analysis.plot(
            &format!("{caption}{caveat}"),
            origin.as_ref().map(|it| it.method),
        );
        (self.svg.iter())
            .try_for_each(|path| asker.write(path, |out| out.write_all(plot.as_bytes())))?;
        Ok(Outcome::new(
            Report {
                analysis,
                origin,
                seed,
                caption,
                plot,
            },
            ending,
        ))
    }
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

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    analysis: Analysis,
    #[serde(flatten)]
    origin: Option<Origin>,
    seed: u64,
    #[serde(skip)]
    caption: String,
    #[serde(skip)]
    plot: String,
}

impl question::Report for Report {
    fn picture(&self) -> Option<String> {
        Some(self.plot.clone())
    }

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
