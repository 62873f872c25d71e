//! `sample`: exactly uniform solutions.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cover, Heading, Memory, Method, Pose, offer};
use crate::{
    Error, ErrorKind, Result, counted,
    exact_cover::Solver,
    question::{Asker, Extent, Question, Report, Seed},
    search::Outcome,
};

/// Samples are held until all are drawn, at about a hundred bytes each.
pub const MOST_SAMPLES: u64 = 1_000_000;

/// Draw solutions, each exactly as likely as any other
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} sample puzzle.txt -n 5 --seed 1")]
pub struct Sample<P: Pose> {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: P,

    /// How many to draw. The draws are independent, so they can repeat [default: 1]
    #[arg(short = 'n', long, alias = "number", value_name = "N")]
    count: Option<u64>,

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

impl<P: Pose> Question for Sample<P> {
    type Report = Drawn;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Drawn>> {
        let cover = self.puzzle.pose(asker)?;
        let solver = self.memory.apply(&self.method.apply(&cover.solver()));
        sample(&cover, &solver, self.count.unwrap_or(1), &self.seed, asker)
    }
}

/// Lists `count` uniform samples of the solutions of `solver`.
pub fn sample<C: Cover>(
    cover: &C,
    solver: &Solver<C::Choice>,
    count: u64,
    seed: &Seed,
    asker: &mut Asker,
) -> Result<Outcome<Drawn>> {
    if !(1..=MOST_SAMPLES).contains(&count) {
        let refusal = format!("the number of samples is 1 to {MOST_SAMPLES}, not {count}");
        return Err(Error::new(refusal).with_kind(ErrorKind::Limit));
    }
    let seed = asker.seed(seed);
    let outcome = solver.on(&asker.runner()).sample(count as usize, seed);
    asker.list("solutions", None);
    Ok(outcome.map(|samples| {
        let drawn = samples.len();
        offer(cover, samples, |it, _| Heading::Sample(it), asker);
        Drawn { drawn, seed }
    }))
}

/// The report of [`sample`].
#[derive(Debug, Serialize)]
pub struct Drawn {
    #[serde(skip)]
    drawn: usize,
    /// The seed that draws them again.
    pub seed: u64,
}

impl Report for Drawn {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let samples = counted(self.drawn, "sample", "samples");
        match self.drawn {
            0 if extent.is_whole() => writeln!(f, "{}", extent.none_found()),
            0 => writeln!(
                f,
                "Nothing was drawn: a uniform sample needs the whole count."
            ),
            _ => writeln!(f, "{samples}, exactly uniform"),
        }
    }

    fn is_found(&self) -> bool {
        self.drawn > 0
    }
}
