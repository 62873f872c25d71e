//! `count` and `merge`: how many least solutions there are.

use serde::{Deserialize, Serialize};

use super::{
    flags::Flags,
    nouns::{Pose, Sets},
    report::{Least, proved},
};
use crate::{
    Result,
    hitting_set::MinimaCount,
    question::{Asker, Effort, Merge, Question},
    search::{self, Outcome},
};

/// Count the least solutions
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} count puzzle.txt")]
pub struct Count<P: Pose> {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: P,
    #[command(flatten)]
    #[serde(flatten)]
    flags: Flags,
}

impl<P: Pose> Question for Count<P> {
    type Report = Least;
    const EFFORT: Effort = Effort::Job;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Least>> {
        count(&self.puzzle.pose()?, &self.flags, asker)
    }
}

/// Counts the least solutions, as a job. The count is 0 until the minimum is proved.
pub fn count(sets: &impl Sets, flags: &Flags, asker: &mut Asker) -> Result<Outcome<Least>> {
    let (problem, options, runner) = (sets.remaining()?, flags.options(), asker.runner());
    let Outcome { value, ending } = problem.solve(&options, &runner)?;
    let mut found = Outcome::new(Least::new(sets, value)?, ending);
    found.value.count = Some(crate::Count::default());
    if let Some(best) = proved(&found)? {
        let Outcome { value, ending } = problem.count_minima(best, &options, &runner)?;
        (found.value.count, found.ending) = (Some(value.count), ending);
    }
    Ok(found)
}

/// Add up the shards of a count
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} merge part-*.json")]
pub struct MergeCounts {
    #[command(flatten)]
    #[serde(flatten)]
    shards: Merge,
}

impl Question for MergeCounts {
    type Report = Least;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, _: &mut Asker) -> Result<Outcome<Least>> {
        let merged = search::merge::<MinimaCount>(&self.shards.read()?)?;
        Ok(merged.map(|MinimaCount { size, cost, count }| Least {
            size: Some(size),
            cost,
            lower_bound: cost.map_or(Some(size), |cost| cost.try_into().ok()),
            optimal: true,
            count: Some(count),
            best: None,
        }))
    }
}
