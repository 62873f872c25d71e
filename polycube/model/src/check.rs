//! Tests a packing against the rules of its puzzle. It knows nothing of the search.

use std::collections::BTreeSet;

use itertools::iproduct;
use puzzle_core::grid::{Cell, Freedom};
use puzzle_core::{Error, Result};

use crate::{Packing, PartialPacking, Placement, Puzzle};

/// Accepts a packing that solves the puzzle, or names the first rule that it breaks.
pub fn packing(puzzle: &Puzzle, packing: &Packing) -> Result<()> {
    let mut covered = BTreeSet::new();
    let mut copies = vec![0; puzzle.pieces().len()];
    for placed in packing.placements() {
        placement(puzzle, placed)?;
        copies[placed.piece] += 1;
        if let Some(cell) = placed.cells.iter().find(|&&cell| !covered.insert(cell)) {
            return broken(format!("two pieces cover {cell}"));
        }
    }
    for (piece, used) in puzzle.pieces().iter().zip(copies) {
        if used < piece.min() || used > piece.max() {
            return broken(format!("piece {} is used {used} times", piece.name()));
        }
    }
    let mut holes = 0;
    for (cell, mark) in puzzle
        .target()
        .iter()
        .filter(|(cell, _)| !covered.contains(cell))
    {
        if !mark.optional {
            return broken(format!("{cell} is empty"));
        }
        holes += 1;
    }
    match puzzle.max_holes() {
        Some(most) if holes > most => broken(format!("{holes} cells are empty, but {most} may be")),
        _ => Ok(()),
    }
}

/// Accepts cells without which no piece fits anywhere in the target.
pub fn exclusion(puzzle: &Puzzle, removed: &[Cell]) -> Result<()> {
    let mut left: BTreeSet<&Cell> = puzzle.target().cells().iter().collect();
    if let Some(cell) = removed.iter().find(|cell| !left.remove(cell)) {
        return broken(format!("{cell} is not there to be removed"));
    }
    for (index, piece) in puzzle
        .pieces()
        .iter()
        .enumerate()
        .filter(|it| it.1.max() > 0)
    {
        for (rotation, &&anchor) in iproduct!(puzzle.grid().rotations(), &left) {
            let cells = piece.shape().cells();
            let offset = anchor - rotation.apply(cells[0]);
            let is_left =
                |&cell: &Cell| left.contains(&puzzle.locate(rotation.apply(cell) + offset));
            if cells.iter().all(is_left)
                && placement(puzzle, &Placement::new(puzzle, index, rotation, offset)).is_ok()
            {
                return broken(format!("piece {} still fits at {anchor}", piece.name()));
            }
        }
    }
    Ok(())
}

/// Accepts a position whose pieces and empty cells break no rule yet.
pub fn position(puzzle: &Puzzle, position: &PartialPacking) -> Result<()> {
    let mut taken = position.holes().clone();
    let is_optional = |&cell: &_| puzzle.target().get(cell).is_some_and(|mark| mark.optional);
    if !taken.iter().all(is_optional) || puzzle.max_holes().is_some_and(|most| taken.len() > most) {
        return broken("the position leaves cells empty that may not be".to_owned());
    }
    for copies in position
        .placed()
        .placements()
        .chunk_by(|a, b| a.piece == b.piece)
    {
        for placed in copies {
            placement(puzzle, placed)?;
            if let Some(cell) = placed.cells.iter().find(|&&cell| !taken.insert(cell)) {
                return broken(format!("{cell} is taken twice"));
            }
        }
        let piece = &puzzle.pieces()[copies[0].piece];
        if copies.len() > piece.max() as usize {
            return broken(format!(
                "piece {} is used {} times",
                piece.name(),
                copies.len()
            ));
        }
    }
    Ok(())
}

pub(crate) fn placement(puzzle: &Puzzle, placed: &Placement) -> Result<()> {
    let Some(piece) = puzzle.pieces().get(placed.piece) else {
        return broken(format!("there is no piece number {}", placed.piece));
    };
    let name = piece.name();
    let (grid, rotation) = (puzzle.grid(), placed.rotation);
    if rotation.grid() != grid {
        return broken(format!("piece {name} is turned as on another grid"));
    }
    if placed.rotation.is_reflection() {
        return broken(format!("piece {name} is mirrored"));
    }
    if piece.freedom() == Freedom::Fixed && placed.rotation != grid.identity() {
        return broken(format!("piece {name} is oriented, but has been turned"));
    }
    if piece.is_fixed() && placed.cells != piece.shape().cells() {
        return broken(format!("piece {name} is fixed, but has been moved"));
    }
    if piece.is_one_sided() && !placed.rotation.keeps_face_up() {
        return broken(format!(
            "piece {name} is one-sided, but does not lie face up"
        ));
    }
    let (mut cells, mut first_shift) = (BTreeSet::new(), None);
    for (own, mark) in piece.shape().iter() {
        let cell = placed.rotation.apply(own) + placed.offset;
        let Some(under) = puzzle.target().get(puzzle.locate(cell)) else {
            return broken(format!("piece {name} leaves the target at {cell}"));
        };
        // The search moves coordinates. In space, every centre must have moved in the same way.
        let (from, to) = (grid.centre(own), grid.centre(cell));
        let turned = rotation
            .matrix()
            .map(|row| (0..3).map(|i| row[i] * from[i]).sum::<f64>());
        let shift = [0, 1, 2].map(|axis| to[axis] - turned[axis]);
        let first = *first_shift.get_or_insert(shift);
        if (0..3).any(|axis| (shift[axis] - first[axis]).abs() > 1e-3) {
            return broken(format!("piece {name} is bent at {cell}"));
        }
        let pair = (mark.colour, under.colour);
        if pair.0 != 0 && pair.1 != 0 && puzzle.colour_pairs().all(|allowed| allowed != pair) {
            return broken(format!("piece {name} has the wrong colour at {cell}"));
        }
        if !cells.insert(puzzle.locate(cell)) {
            return broken(format!("piece {name} wraps onto itself at {cell}"));
        }
    }
    if !cells.iter().eq(&placed.cells) {
        return broken(format!(
            "the cells given for piece {name} are not its shape"
        ));
    }
    Ok(())
}

fn broken(rule: String) -> Result<()> {
    Err(Error::new(format!("not a solution: {rule}")))
}
