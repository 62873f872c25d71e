//! The shape of a box, which fixes everything else about a Sudoku's size.

use std::fmt;
use std::str::FromStr;

/// The rows and columns of one box. A grid's side is their product.
///
/// A *band* is a row of boxes and a *stack* is a column of boxes, so boxes of 2 rows and 3 columns
/// make a 6×6 grid of three bands and two stacks.
///
/// ```
/// let shape: sudoku_board::BoxShape = "2x3".parse().unwrap();
/// assert_eq!((shape.side(), shape.bands(), shape.stacks()), (6, 3, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BoxShape {
    rows: u8,
    columns: u8,
}

impl BoxShape {
    /// The usual 9×9 Sudoku.
    pub const CLASSIC: Self = Self {
        rows: 3,
        columns: 3,
    };

    /// The side of the largest grid.
    pub const MAX_SIDE: usize = 25;

    /// A box of `rows` by `columns` cells, or `None` unless each is from 2 to 5. Grids of 5×5
    /// and 7×7 have no boxes but their rows: 1x5 and 1x7.
    #[inline]
    pub const fn new(rows: usize, columns: usize) -> Option<Self> {
        if matches!((rows, columns), (2..=5, 2..=5) | (1, 5 | 7)) {
            Some(Self {
                rows: rows as u8,
                columns: columns as u8,
            })
        } else {
            None
        }
    }

    /// The usual boxes of a grid with this side, which are no taller than wide.
    pub fn of_side(side: usize) -> Option<Self> {
        let rows = (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows))?;
        Self::new(rows, side / rows)
    }

    /// Whether its boxes are more than its rows.
    #[inline]
    pub const fn has_boxes(self) -> bool {
        self.rows > 1
    }

    /// The rows of a box, and so of a band.
    #[inline]
    pub const fn box_rows(self) -> usize {
        self.rows as usize
    }

    /// The columns of a box, and so of a stack.
    #[inline]
    pub const fn box_columns(self) -> usize {
        self.columns as usize
    }

    /// The number of rows, of columns, of boxes and of digits.
    #[inline]
    pub const fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The number of cells.
    #[inline]
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The number of rows of boxes.
    #[inline]
    pub const fn bands(self) -> usize {
        self.box_columns()
    }

    /// The number of columns of boxes.
    #[inline]
    pub const fn stacks(self) -> usize {
        self.box_rows()
    }

    /// The box that holds a cell. Boxes, like cells, are numbered row by row from 0.
    #[inline]
    pub const fn box_of(self, cell: usize) -> usize {
        let (row, column) = (cell / self.side(), cell % self.side());
        row / self.box_rows() * self.stacks() + column / self.box_columns()
    }

    /// The shape of the transposed grid.
    #[inline]
    pub const fn transposed(self) -> Self {
        Self {
            rows: self.columns,
            columns: self.rows,
        }
    }
}

impl Default for BoxShape {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for BoxShape {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (rows, columns) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(a, b)| Some((a.trim().parse().ok()?, b.trim().parse().ok()?)))
            .ok_or("give the rows and columns of one box, such as 3x3 or 2x3")?;
        Self::new(rows, columns).ok_or_else(|| {
            "a box has 2 to 5 rows and 2 to 5 columns, or is 1x5 or 1x7; the boxes of a 9×9 grid are 3x3".into()
        })
    }
}

impl serde::Serialize for BoxShape {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for BoxShape {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}
