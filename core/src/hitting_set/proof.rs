//! Certificates of the lower bound, which VeriPB checks against the problem's OPB export.
//!
//! Most of a search is a race between methods, which proves nothing. So the problem is solved
//! first, and then the winner of each component runs once more, alone, and logs its steps. The
//! reductions come before, and the sum of the components' bounds after.

use std::{io::Write, sync::Arc};

use super::{
    Method, Options, Problem, Solution,
    lists::Hypergraph,
    log::{Log, Proof},
    portfolio::Plan,
    reduce::{Component, Step},
    solve::Run,
    sweep::Dolls,
};
use crate::{
    Error, Result,
    search::{Outcome, Runner},
};

impl Problem {
    /// As [`solve`](Self::solve), and streams to `out` a proof of the result in VeriPB's format,
    /// for the problem as [`Export::Opb`](super::Export::Opb) writes it.
    ///
    /// It uses no method that cannot log: no clique search, clause learning or symmetry. If the
    /// runner stops first, the lower bound is the one that the proof had reached, which can be far
    /// below the one that the search had.
    ///
    /// ```
    /// use puzzle_core::hitting_set::{Options, Problem};
    /// use puzzle_core::search::Runner;
    ///
    /// let triangle = Problem::new(3, [[0, 1], [1, 2], [2, 0]])?;
    /// let mut proof = Vec::new();
    /// triangle.solve_with_proof(&Options::default(), &Runner::new(), &mut proof)?;
    /// assert!(String::from_utf8_lossy(&proof).contains("conclusion BOUNDS 2 "));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn solve_with_proof(
        &self,
        options: &Options,
        runner: &Runner,
        out: &mut dyn Write,
    ) -> Result<Outcome<Option<Solution>>> {
        if matches!(
            options.method,
            Method::Clique | Method::Cores | Method::Dense
        ) {
            return Err(
                Error::new(format!("{} cannot write a proof", options.method))
                    .with_help("leave the choice of method to the solver"),
            );
        }
        let options = Options {
            certified: true,
            ..options.clone()
        };
        let mut log = Log::new(out);
        log.proof.constraints = self.set_count() as u64;
        log.proof.word("pseudo-Boolean proof version 3.0\nf");
        log.proof.number(self.set_count() as u64).word(";\n");
        let solution = match self.run(&options, runner)? {
            Run::EmptySet(set) => {
                log.proof.word("output NONE;\nconclusion BOUNDS INF :");
                log.proof.number(set as u64 + 1).word(" INF");
                None
            }
            Run::Unprepared(solution, disjoint) => {
                let bounds = disjoint.iter().map(|&(set, price)| (set as u64 + 1, price));
                self.conclude(&solution, bounds.collect(), &mut log.proof);
                Some(solution)
            }
            Run::Searched(reduced, mut parts) => {
                let (left, mut bounds) = self.log_steps(&reduced.steps, &mut log.proof);
                for (part, component) in parts.iter_mut().zip(&reduced.components) {
                    self.log_sets(component, &left, &mut log.proof);
                    let (plan, goal) = (part.take_plan(), part.bounds()[0]);
                    let graph = &component.graph;
                    let (constraint, bound) =
                        certify(graph, plan, goal, &options, &mut log, runner);
                    part.lower_to(bound);
                    bounds.push((constraint, component.unit));
                }
                let solution = self.assemble(&reduced, &parts);
                self.conclude(&solution, bounds, &mut log.proof);
                Some(solution)
            }
        };
        log.proof.word(";\nend pseudo-Boolean proof;\n");
        log.close()
            .map_err(|cause| Error::new(format!("cannot write the proof: {cause}")))?;
        self.checked(solution, runner)
    }

    /// Gives for each element the constraint that leaves it, or 0; and the constraints that force
    /// elements, with their costs.
    fn log_steps(&self, steps: &[Step], proof: &mut Proof) -> (Vec<u64>, Vec<(u64, u64)>) {
        let (mut left, mut forced) = (vec![0; self.element_count()], Vec::new());
        for &step in steps {
            match step {
                Step::Forced(element) => {
                    proof.word("rup 1 ").original(element).word(" >= 1");
                    forced.push((proof.end(), self.cost_of(&[element])));
                }
                Step::Dominated { element, by } => {
                    proof.word("red 1 ~").original(element).word(" >= 1 : ");
                    proof.original(element).word(" -> 0 ").original(by);
                    left[element] = proof.word(" -> 1").end();
                }
            }
        }
        (left, forced)
    }

    /// Makes this component the graph at hand, with its sets cut down to its elements.
    fn log_sets(&self, component: &Component, left: &[u64], proof: &mut Proof) {
        proof.elements.clone_from(&component.elements);
        proof.sets.clear();
        for &set in &component.sets {
            let mut constraint = set as u64 + 1;
            let gone = self.set(set).iter().map(|&element| left[element]);
            let mut gone = gone.filter(|&unit| unit != 0).peekable();
            if gone.peek().is_some() {
                proof.word("pol").number(constraint);
                gone.for_each(|unit| _ = proof.add(unit, 1));
                constraint = proof.end();
            }
            proof.sets.push(constraint);
        }
    }

    /// Adds up multiples of constraints to the lower bound, and states the solution.
    fn conclude(&self, solution: &Solution, bounds: Vec<(u64, u64)>, proof: &mut Proof) {
        let sum = sum(bounds, proof);
        proof
            .word("output NONE;\nconclusion BOUNDS")
            .number(solution.lower_bound);
        proof
            .word(" :")
            .number(sum)
            .number(solution.cost)
            .word(" :");
        let mut chosen = solution.elements.iter().peekable();
        for element in 0..self.element_count().max(1) {
            let sign = chosen.next_if_eq(&&element).map_or(" ~", |_| " ");
            proof.word(sign).original(element);
        }
    }
}

fn sum(multiples: Vec<(u64, u64)>, proof: &mut Proof) -> u64 {
    // The sum starts from 0 >= 0.
    let zero = proof.word("rup >= 0 : ~").end();
    proof.word("pol").number(zero);
    for (constraint, times) in multiples {
        proof.add(constraint, times);
    }
    proof.end()
}

/// A constraint that bounds the graph's cost, and its bound: `goal`, unless the runner stops.
fn certify(
    graph: &Arc<Hypergraph>,
    plan: Plan,
    goal: u64,
    options: &Options,
    log: &mut Log<'_>,
    runner: &Runner,
) -> (u64, u64) {
    let packing = graph.packing().into_iter();
    let prices: Vec<_> = packing
        .map(|(set, price)| (log.proof.set(set), price.into()))
        .collect();
    let packed = prices.iter().map(|(_, price)| price).sum();
    let searched = match plan {
        Plan::Packing => None,
        Plan::Branch(root) => root.certify(goal, log, runner).map(|bound| (bound, goal)),
        Plan::Sweep(order, size) => {
            let mut sizes = graph.sets.iter().map(<[u32]>::len);
            log.proof.sets.retain(|_| sizes.next() <= Some(size));
            Dolls::certify(
                &graph.up_to_size(size),
                &order,
                goal,
                options.memory,
                log,
                runner,
            )
        }
    };
    let searched = searched.filter(|&(_, bound)| bound > packed);
    searched.unwrap_or_else(|| (sum(prices, &mut log.proof), packed))
}
