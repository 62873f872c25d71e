//! The settings of a run, and the signal that stops it.

use std::{
    fmt,
    path::PathBuf,
    sync::{
        Arc, OnceLock,
        atomic::AtomicIsize,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use super::{Observer, Shard, Stop};

/// Runs searches. Clones share one stop signal, so a clone can interrupt from another thread.
///
/// ```
/// use std::time::Duration;
/// use puzzle_core::search::{Runner, Stop};
///
/// let runner = Runner::new().with_threads(2).with_time_limit(Duration::from_secs(60));
/// assert!(!runner.should_stop());
/// runner.clone().interrupt();
/// assert_eq!(runner.stopped(), Some(Stop::Interrupted));
/// ```
#[derive(Clone)]
pub struct Runner {
    threads: usize,
    signal: Arc<Signal>,
    observer: Option<Arc<dyn Observer>>,
    /// Only the outermost job measures progress; a job inside a unit would make the bar jump.
    nested: bool,
    pub(super) shard: Option<Shard>,
    pub(super) checkpoint: Option<PathBuf>,
    pub(super) cut_from: Option<PathBuf>,
    /// In the runner that a unit is given: how many threads of its job have nothing to do.
    pub(super) idle_threads: Option<Arc<AtomicIsize>>,
}

#[derive(Default)]
struct Signal {
    stop: OnceLock<Stop>,
    parent: Option<Arc<Signal>>,
    observer: Option<Arc<dyn Observer>>,
    /// Dropping this wakes the timer's thread, which then ends.
    timer: Option<mpsc::Sender<()>>,
}

impl Signal {
    #[inline]
    fn stopped(&self) -> Option<Stop> {
        let mut signal = self;
        loop {
            if let Some(&stop) = signal.stop.get() {
                return Some(stop);
            }
            if let Some(stop) = signal.observer.as_deref().and_then(Observer::stop) {
                return Some(*signal.stop.get_or_init(|| stop));
            }
            signal = signal.parent.as_deref()?;
        }
    }
}

impl Runner {
    /// All cores, and no limit.
    pub fn new() -> Self {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from));
        Self::alone().with_threads(*cores)
    }

    /// The calling thread, and no limit. Such a run starts no thread and reads no clock.
    pub fn alone() -> Self {
        Self {
            threads: 1,
            signal: Arc::default(),
            observer: None,
            nested: false,
            shard: None,
            checkpoint: None,
            cut_from: None,
            idle_threads: None,
        }
    }

    /// Uses this many threads, and at least one.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    /// Stops once `limit` has passed, counted from now. Clones made earlier are not limited.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        let (timer, dropped) = mpsc::channel();
        self.signal = Arc::new(Signal {
            parent: Some(self.signal),
            timer: Some(timer),
            ..Signal::default()
        });
        if limit.is_zero() {
            self.stop(Stop::TimeLimit);
            return self;
        }
        let signal = Arc::downgrade(&self.signal);
        thread::spawn(move || {
            if dropped.recv_timeout(limit) == Err(RecvTimeoutError::Timeout)
                && let Some(signal) = signal.upgrade()
            {
                signal.stop.get_or_init(|| Stop::TimeLimit);
            }
        });
        self
    }

    /// Makes [`tally`](Self::tally) do only this share of a job.
    #[must_use]
    pub fn with_shard(mut self, shard: Shard) -> Self {
        self.shard = Some(shard);
        self
    }

    /// Makes [`tally`](Self::tally) save its progress in this file, and resume from it.
    #[must_use]
    pub fn with_checkpoint(mut self, path: impl Into<PathBuf>) -> Self {
        self.checkpoint = Some(path.into());
        self
    }

    /// Makes a job take its cut into units from this shard result or checkpoint, so that shards
    /// from different releases or settings merge.
    #[must_use]
    pub fn with_cut_from(mut self, path: impl Into<PathBuf>) -> Self {
        self.cut_from = Some(path.into());
        self
    }

    /// Reports progress to `observer`, and stops when it says so.
    #[must_use]
    pub fn with_observer(mut self, observer: impl Observer + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self.signal = Arc::new(Signal {
            parent: Some(self.signal),
            observer: self.observer.clone(),
            ..Signal::default()
        });
        self
    }

    /// A runner for a step of a larger job: it stops when this one does, but stopping it leaves
    /// this one going. It has no shard, no checkpoint and no progress bar.
    #[must_use]
    pub fn child(&self) -> Self {
        Self {
            threads: self.threads,
            signal: Arc::new(Signal {
                parent: Some(Arc::clone(&self.signal)),
                ..Signal::default()
            }),
            observer: self.observer.clone(),
            nested: true,
            shard: None,
            checkpoint: None,
            cut_from: None,
            idle_threads: None,
        }
    }

    /// A [`child`](Self::child) that does all of the work, and so shows its progress.
    pub(crate) fn unrecorded(&self) -> Self {
        Self {
            nested: self.nested,
            ..self.child()
        }
    }

    /// Whether time will stop it, so that a search with no end of its own may go on until then.
    pub fn has_time_limit(&self) -> bool {
        let mut signals = std::iter::successors(Some(&self.signal), |it| it.parent.as_ref());
        signals.any(|signal| signal.timer.is_some())
    }

    /// How many threads a job may use.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Whether a shard, a checkpoint or a stored cut was asked for. Then even a small job must go
    /// through [`tally`](Self::tally).
    pub fn is_recorded(&self) -> bool {
        self.shard.is_some() || self.checkpoint.is_some() || self.cut_from.is_some()
    }

    /// Whether to give up now. It reads no clock, so an inner loop can afford it.
    #[inline]
    pub fn should_stop(&self) -> bool {
        self.stopped().is_some()
    }

    /// Why the run must stop, if it must.
    #[inline]
    pub fn stopped(&self) -> Option<Stop> {
        self.signal.stopped()
    }

    /// Stops the run, as Ctrl-C does.
    pub fn interrupt(&self) {
        self.stop(Stop::Interrupted);
    }

    /// Stops the run for this reason, unless it has stopped already. Called on the runner that
    /// a unit is given, it stops the unit's whole job.
    pub fn stop(&self, reason: Stop) {
        self.signal.stop.get_or_init(|| reason);
    }

    /// Shows a line about the state of the search, if anyone is watching.
    pub fn note(&self, note: impl fmt::Display) {
        if let Some(observer) = &self.observer {
            observer.note(&note.to_string());
        }
    }

    /// Shows the share of the work that is done, from 0 to 1, if anyone is watching.
    pub fn progress(&self, done: f64) {
        if let Some(observer) = self.observer() {
            observer.progress(done);
        }
    }

    /// Reports a guess at the whole job's time on one thread, to stand until a unit has finished.
    pub(crate) fn forecast(&self, seconds: f64) {
        if let Some(observer) = self.observer() {
            let workers = self.threads * self.shard.map_or(1, |shard| shard.of);
            let time = Duration::try_from_secs_f64(seconds / workers as f64);
            observer.forecast(time.unwrap_or(Duration::MAX));
        }
    }

    fn observer(&self) -> Option<&dyn Observer> {
        self.observer.as_deref().filter(|_| !self.nested)
    }
}

impl Default for Runner {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("threads", &self.threads)
            .field("stopped", &self.stopped())
            .finish_non_exhaustive()
    }
}
