//! `estimate`: the size of the tree, and the time of a count.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Memory, Method, Pose, solver_of};
use crate::{
    Count, Result,
    exact_cover::{self, Rule},
    question::{Asker, Extent, Question, Report, Seed},
    search::Outcome,
};

/// Estimate the size of the search tree, and the time of a count
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} estimate puzzle.txt --seed 1")]
pub struct Estimate<P: Pose> {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: P,
    #[command(flatten)]
    #[serde(flatten)]
    method: Method,
    #[command(flatten)]
    #[serde(flatten)]
    memory: Memory,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl<P: Pose> Question for Estimate<P> {
    type Report = Estimated;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Estimated>> {
        let cover = self.puzzle.pose(asker)?;
        let solver = solver_of(&cover, self.puzzle.is_up_to_symmetry())?;
        let (solver, runner) = (
            self.memory.apply(&self.method.apply(&solver)),
            asker.runner(),
        );
        let report = Estimated {
            estimate: solver.on(&runner).estimate(asker.seed(&self.seed)),
            threads: runner.threads(),
        };
        Ok(Outcome::new(report, runner.stopped()))
    }
}

/// The report of [`Estimate`].
#[derive(Debug, Serialize)]
pub struct Estimated {
    /// The figures.
    #[serde(flatten)]
    pub estimate: exact_cover::Estimate,
    #[serde(skip)]
    threads: usize,
}

impl Report for Estimated {
    /// An estimate claims nothing whole, however the run ended.
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        let Self { estimate, threads } = self;
        let (nodes, error) = (
            rough(estimate.nodes),
            (100.0 * estimate.relative_error).ceil(),
        );
        writeln!(
            f,
            "Nodes:      {nodes} (±{error:.0}%, from {:#} probes)",
            Count::from(estimate.probes)
        )?;
        match &estimate.count {
            Some(count) => writeln!(f, "Solutions:  exactly {count:#}, by the frontier")?,
            None if estimate.solutions == 0.0 => writeln!(f, "Solutions:  none met by the probes")?,
            None => writeln!(f, "Solutions:  {}", rough(estimate.solutions))?,
        }
        let method = match estimate.rule {
            _ if estimate.memo => "the frontier",
            Rule::Sweep => "tree search, by a sweep",
            _ => "tree search, by fewest options",
        };
        writeln!(f, "Method:     {method}")?;
        write!(
            f,
            "Time:       {} on one thread",
            duration(estimate.seconds)
        )?;
        if *threads > 1 && estimate.seconds > 1.0 {
            write!(
                f,
                ", {} on {threads}",
                duration(estimate.seconds / *threads as f64)
            )?;
        }
        writeln!(f)
    }
}

/// A figure with two significant digits.
fn rough(figure: f64) -> String {
    match figure {
        ..1e9 => {
            let step = 10_u64.pow((figure.round() as u64).max(10).ilog10() - 1);
            format!(
                "about {:#}",
                Count::from((figure / step as f64).round() as u64 * step)
            )
        }
        ..1e300 => format!("about {figure:.1e}"),
        _ => "more than 1e300".to_owned(),
    }
}

fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] = [
        (31_557_600.0, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
    ];
    match UNITS
        .into_iter()
        .find(|(length, _)| seconds >= 2.0 * length)
    {
        Some(_) if seconds > 1e290 => "more than 1e280 years".to_owned(),
        Some((length, unit)) => format!("{} {unit}", rough(seconds / length)),
        None if seconds < 0.1 => "under 0.1 seconds".to_owned(),
        None if seconds < 10.0 => format!("about {seconds:.1} seconds"),
        None => format!("{} seconds", rough(seconds)),
    }
}
