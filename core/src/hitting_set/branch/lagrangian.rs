//! Branch and bound on any sets, with the Lagrangian bound of [`prices`](super::prices).
//!
//! Where what is left of the problem is symmetric, it branches on an orbit: either one element of
//! it is taken, and it may as well be the first, or none is. Likewise for leaving.

use std::{mem, sync::Arc};

use super::{
    automorphisms::{is_worth_seeking, largest_orbit},
    prices::{Open, Pricing},
    trace::Trace,
    tree::Tree,
};
use crate::{
    hitting_set::{lists::Hypergraph, log::Log},
    search::Runner,
};

/// Subgradient steps at the root, and at a node, which starts from its parent's prices.
const ROOT_STEPS: u32 = 200;
const NODE_STEPS: u32 = 12;
/// With costs the relaxation is tighter, so it pays to come closer to it.
const WEIGHTED_NODE_STEPS: u32 = 24;
/// A huge root takes fewer steps, so that it visits no more members than this.
const ROOT_VISITS: usize = 50_000_000;
/// The nodes on a path keep their open sets until these have this many members, about 16 MB.
const SAVED_MEMBERS: usize = 1 << 21;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Free,
    Taken,
    Left,
}

/// A branch that is still to be searched.
struct Waiting {
    /// How much of the trail leads to it.
    depth: usize,
    elements: Vec<u32>,
    choice: Choice,
    /// The open sets of its parent, or to save memory of an earlier node.
    base: Arc<Open>,
    /// The members that the bases on its path hold.
    saved: usize,
    /// Whether to start from the base's prices, and not from the latest.
    restores: bool,
    may_be_symmetric: bool,
}

pub(in crate::hitting_set) struct Lagrangian {
    graph: Arc<Hypergraph>,
    root: Arc<Open>,
    choices: Vec<Choice>,
    trail: Vec<u32>,
    waiting: Vec<Waiting>,
    /// The latest price of every set.
    prices: Vec<u32>,
    open: Open,
    spare: Open,
    pricing: Pricing,
    trace: Option<Box<Trace>>,
    work: u64,
}

impl Lagrangian {
    pub fn new(graph: &Arc<Hypergraph>) -> Self {
        let pricing = Pricing::new(graph);
        Self::of(graph, &Arc::new(pricing.root(graph)), pricing)
    }

    fn of(graph: &Arc<Hypergraph>, root: &Arc<Open>, pricing: Pricing) -> Self {
        Self {
            graph: Arc::clone(graph),
            root: Arc::clone(root),
            choices: vec![Choice::Free; graph.elements()],
            trail: Vec::new(),
            waiting: Vec::new(),
            prices: root.prices.clone(),
            open: Open::default(),
            spare: Open::default(),
            pricing,
            trace: None,
            work: 0,
        }
    }

    fn empty(&self) -> Self {
        Self::of(&self.graph, &self.root, Pricing::new(&self.graph))
    }

    /// Logs a proof that no solution costs less than `goal`, unless the runner stops first.
    pub fn certify(&self, goal: u64, log: &mut Log<'_>, runner: &Runner) -> Option<u64> {
        let mut tree = self.pass(0);
        tree.trace = Some(Box::new(Trace::new(
            &self.graph,
            goal,
            self.pricing.scale,
            log.lend(),
        )));
        loop {
            let cheaper = tree.next(goal - 1, Log::WORK_PER_FLUSH, runner);
            assert_eq!(cheaper, None, "the bound was proved before");
            tree.work = 0;
            let trace = tree.trace.as_mut().expect("it was just set");
            if !log.flush(&mut trace.proof) || tree.waiting.is_empty() || runner.should_stop() {
                let bound = tree.waiting.is_empty().then(|| trace.conclude());
                log.restore(mem::take(&mut trace.proof));
                return bound;
            }
        }
    }

    fn visit(&mut self, branch: Waiting, most: u64, runner: &Runner) -> Option<Vec<u32>> {
        for element in self.trail.drain(branch.depth..) {
            self.choices[element as usize] = Choice::Free;
        }
        for &element in &branch.elements {
            self.decide(element, branch.choice);
            if let (Some(trace), Choice::Taken) = (&mut self.trace, branch.choice) {
                trace.assume(element);
            }
        }
        if branch.restores {
            branch.base.store_prices(&mut self.prices);
        }
        if self.bound(&branch.base, most, runner).is_none() {
            if let Some(trace) = &mut self.trace {
                trace.refute();
            }
            return None;
        }
        if self.open.ids.is_empty() {
            return Some(self.taken().collect());
        }
        self.branch(branch, most, runner);
        None
    }

    /// Decides what the sets and the bound force. Fails if no solution here is cheap enough.
    fn bound(&mut self, base: &Open, most: u64, runner: &Runner) -> Option<()> {
        let mut steps = if self.graph.weighted {
            WEIGHTED_NODE_STEPS
        } else {
            NODE_STEPS
        };
        self.propagate(Some(base))?;
        loop {
            let costs = self
                .taken()
                .map(|e| u64::from(self.graph.costs[e as usize]));
            let room = most.checked_sub(costs.sum())? as i64 * self.pricing.scale;
            if self.open.ids.is_empty() {
                return Some(());
            }
            let needed = self
                .pricing
                .improve(&self.graph, &mut self.open, room, steps, runner);
            self.open.store_prices(&mut self.prices);
            if needed <= room && (runner.should_stop() || !self.fix_by_slack(room - needed)) {
                return Some(());
            }
            if let Some(trace) = &mut self.trace {
                trace.price(&self.open);
            }
            if needed > room {
                return None;
            }
            self.propagate(None)?;
            steps = NODE_STEPS / 2;
        }
    }

    fn branch(&mut self, node: Waiting, most: u64, runner: &Runner) {
        let mut orbit = Vec::new();
        if node.may_be_symmetric {
            orbit = largest_orbit(&self.graph, &self.open.members, &mut self.work, runner);
        }
        let may_be_symmetric = orbit.len() > 1;
        if !may_be_symmetric {
            orbit = vec![self.pricing.branching_element(&self.open)];
        }
        // The rarer choice says more, so it is made of one element, and the other of them all.
        let one = vec![orbit[0]];
        let (left, taken) = match 2 * most > self.graph.total_cost() {
            true => (one, orbit),
            false => (orbit, one),
        };
        let size = self.open.members.total();
        let saves = node.saved + size <= SAVED_MEMBERS || 2 * size < node.base.members.total();
        let (base, saved) = match saves {
            true => (Arc::new(self.open.clone()), node.saved + size),
            false => (node.base, node.saved),
        };
        for (elements, choice) in [(left, Choice::Left), (taken, Choice::Taken)] {
            self.waiting.push(Waiting {
                depth: self.trail.len(),
                elements,
                choice,
                base: Arc::clone(&base),
                saved,
                restores: saves && choice == Choice::Left,
                may_be_symmetric,
            });
        }
    }

    fn decide(&mut self, element: u32, choice: Choice) {
        self.choices[element as usize] = choice;
        self.trail.push(element);
    }

    fn taken(&self) -> impl Iterator<Item = u32> {
        let trail = self.trail.iter().copied();
        trail.filter(|&element| self.choices[element as usize] == Choice::Taken)
    }

    /// Takes each element that is the last hope of a set, and gathers the sets that are still
    /// open, from `base` or from those that were. Fails if one cannot be hit.
    fn propagate(&mut self, mut base: Option<&Open>) -> Option<()> {
        loop {
            let decided = self.trail.len();
            mem::swap(&mut self.open, &mut self.spare);
            let (from, open) = (base.take().unwrap_or(&self.spare), &mut self.open);
            open.clear();
            self.work += (4 * from.ids.len() + from.members.total()) as u64;
            for (&id, set) in from.ids.iter().zip(from.members.iter()) {
                let choice = |element: &u32| self.choices[*element as usize];
                if set.iter().any(|element| choice(element) == Choice::Taken) {
                    continue;
                }
                let free = set.iter().copied().filter(|e| choice(e) == Choice::Free);
                match *open.push(id, self.prices[id as usize], free) {
                    [] => return None,
                    [only] => {
                        self.choices[only as usize] = Choice::Taken;
                        self.trail.push(only);
                    }
                    _ => {}
                }
            }
            if self.trail.len() == decided {
                return Some(());
            }
        }
    }

    /// Decides the elements whose other choice would cost more than `spare`, and says whether
    /// there were any.
    fn fix_by_slack(&mut self, spare: i64) -> bool {
        let decided = self.trail.len();
        for (element, slack) in self
            .pricing
            .slacks()
            .filter(|(_, slack)| slack.abs() > spare)
        {
            self.choices[element as usize] = if slack > 0 {
                Choice::Left
            } else {
                Choice::Taken
            };
            self.trail.push(element);
        }
        self.trail.len() > decided
    }
}

impl Tree for Lagrangian {
    fn bound_root(&mut self, most: u64, runner: &Runner) -> u64 {
        let steps = (ROOT_VISITS / self.graph.sets.total()).clamp(2, ROOT_STEPS as usize) as u32;
        let (root, scale) = (Arc::make_mut(&mut self.root), self.pricing.scale);
        let bound = self
            .pricing
            .improve(&self.graph, root, most as i64 * scale, steps, runner);
        (bound.max(1) as u64).div_ceil(scale as u64)
    }

    fn pass(&self, spent: u64) -> Self {
        let mut tree = self.empty();
        tree.waiting.push(Waiting {
            depth: 0,
            elements: Vec::new(),
            choice: Choice::Free,
            base: Arc::clone(&self.root),
            saved: 0,
            restores: true,
            may_be_symmetric: is_worth_seeking(&self.graph, spent),
        });
        tree
    }

    fn next(&mut self, most: u64, until: u64, runner: &Runner) -> Option<Vec<u32>> {
        while self.work < until && !runner.should_stop() {
            let branch = self.waiting.pop()?;
            let solution = self.visit(branch, most, runner);
            self.work += mem::take(&mut self.pricing.work);
            if solution.is_some() {
                return solution;
            }
        }
        None
    }

    fn is_exhausted(&self) -> bool {
        self.waiting.is_empty()
    }

    fn take_work(&mut self) -> u64 {
        mem::take(&mut self.work) + mem::take(&mut self.pricing.work)
    }

    fn spare(&self) -> Option<usize> {
        (self.waiting.len() > 1).then(|| self.waiting[0].base.members.total())
    }

    fn split(&mut self) -> Self {
        let (branch, mut tree) = (self.waiting.remove(0), self.empty());
        for &element in &self.trail[..branch.depth] {
            tree.decide(element, self.choices[element as usize]);
        }
        tree.waiting.push(branch);
        tree
    }
}
