//! Branch and bound, for problems with no local structure.
//!
//! It deepens iteratively: each pass refutes all costs up to a target, from the root's bound
//! upwards. A pass takes several times the work of the one before, so little is lost. In return
//! the lower bound rises while it runs, the pace tells how much work is left, and a poor upper
//! bound does no harm.
//!
//! The search is kept as a number of separate trees that advance in rounds. Threads change who
//! runs a tree, never what it does.

mod automorphisms;
mod clique;
mod colouring;
mod dense;
mod lagrangian;
mod prices;
mod trace;
mod tree;

use std::{ops::ControlFlow, sync::Arc};

pub(super) use self::{clique::Clique, dense::Dense, lagrangian::Lagrangian, tree::Tree};
use super::{lists::Hypergraph, prover::Prover};
use crate::search::Runner;

/// The most trees, and so the most threads that are of use.
const TREES: usize = 32;
/// A tree's part of a round is worth a thread's start from this much work on.
const LEAST_TURN: u64 = 2_000_000;
/// Each tree has tables as large as the problem; together they hold at most this many members.
const TREE_MEMBERS: usize = 20_000_000;
/// A pass should take this many times the work of the last. With less, the passes before the
/// last add up to much; with more, the bound seldom moves.
const GROWTH: std::ops::Range<u64> = 3..24;

pub(super) struct Branch<T> {
    graph: Arc<Hypergraph>,
    root: T,
    /// What is left of the search for a solution that costs at most `target`.
    trees: Vec<T>,
    lower: u64,
    target: u64,
    /// How far each pass raises the bound.
    stride: u64,
    /// The work on this pass so far, and on the two before it.
    passes: [u64; 3],
    spent: u64,
}

impl<T: Tree> Branch<T> {
    pub fn new(graph: &Arc<Hypergraph>, root: T) -> Self {
        Self {
            graph: Arc::clone(graph),
            root,
            trees: Vec::new(),
            lower: 0,
            target: 0,
            stride: 1,
            passes: [0; 3],
            spent: 0,
        }
    }

    pub fn into_root(self) -> T {
        self.root
    }

    /// Bounds the first node, unless that is done.
    pub fn start(&mut self, best: &[u32], runner: &Runner) {
        if self.lower == 0 {
            let goal = self.graph.cost(best);
            self.lower = self.root.bound_root(goal - 1, runner);
            // A node takes about a sixteenth of the root's work, and a first pass has few.
            self.passes[1] = self.root.take_work() / 8;
            if self.graph.weighted {
                self.stride = ((goal - self.lower) / 16).max(1);
            }
        }
    }

    fn begin_pass(&mut self, goal: u64, runner: &Runner) {
        // Whole strides lead from the target to the goal, so the last pass is a whole one.
        self.target = self.lower + (goal - 1 - self.lower) % self.stride;
        if self.graph.weighted {
            // With costs the root's bound is often nearly exact, and a near target sharpens it.
            self.lower = self.lower.max(self.root.bound_root(self.target, runner));
        }
        self.trees.push(self.root.pass(self.spent));
    }

    fn end_pass(&mut self) {
        let [now, last, _] = self.passes;
        if self.target + 1 == self.lower + self.stride && now > LEAST_TURN {
            if now < GROWTH.start * last {
                self.stride += self.stride.div_ceil(2);
            } else if now > GROWTH.end * last {
                self.stride = self.stride.div_ceil(2);
            }
        }
        self.lower = self.lower.max(self.target + 1);
        self.passes = [0, now, last];
    }

    fn split_into(&mut self, count: usize) {
        while self.trees.len() < count {
            let spare = (self.trees.iter_mut()).filter_map(|tree| Some((tree.spare()?, tree)));
            let Some((_, largest)) = spare.max_by_key(|(size, _)| *size) else {
                return;
            };
            let part = largest.split();
            self.trees.push(part);
        }
    }

    /// Gives each tree a turn, and gives the cheapest solution that they find.
    fn round(&mut self, turn: u64, runner: &Runner) -> Option<Vec<u32>> {
        // Solutions stay beside their trees, since a stopped stream drops what is on its way.
        let mut found = vec![None; self.trees.len()];
        let target = self.target;
        runner.child().stream(
            self.trees.iter_mut().zip(&mut found),
            || (),
            |(), (tree, found), _, runner| *found = tree.next(target, turn, runner),
            |()| ControlFlow::Continue(()),
        );
        let found = found.into_iter().flatten();
        found.min_by_key(|solution| self.graph.cost(solution))
    }
}

impl<T: Tree> Prover for Branch<T> {
    fn lower_bound(&self) -> u64 {
        self.lower
    }

    fn work_left(&self, goal: u64) -> f64 {
        let [now, last, before] = self.passes.map(|work| work as f64);
        let growth = (last / before.max(1.0))
            .max(now / last.max(1.0))
            .clamp(3.0, 20.0);
        let passes_after_this = (goal.saturating_sub(self.lower + 1) / self.stride).min(64);
        (0..passes_after_this).fold((last * growth).max(2.0 * now), |work, _| work * growth)
    }

    fn run(&mut self, mut work: u64, best: &mut Vec<u32>, runner: &Runner) {
        self.start(best, runner);
        let most_trees = (TREE_MEMBERS / self.graph.sets.total()).min(TREES);
        let count = (work / LEAST_TURN).min(most_trees as u64) as usize;
        let mut goal = self.graph.cost(best);
        while work > 0 && self.lower < goal && !runner.should_stop() {
            if self.trees.is_empty() {
                self.begin_pass(goal, runner);
            }
            self.target = self.target.min(goal - 1);
            self.split_into(count);
            let turn = (work / self.trees.len() as u64).clamp(1, 4 * LEAST_TURN);
            if let Some(cheaper) = self.round(turn, runner) {
                goal = self.graph.cost(&cheaper);
                self.target = goal - 1;
                *best = cheaper;
            }
            let spent: u64 = self.trees.iter_mut().map(T::take_work).sum();
            work = work.saturating_sub(spent + self.root.take_work());
            self.passes[0] += spent;
            self.spent += spent;
            self.trees.retain(|tree| !tree.is_exhausted());
            if self.trees.is_empty() {
                self.end_pass();
            }
        }
    }
}
