//! The sizes past which a puzzle is refused, set well above what a search could finish.

use puzzle_core::grid::{self};
use puzzle_core::{Error, Result};

use super::Puzzle;
use crate::Shape;
use crate::render::Printable;

/// The longest side of a piece or a target, in cells.
pub const MAX_SIDE: i32 = grid::MAX_SIDE as i32;
/// The most cells in the target, and in the kinds of piece together.
pub const MAX_CELLS: usize = grid::MAX_CELLS;
/// The most kinds of piece.
pub const MAX_PIECES: usize = 10_000;
/// The most colours.
pub const MAX_COLOURS: usize = 63;
/// How far from the origin a cell may be, which keeps all arithmetic on cells in range.
const MAX_COORDINATE: u32 = 1 << 24;

impl Puzzle {
    /// Refuses a puzzle with an empty shape or range of copies, or one that is past a limit.
    pub fn validate(&self) -> Result<()> {
        let refuse = |what: &str, fault: &str| Err(Error::new(format!("{what} {fault}")));
        if let Some(fault) = shape_fault(&self.target) {
            return refuse("the target", &fault);
        }
        if self
            .pieces
            .iter()
            .any(|piece| piece.shape().grid() != self.grid())
        {
            return refuse("a piece", "is on another grid than the target");
        }
        if self.pieces.len() > MAX_PIECES {
            return refuse(
                "the puzzle",
                &format!("is past the limit of {MAX_PIECES} kinds of piece"),
            );
        }
        if self
            .pieces
            .iter()
            .map(|piece| piece.shape().len())
            .sum::<usize>()
            > MAX_CELLS
        {
            return refuse(
                "the pieces",
                &format!("are past the limit of {MAX_CELLS} cells together"),
            );
        }
        if self.palette.len() > MAX_COLOURS {
            return refuse(
                "the puzzle",
                &format!("is past the limit of {MAX_COLOURS} colours"),
            );
        }
        for piece in &self.pieces {
            let backwards =
                (piece.min() > piece.max()).then(|| "has an empty range of copies".to_owned());
            if let Some(fault) = shape_fault(piece.shape()).or(backwards) {
                return refuse(&format!("piece {}", Printable(piece.name())), &fault);
            }
        }
        Ok(())
    }
}

/// What is wrong with a shape, as the end of a sentence about it.
pub fn shape_fault(shape: &Shape) -> Option<String> {
    if shape.is_empty() {
        Some("has no cells".to_owned())
    } else if shape.len() > MAX_CELLS {
        Some(format!("is past the limit of {MAX_CELLS} cells"))
    } else if shape
        .cells()
        .iter()
        .any(|cell| (0..3).any(|axis| cell[axis].unsigned_abs() > MAX_COORDINATE))
    {
        Some(format!(
            "is more than {MAX_COORDINATE} cells from the origin"
        ))
    } else {
        let size = shape.size();
        (0..3)
            .any(|axis| size[axis] > MAX_SIDE)
            .then(|| format!("is past the limit of {MAX_SIDE} cells a side"))
    }
}
