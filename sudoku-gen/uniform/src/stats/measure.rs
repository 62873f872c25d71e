//! What is measured on each grid.

use itertools::Itertools;
use serde::Serialize;
use sudoku_board::{BoxShape, Grid};

/// A question about a grid.
///
/// The first three are the talk's. The last two expose a biased generator, which the first can't:
/// relabelling at random makes any generator pass it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Statistic {
    /// Whether 1 and 2 share a column in the top left box.
    SharedColumn,
    /// Whether the permutation from the first row to the second is one cycle.
    OneCycle,
    /// The length of the longest increasing subsequence that any row has.
    LongestIncreasing,
    /// The number of four-cell unavoidable sets: rectangles `a b` over `b a` in two boxes.
    FourCellSets,
    /// Whether all boxes of the top band have the same sets of digits as rows.
    PureBand,
}

impl Statistic {
    pub(super) const ALL: [Self; 5] = [
        Self::SharedColumn,
        Self::OneCycle,
        Self::LongestIncreasing,
        Self::FourCellSets,
        Self::PureBand,
    ];

    /// A few words for a table.
    pub fn label(self) -> &'static str {
        match self {
            Self::SharedColumn => "1 and 2 share a column in box 1",
            Self::OneCycle => "row 1 to row 2 is one cycle",
            Self::LongestIncreasing => "longest increasing sequence in a row",
            Self::FourCellSets => "four-cell unavoidable sets",
            Self::PureBand => "top boxes have the same row sets",
        }
    }

    pub(super) fn is_yes_or_no(self) -> bool {
        !matches!(self, Self::LongestIncreasing | Self::FourCellSets)
    }

    /// Its value on a complete grid, with 1 for yes and 0 for no.
    pub(super) fn of(self, grid: &Grid) -> usize {
        let shape = grid.shape();
        match self {
            Self::SharedColumn => {
                let column = |digit| {
                    (0..shape.box_columns())
                        .find(|&c| (0..shape.box_rows()).any(|row| grid.at(row, c) == digit))
                };
                usize::from(column(1) == column(2))
            }
            Self::OneCycle => usize::from(Step::between_rows(grid, 0, 1).is_one_cycle()),
            Self::LongestIncreasing => grid
                .cells()
                .chunks(shape.side())
                .map(longest_increasing)
                .max()
                .unwrap_or(0),
            Self::FourCellSets => [grid, &grid.transposed()]
                .into_iter()
                .flat_map(|grid| {
                    (0..grid.shape().bands()).flat_map(|band| Step::in_band(grid, band))
                })
                .map(|step| step.swaps())
                .sum(),
            Self::PureBand => usize::from(is_pure(grid)),
        }
    }
}

/// The permutation that takes each digit of one row to the digit under it in another.
pub(super) struct Step {
    side: usize,
    images: [u8; BoxShape::MAX_SIDE + 1],
}

impl Step {
    fn between_rows(grid: &Grid, first: usize, second: usize) -> Self {
        let side = grid.shape().side();
        let row = |row: usize| &grid.cells()[row * side..][..side];
        let mut images = [0; BoxShape::MAX_SIDE + 1];
        row(first)
            .iter()
            .zip(row(second))
            .for_each(|(&from, &to)| images[usize::from(from)] = to);
        Self { side, images }
    }

    /// One for each pair of rows in a band.
    pub fn in_band(grid: &Grid, band: usize) -> impl Iterator<Item = Self> {
        let height = grid.shape().box_rows();
        let pairs = (band * height..(band + 1) * height).array_combinations();
        pairs.map(|[first, second]| Self::between_rows(grid, first, second))
    }

    pub fn is_one_cycle(&self) -> bool {
        let path = std::iter::successors(Some(self.apply(1)), |&digit| Some(self.apply(digit)));
        path.take_while(|&digit| digit != 1).count() == self.side - 1
    }

    /// The cycles of two. Within a band, each is a four-cell unavoidable set.
    pub fn swaps(&self) -> usize {
        (1..=self.side)
            .filter(|&digit| self.apply(self.apply(digit)) == digit)
            .count()
            / 2
    }

    fn apply(&self, digit: usize) -> usize {
        self.images[digit].into()
    }
}

/// Patience sorting, with the tops of the piles as a set of bits.
fn longest_increasing(row: &[u8]) -> usize {
    let tops = row.iter().fold(0u32, |tops, &digit| {
        let above = tops >> digit << digit;
        tops ^ (above & above.wrapping_neg()) | 1 << digit
    });
    tops.count_ones() as usize
}

pub(super) fn is_pure(grid: &Grid) -> bool {
    let shape = grid.shape();
    let band = &grid.cells()[..shape.box_rows() * shape.side()];
    let set = |digits: &[u8]| digits.iter().fold(0u32, |set, digit| set | 1 << digit);
    let sets = || band.chunks(shape.box_columns()).map(set);
    sets().all(|one| sets().step_by(shape.stacks()).contains(&one))
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::importance;

    /// Each statistic straight from its definition.
    fn plain(statistic: Statistic, grid: &Grid) -> usize {
        let (shape, side) = (grid.shape(), grid.shape().side());
        let rows: Vec<&[u8]> = grid.cells().chunks(side).collect();
        let pairs = || (0..side).flat_map(|a| (a + 1..side).map(move |b| (a, b)));
        match statistic {
            Statistic::SharedColumn => (0..shape.cells())
                .filter(|&cell| shape.box_of(cell) == 0 && grid.cells()[cell] <= 2)
                .map(|cell| cell % side)
                .all_equal()
                .into(),
            Statistic::OneCycle => {
                let next = |&column: &usize| rows[0].iter().position(|&d| d == rows[1][column]);
                std::iter::successors(Some(0), next)
                    .take(side)
                    .all_unique()
                    .into()
            }
            Statistic::LongestIncreasing => {
                let longest = |row: &&[u8]| {
                    let mut ending_at = vec![1; side];
                    for (a, b) in pairs().filter(|&(a, b)| row[a] < row[b]) {
                        ending_at[b] = ending_at[b].max(ending_at[a] + 1);
                    }
                    ending_at.into_iter().max()
                };
                rows.iter().filter_map(longest).max().unwrap()
            }
            Statistic::FourCellSets => iproduct!(pairs(), pairs().collect_vec())
                .filter(|&((r, s), (c, d))| rows[r][c] == rows[s][d] && rows[r][d] == rows[s][c])
                .filter(|&((r, s), (c, d))| {
                    let boxes = iproduct!([r, s], [c, d]).map(|(r, c)| shape.box_of(r * side + c));
                    boxes.unique().count() == 2
                })
                .count(),
            Statistic::PureBand => {
                let width = shape.box_columns();
                let sets_of = |stack: usize| {
                    let set = |row: &&[u8]| {
                        row[stack * width..][..width]
                            .iter()
                            .copied()
                            .sorted()
                            .collect_vec()
                    };
                    rows[..shape.box_rows()]
                        .iter()
                        .map(set)
                        .sorted()
                        .collect_vec()
                };
                (0..shape.stacks()).map(sets_of).all_equal().into()
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 400,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn measures_match_their_definitions(rows in 2..=4usize, columns in 2..=4usize, seed: u64) {
            let shape = BoxShape::new(rows, columns).unwrap();
            let (grid, _) = importance::first_success(shape, &mut puzzle_core::random::rng(seed, 0));
            for statistic in Statistic::ALL {
                prop_assert_eq!(statistic.of(&grid), plain(statistic, &grid), "{:?}", statistic);
            }
        }
    }
}
