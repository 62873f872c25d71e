//! The common flags, in groups. A subcommand flattens the groups that mean something to it.

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
    sync::OnceLock,
    time::Duration,
};

use clap::{Args, value_parser};

use super::{inform, progress, signals, time_limit};
use crate::{
    Result,
    input::Source,
    search::{Runner, Shard},
};

/// `--threads` and `--time-limit`, and with them Ctrl-C and the progress bar.
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct Run {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024), help_heading = "Search")]
    threads: Option<u16>,

    /// Stop after this long, and report what is known
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true, help_heading = "Search")]
    time_limit: Option<Duration>,
}

impl Run {
    /// The runner for these flags. The time limit counts from the start of the program. Until now
    /// it and Ctrl-C end the program; from now on they stop the runner. So read and encode first.
    pub fn runner(&self) -> Runner {
        time_limit::end_set_up();
        let mut runner = progress::watch(interruptible().clone());
        if let Some(threads) = self.threads {
            runner = runner.with_threads(threads.into());
        }
        match self.time_limit {
            Some(limit) => runner.with_time_limit(time_limit::left_of(limit)),
            None => runner,
        }
    }
}

/// The runner that Ctrl-C stops. A second Ctrl-C ends the program at once.
fn interruptible() -> &'static Runner {
    static ROOT: OnceLock<Runner> = OnceLock::new();
    ROOT.get_or_init(|| {
        let root = Runner::new();
        let runner = root.clone();
        signals::on_request(move || runner.interrupt());
        root
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 30 or 0.5")
}

/// The flags of [`Run`], with `--shard` and `--checkpoint`.
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct LongRun {
    #[command(flatten)]
    run: Run,

    /// Do only part I of N; `merge` adds up the --json output of the parts
    #[arg(long, value_name = "I/N", help_heading = "Search")]
    shard: Option<Shard>,

    /// Save progress in this file, and resume from it
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    checkpoint: Option<PathBuf>,

    /// Cut the job into units as this shard result or checkpoint was, so that the shards merge
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    cut_from: Option<PathBuf>,
}

impl LongRun {
    /// The runner for these flags. See [`Run::runner`].
    pub fn runner(&self) -> Runner {
        let mut runner = self.run.runner();
        if let Some(shard) = self.shard {
            runner = runner.with_shard(shard);
        }
        if let Some(path) = &self.cut_from {
            runner = runner.with_cut_from(path);
        }
        match &self.checkpoint {
            Some(path) => runner.with_checkpoint(path),
            None => runner,
        }
    }
}

/// `--limit` and `--all`.
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct Listing {
    /// Stop after N solutions [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), help_heading = "Search")]
    limit: Option<u64>,

    /// List every solution
    #[arg(long, help_heading = "Search")]
    all: bool,
}

impl Listing {
    /// How many solutions are wanted; `None` is all of them.
    pub fn limit(&self) -> Option<u64> {
        self.limit.or((!self.all).then_some(1))
    }

    /// Whether the user gave either flag.
    pub fn is_given(&self) -> bool {
        self.all || self.limit.is_some()
    }
}

/// `--seed`.
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct Seed {
    /// Seed for the random choices [default: drawn, and reported on standard error]
    #[arg(long, value_name = "N", help_heading = "Search")]
    seed: Option<u64>,
}

impl Seed {
    /// The seed given, or a fresh one, which is reported on standard error. Call it once.
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            // 53 bits survive a JSON reader that has only floating-point numbers.
            let seed = RandomState::new().hash_one(()) >> 11;
            inform(format_args!("seed: {seed}"));
            seed
        })
    }
}

/// The files of a `merge` subcommand.
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct Merge {
    /// The saved --json output of every shard
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Merge {
    /// Reads the files, for [`merge`](crate::search::merge). There is at least one.
    pub fn read(&self) -> Result<Vec<Source>> {
        self.files.iter().map(Source::read).collect()
    }
}
