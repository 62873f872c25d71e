//! The totals that a stock of pieces can reach, when each copy adds one of a few values.

use std::ops::RangeInclusive;

use itertools::Itertools;
use polycube_model::{Piece, Puzzle};

/// Beyond this many additions, a test is no longer cheap.
const BUDGET: usize = 2_000_000;

/// Between `copies.start()` and `copies.end()` copies, each of which adds one of `values`.
pub(crate) struct Term {
    pub values: Vec<i64>,
    pub copies: RangeInclusive<usize>,
}

/// Reachable totals, ascending.
pub(crate) struct Sums(Vec<i64>);

impl Sums {
    /// The totals up to `cap`, unless they take too long to find. With negative values, `cap`
    /// must be out of reach.
    pub fn of(terms: impl IntoIterator<Item = Term>, cap: i64) -> Option<Self> {
        let (mut sums, mut work) = (vec![0], 0);
        for Term { values, copies } in terms {
            let mut frontier = sums.clone();
            for copy in 1..=*copies.end() {
                work += 1 + frontier.len() * values.len();
                if work > BUDGET {
                    return None;
                }
                let next = values
                    .iter()
                    .flat_map(|value| frontier.iter().map(move |sum| sum + value));
                frontier = tidy(next.filter(|&sum| sum <= cap).collect());
                if copy <= *copies.start() {
                    sums.clear();
                }
                sums.extend(&frontier);
            }
            sums = tidy(sums);
        }
        Some(Self(sums))
    }

    /// The volumes that some of the pieces have together, up to that of the target.
    pub fn of_volumes(puzzle: &Puzzle) -> Option<Self> {
        Self::volumes(puzzle, |_| 0)
    }

    /// The same, with as many copies of each piece as a packing needs.
    pub fn of_stock(puzzle: &Puzzle) -> Option<Self> {
        Self::volumes(puzzle, Piece::min)
    }

    fn volumes(puzzle: &Puzzle, least: fn(&Piece) -> u32) -> Option<Self> {
        let room = puzzle.target().len();
        let terms = puzzle.pieces().iter().map(|piece| Term {
            values: vec![piece.shape().len() as i64],
            copies: least(piece) as usize..=(piece.max() as usize).min(room / piece.shape().len()),
        });
        Self::of(terms, room as i64)
    }

    /// Whether some total lies in `range`.
    pub fn meets(&self, range: RangeInclusive<i64>) -> bool {
        let from = self.0.partition_point(|sum| sum < range.start());
        self.0.get(from).is_some_and(|sum| range.contains(sum))
    }
}

fn tidy(mut sums: Vec<i64>) -> Vec<i64> {
    let (least, most) = sums
        .iter()
        .copied()
        .minmax()
        .into_option()
        .unwrap_or_default();
    // Most totals come many times over, and then marking them beats sorting.
    if most.abs_diff(least) < sums.len() as u64 {
        let mut is_met = vec![false; sums.len()];
        (sums.drain(..)).for_each(|sum| is_met[(sum - least) as usize] = true);
        sums.extend((least..=most).filter(|sum| is_met[(sum - least) as usize]));
    }
    sums.sort();
    sums.dedup();
    sums
}
