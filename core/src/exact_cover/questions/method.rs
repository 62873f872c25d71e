//! How to get at all the solutions: the way that a count would.

use std::{ops::ControlFlow, ops::RangeInclusive, sync::Arc};

use crate::{
    exact_cover::{
        counting::Counting,
        engine::{Event, Learner, Search},
        frontier::{Pass, Trace},
        jobs,
        narrow::Rival,
        tree::{Explorer, Node, Plan, SLICE, Tree, Watch},
    },
    search::{Emit, Runner, Stop},
};

/// How many subtrees there are. A sample follows their order, so threads must play no part here.
/// The least is for trees that are much larger than the probes made them look.
const SUBTREES: RangeInclusive<usize> = 16..=4096;
/// Keeping the frontier's layers and walking back along them costs as much as so many counts.
const PASSES: f64 = 3.0;
/// Hours. A larger tree is no way out when the frontier has too little memory.
const ENDLESS_TICKS: f64 = 1e14;

pub enum Method<'a> {
    Search(Subtrees<'a>),
    Frontier(Box<Trace<'static>>),
    /// The learning engine has counted this many, and can meet them [`again`](learn_again).
    Learning(u64),
}

/// Parts of the tree that together hold each solution once.
pub struct Subtrees<'a> {
    tree: Tree<'a>,
    /// A small problem has none.
    plan: Option<Box<Plan<'a>>>,
    pub roots: Vec<Arc<Node>>,
}

impl<'a> Method<'a> {
    /// Chooses for a tree without symmetry.
    pub fn new(tree: Tree<'a>, watch: &'a Watch, runner: &Runner) -> Result<Self, Stop> {
        let (mut plan, mut roots) = (None, vec![Node::root(None)]);
        if jobs::count_quickly(tree).is_none() {
            let planned = match Counting::new(tree, PASSES, true, watch, runner) {
                Counting::Learnt(count) => {
                    return count
                        .ending
                        .stop()
                        .map_or(Ok(Self::Learning(count.value)), Err);
                }
                Counting::Tree(plan) => plan,
                Counting::Frontier(trial) => {
                    let (program, deadline) = (Arc::clone(&trial.pass.program), trial.deadline);
                    drop(trial);
                    let pass = Pass::new(program, None, tree.settings);
                    let stop = match Trace::new(pass, deadline, runner) {
                        Ok(trace) => return Ok(Self::Frontier(trace.into())),
                        Err(stop) => stop,
                    };
                    let plan = Plan::new(tree.until(watch));
                    if stop == Stop::MemoryLimit && plan.size.ticks > ENDLESS_TICKS {
                        return Err(stop);
                    }
                    plan.into()
                }
            };
            roots = planned
                .units(SUBTREES)
                .into_iter()
                .map(|unit| unit.node)
                .collect();
            plan = Some(planned);
        }
        let subtrees = Subtrees { tree, plan, roots };
        watch.cut_short().map_or(Ok(Self::Search(subtrees)), Err)
    }
}

impl Subtrees<'_> {
    /// Lets `work` search each of these subtrees, on any thread, and gives `consume` the results
    /// in order. A subtree meets its solutions in the same order every time.
    pub fn search<I: Send, T: Send>(
        &self,
        runner: &Runner,
        subtrees: impl Iterator<Item = (usize, I)> + Send,
        work: impl Fn(&mut Search, I, &Runner) -> T + Sync,
        mut consume: impl FnMut(T),
    ) -> Option<Stop> {
        runner.stream(
            subtrees,
            || {
                self.plan
                    .as_deref()
                    .map_or_else(|| self.tree.explorer(), Plan::explorer)
            },
            |explorer: &mut Explorer, (subtree, input), emit: Emit<'_, T>, runner| {
                explorer.go_to(&self.roots[subtree]);
                explorer.search.begin(self.plan.is_some());
                _ = emit(work(&mut explorer.search, input, runner));
            },
            |result| {
                consume(result);
                ControlFlow::Continue(())
            },
        )
    }
}

/// Shows `visit` each solution that the learning engine has counted, until `runner` says to stop.
pub fn learn_again(tree: Tree, runner: &Runner, mut visit: impl FnMut(&Learner)) -> Option<Stop> {
    let mut learner = Rival::of(tree).expect("it had a rival before").learner;
    while !runner.should_stop() {
        match learner.advance(learner.ticks() + SLICE) {
            Event::Solution => visit(&learner),
            Event::Paused => {}
            Event::Done => return None,
        }
    }
    runner.stopped()
}

/// Whether `search` meets a solution before it ends or `runner` says to stop.
pub fn advance(search: &mut Search, runner: &Runner) -> bool {
    while !runner.should_stop() {
        match search.advance(search.ticks() + SLICE) {
            Event::Paused => {}
            event => return event == Event::Solution,
        }
    }
    false
}

/// The solutions that are left to `search`, or those that it meets until `runner` says to stop.
pub fn count(search: &mut Search, runner: &Runner) -> u64 {
    search.skip = u64::MAX;
    advance(search, runner);
    u64::MAX - std::mem::take(&mut search.skip)
}
