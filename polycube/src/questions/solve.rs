//! `solve`.

use std::fmt;

use puzzle_core::question::cover::{self, Cover};
use puzzle_core::question::{Asker, Either, Extent, Listing, Question, Report, Seed};
use puzzle_core::search::Outcome;
use puzzle_core::{Count, Error, Result, counted};
use serde::{Deserialize, Serialize};

use super::best::{self, Best, Most};
use super::shown::Posed;
use super::{PositionFile, PuzzleFile};
use crate::{Goal, Setup, Solver};

/// Show packings in layers, one of each distinct class
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  polycube solve diabolical --limit 2
  polycube solve kanoodle --position card.txt
  polycube solve soma --random
  polycube solve tray.txt --most cells")]
pub struct Solve {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: PuzzleFile,
    #[command(flatten)]
    #[serde(flatten)]
    position: PositionFile,
    #[command(flatten)]
    #[serde(flatten)]
    listing: Listing,
    /// List turned and mirrored copies of a packing too
    #[arg(long, help_heading = "Search")]
    #[serde(default)]
    raw: bool,
    /// Draw packings at random, each exactly as likely as any other; --limit says how many
    #[arg(long, conflicts_with_all = ["all", "raw"], help_heading = "Search")]
    #[serde(default)]
    random: bool,
    /// Fit in the most cells or pieces; any piece may be left out, and any cell left empty
    #[arg(long, value_name = "WHAT", ignore_case = true, conflicts_with_all = ["all", "limit", "raw", "random"], help_heading = "Search")]
    most: Option<Most>,
    /// Fill the target with the fewest pieces; any piece may be left out
    #[arg(long, conflicts_with_all = ["all", "limit", "raw", "random", "most"], help_heading = "Search")]
    #[serde(default)]
    fewest: bool,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl Question for Solve {
    type Report = Either<Summary, Best>;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Self::Report>> {
        let modes = [self.raw, self.random, self.most.is_some(), self.fewest];
        let goal = (self.most.map(Goal::from)).or(self.fewest.then_some(Goal::FewestPieces));
        if modes.iter().filter(|&&is| is).count() > 1
            || (goal.is_some() && self.listing.is_given())
            || (self.random && self.listing.all)
        {
            let refusal = "`raw`, `random`, `most` and `fewest` exclude each other, and a best packing is not listed";
            return Err(Error::new(refusal));
        }
        let (puzzle, limit) = (self.puzzle.load(asker)?, self.listing.limit());
        if let Some(goal) = goal {
            return Ok(best::find(&puzzle, &self.position, goal, asker)?.map(Either::Right));
        }
        let setup = Setup {
            raw: self.raw || self.random,
            ..self.position.setup(&puzzle)?
        };
        let posed = Posed(Solver::with(&puzzle, setup)?);
        let outcome = if self.random {
            cover::sample(
                &posed,
                &posed.solver(),
                limit.unwrap_or(1),
                &self.seed,
                asker,
            )?
            .map(|_| None)
        } else {
            let solver = posed.solver().up_to(posed.0.tiling().symmetry());
            cover::list(&posed, &solver, limit, asker).map(|listed| Some(listed.met))
        };
        Ok(outcome.map(|raw| {
            Either::Left(Summary {
                found: asker.entries(),
                is_sample: self.random,
                raw,
                reason: posed.0.obstacle().map(ToString::to_string),
            })
        }))
    }
}

#[derive(Serialize)]
pub struct Summary {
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
    fn is_found(&self) -> bool {
        self.found > 0
    }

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
