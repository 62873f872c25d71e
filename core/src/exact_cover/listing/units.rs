//! A long listing, one subtree after another.

use std::{ops::RangeInclusive, sync::Arc, vec};

use super::{Next, walk};
use crate::{
    exact_cover::{
        engine::Event,
        solution::Found,
        tree::{Explorer, Plan, SLICE, Unit},
    },
    search::{Emit, Runner, Stop},
};

/// How many units a listing has. Its order follows them, so this may not depend on the threads.
const LISTING_UNITS: RangeInclusive<usize> = 64..=4096;
/// The most options of solutions that one hand-over between threads carries.
const BATCH_OPTIONS: usize = 2048;

/// The units on the calling thread.
pub struct Units<'a> {
    explorer: Explorer<'a>,
    left: vec::IntoIter<Unit>,
    all: usize,
    is_in_unit: bool,
}

impl<'a> Units<'a> {
    pub fn new(plan: Plan<'a>) -> Self {
        let units = plan.units(LISTING_UNITS);
        Self {
            explorer: plan.explorer(),
            all: units.len(),
            left: units.into_iter(),
            is_in_unit: false,
        }
    }

    pub fn advance(&mut self, runner: &Runner) -> Next {
        loop {
            if !self.is_in_unit {
                runner.progress(1.0 - self.left.len() as f64 / self.all.max(1) as f64);
                let unit = self.left.next().ok_or(None)?;
                self.explorer.begin(unit.node, true);
            }
            let next = walk(&mut self.explorer, u64::MAX, runner);
            self.is_in_unit = !matches!(next, Err(None));
            if self.is_in_unit {
                return next;
            }
        }
    }
}

/// The same units on all threads.
pub fn stream(plan: &Plan, runner: &Runner, consume: Emit<'_, Vec<Found>>) -> Option<Stop> {
    let search =
        |explorer: &mut Explorer, unit: &Unit, emit: Emit<'_, Vec<Found>>, runner: &Runner| {
            explorer.begin(Arc::clone(&unit.node), true);
            let mut event = Event::Paused;
            while event != Event::Done && !runner.should_stop() {
                let (deadline, mut batch, mut options) =
                    (explorer.search.ticks() + SLICE, Vec::new(), 0);
                while options < BATCH_OPTIONS {
                    event = explorer.advance(deadline);
                    if event != Event::Solution {
                        break;
                    }
                    options += 1 + explorer.found.options.len();
                    batch.push(explorer.found.clone());
                }
                if !batch.is_empty() && emit(batch).is_break() {
                    return;
                }
            }
        };
    let units = plan.units(LISTING_UNITS);
    runner.stream(units.iter(), || plan.explorer(), search, consume)
}
