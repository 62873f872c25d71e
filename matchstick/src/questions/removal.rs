//! A removal as text, as a picture and in files.

use std::{fmt, path::PathBuf, sync::Arc};

use puzzle_core::puzzle::Puzzle as _;
use puzzle_core::question::{Asker, Entry};
use puzzle_core::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};

use crate::render::{Picture, listed};
use crate::{Match, Puzzle};

#[derive(Serialize)]
#[serde(transparent)]
pub struct Removal {
    pub removed: Vec<Match>,
    #[serde(skip)]
    pub puzzle: Arc<Puzzle>,
}

impl Removal {
    pub fn view(&self) -> Picture<'_> {
        Picture::new(self.puzzle.figure(), &self.removed)
    }
}

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.view(), listed("Remove:", &self.removed))
    }
}

impl Entry for Removal {
    fn check(&self) -> Result<()> {
        let refusal = || Error::new(format!("the checker refuses the removal\n{self}"));
        let passes = self.puzzle.check(&self.removed).then_some(());
        passes.ok_or_else(|| refusal().with_kind(ErrorKind::Internal))
    }

    fn picture(&self) -> Option<String> {
        Some(self.view().svg(""))
    }
}

#[derive(clap::Args, Serialize, Deserialize)]
pub(super) struct Files {
    /// Draw the removal in this SVG file too
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,

    /// Write what remains to this file too, as a drawing that `check` reads
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
}

impl Files {
    pub fn save(&self, removal: &Removal, caption: &str, asker: &mut Asker) -> Result<()> {
        let picture = removal.view();
        if let Some(path) = &self.svg {
            asker.write(path, |file| file.write_all(picture.svg(caption).as_bytes()))?;
        }
        let Some(path) = &self.output else {
            return Ok(());
        };
        let (caption, drawing) = (caption.replace('\n', "\n# "), picture.drawing());
        asker.write(path, |file| write!(file, "# {caption}\n{drawing}"))
    }
}
