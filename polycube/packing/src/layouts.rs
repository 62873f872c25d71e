//! Every way to lay one piece in the target.
//!
//! A *pose* is a turned piece, shifted to the origin. Equal poses get one number, whichever piece
//! they come from, so mirror twins and repeated shapes can be found by comparing numbers.

use hashbrown::HashMap;
use itertools::Itertools;
use polycube_model::{PartialPacking, Piece, Placement, Puzzle};
use puzzle_core::grid::{Cell, Freedom, Motion, Transform};
use puzzle_core::{Error, Result};

/// The most cells in all placements together.
const MAX_ENTRIES: usize = 20_000_000;
/// The most cells compared while looking for placements.
const MAX_STEPS: usize = 500_000_000;

/// One way to lay a piece.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub piece: usize,
    pub motion: Motion,
    /// The places in the target's voxels that it covers, ascending.
    pub cells: Vec<usize>,
}

impl Layout {
    /// Whether it puts the same piece on the same cells.
    pub fn covers_as(&self, puzzle: &Puzzle, placed: &Placement) -> bool {
        let cells = self
            .cells
            .iter()
            .map(|&place| &puzzle.target().cells()[place]);
        self.piece == placed.piece && cells.eq(&placed.cells)
    }

    pub fn placement(&self, puzzle: &Puzzle) -> Placement {
        let cells = puzzle.target().cells();
        Placement {
            piece: self.piece,
            cells: self.cells.iter().map(|&cell| cells[cell]).collect(),
            rotation: self.motion.transform,
            offset: self.motion.shift,
        }
    }
}

/// The number of the pose that each transform gives each piece that it suits.
pub(crate) struct Poses(Vec<Vec<Option<usize>>>);

impl Poses {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (grid, mut numbers) = (puzzle.grid(), HashMap::new());
        let mut row = |piece: &Piece| {
            let shape = piece.shape();
            let mut row = vec![None; grid.transforms().len()];
            for transform in shape.transforms(Freedom::Mirrored) {
                let (next, (_, pose)) = (numbers.len(), shape.turned(transform));
                row[transform.index()] = Some(*numbers.entry(pose).or_insert(next));
            }
            row
        };
        Self(puzzle.pieces().iter().map(&mut row).collect())
    }

    pub fn number(&self, piece: usize, transform: Transform) -> Option<usize> {
        self.0[piece][transform.index()]
    }
}

/// The rotations that the rules allow a piece.
pub(crate) fn rotations(puzzle: &Puzzle, piece: usize) -> impl Iterator<Item = Transform> {
    let freedom = match puzzle.pieces()[piece].is_one_sided() {
        true => Freedom::OneSided,
        false => Freedom::Rotations,
    };
    let transforms = puzzle.grid().transforms();
    transforms.filter(move |&transform| freedom.allows(transform))
}

/// All layouts, piece by piece.
pub(crate) fn all(puzzle: &Puzzle, poses: &Poses) -> Result<Vec<Layout>> {
    let target = puzzle.target();
    let places: HashMap<Cell, usize> = target.cells().iter().copied().zip(0..).collect();
    let (mut layouts, mut entries, mut steps) = (Vec::new(), 0, 0);
    let pieces = puzzle.pieces().iter().enumerate();
    for (index, piece) in pieces.filter(|(_, piece)| piece.max() > 0) {
        let shape = piece.shape();
        let number = |rotation: &Transform| poses.number(index, *rotation);
        let suiting = rotations(puzzle, index).filter(|rotation| number(rotation).is_some());
        for rotation in suiting.unique_by(number) {
            let (turn, pose) = shape.turned(rotation);
            steps += target.len();
            for shift in target.shifts(&pose) {
                let voxels = pose.cells().iter().zip(pose.marks());
                let lying = voxels.map_while(|(&cell, mark)| {
                    let place = *places.get(&(cell + shift))?;
                    puzzle
                        .colours_match(mark.colour, target.marks()[place].colour)
                        .then_some(place)
                });
                let cells: Vec<usize> = lying.collect();
                steps += cells.len();
                if cells.len() == pose.len() {
                    // The bookkeeping of a layout weighs about as much as eight cells.
                    entries += cells.len() + 8;
                    let shift = turn.shift + shift;
                    layouts.push(Layout {
                        piece: index,
                        motion: Motion { shift, ..turn },
                        cells,
                    });
                }
                if entries > MAX_ENTRIES || steps > MAX_STEPS {
                    return Err(too_large());
                }
            }
            if steps > MAX_STEPS {
                return Err(too_large());
            }
        }
    }
    Ok(layouts)
}

/// Keeps the layouts in the open cells, and one for each placed piece, whose cells become required.
pub(crate) fn restrict(
    puzzle: &Puzzle,
    position: &PartialPacking,
    layouts: &mut Vec<Layout>,
    required: &mut [bool],
) {
    let place = |&cell: &_| {
        puzzle
            .target()
            .place(cell)
            .expect("the position was checked")
    };
    let (mut is_open, mut given) = (vec![true; required.len()], HashMap::new());
    for hole in position.holes() {
        is_open[place(hole)] = false;
    }
    for placed in position.placed().placements() {
        given.insert(place(&placed.cells[0]), placed);
        for place in placed.cells.iter().map(place) {
            (is_open[place], required[place]) = (false, true);
        }
    }
    layouts.retain(|layout| match given.get(&layout.cells[0]) {
        Some(placed) => {
            layout.covers_as(puzzle, placed) && given.remove(&layout.cells[0]).is_some()
        }
        None => layout.cells.iter().all(|&place| is_open[place]),
    });
}

fn too_large() -> Error {
    Error::new("the puzzle is too large: its pieces have too many placements").with_help(format!(
        "the limit is {MAX_ENTRIES} cells in all placements together"
    ))
}
