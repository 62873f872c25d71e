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
mod survey;
mod words;

pub use findings::{Dismantled, Findings};
pub use survey::Survey;
#[doc(hidden)]
pub use words::{describe, labels};

use polycube_model::xmpuzzle::{Shift, Split};
use polycube_model::{Packing, Puzzle};
use puzzle_core::grid::Grid;
use puzzle_core::{Error, Result};

use crate::disassembly::{Assembly, Plan};

/// What every report of a disassembly has to say: a stuck assembly may come apart in other ways.
#[doc(hidden)]
pub const ONLY_SLIDING: &str = "Only sliding along the axes was tried: no turning, and no pieces going different ways at once.";

/// Refuses a puzzle on a grid where pieces cannot be slid.
pub fn can_slide(puzzle: &Puzzle) -> Result<()> {
    match puzzle.grid() {
        Grid::Cubes => Ok(()),
        grid => Err(Error::new(format!(
            "pieces can be slid only on the grid of cubes, and this puzzle is on grid {grid}"
        ))
        .with_help("`count`, `solve` and `view` give its assemblies")),
    }
}

/// The placed pieces of a packing, in its order, with the puzzle's weights and groups.
pub fn assembly(puzzle: &Puzzle, packing: &Packing) -> Assembly {
    let placements = packing.placements();
    let cells = placements
        .iter()
        .map(|placed| placed.cells.iter().map(|&cell| cell.into()).collect());
    let mut assembly = Assembly::new(cells);
    let mut first = 0;
    for copies in placements.chunk_by(|a, b| a.piece == b.piece) {
        let piece = &puzzle.pieces()[copies[0].piece];
        let numbers = first..first + copies.len();
        first = numbers.end;
        numbers
            .clone()
            .for_each(|number| assembly.set_weight(number, piece.weight()));
        for group in piece.groups() {
            assembly.allow_group(
                group.id,
                &Vec::from_iter(numbers.clone()),
                group.copies as usize,
            );
        }
    }
    assembly
}

/// A plan as an `.xmpuzzle` stores it.
pub fn splits(plan: &Plan) -> Vec<Split> {
    let shift = |slide: &crate::disassembly::Move| {
        let mut step = [0; 3];
        step[slide.direction.axis()] = slide.direction.sign();
        Shift {
            pieces: slide.pieces.clone(),
            step: step.into(),
            distance: slide.distance,
        }
    };
    let splits = plan.stages().iter().map(|stage| Split {
        depth: stage.depth,
        pieces: stage.pieces.clone(),
        moves: stage.moves.iter().map(shift).collect(),
    });
    splits.collect()
}
