//! The number of least hitting sets.
//!
//! For shards and checkpoints the count is cut on a few elements, with a unit for each way to take
//! or leave them. That cut is in terms of the problem, so it outlives any tuning of the search.

use std::{cmp::Reverse, iter};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Options, Problem, Solution};
use crate::{
    Count, Error, Result,
    search::{Fingerprint, Job, Outcome, Runner, StoredCut, Tally},
};

/// Each unit proves a minimum of its own, so they are few: 64.
const PIVOTS: usize = 6;
/// No release cuts finer than this, so a stored cut that does is damaged.
const MOST_PIVOTS: usize = 16;

/// How many least hitting sets there are. [`merge`](crate::search::merge) adds up shards of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MinimaCount {
    /// The size of one of them.
    pub size: usize,
    /// The cost of each, if the problem has costs.
    pub cost: Option<u64>,
    /// Their number.
    pub count: Count,
}

impl Tally for MinimaCount {
    const KIND: &'static str = "hitting-set count";

    fn merge(&mut self, other: Self) {
        self.size = self.size.min(other.size);
        self.count += other.count;
    }
}

impl Problem {
    /// Counts the least hitting sets; if the runner stops first, it gives a number that they
    /// reach. Components are counted one by one, so there can be far more than could be listed.
    /// It obeys the runner's shard and checkpoint.
    ///
    /// Fails unless `solution` is an optimal solution of this problem.
    ///
    /// ```
    /// use puzzle_core::hitting_set::{Options, Problem};
    /// use puzzle_core::search::Runner;
    ///
    /// let (options, runner) = (Options::default(), Runner::new());
    /// let pairs = Problem::new(100, (0..50).map(|i| [2 * i, 2 * i + 1]))?;
    /// let solution = pairs.solve(&options, &runner)?.value.unwrap();
    /// assert_eq!(pairs.count_minima(&solution, &options, &runner)?.value.count, 1 << 50);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn count_minima(
        &self,
        solution: &Solution,
        options: &Options,
        runner: &Runner,
    ) -> Result<Outcome<MinimaCount>> {
        self.check_optimal(solution)?;
        let mut job = Counting {
            problem: self,
            solution,
            options: options.clone(),
            pivots: Vec::new(),
        };
        if !runner.is_recorded() {
            let value = job.tally(self.count_by_components(options, runner)?);
            return Ok(Outcome {
                value,
                ending: runner.stopped().into(),
            });
        }
        // A method that suits the whole may not suit a unit.
        job.options = Options::default().memory(options.memory / runner.threads());
        job.pivots = match runner.stored_cut::<MinimaCount, _>(|| job.fingerprint())? {
            StoredCut::Units(pivots) => pivots,
            _ => self.pivots(),
        };
        let is_known = |&pivot: &usize| pivot < self.element_count();
        if job.pivots.len() > MOST_PIVOTS
            || !job.pivots.iter().all(is_known)
            || !job.pivots.iter().all_unique()
        {
            return Err(Error::new("the stored cut does not fit this problem"));
        }
        runner.tally(&job)
    }

    /// The count of a problem that has a solution.
    fn count_by_components(&self, options: &Options, runner: &Runner) -> Result<Count> {
        let mut count = Count::from(1u64);
        let sources = self.sources(options, runner)?.map(|(_, sources)| sources);
        for mut source in sources.into_iter().flatten() {
            count *= iter::from_fn(|| source.next(runner))
                .fold(0, |found, _| found + 1)
                .max(1);
        }
        Ok(count)
    }

    /// The elements that lie in the most sets.
    fn pivots(&self) -> Vec<usize> {
        let mut degrees = vec![0usize; self.element_count()];
        self.sets()
            .flatten()
            .for_each(|&element| degrees[element] += 1);
        (0..degrees.len())
            .k_smallest_by_key(PIVOTS, |&e| (Reverse(degrees[e]), e))
            .collect()
    }
}

struct Counting<'a> {
    problem: &'a Problem,
    solution: &'a Solution,
    options: Options,
    /// Unit `u` takes those whose bit is set in `u`, and leaves the others.
    pivots: Vec<usize>,
}

impl Counting<'_> {
    fn tally(&self, count: Count) -> MinimaCount {
        let cost = self.problem.costs().map(|_| self.solution.cost());
        MinimaCount {
            size: self.solution.size(),
            cost,
            count,
        }
    }

    fn count(&self, unit: usize, runner: &Runner) -> Result<Count> {
        let side = |bit| {
            let pivots = self
                .pivots
                .iter()
                .enumerate()
                .filter(|(at, _)| unit >> at & 1 == bit);
            pivots.map(|(_, &pivot)| pivot).collect_vec()
        };
        let part = self.problem.restricted(&side(1), &side(0))?;
        match part.solve(&self.options, runner)?.value {
            Some(best) if best.cost() == self.solution.cost() => {
                part.count_by_components(&self.options, runner)
            }
            _ => Ok(Count::default()),
        }
    }
}

impl Job for Counting<'_> {
    type Tally = MinimaCount;
    type Worker = ();

    fn fingerprint(&self) -> Fingerprint {
        let problem = self.problem;
        Fingerprint::of(&(
            problem.element_count(),
            problem.sets().collect_vec(),
            problem.costs(),
        ))
    }

    fn cut(&self) -> Option<serde_json::Value> {
        Some(self.pivots.clone().into())
    }

    fn units(&self) -> usize {
        1 << self.pivots.len()
    }

    fn empty(&self) -> MinimaCount {
        self.tally(Count::default())
    }

    fn worker(&self) {}

    fn run(&self, (): &mut (), unit: usize, runner: &Runner) -> MinimaCount {
        self.tally(
            self.count(unit, runner)
                .expect("the automatic choice suits every unit"),
        )
    }
}
