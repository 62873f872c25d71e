//! BurrTools' five grids. Only its spheres are numbered in another way than here: they are the
//! points with an even sum, and the layers of x and y are the square ones.

use puzzle_core::grid::{Cell, Grid};
use puzzle_core::{Error, Result};

use crate::Shape;

/// By their `type` in a file.
pub(super) const GRIDS: [Grid; 5] = [
    Grid::Cubes,
    Grid::Prisms,
    Grid::Spheres,
    Grid::Rhombic,
    Grid::TetraOcta,
];

/// The `type` of the grid that has the same puzzles. Hexagons become one layer of spheres.
pub(super) fn number(grid: Grid) -> Result<usize> {
    let filed = match grid {
        Grid::Squares => Grid::Cubes,
        Grid::Triangles => Grid::Prisms,
        Grid::Hexagons | Grid::HexagonalSpheres => Grid::Spheres,
        _ => grid,
    };
    let number = GRIDS.iter().position(|&known| known == filed);
    number.ok_or_else(|| Error::new(format!("BurrTools has no grid of {grid}")))
}

/// The cell at this place of a file's shape, if there is one.
pub(super) fn cell(grid: Grid, place @ Cell { x, y, z }: Cell) -> Option<Cell> {
    match grid {
        Grid::Spheres => {
            ((x + y + z) % 2 == 0).then(|| Cell::new((x + y - z) / 2, (y - x - z) / 2, z))
        }
        _ => grid.is_cell(place).then_some(place),
    }
}

/// A shape as a file has it, close to the origin, and the size of its array.
pub(super) fn filed(shape: &Shape) -> (Shape, Cell) {
    let grid = shape.grid();
    let as_spheres = |place: fn(Cell) -> Cell| {
        let marked = shape.iter().map(|(cell, &mark)| (place(cell), mark));
        let shape = Shape::marked(Grid::Cubes, marked);
        let Cell { x, y, z } = shape.corner();
        shape.moved(
            Grid::Cubes.identity(),
            Cell::new(((x + y + z) & 1) - x, -y, -z),
        )
    };
    let filed = match grid {
        Grid::Spheres => as_spheres(|Cell { x, y, z }| Cell::new(x - y, x + y + z, z)),
        Grid::Hexagons | Grid::HexagonalSpheres => {
            as_spheres(|Cell { x, y, z }| Cell::new(-(x + y) / 2, (x - y) / 2 + z, y + z))
        }
        _ => shape.turned(grid.identity()).1,
    };
    let size = filed.corner() + filed.size();
    (filed, size)
}
