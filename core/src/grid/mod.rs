//! Lattices of cells, and the shapes that are made of them.
//!
//! Each [`Grid`] is described once, by a few numbers: its point group, its translations and one
//! cell of each sort. Neighbours, orientations, placements, symmetries, polyforms and drawings
//! all follow from that.
//!
//! ```
//! use puzzle_core::grid::{Freedom, Grid, Shape};
//!
//! let flower = Shape::parse(Grid::Hexagons, " # #\n# # #\n # #")?;
//! assert_eq!(flower.symmetries().len(), 12);
//!
//! let trihexes = Grid::Hexagons.polyforms(3, Freedom::Rotations);
//! let ways = |piece| flower.placements(piece, Freedom::Rotations).count();
//! assert_eq!(trihexes.iter().map(ways).sum::<usize>(), 6 + 3 + 12);
//! # Ok::<(), puzzle_core::Error>(())
//! ```

pub mod tiling;

mod block;
mod cell;
mod descriptions;
mod lattice;
mod locator;
mod mesh;
mod picture;
mod placement;
mod polyforms;
mod read;
mod shape;
mod slides;
mod solid;
mod space;

mod text;
mod transform;

use std::{fmt, str::FromStr};

use itertools::Itertools;

pub use block::Block;
pub use cell::Cell;
pub use mesh::Facet;
pub use picture::{Paint, Picture};
pub use placement::Placement;
pub use read::{MAX_CELLS, MAX_SIDE};
pub use shape::Shape;
pub use slides::Slide;
pub use solid::{Face, Solid};
pub use transform::{Freedom, Motion, Transform};

use crate::{Error, Result};

/// A way to divide the plane or space into cells. A flat grid has only the layer z = 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grid {
    /// Flat.
    Squares,
    /// Flat. Cell (x, y) points down the page if x + y is even, and up if it is odd.
    Triangles,
    /// Flat, with a corner at the top. x counts half cells, and x + y is even.
    Hexagons,
    /// Layers of squares.
    #[default]
    Cubes,
    /// Layers of triangles.
    Prisms,
    /// Close-packed spheres in square layers. Each layer lies in the hollows of the one before,
    /// half a step to the right and half a step down.
    Spheres,
    /// The same packing in layers like [`Self::Hexagons`]. Each lies half a step to the right of
    /// the one before, and a third of a row down.
    HexagonalSpheres,
    /// Cubes of 5 × 5 × 5 places, each cut into the 24 tetrahedra that make rhombic dodecahedra.
    Rhombic,
    /// Cubes of 3 × 3 × 3 places, each cut into a tetrahedron and four eighths of octahedra.
    TetraOcta,
}

impl Grid {
    /// Every grid.
    pub const ALL: &[Self] = &[
        Self::Squares,
        Self::Triangles,
        Self::Hexagons,
        Self::Cubes,
        Self::Prisms,
        Self::Spheres,
        Self::HexagonalSpheres,
        Self::Rhombic,
        Self::TetraOcta,
    ];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Squares => "squares",
            Self::Triangles => "triangles",
            Self::Hexagons => "hexagons",
            Self::Cubes => "cubes",
            Self::Prisms => "prisms",
            Self::Spheres => "spheres",
            Self::HexagonalSpheres => "hexagonal-spheres",
            Self::Rhombic => "rhombic",
            Self::TetraOcta => "tetra-octa",
        }
    }

    /// Whether it has only one layer.
    pub fn is_flat(self) -> bool {
        self.lattice().description.flat
    }

    /// Whether its cells stand for balls of diameter 1.
    pub fn is_round(self) -> bool {
        self.lattice().description.round
    }

    /// Whether these coordinates name a cell.
    pub fn is_cell(self, cell: Cell) -> bool {
        self.lattice().kind(cell).is_some() && (cell.z == 0 || !self.is_flat())
    }

    /// The cells that share a face with `cell`. Within a layer they come clockwise from the right.
    ///
    /// # Panics
    /// This and the other methods that take a cell may panic unless [`Self::is_cell`] holds.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let faces = self.lattice().home(cell).0.faces.iter();
        faces.filter_map(move |face| Some(cell + face.step?))
    }

    /// The centre of `cell` in space. x runs to the right and y down the page.
    ///
    /// Cubes, triangles and the cubes that hold tetrahedra have side 1; the centres of hexagons
    /// and spheres are 1 apart.
    pub fn centre(self, cell: Cell) -> [f64; 3] {
        let (solid, shift) = self.lattice().home(cell);
        space::add(space::mean(&solid.corners), shift)
    }

    /// The polyhedron of `cell`, in its place. A flat cell is 1 thick, and a sphere has the
    /// rhombic dodecahedron around it.
    pub fn solid(self, cell: Cell) -> Solid {
        let (solid, shift) = self.lattice().home(cell);
        let mut solid = solid.clone();
        for corner in &mut solid.corners {
            *corner = space::add(*corner, shift);
        }
        solid
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut grids = Self::ALL.iter().copied();
        grids
            .find(|grid| grid.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                Error::new(format!("there is no grid called {name:?}"))
                    .with_help(format!("the grids are {}", Self::ALL.iter().join(", ")))
            })
    }
}
