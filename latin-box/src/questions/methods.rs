use std::{num::NonZeroU64, path::PathBuf};

use puzzle_core::question::{Asker, Question, Seed};
use puzzle_core::{Error, ErrorKind, Result, random, search::Outcome};
use serde::{Deserialize, Serialize};

use super::start::BoxChoice;
use crate::methods::{Goal, Race, Rules, race};

/// Race eight methods that a person could follow
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  latin-box methods --svg race.svg")]
pub struct Methods {
    #[command(flatten)]
    #[serde(flatten)]
    blocks: BoxChoice,

    /// Race on N random boxes of the same order instead
    #[arg(long, value_name = "N")]
    random: Option<NonZeroU64>,

    /// What the methods must do [default: all up to order 6, or 4 with --no-fixing; else first]
    #[arg(long, value_enum)]
    goal: Option<Goal>,

    /// Do not fix the numbers of the first row and column
    #[arg(long)]
    #[serde(default)]
    no_fixing: bool,

    /// Also draw the results in this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl Question for Methods {
    type Report = Race;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Race>> {
        let blocks = self.blocks.load()?;
        let order = blocks.order();
        let can_find_all = order <= if self.no_fixing { 4 } else { 6 };
        let goal = (self.goal).unwrap_or(if can_find_all { Goal::All } else { Goal::First });
        if goal == Goal::DeadRows && order > 7 {
            let error = Error::new("dead rows can be raced only up to order 7");
            return Err(error.with_kind(ErrorKind::Limit));
        }
        let (rules, runner) = (Rules::new(goal, !self.no_fixing), asker.runner());
        let outcome = match self.random {
            None => race([blocks].into_iter(), rules, &runner),
            Some(boxes) => {
                let seed = asker.seed(&self.seed);
                let draw = |index| crate::random_box(order, &mut random::rng(seed, index));
                race((0..boxes.get()).flat_map(draw), rules, &runner)
            }
        };
        if !outcome.value.agree {
            return Err(Error::new("the methods disagree").with_kind(ErrorKind::Internal));
        } else if let Some(path) = &self.svg {
            let chart = outcome.value.chart(outcome.ending.caveat().as_deref());
            asker.write(path, |out| out.write_all(chart.as_bytes()))?;
        }
        Ok(outcome)
    }
}
