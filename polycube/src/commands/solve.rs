//! `polycube solve`.

use std::fmt;
use std::ops::ControlFlow;

use polycube::render::Layers;
use polycube::{Goal, Packing, Placement, Puzzle, check};
use puzzle_core::cli::{Extent, Listing, Output, Report, Run, Seed, Status};
use puzzle_core::grid::Cell;
use puzzle_core::search::Ending;
use puzzle_core::{Count, Error, Result, counted};
use serde::{Serialize, Serializer};

use super::{PositionArg, PuzzleArg, best};

/// Show packings in layers, one of each distinct class
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polycube solve diabolical --limit 2
  polycube solve kanoodle --position card.txt
  polycube solve soma --random
  polycube solve tray.txt --most cells")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArg,
    #[command(flatten)]
    position: PositionArg,
    #[command(flatten)]
    listing: Listing,
    /// List turned and mirrored copies of a packing too
    #[arg(long, help_heading = "Search")]
    raw: bool,
    /// Draw packings at random, each exactly as likely as any other; --limit says how many
    #[arg(long, conflicts_with_all = ["all", "raw"], help_heading = "Search")]
    random: bool,
    /// Fit in the most cells or pieces; any piece may be left out, and any cell left empty
    #[arg(long, value_name = "WHAT", ignore_case = true, conflicts_with_all = ["all", "limit", "raw", "random"], help_heading = "Search")]
    most: Option<Most>,
    /// Fill the target with the fewest pieces; any piece may be left out
    #[arg(long, conflicts_with_all = ["all", "limit", "raw", "random", "most"], help_heading = "Search")]
    fewest: bool,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Most {
    Cells,
    Pieces,
}

/// They are all drawn before the first is shown.
const MOST_DRAWN: u64 = 1_000_000;

impl Args {
    pub fn run(self) -> Result<Status> {
        let puzzle = self.puzzle.load()?;
        let goal = self.most.map(|most| match most {
            Most::Cells => Goal::MostCells,
            Most::Pieces => Goal::MostPieces,
        });
        if let Some(goal) = goal.or(self.fewest.then_some(Goal::FewestPieces)) {
            return best::run(&puzzle, &self.position, goal, &self.run, &self.output);
        }
        if self.random && self.listing.limit() > Some(MOST_DRAWN) {
            return Err(Error::new(format!(
                "--random draws at most {MOST_DRAWN} packings"
            )));
        }
        let solver = self.position.solver(&puzzle)?;
        let (runner, limit) = (self.run.runner(), self.listing.limit());
        let (mut list, mut verdict) = (self.output.list("solutions"), Ok(()));
        let show = |packing| {
            let entry = Entry {
                number: list.entries() + 1,
                solution: Solution(&puzzle, &packing),
            };
            verdict = check::packing(&puzzle, &packing);
            if verdict.is_ok() {
                list.offer(&entry)
            } else {
                ControlFlow::Break(())
            }
        };
        let (ending, raw) = if self.random {
            let drawn = solver.sample(&runner, limit.unwrap_or(1) as usize, self.seed.get());
            let _ = drawn.value.into_iter().try_for_each(show);
            (drawn.ending, None)
        } else if self.raw {
            (Ending::from(solver.list_raw(&runner, limit, show)), None)
        } else {
            let outcome = solver.list_and_count(&runner, limit, show);
            (outcome.ending, Some(outcome.value))
        };
        verdict?;
        let found = list.entries();
        let reason = solver.obstacle().map(ToString::to_string);
        list.close(
            &Summary {
                found,
                is_sample: self.random,
                raw,
                reason,
            },
            &ending,
        )?;
        Ok(Status::of(&ending, found > 0))
    }
}

/// A packing in JSON: its pieces, with their names.
pub(super) struct Solution<'a>(pub &'a Puzzle, pub &'a Packing);

impl Serialize for Solution<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.1
                .placements()
                .iter()
                .map(|placed| Placed::new(self.0, placed)),
        )
    }
}

#[derive(Serialize)]
pub(super) struct Placed<'a> {
    piece: usize,
    pub name: &'a str,
    cells: &'a [Cell],
    rotation: usize,
    offset: Cell,
}

impl<'a> Placed<'a> {
    pub fn new(puzzle: &'a Puzzle, placed: &'a Placement) -> Self {
        Self {
            piece: placed.piece + 1,
            name: puzzle.pieces()[placed.piece].name(),
            cells: &placed.cells,
            rotation: placed.rotation.index(),
            offset: placed.offset,
        }
    }
}

#[derive(Serialize)]
#[serde(transparent)]
struct Entry<'a> {
    #[serde(skip)]
    number: u64,
    solution: Solution<'a>,
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Solution {}\n{}",
            self.number,
            Layers::new(self.solution.0, self.solution.1)
        )
    }
}

#[derive(Serialize)]
struct Summary {
    #[serde(skip)]
    found: u64,
    #[serde(skip)]
    is_sample: bool,
    /// How many packings those stand for, if only distinct ones were listed.
    #[serde(skip)]
    raw: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Report for Summary {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let raw = self.raw.as_ref().filter(|&raw| *raw != self.found);
        match (&self.reason, self.found, raw) {
            (Some(reason), ..) => writeln!(f, "No solution: {reason}."),
            _ if !extent.is_whole() => Ok(()),
            (_, 0, _) => writeln!(f, "No solution: the search tried every way."),
            _ if self.is_sample => Ok(()),
            (_, 1, None) => writeln!(f, "That is the only solution."),
            (_, found, None) => writeln!(f, "Those are all {found} solutions."),
            (_, found, Some(raw)) => writeln!(
                f,
                "{} in all, or {raw:#} with turned and mirrored copies; --raw lists those too.",
                counted(found, "distinct solution", "distinct solutions")
            ),
        }
    }
}
