//! `merge`: the whole result from its shards.

use clap::Args;
use puzzle_core::{
    Result,
    question::{self, Asker, Effort, Either, Question},
    search::{self, Outcome, Tally},
};
use serde::{Deserialize, Serialize};

use super::{count::Total, generate::Sums, shown::Remarks};
use crate::{Counted, generate::Generated};

/// Add up the shards of a `count` or `generate` run
#[derive(Args, Serialize, Deserialize)]
#[command(after_help = "Example:
  cryptarithm generate words.txt --shard 1/2 --json > part1.json
  cryptarithm generate words.txt --shard 2/2 --json > part2.json
  cryptarithm merge part1.json part2.json")]
#[group(id = "merge_command")]
pub struct Merge {
    #[command(flatten)]
    #[serde(flatten)]
    shards: question::Merge,
}

impl Question for Merge {
    type Report = Either<Sums, Total>;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, _: &mut Asker) -> Result<Outcome<Self::Report>> {
        let (files, remarks) = (self.shards.read()?, Remarks::default());
        Ok(match search::shard_kind(&files[0])? == Generated::KIND {
            true => search::merge::<Generated>(&files)?
                .map(Sums::new)
                .map(Either::Left),
            false => search::merge::<Counted>(&files)?
                .map(|counted| Either::Right(Total { counted, remarks })),
        })
    }
}
