//! A sweep in one order, by Russian dolls.
//!
//! Doll `r` is the problem of the sets that lie wholly in the last `r` elements. Its optimum is
//! that of the doll before or one more, so one search settles it, and it bounds all the later
//! searches. With costs, each search that fails gives the next budget to try. The last doll is
//! the whole problem.

use std::{iter, ops::ControlFlow};

use super::{
    bits,
    frame::Phase,
    layers::{Builder, Layer, MAX_WIDTH},
    orders::{breadth, places},
    search::{Occupancy, Role, Search, Shared, Verdict, Waypoint},
    trace::Trace,
};
use crate::{
    hitting_set::{lists::Hypergraph, log::Log},
    search::{Runner, Stop},
};

/// The most that the tables of one order may take, so that with the nogoods a run fits in 2 GB or so.
const MAX_TABLE_BYTES: usize = 400_000_000;
/// A doll calls in other threads once it has taken this much work, about twenty thread starts.
const WORTH_THREADS: u64 = 2_000_000;

pub struct Dolls {
    /// The elements from the end of the sweep to its start.
    growth: Vec<u32>,
    builder: Builder,
    pub(super) shared: Shared,
    search: Search,
    /// The budget of the search at hand.
    budget: u32,
    /// The sets that lie wholly outside doll `r` cost at least `outside[r]`.
    outside: Vec<u32>,
    /// The work that it took to settle each doll.
    work_by_doll: Vec<u64>,
}

impl Dolls {
    /// Fails if too many sets are open at once in this order, if the costs add up past the
    /// budgets' 31 bits, or if the runner stops.
    pub fn new(graph: &Hypergraph, growth: Vec<u32>, runner: &Runner) -> Option<Self> {
        if runner.should_stop() || i32::try_from(graph.total_cost()).is_err() {
            return None;
        }
        let place = places(&growth);
        let builder = Builder::new(graph, &place, runner)?;
        if builder.widest() > MAX_WIDTH || builder.bytes() > MAX_TABLE_BYTES {
            return None;
        }
        let mut shared = Shared::default();
        shared.layers.push(Layer::default());
        shared.nogoods.add_layer();
        shared.least.push(0);
        shared.witness.push(Waypoint {
            state: bits::empty(0),
            budget: 0,
            takes: false,
        });
        let outside = bounds_outside(graph, &place);
        let (search, work_by_doll) = (Search::default(), vec![0]);
        Some(Self {
            growth,
            builder,
            shared,
            search,
            budget: 0,
            outside,
            work_by_doll,
        })
    }

    /// Sweeps in `order` with a proof, until its bound reaches `goal` or the runner stops. Gives
    /// the constraint that it proved, and the bound.
    pub fn certify(
        graph: &Hypergraph,
        order: &[u32],
        goal: u64,
        memory: usize,
        log: &mut Log<'_>,
        runner: &Runner,
    ) -> Option<(u64, u64)> {
        let mut dolls = Self::new(graph, order.iter().rev().copied().collect(), runner)?;
        let place = places(&dolls.growth);
        dolls.limit_memory(memory);
        let mut trace = Box::new(Trace::new(graph, &dolls.growth, &place, log.lend()));
        while log.flush(&mut trace.proof) && dolls.lower_bound() < goal && !runner.should_stop() {
            dolls.search.trace = Some(trace);
            dolls.advance(dolls.work() + Log::WORK_PER_FLUSH, runner);
            trace = dolls.search.trace.take().expect("it was just set");
        }
        let settled = dolls.progress().1;
        let inside = trace.doll_bound(settled);
        let mut proof = trace.proof;
        let constraint = inside.map(|inside| {
            proof.word("pol").number(inside);
            for (set, price) in packing_outside(graph, &place) {
                if lowest_place(&graph.sets[set], &place) >= settled {
                    proof.add_set(set, price);
                }
            }
            proof.end()
        });
        log.restore(proof);
        Some((constraint?, dolls.lower_bound()))
    }

    /// The elements in the order of the sweep.
    pub fn order(&self) -> impl Iterator<Item = u32> {
        self.growth.iter().rev().copied()
    }

    pub fn work(&self) -> u64 {
        self.search.work
    }

    /// The optimum of the last doll that is settled, and its number.
    pub fn progress(&self) -> (u32, usize) {
        let settled = self.shared.least.len() - 1;
        (self.shared.least[settled], settled)
    }

    /// The progress after this much work.
    pub fn progress_at(&self, work: u64) -> (u32, usize) {
        let settled = self.work_by_doll.partition_point(|&spent| spent <= work) - 1;
        (self.shared.least[settled], settled)
    }

    pub fn is_finished(&self) -> bool {
        self.progress().1 == self.growth.len()
    }

    pub fn lower_bound(&self) -> u64 {
        let (least, settled) = self.progress();
        (least + self.outside[settled]).into()
    }

    /// A guess at the work left to prove `goal`, from the pace of the last few doublings.
    pub fn work_left(&self, goal: u64) -> f64 {
        let (proved, earlier) = (self.progress().0, self.progress_at(self.work() / 16).0);
        let gap = goal.saturating_sub(proved.into());
        let doublings = 4 * gap / u64::from(proved - earlier).max(1);
        self.work() as f64 * (1u128 << doublings.min(120)) as f64
    }

    /// A measure of the whole order in which the widest layers count the most.
    pub fn breadth(&self) -> u128 {
        breadth(self.builder.widths().iter().copied())
    }

    /// Whether the two orders have the same width nearly everywhere, as mirror images do.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        let widths = iter::zip(self.builder.widths(), other.builder.widths());
        widths.filter(|(a, b)| a != b).count() <= self.growth.len() / 10
    }

    pub fn limit_memory(&mut self, memory: usize) {
        self.shared.memory = memory;
    }

    /// Works on the next doll until its search ends or the work reaches `until`.
    pub fn advance(&mut self, until: u64, runner: &Runner) {
        self.open_next_doll();
        let verdict = self.search.run(&self.shared, Role::Alone, until, runner);
        self.settle(verdict);
    }

    /// Ends the next search on all threads. The doll and its solution are those that one thread
    /// gives, but the count of work is not.
    pub fn advance_together(&mut self, runner: &Runner) {
        let before = (self.progress().1, self.budget);
        let alone = if runner.threads() == 1 {
            u64::MAX
        } else {
            self.work() + WORTH_THREADS
        };
        self.advance(alone, runner);
        if (self.progress().1, self.budget) == before && !runner.should_stop() {
            self.search_together(runner);
        }
    }

    pub(super) fn search_together(&mut self, runner: &Runner) {
        self.open_next_doll();
        let (occupancy, budget, shared) = (Occupancy::new(), self.budget, &self.shared);
        let mut verdict = Verdict::Paused;
        self.search.start(shared, budget);
        let leader = iter::once(Some((&mut self.search, &mut verdict)));
        runner.child().stream(
            leader.chain((1..runner.threads()).map(|_| None)),
            || (),
            |(), leader, _, runner| match leader {
                Some((search, verdict)) => {
                    *verdict = search.run(shared, Role::Leader(&occupancy), u64::MAX, runner);
                    runner.stop(Stop::Limit);
                }
                None => {
                    let mut helper = Search::default();
                    helper.start(shared, budget);
                    helper.run(shared, Role::Helper(&occupancy), u64::MAX, runner);
                }
            },
            |()| ControlFlow::Continue(()),
        );
        self.settle(verdict);
    }

    fn open_next_doll(&mut self) {
        if self.shared.layers.len() == self.shared.least.len() {
            self.add_layer();
            self.search.start(&self.shared, self.budget);
        }
    }

    fn add_layer(&mut self) {
        let layers = &mut self.shared.layers;
        let layer = self.builder.layer(layers.len(), &layers[layers.len() - 1]);
        self.search.work += (2000 + layer.tails.len() * (200 + layer.tails.len() / 4)) as u64;
        if let Some(trace) = &mut self.search.trace {
            trace.add_layer(&layer);
        }
        layers.push(layer);
        self.shared.nogoods.add_layer();
    }

    fn settle(&mut self, verdict: Verdict) {
        let (least, settled) = self.progress();
        let Shared {
            witness,
            least: dolls,
            layers,
            ..
        } = &mut self.shared;
        let frames = &self.search.frames;
        match verdict {
            Verdict::Paused => return,
            Verdict::Exhausted => {
                self.budget = frames[settled + 1].bound;
                if self.budget < least + layers[settled + 1].cost {
                    return self.search.start(&self.shared, self.budget);
                }
                let state = frames[settled + 1].state.bits.clone();
                witness.push(Waypoint {
                    state,
                    budget: self.budget,
                    takes: true,
                });
            }
            Verdict::Solved(joined) => {
                let path = frames[joined + 1..].iter().map(|frame| Waypoint {
                    state: frame.state.bits.clone(),
                    budget: frame.budget,
                    takes: frame.phase == Phase::Taking,
                });
                witness.splice(joined + 1.., path);
            }
        }
        dolls.push(self.budget);
        self.work_by_doll.push(self.search.work);
    }

    /// A least solution of the last doll that is settled.
    pub fn witness(&self) -> Vec<u32> {
        let steps = self.shared.witness[1..].iter().zip(&self.growth);
        steps
            .filter(|(waypoint, _)| waypoint.takes)
            .map(|(_, &element)| element)
            .collect()
    }

    /// Gets ready to list the solutions of this `cost`, which must be the least.
    pub fn start_listing(&mut self, cost: u64) {
        while self.shared.layers.len() <= self.growth.len() {
            self.add_layer();
        }
        // A doll that is not settled needs at least what the one before it does.
        self.shared
            .least
            .resize(self.growth.len() + 1, self.progress().0);
        self.shared.witness.truncate(1);
        self.search.start(&self.shared, cost as u32);
    }

    pub fn next_minimum(&mut self, runner: &Runner) -> Option<Vec<u32>> {
        let verdict = self.search.run(&self.shared, Role::Alone, u64::MAX, runner);
        let steps = self.search.frames[1..].iter().zip(&self.growth);
        let taken = steps.filter(|(frame, _)| frame.phase == Phase::Taking);
        (verdict == Verdict::Solved(0)).then(|| taken.map(|(_, &element)| element).collect())
    }
}

fn lowest_place(set: &[u32], place: &[u32]) -> usize {
    let places = set.iter().map(|&element| place[element as usize]);
    places.min().expect("no set is empty") as usize
}

/// A packing of the sets, from the start of the sweep.
fn packing_outside(graph: &Hypergraph, place: &[u32]) -> Vec<(usize, u32)> {
    let mut sets: Vec<usize> = (0..graph.sets.len()).collect();
    sets.sort_by_cached_key(|&set| {
        (
            !lowest_place(&graph.sets[set], place),
            graph.sets[set].len(),
        )
    });
    graph.pack(sets)
}

fn bounds_outside(graph: &Hypergraph, place: &[u32]) -> Vec<u32> {
    let mut outside = vec![0; place.len() + 1];
    for (set, price) in packing_outside(graph, place) {
        outside[lowest_place(&graph.sets[set], place)] += price;
    }
    (0..place.len())
        .rev()
        .for_each(|doll| outside[doll] += outside[doll + 1]);
    outside
}
