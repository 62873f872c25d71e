//! `hint`.

use std::fmt;

use itertools::Itertools;
use puzzle_core::question::{Asker, Extent, Question, Report};
use puzzle_core::search::Outcome;
use puzzle_core::{Count, Result, counted};
use serde::{Deserialize, Serialize};

use super::shown::Placed;
use super::{PositionFile, PuzzleFile};
use crate::render::{self, Layers, Printable};
use crate::{Adviser, Packing, PartialPacking, Placement, Puzzle};

/// Tell whether a position can be finished, and what to lay next or take back
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  polycube hint kanoodle --position card.txt")]
pub struct Hint {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: PuzzleFile,
    #[command(flatten)]
    #[serde(flatten)]
    position: PositionFile,
}

impl Question for Hint {
    type Report = Advice;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Advice>> {
        let puzzle = self.puzzle.load_solid(asker)?;
        let position = self.position.load(&puzzle)?.unwrap_or_default();
        let adviser = Adviser::new(&puzzle, &position)?;
        let outcome = adviser.hint(&asker.runner())?;
        let hint = &outcome.value;
        let mut placed = position.placed().placements().to_vec();
        placed.extend(hint.next.iter().map(|(next, _)| next.clone()));
        placed.retain(|laid| hint.take_back.iter().flatten().all(|gone| gone != laid));
        let after = PartialPacking::new(Packing::new(placed), position.holes().iter().copied());
        let named = |laid| Placed::new(&puzzle, laid);
        let take_back = hint.take_back.as_deref();
        let report = Advice {
            completions: hint.completions.clone(),
            next: hint.next.as_ref().map(|(next, _)| named(next)),
            completions_after: hint.next.as_ref().map(|(_, count)| count.clone()),
            take_back: take_back.map(|pieces: &[Placement]| pieces.iter().map(named).collect()),
            position: format!("{:#}", Layers::of_position(&puzzle, &after)),

            advised: (hint
                .next
                .iter()
                .map(|(next, _)| next)
                .chain(take_back.into_iter().flatten()))
            .map(|laid| describe(&puzzle, laid))
            .join(", "),
            drawn: (puzzle, after),
        };
        Ok(Outcome::new(report, outcome.ending))
    }
}

#[derive(Serialize)]
pub struct Advice {
    completions: Count,
    next: Option<Placed>,
    completions_after: Option<Count>,
    take_back: Option<Vec<Placed>>,
    /// After the advice has been followed.
    position: String,
    #[serde(skip)]
    drawn: (Puzzle, PartialPacking),
    /// The pieces to lay or take back, in words.
    #[serde(skip)]
    advised: String,
}

/// A piece's name; and if it has copies, which have other labels in every drawing, its first cell.
fn describe(puzzle: &Puzzle, laid: &Placement) -> String {
    let piece = &puzzle.pieces()[laid.piece];
    let name = Printable(piece.name());
    let first = laid
        .cells
        .iter()
        .min_by_key(|cell| (cell.z, cell.y, cell.x));
    let Some(first) = first.filter(|_| piece.max() > 1) else {
        return name.to_string();
    };
    let cells = || puzzle.target().cells().iter();
    let row = cells().filter(|cell| (cell.y, cell.z) == (first.y, first.z));
    let cell = row.filter(|cell| cell.x <= first.x).count();
    let [top, front] = cells().fold([first.y, first.z], |[y, z], cell| {
        [y.min(cell.y), z.min(cell.z)]
    });
    let layer =
        (puzzle.target().size().z > 1).then(|| format!(" of layer {}", first.z - front + 1));
    format!(
        "{name} on cell {cell} of row {}{}",
        first.y - top + 1,
        layer.unwrap_or_default()
    )
}

impl Report for Advice {
    fn is_found(&self) -> bool {
        !self.completions.is_zero()
    }

    fn picture(&self) -> Option<String> {
        Some(render::svg(&self.drawn.0, self.drawn.1.placed()))
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let ways = |count: &Count| extent.counted(count.clone(), "way", "ways");
        let board = Layers::of_position(&self.drawn.0, &self.drawn.1);
        let names = &self.advised;
        if let Some(after) = &self.completions_after {
            writeln!(
                f,
                "The position can be finished in {}.",
                ways(&self.completions)
            )?;
            write!(
                f,
                "Lay piece {names} as shown, which leaves {}:\n{board}",
                ways(after)
            )
        } else if let Some(pieces) = &self.take_back {
            let number = counted(pieces.len() as u64, "piece", "pieces");
            writeln!(f, "The position cannot be finished.")?;
            write!(
                f,
                "Take back {number} ({names}); fewer will not do. That leaves:\n{board}"
            )
        } else if !extent.is_whole() {
            writeln!(f, "No way to finish the position has been found.")
        } else if self.completions.is_zero() {
            writeln!(
                f,
                "The position cannot be finished, even if every piece is taken back."
            )
        } else {
            writeln!(f, "The position is finished.")
        }
    }
}
