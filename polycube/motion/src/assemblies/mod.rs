//! Which packings of a puzzle can be built. This is where packing meets
//! [`disassembly`](crate::disassembly), so that neither need know the other.
//!
//! In BurrTools' words, an *assembly* is a packing up to symmetry, and a *solution* is an assembly
//! that comes apart.
//!
//! ```
//! use polycube_motion::assemblies::Survey;
//! use puzzle_core::grid::Cell;
//! use polycube_model::Shape;
//! use polycube_model::{Piece, Puzzle};
//! use puzzle_core::search::Runner;
//!
//! let domino = Piece::new("domino", Shape::cuboid(Cell::new(2, 1, 1))).with_copies(3..=3);
//! let puzzle = Puzzle::new("strip", Shape::cuboid(Cell::new(3, 2, 1)), vec![domino]);
//! let found = Survey::new(&puzzle).run(&Runner::new())?.value;
//! assert_eq!((found.assemblies(), found.solutions()), (2, 2));
//! assert_eq!(found.levels(), [("1", 2)]);
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod findings;
mod job_name;
mod queue;
mod survey;
mod tester;
mod words;

pub use findings::{Dismantled, Findings, Turning};
pub use survey::Survey;
pub use words::{describe, easing, labels, motions_tried};

use polycube_model::xmpuzzle::{Shift, Split};
use polycube_model::{Packing, Placement, Puzzle};
use puzzle_core::grid::Grid;
use puzzle_core::{Error, Result};

use crate::disassembly::{Assembly, Motion, Move, Piece, Plan};

/// Refuses a puzzle on a grid where pieces cannot be slid.
pub fn can_slide(puzzle: &Puzzle) -> Result<()> {
    if !puzzle.grid().is_round() {
        return Ok(());
    }
    let error = Error::new("pieces slide along the edges of their cells, and balls have none");
    Err(error.with_help("`count`, `solve` and `view` give the assemblies"))
}

/// Refuses a puzzle on a grid where pieces cannot be turned.
pub fn can_turn(puzzle: &Puzzle) -> Result<()> {
    match puzzle.grid() {
        Grid::Cubes => Ok(()),
        grid => Err(Error::new(format!(
            "pieces can be turned only on the grid of cubes, and this puzzle is on grid {grid}"
        ))
        .with_help("leave out --turns to slide them")),
    }
}

/// The placed pieces of a packing, in its order, with the puzzle's weights and groups.
pub fn assembly(puzzle: &Puzzle, packing: &Packing) -> Assembly {
    let placements = packing.placements().iter();
    let kinds = Vec::from_iter(placements.clone().map(|placed| placed.piece));
    assembly_of(puzzle, &kinds, placements.map(cells))
}

fn cells(placed: &Placement) -> Piece {
    Vec::from_iter(placed.cells.iter().map(|&cell| cell.into())).into()
}

fn assembly_of(puzzle: &Puzzle, kinds: &[usize], pieces: impl Iterator<Item = Piece>) -> Assembly {
    let mut assembly = Assembly::of(pieces.collect()).on(puzzle.grid());
    let mut first = 0;
    for copies in kinds.chunk_by(|a, b| a == b) {
        let (piece, numbers) = (&puzzle.pieces()[copies[0]], first..first + copies.len());
        first = numbers.end;
        for number in numbers.clone() {
            let weight = Some(piece.weight()).filter(|_| !piece.is_fixed());
            assembly.set_weight(number, weight.unwrap_or(i32::MAX));
        }
        for group in piece.groups() {
            let numbers = Vec::from_iter(numbers.clone());
            assembly.allow_group(group.id, &numbers, group.copies as usize);
        }
    }
    assembly
}

/// A plan for cubes as an `.xmpuzzle` stores it, unless it has turns.
pub fn splits(plan: &Plan) -> Option<Vec<Split>> {
    let shift = |made: &Move| match made.motion {
        Motion::Turn { .. } => None,
        Motion::Slide {
            direction,
            distance,
        } => Some(Shift {
            pieces: made.pieces.clone(),
            step: direction.step(Grid::Cubes)?.0,
            distance,
        }),
    };
    let splits = plan.stages().iter().map(|stage| {
        Some(Split {
            depth: stage.depth,
            pieces: stage.pieces.clone(),
            moves: stage.moves.iter().map(shift).collect::<Option<_>>()?,
        })
    });
    splits.collect()
}
