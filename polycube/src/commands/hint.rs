//! `polycube hint`.

use std::fmt;

use itertools::Itertools;
use polycube::render::{Layers, Printable};
use polycube::{Adviser, Packing, PartialPacking, Placement, Puzzle};
use puzzle_core::cli::{self, Extent, Output, Run, Status};
use puzzle_core::{Count, Result, counted};
use serde::Serialize;

use super::solve::Placed;
use super::{PositionArg, PuzzleArg};

/// Tell whether a position can be finished, and what to lay next or take back
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polycube hint kanoodle --position card.txt")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArg,
    #[command(flatten)]
    position: PositionArg,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let puzzle = self.puzzle.load()?;
        let empty = || PartialPacking::new(Packing::new(Vec::new()), []);
        let position = self.position.load(&puzzle)?.unwrap_or_else(empty);
        let adviser = Adviser::new(&puzzle, &position)?;
        let outcome = adviser.hint(&self.run.runner())?;
        let hint = &outcome.value;
        let mut placed = position.placed().placements().to_vec();
        placed.extend(hint.next.iter().map(|(next, _)| next.clone()));
        placed.retain(|laid| hint.take_back.iter().flatten().all(|gone| gone != laid));
        let after = PartialPacking::new(Packing::new(placed), position.holes().iter().copied());
        let named = |laid| Placed::new(&puzzle, laid);
        let take_back = hint.take_back.as_deref();
        let report = Report {
            completions: &hint.completions,
            next: hint.next.as_ref().map(|(next, _)| named(next)),
            completions_after: hint.next.as_ref().map(|(_, count)| count),
            take_back: take_back.map(|pieces: &[Placement]| pieces.iter().map(named).collect()),
            position: format!("{:#}", Layers::of_position(&puzzle, &after)),
            drawn: (&puzzle, &after),
            advised: (hint
                .next
                .iter()
                .map(|(next, _)| next)
                .chain(take_back.into_iter().flatten()))
            .map(|laid| describe(&puzzle, laid))
            .join(", "),
        };
        self.output.print(&report, &outcome.ending)?;
        Ok(Status::of(&outcome.ending, !hint.completions.is_zero()))
    }
}

#[derive(Serialize)]
struct Report<'a> {
    completions: &'a Count,
    next: Option<Placed<'a>>,
    completions_after: Option<&'a Count>,
    take_back: Option<Vec<Placed<'a>>>,
    /// After the advice has been followed.
    position: String,
    #[serde(skip)]
    drawn: (&'a Puzzle, &'a PartialPacking),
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

impl cli::Report for Report<'_> {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let ways = |count: &Count| {
            let noun = if *count == 1 { "way" } else { "ways" };
            format!("{}{count:#} {noun}", extent.either("", "at least "))
        };
        let board = Layers::of_position(self.drawn.0, self.drawn.1);
        let names = &self.advised;
        if let Some(after) = self.completions_after {
            writeln!(
                f,
                "The position can be finished in {}.",
                ways(self.completions)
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
