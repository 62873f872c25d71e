//! A solution: pieces laid in the target.

use puzzle_core::grid::{Cell, Transform};
use serde::{Deserialize, Serialize};

use crate::Puzzle;

/// One copy of a piece in its place: cell `c` of the piece lies on `rotation.apply(c) + offset`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Placement {
    /// The index in [`Puzzle::pieces`].
    pub piece: usize,
    /// The cells of the target that it covers, in reading order.
    pub cells: Vec<Cell>,
    /// How the piece is turned.
    pub rotation: Transform,
    /// How far it is then shifted.
    pub offset: Cell,
}

impl Placement {
    /// Turns and shifts a piece, whether or not it then lies in the target.
    ///
    /// # Panics
    /// If the puzzle has no such piece.
    pub fn new(puzzle: &Puzzle, piece: usize, rotation: Transform, offset: Cell) -> Self {
        let cells = puzzle.pieces()[piece].shape().cells().iter();
        let mut cells =
            Vec::from_iter(cells.map(|&cell| puzzle.locate(rotation.apply(cell) + offset)));
        cells.sort_unstable();
        Self {
            piece,
            cells,
            rotation,
            offset,
        }
    }
}

/// Placed pieces, in the order of the puzzle's pieces; copies are in the order of their cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Packing {
    placements: Vec<Placement>,
}

impl Packing {
    /// Puts the placements in order. It does not test them.
    pub fn new(mut placements: Vec<Placement>) -> Self {
        placements.sort_unstable();
        Self { placements }
    }

    /// The placed pieces.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }
}
