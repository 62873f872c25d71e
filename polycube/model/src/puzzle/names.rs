//! Named groups of optional cells, such as the months and the days of a calendar.

use std::collections::BTreeSet;

use itertools::Itertools;
use puzzle_core::grid::Cell;

use super::Puzzle;

/// Some optional cells of the target, of which a question may leave exactly one empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellGroup {
    /// What they are, such as `month`.
    pub name: String,
    /// Each cell with its own name, in reading order.
    pub cells: Vec<(Cell, String)>,
}

impl Puzzle {
    /// Names groups of cells, and the choices of them that are `skipped` on cards, as Feb 30 is.
    pub fn with_cell_groups(self, cell_groups: Vec<CellGroup>, skipped: Vec<Vec<Cell>>) -> Self {
        Self {
            cell_groups,
            skipped,
            ..self
        }
    }

    /// Its named groups of cells.
    pub fn cell_groups(&self) -> &[CellGroup] {
        &self.cell_groups
    }

    /// The sets of cells that no card leaves empty together.
    pub fn skipped(&self) -> &[Vec<Cell>] {
        &self.skipped
    }

    /// Whether no card may leave these cells empty.
    pub fn skips(&self, holes: &BTreeSet<Cell>) -> bool {
        (self.skipped.iter()).any(|cells| cells.iter().all(|cell| holes.contains(cell)))
    }

    /// The names of those `cells` that have one, group by group, as in `Oct 6`.
    pub fn name_of_cells(&self, cells: &[Cell]) -> Option<String> {
        let named = self.cell_groups.iter().flat_map(|group| &group.cells);
        let mut names = named
            .filter(|(cell, _)| cells.contains(cell))
            .map(|(_, name)| name);
        Some(names.join(" ")).filter(|names| !names.is_empty())
    }
}
