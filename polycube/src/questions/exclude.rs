//! `exclude`.

use std::fmt;
use std::sync::Arc;

use puzzle_core::grid::{Cell, Paint};
use puzzle_core::question::least::{Least, Search, Sets};
use puzzle_core::question::{Asker, Entry, Extent, Question, Report};
use puzzle_core::search::Outcome;
use puzzle_core::{Result, hitting_set};
use serde::{Deserialize, Serialize};

use super::PuzzleFile;
use crate::{Puzzle, check, exclusion};

/// Find the fewest cells to remove from the target so that no piece fits
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  polycube exclude board.txt
  polycube exclude board.txt --proof board.pbp")]
pub struct Exclude {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: PuzzleFile,
    #[command(flatten)]
    #[serde(flatten)]
    search: Search,
}

impl Question for Exclude {
    type Report = Excluded;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Excluded>> {
        let sets = Exclusion::new(self.puzzle.load(asker)?)?;
        Ok(self.search.find(&sets, asker)?.map(|least| Excluded {
            cells: least.best.as_ref().map(|best| sets.show(best.elements())),
            least,
        }))
    }
}

pub(super) struct Exclusion(Arc<Puzzle>, hitting_set::Problem);

impl Exclusion {
    pub fn new(puzzle: Puzzle) -> Result<Self> {
        exclusion(&puzzle).map(|problem| Self(puzzle.into(), problem))
    }
}

impl Sets for Exclusion {
    type Shown = Removed;

    fn problem(&self) -> &hitting_set::Problem {
        &self.1
    }

    fn show(&self, places: &[usize]) -> Removed {
        Removed {
            cells: places
                .iter()
                .map(|&it| self.0.target().cells()[it])
                .collect(),
            puzzle: Arc::clone(&self.0),
        }
    }
}

/// Cells in reading order.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Removed {
    cells: Vec<Cell>,
    #[serde(skip)]
    puzzle: Arc<Puzzle>,
}

impl Removed {
    fn has(&self, place: usize) -> bool {
        self.cells
            .binary_search(&self.puzzle.target().cells()[place])
            .is_ok()
    }
}

impl fmt::Display for Removed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let target = self.puzzle.target();
        writeln!(
            f,
            "{}",
            target.text(|it| if self.has(it) { 'o' } else { target.symbol(it) })
        )
    }
}

impl Entry for Removed {
    fn check(&self) -> Result<()> {
        check::exclusion(&self.puzzle, &self.cells)
    }

    fn picture(&self) -> Option<String> {
        let paint = |place| {
            if self.has(place) {
                Paint::new(0, "")
            } else {
                Paint::default()
            }
        };
        Some(self.puzzle.target().picture(paint).svg("", &[]))
    }
}

#[derive(Serialize)]
pub struct Excluded {
    #[serde(flatten)]
    least: Least,
    cells: Option<Removed>,
}

impl Report for Excluded {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let mut unlisted = self.cells.iter().filter(|_| self.least.count.is_none());
        unlisted.try_for_each(|cells| write!(f, "{cells}"))?;
        writeln!(f, "No piece fits once the cells `o` are removed.")?;
        self.least.text(f, extent)
    }

    fn picture(&self) -> Option<String> {
        self.cells.as_ref()?.picture()
    }
}
