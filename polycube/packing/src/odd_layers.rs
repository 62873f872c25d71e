//! A slice of the target with an odd number of cells needs a piece that puts an odd number in it.
//!
//! If the pieces can serve fewer slices than are odd, there is no solution. If they can serve just
//! as many, each odd slice is served exactly once, which is one more item for the exact cover.

use std::collections::BTreeSet;

use polycube_model::Puzzle;
use puzzle_core::grid::Grid;
use puzzle_core::grid::tiling::{Laid, Tiler};

/// The cells with one coordinate in common: its axis and its value.
type Slice = (usize, i32);

pub(crate) struct OddLayers<'a> {
    puzzle: &'a Puzzle,
    odd: BTreeSet<Slice>,
    /// For each piece, the most odd slices that one copy serves.
    best: Vec<usize>,
}

impl<'a> OddLayers<'a> {
    /// The argument needs every cell filled, and some slice that is odd. Only on cubes does every
    /// symmetry take slices to slices.
    pub fn new(puzzle: &'a Puzzle, layouts: &[Laid]) -> Option<Self> {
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
            layers.best[layout.tile] = layers.best[layout.tile].max(layers.served_by(layout).len());
        }
        Some(layers)
    }

    pub fn len(&self) -> usize {
        self.odd.len()
    }

    /// The most odd slices that all the pieces together can serve.
    pub fn supply(&self) -> u64 {
        let pieces = self.puzzle.pieces().iter().zip(&self.best);
        pieces
            .map(|(piece, &best)| u64::from(piece.max()) * best as u64)
            .sum()
    }

    fn served_by(&self, layout: &Laid) -> Vec<Slice> {
        let met = met_oddly(self.puzzle, layout.places.iter().copied());
        met.intersection(&self.odd).copied().collect()
    }
}

/// With no supply to spare, makes each odd slice a demand, and gives the slices in their order. A
/// copy that serves fewer than it could is then in no solution.
pub(crate) fn demand(puzzle: &Puzzle, tiler: &mut Tiler) -> Vec<Slice> {
    let layers = OddLayers::new(puzzle, &tiler.laid);
    let Some(layers) = layers.filter(|it| it.supply() == it.len() as u64) else {
        return Vec::new();
    };
    let (first, slices) = (
        tiler.add_demands(layers.len()),
        Vec::from_iter(layers.odd.clone()),
    );
    tiler.laid.retain_mut(|laid| {
        let number = |slice| first + slices.partition_point(|&other| other < slice);
        laid.serves = layers.served_by(laid).into_iter().map(number).collect();
        laid.serves.len() == layers.best[laid.tile]
    });
    slices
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
