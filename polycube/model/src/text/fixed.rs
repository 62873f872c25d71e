//! Pieces that are fixed in place, and the target inside them.
//!
//! In a file the target is only the space for the other pieces. In a [`Puzzle`](crate::Puzzle) it
//! holds the fixed pieces too, so that they are packed, drawn and taken apart like any other.

use itertools::{Itertools, iproduct};
use puzzle_core::grid::{Cell, Grid};
use puzzle_core::{Error, Result};

use crate::puzzle::MAX_CELLS;
use crate::{Mark, Piece, Shape};

/// The largest box around fixed pieces that is searched for the space inside.
const MAX_VOLUME: i64 = 4 * MAX_CELLS as i64;

/// All the cells of the fixed pieces.
pub(super) fn walls(pieces: &[Piece]) -> Result<Shape> {
    let fixed = pieces.iter().filter(|piece| piece.is_fixed());
    let cells = fixed.flat_map(|piece| piece.shape().cells()).copied();
    let walls = Shape::plain(Grid::Cubes, cells.clone());
    if walls.len() < cells.count() {
        return Err(Error::new("two fixed pieces overlap")
            .with_help("draw them in one frame, with `.` where the other one is"));
    }
    Ok(walls)
}

fn cells_between(low: Cell, high: Cell) -> impl Iterator<Item = Cell> + Clone {
    let all = iproduct!(low.z..=high.z, low.y..=high.y, low.x..=high.x);
    all.map(|(z, y, x)| Cell::new(x, y, z))
}

fn frame(walls: &Shape) -> Result<(Cell, Cell)> {
    let Cell { x, y, z } = walls.size();
    match i64::from(x) * i64::from(y) * i64::from(z) <= MAX_VOLUME {
        true => Ok(walls.bounds()),
        false => Err(Error::new(format!(
            "the box around the fixed pieces is past the limit of {MAX_VOLUME} cells"
        ))),
    }
}

/// The empty cells within the walls, all optional. An outer layer that roofs some of them over is
/// a wall, and a gap in it is a door; one that is only a rim holds part of the space.
pub(super) fn inside(walls: &Shape) -> Result<Shape> {
    let (first, last) = frame(walls)?;
    let [mut low, mut high] = [first, last].map(<[i32; 3]>::from);
    for axis in (0..3).filter(|&axis| first[axis] < last[axis]) {
        let inwards = Cell::from(std::array::from_fn(|at| i32::from(at == axis)));
        let roofs = |layer: i32, step: Cell| {
            let mut own = walls.cells().iter().filter(|cell| cell[axis] == layer);
            i32::from(own.any(|&cell| walls.place(cell + step).is_none()))
        };
        low[axis] += roofs(first[axis], inwards);
        high[axis] -= roofs(last[axis], inwards * -1);
    }
    let all = cells_between(low.into(), high.into()).filter(|&cell| walls.place(cell).is_none());
    let space = Shape::marked(Grid::Cubes, all.map(|cell| (cell, Mark::new(0, true))));
    match space.is_empty() {
        true => Err(Error::new("there is no space inside the fixed pieces")
            .with_help("draw a `target` in the same frame as them")),
        false => Ok(space),
    }
}

/// How far a target must be shifted to be clear of the walls: not at all if it is clear as drawn,
/// and else to the one place within them where it fits.
pub(super) fn shift_into(target: &Shape, walls: &Shape) -> Result<Cell> {
    let is_clear = |&shift: &Cell| {
        let mut cells = target.cells().iter();
        cells.all(|&cell| walls.place(cell + shift).is_none())
    };
    if is_clear(&Cell::ORIGIN) {
        return Ok(Cell::ORIGIN);
    }
    let ((low, high), (first, last)) = (frame(walls)?, target.bounds());
    let places = cells_between(low - first, high - last).filter(is_clear);
    let refuse = |message: &str| {
        Error::new(message).with_help("draw the target in the same frame, or leave it out")
    };
    match places.take(2).collect_vec()[..] {
        [shift] => Ok(shift),
        [] => Err(refuse("the target does not fit inside the fixed pieces")),
        _ => Err(refuse(
            "the target fits inside the fixed pieces in several places",
        )),
    }
}
