//! `solve --most` and `--fewest`.

use std::fmt;
use std::sync::Arc;

use puzzle_core::question::{Asker, Extent, Report};
use puzzle_core::search::Outcome;
use puzzle_core::{Result, counted};
use serde::{Deserialize, Serialize};

use super::PositionFile;
use super::shown::Shown;
use crate::{Goal, Optimiser, Puzzle};

#[derive(Clone, Copy, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Most {
    Cells,
    Pieces,
}

impl From<Most> for Goal {
    fn from(most: Most) -> Self {
        match most {
            Most::Cells => Self::MostCells,
            Most::Pieces => Self::MostPieces,
        }
    }
}

pub(super) fn find(
    puzzle: &Puzzle,
    position: &PositionFile,
    goal: Goal,
    asker: &mut Asker,
) -> Result<Outcome<Best>> {
    let puzzle = Arc::new(goal.relax(puzzle));
    let optimiser = Optimiser::new(&puzzle, position.load(&puzzle)?.as_ref(), goal)?;
    let Outcome {
        value: found,
        ending,
    } = optimiser.best(&asker.runner())?;
    let (packing, bound) = (found.packing, found.bound);
    let placements = packing.as_ref().map(|packing| packing.placements());
    let best = Best {
        pieces: placements.map(<[_]>::len),
        cells: placements.map(|all| all.iter().map(|laid| laid.cells.len()).sum()),
        optimal: packing.is_some() && ending.is_complete(),
        bound,
        goal,
        room: puzzle.target().len(),
    };
    asker.list("solutions", None);
    _ = packing.map(|packing| asker.offer(&Shown::new(&puzzle, packing)));
    Ok(Outcome::new(best, ending))
}

#[derive(Serialize)]
pub struct Best {
    pieces: Option<usize>,
    cells: Option<usize>,
    optimal: bool,
    /// No packing is better than this.
    bound: Option<u64>,
    #[serde(skip)]
    goal: Goal,
    #[serde(skip)]
    room: usize,
}

impl Report for Best {
    fn is_found(&self) -> bool {
        self.pieces.is_some()
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let side = if self.goal == Goal::FewestPieces {
            "fewer"
        } else {
            "more"
        };
        let unit = if self.goal == Goal::MostCells {
            "cells"
        } else {
            "pieces"
        };
        let bound = self.bound.filter(|_| !extent.is_whole());
        let bound = bound
            .map(|it| format!(" None has {side} than {it} {unit}."))
            .unwrap_or_default();
        let (Some(pieces), Some(cells)) = (self.pieces, self.cells) else {
            let none = "No solution: no choice of the pieces fills the target.";
            return writeln!(
                f,
                "{}{bound}",
                extent.either(none, "No packing has been found.")
            );
        };
        let best = match self.goal {
            Goal::MostCells => "most cells",
            Goal::MostPieces => "most pieces",
            _ => "fewest pieces",
        };
        let (pieces, room) = (counted(pieces, "piece covers", "pieces cover"), self.room);
        let proved = extent.either("proved", "not proved");
        writeln!(
            f,
            "{pieces} {cells} of the {room} cells: {proved} to be the {best}.{bound}"
        )
    }
}
