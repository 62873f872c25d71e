//! The start of a listing, where the tree search and its [`Rival`] take turns.

use hashbrown::HashSet;

use super::Next;
use crate::{
    exact_cover::{
        Engine,
        engine::Event,
        narrow::Rival,
        tree::{Explorer, Plan, SLICE, Tree, Watch},
    },
    search::Runner,
};

/// The most options of solutions that the race remembers, so as not to repeat them.
const SEEN_OPTIONS: usize = 1 << 20;

pub struct Race<'a> {
    tree: Tree<'a>,
    watch: &'a Watch,
    explorer: Explorer<'a>,
    /// The ticks of the tree search at which the rival is made, until it has been.
    head_start: Option<u64>,
    rival: Option<Rival>,
    plan: Option<Plan<'a>>,
    seen_options: usize,
}

impl<'a> Race<'a> {
    pub fn new(tree: Tree<'a>, watch: &'a Watch) -> Self {
        Self {
            tree,
            watch,
            explorer: tree.explorer(),
            head_start: Some(Rival::head_start(tree)),
            rival: None,
            plan: None,
            seen_options: 0,
        }
    }

    /// The next solution that has not been `seen`, or `None` once units would do better.
    pub fn advance(&mut self, seen: &mut HashSet<Vec<usize>>, runner: &Runner) -> Option<Next> {
        let (tree, explorer) = (self.tree, &mut self.explorer);
        // Starting again would throw away a dive that may be about to succeed.
        let patience = 16 * tree.patience();
        // Short turns, so that the loser takes no more than its share of a brief race.
        let slice = (tree.patience() / 8 + 1).min(SLICE);
        while self.seen_options < SEEN_OPTIONS {
            if let Some(stop) = runner.stopped() {
                return Some(Err(Some(stop)));
            }
            let ticks = explorer.search.ticks();
            let is_diving =
                tree.settings.engine != Some(Engine::Learning) && explorer.search.is_diving();
            if self
                .head_start
                .take_if(|start| ticks >= *start && !is_diving)
                .is_some()
            {
                self.rival = Rival::of(tree);
            }
            let is_alone = self.rival.as_ref().is_some_and(Rival::is_alone);
            let new_plan = || Plan::new(tree.until(self.watch));
            if ticks >= patience && !is_alone && !is_diving {
                if self.rival.is_none() && !tree.settings.wants_all {
                    break;
                }
                let size = self.plan.get_or_insert_with(new_plan).size;
                // Units begin again, which does not pay if the end is near.
                let is_near_end =
                    tree.settings.wants_all && size.ticks.max(ticks as f64) < 3.0 * patience as f64;
                if !is_near_end && !self.rival.as_ref().is_some_and(|it| it.stays(size)) {
                    break;
                }
            }
            let event = match self.rival.as_mut().filter(|rival| rival.is_due(ticks)) {
                Some(Rival { learner, .. }) => {
                    let event = learner.advance(learner.ticks() + slice);
                    learner.solution(&mut explorer.found.options);
                    event
                }
                None => explorer.advance(
                    self.head_start
                        .filter(|&it| it > ticks)
                        .unwrap_or(ticks + slice),
                ),
            };
            match event {
                Event::Done => return Some(Err(None)),
                Event::Solution if is_alone => return Some(Ok(explorer.found.clone())),
                Event::Solution if seen.insert(explorer.found.options.clone()) => {
                    self.seen_options += 8 + explorer.found.options.len();
                    return Some(Ok(explorer.found.clone()));
                }
                _ => {}
            }
        }
        None
    }

    /// The plan for the units, which the race may have made already.
    pub fn plan(&mut self) -> Plan<'a> {
        (self.plan.take()).unwrap_or_else(|| Plan::new(self.tree.until(self.watch)))
    }
}
