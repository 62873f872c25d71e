//! A grid, full or partly filled, and its one-line text form.

use std::fmt;

use crate::BoxShape;

/// A Sudoku's cells, row by row: 0 for a blank, otherwise a digit from 1 to the side.
///
/// A grid need not obey the rules; [`check`](crate::check) tests that. It prints as one line, with
/// `.` for a blank and `A` to `P` for the digits 10 to 25.
///
/// ```
/// use sudoku_board::Grid;
///
/// let grid = Grid::from_line("2x2".parse().unwrap(), "12..34..2.4....1").unwrap();
/// assert_eq!((grid.at(1, 0), grid.clues()), (3, 7));
/// assert_eq!(grid.to_string(), "12..34..2.4....1");
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid {
    shape: BoxShape,
    cells: Vec<u8>,
}

impl Grid {
    /// A grid of blanks.
    #[inline]
    pub fn blank(shape: BoxShape) -> Self {
        Self {
            shape,
            cells: vec![0; shape.cells()],
        }
    }

    /// A grid with these cells, or `None` if their number or a value doesn't fit the shape.
    pub fn from_cells(shape: BoxShape, cells: impl Into<Vec<u8>>) -> Option<Self> {
        let cells = cells.into();
        let largest = cells.iter().fold(0, |largest, &value| value.max(largest));
        (cells.len() == shape.cells() && usize::from(largest) <= shape.side())
            .then_some(Self { shape, cells })
    }

    /// Reads the form in which a grid prints, or gives `None` for any other text.
    pub fn from_line(shape: BoxShape, line: &str) -> Option<Self> {
        let value = |byte| (0..=BoxShape::MAX_SIDE as u8).find(|&value| symbol(value) == byte);
        Self::from_cells(shape, line.bytes().map(value).collect::<Option<Vec<u8>>>()?)
    }

    /// The shape of the boxes.
    #[inline]
    pub fn shape(&self) -> BoxShape {
        self.shape
    }

    /// All cells, row by row.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The same to change. The caller keeps every value within the side.
    #[inline]
    pub fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.cells
    }

    /// The value in a row and column, both counted from 0.
    #[inline]
    pub fn at(&self, row: usize, column: usize) -> u8 {
        self.cells[row * self.shape.side() + column]
    }

    /// The number of filled cells.
    #[inline]
    pub fn clues(&self) -> usize {
        self.cells.iter().filter(|&&value| value != 0).count()
    }

    /// Each filled cell, with its digit.
    pub fn filled(&self) -> impl Iterator<Item = (usize, u8)> + Clone {
        let cells = self.cells.iter().copied().enumerate();
        cells.filter(|&(_, digit)| digit != 0)
    }

    /// Whether it has no blank.
    #[inline]
    pub fn is_full(&self) -> bool {
        !self.cells.contains(&0)
    }

    /// Whether it has every digit of `other`, in the same cell.
    pub fn extends(&self, other: &Self) -> bool {
        let pairs = self.cells.iter().zip(&other.cells);
        pairs.fold(self.shape == other.shape, |all, (&a, &b)| {
            all & ((a == b) | (b == 0))
        })
    }

    /// A full grid with its digits exchanged at random.
    #[must_use]
    pub fn relabelled(mut self, rng: &mut impl rand::Rng) -> Self {
        let labels = crate::dice::order::<{ BoxShape::MAX_SIDE }>(rng, self.shape.side());
        for value in &mut self.cells {
            *value = labels[usize::from(*value) - 1] + 1;
        }
        self
    }

    /// The grid with its rows as columns.
    pub fn transposed(&self) -> Self {
        let side = self.shape.side();
        let cells = (0..side * side)
            .map(|cell| self.at(cell % side, cell / side))
            .collect();
        Self {
            shape: self.shape.transposed(),
            cells,
        }
    }

    /// Appends the one-line form and a newline: the fast way to write many grids.
    #[inline]
    pub fn push_line(&self, text: &mut Vec<u8>) {
        text.extend(self.cells.iter().map(|&value| symbol(value)));
        text.push(b'\n');
    }
}

/// The ASCII character of a cell value, computed so that a loop over cells vectorises.
#[inline]
pub const fn symbol(value: u8) -> u8 {
    match value {
        0 => b'.',
        1..=9 => b'0' + value,
        _ => value.wrapping_add(b'A' - 10),
    }
}

/// A cell as solvers write it: the second of the first row is `r1c2`.
pub fn cell_name(shape: BoxShape, cell: usize) -> String {
    format!("r{}c{}", cell / shape.side() + 1, cell % shape.side() + 1)
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line: Vec<u8> = self.cells.iter().map(|&value| symbol(value)).collect();
        f.write_str(str::from_utf8(&line).expect("the symbols are ASCII"))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}, {self})", self.shape)
    }
}

impl serde::Serialize for Grid {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
