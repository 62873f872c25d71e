//! What a puzzle says: a target, a stock of pieces, and which colours may lie on which.

mod limits;
mod names;
mod piece;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use puzzle_core::grid::{self, Block, Cell, Grid};

pub use limits::{MAX_CELLS, MAX_COLOURS, MAX_PIECES, MAX_SIDE, shape_fault};
pub use names::CellGroup;
pub use piece::{Group, Piece};

/// What a cell of a piece or a target carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark {
    /// 0 for neutral, or else a number from 1 in the puzzle's palette.
    pub colour: u8,
    /// Whether this cell of a target may stay empty.
    pub optional: bool,
}

impl Mark {
    /// A colour (0 for none), on a cell that may be optional.
    pub fn new(colour: u8, optional: bool) -> Self {
        Self { colour, optional }
    }
}

/// A piece or a target. It need not be connected, and keeps the coordinates that it was given.
pub type Shape = grid::Shape<Mark>;

/// Pieces to be packed into a target.
///
/// ```
/// use puzzle_core::grid::Cell;
/// use polycube_model::Shape;
/// use polycube_model::{Piece, Puzzle};
/// let domino = Piece::new("domino", Shape::cuboid(Cell::new(2, 1, 1))).with_copies(3..=3);
/// let puzzle = Puzzle::new("strip", Shape::cuboid(Cell::new(3, 2, 1)), vec![domino]);
/// assert_eq!(puzzle.target().len(), 6);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    name: String,
    comment: String,
    target: Shape,
    pieces: Vec<Piece>,
    palette: Vec<[u8; 3]>,
    colour_pairs: BTreeSet<(u8, u8)>,
    max_holes: Option<usize>,
    wrap: Option<Block>,
    cell_groups: Vec<CellGroup>,
    skipped: Vec<Vec<Cell>>,
}

impl Puzzle {
    /// A puzzle on the grid of its target. Two pieces of one shape are told apart; copies are not.
    pub fn new(name: impl Into<String>, target: Shape, pieces: Vec<Piece>) -> Self {
        Self {
            name: name.into(),
            comment: String::new(),
            target,
            pieces,
            palette: Vec::new(),
            colour_pairs: BTreeSet::new(),
            max_holes: None,
            wrap: None,
            cell_groups: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// Gives it another name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        let name = name.into();
        Self { name, ..self }
    }

    /// Adds free text, such as the designer's name.
    pub fn with_comment(self, comment: impl Into<String>) -> Self {
        Self {
            comment: comment.into(),
            ..self
        }
    }

    /// Sets the red, green and blue of colours 1, 2, ..., and the pairs (piece colour, target
    /// colour) that match. Equal colours match only if they are listed.
    pub fn with_colours(
        self,
        palette: Vec<[u8; 3]>,
        pairs: impl IntoIterator<Item = (u8, u8)>,
    ) -> Self {
        Self {
            palette,
            colour_pairs: pairs.into_iter().collect(),
            ..self
        }
    }

    /// Limits how many optional cells may stay empty. A target without any has no limit.
    pub fn with_max_holes(self, max_holes: Option<usize>) -> Self {
        let max_holes = max_holes.filter(|_| self.optional_cells() > 0);
        Self { max_holes, ..self }
    }

    /// Joins opposite sides of the target, which is this box.
    pub fn with_wrap(self, block: Block) -> Self {
        let wrap = block.wraps.contains(&true).then_some(block);
        Self { wrap, ..self }
    }

    /// The box that the target is, if it wraps into a cylinder or a torus.
    pub fn wrap(&self) -> Option<Block> {
        self.wrap
    }

    /// Where a cell lies once it has gone round any side that wraps.
    pub fn locate(&self, cell: Cell) -> Cell {
        self.wrap.map_or(cell, |block| block.locate(cell))
    }

    /// The grid that its shapes lie on.
    pub fn grid(&self) -> Grid {
        self.target.grid()
    }

    /// The same rules for another target and stock. Other cells do not take over the names.
    pub fn with_parts(&self, target: Shape, pieces: Vec<Piece>) -> Self {
        let puzzle = Self {
            target,
            pieces,
            ..self.clone()
        };
        match puzzle.target.cells() == self.target.cells() {
            true => puzzle,
            false => puzzle.with_cell_groups(Vec::new(), Vec::new()),
        }
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its free text, which may be empty.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// The cells to fill.
    pub fn target(&self) -> &Shape {
        &self.target
    }

    /// Whether it stands on its first layer, as a pyramid that is drawn base first does. Otherwise
    /// layers run from the top down.
    pub fn is_base_first(&self) -> bool {
        let layers = self
            .target
            .cells()
            .chunk_by(|a, b| a.z == b.z)
            .map(<[_]>::len);
        layers.clone().next() > layers.clone().next_back()
    }

    /// The kinds of piece.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The red, green and blue of colours 1, 2, ...
    pub fn palette(&self) -> &[[u8; 3]] {
        &self.palette
    }

    /// The pairs (piece colour, target colour) that match, in order.
    pub fn colour_pairs(&self) -> impl Iterator<Item = (u8, u8)> + '_ {
        self.colour_pairs.iter().copied()
    }

    /// Whether a cell of a piece may lie on a cell of the target. Neutral, 0, matches anything.
    pub fn colours_match(&self, piece: u8, target: u8) -> bool {
        piece == 0 || target == 0 || self.colour_pairs.contains(&(piece, target))
    }

    /// How many optional cells may stay empty, if that is limited.
    pub fn max_holes(&self) -> Option<usize> {
        self.max_holes
    }

    /// The same puzzle, with `copies any` cut down to what the target has room for.
    pub(crate) fn bounded(&self) -> Self {
        let bound = |piece: &Piece| {
            if (piece.max() as usize) < MAX_CELLS {
                return piece.clone();
            }
            // A range stays a range, since BurrTools heeds a limit on holes only then.
            let room = self.target.len() / piece.shape().len().max(1);
            let most = (room as u32)
                .max(piece.min().saturating_add(1))
                .min(piece.max());
            let groups = piece
                .groups()
                .iter()
                .map(|group| Group::new(group.id, group.copies.min(most)));
            piece
                .clone()
                .with_copies(piece.min()..=most)
                .with_groups(groups.collect())
        };
        Self {
            pieces: self.pieces.iter().map(bound).collect(),
            ..self.clone()
        }
    }

    /// How many cells of the target may stay empty.
    pub fn optional_cells(&self) -> usize {
        self.target
            .marks()
            .iter()
            .filter(|mark| mark.optional)
            .count()
    }

    /// The fewest and the most cells that a packing must cover, by the target alone.
    pub fn target_volume(&self) -> RangeInclusive<u64> {
        let holes = self
            .optional_cells()
            .min(self.max_holes.unwrap_or(usize::MAX));
        (self.target.len() - holes) as u64..=self.target.len() as u64
    }

    /// The fewest and the most cells that a packing can cover, by the pieces alone.
    pub fn stock_volume(&self) -> RangeInclusive<u64> {
        let volume = |copies: fn(&Piece) -> u32| {
            self.pieces
                .iter()
                .map(|piece| u64::from(copies(piece)) * piece.shape().len() as u64)
                .sum()
        };
        volume(Piece::min)..=volume(Piece::max)
    }
}
