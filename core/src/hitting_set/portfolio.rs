//! The methods at work on one component, in rounds of doubling length.
//!
//! Each prover guesses how much work it has left. The most hopeful gets the round and the others
//! a small share, so a wrong guess costs a constant factor.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    Method, Options, Order,
    branch::{Branch, Lagrangian},
    lists::Hypergraph,
    local::LocalSearch,
    prover::Prover,
    reduce::Component,
    relaxation::{Ordering, Relaxation},
    special,
    sweep::Dolls,
    transversal::Transversal,
};
use crate::{Error, Result, search::Runner};

/// About the work of setting up, so that an easy component costs little more.
const FIRST_ROUND_PER_MEMBER: u64 = 50;
/// Rounds stop growing here, at about a second, so that the bounds on show stay fresh.
const LONGEST_ROUND: u64 = 1 << 30;
/// The whole effort of [`Method::Local`], for each member and at most: a few seconds.
const LOCAL_PER_MEMBER: u64 = 100_000;
const LOCAL_AT_MOST: u64 = 3 << 30;
/// While no prover has passed the bound of the packing, the search for a solution of just that size
/// has full rounds for this long, a quarter of a second. It seldom succeeds later.
const TRANSVERSAL_EFFORT: u64 = 1 << 28;
/// A prover with more work left than this, some hours, is unlikely to be waited for.
const HOPELESS: f64 = 1e13;

/// Shows a lower and an upper bound.
pub(super) type Show<'a> = &'a mut dyn FnMut([u64; 2]);

/// How to prove a component's bound again.
#[derive(Default)]
pub(super) enum Plan {
    #[default]
    Packing,
    Branch(Box<Lagrangian>),
    /// A sweep in this order, on the sets of at most this size.
    Sweep(Vec<u32>, usize),
}

pub(super) struct Portfolio {
    graph: Arc<Hypergraph>,
    method: Method,
    /// The seed of local search, unless that is off.
    seed: Option<u64>,
    certified: bool,
    ordering: Ordering,
    /// These are made when first needed and dropped when done, since components can be many.
    provers: Option<Box<Provers>>,
    best: Vec<u32>,
    lower: u64,
    prover: Option<Method>,
    order: Vec<u32>,
    plan: Plan,
    /// The length of the next round, and of all so far.
    round: u64,
    spent: u64,
    /// What had been spent when local search last found a better solution.
    improved_at: u64,
}

struct Provers {
    local: Option<LocalSearch>,
    transversal: Option<Transversal>,
    branch: Option<Branch<Lagrangian>>,
    sweep: Option<Relaxation>,
    /// Those that suit only some structures, and cannot write a proof.
    special: Vec<(Method, Box<dyn Prover>)>,
}

impl Portfolio {
    /// Starts with a greedy solution and a packing of the sets, unless the runner stops first.
    /// `places` is a given order.
    pub fn new(
        component: &Component,
        places: Option<&[usize]>,
        options: &Options,
        runner: &Runner,
    ) -> Option<Self> {
        let graph = Arc::clone(&component.graph);
        let ordering = match (places, &options.order) {
            (Some(places), _) => {
                let place = |&element: &u32| places[component.elements[element as usize]];
                Ordering::Given((0..graph.elements() as u32).sorted_by_key(place).collect())
            }
            (None, &Order::Ranked(rank)) => Ordering::Ranked(rank),
            (None, Order::Given(_)) => unreachable!("a given order has places"),
        };
        let seed =
            (options.local_search || options.method == Method::Local).then_some(options.seed);
        Some(Self {
            method: options.method,
            seed,
            certified: options.certified,
            ordering,
            provers: None,
            best: match seed {
                Some(seed) => LocalSearch::new(Arc::clone(&graph), seed, runner)?
                    .best()
                    .to_vec(),
                None => (0..graph.elements() as u32).collect(),
            },
            lower: graph
                .packing()
                .iter()
                .map(|&(_, price)| u64::from(price))
                .sum(),
            prover: None,
            order: Vec::new(),
            plan: Plan::Packing,
            round: (FIRST_ROUND_PER_MEMBER * graph.sets.total() as u64).min(LONGEST_ROUND),
            spent: 0,
            improved_at: graph.sets.total() as u64,
            graph,
        })
    }

    pub fn is_finished(&self) -> bool {
        let effort = (LOCAL_PER_MEMBER * self.graph.sets.total() as u64).min(LOCAL_AT_MOST);
        let [lower, upper] = self.bounds();
        lower == upper || (self.method == Method::Local && self.spent >= effort)
    }

    pub fn bounds(&self) -> [u64; 2] {
        [self.lower, self.graph.cost(&self.best)]
    }

    pub fn best(&self) -> &[u32] {
        &self.best
    }

    /// The method that gave the lower bound.
    pub fn prover(&self) -> Option<Method> {
        self.prover
    }

    /// The sweep's order, if the bound is the sweep's.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// Frees all but the answer, and what a proof of it will need.
    pub fn retire(&mut self) {
        let branch = self.provers.take().and_then(|provers| provers.branch);
        if let Some(branch) =
            branch.filter(|_| self.certified && self.prover == Some(Method::Branch))
        {
            self.plan = Plan::Branch(Box::new(branch.into_root()));
        }
    }

    pub fn take_plan(&mut self) -> Plan {
        self.retire();
        std::mem::take(&mut self.plan)
    }

    /// Claims only the bound that a proof has reached.
    pub fn lower_to(&mut self, bound: u64) {
        if bound < self.lower {
            (self.lower, self.prover, self.order) = (bound, None, Vec::new());
        }
    }

    /// The sweep that gave the lower bound, if one did.
    pub fn into_dolls(self) -> Option<Dolls> {
        let sweep = self
            .provers?
            .sweep
            .filter(|_| self.prover == Some(Method::Sweep));
        sweep?.into_leader()
    }

    pub fn round(&mut self, memory: usize, show: Show<'_>, runner: &Runner) -> Result<()> {
        let Some(mut provers) = self.provers.take().or_else(|| self.provers(runner)) else {
            return Ok(());
        };
        self.add_special(&mut provers.special)?;
        let goal = self.bounds()[1];
        let sweep_left = (provers.sweep.as_ref()).map_or(f64::INFINITY, |s| s.work_left(goal));
        let branch_left = (provers.branch.as_ref()).map_or(f64::INFINITY, |b| b.work_left(goal));
        let special_left = provers
            .special
            .iter()
            .map(|(_, prover)| prover.work_left(goal));
        let special_left = special_left.collect_vec();
        let least = special_left
            .iter()
            .fold(sweep_left.min(branch_left), |a, &b| a.min(b));
        let is_crowded = !special_left.is_empty();
        let hopeless = least > HOPELESS || self.method == Method::Local;

        if let Some(local) = &mut provers.local {
            self.search_locally(local, hopeless, runner);
        }
        provers
            .transversal
            .take_if(|search| search.size() < self.lower);
        if let Some(search) = provers
            .transversal
            .as_mut()
            .filter(|_| self.goes_on(runner))
            && let Some(found) = search.run(
                self.round / (1 + self.spent / TRANSVERSAL_EFFORT).min(16),
                runner,
            )
        {
            self.best = found.to_vec();
        }
        show(self.bounds());
        for ((method, prover), &left) in provers.special.iter_mut().zip(&special_left) {
            if self.goes_on(runner) {
                prover.run(
                    self.share(left / least, least, is_crowded),
                    &mut self.best,
                    runner,
                );
                self.raise(prover.lower_bound(), *method);
            }
        }
        if let Some(branch) = provers.branch.as_mut().filter(|_| self.goes_on(runner)) {
            // Local search alone still reports the bound of the root.
            match self.method {
                Method::Local => branch.start(&self.best, runner),
                _ => branch.run(
                    self.share(branch_left / least, least, is_crowded),
                    &mut self.best,
                    runner,
                ),
            }
            self.raise(branch.lower_bound(), Method::Branch);
            show(self.bounds());
        }
        if let Some(sweep) = provers.sweep.as_mut().filter(|_| self.goes_on(runner)) {
            sweep.run(
                self.share(sweep_left / least, least, is_crowded),
                &mut self.best,
                memory,
                runner,
            );
            // Beside a special prover, the sweep must be far ahead to be left alone.
            let is_ahead = special_left.iter().all(|&left| left > 1e4 * sweep_left);
            if self.round == LONGEST_ROUND && sweep_left < branch_left && is_ahead && !hopeless {
                self.sweep_to_the_end(sweep, show, runner);
            }
            self.raise_by_sweep(sweep);
            sweep.conclude(&mut self.best, runner);
            if sweep.is_too_wide() && self.method == Method::Sweep && !runner.should_stop() {
                let cause = "too many sets are open at once for the sweep, or costs are too high";
                return Err(Error::new(cause).with_help("leave the choice of method to the solver"));
            }
        }
        self.spent += self.round;
        self.round = (2 * self.round).min(LONGEST_ROUND);
        self.provers = Some(provers);
        Ok(())
    }

    fn goes_on(&self, runner: &Runner) -> bool {
        !self.is_finished() && !runner.should_stop()
    }

    fn provers(&self, runner: &Runner) -> Option<Box<Provers>> {
        let graph = &self.graph;
        let branches = matches!(self.method, Method::Auto | Method::Branch | Method::Local);
        let sweeps = matches!(self.method, Method::Auto | Method::Sweep);
        Some(Box::new(Provers {
            local: match self.seed {
                Some(seed) => Some(LocalSearch::new(Arc::clone(graph), seed, runner)?),
                None => None,
            },
            transversal: self.seed.and_then(|seed| Transversal::new(graph, seed)),
            branch: branches.then(|| Branch::new(graph, Lagrangian::new(graph))),
            sweep: sweeps.then(|| Relaxation::new(graph, self.ordering.clone(), self.seed, runner)),
            special: Vec::new(),
        }))
    }

    fn add_special(&self, special: &mut Vec<(Method, Box<dyn Prover>)>) -> Result<()> {
        let chooses = self.method == Method::Auto && !self.certified;
        let lacks = |method| special.iter().all(|(other, _)| *other != method);
        let mut new = Vec::new();
        if self.spent == 0 && (chooses || self.method == Method::Clique) {
            match special::clique(&self.graph) {
                Ok(prover) => new.push((Method::Clique, prover)),
                Err(error) if !chooses => return Err(error),
                Err(_) => {}
            }
        }
        let suits = chooses && special::suits_cores(&self.graph, self.spent);
        if lacks(Method::Cores) && (suits || self.method == Method::Cores) {
            new.push((Method::Cores, special::cores(&self.graph)?));
        }
        let suits = chooses && special::suits_dense(&self.graph, self.bounds()[1], self.spent);
        if lacks(Method::Dense) && (suits || self.method == Method::Dense) {
            new.push((Method::Dense, special::dense(&self.graph)?));
        }
        special.extend(new);
        Ok(())
    }

    /// The work for a prover that has `ratio` times as much to do as the most hopeful, which has
    /// `least`. Guesses are
    /// often wrong by a factor of ten, and seldom by ten thousand. Among more than two provers the small
    /// shares add up, so they are smaller.
    fn share(&self, ratio: f64, least: f64, is_crowded: bool) -> u64 {
        match ratio {
            ratio if is_crowded && ratio > 1.0 => self.round / (2.0 * ratio).min(40.0) as u64,
            ratio if ratio > 1.0 && least > HOPELESS => self.round / 4,
            ratio if ratio > 1e4 => self.round / 32,
            ratio if ratio > 300.0 => self.round / 12,
            ratio if ratio > 10.0 => self.round / 4,
            _ => self.round,
        }
    }

    /// Local search has full rounds soon after a success, and when no proof is in sight.
    fn search_locally(&mut self, local: &mut LocalSearch, hopeless: bool, runner: &Runner) {
        let parts = if hopeless {
            1
        } else {
            (self.spent / self.improved_at / 2).clamp(1, 32)
        };
        local.run(self.round / parts, self.lower, runner);
        if local.best_cost() < self.bounds()[1] {
            self.best = local.best().to_vec();
            self.improved_at = self.spent + self.round;
        }
    }

    /// Gives the winning order all the threads and all the time. Threads upset its count of work,
    /// so nothing else may be paced by it from here on.
    fn sweep_to_the_end(&mut self, sweep: &mut Relaxation, show: Show<'_>, runner: &Runner) {
        while let Some(dolls) = sweep.winner().filter(|dolls| !dolls.is_finished())
            && self.goes_on(runner)
        {
            dolls.advance_together(runner);
            self.raise_by_sweep(sweep);
            show(self.bounds());
        }
    }

    fn raise_by_sweep(&mut self, sweep: &Relaxation) {
        if let Some(dolls) = sweep.leader()
            && self.raise(dolls.lower_bound(), Method::Sweep)
        {
            self.order = dolls.order().collect();
            self.plan = Plan::Sweep(self.order.clone(), sweep.largest_size());
        }
    }

    fn raise(&mut self, bound: u64, method: Method) -> bool {
        let rises = bound > self.lower;
        if rises {
            (self.lower, self.prover, self.order) = (bound, Some(method), Vec::new());
        }
        rises
    }
}
