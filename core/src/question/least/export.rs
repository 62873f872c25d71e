//! `export`: the problem, for another solver.

use serde::{Deserialize, Serialize};

use super::nouns::{Pose, Sets};
use crate::{
    Result, hitting_set,
    question::{Asker, Destination, Effort, Question},
    search::Outcome,
};

/// Write the hitting-set problem for another solver
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} export puzzle.txt --format lp -o puzzle.lp")]
pub struct Export<P: Pose> {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: P,

    /// The format to write
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    #[serde(default)]
    format: hitting_set::Export,

    #[command(flatten)]
    #[serde(flatten)]
    destination: Destination,
}

impl<P: Pose> Question for Export<P> {
    type Report = ();
    const EFFORT: Effort = Effort::Instant;
    const HAS_JSON: bool = false;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<()>> {
        let sets = self.puzzle.pose()?;
        let [with, without] = sets.position();
        let problem = sets.named()?.restricted(with, without)?;
        asker.write(self.destination.path(), |out| {
            problem.write(self.format, out)
        })?;
        Ok(Outcome::new((), None))
    }
}
