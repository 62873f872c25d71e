//! How a run ended. It travels with the result, so that no output can forget to say so.

use std::{fmt, ops::Deref};

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{Shard, record::Record};

/// Why a search stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stop {
    /// It had as many solutions as were asked for.
    Limit,
    /// Its time ran out.
    TimeLimit,
    /// It was interrupted, as by Ctrl-C.
    Interrupted,
    /// It reached a cap on memory.
    MemoryLimit,
    /// It made as many fruitless tries as it was allowed.
    Patience,
    /// It did as much work as it was allowed.
    WorkLimit,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Limit => "stopped at the solution limit",
            Self::TimeLimit => "stopped at the time limit",
            Self::Interrupted => "interrupted",
            Self::MemoryLimit => "stopped at the memory limit",
            Self::Patience => "stopped when --patience ran out",
            Self::WorkLimit => "stopped at the limit of work",
        })
    }
}

impl std::error::Error for Stop {}

/// Whether a result is the whole answer. The default is a run that went to its end.
///
/// In JSON it is the fields `complete` and, where they apply, `stopped` and `shard`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ending {
    pub(super) stop: Option<Stop>,
    pub(super) shard: Option<Box<Record>>,
}

impl Ending {
    /// Why the run was cut short, if it was.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The share of the job that was run, if it was sharded.
    pub fn shard(&self) -> Option<Shard> {
        self.shard.as_ref().map(|record| record.shard())
    }

    /// Whether the run went to its end. For a shard, that is the end of its share.
    pub fn is_complete(&self) -> bool {
        self.stop.is_none()
    }

    /// This ending, cut short by `stop` unless something else stopped it first.
    #[must_use]
    pub fn or(mut self, stop: Option<Stop>) -> Self {
        self.stop = self.stop.or(stop);
        self
    }

    /// The words for a reader, if the result is less than the whole answer.
    pub fn caveat(&self) -> Option<String> {
        let stop = self.stop.map(|stop| match stop {
            Stop::Limit => format!("Incomplete: {stop}; there may be more."),
            _ => format!("Incomplete: {stop}."),
        });
        let shard = self.shard().map(|shard| {
            format!("Shard {shard} only: `merge` adds up the --json output of all the shards.")
        });
        stop.into_iter().chain(shard).reduce(|a, b| a + "\n" + &b)
    }
}

impl From<Option<Stop>> for Ending {
    fn from(stop: Option<Stop>) -> Self {
        Self { stop, shard: None }
    }
}

impl Serialize for Ending {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("complete", &self.is_complete())?;
        if let Some(stop) = &self.stop {
            fields.serialize_entry("stopped", stop)?;
        }
        if let Some(shard) = &self.shard {
            fields.serialize_entry("shard", shard)?;
        }
        fields.end()
    }
}

/// What a run found, and how it ended.
///
/// ```
/// use puzzle_core::search::{Outcome, Stop};
///
/// let outcome = Outcome::new(vec!["a", "b"], Some(Stop::TimeLimit)).map(|found| found.len());
/// assert_eq!(outcome.value, 2);
/// assert!(!outcome.ending.is_complete());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome<T> {
    /// What was found.
    pub value: T,
    /// Whether that is all.
    pub ending: Ending,
}

impl<T> Deref for Outcome<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> Outcome<T> {
    /// `value`, from a run that ended so. `None` is a run that went to its end.
    pub fn new(value: T, ending: impl Into<Ending>) -> Self {
        let ending = ending.into();
        Self { value, ending }
    }

    /// Changes the value and keeps the ending.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        Outcome::new(change(self.value), self.ending)
    }
}
