//! A puzzle that is partly done, as on a challenge card.

mod board;
mod read;

use std::collections::BTreeSet;

use puzzle_core::grid::Cell;
use puzzle_core::{Error, Result};

use crate::{Packing, Piece, Puzzle, Shape};

/// Some pieces in their places, and some optional cells that are to stay empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartialPacking {
    placed: Packing,
    holes: BTreeSet<Cell>,
}

impl PartialPacking {
    /// It is not tested against a puzzle until a solver is made for it.
    pub fn new(placed: Packing, holes: impl IntoIterator<Item = Cell>) -> Self {
        let holes = holes.into_iter().collect();
        Self { placed, holes }
    }

    /// The pieces that are in place.
    pub fn placed(&self) -> &Packing {
        &self.placed
    }

    /// The cells that are to stay empty.
    pub fn holes(&self) -> &BTreeSet<Cell> {
        &self.holes
    }

    /// The puzzle of filling the open cells with the pieces that are left.
    pub fn remainder(&self, puzzle: &Puzzle) -> Result<Puzzle> {
        let placements = self.placed.placements();
        let covered = placements.iter().flat_map(|placed| &placed.cells);
        let taken: BTreeSet<&Cell> = covered.chain(&self.holes).collect();
        let marked = puzzle.target().iter().map(|(cell, &mark)| (cell, mark));
        let target = Shape::marked(
            puzzle.grid(),
            marked.filter(|(cell, _)| !taken.contains(cell)),
        );
        let left = |(index, piece): (usize, &Piece)| {
            let used = placements.iter().filter(|at| at.piece == index).count() as u32;
            let copies = piece.min().saturating_sub(used)..=piece.max().saturating_sub(used);
            (*copies.end() > 0).then(|| piece.clone().with_copies(copies))
        };
        let pieces = Vec::from_iter(puzzle.pieces().iter().enumerate().filter_map(left));
        if target.is_empty() || pieces.is_empty() {
            return Err(Error::new(
                "the position leaves no puzzle: no cell is open, or no piece is left",
            ));
        }
        let holes = puzzle
            .max_holes()
            .map(|most| most.saturating_sub(self.holes.len()));
        Ok(puzzle.with_parts(target, pieces).with_max_holes(holes))
    }
}
