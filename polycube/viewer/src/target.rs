//! The target in space. Pieces name its cells, so the page needs to know no grid.

use hashbrown::HashMap;
use polycube_model::Puzzle;
use puzzle_core::grid::{Cell, Grid};
use serde::Serialize;

/// Lengths are given in whole millionths of a cell: too fine to see, and the same on any machine.
const UNIT: f64 = 1e6;

type Point = [i64; 3];

#[derive(Serialize)]
pub(super) struct Target {
    unit: f64,
    round: bool,
    /// Whether pieces slide along the axes, cell after cell.
    cubic: bool,
    /// The faces of each sort of cell, about its centre.
    solids: Vec<Vec<Face>>,
    /// A cell's coordinates, centre, place in `solids` and colour, and whether it is optional.
    cells: Vec<([i32; 3], Point, usize, u8, bool)>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Face {
    corners: Vec<Point>,
    normal: Point,
    /// To the cell behind it.
    step: Option<[i32; 3]>,
}

impl Target {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let grid = puzzle.grid();
        let (mut solids, mut places, mut cells) = (Vec::new(), HashMap::new(), Vec::new());
        for (cell, mark) in puzzle.target().iter() {
            let solid = *places.entry(faces(grid, cell)).or_insert_with_key(|faces| {
                solids.push(faces.clone());
                solids.len() - 1
            });
            let (at, centre) = ([cell.x, cell.y, cell.z], point(grid.centre(cell)));
            cells.push((at, centre, solid, mark.colour, mark.optional));
        }
        Self {
            unit: UNIT,
            round: grid.is_round(),
            cubic: matches!(grid, Grid::Cubes | Grid::Squares),
            solids,
            cells,
        }
    }
}

fn faces(grid: Grid, cell: Cell) -> Vec<Face> {
    let (solid, centre) = (grid.solid(cell), grid.centre(cell));
    let corner = |&place: &usize| point([0, 1, 2].map(|i| solid.corners[place][i] - centre[i]));
    let faces = solid.faces.iter().map(|face| Face {
        corners: face.corners.iter().map(corner).collect(),
        normal: point(face.normal),
        step: face.step.map(|step| [step.x, step.y, step.z]),
    });
    faces.collect()
}

fn point(vector: [f64; 3]) -> Point {
    vector.map(|along| (along * UNIT).round() as i64)
}
