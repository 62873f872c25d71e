//! A box with few kinds of block has few sets of rows at any order. Random deals would only meet
//! the same ones for ever, while one pass through them can prove that there is no board.

use std::ops::ControlFlow::{self, Break, Continue};

use puzzle_core::search::Runner;

use super::Row;
use super::columns::{self, Transversals};
use super::parker::{COVER_ALLOWANCE, MOST_TRANSVERSALS};
use super::rows::LegalRows;
use crate::puzzle::{BlockBox, MAX_ORDER, everything};

/// A box of order n with r legal rows has fewer than r + 2n kinds, so they fit a 128-bit set.
const MOST_ROWS: u64 = 100;
/// More sets than this take longer than the random tries that they would save.
const MOST_SETS: usize = 10_000;

/// Whether the box has few sets of rows, and none of them has columns. `false` proves nothing.
pub(crate) fn is_refuted_by_rows(blocks: &BlockBox, runner: &Runner) -> bool {
    if blocks.legal_rows_by_parity().iter().sum::<u64>() > MOST_ROWS {
        return false;
    }
    let (legal, mut sets) = (LegalRows::new(blocks), 0);
    let walk = (0..legal.first_rows()).try_for_each(|first| {
        legal.for_each_set(first, &|_| true, &mut |rows| {
            sets += 1;
            if sets > MOST_SETS || runner.should_stop() {
                return Break(());
            }
            refute(rows, runner)
        })
    });
    walk.is_continue()
}

/// Breaks unless a short search shows that the rows have no columns.
fn refute(rows: &[Row], runner: &Runner) -> ControlFlow<()> {
    let (all, mut found) = ([everything(rows.len()); MAX_ORDER], Vec::new());
    Transversals::new(rows, runner).list(&all, MOST_TRANSVERSALS, &mut found)?;
    let Some(problem) = columns::cover(rows.len(), &all, &found) else {
        return Continue(());
    };
    let mut covers = problem
        .solver()
        .on(runner)
        .within(COVER_ALLOWANCE)
        .solutions();
    if covers.next().is_none() && covers.stop().is_none() {
        Continue(())
    } else {
        Break(())
    }
}
