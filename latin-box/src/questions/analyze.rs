use std::{fmt, num::NonZeroU64};

use puzzle_core::question::{Asker, Extent, Question, Report, Seed};
use puzzle_core::{Result, search::Outcome};
use serde::{Deserialize, Serialize};

use super::start::BoxChoice;
use crate::analyze::{Analysis, Survey, analyze, survey};

/// Study a box: its kinds, symmetries, rows and boards
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  latin-box analyze --random 2000 --seed 1")]
pub struct Analyze {
    #[command(flatten)]
    #[serde(flatten)]
    blocks: BoxChoice,

    /// Also study N random boxes of the same order: how many have a symmetry?
    #[arg(long, value_name = "N")]
    random: Option<NonZeroU64>,

    /// Go through every board even of a large box, up to order 9, which can take days
    #[arg(long)]
    #[serde(default)]
    exhaustive: bool,

    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl Question for Analyze {
    type Report = Study;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Study>> {
        let (blocks, runner) = (self.blocks.load()?, asker.runner());
        let survey =
            |n: NonZeroU64| survey(blocks.order(), n.get(), asker.seed(&self.seed), &runner);
        let survey = self.random.map(survey).transpose()?;
        let Outcome { value, ending } = analyze(&blocks, self.exhaustive, &runner);
        let ending = ending.or(survey.as_ref().and_then(|survey| survey.ending.stop()));
        let study = Study {
            analysis: value,
            random: survey.map(|survey| survey.value),
        };
        Ok(Outcome::new(study, ending))
    }
}

#[derive(Serialize)]
pub struct Study {
    #[serde(flatten)]
    analysis: Analysis,
    #[serde(skip_serializing_if = "Option::is_none")]
    random: Option<Survey>,
}

impl Report for Study {
    // A run cut short leaves out the parts that need every board, and counts the boxes it studied.
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        write!(f, "{}", self.analysis)?;
        (self.random.iter()).try_for_each(|survey| write!(f, "{survey}"))
    }
}
