//! Checkpoint files. Each save replaces the file atomically, so a kill at any moment leaves a
//! whole one, whose tally is that of exactly the units it lists.

use std::{
    collections::BTreeMap,
    path::Path,
    time::{Duration, Instant},
};

use super::{
    Tally,
    json::Json,
    record::{Record, damaged},
};
use crate::{
    Error, Result,
    input::Source,
    output::{Lock, replace_file},
};

/// Saving more often would cost a short run a noticeable share of its time.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(100);
/// The most finished work that a kill can lose, unless saving is itself slow.
const LONGEST_INTERVAL: Duration = Duration::from_secs(10);

pub(super) struct Checkpoint<'a> {
    path: &'a Path,
    started: Instant,
    due: Instant,
    _lock: Lock,
}

impl<'a> Checkpoint<'a> {
    /// Becomes the one writer of the file at `path`.
    pub(super) fn open(path: &'a Path) -> Result<Self> {
        let name = path.display();
        if path == Path::new("-") || (path.exists() && !path.is_file()) {
            return Err(Error::new(format!(
                "a checkpoint must be a file, not `{name}`"
            )));
        }
        let lock = Lock::take(path)?.ok_or_else(|| {
            Error::new(format!("the checkpoint {name} is in use by another run"))
                .with_help("give each run, and each shard, a checkpoint of its own")
        })?;
        let now = Instant::now();
        Ok(Self {
            path,
            started: now,
            due: now,
            _lock: lock,
        })
    }

    /// What an earlier run of the job `expected` saved, if the file exists.
    pub(super) fn load<T: Tally>(&self, expected: &Record) -> Result<Option<(Record, T)>> {
        if !self.path.exists() {
            return Ok(None);
        }
        read(self.path, |record| {
            record.check_job(expected)?;
            if record.shard() != expected.shard() {
                return Err(format!("belongs to shard {}", record.shard()));
            }
            let tally = record.tally()?;
            Ok(Some((record, tally)))
        })
    }

    pub(super) fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    pub(super) fn save(&mut self, record: &Record) -> Result<()> {
        let began = Instant::now();
        replace_file(self.path, |file| {
            serde_json::to_writer(&mut *file, &BTreeMap::from([("checkpoint", record)]))?;
            writeln!(file)
        })?;
        // A kill loses little of the run, and saving takes little of it.
        let interval = (self.started.elapsed() / 10).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
        self.due = Instant::now() + interval.max(began.elapsed() * 20);
        Ok(())
    }
}

/// Shows `take` the record in a checkpoint. Its error completes a sentence about the file.
pub(super) fn read<T>(path: &Path, take: impl FnOnce(Record) -> Result<T, String>) -> Result<T> {
    let source = Source::read(path)?;
    let parse = || {
        let json = Json::field(source.text(), "checkpoint").map_err(damaged)?;
        take(Record::parse(&json.ok_or("is some other kind of file")?)?)
    };
    parse().map_err(|fault| {
        Error::new(format!("the checkpoint {} {fault}", source.name()))
            .with_help("it is left untouched; name another file, or delete it to start again")
    })
}
