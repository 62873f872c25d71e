//! A problem with the settings of its search: where every question starts.

use std::{fmt, mem, sync::Arc};

use super::{
    Counts, Engine, Estimate, Rule, Solution, Solutions, Symmetry, jobs, model::Matrix,
    settings::Settings, solution::Found, tree::Tree,
};
use crate::{
    Count, Result,
    search::{Outcome, Runner, Tally},
};

/// Finds and counts the solutions of a [`Problem`](super::Problem).
///
/// It shares the problem's data, so it borrows nothing and costs little to make or to change. It
/// works on the calling thread unless it is put [`on`](Self::on) a runner. The order of the
/// solutions is fixed by the problem and the settings, whatever the threads.
pub struct Solver<O> {
    pub(super) setup: Setup,
    pub(super) payloads: Arc<Vec<O>>,
}

/// A solver without its payloads, so that the searches are compiled once.
#[derive(Clone)]
pub(super) struct Setup {
    pub matrix: Arc<Matrix>,
    pub symmetry: Option<Symmetry>,
    pub settings: Settings,
    pub runner: Runner,
    pub most_nodes: Option<u64>,
}

impl Setup {
    pub fn tree(&self) -> Tree<'_> {
        Tree {
            symmetry: (self.symmetry.as_ref()).filter(|it| !it.group().is_trivial()),
            ..self.plain_tree()
        }
    }

    /// The tree without regard to symmetry.
    pub fn plain_tree(&self) -> Tree<'_> {
        Tree {
            matrix: &self.matrix,
            symmetry: None,
            settings: self.settings,
            watch: None,
        }
    }

    fn count(&self) -> Outcome<Counts> {
        let counted = jobs::count(self.tree(), &self.runner.unrecorded(), "", &|counts| counts);
        counted.expect("only a record can fail")
    }
}

impl<O> Solver<O> {
    pub(super) fn new(matrix: Arc<Matrix>, payloads: Arc<Vec<O>>) -> Self {
        let setup = Setup {
            matrix,
            symmetry: None,
            settings: Settings::new(),
            runner: Runner::alone(),
            most_nodes: None,
        };
        Self { setup, payloads }
    }

    /// These options, in ascending order, as a solution that stands for itself alone.
    pub(super) fn solution(&self, options: Vec<usize>) -> Solution<O> {
        let orbit_size = 1_u64.into();
        Solution {
            payloads: Arc::clone(&self.payloads),
            found: Found {
                options,
                orbit_size,
            },
        }
    }

    pub(super) fn with(&self, change: impl FnOnce(&mut Setup)) -> Self {
        let mut solver = self.clone();
        change(&mut solver.setup);
        solver
    }

    /// Uses the threads of `runner`, shows it the progress, and stops when it says so.
    #[must_use]
    pub fn on(&self, runner: &Runner) -> Self {
        self.with(|setup| setup.runner = runner.clone())
    }

    /// Makes [`solutions`](Self::solutions), and each question of a [`position`](Self::position),
    /// give up soon after this many nodes, at the same point on every machine. They then keep to
    /// the calling thread.
    #[must_use]
    pub fn within(&self, nodes: u64) -> Self {
        self.with(|setup| setup.most_nodes = Some(nodes))
    }

    /// Tells [`solutions`](Self::solutions) that all of them will be read. They then come in another
    /// order, the first perhaps later and the last sooner. A seed may give other samples too.
    #[must_use]
    pub fn wanting_all(&self) -> Self {
        self.with(|setup| setup.settings.wants_all = true)
    }

    /// Meets one solution of each class. [`Symmetry`] has an example.
    ///
    /// # Panics
    ///
    /// If the symmetry was made for another problem, with another number of options.
    #[must_use]
    pub fn up_to(&self, symmetry: &Symmetry) -> Self {
        let degree = symmetry.group().degree();
        assert_eq!(degree, self.payloads.len(), "a symmetry of this problem");
        self.with(|setup| setup.symmetry = Some(symmetry.clone()))
    }

    /// The solver of a position, as [`Problem::at`](super::Problem::at) gives it. It has no
    /// symmetry, since a position may break that.
    #[must_use]
    pub fn at(&self, with: &[usize], without: &[usize]) -> Self {
        self.with(|setup| {
            (setup.matrix, setup.symmetry) = (setup.matrix.restricted(with, without).into(), None);
        })
    }

    /// The same solver with nothing but numbers for its options.
    pub fn without_payloads(&self) -> Solver<()> {
        Solver {
            setup: self.setup.clone(),
            payloads: vec![(); self.payloads.len()].into(),
        }
    }

    /// Whether it was told to work [`up_to`](Self::up_to) a symmetry.
    pub fn has_symmetry(&self) -> bool {
        self.setup.symmetry.is_some()
    }

    /// What each option carries.
    pub fn options(&self) -> &[O] {
        &self.payloads
    }

    /// What these options cost together, if any option of the problem was given a cost.
    pub fn cost_of(&self, options: &[usize]) -> Option<i64> {
        let matrix = &self.setup.matrix;
        matrix.has_costs().then(|| matrix.cost_of(options))
    }

    /// Whether the frontier engine may be used, which remembers subproblems. By default it is
    /// where it pays, in up to a quarter of the machine's memory.
    #[must_use]
    pub fn memo(&self, allowed: bool) -> Self {
        self.with(|setup| setup.settings.memo_bytes = (!allowed).then_some(0))
    }

    /// Gives the frontier engine this much memory, for all threads together. What does not fit
    /// waits in temporary files.
    #[must_use]
    pub fn memo_bytes(&self, bytes: usize) -> Self {
        self.with(|setup| setup.settings.memo_bytes = Some(bytes))
    }

    /// Overrides the automatic choice of engine.
    #[must_use]
    pub fn engine(&self, engine: Engine) -> Self {
        self.with(|setup| setup.settings.engine = Some(engine))
    }

    /// Overrides the automatic choice of branching rule.
    #[must_use]
    pub fn rule(&self, rule: Rule) -> Self {
        self.with(|setup| setup.settings.rule = Some(rule))
    }

    /// The solutions, as they are asked for. [`Solutions`] has an example.
    pub fn solutions(&self) -> Solutions<O> {
        Solutions::new(self.clone())
    }

    /// The first of the [`solutions`](Self::solutions).
    pub fn first(&self) -> Option<Solution<O>> {
        self.solutions().next()
    }

    /// Counts the solutions. The [module](super) has an example. This keeps no record: a count in
    /// shards or with a checkpoint is a job, and [`count_job`](Self::count_job) names it.
    pub fn count(&self) -> Outcome<Counts> {
        self.setup.count()
    }

    /// The number of all solutions, if the frontier engine beats a search up to the solver's
    /// symmetry. Finding that it does not takes a small part of what that search would.
    pub fn count_if_narrow(&self) -> Option<Outcome<Count>> {
        jobs::count_if_narrow(self.setup.tree(), &self.setup.runner)
    }

    /// [`count`](Self::count) as a job that the runner can shard and resume. Its files hold a
    /// tally of the caller's. `convert` gets the counts of parts of the search, so it must be
    /// additive. `name` tells this job from others on the same problem.
    pub fn count_job<T: Tally>(
        &self,
        name: &str,
        convert: impl Fn(Counts) -> T + Sync,
    ) -> Result<Outcome<T>> {
        jobs::count(self.setup.tree(), &self.setup.runner, name, &convert)
    }

    /// A job that adds each solution once to a copy of `empty`, on any thread, and merges the
    /// copies. `name` tells it from others on the same problem, in shards and checkpoints.
    ///
    /// ```
    /// # use puzzle_core::{exact_cover::Problem, input::Source, search::Tally};
    /// #[derive(Clone, serde::Serialize, serde::Deserialize)]
    /// struct Longest(usize);
    ///
    /// impl Tally for Longest {
    ///     const KIND: &'static str = "longest solution";
    ///     fn merge(&mut self, other: Self) { self.0 = self.0.max(other.0) }
    /// }
    ///
    /// let source = Source::new("pairs", "a b\na\nb\na b");
    /// let outcome = Problem::from_dlx(&source)?.solver().fold("", Longest(0), |longest, solution| {
    ///     longest.merge(Longest(solution.indices().len()));
    /// })?;
    /// assert_eq!(outcome.value.0, 2);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn fold<T: Tally + Clone + Sync>(
        &self,
        name: &str,
        empty: T,
        add: impl Fn(&mut T, &Solution<O>) + Sync,
    ) -> Result<Outcome<T>>
    where
        O: Send + Sync,
    {
        let add = |tally: &mut T, found: &mut Found| {
            let solution = Solution {
                payloads: Arc::clone(&self.payloads),
                found: mem::take(found),
            };
            add(tally, &solution);
            *found = solution.found;
        };
        let (tree, runner) = (self.setup.tree(), &self.setup.runner);
        jobs::fold(tree, runner, name, &|| empty.clone(), &add)
    }

    /// Estimates a count by random probes, in a fraction of a second or until the runner stops.
    ///
    /// ```
    /// # use puzzle_core::{exact_cover::Problem, input::Source};
    /// let source = Source::new("pairs", "a b\na\nb\na b");
    /// assert_eq!(Problem::from_dlx(&source)?.solver().estimate(1).solutions.round(), 2.0);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn estimate(&self, seed: u64) -> Estimate {
        Estimate::new(self.setup.tree(), seed, &self.setup.runner)
    }
}

impl<O> Clone for Solver<O> {
    fn clone(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            payloads: Arc::clone(&self.payloads),
        }
    }
}

impl<O> fmt::Debug for Solver<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("runner", &self.setup.runner)
            .finish_non_exhaustive()
    }
}
