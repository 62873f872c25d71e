//! Deciding how to search a big problem: the rule, and the cut into units.
//!
//! The probes have a fixed seed and are paid in ticks, so the plan depends on the problem alone.

use std::{ops::RangeInclusive, sync::Arc};

use rand::RngExt;

use super::{Explorer, Node, Tree, node::Below};
use crate::{
    exact_cover::{
        Rule,
        engine::{Order, Size},
    },
    random::{self, Generator},
};

/// Going to a unit costs its depth, and a path this long is a chain that more cuts would not widen.
const MAX_CUT_DEPTH: usize = 512;
/// Each round halves the largest share, so this many make up for all but one in millions being dead.
const MAX_CUT_ROUNDS: usize = 24;

pub struct Plan<'a> {
    tree: Tree<'a>,
    order: Order,
    pub root: Arc<Node>,
    /// The likely size of the search, and what one probe of it costs.
    pub size: Size,
    probe_ticks: f64,
}

/// A subtree, and its likely share of the work.
pub struct Unit {
    pub node: Arc<Node>,
    pub share: f64,
}

impl<'a> Plan<'a> {
    /// Probes the rules, and takes the cheaper.
    pub fn new(tree: Tree<'a>) -> Self {
        let plan = Self::probed(tree, tree.settings.rule.unwrap_or(Rule::Fewest));
        if tree.settings.rule.is_some()
            || tree.should_stop(0)
            || plan.size.ticks < 100.0 * plan.probe_ticks.max(tree.settings.patience as f64)
        {
            return plan;
        }
        let sweep = Self::probed(tree, Rule::Sweep);
        // Probes that die early make a lopsided tree look small. Both trees have the same
        // solutions, so the sweep is believed only if its probes have seen enough of them.
        let is_credible = 3.0 * sweep.size.solutions > plan.size.solutions;
        if is_credible && sweep.size.ticks < 0.7 * plan.size.ticks {
            sweep
        } else {
            plan
        }
    }

    /// A plan for units that are given.
    pub fn unprobed(tree: Tree<'a>, rule: Rule) -> Self {
        Self {
            tree,
            order: Order::new(tree.matrix, rule),
            root: Node::root(tree.symmetry),
            size: Size::default(),
            probe_ticks: 0.0,
        }
    }

    fn probed(tree: Tree<'a>, rule: Rule) -> Self {
        let mut plan = Self::unprobed(tree, rule);
        let (mut explorer, mut rng) = (plan.explorer(), random::rng(0, 0));
        if let Below::Children(mut only) = plan.root.split(explorer.go_to(&plan.root), 2)
            && only.len() == 1
        {
            plan.root = only.remove(0);
        }
        explorer.go_to(&plan.root);
        let (start, mut sum, mut probes) = (explorer.search.ticks(), Size::default(), 0.0);
        loop {
            sum.add(1.0, plan.probe(&mut explorer, &mut rng));
            probes += 1.0;
            let spent = (explorer.search.ticks() - start) as f64;
            if tree.should_stop(spent as u64)
                || spent
                    >= tree
                        .settings
                        .tuning
                        .probe_ticks
                        .min(sum.ticks / probes / 200.0)
                        .max(tree.settings.patience as f64)
            {
                plan.size.add(1.0 / probes, sum);
                plan.probe_ticks = spent / probes;
                return plan;
            }
        }
    }

    /// Knuth's estimator: one random path, where each node stands for all its siblings too.
    pub fn probe(&self, explorer: &mut Explorer, rng: &mut Generator) -> Size {
        let (node, weight) = self.random_plain_node(explorer, rng);
        let mut size = Size {
            nodes: weight,
            solutions: 0.0,
            ticks: 0.0,
        };
        explorer.search.sparse().ticks += 100;
        if node.is_some() {
            size.add(weight, explorer.search.probe(rng));
        }
        size
    }

    /// Goes down at random until the symmetry is broken, unless it meets a dead end. Also returns
    /// the number of nodes that this one stands for.
    pub fn random_plain_node(
        &self,
        explorer: &mut Explorer,
        rng: &mut Generator,
    ) -> (Option<Arc<Node>>, f64) {
        let (mut node, mut weight) = (Arc::clone(&self.root), 1.0);
        loop {
            match node.break_symmetry(explorer.go_to(&node)) {
                Below::Nothing => return (None, weight),
                Below::Plain => return (Some(node), weight),
                Below::Children(mut children) => {
                    weight = f64::MAX.min(weight * children.len() as f64);
                    node =
                        children.swap_remove(rng.random_range(0..children.len() as u32) as usize);
                }
            }
        }
    }

    pub fn explorer(&self) -> Explorer<'a> {
        Explorer::new(self.tree, self.order.clone())
    }

    pub fn rule(&self) -> Rule {
        self.order.rule
    }

    /// Cuts the tree into units, in the order of the search. Their number follows the likely time,
    /// within about these `bounds`.
    pub fn units(&self, bounds: RangeInclusive<usize>) -> Vec<Unit> {
        let tuning = self.tree.settings.tuning;
        // A unit starts and ends with narrow passes, which together cost about one probe.
        let wanted = (self.size.ticks / tuning.unit_ticks.max(8.0 * self.probe_ticks)) as usize;
        let wanted = wanted.clamp(*bounds.start(), *bounds.end());
        let mut units = vec![Unit {
            node: Arc::clone(&self.root),
            share: 1.0,
        }];
        if wanted <= 1 || self.tree.should_stop(0) {
            return units;
        }
        let mut explorer = self.explorer();
        let deadline = tuning.cut_ticks + 16 * self.tree.patience();
        // Dead ends take their shares with them, so the rest may have to be cut finer.
        let mut largest = 1.0 / wanted as f64;
        for _ in 0..MAX_CUT_ROUNDS {
            let mut pending: Vec<Unit> = units.drain(..).rev().collect();
            while let Some(Unit { node, share }) = pending.pop() {
                let is_affordable = !self.tree.should_stop(explorer.search.ticks())
                    && explorer.search.ticks() < deadline
                    && node.depth < MAX_CUT_DEPTH
                    && units.len() + pending.len() < 4 * wanted;
                let parts = ((share / largest) as usize).min(tuning.max_parts);
                match if parts >= 2 && is_affordable {
                    node.split(explorer.go_to(&node), parts)
                } else {
                    Below::Plain
                } {
                    Below::Nothing => {}
                    Below::Plain => units.push(Unit { node, share }),
                    Below::Children(children) => {
                        let share = share / children.len() as f64;
                        pending.extend(children.into_iter().rev().map(|node| Unit { node, share }));
                    }
                }
            }
            if 2 * units.len() >= wanted {
                break;
            }
            largest /= 2.0;
        }
        units
    }
}
