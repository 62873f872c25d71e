//! From a problem to its solution: reduce, bound each component, and close the gaps in rounds.

use itertools::Itertools;

use super::{
    Options, Order, Problem, Solution,
    portfolio::Portfolio,
    reduce::{Keep, Reduced, reduce},
};
use crate::{
    Error, ErrorKind, Result,
    search::{Outcome, Runner},
};

/// How far a search came.
pub(super) enum Run {
    EmptySet(usize),
    /// It was stopped while setting up. The bound is that of these disjoint sets at their prices.
    Unprepared(Solution, Vec<(usize, u64)>),
    Searched(Reduced, Vec<Portfolio>),
}

impl Problem {
    /// Finds a least hitting set and proves it least, or gives `None` if a set is empty.
    ///
    /// If the runner stops first, the result is the best solution and bound so far.
    /// [`Method::Local`](super::Method::Local) can also run to its end without a proof. Fails if a
    /// given order is not an order of the elements, or if a method is demanded that does not
    /// suit the sets, such as the sweep where they are far from local.
    ///
    /// ```
    /// use puzzle_core::hitting_set::{Options, Problem};
    /// use puzzle_core::search::Runner;
    ///
    /// let problem = Problem::new(4, [[0, 1], [1, 2], [1, 3]])?;
    /// let solution = problem.solve(&Options::default(), &Runner::new())?.value.unwrap();
    /// assert_eq!((solution.elements(), solution.is_optimal()), (&[1][..], true));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn solve(&self, options: &Options, runner: &Runner) -> Result<Outcome<Option<Solution>>> {
        let solution = match self.run(options, runner)? {
            Run::EmptySet(_) => None,
            Run::Unprepared(solution, _) => Some(solution),
            Run::Searched(reduced, parts) => Some(self.assemble(&reduced, &parts)),
        };
        self.checked(solution, runner)
    }

    pub(super) fn checked(
        &self,
        solution: Option<Solution>,
        runner: &Runner,
    ) -> Result<Outcome<Option<Solution>>> {
        let is_wrong =
            |it: &Solution| it.lower_bound > it.cost || self.first_missed(&it.elements).is_some();
        if solution.as_ref().is_some_and(is_wrong) {
            let fault = Error::new("the solver missed a set, or its bound is past a solution");
            return Err(fault.with_kind(ErrorKind::Internal));
        }
        let is_open = solution.as_ref().is_some_and(|it| !it.is_optimal());
        Ok(Outcome::new(solution, runner.stopped().filter(|_| is_open)))
    }

    pub(super) fn run(&self, options: &Options, runner: &Runner) -> Result<Run> {
        let places = self.places(&options.order)?;
        if let Some(set) = self.sets().position(<[usize]>::is_empty) {
            return Ok(Run::EmptySet(set));
        }
        let prepared = reduce(self, Keep::One, runner).and_then(|reduced| {
            let parts = (reduced.components.iter())
                .map(|component| Portfolio::new(component, places.as_deref(), options, runner));
            Some((parts.collect::<Option<Vec<_>>>()?, reduced))
        });
        let Some((mut parts, reduced)) = prepared else {
            return Ok(self.in_one_pass());
        };
        let units = || reduced.components.iter().map(|component| component.unit);
        let mut total = [self.cost_of(&reduced.forced()); 2];
        for (part, unit) in parts.iter().zip(units()) {
            total = [0, 1].map(|side| total[side] + unit * part.bounds()[side]);
        }
        // Every component has its turn in each round, so a hard one cannot starve the others.
        while !runner.should_stop() && parts.iter().any(|part| !part.is_finished()) {
            let open = parts.iter().filter(|part| !part.is_finished()).count();
            for (part, unit) in parts.iter_mut().zip(units()) {
                if part.is_finished() || runner.should_stop() {
                    continue;
                }
                let others = [0, 1].map(|side| total[side] - unit * part.bounds()[side]);
                let with = |bounds: [u64; 2]| [0, 1].map(|side| others[side] + unit * bounds[side]);
                let mut show = |bounds| {
                    let [lower, upper] = with(bounds);
                    runner.note(format_args!("best {upper}, lower bound {lower}"));
                };
                part.round(options.memory / open, &mut show, runner)?;
                if part.is_finished() {
                    part.retire();
                }
                total = with(part.bounds());
            }
        }
        Ok(Run::Searched(reduced, parts))
    }

    /// An answer for when no time is left: each set that is still missed gives the element that
    /// lies in the most sets for its cost.
    fn in_one_pass(&self) -> Run {
        let mut degrees = vec![0u32; self.element_count()];
        self.sets()
            .flatten()
            .for_each(|&element| degrees[element] += 1);
        let worth = |&&e: &&usize| (u64::from(degrees[e]) << 32) / self.cost_of(&[e]);
        let (mut chosen, mut used) = (vec![false; degrees.len()], vec![false; degrees.len()]);
        let (mut solution, mut disjoint) = (Solution::default(), Vec::new());
        for (index, set) in self.sets().enumerate() {
            if !set.iter().any(|&element| chosen[element]) {
                let best = *set.iter().max_by_key(worth).expect("no set is empty");
                chosen[best] = true;
                solution.elements.push(best);
            }
            if !set.iter().any(|&element| used[element]) {
                set.iter().for_each(|&element| used[element] = true);
                let costs = set.iter().map(|&element| self.cost_of(&[element]));
                disjoint.extend(costs.min().map(|price| (index, price)));
            }
        }
        solution.lower_bound = disjoint.iter().map(|(_, price)| price).sum();
        Run::Unprepared(self.finish(solution), disjoint)
    }

    pub(super) fn assemble(&self, reduced: &Reduced, parts: &[Portfolio]) -> Solution {
        let forced = reduced.forced();
        let mut solution = Solution {
            lower_bound: self.cost_of(&forced),
            elements: forced,
            ..Solution::default()
        };
        for (part, component) in parts.iter().zip(&reduced.components) {
            solution.elements.extend(component.in_problem(part.best()));
            solution.lower_bound += component.unit * part.bounds()[0];
            solution.methods.extend(part.prover());
            solution.order.extend(component.in_problem(part.order()));
        }
        solution.methods.sort_unstable();
        solution.methods.dedup();
        self.finish(solution)
    }

    fn finish(&self, mut solution: Solution) -> Solution {
        solution.elements.sort_unstable();
        solution.cost = self.cost_of(&solution.elements);
        solution
    }

    /// The place of each element in a given order.
    pub(super) fn places(&self, order: &Order) -> Result<Option<Vec<usize>>> {
        let order = match order {
            Order::Ranked(0) => return Err(Error::new("the places of orders start from 1")),
            Order::Ranked(_) => return Ok(None),
            Order::Given(order) => order,
        };
        if !order
            .iter()
            .copied()
            .sorted_unstable()
            .eq(0..self.element_count())
        {
            return Err(Error::new("a sweep order must name each element once"));
        }
        Ok(Some(
            (0..order.len())
                .sorted_unstable_by_key(|&place| order[place])
                .collect(),
        ))
    }
}
