//! A placement that walls off a pocket is useless unless some pieces add up to the pocket's size.

use fixedbitset::FixedBitSet;
use polycube_model::Puzzle;
use puzzle_core::grid::tiling::Laid;

use crate::sums::Sums;

/// The most cells to flood.
const BUDGET: usize = 2_000_000;

/// Tells whether a region that is cut off from the rest could be filled, by its size alone.
pub(crate) struct Pockets<'a> {
    puzzle: &'a Puzzle,
    sizes: Sums,
}

impl<'a> Pockets<'a> {
    /// There is no such test if a piece is in several parts, and so can reach across a wall,
    /// or if the target wraps.
    pub fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let pieces = puzzle.pieces();
        if puzzle.wrap().is_some()
            || pieces
                .iter()
                .any(|piece| piece.shape().components().len() > 1)
        {
            return None;
        }
        Some(Self {
            puzzle,
            sizes: Sums::of_volumes(puzzle)?,
        })
    }

    pub fn can_fill(&self, region: &[usize]) -> bool {
        let marks = self.puzzle.target().marks();
        let required = region.iter().filter(|&&cell| !marks[cell].optional).count();
        self.sizes.meets(required as i64..=region.len() as i64)
    }
}

/// Drops the layouts that leave a pocket which cannot be filled. Where cells may stay empty, or the
/// target is large, so few do that the test would cost more than it saves.
pub(crate) fn prune(puzzle: &Puzzle, layouts: &mut Vec<Laid>) {
    let target = puzzle.target();
    if puzzle.optional_cells() > 0 || layouts.len().saturating_mul(target.len()) > BUDGET {
        return;
    }
    let Some(pockets) = Pockets::new(puzzle) else {
        return;
    };
    let adjacent: Vec<Vec<usize>> = (0..target.len())
        .map(|cell| target.adjacent(cell).collect())
        .collect();
    let (mut seen, mut region) = (FixedBitSet::with_capacity(target.len()), Vec::new());
    layouts.retain(|layout| {
        seen.clear();
        seen.extend(layout.places.iter().copied());
        (0..target.len()).all(|start| {
            if seen.put(start) {
                return true;
            }
            region.clear();
            region.push(start);
            let mut next = 0;
            while let Some(&cell) = region.get(next) {
                region.extend(adjacent[cell].iter().filter(|&&other| !seen.put(other)));
                next += 1;
            }
            pockets.can_fill(&region)
        })
    });
}
