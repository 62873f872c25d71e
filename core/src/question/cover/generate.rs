//! `generate`: random puzzles that have exactly one solution.

use std::{fmt, marker::PhantomData, num::NonZeroU64, ops::ControlFlow};

use serde::{Deserialize, Serialize};

use super::{Cover, Encoded, Heading};
use crate::{
    Result,
    exact_cover::Uniqueness,
    puzzle::Propose,
    question::{Asker, Entry, Extent, Question, Report, Seed},
    random,
    search::{Outcome, Runner, Stop},
};

/// Make random puzzles that have exactly one solution
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} generate --size 6 -n 3 --seed 1")]
pub struct Generate<P> {
    /// The size of each puzzle
    #[arg(long, value_name = "N")]
    size: usize,

    /// How many to make [default: 1]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<NonZeroU64>,

    /// Give up when this many proposals in a row have no solution, or several [default: 100000]
    #[arg(long, value_name = "N", help_heading = "Search")]
    patience: Option<u64>,

    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
    #[arg(skip)]
    #[serde(skip)]
    puzzle: PhantomData<P>,
}

impl<P: Propose> Question for Generate<P> {
    type Report = Generated;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Generated>> {
        let (size, patience) = (self.size, self.patience.unwrap_or(100_000));
        let (seed, mut has_given_up) = (asker.seed(&self.seed), false);
        asker.list_data("puzzles", None);
        let stop = asker.runner().stream(
            0..self.count.map_or(1, u64::from),
            || (),
            |(), number, emit, runner| {
                let made = unique::<P>(size, patience, random::rng(seed, number), runner);
                if !runner.should_stop() {
                    _ = emit(made);
                }
            },
            |made| match made {
                Ok(Some(text)) => asker.offer(&Text(text)),
                Ok(None) => {
                    has_given_up = true;
                    ControlFlow::Break(())
                }
                Err(failure) => asker.fail(failure),
            },
        );
        let stop = has_given_up.then_some(Stop::Patience).or(stop);
        Ok(Outcome::new(Generated { seed }, stop))
    }
}

/// The text of the first proposal that has one solution.
fn unique<P: Propose>(
    size: usize,
    patience: u64,
    mut rng: random::Generator,
    runner: &Runner,
) -> Result<Option<String>> {
    for _ in (0..patience).take_while(|_| !runner.should_stop()) {
        let cover = Encoded::new(P::propose(size, &mut rng)?)?;
        if let Ok(Uniqueness::One(only)) = cover.solver().on(runner).position().uniqueness() {
            cover.show(Heading::Goal, only.indices()).check()?;
            return Ok(Some(cover.puzzle().to_string()));
        }
    }
    Ok(None)
}

/// A puzzle, with an empty line after it.
#[derive(Serialize)]
struct Text(String);

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0)
    }
}

impl Entry for Text {}

/// The report of [`Generate`].
#[derive(Debug, Serialize)]
pub struct Generated {
    /// The seed that makes them again.
    pub seed: u64,
}

impl Report for Generated {
    fn text(&self, _: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        Ok(())
    }
}
