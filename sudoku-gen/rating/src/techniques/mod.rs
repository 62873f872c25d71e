//! The techniques, one family to a file, and what a use of one looks like.

mod aligned;
pub(super) mod cages;
mod chains;
mod dynamic;
mod innies;
pub(super) mod ladder;
mod links;
mod locked;
mod multiple;
mod nishio;
pub(super) mod singles;
mod subsets;
mod uniqueness;
mod wings;

use crate::sums::Sum;

use super::implications::{Branch, Shortest, length_tenths};
use super::pencil::Mark;

/// One use of a technique.
pub(super) struct Deduction {
    pub tenths: u8,
    pub technique: &'static str,
    /// Why it holds, with gaps in braces for the parts of the pattern.
    pub why: &'static str,
    pub pattern: Pattern,
    pub placed: Option<Mark>,
    pub removed: Vec<Mark>,
}

/// What a solver has to see.
pub(super) enum Pattern {
    /// Some digits, in some cells, of some houses. The cells or the houses may be left unsaid.
    Set {
        digits: u32,
        cells: Vec<usize>,
        houses: Vec<usize>,
    },
    /// Groups of marks, joined by strong and weak links in turn.
    Chain(Vec<Vec<Mark>>),
    /// The cases of a forcing chain.
    Branches(Vec<Branch>),
    /// Cells to fill, and cells that must not be emptied.
    Exclusion(Vec<usize>, Vec<usize>),
    /// Cells with a total, the digits in question, and the houses that bear on it.
    Sum {
        total: i64,
        digits: u32,
        cells: Vec<usize>,
        houses: Vec<usize>,
    },
    /// The cells of a house with the last, the *tip*; and the tip's digit that the *pivots* have.
    Wing {
        digits: u32,
        cells: Vec<usize>,
        link: usize,
        pivots: Vec<usize>,
    },
}

impl Pattern {
    fn sum(sum: &Sum, digits: u32) -> Self {
        Self::Sum {
            total: sum.total,
            digits,
            cells: sum.cells.clone(),
            houses: sum.origin.houses().to_vec(),
        }
    }

    fn sum_in(sum: &Sum, digits: u32, house: usize) -> Self {
        Self::Sum {
            total: sum.total,
            digits,
            cells: sum.cells.clone(),
            houses: vec![house],
        }
    }

    fn set(
        digits: u32,
        cells: impl IntoIterator<Item = usize>,
        houses: impl IntoIterator<Item = usize>,
    ) -> Self {
        let (cells, houses) = (Vec::from_iter(cells), Vec::from_iter(houses));
        Self::Set {
            digits,
            cells,
            houses,
        }
    }
}

/// A technique's least rating in tenths, its name, and why it holds.
#[derive(Clone, Copy)]
struct Technique(u8, &'static str, &'static str);

impl Technique {
    fn deduces(self, placed: Option<Mark>, removed: Vec<Mark>, pattern: Pattern) -> Deduction {
        let Self(tenths, technique, why) = self;
        Deduction {
            tenths,
            technique,
            why,
            pattern,
            placed,
            removed,
        }
    }

    fn places(self, mark: Mark, pattern: Pattern) -> Option<Deduction> {
        Some(self.deduces(Some(mark), Vec::new(), pattern))
    }

    /// A deduction, unless it would remove nothing.
    fn removes(self, removed: Vec<Mark>, pattern: impl FnOnce() -> Pattern) -> Option<Deduction> {
        (!removed.is_empty()).then(|| self.deduces(None, removed, pattern()))
    }

    /// The conclusion of a forcing chain, if one was found. Its two ends add nothing to its length.
    fn proves(self, proof: Shortest) -> Option<Deduction> {
        let (mark, is_true) = proof.conclusion?;
        let technique = self.harder_by(length_tenths(proof.length.saturating_sub(2)));
        let pattern = Pattern::Branches(proof.branches);
        match is_true {
            true => technique.places(mark, pattern),
            false => technique.removes(vec![mark], || pattern),
        }
    }

    fn because(self, why: &'static str) -> Self {
        Self(self.0, self.1, why)
    }

    fn harder_by(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8, self.1, self.2)
    }
}
