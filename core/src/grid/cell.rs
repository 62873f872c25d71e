//! The coordinates of a cell.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Index, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

/// A cell of a grid, or the step between two. Cells sort as a drawing is read: by layer, then row,
/// then column. In JSON it is `[x, y, z]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i32; 3]", into = "[i32; 3]")]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// The layer.
    pub z: i32,
}

impl Cell {
    /// The cell (0, 0, 0).
    pub const ORIGIN: Self = Self::new(0, 0, 0);

    /// Column `x` and row `y` of layer `z`.
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The lowest and the highest corner of the smallest box around `cells`, if there are any.
    pub fn bounds(cells: impl IntoIterator<Item = Self>) -> Option<(Self, Self)> {
        let corners = cells.into_iter().map(|cell| (cell, cell));
        corners.reduce(|(low, high), (cell, _)| (low.zip(cell, i32::min), high.zip(cell, i32::max)))
    }

    /// One wide number, which compares with no branch and hashes in one step.
    #[inline]
    fn key(self) -> i128 {
        (i128::from(self.z) << 64) + (i128::from(self.y) << 32) + i128::from(self.x)
    }

    #[inline]
    pub(super) fn zip(self, other: Self, f: impl Fn(i32, i32) -> i32) -> Self {
        Self::new(f(self.x, other.x), f(self.y, other.y), f(self.z, other.z))
    }
}

impl Ord for Cell {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl Hash for Cell {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_i128(self.key());
    }
}

impl PartialOrd for Cell {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Cell {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, i32::add)
    }
}

impl Sub for Cell {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i32::sub)
    }
}

impl Mul<i32> for Cell {
    type Output = Self;
    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::new(self.x * times, self.y * times, self.z * times)
    }
}

impl Neg for Cell {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self * -1
    }
}

/// Axis 0 is x, 1 is y and 2 is z.
impl Index<usize> for Cell {
    type Output = i32;
    #[inline]
    fn index(&self, axis: usize) -> &i32 {
        [&self.x, &self.y, &self.z][axis]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.x, self.y, self.z)
    }
}

impl From<[i32; 3]> for Cell {
    #[inline]
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Cell> for [i32; 3] {
    #[inline]
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y, cell.z]
    }
}
