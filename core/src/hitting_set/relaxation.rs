//! The sweep on the small sets alone.
//!
//! Dropping sets can only lower the optimum, so a bound for the small sets holds for all, and
//! with fewer sets the sweep is narrower. Local search on the small sets shows cheaply when they
//! are not enough: it finds a solution that is too good to be true, and the sets that it misses
//! are brought in.

use std::sync::Arc;

use super::{
    lists::Hypergraph,
    local::LocalSearch,
    sweep::{Dolls, Sweep, UNTRIED},
};
use crate::search::Runner;

/// Work for each member in a first look for a solution that is too good: some hundreds of
/// swaps for each element. The look ends after a twentieth of a second, and goes on in later rounds.
const PROBE_PER_MEMBER: u64 = 500;
const LONGEST_PROBE: u64 = 50_000_000;
/// Growing the orders takes about this much work for each pair of elements in a set. Where sets
/// are larger than `LARGE_SET` on average, that is often more than branch and bound needs in all,
/// so the sweep first saves up for it.
const ORDERS_PER_PAIR: u64 = 1_000;
const LARGE_SET: usize = 12;
/// It saves for a few seconds at most, so that a problem that is too wide is soon known to be.
const LONGEST_WAIT: u64 = 2_000_000_000;

/// How the sweep gets its order.
#[derive(Clone)]
pub(super) enum Ordering {
    Ranked(usize),
    Given(Vec<u32>),
}

enum State {
    NotStarted,
    Running(Sweep),
    TooWide,
}

pub(super) struct Relaxation {
    whole: Arc<Hypergraph>,
    small: Arc<Hypergraph>,
    /// There is none once all the sets are in.
    probe: Option<LocalSearch>,
    state: State,
    ordering: Ordering,
    /// The seed of the probe, unless local search is off.
    seed: Option<u64>,
    /// The work that it has been given.
    given: u64,
}

impl Relaxation {
    pub fn new(
        whole: &Arc<Hypergraph>,
        ordering: Ordering,
        seed: Option<u64>,
        runner: &Runner,
    ) -> Self {
        let (small, state) = (Arc::clone(whole), State::NotStarted);
        let mut relaxation = Self {
            whole: Arc::clone(whole),
            small,
            probe: None,
            state,
            ordering,
            seed,
            given: 0,
        };
        relaxation.bring_in(
            whole.sets.iter().map(<[u32]>::len).min().unwrap_or(0),
            runner,
        );
        relaxation
    }

    pub fn is_too_wide(&self) -> bool {
        matches!(self.state, State::TooWide)
    }

    /// The size of the largest sets that are in.
    pub fn largest_size(&self) -> usize {
        self.small.sets.iter().map(<[u32]>::len).max().unwrap_or(0)
    }

    pub fn leader(&self) -> Option<&Dolls> {
        match &self.state {
            State::Running(sweep) => sweep.leader(),
            _ => None,
        }
    }

    pub fn into_leader(self) -> Option<Dolls> {
        match self.state {
            State::Running(sweep) => Some(sweep.into_leader()),
            _ => None,
        }
    }

    /// The sweep, once its race is over.
    pub fn winner(&mut self) -> Option<&mut Dolls> {
        match &mut self.state {
            State::Running(sweep) => sweep.winner(),
            _ => None,
        }
    }

    /// A guess at the work left to prove `goal`.
    pub fn work_left(&self, goal: u64) -> f64 {
        match &self.state {
            State::NotStarted => UNTRIED,
            State::Running(sweep) => sweep.work_left(goal),
            State::TooWide => f64::INFINITY,
        }
    }

    /// Works for about `work` steps on proving `best` least, and replaces it if it is not.
    pub fn run(&mut self, work: u64, best: &mut Vec<u32>, memory: usize, runner: &Runner) {
        if self.is_too_wide() {
            return;
        }
        self.probe(work / 32, best, runner);
        self.given += work;
        if let State::NotStarted = self.state
            && self.can_afford_orders()
        {
            let sweep = match &self.ordering {
                Ordering::Ranked(rank) => Sweep::race(&self.small, *rank, runner),
                Ordering::Given(order) => Sweep::in_order(&self.small, order, runner),
            };
            self.state = sweep.map_or(State::TooWide, State::Running);
        }
        if let State::Running(sweep) = &mut self.state {
            sweep.run(work, self.whole.cost(best), memory, runner);
        }
    }

    /// Once the sweep is finished with a solution cheaper than `best`, adopts it or starts again.
    pub fn conclude(&mut self, best: &mut Vec<u32>, runner: &Runner) {
        let finished = self.leader().filter(|dolls| dolls.is_finished());
        if let Some(found) = finished
            .map(Dolls::witness)
            .filter(|found| self.whole.cost(found) < self.whole.cost(best))
        {
            self.examine(found, best, runner);
        }
    }

    fn can_afford_orders(&self) -> bool {
        let sets = &self.small.sets;
        let pairs = sets.iter().map(|set| (set.len() as u64).pow(2));
        sets.total() <= LARGE_SET * sets.len()
            || self.given
                >= ORDERS_PER_PAIR
                    .saturating_mul(pairs.sum())
                    .min(LONGEST_WAIT)
    }

    fn probe(&mut self, work: u64, best: &mut Vec<u32>, runner: &Runner) {
        while let Some(probe) = &mut self.probe {
            let first_look = match self.state {
                State::NotStarted => PROBE_PER_MEMBER * self.small.sets.total() as u64,
                _ => 0,
            };
            let cost = self.whole.cost(best);
            probe.run(work.max(first_look.min(LONGEST_PROBE)), cost - 1, runner);
            if probe.best_cost() >= cost || runner.should_stop() {
                return;
            }
            let found = probe.best().to_vec();
            self.examine(found, best, runner);
        }
    }

    fn examine(&mut self, found: Vec<u32>, best: &mut Vec<u32>, runner: &Runner) {
        match self.whole.smallest_missed(&found) {
            Some(size) => self.bring_in(size, runner),
            None => *best = found,
        }
    }

    /// Starts again with the sets of up to `size` elements, or with all if that saves little.
    fn bring_in(&mut self, size: usize, runner: &Runner) {
        let small = self.whole.up_to_size(size);
        self.state = State::NotStarted;
        if 3 * small.sets.total() > 2 * self.whole.sets.total() {
            (self.small, self.probe) = (Arc::clone(&self.whole), None);
        } else {
            self.small = Arc::new(small);
            self.probe = self
                .seed
                .and_then(|seed| LocalSearch::new(Arc::clone(&self.small), seed, runner));
        }
    }
}
