//! Stopping a plan. One that was cut short differs from the whole one, so no record may use it.

use std::sync::OnceLock;

use crate::search::{Runner, Stop};

/// A step of a recorded run's plan goes on for this many ticks in any case, a few hundredths of a
/// second. With a plan, even a run that is stopped at once can say what its checkpoint holds.
const GRACE: u64 = 1 << 26;

pub struct Watch {
    runner: Runner,
    cut_short: OnceLock<Stop>,
}

impl Watch {
    pub fn new(runner: &Runner) -> Self {
        Self {
            runner: runner.clone(),
            cut_short: OnceLock::new(),
        }
    }

    pub fn should_stop(&self, spent: u64) -> bool {
        if let Some(stop) = self.runner.stopped()
            && (spent >= GRACE || !self.runner.is_recorded())
        {
            self.cut_short.get_or_init(|| stop);
        }
        self.cut_short().is_some()
    }

    /// Why the planning was given up, if it was.
    pub fn cut_short(&self) -> Option<Stop> {
        self.cut_short.get().copied()
    }
}
