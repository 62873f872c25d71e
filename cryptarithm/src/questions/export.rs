//! `export`: the merge method's problem, for another solver.

use clap::{Args, ValueEnum};
use puzzle_core::{
    Result,
    question::{Asker, Destination, Question},
    search::Outcome,
};
use serde::{Deserialize, Serialize};

use super::posed::Posed;
use crate::Solver;

/// Write a puzzle as exact cover with colours, as the merge method states it
#[derive(Args, Serialize, Deserialize)]
#[command(
    after_help = "Example:\n  cryptarithm export \"square(ONE)\" \"square(TWO) or cube(TWO)\" -o squares.dlx"
)]
pub struct Export {
    #[command(flatten)]
    #[serde(flatten)]
    posed: Posed,

    /// The format to write
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    #[serde(default)]
    format: Format,

    #[command(flatten)]
    #[serde(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, Default, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    /// The text of Knuth's DLX programs
    #[default]
    Dlx,
}

impl Question for Export {
    type Report = ();
    const HAS_JSON: bool = false;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<()>> {
        let (solver, runner) = (Solver::new(&self.posed.whole(asker)?)?, asker.runner());
        let text = match self.format {
            Format::Dlx => solver.to_dlx(&runner)?,
        };
        let Some(text) = text else {
            asker.inform("Stopped before the assignments were listed; nothing was written.");
            return Ok(Outcome::new((), runner.stopped()));
        };
        asker.write(self.destination.path(), |out| {
            out.write_all(text.as_bytes())
        })?;
        Ok(Outcome::new((), None))
    }
}
