//! One board of each class, where a class is a board with its rows and columns in any order.
//!
//! A set of rows has no order, and nor has a cover by columns, so nearly all the symmetry is gone
//! before the search starts. What is left exchanges equal rows, and the core's search breaks it.
//! From order 8 that group can be too large to set up, and equal rows are kept sorted instead.

use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;
use puzzle_core::exact_cover::Symmetry;
use puzzle_core::search::{Emit, Runner};
use puzzle_core::symmetry::{self, Permutation};

use super::columns::{self, Column, Transversals};
use super::rows::{LegalRows, Row};
use crate::puzzle::{BlockBox, Board, MAX_ORDER, everything};
use crate::symmetry::Symmetries;

/// Above this order there can be too many legal rows and transversals to hold.
pub(crate) const LARGEST_CLASSES_ORDER: usize = 9;

/// Above this order there can be too many transversals for a group to act on.
const LARGEST_GROUP_ORDER: usize = 7;

/// With fewer legal rows, the whole search is quicker than finding the symmetries.
const MANY_ROWS: usize = 150;

pub(crate) struct Classes {
    legal: LegalRows,
    /// Into how many units the sets with one first row are cut.
    pub cuts: usize,
}

impl Classes {
    pub fn new(blocks: &BlockBox) -> Self {
        let cuts = match blocks.order() {
            ..=6 => 1,
            7 => 16,
            _ => 256,
        };
        let legal = LegalRows::new(blocks);
        Self { legal, cuts }
    }

    pub fn legal_rows(&self) -> &[Row] {
        &self.legal.rows
    }

    pub fn units(&self) -> usize {
        self.legal.first_rows() * self.cuts
    }

    /// Visits the sets of rows in a unit, each sorted.
    pub fn for_each_row_set(
        &self,
        unit: usize,
        runner: &Runner,
        visit: &mut dyn FnMut(&[Row]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let takes_second = |second| second % self.cuts == unit % self.cuts;
        let mut visit = |rows: &[Row]| {
            if runner.should_stop() {
                Break(())
            } else {
                visit(rows)
            }
        };
        (self.legal).for_each_set(unit / self.cuts, &takes_second, &mut visit)
    }

    /// Emits a board of each class in a unit.
    pub fn for_each(&self, unit: usize, runner: &Runner, emit: Emit<'_, Board>) -> ControlFlow<()> {
        self.for_each_row_set(unit, runner, &mut |rows| Self::build(rows, runner, emit))
    }

    /// Emits a board of each class that has these sorted rows.
    pub fn build(rows: &[Row], runner: &Runner, emit: Emit<'_, Board>) -> ControlFlow<()> {
        Self::build_by(rows, rows.len() <= LARGEST_GROUP_ORDER, runner, emit)
    }

    fn build_by(
        rows: &[Row],
        uses_group: bool,
        runner: &Runner,
        emit: Emit<'_, Board>,
    ) -> ControlFlow<()> {
        let order = rows.len();
        let repeats = (1..order).filter(|&row| rows[row] == rows[row - 1]);
        let transversals = Transversals::new(rows, runner);
        let (all, mut found) = ([everything(order); MAX_ORDER], Vec::new());
        for colour in 0..order {
            let (mut open, before) = (all, found.len());
            open[0] = 1 << colour;
            transversals.list(&open, usize::MAX, &mut found)?;
            if colour == 0 && !uses_group {
                found.retain(|column| repeats.clone().all(|row| column[row - 1] < column[row]));
            }
            if found.len() == before {
                return Continue(());
            }
        }
        let Some(problem) = columns::cover(order, &all, &found) else {
            return Continue(());
        };

        let exchange = |row: usize| {
            let image = |r| {
                if r == row || r == row - 1 {
                    2 * row - 1 - r
                } else {
                    r
                }
            };
            Permutation::from_action(problem.items(), |&(r, colour)| (image(r), colour))
        };
        let exchanges: Vec<_> = repeats
            .filter(|_| uses_group)
            .map(exchange)
            .try_collect()
            .expect("rows are permuted");
        let symmetry = (!exchanges.is_empty()).then(|| {
            Symmetry::on_items(&problem, &exchanges).expect("equal rows have equal columns")
        });
        let solver = symmetry
            .as_ref()
            .map_or(problem.solver(), |s| problem.solver().up_to(s));
        let solver = solver.on(runner).within(u64::MAX);
        solver.solutions().try_for_each(|solution| {
            let columns: Vec<&Column> = solution.options().collect();
            let board = Board::from_fn(order, |r, c| Some(rows[r].block(columns[c][r].into())));
            // Sorting leaves a class one board for each way to choose its top row among equals.
            let mut rivals = (1..order).filter(|&row| !uses_group && rows[row] == rows[0]);
            if rivals.any(|top| board.reduced(top) < board.reduced(0)) {
                return Continue(());
            }
            emit(board)
        })
    }

    /// Whether the box's symmetries give a short proof that it has no board.
    ///
    /// A symmetry takes boards to boards, so if there is one, then there is one whose first row is
    /// the least of its orbit. For Euler's box that leaves a single first row.
    pub fn is_refuted_by_symmetry(&self, blocks: &BlockBox, runner: &Runner) -> bool {
        let (order, rows) = (self.legal.order, self.legal_rows());
        // Beyond order 6 a fruitless search would not be short.
        if order > 6 || rows.len() < MANY_ROWS {
            return false;
        }
        let on_rows = Symmetries::of(blocks)
            .generators()
            .iter()
            .map(|symmetry| {
                Permutation::from_action(rows, |row| {
                    Row::of(row.blocks(order).map(|b| symmetry.apply(b)))
                })
                .expect("a symmetry keeps rows legal")
            })
            .collect_vec();
        let orbits = symmetry::orbits(rows.len(), &on_rows);
        let firsts = orbits
            .iter()
            .map(|orbit| orbit[0])
            .take_while(|&row| row < self.units());
        let firsts = firsts.collect_vec();
        let has_no_board = |&unit: &usize| {
            self.for_each(unit, runner, &mut |_| Break(()))
                .is_continue()
        };
        firsts.len() < self.units() && firsts.iter().all(has_no_board) && !runner.should_stop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Block;

    #[test]
    fn sorting_equal_rows_gives_the_classes_that_the_group_does() {
        let runner = Runner::new();
        for shifts in [
            &[0; 5][..],
            &[0, 0, 2, 2],
            &[0, 0, 0, 1, 4],
            &[0, 2, 2, 2, 4, 2],
            &[0, 0, 0, 0, 3, 3],
        ] {
            let order = shifts.len();
            let row = |shift| Row::of((0..order).map(|c| Block::new(c, (c + shift) % order)));
            let rows = shifts.iter().map(row).sorted().collect_vec();
            let [grouped, sorted] = [true, false].map(|uses_group| {
                let mut classes = Vec::new();
                _ = Classes::build_by(&rows, uses_group, &runner, &mut |board| {
                    classes.push(board.least_form());
                    Continue(())
                });
                classes.sort_unstable();
                classes
            });
            assert!(!grouped.is_empty(), "{shifts:?}");
            assert_eq!(grouped, sorted, "{shifts:?}");
        }
    }
}
