//! Which engine gets a count that is not small.
//!
//! The frontier and the learning engine each have a short try, since either may be done before the
//! tree has been probed. After the probes each goes on for as long as the tree's size warrants.

use super::{
    Engine,
    engine::Size,
    frontier::Trial,
    narrow::Rival,
    tree::{Plan, Tree, Watch},
};
use crate::search::{Outcome, Runner};

pub enum Counting<'a> {
    /// The learner has done it, or was stopped.
    Learnt(Outcome<u64>),
    /// The frontier has done it, or is on its way.
    Frontier(Box<Trial>),
    Tree(Box<Plan<'a>>),
}

impl<'a> Counting<'a> {
    /// `passes` says how many times the cost of a count the frontier needs for the job. The learner
    /// keeps no record, so it runs only if it `may_learn`.
    pub fn new(
        tree: Tree<'a>,
        passes: f64,
        may_learn: bool,
        watch: &'a Watch,
        runner: &Runner,
    ) -> Self {
        let learns_alone = may_learn && tree.settings.engine == Some(Engine::Learning);
        let mut trial = (!learns_alone).then(|| Trial::of(tree)).flatten();
        if let Some(trial) = trial.take_if(|trial| trial.sprint(watch, runner)) {
            return Self::Frontier(trial.into());
        }
        let mut rival = may_learn.then(|| Rival::of(tree)).flatten();
        if let Some(count) = rival
            .as_mut()
            .and_then(|it| it.count_early(tree.patience(), runner))
        {
            return Self::Learnt(count);
        }
        let plan = Plan::new(tree.until(watch));
        let trial = trial.take_if(|trial| trial.race(plan.size.ticks / passes, watch, runner));
        let left = |trial: &Trial| trial.pass.forecast.ticks_left;
        let ticks = trial.as_ref().map_or(plan.size.ticks, left);
        match (
            rival.and_then(|mut it| it.count_against(Size { ticks, ..plan.size }, runner)),
            trial,
        ) {
            (Some(count), _) => Self::Learnt(count),
            (None, Some(trial)) => Self::Frontier(trial.into()),
            (None, None) => Self::Tree(plan.into()),
        }
    }
}
