//! Rotations and reflections of a grid, and which of them a piece is allowed.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::lattice::{Map, PARTS, times};
use super::space::{self, TOLERANCE};
use super::{Cell, Grid};

/// A rotation or reflection of a grid about its origin.
///
/// Turning a flat grid over is a rotation, so flat grids have no reflections. The grids of spheres
/// have transforms that [suit](Self::suits) only some shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Numbered", into = "Numbered")]
pub struct Transform {
    grid: Grid,
    index: u8,
}

/// A transform in JSON: its number, after the name of its grid unless that is cubes.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Numbered {
    OnCubes(usize),
    On(String, usize),
}

impl From<Transform> for Numbered {
    fn from(transform: Transform) -> Self {
        match transform.grid {
            Grid::Cubes => Self::OnCubes(transform.index()),
            grid => Self::On(grid.name().to_owned(), transform.index()),
        }
    }
}

impl TryFrom<Numbered> for Transform {
    type Error = &'static str;
    fn try_from(numbered: Numbered) -> Result<Self, Self::Error> {
        let transform = match numbered {
            Numbered::OnCubes(index) => Grid::Cubes.transform(index),
            Numbered::On(name, index) => name.parse().ok().and_then(|on: Grid| on.transform(index)),
        };
        transform.ok_or("there is no such transform")
    }
}

/// A transform, followed by a translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Motion {
    /// What comes first.
    pub transform: Transform,
    /// What is then added.
    pub shift: Cell,
}

/// The transforms that a piece is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Freedom {
    /// None: it is only shifted.
    Fixed,
    /// Rotations that keep it face up.
    OneSided,
    /// What a real piece can do: all rotations, and so a flat one is turned over too.
    Rotations,
    /// Reflections as well.
    Mirrored,
}

impl Grid {
    /// The identity, the other rotations, and then each rotation after negating x.
    pub fn transforms(self) -> impl ExactSizeIterator<Item = Transform> + Clone {
        (0..self.lattice().maps.len() as u8).map(move |index| Transform { grid: self, index })
    }

    /// The transforms that are no reflections, the identity first.
    pub fn rotations(self) -> impl Iterator<Item = Transform> + Clone {
        self.transforms().take_while(|turn| !turn.is_reflection())
    }

    /// The transform that leaves every cell where it is.
    pub fn identity(self) -> Transform {
        Transform {
            grid: self,
            index: 0,
        }
    }

    /// The transform in this place of [`Self::transforms`].
    pub fn transform(self, index: usize) -> Option<Transform> {
        (index < self.lattice().maps.len()).then_some(Transform {
            grid: self,
            index: index as u8,
        })
    }
}

impl Freedom {
    /// Whether it includes `transform`.
    pub fn allows(self, transform: Transform) -> bool {
        match self {
            Self::Fixed => transform.index == 0,
            Self::OneSided => !transform.is_reflection() && transform.keeps_face_up(),
            Self::Rotations => !transform.is_reflection(),
            Self::Mirrored => true,
        }
    }
}

impl Transform {
    fn map(self) -> &'static Map {
        &self.grid.lattice().maps[self.index()]
    }

    /// The grid that it acts on.
    pub fn grid(self) -> Grid {
        self.grid
    }

    /// Its place in [`Grid::transforms`].
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// What it does in space, row by row.
    pub fn matrix(self) -> [[f64; 3]; 3] {
        self.map().matrix
    }

    /// Whether it turns a left hand into a right hand.
    pub fn is_reflection(self) -> bool {
        self.map().is_reflection
    }

    /// Whether the top of a flat piece stays on top.
    pub fn keeps_face_up(self) -> bool {
        self.matrix()[2][2] > 1.0 - TOLERANCE
    }

    /// Whether there are shapes that it does not [suit](Self::suits).
    pub fn is_partial(self) -> bool {
        self.map().is_partial
    }

    /// Whether it moves these cells as one rigid piece, and leaves them on the grid.
    pub fn suits(self, cells: impl IntoIterator<Item = Cell>) -> bool {
        let error = |cell: Cell| {
            let exact = space::apply(self.matrix(), self.grid.centre(cell));
            space::sub(self.grid.centre(self.apply(cell)), exact)
        };
        let mut errors = cells.into_iter().map(error).tuple_windows();
        !self.is_partial() || errors.all(|(a, b)| space::is_near(a, b))
    }

    /// Where `cell` goes. A partial transform rounds down to a cell, by the same amount for all the
    /// cells of a shape that it suits.
    #[inline]
    pub fn apply(self, cell: Cell) -> Cell {
        self.map().apply(self.grid.lattice(), cell)
    }

    /// The same for many cells.
    pub(super) fn images(self, cells: &[Cell]) -> impl ExactSizeIterator<Item = Cell> {
        let (lattice, map) = (self.grid.lattice(), self.map());
        cells.iter().map(move |&cell| map.apply(lattice, cell))
    }

    /// This transform followed by `next`. There is one, unless both are partial.
    pub fn then(self, next: Self) -> Option<Self> {
        let (first, next) = (self.map().linear, next.map().linear);
        let column = |axis: usize| times(next, first.map(|row| row[axis]).into());
        let columns = [0, 1, 2].map(column);
        let product = [0, 1, 2].map(|row| columns.map(|column| column[row]));
        let is_product = |map: &Map| {
            let mut entries = map.linear.as_flattened().iter().zip(product.as_flattened());
            entries.all(|(own, &entry)| own * PARTS == entry)
        };
        let index = self.grid.lattice().maps.iter().position(is_product)?;
        self.grid.transform(index)
    }
}

impl Motion {
    /// Where `cell` goes.
    #[inline]
    pub fn apply(self, cell: Cell) -> Cell {
        self.transform.apply(cell) + self.shift
    }
}
