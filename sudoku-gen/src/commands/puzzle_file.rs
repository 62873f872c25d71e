//! What `solve`, `count`, `rate`, `hint` and `canon` share: a file streams through all cores, and each of
//! its puzzles gets one line, in input order.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::ControlFlow;
use std::path::PathBuf;

use puzzle_core::Result;
use puzzle_core::cli::{self, List, Output, Run, Status};
use puzzle_core::search::{Ending, Runner, Stop};
use serde::Serialize;
use sudoku_gen::Puzzle;
use sudoku_gen::read::{Malformed, Reader};
use sudoku_gen::solve::Verdict;

use super::{BoxFlag, Variants};

/// The most puzzles that a thread takes at once: enough to keep sixteen lanes full to the end.
const LARGEST_BATCH: usize = 512;

/// A file of puzzles.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct PuzzleFile {
    /// Puzzles, one to a line, as CSV or as grids of rows; - is standard input
    file: PathBuf,
    #[command(flatten)]
    pub size: BoxFlag,
    #[command(flatten)]
    pub variants: Variants,
}

impl PuzzleFile {
    pub fn open(&self) -> Result<Reader> {
        Reader::open(&self.file, self.size.shape)?.with_variants(&self.variants.variants)
    }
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

/// A file and the flags of a command that answers each of its puzzles.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct EachPuzzle {
    #[command(flatten)]
    pub file: PuzzleFile,
    #[command(flatten)]
    pub run: Run,
    #[command(flatten)]
    output: Output,
}

impl EachPuzzle {
    /// Prints `answer` of each puzzle. `accept` says what the reader takes besides grids, and
    /// `init` makes the working memory of one thread.
    pub fn answer<W, A: Answer>(
        &self,
        accept: fn(Reader) -> Reader,
        init: impl Fn() -> W + Sync,
        answer: impl Fn(&mut W, &Puzzle, &Runner) -> A + Sync,
    ) -> Result<Status> {
        // Batches start small, so that a short file of slow puzzles still uses every core.
        self.answer_batches(
            &self.run.runner(),
            accept,
            |taken| taken / 64,
            init,
            |worker, puzzles, runner| {
                let puzzles = puzzles.iter().take_while(|_| !runner.should_stop());
                puzzles
                    .map(|puzzle| answer(worker, puzzle, runner))
                    .collect()
            },
        )
    }

    /// The same for many puzzles at a time. `answer` may stop short once the runner stops, and
    /// `batch_size` is told how many entries have gone before.
    pub fn answer_batches<W, A: Answer>(
        &self,
        runner: &Runner,
        accept: fn(Reader) -> Reader,
        batch_size: impl Fn(usize) -> usize + Send,
        init: impl Fn() -> W + Sync,
        answer: impl Fn(&mut W, &[&Puzzle], &Runner) -> Vec<A> + Sync,
    ) -> Result<Status> {
        // Once it has freed a large block, glibc stops handing the heap back after every batch,
        // which costs a quarter of the time on easy puzzles.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
        let mut reader = accept(self.file.open()?);
        let (mut list, mut summary) = (self.output.list("puzzles"), Summary::default());
        let mut printed = Ok(());
        let entries = (&mut reader).map(|entry| entry.map(|e| (e.line, e.into_puzzle())));
        let stop = runner.stream(
            batches(entries, batch_size),
            init,
            |worker, batch: Vec<Result<Entry>>, emit, runner| {
                let puzzles = batch.iter().flatten().flat_map(|entry| &entry.1);
                let answers = answer(worker, &Vec::from_iter(puzzles), runner);
                let _ = emit(records(batch, answers));
            },
            |records| {
                printed = records
                    .into_iter()
                    .try_for_each(|record| summary.print(&record?, &mut list));
                if printed.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        );
        printed?;
        let ending = Ending::from(stop).or(summary.stop);
        list.finish_lines(&summary, &ending)?;
        report_title(&reader);
        Ok(summary.conclude::<A>(reader.name(), &ending))
    }
}

/// Says which line was taken for a title, in case it was meant as a puzzle.
pub fn report_title(reader: &Reader) {
    if let Some(line) = reader.title_line() {
        cli::inform(format_args!("{}:{line}: skipped as a title", reader.name()));
    }
}

/// A line number, and what stands there.
type Entry = (u64, Result<Puzzle, Malformed>);

/// Pairs entries with their answers, for as long as there are answers.
fn records<A: Answer>(batch: Vec<Result<Entry>>, answers: Vec<A>) -> Vec<Result<Record<A>>> {
    let mut answers = answers.into_iter();
    let record = |entry| match entry {
        Ok((line, Ok(puzzle))) => answers.next().map(|answer| {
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

#[derive(Default, Serialize)]
struct Summary {
    totals: BTreeMap<Finding, u64>,
    #[serde(skip)]
    first_fault: Option<Malformed>,
    #[serde(skip)]
    stop: Option<Stop>,
}

impl Summary {
    fn print<A: Answer>(&mut self, record: &Record<A>, list: &mut List) -> Result<()> {
        list.push(record)?;
        let (Record::Answered { status, .. } | Record::Malformed { status, .. }) = record;
        *self.totals.entry(*status).or_default() += 1;
        match record {
            Record::Answered { answer, .. } => self.stop = answer.stop().or(self.stop),
            Record::Malformed { error, .. } => {
                self.first_fault.get_or_insert_with(|| error.clone());
            }
        }
        Ok(())
    }

    fn conclude<A: Answer>(&self, name: &str, ending: &Ending) -> Status {
        if let Some(fault) = &self.first_fault {
            let (faults, all) = (
                self.totals[&Finding::Malformed],
                self.totals.values().sum::<u64>(),
            );
            cli::warn(&fault.to_error(name).with_help(format!(
                "{faults} of {all} entries could not be read; this is the first"
            )));
            return Status::BadInput;
        }
        let is_unsolvable = self.totals.contains_key(&Finding::NoSolution)
            && (A::NEEDS_SOLUTION || self.totals.len() == 1);
        match Status::of(ending, true) {
            Status::Answered if is_unsolvable => Status::NoSolution,
            status => status,
        }
    }
}
