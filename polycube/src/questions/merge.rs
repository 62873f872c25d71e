//! `merge`.

use std::path::PathBuf;

use puzzle_core::question::{self, Asker, Effort, Either, Question};
use puzzle_core::search::{self, Outcome, Tally};
use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize};

use super::count::Figures;
use super::design_report::{self, Summary};
use super::disassemble::Surveyed;
use super::per_hole::PerHole;
use crate::assemblies::Findings;
use crate::design::Census;
use crate::{HoleCounts, RawCount};

/// Add up the shards of a count, a design search or a disassembly
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:
  polycube count bedlam --shard 1/2 --json > part-1.json
  polycube count bedlam --shard 2/2 --json > part-2.json
  polycube merge part-1.json part-2.json")]
pub struct MergeShards {
    #[command(flatten)]
    #[serde(flatten)]
    files: question::Merge,

    /// For a design search: write the sets that the shards kept into this folder
    #[arg(short, long, value_name = "DIR", help_heading = "Output")]
    output: Option<PathBuf>,
}

impl Question for MergeShards {
    type Report = Either<Either<Figures, PerHole>, Either<Summary, Surveyed>>;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Self::Report>> {
        use Either::{Left, Right};
        let files = self.files.read()?;
        Ok(
            match (search::shard_kind(&files[0])?.as_str(), self.output) {
                (Census::KIND, folder) => {
                    design_report::report(search::merge(&files)?, folder, asker)?
                        .map(|it| Right(Left(it)))
                }
                (_, Some(_)) => {
                    return Err(Error::new(
                        "--output is only for the shards of `polycube design`",
                    ));
                }
                (Findings::KIND, None) => {
                    Surveyed::merged(search::merge(&files)?).map(|it| Right(Right(it)))
                }
                (HoleCounts::KIND, None) => search::merge::<HoleCounts>(&files)?
                    .map(|it| Left(Right(PerHole::new(&it, None)))),
                (RawCount::KIND, None) => {
                    search::merge::<RawCount>(&files)?.map(|it| Left(Left(it.into())))
                }
                _ => Figures::of(search::merge(&files)?, false).map(|it| Left(Left(it))),
            },
        )
    }
}
