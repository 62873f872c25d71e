//! Fields that many requests have, in groups. A request flattens those that mean something to it.

use std::{
    num::{NonZeroU16, NonZeroU64},
    path::PathBuf,
    time::Duration,
};

use clap::{Args, builder::TypedValueParser, value_parser};
use serde::{Deserialize, Serialize};

use super::Input;
use crate::{
    Error, Result,
    input::Source,
    search::{Runner, Shard},
};

const MOST_THREADS: u16 = 1024;

/// `--threads` and `--time-limit`. The driver adds them to a question that searches.
#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Run {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_THREADS.into()).try_map(NonZeroU16::try_from), help_heading = "Search")]
    pub threads: Option<NonZeroU16>,

    /// Stop after this long, and report what is known
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true, help_heading = "Search")]
    #[serde(default, with = "in_seconds")]
    pub time_limit: Option<Duration>,
}

const NOT_SECONDS: &str = "expected a number of seconds, such as 30 or 0.5";

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().map_err(|_| NOT_SECONDS)?;
    Duration::try_from_secs_f64(seconds).map_err(|_| NOT_SECONDS)
}

mod in_seconds {
    use serde::{Deserializer, Serializer, de::Error};

    use super::*;

    pub fn serialize<S: Serializer>(time: &Option<Duration>, to: S) -> Result<S::Ok, S::Error> {
        time.map(|time| time.as_secs_f64()).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Duration>, D::Error> {
        let time = Option::deserialize(from)?.map(Duration::try_from_secs_f64);
        time.transpose().map_err(|_| D::Error::custom(NOT_SECONDS))
    }
}

/// The flags of [`Run`], with those of a job. The driver adds them to a question that is one.
#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct LongRun {
    /// Threads and the time limit.
    #[command(flatten)]
    #[serde(flatten)]
    pub run: Run,

    /// Do only part I of N; `merge` adds up the --json output of the parts
    #[arg(long, value_name = "I/N", help_heading = "Search")]
    pub shard: Option<Shard>,

    /// Save progress in this file, and resume from it
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    pub checkpoint: Option<PathBuf>,

    /// Cut the job into units as this shard result or checkpoint was, so that the shards merge
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    pub cut_from: Option<PathBuf>,
}

impl From<Run> for LongRun {
    fn from(run: Run) -> Self {
        Self {
            run,
            ..Self::default()
        }
    }
}

impl LongRun {
    pub(super) fn is_recorded(&self) -> bool {
        self.shard.is_some() || self.checkpoint.is_some() || self.cut_from.is_some()
    }

    /// `runner` with these settings. The time limit counts from now.
    pub fn apply(&self, mut runner: Runner) -> Runner {
        if let Some(threads) = self.run.threads {
            runner = runner.with_threads(threads.get().min(MOST_THREADS).into());
        }
        runner = (self.run.time_limit.into_iter()).fold(runner, Runner::with_time_limit);
        runner = self.shard.into_iter().fold(runner, Runner::with_shard);
        runner = self.cut_from.iter().fold(runner, Runner::with_cut_from);
        self.checkpoint.iter().fold(runner, Runner::with_checkpoint)
    }
}

/// `--json`. The driver adds it to a question.
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct Output {
    /// Print one JSON object
    #[arg(long, help_heading = "Output")]
    pub(crate) json: bool,
}

/// `--limit` and `--all`.
#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default)]
pub struct Listing {
    /// Stop after N solutions [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..).try_map(NonZeroU64::try_from), help_heading = "Search")]
    pub limit: Option<NonZeroU64>,

    /// List every solution
    #[arg(long, help_heading = "Search")]
    pub all: bool,
}

impl Listing {
    /// How many solutions are wanted; `None` is all of them.
    pub fn limit(&self) -> Option<u64> {
        self.limit.map(u64::from).or((!self.all).then_some(1))
    }

    /// Whether the user gave either flag.
    pub fn is_given(&self) -> bool {
        self.all || self.limit.is_some()
    }
}

/// `--seed`, for [`Asker::seed`](super::Asker::seed).
#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Seed {
    /// Seed for the random choices [default: drawn, and reported on standard error]
    #[arg(long, value_name = "N", help_heading = "Search")]
    pub seed: Option<u64>,
}

/// `--output`, for a question whose answer is a file.
#[derive(Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Destination {
    /// The file to write [default: -, which is standard output]
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
}

impl Destination {
    /// The path for [`Asker::write`](super::Asker::write).
    pub fn path(&self) -> PathBuf {
        self.output.clone().unwrap_or_else(|| "-".into())
    }
}

/// The files of a `merge` subcommand.
#[derive(Args, Clone, Debug, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Merge {
    /// The saved --json output of every shard
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<Input>,
}

impl Merge {
    /// Reads the files, for [`merge`](crate::search::merge). There is at least one.
    pub fn read(&self) -> Result<Vec<Source>> {
        if self.files.is_empty() {
            return Err(Error::new("there are no shards to merge"));
        }
        self.files.iter().map(Input::read).collect()
    }
}
