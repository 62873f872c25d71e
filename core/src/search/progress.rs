//! The callback by which a front end follows a search, and stops it.

use std::time::Duration;

use super::{Runner, Stop};

/// Watches a run. The search polls it, so it needs no thread and no clock of its own. It is called
/// often, and from any searching thread, so it should be quick.
///
/// ```
/// use std::sync::atomic::{AtomicU32, Ordering};
/// use puzzle_core::search::{Observer, Runner, Stop};
///
/// struct Polls(AtomicU32);
///
/// impl Observer for Polls {
///     fn stop(&self) -> Option<Stop> {
///         (self.0.fetch_add(1, Ordering::Relaxed) == 3).then_some(Stop::Interrupted)
///     }
/// }
///
/// let runner = Runner::alone().with_observer(Polls(0.into()));
/// assert_eq!((0..).take_while(|_| !runner.should_stop()).count(), 3);
/// assert_eq!(runner.stopped(), Some(Stop::Interrupted));
/// ```
pub trait Observer: Send + Sync {
    /// Why the run must stop now, if it must. It need say so only once.
    fn stop(&self) -> Option<Stop> {
        None
    }

    /// The share of the work that is done, from 0 to 1. A run with several steps starts again.
    fn progress(&self, _done: f64) {}

    /// A guess at the time that the work will take, before any of it is done.
    fn forecast(&self, _time: Duration) {}

    /// A line about the state of the search, such as the best bounds so far.
    fn note(&self, _note: &str) {}
}

/// Turns finished work into reports, a thousand at most.
pub(super) struct Meter<'a> {
    runner: &'a Runner,
    total: f64,
    done: f64,
    next_report: f64,
}

impl<'a> Meter<'a> {
    const REPORTS: f64 = 1000.0;

    pub(super) fn new(runner: &'a Runner, total: f64, resumed: f64) -> Self {
        Self {
            runner,
            total,
            done: resumed,
            next_report: 0.0,
        }
    }

    pub(super) fn advance(&mut self, work: f64) {
        self.done += work;
        if self.total > 0.0 && self.done >= self.next_report {
            self.next_report = self.done + self.total / Self::REPORTS;
            self.runner.progress((self.done / self.total).min(1.0));
        }
    }
}
