//! One node of the branch and bound: price it, drop the options that are too dear, and either
//! finish it in the bitsets or branch.

use std::sync::Arc;

use itertools::Itertools;

use super::{best::Best, prices::Pricing};
use crate::{
    exact_cover::{
        Engine, Rule,
        engine::{BUDGET, Branching, MAX_ENTRIES, Order, Sliced, Sparse, Wanted},
        tree::Tree,
    },
    search::Runner,
};

/// How often the temperature is halved at the root: to a thousandth of a typical reduced cost.
const COOLINGS: usize = 10;
/// At another node, the temperature is the slack for each option to come, divided by this, and
/// there are so many sweeps. A third or three times of either changes the time by under a third.
const COLDNESS: f64 = 8.0;
const SWEEPS: usize = 8;
/// The ticks that the bitsets get for each live entry, some ten times what pricing costs. With a
/// quarter of it, problems with weak bounds take three times as long.
const TRY_TICKS: u64 = 2000;
/// Before there is a limit they only look for a first solution, and get this much less.
const FIRST_TRY_DIVISOR: u64 = 8;
/// Reading a solution from the bitsets and adding up its cost.
const TICKS_A_SOLUTION: u64 = 200;

#[derive(Clone, Copy)]
enum Move {
    Choose(u32),
    Remove(u32),
}

#[derive(Clone)]
pub struct Node {
    /// The moves that lead here, in the runs that relatives share.
    path: Vec<Arc<[Move]>>,
    /// The parent's prices, and the least cost that they allow here.
    pub prices: Arc<[f64]>,
    pub bound: f64,
    /// The mean reduced cost at the root, which gives the scale of the costs.
    pub spread: f64,
    /// With more live entries than this, the bitsets are not tried: an ancestor was too much.
    most_entries: usize,
}

pub struct Worker<'a> {
    sparse: Sparse<'a>,
    /// The runs of moves that have been made, each with the trail after it.
    path: Vec<(Arc<[Move]>, usize)>,
    pricing: Pricing,
    sliced: Sliced,
}

impl<'a> Worker<'a> {
    pub fn new(tree: Tree<'a>) -> Self {
        let order = Order::new(tree.matrix, tree.settings.rule.unwrap_or(Rule::Fewest));
        Self {
            sparse: Sparse::new(tree.matrix, order, tree.settings),
            path: Vec::new(),
            pricing: Pricing::default(),
            sliced: Sliced::new(tree.settings.simd),
        }
    }

    /// The whole problem with rough prices, unless it plainly has no solution.
    pub fn root(&mut self, tree: Tree) -> Option<Node> {
        let mut moves = Vec::new();
        if self.settle(&mut moves) == Branching::Dead {
            return None;
        }
        let pricing = &mut self.pricing;
        pricing.load(&self.sparse, &vec![0.0; self.sparse.items.len()]);
        pricing.bound();
        pricing.ascend();
        let (bound, spread) = (pricing.bound(), pricing.mean_reduced_cost());
        Some(Node {
            path: vec![moves.into()],
            prices: pricing.prices[..].into(),
            bound,
            spread,
            most_entries: if tree.settings.engine == Some(Engine::Sparse) {
                0
            } else {
                MAX_ENTRIES
            },
        })
    }

    /// Improves the prices of the root, by so many sweeps at each temperature. Returns the ticks.
    pub fn anneal(&mut self, root: &mut Node, sweeps: usize, runner: &Runner) -> u64 {
        self.go_to(root);
        let (before, mut temperature) = (self.ticks(), root.spread);
        self.pricing.load(&self.sparse, &root.prices);
        self.pricing.bound();
        for _ in 0..COOLINGS {
            temperature /= 2.0;
            // In short stretches, so that a large problem can stop.
            for _ in (0..sweeps).step_by(2 * SWEEPS) {
                if runner.should_stop() || temperature == 0.0 {
                    return self.ticks() - before;
                }
                self.pricing.scale(temperature, 2 * SWEEPS);
                self.pricing.bound();
            }
            self.pricing.ascend();
            let bound = self.pricing.bound();
            if bound > root.bound {
                (root.bound, root.prices) = (bound, self.pricing.prices[..].into());
            }
        }
        self.ticks() - before
    }

    /// The mean reduced cost under the prices of the root.
    pub fn spread(&mut self, root: &Node) -> f64 {
        self.go_to(root);
        self.pricing.load(&self.sparse, &root.prices);
        self.pricing.bound();
        self.pricing.mean_reduced_cost()
    }

    /// Offers `best` solutions of `node`. Returns the children that hold any others, the most
    /// promising last, and the ticks that it took.
    pub fn visit(&mut self, node: &Node, best: &mut Best) -> (Vec<Node>, u64) {
        self.go_to(node);
        let before = self.ticks();
        let children = self.expand(node, best).unwrap_or_default();
        (children, self.ticks() - before)
    }

    fn expand(&mut self, node: &Node, best: &mut Best) -> Option<Vec<Node>> {
        let mut moves = Vec::new();
        self.open(&mut moves, best)?;
        self.pricing.load(&self.sparse, &node.prices);
        let mut bound = self.pricing.bound();
        let scale = slack(best, bound)?.min(node.spread * self.pricing.depth());
        let temperature = scale / self.pricing.depth() / COLDNESS;
        self.pricing
            .scale(temperature.max(f64::MIN_POSITIVE), SWEEPS);
        self.pricing.bound();
        self.pricing.ascend();
        if self.pricing.bound() < bound {
            self.pricing.prices.copy_from_slice(&node.prices);
            self.pricing.bound();
            self.pricing.ascend();
        }
        bound = self.pricing.bound();
        let room = slack(best, bound)?;
        for (&option, &reduced) in self.pricing.options.iter().zip(&self.pricing.reduced) {
            if reduced > room {
                self.sparse.remove(option);
                moves.push(Move::Remove(option));
            }
        }
        let branching = self.open(&mut moves, best)?;
        let prices: Arc<[f64]> = self.pricing.prices[..].into();
        self.pricing.load(&self.sparse, &prices);
        bound = self.pricing.bound();
        let mut most_entries = node.most_entries;
        if self.sparse.live_entries <= most_entries {
            self.search_bitsets(bound, best)?;
            // A node that is hardly smaller would fail too.
            most_entries = self.sparse.live_entries * 4 / 5;
        }

        let mut shared = node.path.clone();
        shared.push(moves.into());
        let reduced = |option: u32| {
            self.pricing.reduced[self.pricing.options.partition_point(|&it| it < option)]
        };
        let child = |step: Move, extra: f64| Node {
            path: shared.iter().cloned().chain([[step].into()]).collect(),
            prices: Arc::clone(&prices),
            bound: bound + extra.max(0.0),
            spread: node.spread,
            most_entries,
        };
        let children = match branching {
            Branching::Among(item) => (self.sparse.options_of(item))
                .map(|option| child(Move::Choose(option), reduced(option)))
                .collect_vec(),
            Branching::Either(option) => vec![
                child(Move::Remove(option), -reduced(option)),
                child(Move::Choose(option), reduced(option)),
            ],
            _ => unreachable!("an open node branches"),
        };
        Some(
            children
                .into_iter()
                .sorted_by(|a, b| b.bound.total_cmp(&a.bound))
                .collect(),
        )
    }

    /// Searches for a while, and returns `None` if that was enough.
    fn search_bitsets(&mut self, bound: f64, best: &mut Best) -> Option<()> {
        let unit = slack(best, bound)?.max(f64::MIN_POSITIVE) / f64::from(BUDGET - 1);
        let units = |cost: f64| ((cost / unit) as i32).clamp(0, BUDGET);
        let effort = TRY_TICKS
            / if best.has_limit() {
                1
            } else {
                FIRST_TRY_DIVISOR
            };
        let deadline = self.sliced.ticks + effort * self.sparse.live_entries as u64;
        if !self.sliced.load_with_costs(
            &self.sparse,
            self.pricing.reduced.iter().map(|&it| units(it)),
        ) {
            return Some(());
        }
        while self.sliced.ticks < deadline {
            self.sliced.step(Wanted::Order)?;
            self.sliced.list_solutions();
            while self.sliced.next_solution(&mut 0) {
                self.sparse.ticks += TICKS_A_SOLUTION;
                self.offer(self.sliced.solution(), best);
            }
            self.sliced.lower_budget(units(slack(best, bound)? + unit));
        }
        Some(())
    }

    /// Makes the forced moves, and says how to branch unless that ends the node.
    fn open(&mut self, moves: &mut Vec<Move>, best: &mut Best) -> Option<Branching> {
        match self.settle(moves) {
            Branching::Dead => None,
            Branching::Solved => {
                self.offer(std::iter::empty(), best);
                None
            }
            branching => Some(branching),
        }
    }

    fn settle(&mut self, moves: &mut Vec<Move>) -> Branching {
        self.sparse.forget_hints();
        loop {
            match self.sparse.branching() {
                Branching::Forced(option) => {
                    self.sparse.choose(option);
                    moves.push(Move::Choose(option));
                }
                other => return other,
            }
        }
    }

    fn offer(&self, more: impl Iterator<Item = usize>, best: &mut Best) {
        let chosen = self.sparse.chosen.iter().map(|&option| option as usize);
        let mut options = chosen.chain(more).collect_vec();
        let cost = self.sparse.matrix.cost_of(&options);
        if cost <= best.limit {
            options.sort_unstable();
            best.offer(cost, options);
        }
    }

    fn go_to(&mut self, node: &Node) {
        let pairs = self.path.iter().zip(&node.path);
        let shared = pairs
            .take_while(|(own, other)| Arc::ptr_eq(&own.0, other))
            .count();
        self.path.truncate(shared);
        self.sparse
            .undo(self.path.last().map_or(0, |&(_, mark)| mark));
        for moves in &node.path[shared..] {
            for &step in moves.iter() {
                match step {
                    Move::Choose(option) => self.sparse.choose(option),
                    Move::Remove(option) => self.sparse.remove(option),
                }
            }
            self.path.push((Arc::clone(moves), self.sparse.mark()));
        }
    }

    fn ticks(&self) -> u64 {
        self.sparse.ticks + self.pricing.ticks + self.sliced.ticks
    }
}

/// How much more than `bound` a solution of interest may cost, if any can be of interest.
pub fn slack(best: &Best, bound: f64) -> Option<f64> {
    let slack = ((best.limit as f64).next_up() - bound).next_up();
    // Half a unit more admits no other whole cost, and keeps the scale of a tight node sound.
    (slack >= 0.0).then_some(slack.max(0.5))
}
