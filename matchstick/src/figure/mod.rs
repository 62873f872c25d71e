//! Figures: points of a lattice, and the matches between them.

mod drawing;
mod lattice;
mod name;
mod read;
mod removal;
mod surround;
mod symmetry;

use itertools::Itertools;
use puzzle_core::{Error, Result};

pub use lattice::Lattice;
pub(crate) use lattice::{Point, xy};
pub use name::Match;
pub(crate) use name::Name;

/// The most matches along a figure's width or height.
pub const LONGEST_SIDE: usize = 30;

/// Matches laid out on a triangular or square lattice.
///
/// ```
/// let figure = matchstick::Figure::triangle(6)?;
/// assert_eq!(figure.matches().len(), 63);
/// assert_eq!(figure.matches()[0].to_string(), "A1-B1");
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    lattice: Lattice,
    /// The points of each row that has any, from the top left. No coordinate is negative.
    rows: Vec<Vec<Point>>,
    /// Sorted. A match's place here is its element in the hitting-set problem.
    matches: Vec<Match>,
}

impl Figure {
    /// A triangle with `side` matches a side, divided into unit triangles.
    pub fn triangle(side: usize) -> Result<Self> {
        Self::triangle_up_to(side, LONGEST_SIDE)
    }

    pub(crate) fn triangle_up_to(side: usize, longest: usize) -> Result<Self> {
        let side = checked(side, longest)?;
        let row = |y| (0..=y).map(move |nth| xy(side - y + 2 * nth, y));
        let rows = (0..=side).map(|y| row(y).collect()).collect();
        Ok(Self::full(
            Lattice::Triangular,
            rows,
            &[(0, 1), (1, 0), (1, 1)],
        ))
    }

    /// A grid of unit squares.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self> {
        let (rows, columns) = (
            checked(rows, LONGEST_SIDE)?,
            checked(columns, LONGEST_SIDE)?,
        );
        let row = |y| (0..=columns).map(|x| xy(x, y)).collect();
        let rows = (0..=rows).map(row).collect();
        Ok(Self::full(Lattice::Square, rows, &[(0, 1), (1, 0)]))
    }

    /// These points, each with matches to those that are so many rows and places further on.
    fn full(lattice: Lattice, rows: Vec<Vec<Point>>, steps: &[(usize, usize)]) -> Self {
        let mut matches = Vec::new();
        for (row, points) in rows.iter().enumerate() {
            for (nth, (down, across)) in (0..points.len()).cartesian_product(steps) {
                let end = Name {
                    row: row + down,
                    nth: nth + across,
                };
                if rows.get(end.row).is_some_and(|row| end.nth < row.len()) {
                    matches.push(Match::new(Name { row, nth }, end));
                }
            }
        }
        Self {
            lattice,
            rows,
            matches,
        }
    }

    /// The lattice that the figure lies on.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The matches, from the top left.
    pub fn matches(&self) -> &[Match] {
        &self.matches
    }

    pub(crate) fn rows(&self) -> &[Vec<Point>] {
        &self.rows
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = (Name, Point)> + '_ {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, points)| {
            points
                .iter()
                .enumerate()
                .map(move |(nth, &point)| (Name { row, nth }, point))
        })
    }

    /// The greatest coordinates.
    pub(crate) fn extent(&self) -> Point {
        Point::bounds(self.rows.concat()).unwrap_or_default().1
    }

    /// Where a match of this figure lies, its upper or left end first.
    pub(crate) fn ends(&self, stick: Match) -> [Point; 2] {
        stick.ends().map(|name| self.rows[name.row][name.nth])
    }

    /// Each match, and whether it is one of `some`.
    pub(crate) fn among(&self, some: &[Match]) -> impl Iterator<Item = (Match, bool)> + use<'_> {
        let mut is_among = vec![false; self.matches.len()];
        for place in some
            .iter()
            .flat_map(|stick| self.matches.binary_search(stick))
        {
            is_among[place] = true;
        }
        self.matches.iter().copied().zip(is_among)
    }

    pub(crate) fn contains(&self, stick: Match) -> bool {
        self.matches.binary_search(&stick).is_ok()
    }
}

fn checked(side: usize, longest: usize) -> Result<i32> {
    if (1..=longest).contains(&side) {
        Ok(side as i32)
    } else {
        Err(Error::new(format!(
            "a side has 1 to {longest} matches, not {side}"
        )))
    }
}
