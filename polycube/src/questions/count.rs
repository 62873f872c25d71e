//! `count`.

use std::fmt;

use puzzle_core::question::{Asker, Effort, Either, Extent, Question, Report};
use puzzle_core::search::Outcome;
use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize};

use super::per_hole::{self, PerHole};
use super::{PositionFile, PuzzleFile};
use crate::{Counts, RawCount, Setup, Solver};

/// Count the packings: all, up to rotation, and distinct
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  polycube count soma
  polycube count dominoes.txt --raw
  polycube count calendar --per-hole --groups")]
pub struct Count {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: PuzzleFile,
    #[command(flatten)]
    #[serde(flatten)]
    position: PositionFile,
    /// Give only the raw count, with no work on symmetry
    #[arg(long)]
    #[serde(default)]
    raw: bool,
    /// Give the raw count for each choice of the cells that stay empty
    #[arg(long)]
    #[serde(default)]
    per_hole: bool,
    /// With --per-hole: leave one hole in each of these groups of cells [default: in every group]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', num_args = 0..=1, requires = "per_hole")]
    groups: Option<Vec<String>>,
}

impl Question for Count {
    type Report = Either<Figures, PerHole>;
    const EFFORT: Effort = Effort::Job;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Self::Report>> {
        let puzzle = self.puzzle.load(asker)?;
        let setup = self.position.setup(&puzzle)?;
        if self.per_hole {
            return Ok(per_hole::count(&puzzle, setup, self.groups, asker)?.map(Either::Right));
        } else if self.groups.is_some() {
            return Err(Error::new("`groups` is only for the count per hole"));
        }
        let raw = self.raw || puzzle.wrap().is_some();
        let solver = Solver::with(&puzzle, Setup { raw, ..setup })?;
        let outcome = match raw {
            true => solver.count_raw(&asker.runner())?.map(Figures::from),
            false => Figures::of(solver.count(&asker.runner())?, self.position.is_given()),
        };
        Ok(outcome.map(Either::Left))
    }
}

#[derive(Serialize)]
pub struct Figures {
    raw: puzzle_core::Count,
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to_rotation: Option<puzzle_core::Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distinct: Option<puzzle_core::Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// The figures that are whole although the count was stopped.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    whole: &'static [&'static str],
    /// A position has no symmetry, so one figure says it all.
    #[serde(skip)]
    is_position: bool,
}

impl Figures {
    pub(super) fn of(outcome: Outcome<Counts>, is_position: bool) -> Outcome<Self> {
        let finished = if outcome.ending.is_complete() {
            0
        } else {
            outcome.finished
        };
        outcome.map(|counts| Self {
            raw: counts.raw,
            up_to_rotation: Some(counts.up_to_rotation),
            distinct: Some(counts.distinct),
            reason: counts.reason,
            whole: &["raw", "up_to_rotation", "distinct"][..finished],
            is_position,
        })
    }
}

impl From<RawCount> for Figures {
    fn from(RawCount { raw, reason }: RawCount) -> Self {
        Self {
            raw,
            up_to_rotation: None,
            distinct: None,
            reason,
            whole: &[],
            is_position: false,
        }
    }
}

impl Report for Figures {
    fn is_found(&self) -> bool {
        !self.raw.is_zero()
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let classes = [
            ("up to rotation", &self.up_to_rotation),
            ("distinct", &self.distinct),
        ];
        let classes = classes.into_iter().filter(|_| !self.is_position);
        let classes = classes.filter_map(|(label, count)| Some((label, count.as_ref()?)));
        let width = format!("{:#}", self.raw).len();
        for (line, (label, count)) in [("raw", &self.raw)].into_iter().chain(classes).enumerate() {
            let short = if line < self.whole.len() {
                "exactly  "
            } else {
                "at least "
            };
            let (bound, count) = (extent.either("", short), format!("{count:#}"));
            writeln!(f, "{label:16}{bound}{count:>width$}")?;
        }
        (self.reason.iter()).try_for_each(|reason| writeln!(f, "No solution: {reason}."))
    }
}
