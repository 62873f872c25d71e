//! The count for each choice of the cells that stay empty, as for the dates of a calendar puzzle.

use std::collections::BTreeMap;

use puzzle_core::Result;
use puzzle_core::grid::Cell;
use puzzle_core::search::{Outcome, Runner, Tally};
use serde::{Deserialize, Serialize};

use crate::Solver;

/// The raw count for each set of empty cells that some packing leaves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(Vec<Cell>, u64)>", into = "Vec<(Vec<Cell>, u64)>")]
pub struct HoleCounts(BTreeMap<Vec<Cell>, u64>);

impl HoleCounts {
    /// Each set of cells with its count, in reading order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[Cell], u64)> + Clone {
        self.0.iter().map(|(cells, &count)| (&cells[..], count))
    }
}

impl From<Vec<(Vec<Cell>, u64)>> for HoleCounts {
    fn from(entries: Vec<(Vec<Cell>, u64)>) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl From<HoleCounts> for Vec<(Vec<Cell>, u64)> {
    fn from(counts: HoleCounts) -> Self {
        counts.0.into_iter().collect()
    }
}

impl Tally for HoleCounts {
    const KIND: &'static str = "polycube count per hole";

    fn merge(&mut self, other: Self) {
        for (cells, count) in other.0 {
            let sum = self.0.entry(cells).or_default();
            *sum = sum.saturating_add(count);
        }
    }
}

impl Solver<'_> {
    /// Visits every packing once. The runner may shard it, or keep a checkpoint.
    pub fn count_per_hole(&self, runner: &Runner) -> Result<Outcome<HoleCounts>> {
        let target = self.puzzle.target();
        let (job, empty) = (
            format!("per hole {:?}", target.cells()),
            HoleCounts::default(),
        );
        self.cover
            .solver()
            .on(runner)
            .fold(&job, empty, |counts, solution| {
                let mut is_empty = vec![true; target.len()];
                let layouts = solution
                    .indices()
                    .iter()
                    .filter_map(|&option| self.layout(option));
                for &place in layouts.flat_map(|layout| &layout.cells) {
                    is_empty[place] = false;
                }
                let holes = target
                    .cells()
                    .iter()
                    .copied()
                    .zip(is_empty)
                    .filter_map(|(cell, is)| is.then_some(cell));
                *counts.0.entry(holes.collect()).or_default() += 1;
            })
    }
}
