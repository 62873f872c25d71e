//! The learning sweep, for sets that are local in some order of the elements.
//!
//! It decides the elements in order. All that matters of the past is which sets are begun and not
//! yet hit, cut down to their undecided elements. When such a state cannot be finished within its
//! budget, the sweep keeps only the open sets that the failure used, and that nogood refutes every
//! later state that implies them.
//!
//! The order can change the time a hundredfold, and nothing predicts it as well as trying. So
//! several orders race on their small dolls, in heats (successive halving), and the winner carries
//! on with its nogoods. `docs/developers/sweep.md` follows an example.

mod bits;
mod dolls;
mod frame;
mod index;
mod layers;
mod leaf;
mod nogoods;
mod orders;
mod search;
#[cfg(test)]
mod tests;
mod trace;

use std::{cmp::Reverse, iter};

pub(super) use self::dolls::Dolls;
use super::lists::Hypergraph;
use crate::search::Runner;

/// How many orders stay in after each heat. A heat takes four times the work of the one before.
const SURVIVORS: [usize; 7] = [8, 5, 3, 3, 2, 2, 1];
/// A quarter of a millisecond: enough for the first few dolls, and little beside the set-up.
const FIRST_HEAT: u64 = 250_000;
/// A wide order is judged on a part of its work, but no less than one part in this many, since width
/// is only a hint of cost.
const GREATEST_HANDICAP: f64 = 8.0;
/// The entrants together have at most this many members; a larger problem has none. Each
/// entrant has tables of its own, so this bounds their memory.
const RACE_MEMBERS: usize = 8_000_000;

/// The work that is guessed to be left before there is a pace to judge by: a tenth of a second,
/// so that an untried sweep comes before a prover that is known to be slow.
pub(super) const UNTRIED: f64 = 1e8;

pub(super) struct Sweep {
    /// In the order of the last heat's result.
    entrants: Vec<Dolls>,
    heat: usize,
    /// How far the leader runs before the next heat, if it may well finish first.
    head_start: u64,
    /// The place in the race of the order that is to give the proof, from 1.
    rank: usize,
}

impl Sweep {
    /// A race of orders, unless the sets are too far from local in all of them.
    pub fn race(graph: &Hypergraph, rank: usize, runner: &Runner) -> Option<Self> {
        if graph.sets.total() > RACE_MEMBERS {
            return None;
        }
        let orders = orders::candidates(graph, runner).take(RACE_MEMBERS / graph.sets.total());
        let mut entrants: Vec<Dolls> = Vec::new();
        for growth in orders.take_while(|_| !runner.should_stop()) {
            let dolls = Dolls::new(graph, growth, runner);
            entrants.extend(dolls.filter(|new| !entrants.iter().any(|old| old.is_twin_of(new))));
        }
        let rank = rank.max(1).min(entrants.len());
        (rank > 0).then_some(Self {
            entrants,
            heat: 0,
            head_start: 0,
            rank,
        })
    }

    /// A sweep in one order, unless the sets are too far from local in it.
    pub fn in_order(graph: &Hypergraph, order: &[u32], runner: &Runner) -> Option<Self> {
        let dolls = Dolls::new(graph, order.iter().rev().copied().collect(), runner)?;
        Some(Self {
            entrants: vec![dolls],
            heat: 0,
            head_start: 0,
            rank: 1,
        })
    }

    pub fn is_racing(&self) -> bool {
        self.entrants.len() > 1
    }

    /// The order whose results count. While a lower place is wanted and not yet known, none does.
    pub fn leader(&self) -> Option<&Dolls> {
        self.entrants
            .first()
            .filter(|_| self.rank == 1 || !self.is_racing())
    }

    pub fn winner(&mut self) -> Option<&mut Dolls> {
        match &mut self.entrants[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// A guess at the work left to prove `goal`.
    pub fn work_left(&self, goal: u64) -> f64 {
        let guess = self.entrants[0].work_left(goal);
        // The first dolls are too small to show the pace.
        if self.entrants[0].work() < 4 * FIRST_HEAT {
            guess.min(UNTRIED)
        } else {
            guess
        }
    }

    pub fn into_leader(mut self) -> Dolls {
        self.entrants.swap_remove(0)
    }

    /// Works for about `work` steps, or until `goal` is proved or the last doll is settled.
    pub fn run(&mut self, mut work: u64, goal: u64, memory: usize, runner: &Runner) {
        let is_done = |dolls: &Dolls| dolls.is_finished() || dolls.lower_bound() >= goal;
        while work > 0 && !runner.should_stop() {
            let line = if self.is_racing() {
                FIRST_HEAT << (2 * self.heat)
            } else {
                u64::MAX
            };
            let share = memory / self.entrants.len();
            let lines = iter::once(line.max(self.head_start)).chain(iter::repeat(line));
            let mut runners = self.entrants.iter().zip(lines).enumerate();
            let Some((at, (_, line))) = runners.find(|(_, (dolls, line))| dolls.work() < *line)
            else {
                self.end_heat(goal);
                continue;
            };
            let dolls = &mut self.entrants[at];
            if is_done(dolls) {
                self.entrants[..=at].rotate_right(1);
                if !self.is_racing() {
                    return;
                }
                self.end_race();
                continue;
            }
            let before = dolls.work();
            dolls.limit_memory(share);
            dolls.advance(line.min(before.saturating_add(work)), runner);
            work = work.saturating_sub(dolls.work() - before);
        }
    }

    fn end_heat(&mut self, goal: u64) {
        let line = FIRST_HEAT << (2 * self.heat);
        // The race has seen only the small dolls, so an order that is wider later has a handicap.
        let narrowest = self.entrants.iter().map(Dolls::breadth).min().unwrap_or(1) as f64;
        self.entrants.sort_by_cached_key(|dolls| {
            let wider = dolls.breadth() as f64 / narrowest;
            let allowed = line as f64 / (wider * wider).min(GREATEST_HANDICAP);
            Reverse(dolls.progress_at(allowed as u64))
        });
        self.entrants.truncate(SURVIVORS[self.heat].max(self.rank));
        self.heat += 1;
        if self.heat == SURVIVORS.len() {
            return self.end_race();
        }
        let worth_a_heat = 16 * line * self.entrants.len() as u64;
        if self.rank == 1 && self.entrants[0].work_left(goal) < worth_a_heat as f64 {
            self.head_start = worth_a_heat;
        }
    }

    fn end_race(&mut self) {
        self.entrants = vec![self.entrants.swap_remove(self.rank - 1)];
    }
}
