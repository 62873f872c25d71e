//! How long a count would take: probes give the nodes, and short real searches give the speed.

use std::{sync::Arc, time::Instant};

use serde::Serialize;

use super::{Plan, SLICE, Tree, Watch};
use crate::{
    Count,
    exact_cover::{
        Counts, Rule,
        engine::Size,
        frontier::{Pass, Trial},
    },
    random,
    search::Runner,
};

/// Probing ends after about a fifth of a second, or once chance adds only a hundredth of the spread.
const PROBE_TICKS: u64 = 1 << 29;
const MAX_PROBES: u32 = 10_000;
/// The speed differs between parts of a tree, so it is timed in several.
const TIMED_SEARCHES: usize = 16;

/// The likely size of a search. [`Solver::estimate`](crate::exact_cover::Solver::estimate) has an
/// example. A figure too large for a float reads `f64::MAX`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The nodes of the tree, without the frontier.
    pub nodes: f64,
    /// The standard error of `nodes`, as a share of it. Lopsided trees have more than this shows.
    pub relative_error: f64,
    /// The solutions that the search meets. With a symmetry, a class may be met several times.
    pub solutions: f64,
    /// The time of a count on one thread of this machine. Only this differs from run to run.
    pub seconds: f64,
    /// How many probes were made.
    pub probes: u32,
    /// The branching rule.
    pub rule: Rule,
    /// Whether a count would use the frontier. Then `seconds` comes from its first steps.
    pub memo: bool,
    /// The exact number of solutions, if a short try of the frontier found it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<Count>,
}

impl Estimate {
    pub(in crate::exact_cover) fn new(tree: Tree, seed: u64, runner: &Runner) -> Self {
        let clock = Instant::now();
        let watch = Watch::new(runner);
        let plan = Plan::new(tree.until(&watch));
        let probing = clock.elapsed().as_secs_f64();
        let trial = Trial::of(tree).take_if(|trial| {
            trial.sprint(&watch, runner) || trial.race(plan.size.ticks, &watch, runner)
        });
        let planning = clock.elapsed().as_secs_f64();
        let left = |pass: &Pass| pass.better_dense().unwrap_or(pass.forecast.ticks_left);
        let sweeping = trial
            .as_ref()
            .map(|Trial { pass, .. }| (planning - probing) * left(pass) / pass.ticks.max(1) as f64);
        let finished = trial.filter(|trial| left(&trial.pass) <= PROBE_TICKS as f64);
        let count = finished.and_then(|trial| trial.pass.count(4 * PROBE_TICKS, runner).ok());

        let (mut explorer, mut rng) = (plan.explorer(), random::rng(seed, 0));
        let mut sizes = vec![plan.probe(&mut explorer, &mut rng)];
        while explorer.search.ticks() < PROBE_TICKS
            && sizes.len() < MAX_PROBES as usize
            && !runner.should_stop()
        {
            sizes.push(plan.probe(&mut explorer, &mut rng));
        }
        let (probes, mut mean) = (sizes.len() as f64, Size::default());
        sizes.iter().for_each(|&size| mean.add(1.0 / probes, size));
        let spread: f64 = sizes
            .iter()
            .map(|size| (size.nodes / mean.nodes - 1.0).powi(2))
            .sum();

        let units = plan.units(1..=4 * TIMED_SEARCHES);
        let (nodes, clock) = (explorer.search.nodes(), Instant::now());
        for unit in units
            .iter()
            .step_by(units.len().div_ceil(TIMED_SEARCHES).max(1))
        {
            explorer.begin(Arc::clone(&unit.node), true);
            explorer.count(&mut Counts::default(), explorer.search.ticks() + 4 * SLICE);
        }
        let per_node =
            clock.elapsed().as_secs_f64() / (explorer.search.nodes() - nodes).max(1) as f64;
        Self {
            nodes: mean.nodes,
            relative_error: (spread / (probes - 1.0).max(1.0) / probes).sqrt(),
            solutions: mean.solutions,
            seconds: planning + sweeping.unwrap_or(mean.nodes * per_node),
            probes: sizes.len() as u32,
            rule: plan.rule(),
            memo: sweeping.is_some(),
            count,
        }
    }
}
