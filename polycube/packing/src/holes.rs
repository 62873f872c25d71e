//! The count for each choice of the cells that stay empty, as for the dates of a calendar puzzle.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use puzzle_core::grid::Cell;
use puzzle_core::grid::tiling::Choice;
use puzzle_core::search::{Outcome, Runner, Tally};
use puzzle_core::{Count, Result};
use serde::{Deserialize, Serialize};

use crate::sums::Sums;
use crate::{Holes, Setup, Solver};

/// With more choices than this, those without a packing are not listed.
const MOST_ZEROS: usize = 100_000;
/// The same for the result of a shard. Each of its units starts from a copy of them.
const MOST_ZEROS_STORED: usize = 5_000;

/// The raw count for each choice of the empty cells. One that is absent has no packing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(Vec<Cell>, Count)>", into = "Vec<(Vec<Cell>, Count)>")]
pub struct HoleCounts(BTreeMap<Vec<Cell>, Count>);

impl HoleCounts {
    /// Each set of cells with its count, in reading order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[Cell], &Count)> + Clone {
        self.0.iter().map(|(cells, count)| (&cells[..], count))
    }
}

impl From<Vec<(Vec<Cell>, Count)>> for HoleCounts {
    fn from(entries: Vec<(Vec<Cell>, Count)>) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl From<HoleCounts> for Vec<(Vec<Cell>, Count)> {
    fn from(counts: HoleCounts) -> Self {
        counts.0.into_iter().collect()
    }
}

impl Tally for HoleCounts {
    const KIND: &'static str = "polycube count per hole";

    fn merge(&mut self, other: Self) {
        for (cells, count) in other.0 {
            *self.0.entry(cells).or_default() += count;
        }
    }
}

impl Solver {
    /// The count for each choice of the empty cells. The runner may shard it, or keep a checkpoint.
    pub fn count_per_hole(&self, runner: &Runner) -> Result<Outcome<HoleCounts>> {
        let (target, choices) = (self.puzzle.target(), self.choices());
        let zeros = |most: usize| {
            let choices = choices.iter().filter(|_| choices.len() <= most);
            HoleCounts(
                choices
                    .map(|cells| (cells.clone(), Count::default()))
                    .collect(),
            )
        };
        if !runner.is_recorded() {
            return Ok(self.count_by_holes(runner)?.map(|mut counts| {
                counts.merge(zeros(MOST_ZEROS));
                counts
            }));
        }
        let job = format!("per hole {:?}", target.cells());
        let search = self.tiling.problem().solver().on(runner);
        let mut outcome = search.fold(&job, zeros(MOST_ZEROS_STORED), |counts, solution| {
            let mut is_empty = vec![true; target.len()];
            let laid = solution.options().filter_map(Choice::laid);
            laid.flat_map(|laid| &laid.places)
                .for_each(|&place| is_empty[place] = false);
            let holes = target.cells().iter().zip(is_empty).filter(|it| it.1);
            *counts.0.entry(holes.map(|it| *it.0).collect()).or_default() += 1;
        })?;
        outcome.value.merge(zeros(MOST_ZEROS));
        Ok(outcome)
    }

    /// The counts in one pass, which needs each hole to be an option.
    fn count_by_holes(&self, runner: &Runner) -> Result<Outcome<HoleCounts>> {
        if self.setup.holes == Holes::Free {
            let setup = Setup {
                holes: Holes::OneAmong(Vec::new()),
                ..self.setup.clone()
            };
            return Self::with(&self.puzzle, setup)?.count_by_holes(runner);
        }
        let (problem, cells) = (self.tiling.problem(), self.puzzle.target().cells());
        let hole = |&option: &usize| match problem.options()[option] {
            Choice::Hole(place) => Some(cells[place]),
            Choice::Lay(_) => None,
        };
        let marked = (0..problem.options().len())
            .filter(|it| hole(it).is_some())
            .collect_vec();
        Ok(problem.solver().on(runner).count_by(&marked).map(|counts| {
            let named = counts
                .into_iter()
                .map(|(options, count)| (options.iter().filter_map(hole).collect(), count));
            HoleCounts(named.collect())
        }))
    }

    /// The sets of empty cells that the rules and the pieces' volumes allow, or none if that is
    /// past all listing.
    fn choices(&self) -> Vec<Vec<Cell>> {
        let (puzzle, target) = (&self.puzzle, self.puzzle.target());
        let position = self.setup.position.clone().unwrap_or_default();
        let covered = position
            .placed()
            .placements()
            .iter()
            .flat_map(|it| &it.cells);
        let taken: BTreeSet<&Cell> = covered.chain(position.holes()).collect();
        let is_open = |cell: &Cell| !taken.contains(cell);
        let optional = target.iter().filter(|it| it.1.optional).map(|it| it.0);
        let mut others: BTreeSet<Cell> = optional.filter(is_open).collect();
        let mut groups = Vec::new();
        if let Holes::OneAmong(chosen) = &self.setup.holes {
            for group in chosen.iter().filter_map(|&it| puzzle.cell_groups().get(it)) {
                let cells = group.cells.iter().map(|it| it.0);
                let open = cells
                    .clone()
                    .filter(|cell| others.remove(cell))
                    .collect_vec();
                match cells.filter(|cell| position.holes().contains(cell)).count() {
                    0 => groups.push(open),
                    1 => {}
                    _ => return Vec::new(),
                }
            }
        }
        let (volumes, fixed) = (
            Sums::of_stock(puzzle),
            position.holes().len() + groups.len(),
        );
        let is_allowed = |&more: &usize| {
            let volume = target.len() as i64 - (fixed + more) as i64;
            puzzle.max_holes().is_none_or(|most| fixed + more <= most)
                && volumes.as_ref().is_some_and(|it| it.meets(volume..=volume))
        };
        let sizes = (0..=others.len()).filter(is_allowed);
        let rests = sizes.flat_map(|size| others.iter().copied().combinations(size));
        if groups.iter().any(Vec::is_empty) {
            return Vec::new();
        }
        let picks = groups
            .iter()
            .map(|cells| cells.iter().copied())
            .multi_cartesian_product();
        let choices = rests.cartesian_product(picks).map(|(rest, picks)| {
            let given = position.holes().iter().copied();
            given.chain(picks).chain(rest).sorted().collect()
        });
        let mut cells = 0;
        let choices = choices.take_while(|choice: &Vec<Cell>| {
            cells += choice.len();
            cells <= 16 * MOST_ZEROS
        });
        let choices = choices.take(MOST_ZEROS + 1).collect();
        if cells > 16 * MOST_ZEROS {
            Vec::new()
        } else {
            choices
        }
    }
}
