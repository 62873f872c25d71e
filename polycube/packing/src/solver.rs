//! Puzzle → layouts → exact cover → the core's search → packings.

use std::ops::ControlFlow;

use polycube_model::{Packing, PartialPacking, Placement, Puzzle, check};
use puzzle_core::exact_cover::{Solution, Symmetry};
use puzzle_core::search::{Outcome, Runner, Stop, Tally};
use puzzle_core::{Count, Result};

use crate::encode::{self, Choice, Cover};
use crate::layouts::{self, Layout, Poses};
use crate::symmetry::Action;
use crate::{Counts, Goal, Obstacle, burnside, obstacle, pockets};

/// A puzzle made ready for searching.
///
/// ```
/// use std::ops::ControlFlow;
/// use polycube_model::{check, text};
/// use polycube_packing::Solver;
/// use puzzle_core::{input::Source, search::Runner};
///
/// let puzzle = text::parse(&Source::new("", "target 3x2\npiece 2x1 copies 3"))?;
/// let (solver, runner) = (Solver::new(&puzzle)?, Runner::new());
/// let counts = solver.count(&runner)?.value;
/// assert!(counts.raw == 3 && counts.distinct == 2);
/// solver.list(&runner, None, |packing| {
///     assert!(check::packing(&puzzle, &packing).is_ok());
///     ControlFlow::Continue(())
/// })?;
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub struct Solver<'a> {
    pub(crate) puzzle: &'a Puzzle,
    obstacle: Option<Obstacle>,
    pub(crate) cover: Cover,
    pub(crate) action: Action<'a>,
    group: Symmetry,
}

impl<'a> Solver<'a> {
    /// Lists the placements and finds the symmetries. It refuses a puzzle that is past a limit.
    pub fn new(puzzle: &'a Puzzle) -> Result<Self> {
        Self::build(puzzle, None, None)
    }

    /// The solver of the packings that complete `position`. It tells them apart as the player
    /// does, so it uses no symmetry, and its three counts are the same.
    pub fn at(puzzle: &'a Puzzle, position: &PartialPacking) -> Result<Self> {
        Self::build(puzzle, Some(position), None)
    }

    pub(crate) fn build(
        puzzle: &'a Puzzle,
        position: Option<&PartialPacking>,
        goal: Option<Goal>,
    ) -> Result<Self> {
        puzzle.validate()?;
        let poses = Poses::of(puzzle);
        let mut layouts = layouts::all(puzzle, &poses)?;
        let mut required = encode::required(puzzle);
        if let Some(position) = position {
            check::position(puzzle, position)?;
            layouts::restrict(puzzle, position, &mut layouts, &mut required);
        }
        let obstacle = obstacle::find(puzzle, &layouts);
        let cover = if obstacle.is_some() {
            encode::unsolvable()?
        } else {
            pockets::prune(puzzle, &mut layouts);
            encode::encode(puzzle, layouts, &required, goal)?
        };
        let action = Action::new(puzzle, poses, &cover, position.is_none() && goal.is_none());
        let group = action.group(&cover)?;
        Ok(Self {
            puzzle,
            obstacle,
            cover,
            action,
            group,
        })
    }

    /// Why there is no solution, if that is plain without a search.
    pub fn obstacle(&self) -> Option<&Obstacle> {
        self.obstacle.as_ref()
    }

    /// Counts the packings. The runner may shard the count, or keep a checkpoint.
    pub fn count(&self, runner: &Runner) -> Result<Outcome<Counts>> {
        if burnside::suits(self, runner) {
            return burnside::count(&self.cover, &self.action, runner);
        }
        let search = self.cover.solver().up_to(&self.group);
        let reason = self.obstacle.as_ref().map(Obstacle::to_string);
        if self.action.is_plain(&self.cover) {
            return search.on(runner).count_job("classes", |counts| Counts {
                raw: counts.solutions,
                up_to_rotation: counts.classes.clone(),
                distinct: counts.classes,
                reason: reason.clone(),
            });
        }
        search
            .on(runner)
            .fold("mirrored classes", Counts::default(), |counts, solution| {
                let options = solution.indices();
                counts.raw += solution.orbit_size().clone();
                counts.up_to_rotation +=
                    Count::from(self.action.rotation_classes(&self.cover, options));
                counts.distinct += Count::from(u64::from(
                    self.action.is_representative(&self.cover, options),
                ));
            })
    }

    /// Gives `visit` one packing of each distinct class, in the same order on any thread count,
    /// until it breaks or has had `limit`. It says why it stopped, if it did.
    pub fn list(
        &self,
        runner: &Runner,
        limit: Option<u64>,
        visit: impl FnMut(Packing) -> ControlFlow<()>,
    ) -> Result<Option<Stop>> {
        Ok(self.list_and_count(runner, limit, visit).ending.stop())
    }

    /// As [`Self::list`], for every packing: also those that are turned or mirrored copies.
    pub fn list_raw(
        &self,
        runner: &Runner,
        limit: Option<u64>,
        mut visit: impl FnMut(Packing) -> ControlFlow<()>,
    ) -> Option<Stop> {
        let mut solutions = self.cover.solver().on(runner).solutions();
        _ = (0..limit.unwrap_or(u64::MAX))
            .zip(&mut solutions)
            .try_for_each(|(_, solution)| visit(self.decode(&solution)));
        solutions.stop()
    }

    /// As [`Self::list`], with the raw count of the classes that it met.
    pub fn list_and_count(
        &self,
        runner: &Runner,
        limit: Option<u64>,
        mut visit: impl FnMut(Packing) -> ControlFlow<()>,
    ) -> Outcome<Count> {
        let mut search = self
            .cover
            .solver()
            .on(runner)
            .up_to(&self.group)
            .solutions();
        if limit == Some(0) {
            return Outcome::new(Count::default(), search.stop());
        }
        let (mut listed, mut raw) = (0, Count::default());
        _ = search.try_for_each(|solution| {
            raw += solution.orbit_size().clone();
            if self
                .action
                .is_representative(&self.cover, solution.indices())
            {
                visit(self.decode(&solution))?;
                listed += 1;
            }
            if Some(listed) == limit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        Outcome::new(raw, search.stop())
    }

    /// Adds one packing of each distinct class to a tally, on all threads. The runner may shard
    /// it, or keep a checkpoint; `job` tells its files from those of other jobs on this puzzle.
    pub fn fold<T: Tally + Clone + Sync>(
        &self,
        runner: &Runner,
        job: &str,
        empty: T,
        add: impl Fn(&mut T, Packing) + Sync,
    ) -> Result<Outcome<T>> {
        self.cover
            .solver()
            .up_to(&self.group)
            .on(runner)
            .fold(job, empty, |tally, solution| {
                if self
                    .action
                    .is_representative(&self.cover, solution.indices())
                {
                    add(tally, self.decode(solution));
                }
            })
    }

    /// The packing in this place, from 1, of the order of [`Self::list`].
    pub fn nth(&self, runner: &Runner, number: u64) -> Result<Outcome<Option<Packing>>> {
        let (mut seen, mut last) = (0, None);
        let stop = self.list(runner, Some(number), |packing| {
            seen += 1;
            last = Some(packing);
            ControlFlow::Continue(())
        })?;
        let packing = last.filter(|_| seen == number);
        let stop = stop.filter(|_| packing.is_none());
        Ok(Outcome::new(packing, stop))
    }

    /// Draws `count` packings, each as likely as any other that `raw` counts. There are none if
    /// the runner stops it first.
    pub fn sample(&self, runner: &Runner, count: usize, seed: u64) -> Outcome<Vec<Packing>> {
        let drawn = self.cover.solver().on(runner).sample(count, seed);
        drawn.map(|drawn| drawn.iter().map(|solution| self.decode(solution)).collect())
    }

    pub(crate) fn layout(&self, option: usize) -> Option<&Layout> {
        match &self.cover.options()[option] {
            Choice::Lay(layout) => Some(layout),
            Choice::Hole(_) => None,
        }
    }

    pub(crate) fn option_of(&self, placed: &Placement) -> Option<usize> {
        let is_it = |layout: &Layout| layout.covers_as(self.puzzle, placed);
        (0..self.cover.options().len()).find(|&option| self.layout(option).is_some_and(is_it))
    }

    pub(crate) fn decode(&self, solution: &Solution<Choice>) -> Packing {
        let placed = solution.options().filter_map(|choice| match choice {
            Choice::Lay(layout) => Some(layout.placement(self.puzzle)),
            Choice::Hole(_) => None,
        });
        Packing::new(placed.collect())
    }
}

/// The exact cover of a puzzle with every placement in it, for another solver.
pub(crate) fn unpruned_cover(puzzle: &Puzzle) -> Result<Cover> {
    puzzle.validate()?;
    encode::encode(
        puzzle,
        layouts::all(puzzle, &Poses::of(puzzle))?,
        &encode::required(puzzle),
        None,
    )
}
