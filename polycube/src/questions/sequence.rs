//! `sequence`.

use std::fmt;
use std::ops::ControlFlow;

use puzzle_core::exact_cover::{Integer, Recurrence};
use puzzle_core::question::least::Search;
use puzzle_core::question::{Asker, Entry, Extent, Input, Question, Report};
use puzzle_core::search::{Outcome, Stop};
use puzzle_core::{Count, Error, Result};
use serde::{Deserialize, Serialize};

use super::best::Most;
use super::exclude::Exclusion;
use super::puzzle::LARGEST_TEXT;
use super::within;
use crate::text::{self, Family};
use crate::{Goal, Optimiser, Setup, Sliced, Solver};

/// The last N. A strip's counts then have some tens of thousands of digits.
const MOST_TERMS: u64 = 100_000;

/// Give the raw counts, or the optima, for a target that grows with N
#[derive(clap::Args, Serialize, Deserialize)]
#[command(
    after_help = "Examples, where the file has a line such as `target Nx4` or `target NxN`:
  polycube sequence strip.txt --to 20 --recurrence
  polycube sequence strip.txt --to 1000 --b-file > b174248.txt
  polycube sequence square.txt --to 10 --most pieces"
)]
pub struct Sequence {
    /// A text puzzle with N for a side of its target, or - for standard input
    #[arg(value_name = "FILE")]
    puzzle: Input,

    /// The last N
    #[arg(long, value_name = "N")]
    to: u64,

    /// The first N [default: 1]
    #[arg(long, value_name = "N")]
    from: Option<u64>,

    /// Give the most cells or pieces that fit
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    most: Option<Most>,

    /// Give the fewest pieces that fill the target
    #[arg(long)]
    #[serde(default)]
    fewest: bool,

    /// Give the fewest cells to remove so that no piece fits
    #[arg(long)]
    #[serde(default)]
    exclude: bool,

    /// For the counts of a strip: prove their shortest linear recurrence, and give the generating function
    #[arg(long)]
    #[serde(default)]
    recurrence: bool,

    /// Print only N and the term on each line, as the OEIS wants them
    #[arg(long, alias = "bfile", help_heading = "Output")]
    #[serde(default)]
    b_file: bool,
}

impl Question for Sequence {
    type Report = Terms;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Terms>> {
        within("to", Some(self.to), MOST_TERMS)?;
        within("from", self.from, self.to)?;
        let modes = [
            self.most.is_some(),
            self.fewest,
            self.exclude,
            self.recurrence,
        ];
        if modes.iter().filter(|&&is| is).count() > 1 {
            return Err(Error::new(
                "`most`, `fewest`, `exclude` and `recurrence` do not go together",
            ));
        }
        let family = text::parse_family(&self.puzzle.read_at_most(LARGEST_TEXT)?)?;
        let is_count = self.recurrence || !modes.contains(&true);
        let sliced = (is_count && (self.recurrence || self.is_long(&family)))
            .then(|| Sliced::new(&family))
            .flatten();
        if self.recurrence && !sliced.as_ref().is_some_and(Sliced::is_in_step) {
            let error = Error::new("a recurrence is proved only for a strip");
            return Err(error.with_help(
                "exactly one side is N or a multiple of N, and that side does not wrap",
            ));
        } else if sliced.is_none() {
            // A target that is past a limit should not cost the terms before it.
            family.at(self.to as usize)?;
        }
        match self.b_file {
            true => asker.list_data("terms", None),
            false => asker.list("terms", None),
        }
        let (runner, first) = (asker.runner(), self.from.unwrap_or(1));
        let mut report = Terms {
            first,
            ..Terms::default()
        };
        let transfer = sliced
            .as_ref()
            .map(|it| Ok((it, it.strip.transfer(&runner)?)));
        let stop = match transfer {
            Some(Ok((sliced, transfer))) => {
                let mut counts = (1..=self.to).zip(sliced.counts(&transfer));
                let stop = counts.find_map(|(n, count)| {
                    let is_broken = n >= first && self.offer(n, Some(count), asker).is_break();
                    (is_broken.then_some(Stop::Interrupted))
                        .or(runner.stopped().filter(|_| n < self.to))
                });
                let found =
                    (self.recurrence && stop.is_none()).then(|| transfer.recurrence(&runner));
                found
                    .transpose()
                    .map(|found| report.proved = found.map(Proved::new))
                    .err()
                    .or(stop)
            }
            Some(Err(stop)) if stop != Stop::MemoryLimit => Some(stop),
            // A strip that is too wide for its matrix is counted one length at a time.
            too_wide => {
                let stop = self.one_by_one(&family, &mut report, asker)?;
                stop.or(too_wide.and_then(Result::err).filter(|_| self.recurrence))
            }
        };
        Ok(Outcome::new(report, stop))
    }
}

impl Sequence {
    /// Whether the last target is longer than it is wide. A shorter one is better swept across.
    fn is_long(&self, family: &Family) -> bool {
        let (sides, growth) = (family.block().sides, family.growth());
        let side = |axis: usize| sides[axis] as u64 + growth[axis] as u64 * (self.to - 1);
        (0..3)
            .max_by_key(|&axis| side(axis))
            .is_some_and(|axis| growth[axis] > 0)
    }

    fn one_by_one(
        &self,
        family: &Family,
        report: &mut Terms,
        asker: &mut Asker,
    ) -> Result<Option<Stop>> {
        let goal = (self.most.map(Goal::from)).or(self.fewest.then_some(Goal::FewestPieces));
        for n in report.first..=self.to {
            let (puzzle, runner) = (family.at(n as usize)?, asker.runner());
            let Outcome {
                value: (term, bound),
                ending,
            } = if let Some(goal) = goal {
                let best = Optimiser::new(&goal.relax(&puzzle), None, goal)?.best(&runner)?;
                best.map(|best| (best.score.map(Count::from), best.bound.map(Count::from)))
            } else if self.exclude {
                let least = Search::default().find(&Exclusion::new(puzzle)?, asker)?;
                least.map(|least| {
                    (
                        least.size.map(Count::from),
                        least.lower_bound.map(Count::from),
                    )
                })
            } else {
                let solver = Solver::with(
                    &puzzle,
                    Setup {
                        raw: true,
                        ..Setup::default()
                    },
                )?;
                solver
                    .count_raw(&runner)?
                    .map(|count| (Some(count.raw), None))
            };
            if let Some(stop) = ending.stop() {
                report.unproved =
                    term.zip(bound)
                        .map(|(found, bound)| Unproved { n, found, bound });
                return Ok(Some(stop));
            } else if self.offer(n, term, asker).is_break() {
                return Ok(Some(Stop::Interrupted));
            } else if let Some(stop) = runner.stopped().filter(|_| n < self.to) {
                return Ok(Some(stop));
            }
        }
        Ok(None)
    }

    fn offer(&self, n: u64, value: Option<Count>, asker: &mut Asker) -> ControlFlow<()> {
        let width = (!self.b_file).then(|| self.to.ilog10() as usize + 1);
        asker.offer(&Term { n, value, width })?;
        asker
            .flush()
            .map_or_else(|failure| asker.fail(failure), ControlFlow::Continue)
    }
}

/// It has no value where no pieces fill the target.
#[derive(Serialize)]
#[serde(transparent)]
struct Term {
    value: Option<Count>,
    #[serde(skip)]
    n: u64,
    /// That of the table's first column. A b-file has none.
    #[serde(skip)]
    width: Option<usize>,
}

impl Entry for Term {}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.n, &self.value, self.width) {
            (n, Some(value), Some(width)) => writeln!(f, "{n:>width$}  {value:#}"),
            (n, None, Some(width)) => writeln!(f, "{n:>width$}  none"),
            (n, Some(value), None) => writeln!(f, "{n} {value}"),
            (n, None, None) => writeln!(f, "{n} -1"),
        }
    }
}

#[derive(Default, Serialize)]
pub struct Terms {
    first: u64,
    #[serde(flatten)]
    proved: Option<Proved>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unproved: Option<Unproved>,
}

#[derive(Serialize)]
struct Proved {
    recurrence: Vec<Integer>,
    holds_from: usize,
    numerator: Vec<Integer>,
    generating_function: String,
    states: usize,
    #[serde(skip)]
    equation: String,
}

impl Proved {
    fn new(found: Recurrence) -> Self {
        Self {
            generating_function: found.generating_function(),
            equation: found.to_string(),
            recurrence: found.coefficients,
            holds_from: found.from,
            numerator: found.numerator,
            states: found.states,
        }
    }
}

/// What is known of the optimum at which the run was stopped.
#[derive(Serialize)]
struct Unproved {
    n: u64,
    found: Count,
    bound: Count,
}

impl Report for Terms {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        if let Some(Unproved { n, found, bound }) = &self.unproved {
            writeln!(
                f,
                "For N = {n}, {found} was found and the bound is {bound}."
            )?;
        }
        let Some(proved) = &self.proved else {
            return Ok(());
        };
        let Proved {
            equation,
            holds_from,
            states,
            ..
        } = proved;
        writeln!(f, "{equation}, for n >= {holds_from}")?;
        writeln!(f, "Generating function: {}", proved.generating_function)?;
        writeln!(
            f,
            "No recurrence is shorter than this order of {}. It is proved from a transfer matrix of {states} states.",
            proved.recurrence.len()
        )
    }
}
