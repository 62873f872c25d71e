//! What a question gives: entries as they are found, and a report that knows whether it states the
//! whole answer.

use std::fmt;

use serde::Serialize;

use crate::{
    Count, Result, counted,
    search::{Ending, Stop},
};

/// One of the things that a question lists, such as a solution. `Serialize` gives its JSON, and
/// `Display` its text, in whole lines.
pub trait Entry: Serialize + fmt::Display {
    /// Fails unless the puzzle's checker accepts it. Nothing is shown before it has passed.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Its picture as SVG, for the front ends that show one.
    fn picture(&self) -> Option<String> {
        None
    }
}

/// The result of a search. `Serialize` gives its JSON fields, and [`text`](Self::text) its words.
///
/// The words cannot be had without an [`Extent`], and only the run's own [`Ending`] supplies one.
pub trait Report: Serialize {
    /// Writes whole lines, and claims no more than `extent` allows. Colours are dropped off a
    /// terminal.
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result;

    /// Whether it shows a solution, or whatever else was sought.
    fn is_found(&self) -> bool {
        true
    }

    /// Whether its text says how much a limit left out, so that no caveat need follow it.
    fn states_limit(&self) -> bool {
        false
    }

    /// The status of a run that gave this report and ended so.
    fn status(&self, ending: &Ending) -> Status {
        Status::of(ending, self.is_found())
    }

    /// Fails unless the puzzle's checker accepts it. Nothing is shown before it has passed.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Its picture as SVG, for the front ends that show one.
    fn picture(&self) -> Option<String> {
        None
    }
}

/// The report of a question whose entries or files say it all.
impl Report for () {
    fn text(&self, _: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        Ok(())
    }
}

/// The report of a question that has two forms.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Either<A, B> {
    /// The first form.
    Left(A),
    /// The second form.
    Right(B),
}

macro_rules! on_both {
    ($either:expr, $method:ident($($argument:expr),*)) => {
        match $either {
            Either::Left(report) => report.$method($($argument),*),
            Either::Right(report) => report.$method($($argument),*),
        }
    };
}

impl<A: Report, B: Report> Report for Either<A, B> {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        on_both!(self, text(f, extent))
    }

    fn is_found(&self) -> bool {
        on_both!(self, is_found())
    }

    fn states_limit(&self) -> bool {
        on_both!(self, states_limit())
    }

    fn status(&self, ending: &Ending) -> Status {
        on_both!(self, status(ending))
    }

    fn check(&self) -> Result<()> {
        on_both!(self, check())
    }

    fn picture(&self) -> Option<String> {
        on_both!(self, picture())
    }
}

/// Whether a run saw everything. One that was stopped did not, and nor did a single shard.
///
/// ```
/// use puzzle_core::question::Extent;
/// use puzzle_core::search::Stop;
///
/// let (whole, part) = (Extent::of(&None.into()), Extent::of(&Some(Stop::TimeLimit).into()));
/// assert_eq!(whole.counted(1200_u64, "board", "boards"), "1,200 boards");
/// assert_eq!(part.counted(1_u64, "board", "boards"), "at least 1 board");
/// assert_eq!(part.figure(1200_u64), "at least 1,200");
/// assert_eq!(part.either("There is none.", "None was found."), "None was found.");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    is_whole: bool,
}

impl Extent {
    /// The extent of a run that ended so.
    pub fn of(ending: &Ending) -> Self {
        let is_whole = ending.is_complete() && ending.shard().is_none();
        Self { is_whole }
    }

    /// Whether "only", "all", "none" and "least" may be said.
    pub fn is_whole(self) -> bool {
        self.is_whole
    }

    /// The wording that this extent allows.
    pub fn either<T>(self, whole: T, partial: T) -> T {
        if self.is_whole { whole } else { partial }
    }

    /// A count in digits, after "at least" if more searching could raise it.
    pub fn figure(self, count: impl Into<Count>) -> String {
        format!("{}{:#}", self.either("", "at least "), count.into())
    }

    /// The sentence for a search that has nothing to show.
    pub fn none_found(self) -> &'static str {
        self.either("There is no solution.", "No solution was found.")
    }

    /// Like [`figure`](Self::figure), with a noun that agrees.
    pub fn counted(self, count: impl Into<Count>, one: &str, many: &str) -> String {
        self.either("", "at least ").to_owned() + &counted(count, one, many)
    }
}

/// What became of a question. It is the exit status of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// The question was answered.
    Answered = 0,
    /// There is no solution.
    NoSolution = 1,
    /// The input or the usage was bad. Returning an error gives this too.
    BadInput = 2,
    /// The run was stopped before the answer was known.
    Stopped = 3,
}

impl Status {
    /// The status of a search that ended so, and `found` a solution or not.
    ///
    /// ```
    /// use puzzle_core::{question::Status, search::Stop};
    ///
    /// assert_eq!(Status::of(&None.into(), false), Status::NoSolution);
    /// assert_eq!(Status::of(&Some(Stop::Limit).into(), true), Status::Answered);
    /// assert_eq!(Status::of(&Some(Stop::TimeLimit).into(), true), Status::Stopped);
    /// ```
    pub fn of(ending: &Ending, found: bool) -> Self {
        match ending.stop() {
            // An empty shard says nothing of the whole.
            None if !found && ending.shard().is_none() => Self::NoSolution,
            None | Some(Stop::Limit) => Self::Answered,
            Some(_) => Self::Stopped,
        }
    }
}
