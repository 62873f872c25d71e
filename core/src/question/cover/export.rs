//! `export`: the problem, for another solver.

use serde::{Deserialize, Serialize};

use super::LoadCover;
use crate::{
    Result,
    puzzle::ExactCover,
    question::{Asker, Destination, Effort, Load, Question},
    search::Outcome,
};

/// Write the problem as DLX, for another solver
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} export puzzle.txt --output puzzle.dlx")]
pub struct Export<L: Load> {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: L,
    #[command(flatten)]
    #[serde(flatten)]
    destination: Destination,
}

impl<L: LoadCover> Question for Export<L> {
    type Report = ();
    const EFFORT: Effort = Effort::Instant;
    const HAS_JSON: bool = false;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<()>> {
        let problem = self.puzzle.load()?.encode()?;
        problem.dlx_warning().iter().for_each(|it| asker.warn(it));
        let name = |item: &_| format!("{item:?}");
        asker.write(self.destination.path(), |out| problem.write_dlx(out, name))?;
        Ok(Outcome::new((), None))
    }
}
