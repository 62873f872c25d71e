use puzzle_core::question::{Asker, Destination, Effort, Load, Question};
use puzzle_core::{Result, search::Outcome};
use serde::{Deserialize, Serialize};

use super::Start;

/// Write the exact cover problem for another solver; from an empty tray, that of the reduced boards
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  latin-box export --output father.dlx")]
pub struct Export {
    #[command(flatten)]
    #[serde(flatten)]
    start: Start,

    /// The format to write
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    #[serde(default)]
    format: Format,

    #[command(flatten)]
    #[serde(flatten)]
    destination: Destination,
}

#[derive(Clone, Default, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    /// Knuth's exact cover text, with multiplicities
    #[default]
    Dlx,
}

impl Question for Export {
    type Report = ();
    const EFFORT: Effort = Effort::Instant;
    const HAS_JSON: bool = false;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<()>> {
        let start = self.start.load()?;
        asker.write(self.destination.path(), |out| match self.format {
            Format::Dlx => crate::write_dlx(&start.blocks, &start.board, out),
        })?;
        Ok(Outcome::new((), None))
    }
}
