//! Pieces for a 3-D printer, in millimetres: bevelled, and laid on the side that needs least support.

mod bevel;
mod plate;
mod puzzlecad;
mod resting;

use polycube_model::{Piece, Puzzle, Shape};
use puzzle_core::grid::Grid;
use puzzle_core::output::{SEAL, sealed};
use puzzle_core::{Error, Result};

pub use plate::plate;
pub use puzzlecad::puzzlecad;

type Point = [f64; 3];
/// Anticlockwise, seen from outside.
type Triangle = [Point; 3];

/// The size of a printed cell, the gap between two printed pieces and their bevel, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    cell: f32,
    clearance: f32,
    bevel: f32,
}

impl Scale {
    /// Each face of a piece moves in by half the clearance.
    pub fn new(cell: f32, clearance: f32) -> Result<Self> {
        if !(0.01..=10_000.0).contains(&cell) {
            return Err(Error::new("the size of a cell is from 0.01 to 10000 mm"));
        }
        // A thinner joint would vanish in the 32-bit numbers of the file.
        if clearance != 0.0 && !(cell / 2000.0..=cell / 2.0).contains(&clearance) {
            return Err(Error::new(
                "the clearance is 0, or from 1/2000 to 1/2 of the size of a cell",
            ));
        }
        Ok(Self {
            cell,
            clearance,
            bevel: 0.0,
        })
    }

    /// Cuts each outer edge of a piece of cubes back by this much on both its faces.
    pub fn with_bevel(self, bevel: f32) -> Result<Self> {
        if bevel != 0.0 && !(self.cell / 2000.0..=self.cell / 5.0).contains(&bevel) {
            return Err(Error::new(
                "the bevel is 0, or from 1/2000 to 1/5 of the size of a cell",
            ));
        }
        Ok(Self { bevel, ..self })
    }
}

/// Whether the cells of a grid are cubes, and so can have a bevel.
pub fn is_cubic(grid: Grid) -> bool {
    matches!(grid, Grid::Cubes | Grid::Squares)
}

/// How many copies of a piece to print: as many as a packing can use.
pub fn copies(puzzle: &Puzzle, piece: &Piece) -> u32 {
    let room = (puzzle.target().len() / piece.shape().len().max(1)) as u32;
    piece.max().min(room).max(piece.min())
}

fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

fn cross(a: Point, b: Point) -> Point {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

fn unit(a: Point) -> Point {
    a.map(|part| part / dot(a, a).sqrt())
}

/// Outwards, and twice as long as the triangle is large.
fn normal([a, b, c]: Triangle) -> Point {
    let [ab, ac] = [b, c].map(|to| [0, 1, 2].map(|axis| to[axis] - a[axis]));
    cross(ab, ac)
}

/// The closed surface of a shape as it lies on the plate, with its lowest corner at the origin.
fn mesh(shape: &Shape, scale: Scale) -> Result<Vec<Triangle>> {
    let shape = shape.turned(shape.grid().identity()).1;
    let share = |length: f32| f64::from(length) / f64::from(scale.cell);
    let mut triangles = match scale.bevel > 0.0 {
        true if is_cubic(shape.grid()) => {
            bevel::mesh(&shape, share(scale.clearance), share(scale.bevel))
        }
        true => return Err(Error::new("only pieces of cubes can be bevelled")),
        false => {
            Vec::from_iter((shape.mesh(share(scale.clearance))?.iter()).map(|facet| facet.corners))
        }
    };
    let (frame, mut low) = (resting::frame(&shape)?, [f64::MAX; 3]);
    for corner in triangles.as_flattened_mut() {
        *corner = frame.map(|way| dot(way, *corner) * f64::from(scale.cell));
        low = [0, 1, 2].map(|axis| low[axis].min(corner[axis]));
    }
    for corner in triangles.as_flattened_mut() {
        *corner = [0, 1, 2].map(|axis| corner[axis] - low[axis]);
    }
    Ok(triangles)
}

/// The binary STL of a shape. It refuses a clearance that would leave too little of a cell.
pub fn stl(shape: &Shape, scale: Scale) -> Result<Vec<u8>> {
    let triangles = mesh(shape, scale)?;
    let mut file = format!("{:80}", format!("polycube piece, in millimetres {SEAL}")).into_bytes();
    file.extend((triangles.len() as u32).to_le_bytes());
    for triangle in triangles {
        let numbers = [unit(normal(triangle))].into_iter().chain(triangle);
        file.extend(numbers.flatten().flat_map(|x| (x as f32).to_le_bytes()));
        file.extend([0, 0]);
    }
    Ok(sealed(file))
}
