//! A box on any grid, whose opposite sides may be joined to make a cylinder or a torus.

use itertools::iproduct;

use super::{Cell, Grid};

/// A box: a rhombus where rows are set off, and whole cubes of tetrahedra.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// Its grid.
    pub grid: Grid,
    /// Its length along each axis, in [steps](Self::step).
    pub sides: Cell,
    /// For each axis, whether what leaves at one end comes in at the other.
    pub wraps: [bool; 3],
}

impl Block {
    /// A box that does not wrap.
    pub fn new(grid: Grid, sides: Cell) -> Self {
        let wraps = [false; 3];
        Self { grid, sides, wraps }
    }

    /// What one more unit of a side adds to the coordinates.
    pub fn step(self, axis: usize) -> Cell {
        let (width, side, slant) = match self.grid {
            Grid::Triangles | Grid::Prisms | Grid::Hexagons | Grid::HexagonalSpheres => (2, 1, 1),
            Grid::Rhombic => (5, 5, 0),
            Grid::TetraOcta => (3, 3, 0),
            _ => (1, 1, 0),
        };
        [[width, 0, 0], [slant, side, 0], [0, 0, side]][axis].into()
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let [x, y, z] = [0, 1, 2].map(|axis| self.sides[axis] * self.step(axis)[axis]);
        let slant = self.step(1).x;
        iproduct!(0..z, 0..y, 0..x)
            .map(move |(z, y, x)| Cell::new(x + slant * y, y, z))
            .filter(move |&cell| self.grid.is_cell(cell))
    }

    /// How many whole steps along `axis` lie before `cell`.
    pub fn slice(self, axis: usize, cell: Cell) -> i32 {
        let upright = Cell::new(cell.x - self.step(1).x * cell.y, cell.y, cell.z);
        upright[axis].div_euclid(self.step(axis)[axis])
    }

    /// Whether so many steps along `axis` take the grid to itself. Only then can it wrap there.
    pub fn repeats(self, axis: usize, steps: i32) -> bool {
        self.grid.lattice().nearest_origin(self.step(axis) * steps) == Cell::ORIGIN
    }

    /// The cell that `cell` is joined to: along each axis that wraps, it lies within the box.
    pub fn locate(self, cell: Cell) -> Cell {
        let laps = |axis: usize| self.slice(axis, cell).div_euclid(self.sides[axis]);
        let back = |at: Cell, axis: usize| at - self.step(axis) * (self.sides[axis] * laps(axis));
        (0..3).filter(|&axis| self.wraps[axis]).fold(cell, back)
    }
}
