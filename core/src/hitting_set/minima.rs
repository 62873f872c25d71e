//! Every least hitting set: the forced elements with one minimum of each component.

use std::{iter, sync::Arc};

use hashbrown::HashSet;

use super::{
    Method, Options, Problem, Solution,
    branch::{Lagrangian, Tree},
    lists::{Hypergraph, Lists},
    portfolio::Portfolio,
    reduce::{Keep, Reduced, reduce},
    sweep::Dolls,
};
use crate::{
    Error, ErrorKind, Result,
    search::{Runner, Stop},
    symmetry::Group,
};

impl Problem {
    /// Each least hitting set once, sorted, in an order that does not depend on the thread count.
    /// With a `symmetry`, only the canonical one of each orbit.
    ///
    /// Fails unless `solution` is an optimal solution of this problem, and the symmetry passes
    /// [`check_symmetry`](Self::check_symmetry).
    ///
    /// ```
    /// use puzzle_core::hitting_set::{Options, Problem};
    /// use puzzle_core::search::Runner;
    ///
    /// let (options, runner) = (Options::default(), Runner::new());
    /// let square = Problem::new(4, [[0, 1], [1, 2], [2, 3], [3, 0]])?;
    /// let solution = square.solve(&options, &runner)?.value.unwrap();
    /// let mut minima = square.minima(&solution, None, &options, &runner)?;
    /// assert_eq!((minima.by_ref().count(), minima.stop()), (2, None));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn minima(
        &self,
        solution: &Solution,
        symmetry: Option<&Group>,
        options: &Options,
        runner: &Runner,
    ) -> Result<Minima> {
        self.check_optimal(solution)?;
        symmetry.map_or(Ok(()), |group| self.check_symmetry(group))?;
        let known = solution.elements();
        Ok(Minima {
            problem: self.clone(),
            known: symmetry.map_or_else(|| known.to_vec(), |group| group.canonical_set(known)),
            forced: Vec::new(),
            symmetry: symmetry.cloned(),
            options: options.clone(),
            runner: runner.clone(),
            stage: Stage::Fresh,
        })
    }

    pub(super) fn check_optimal(&self, solution: &Solution) -> Result<()> {
        let is_known = |&element: &usize| element < self.element_count();
        let elements = solution.elements();
        if solution.is_optimal()
            && elements.iter().all(is_known)
            && self.cost_of(elements) == solution.cost()
            && self.first_missed(elements).is_none()
        {
            return Ok(());
        }
        Err(Error::new(
            "the minima can be listed only once their size is proved",
        ))
    }

    /// Fails unless the group acts on the elements, keeps their costs and takes each set to a set.
    pub fn check_symmetry(&self, group: &Group) -> Result<()> {
        if group.degree() != self.element_count() {
            let (degree, elements) = (group.degree(), self.element_count());
            return Err(Error::new(format!(
                "the symmetry moves {degree} points, but there are {elements} elements"
            )));
        }
        let sets: HashSet<&[usize]> = self.sets().collect();
        for generator in group.generators() {
            let cost = |element: usize| self.cost_of(&[element]);
            if let Some(e) =
                (0..self.element_count()).find(|&e| cost(e) != cost(generator.apply(e)))
            {
                return Err(Error::new(format!(
                    "this is not a symmetry of the problem: it changes the cost of {}",
                    self.name(e)
                )));
            }
            let mut images = self.sets().map(|set| generator.apply_to_set(set));
            if let Some(set) = images.position(|image| !sets.contains(&image[..])) {
                return Err(Error::new(format!(
                    "this is not a symmetry of the problem: the image of set {} is not a set",
                    set + 1
                )));
            }
        }
        Ok(())
    }

    /// The components with a search for the minima of each, unless the runner stops first.
    pub(super) fn sources(
        &self,
        options: &Options,
        runner: &Runner,
    ) -> Result<Option<(Reduced, Vec<Source>)>> {
        let places = self.places(&options.order)?;
        // The methods that can write a proof are also those that can list.
        let mut options = Options {
            certified: true,
            ..options.clone()
        };
        if !matches!(options.method, Method::Sweep | Method::Branch) {
            options.method = Method::Auto;
        }
        // Dominated elements are back in play, so these components need proofs of their own.
        let Some(reduced) = reduce(self, Keep::All, runner) else {
            return Ok(None);
        };
        let (memory, mut sources) = (options.memory / reduced.components.len().max(1), Vec::new());
        for component in &reduced.components {
            let Some(mut portfolio) =
                Portfolio::new(component, places.as_deref(), &options, runner)
            else {
                return Ok(None);
            };
            while !portfolio.is_finished() {
                portfolio.round(memory, &mut |_| {}, runner)?;
                if runner.should_stop() {
                    return Ok(None);
                }
            }
            sources.push(Source::new(&component.graph, portfolio, runner));
        }
        Ok(Some((reduced, sources)))
    }
}

/// The iterator of [`Problem::minima`]. It gives an error, and ends, if a method that was demanded
/// does not suit the listing.
pub struct Minima {
    problem: Problem,
    /// This one comes first: the search for the others has to prove the size again, which can take
    /// far longer.
    known: Vec<usize>,
    forced: Vec<usize>,
    symmetry: Option<Group>,
    options: Options,
    runner: Runner,
    stage: Stage,
}

enum Stage {
    Fresh,
    Unprepared,
    Turning(Reduced, Vec<Wheel>),
    Ended(Option<Stop>),
}

impl Minima {
    /// Why the minima so far may not be all: `None` once the search has gone to its end, and
    /// [`Stop::Limit`] if it only waits to be asked for more.
    pub fn stop(&self) -> Option<Stop> {
        match self.stage {
            Stage::Ended(stop) => stop,
            _ => Some(Stop::Limit),
        }
    }

    /// The next combination of the components' minima.
    fn turn(&mut self) -> Result<Option<Vec<usize>>> {
        let runner = &self.runner;
        let has_moved = if let Stage::Turning(_, wheels) = &mut self.stage {
            let last = wheels.len().saturating_sub(1);
            let mut wheels = wheels.iter_mut().enumerate();
            wheels.any(|(at, wheel)| wheel.turn(at == last, runner))
        } else if let Some((reduced, sources)) = self.problem.sources(&self.options, runner)? {
            let wheel = |source| Wheel {
                source: Some(source),
                seen: Lists::default(),
                at: 0,
            };
            let mut wheels = Vec::from_iter(sources.into_iter().map(wheel));
            let is_ready = wheels.iter_mut().all(|wheel| wheel.fetch(runner));
            self.forced = reduced.forced();
            self.stage = Stage::Turning(reduced, wheels);
            is_ready
        } else {
            false
        };
        let (Stage::Turning(reduced, wheels), true) =
            (&self.stage, has_moved && !runner.should_stop())
        else {
            return Ok(None);
        };
        let mut elements = self.forced.clone();
        for (wheel, component) in wheels.iter().zip(&reduced.components) {
            elements.extend(component.in_problem(&wheel.seen[wheel.at]));
        }
        elements.sort_unstable();
        Ok(Some(elements))
    }

    fn other(&mut self) -> Result<Option<Vec<usize>>> {
        while let Some(elements) = self.turn()? {
            let problem = &self.problem;
            if elements == self.known
                || self
                    .symmetry
                    .as_ref()
                    .is_some_and(|group| !group.is_canonical_set(&elements))
            {
                continue;
            } else if problem.cost_of(&elements) != problem.cost_of(&self.known)
                || problem.first_missed(&elements).is_some()
            {
                return Err(Error::new("a listed minimum is wrong").with_kind(ErrorKind::Internal));
            }
            return Ok(Some(elements));
        }
        Ok(None)
    }
}

impl Iterator for Minima {
    type Item = Result<Vec<usize>>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.stage {
            Stage::Ended(_) => return None,
            Stage::Fresh => {
                self.stage = Stage::Unprepared;
                return Some(Ok(self.known.clone()));
            }
            _ => {}
        }
        let other = self.other().transpose();
        match other {
            None => self.stage = Stage::Ended(self.runner.stopped()),
            Some(Err(_)) => self.stage = Stage::Ended(Some(Stop::Interrupted)),
            Some(Ok(_)) => {}
        }
        other
    }
}

/// The search that lists the minima of one component, which have this cost.
pub(super) struct Source {
    graph: Arc<Hypergraph>,
    cost: u64,
    search: Search,
}

enum Search {
    Branch(Box<Lagrangian>),
    Sweep(Box<Dolls>),
}

impl Source {
    /// Sweeps if the sweep proved the component, and branches otherwise.
    fn new(graph: &Arc<Hypergraph>, portfolio: Portfolio, runner: &Runner) -> Self {
        let cost = portfolio.bounds()[1];
        let search = match portfolio.into_dolls() {
            Some(mut dolls) => {
                dolls.start_listing(cost);
                Search::Sweep(Box::new(dolls))
            }
            None => {
                let mut root = Lagrangian::new(graph);
                root.bound_root(cost, runner);
                Search::Branch(Box::new(root.pass(0)))
            }
        };
        Self {
            graph: Arc::clone(graph),
            cost,
            search,
        }
    }

    pub fn next(&mut self, runner: &Runner) -> Option<Vec<u32>> {
        let (graph, cost) = (&self.graph, self.cost);
        match &mut self.search {
            Search::Branch(tree) => tree.next(cost, u64::MAX, runner),
            // The sweep may know only the small sets.
            Search::Sweep(dolls) => iter::from_fn(|| dolls.next_minimum(runner))
                .find(|found| graph.cost(found) == cost && graph.smallest_missed(found).is_none()),
        }
    }
}

/// One component's minima, as a wheel of an odometer.
struct Wheel {
    source: Option<Source>,
    seen: Lists,
    at: usize,
}

impl Wheel {
    fn fetch(&mut self, runner: &Runner) -> bool {
        match self.source.as_mut().and_then(|source| source.next(runner)) {
            Some(minimum) => self.seen.push(minimum),
            None => self.source = None,
        }
        self.source.is_some()
    }

    /// Moves on, or goes back to the start and gives false. The last wheel, which is the largest
    /// component, goes round only once, so it need not remember.
    fn turn(&mut self, is_last: bool, runner: &Runner) -> bool {
        if is_last {
            self.seen.clear();
            return self.fetch(runner);
        }
        let moves = self.at + 1 < self.seen.len() || self.fetch(runner);
        self.at = if moves { self.at + 1 } else { 0 };
        moves
    }
}
