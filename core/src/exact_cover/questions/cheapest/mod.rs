//! The cheapest solutions, by branch and bound with [`prices`] on the items.
//!
//! The work grows steeply with the gap between the lower bound and the limit on the cost, so a
//! poor first solution is ruinous. Two searches therefore take turns. One tries limits that rise
//! from the bound, until one admits enough solutions. The other has no limit but the solutions so
//! far: it gives a stopped run something to show, and ends a problem with few solutions.
//! Where one solution is wanted, the frontier takes turns with both, in [`beams`].

mod beams;
mod best;
mod node;
mod prices;

use std::{
    ops::ControlFlow,
    sync::{Mutex, MutexGuard},
};

use self::{
    beams::Beams,
    best::Best,
    node::{Node, Worker, slack},
};
use crate::{
    exact_cover::{Solution, Solver, solver::Setup, tree::Tree},
    search::{Emit, Outcome, Runner, Stop},
};

/// Nodes are visited in batches that share one limit, so the answer is the same on any thread
/// count. A batch may be this share of the nodes so far, which bounds the work that a stale limit
/// wastes.
const NODES_A_PLACE: usize = 16;
const LARGEST_BATCH: usize = 256;
/// The search without a limit gets one tick in this many. It seldom ends the work.
const UNLIMITED_SHARE: u64 = 8;
/// The first rise of the limit, as a share of a typical reduced cost. Rounds that are too low cost
/// next to nothing.
const FIRST_STEP: f64 = 1.0 / 32.0;
/// The sweeps at each temperature for the root's first prices: enough for a few hundred items.
const FIRST_SWEEPS: usize = 16;

impl<O> Solver<O> {
    /// The `wanted` cheapest solutions, cheapest first, without regard to symmetry. Among equally
    /// cheap ones the choice is the same on any thread count. If the runner stops it, they are only
    /// the cheapest that it has met.
    ///
    /// ```
    /// # use puzzle_core::{exact_cover::Problem, input::Source};
    /// let source = Source::new("pairs", "a b\na |3\nb |4\na b |9");
    /// let problem = Problem::from_dlx(&source)?;
    /// let outcome = problem.solver().cheapest(1);
    /// assert!(outcome.ending.is_complete());
    /// assert_eq!(problem.cost_of(outcome.value[0].indices()), 7);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn cheapest(&self, wanted: usize) -> Outcome<Vec<Solution<O>>> {
        self.cheapest_with_bound(wanted).map(|it| it.solutions)
    }

    /// The [`cheapest`](Self::cheapest) solutions, and what a run that is stopped has proved.
    pub fn cheapest_with_bound(&self, wanted: usize) -> Outcome<Cheapest<O>> {
        search(&self.setup, wanted).map(|(solutions, bound)| Cheapest {
            solutions: solutions.into_iter().map(|it| self.solution(it)).collect(),
            bound,
        })
    }
}

/// The answer of [`Solver::cheapest_with_bound`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cheapest<O> {
    /// The cheapest that were met, cheapest first.
    pub solutions: Vec<Solution<O>>,
    /// No solution costs less. After a whole run it is the least cost, if there is a solution.
    pub bound: Option<i64>,
}

fn search(setup: &Setup, wanted: usize) -> Outcome<(Vec<Vec<usize>>, Option<i64>)> {
    let mut search = BranchAndBound {
        tree: setup.plain_tree(),
        runner: &setup.runner.child(),
        best: Best::new(&setup.matrix, wanted),
        workers: Mutex::default(),
    };
    let stop = (wanted > 0).then(|| search.run().err()).flatten();
    let bound = stop.map_or(search.best.least(), |_| Some(search.best.bound()));
    let solutions = search.best.solutions.into_iter().map(|it| it.1);
    Outcome::new((solutions.collect(), bound), stop)
}

struct BranchAndBound<'a> {
    tree: Tree<'a>,
    runner: &'a Runner,
    best: Best,
    /// Those that no thread is using.
    workers: Mutex<Vec<Worker<'a>>>,
}

/// A depth-first search for the solutions that cost at most `limit`.
struct Descent {
    nodes: Vec<Node>,
    limit: i64,
    visited: usize,
    ticks: u64,
}

impl Descent {
    fn new(root: &Node, limit: i64) -> Self {
        Self {
            nodes: vec![root.clone()],
            limit,
            visited: 0,
            ticks: 0,
        }
    }
}

impl<'a> BranchAndBound<'a> {
    fn run(&mut self) -> Result<(), Stop> {
        let mut worker = Worker::new(self.tree);
        let Some(mut root) = worker.root(self.tree) else {
            return Ok(());
        };
        let mut sweeps = FIRST_SWEEPS;
        let mut annealing = worker.anneal(&mut root, sweeps, self.runner);
        let mut beams =
            (self.best.wanted == 1).then(|| Beams::new(self.tree, &root, &mut worker, &self.best));
        self.workers = vec![worker].into();
        self.best.raise(root.bound);
        let mut unlimited = Descent::new(&root, i64::MAX);
        let grain = self.best.grain;
        let first_step = ((root.spread * FIRST_STEP) as i64).max(grain);
        let (mut limit, mut step, mut total, mut last) = (root.bound as i64, first_step, 0, 1);
        loop {
            limit = limit.saturating_add(step).min(self.best.limit);
            let mut limited = Descent::new(&root, limit - limit.rem_euclid(grain));
            while !limited.nodes.is_empty() {
                let spent = total + limited.ticks + unlimited.ticks;
                if let Some(rounds) = beams.as_mut().filter(|it| it.is_due(spent)) {
                    let mut worker = self.idle_worker();
                    let round = rounds.round(&mut worker, &mut self.best, self.runner);
                    self.idle().push(worker);
                    match round {
                        Ok(bound) => self.best.raise(bound),
                        Err(Stop::MemoryLimit) => beams = None,
                        Err(stop) => return Err(stop),
                    }
                    if self.best.is_settled() {
                        return Ok(());
                    }
                    self.runner.note(&self.best);
                } else if UNLIMITED_SHARE * unlimited.ticks + self.tree.patience()
                    < total + limited.ticks
                {
                    self.visit_batch(&mut unlimited)?;
                    if unlimited.nodes.is_empty() {
                        return Ok(());
                    }
                } else {
                    self.visit_batch(&mut limited)?;
                }
            }
            if limit >= self.best.limit {
                return Ok(());
            }
            self.best.raise((limited.limit as f64).next_down() + 0.5);
            self.runner.note(&self.best);
            // Aim at a few times the work in each round, so that the last is most of the whole.
            step = match limited.ticks / last {
                0..2 => step.saturating_mul(2),
                2..8 => step,
                _ => (step / 2).max(grain),
            };
            (total, last) = (total + limited.ticks, limited.ticks.max(1));
            // On a large board prices spread slowly. They get four times the sweeps whenever the
            // search has cost as much, for as long as that raises the bound.
            while total / 4 > annealing {
                let (before, mut worker) = (root.bound, self.idle_worker());
                sweeps *= 4;
                annealing = worker
                    .anneal(&mut root, sweeps, self.runner)
                    .max(4 * annealing + 1);
                self.idle().push(worker);
                self.best.raise(root.bound);
                if root.bound - before < first_step as f64 / 4.0 {
                    annealing = u64::MAX;
                } else if root.bound > limit as f64 {
                    (limit, step) = (root.bound as i64, first_step);
                }
            }
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker<'a>>> {
        self.workers.lock().expect("no other thread panicked")
    }

    fn idle_worker(&self) -> Worker<'a> {
        let idle = self.idle().pop();
        idle.unwrap_or_else(|| Worker::new(self.tree))
    }

    fn visit_batch(&mut self, descent: &mut Descent) -> Result<(), Stop> {
        let blank = self.best.part(descent.limit);
        let size = (descent.visited / NODES_A_PLACE).clamp(1, LARGEST_BATCH);
        let batch: Vec<Node> = std::iter::from_fn(|| descent.nodes.pop())
            .filter(|node| slack(&blank, node.bound).is_some())
            .take(size)
            .collect();
        descent.visited += batch.len();
        let mut solutions = Vec::new();
        let stop = self.runner.stream(
            batch.iter().rev(),
            || (),
            |(), node, emit: Emit<'_, _>, _| {
                let (mut worker, mut found) = (self.idle_worker(), blank.part(i64::MAX));
                let (children, ticks) = worker.visit(node, &mut found);
                self.idle().push(worker);
                _ = emit((found, children, ticks));
            },
            |(found, children, ticks): (Best, Vec<Node>, u64)| {
                solutions.extend(found.solutions);
                descent.nodes.extend(children);
                descent.ticks += ticks;
                ControlFlow::Continue(())
            },
        );
        solutions
            .into_iter()
            .for_each(|(cost, options)| self.best.offer(cost, options));
        stop.map_or(Ok(()), Err)
    }
}
