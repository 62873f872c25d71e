use std::{fmt, path::PathBuf};

use puzzle_core::question::{Asker, Extent, Question, Report};
use puzzle_core::{Result, output, search::Outcome};
use serde::{Deserialize, Serialize};

use super::start::{Start, read_sound_board};

const USUAL_NAME: &str = "latin-box.html";

/// Write a page to play on, which works offline
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  latin-box play box.txt --output play.html")]
pub struct Play {
    #[command(flatten)]
    #[serde(flatten)]
    start: Start,

    /// The page to write [default: latin-box.html]
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
}

impl Question for Play {
    type Report = Written;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Written>> {
        let start = self.start.load_by(read_sound_board)?;
        let path = match self.output {
            Some(path) => path,
            None => output::check_chosen_name(USUAL_NAME).map(|()| USUAL_NAME.into())?,
        };
        let Outcome { value, ending } =
            crate::play_page(&start.blocks, &start.board, &asker.runner());
        asker.write(&path, |out| out.write_all(&output::sealed(value)))?;
        let file = path.display().to_string();
        Ok(Outcome::new(Written { file }, ending))
    }
}

#[derive(Serialize)]
pub struct Written {
    file: String,
}

impl Report for Written {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        match &*self.file {
            "-" => Ok(()),
            file => writeln!(f, "Wrote {file}. Open it in a browser."),
        }
    }
}
