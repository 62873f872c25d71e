//! A packing as SVG.

use hashbrown::{HashMap, HashSet};
use puzzle_core::grid::{Cell, Paint, Picture};

use crate::render::{Labels, Printable};
use crate::{Packing, Puzzle};

/// A picture of a packing, under the puzzle's name. A dot shows the colour of a piece's cell.
pub fn svg(puzzle: &Puzzle, packing: &Packing) -> String {
    picture(
        puzzle,
        packing,
        packing,
        &Printable(puzzle.name()).to_string(),
    )
}

/// The pieces of `part`, with the labels and colours that they have in `packing`.
pub fn picture(puzzle: &Puzzle, packing: &Packing, part: &Packing, title: &str) -> String {
    let board = board(puzzle, packing, part, |_| None);
    board.svg(title, &Labels::new(puzzle, packing).legend)
}

/// The same without words, where `name` may label a cell that those pieces leave empty.
pub(super) fn board(
    puzzle: &Puzzle,
    packing: &Packing,
    part: &Packing,
    name: impl Fn(Cell) -> Option<String>,
) -> Picture {
    let (labels, colours) = (
        Labels::new(puzzle, packing),
        Labels::colours(puzzle, packing),
    );
    let mut dots = HashMap::new();
    for placed in part.placements() {
        let shape = puzzle.pieces()[placed.piece].shape();
        let shape = shape.moved(placed.rotation, placed.offset);
        dots.extend(shape.iter().filter_map(|(cell, mark)| {
            let colour = usize::from(mark.colour).checked_sub(1)?;
            Some((puzzle.locate(cell), *puzzle.palette().get(colour)?))
        }));
    }
    let shown: HashSet<_> = part
        .placements()
        .iter()
        .flat_map(|laid| &laid.cells)
        .collect();
    let paint = |place: usize| {
        let cell = puzzle.target().cells()[place];
        let owned = |&owner: &usize| Paint::new(colours[owner], &labels.labels[owner]);
        let mut paint = labels
            .owners
            .get(&cell)
            .filter(|_| shown.contains(&cell))
            .map(owned)
            .unwrap_or_default();
        paint.label = name(cell).unwrap_or(paint.label);
        paint.dot = dots.get(&cell).copied();
        paint
    };
    puzzle.target().picture(paint)
}
