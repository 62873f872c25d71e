//! Clause learning for many small sets: the OLL method of MaxSAT solvers, on CaDiCaL.
//!
//! It assumes that nothing is paid for. The SAT solver answers with a *core*: some of those
//! assumptions, of which one must go. That raises the bound, and they are replaced by the
//! assumption that only one of them goes. Once all assumptions can hold, the solution is least.

mod cliques;
mod sat;
mod totalizer;

use std::sync::Arc;

use self::{
    sat::{PER_CONFLICT, Sat},
    totalizer::Totalizer,
};
use super::{lists::Hypergraph, prover::Prover};
use crate::search::Runner;

/// What a solution pays, beyond the bound, if a variable is true.
#[derive(Clone, Copy, Default)]
struct Penalty {
    weight: u64,
    /// The totalizer whose output it is, and the count that it exceeds.
    counter: Option<(usize, usize)>,
}

pub(super) struct Cores {
    graph: Arc<Hypergraph>,
    sat: Sat,
    /// By variable. Element `e` is variable `e + 1`.
    penalties: Vec<Penalty>,
    totalizers: Vec<Totalizer>,
    /// Cores with their weights. They are relaxed only when no more can be found, which keeps
    /// those that are found small.
    found: Vec<(Vec<i32>, u64)>,
    /// The work at which the bound rose, and to what.
    history: Vec<(u64, u64)>,
}

impl Cores {
    pub fn new(graph: &Arc<Hypergraph>) -> Self {
        let mut sat = Sat::new(graph.elements() as i32);
        let clause = |set: usize| graph.sets[set].iter().map(|&element| element as i32 + 1);
        (0..graph.sets.len()).for_each(|set| sat.add(clause(set)));
        let weights = [0].iter().chain(&graph.costs).map(|&cost| cost.into());
        let mut cores = Self {
            graph: Arc::clone(graph),
            sat,
            penalties: weights
                .map(|weight| Penalty {
                    weight,
                    counter: None,
                })
                .collect(),
            totalizers: Vec::new(),
            found: Vec::new(),
            history: vec![(0, 0)],
        };
        for clique in cliques::disjoint(graph) {
            cores.pay_for_clique(&clique);
        }
        // Each set is a core, and needs no search.
        let packed = graph.packing().into_iter().map(|(set, _)| set);
        for set in packed.chain(0..graph.sets.len()) {
            if clause(set).all(|variable| cores.penalties[variable as usize].weight > 0) {
                cores.pay_for(clause(set).collect());
            }
        }
        cores.relax();
        cores
    }

    /// All but one member are paid for, so only the taking of all has a penalty.
    fn pay_for_clique(&mut self, clique: &[u32]) {
        let costs = clique
            .iter()
            .map(|&member| self.graph.costs[member as usize]);
        let (weight, all) = (u64::from(costs.min().unwrap_or(0)), self.sat.variable());
        let members = clique.iter().map(|&member| member as i32 + 1);
        (members.clone()).for_each(|variable| self.penalties[variable as usize].weight -= weight);
        self.sat.add(members.map(|variable| -variable).chain([all]));
        self.penalties.push(Penalty {
            weight,
            counter: None,
        });
        self.history[0].1 += weight * (clique.len() as u64 - 1);
    }

    fn pay_for(&mut self, core: Vec<i32>) {
        let weights = core
            .iter()
            .map(|&variable| self.penalties[variable as usize].weight);
        let weight = weights.min().expect("the core is not empty");
        (core.iter()).for_each(|&variable| self.penalties[variable as usize].weight -= weight);
        self.history
            .push((self.sat.work, self.lower_bound() + weight));
        self.found.push((core, weight));
    }

    /// The first true member of each core is paid for, so the second has a penalty. And a count
    /// that may now be true hands its penalty on to the next.
    fn relax(&mut self) {
        for (core, weight) in std::mem::take(&mut self.found) {
            for &variable in &core {
                if let Some((totalizer, count)) = self.penalties[variable as usize].counter {
                    self.penalise(totalizer, count + 1, weight);
                }
            }
            self.totalizers.push(Totalizer::new(&core));
            self.penalise(self.totalizers.len() - 1, 1, weight);
            self.sat.add(core);
        }
    }

    fn penalise(&mut self, totalizer: usize, count: usize, weight: u64) {
        if let Some(variable) = self.totalizers[totalizer].more_than(count, &mut self.sat) {
            (self.penalties).resize(self.sat.variables as usize + 1, Penalty::default());
            let penalty = &mut self.penalties[variable as usize];
            penalty.weight += weight;
            penalty.counter = Some((totalizer, count));
        }
    }

    /// The variables to assume false. One whose penalty would reach the goal is false for good.
    fn assumptions(&mut self, goal: u64) -> Vec<i32> {
        let (gap, mut unpaid) = (goal - self.lower_bound(), Vec::new());
        for (variable, penalty) in (0..).zip(&mut self.penalties) {
            if penalty.weight >= gap {
                penalty.weight = 0;
                self.sat.add([-variable]);
            } else if penalty.weight > 0 {
                unpaid.push(variable);
            }
        }
        unpaid
    }
}

impl Prover for Cores {
    fn lower_bound(&self) -> u64 {
        self.history[self.history.len() - 1].1
    }

    /// At first each core costs the same, so four times the work gains four times as much. In the
    /// end it gains no more than the quarter before it did. This goes on as it has lately.
    fn work_left(&self, goal: u64) -> f64 {
        let bound_at = |work: u64| {
            let place = self.history.partition_point(|&(spent, _)| spent <= work);
            self.history[place - 1].1 as f64
        };
        let [now, lately, earlier] = [1, 4, 16].map(|part| bound_at(self.sat.work / part));
        let (gain, gap) = ((now - lately).max(0.5), (goal as f64 - now).max(0.0));
        let growth = (gain / (lately - earlier).max(0.5)).clamp(1.01, 4.0);
        let quadruplings = libm::log1p(gap / gain * (1.0 - 1.0 / growth)) / libm::log(growth);
        self.sat.work as f64 * libm::pow(4.0, quadruplings.min(60.0))
    }

    fn run(&mut self, work: u64, best: &mut Vec<u32>, runner: &Runner) {
        let (end, mut goal) = (self.sat.work + work, self.graph.cost(best));
        while self.sat.work < end && self.lower_bound() < goal && !runner.should_stop() {
            let unpaid = self.assumptions(goal);
            let conflicts = (end - self.sat.work).div_ceil(PER_CONFLICT);
            match self.sat.solve(&unpaid, conflicts, runner) {
                None => return,
                Some(true) => {
                    let is_taken = |&e: &u32| self.sat.holds(e as i32 + 1);
                    let taken: Vec<u32> =
                        (0..self.graph.elements() as u32).filter(is_taken).collect();
                    if self.graph.cost(&taken) < goal {
                        (goal, *best) = (self.graph.cost(&taken), taken);
                    }
                    self.relax();
                }
                Some(false) => match self.sat.shrink(unpaid, runner) {
                    // No solution is cheaper than the best.
                    core if core.is_empty() => self.history.push((self.sat.work, goal)),
                    core => self.pay_for(core),
                },
            }
        }
    }
}
