//! A slice of the target with an odd number of cells needs a piece that puts an odd number in it.
//!
//! If the pieces can serve fewer slices than are odd, there is no solution. If they can serve just
//! as many, each odd slice is served exactly once, which is one more item for the exact cover.

use std::collections::BTreeSet;

use polycube_model::Puzzle;
use puzzle_core::grid::Grid;

use crate::layouts::Layout;

/// The cells with one coordinate in common: its axis and its value.
pub(crate) type Slice = (usize, i32);

pub(crate) struct OddLayers<'a> {
    puzzle: &'a Puzzle,
    odd: BTreeSet<Slice>,
    /// For each piece, the most odd slices that one copy serves.
    best: Vec<usize>,
}

impl<'a> OddLayers<'a> {
    /// The argument needs every cell filled, and some slice that is odd. Only on cubes does every
    /// symmetry take slices to slices.
    pub fn new(puzzle: &'a Puzzle, layouts: &[Layout]) -> Option<Self> {
        let target = puzzle.target();
        if puzzle.optional_cells() > 0 || puzzle.grid() != Grid::Cubes {
            return None;
        }
        let odd = met_oddly(puzzle, 0..target.len());
        if odd.is_empty() {
            return None;
        }
        let mut layers = Self {
            puzzle,
            odd,
            best: vec![0; puzzle.pieces().len()],
        };
        for layout in layouts {
            layers.best[layout.piece] =
                layers.best[layout.piece].max(layers.served_by(layout).len());
        }
        Some(layers)
    }

    pub fn len(&self) -> usize {
        self.odd.len()
    }

    pub fn slices(&self) -> impl Iterator<Item = Slice> {
        self.odd.iter().copied()
    }

    /// The most odd slices that all the pieces together can serve.
    pub fn supply(&self) -> u64 {
        let pieces = self.puzzle.pieces().iter().zip(&self.best);
        pieces
            .map(|(piece, &best)| u64::from(piece.max()) * best as u64)
            .sum()
    }

    pub fn served_by(&self, layout: &Layout) -> Vec<Slice> {
        let met = met_oddly(self.puzzle, layout.cells.iter().copied());
        met.intersection(&self.odd).copied().collect()
    }

    /// With no supply to spare, a copy that serves fewer slices than it could is in no solution.
    pub fn is_wasteful(&self, layout: &Layout) -> bool {
        self.served_by(layout).len() < self.best[layout.piece]
    }
}

fn met_oddly(puzzle: &Puzzle, cells: impl Iterator<Item = usize>) -> BTreeSet<Slice> {
    let mut odd = BTreeSet::new();
    for cell in cells.map(|cell| puzzle.target().cells()[cell]) {
        for slice in (0..3).map(|axis| (axis, cell[axis])) {
            if !odd.remove(&slice) {
                odd.insert(slice);
            }
        }
    }
    odd
}
