//! The symmetries of a pattern of clues. Cells that a symmetry exchanges form an *orbit*, and are
//! given or left blank together.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// A symmetry of the places of a puzzle's clues, and of its cages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same after a turn of 180°.
    #[value(alias = "rotate180")]
    HalfTurn,
    /// The same after a turn of 90°.
    #[value(alias = "rotate90")]
    QuarterTurn,
    /// Left mirrors right.
    Mirror,
    /// Top mirrors bottom.
    Flip,
    /// Mirrored in the diagonal from the top left.
    Diagonal,
    /// Mirrored in the diagonal from the top right.
    Antidiagonal,
    /// Left mirrors right, and top mirrors bottom.
    BothMirrors,
    /// Mirrored in both diagonals.
    BothDiagonals,
    /// All the symmetries of a square.
    Full,
}

impl Symmetry {
    /// A cell, and its image under each of the symmetry's moves.
    pub(super) fn images(self, side: usize, cell: usize) -> Vec<usize> {
        let (row, column) = (cell / side, cell % side);
        let (far_row, far_column) = (side - 1 - row, side - 1 - column);
        let (quarter, half, back) = ((column, far_row), (far_row, far_column), (far_column, row));
        let (mirror, flip) = ((row, far_column), (far_row, column));
        let (diagonal, antidiagonal) = ((column, row), (far_column, far_row));
        let images: &[(usize, usize)] = match self {
            Self::None => &[],
            Self::HalfTurn => &[half],
            Self::QuarterTurn => &[quarter, half, back],
            Self::Mirror => &[mirror],
            Self::Flip => &[flip],
            Self::Diagonal => &[diagonal],
            Self::Antidiagonal => &[antidiagonal],
            Self::BothMirrors => &[mirror, flip, half],
            Self::BothDiagonals => &[diagonal, antidiagonal, half],
            Self::Full => &[quarter, half, back, mirror, flip, diagonal, antidiagonal],
        };
        let cells = images.iter().map(|(row, column)| row * side + column);
        [cell].into_iter().chain(cells).collect()
    }

    /// The orbits of the cells, each of 1, 2, 4 or 8.
    pub(super) fn orbits(self, side: usize) -> Vec<Vec<usize>> {
        let orbit = |cell| {
            self.images(side, cell)
                .into_iter()
                .sorted()
                .dedup()
                .collect_vec()
        };
        (0..side * side).map(orbit).sorted().dedup().collect()
    }
}

/// Whether some of the orbits of these sizes have `total` cells together. Sizes are powers of two,
/// so taking the largest first never goes wrong.
pub(super) fn can_total(sizes: impl Iterator<Item = usize>, mut total: usize) -> bool {
    let mut counts = [0; 4];
    sizes.for_each(|size| counts[size.ilog2() as usize] += 1);
    for (power, &count) in counts.iter().enumerate().rev() {
        total -= (total >> power).min(count) << power;
    }
    total == 0
}
