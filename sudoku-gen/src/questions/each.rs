//! What the questions about each puzzle of a file share: the file streams through all cores, and
//! each of its puzzles gets one entry, in input order.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::ControlFlow;

use puzzle_core::Result;
use puzzle_core::print::Drawing;
use puzzle_core::question::{self, Asker, Extent, Report, Status};
use puzzle_core::search::{Ending, Outcome, Runner, Stop};
use serde::Serialize;
use sudoku_board::check::Violation;
use sudoku_board::{Puzzle, draw};
use sudoku_formats::{Entry, Malformed, Reader};
use sudoku_solver::Verdict;

/// The most puzzles that a thread takes at once: enough to keep sixteen lanes full to the end.
const LARGEST_BATCH: usize = 512;
/// A batch is this share of the puzzles before it, so that a short file of slow ones still uses
/// every core.
pub const SLOW: usize = 64;

pub fn svg(drawing: &Drawing) -> String {
    drawing.padded(3.0).svg("Sudoku")
}

/// The `status` of an entry.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Unique,
    Several,
    NoSolution,
    /// Its clues obey the rules; it was not solved.
    Consistent,
    /// It was only read.
    Read,
    Unknown,
    Malformed,
}

impl From<&Verdict> for Finding {
    fn from(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Unique(_) => Self::Unique,
            Verdict::Several(_) => Self::Several,
            Verdict::NoSolution => Self::NoSolution,
            Verdict::Unknown => Self::Unknown,
        }
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unique => "one solution",
            Self::Several => "several solutions",
            Self::NoSolution => "no solution",
            Self::Consistent => "consistent",
            Self::Read => "read",
            Self::Unknown => "unknown: the search was stopped",
            Self::Malformed => "malformed",
        })
    }
}

/// What a command says of one puzzle: some JSON fields, or a line without its end.
pub trait Answer: Serialize + Display + Send {
    /// Whether a puzzle without a solution is a failure, even among puzzles that have one.
    const NEEDS_SOLUTION: bool = true;

    fn finding(&self) -> Finding;

    /// Has the checker look at the solutions that it holds.
    fn check(&self, _: &Puzzle) -> Result<(), Violation> {
        Ok(())
    }

    fn drawing(&self, puzzle: &Puzzle) -> Drawing {
        draw::question(puzzle, None)
    }

    /// What cut it short, asked once it is printed.
    fn stop(&self) -> Option<Stop> {
        None
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Record<A> {
    Answered {
        line: u64,
        puzzle: Puzzle,
        status: Finding,
        #[serde(flatten)]
        answer: A,
    },
    Malformed {
        line: u64,
        status: Finding,
        #[serde(serialize_with = "as_text")]
        error: Malformed,
    },
}

fn as_text<S: serde::Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

impl<A: Display> Display for Record<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answered { answer, .. } => writeln!(f, "{answer}"),
            Self::Malformed { status, error, .. } => writeln!(f, "{status}: {error}"),
        }
    }
}

impl<A: Answer> question::Entry for Record<A> {
    fn picture(&self) -> Option<String> {
        match self {
            Self::Answered { puzzle, answer, .. } => Some(svg(&answer.drawing(puzzle))),
            Self::Malformed { .. } => None,
        }
    }
}

/// Lists `answer` of each puzzle. `init` makes the working memory of one thread.
pub fn one_by_one<W, A: Answer>(
    reader: Reader,
    asker: &mut Asker,
    init: impl Fn() -> W + Sync,
    answer: impl Fn(&mut W, &Puzzle, &Runner) -> A + Sync,
) -> Result<Outcome<Summary>> {
    in_batches(reader, asker, SLOW, init, singly(answer), &mut |_| {})
}

pub fn singly<W, A>(
    answer: impl Fn(&mut W, &Puzzle, &Runner) -> A + Sync,
) -> impl Fn(&mut W, &[&Puzzle], &Runner) -> Vec<A> + Sync {
    move |worker, puzzles, runner| {
        let begun = puzzles.iter().take_while(|_| !runner.should_stop());
        begun.map(|puzzle| answer(worker, puzzle, runner)).collect()
    }
}

/// The same for many puzzles at a time: one for each `growth` that have gone before. `answer` may
/// stop short once the runner stops, and `see` is shown each answer that is listed.
pub fn in_batches<W, A: Answer>(
    reader: Reader,
    asker: &mut Asker,
    growth: usize,
    init: impl Fn() -> W + Sync,
    answer: impl Fn(&mut W, &[&Puzzle], &Runner) -> Vec<A> + Sync,
    see: &mut dyn FnMut(Option<&A>),
) -> Result<Outcome<Summary>> {
    // Once it has freed a large block, glibc stops handing the heap back after every batch,
    // which costs a quarter of the time on easy puzzles.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
    let (name, mut first_fault, mut cut_short) = (reader.name().to_owned(), None, None);
    let mut totals = BTreeMap::new();
    asker.list_data("puzzles", None);
    let stop = asker.runner().stream(
        batches(reader, move |taken| taken / growth),
        init,
        |worker, batch: Vec<Result<Entry>>, emit, runner| {
            let puzzles = batch.iter().flatten().flat_map(|entry| &entry.puzzle);
            let answers = answer(worker, &Vec::from_iter(puzzles), runner);
            _ = emit(records(batch, answers));
        },
        |records| {
            records.into_iter().try_for_each(|record| {
                let record = match record {
                    Ok(record) => record,
                    Err(error) => return asker.fail(error),
                };
                asker.offer(&record)?;
                let (status, answer) = match &record {
                    Record::Answered { status, answer, .. } => (status, Some(answer)),
                    Record::Malformed { status, error, .. } => {
                        first_fault.get_or_insert_with(|| error.to_error(&name));
                        (status, None)
                    }
                };
                *totals.entry(*status).or_default() += 1;
                cut_short = answer.and_then(A::stop).or(cut_short);
                see(answer);
                ControlFlow::Continue(())
            })
        },
    );
    if let Some(fault) = first_fault {
        let (faults, all) = (totals[&Finding::Malformed], totals.values().sum::<u64>());
        asker.warn(&fault.with_help(format!(
            "{faults} of {all} entries could not be read; this is the first"
        )));
    }
    let is_unsolvable =
        totals.contains_key(&Finding::NoSolution) && (A::NEEDS_SOLUTION || totals.len() == 1);
    Ok(Outcome::new(
        Summary {
            totals,
            is_unsolvable,
        },
        stop.or(cut_short),
    ))
}

/// Pairs entries with their answers, for as long as there are answers.
fn records<A: Answer>(batch: Vec<Result<Entry>>, answers: Vec<A>) -> Vec<Result<Record<A>>> {
    let mut answers = answers.into_iter();
    let record = |entry: Result<Entry>| match entry.map(|it| (it.line, it.puzzle)) {
        Ok((line, Ok(puzzle))) => answers.next().map(|answer| {
            answer.check(&puzzle)?;
            Ok(Record::Answered {
                line,
                puzzle,
                status: answer.finding(),
                answer,
            })
        }),
        Ok((line, Err(error))) => Some(Ok(Record::Malformed {
            line,
            status: Finding::Malformed,
            error,
        })),
        Err(error) => Some(Err(error)),
    };
    batch.into_iter().map_while(record).collect()
}

fn batches<T>(
    mut items: impl Iterator<Item = T>,
    size: impl Fn(usize) -> usize,
) -> impl Iterator<Item = Vec<T>> {
    let mut taken = 0;
    std::iter::from_fn(move || {
        let size = size(taken).clamp(1, LARGEST_BATCH);
        taken += size;
        Some(Vec::from_iter(items.by_ref().take(size))).filter(|batch| !batch.is_empty())
    })
}

/// How many entries have each status.
#[derive(Serialize)]
pub struct Summary {
    totals: BTreeMap<Finding, u64>,
    #[serde(skip)]
    is_unsolvable: bool,
}

impl Report for Summary {
    fn text(&self, _: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        Ok(())
    }

    fn status(&self, ending: &Ending) -> Status {
        match Status::of(ending, true) {
            _ if self.totals.contains_key(&Finding::Malformed) => Status::BadInput,
            Status::Answered if self.is_unsolvable => Status::NoSolution,
            status => status,
        }
    }
}
