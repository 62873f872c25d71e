//! The fewest turns, and then the fewest moves, that split a part of cubes in two.
//!
//! A quarter turn about an axis of the grid keeps each cube in its layer, so it is a motion of
//! squares. Three sieves lead from all groups and pivots to the turns that are free, each dearer
//! than the one before: the faces that touch ([`pivots`]), each two pieces alone ([`judge`]), and
//! for what is left a search for a small shift on the way ([`detour`]). Whatever passes is proved
//! free along its whole way ([`sweep`]).

mod detour;
mod judge;
mod outline;
mod pivots;
mod search;
mod sweep;

pub use search::{Step, Turner};

/// A quarter turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Quarter {
    axis: u8,
    /// 1 takes the first axis of the plane to the second, and -1 goes the other way.
    sense: i8,
    /// In half cells, on the two axes of the plane. Both are even or both odd, as only the centre
    /// or a corner of a cell brings the grid back onto itself.
    pivot: [i32; 2],
}

/// The two axes across `axis`.
fn plane(axis: u8) -> [usize; 2] {
    [1, 2].map(|next| (usize::from(axis) + next) % 3)
}

impl Quarter {
    fn apply(self, mut cell: [i32; 3]) -> [i32; 3] {
        let ([u, v], [pivot_u, pivot_v]) = (plane(self.axis), self.pivot);
        let sense = i32::from(self.sense);
        (cell[u], cell[v]) = (
            (pivot_u - sense * (2 * cell[v] - pivot_v)) / 2,
            (pivot_v + sense * (2 * cell[u] - pivot_u)) / 2,
        );
        cell
    }

    /// The same turn, seen from `origin`.
    fn from(self, origin: [i32; 3]) -> Self {
        let across = plane(self.axis);
        let pivot = [0, 1].map(|at| self.pivot[at] - 2 * origin[across[at]]);
        Self { pivot, ..self }
    }
}
