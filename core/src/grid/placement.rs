//! Every way to lay a piece in a region.

use super::{Cell, Freedom, Motion, Shape};

/// A piece in a region.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// What takes the piece there.
    pub motion: Motion,
    /// The places of the region that it covers, ascending.
    pub places: Vec<usize>,
}

impl<T> Shape<T> {
    /// Each way to lay `piece` on this shape's cells, whatever their marks, orientation by
    /// orientation.
    ///
    /// # Panics
    /// If the grids differ.
    pub fn placements<'a, U: Clone + Ord + 'a>(
        &'a self,
        piece: &Shape<U>,
        freedom: Freedom,
    ) -> impl Iterator<Item = Placement> + use<'a, T, U> {
        let orientations = piece.orientations(freedom).into_iter();
        orientations.flat_map(move |(turn, pose)| {
            let laid = self.shifts(&pose).filter_map(|shift| {
                let cells = pose.cells().iter();
                let places = cells.map(|&cell| self.place(cell + shift));
                Some(Placement {
                    places: places.collect::<Option<_>>()?,
                    motion: Motion {
                        shift: turn.shift + shift,
                        ..turn
                    },
                })
            });
            laid.collect::<Vec<_>>()
        })
    }

    /// The translations that put the first cell of `piece` on a cell of this shape and keep it
    /// within the box around this shape, in reading order. Every placement is among them.
    ///
    /// # Panics
    /// If the grids differ.
    pub fn shifts<U>(&self, piece: &Shape<U>) -> impl Iterator<Item = Cell> + use<'_, T, U> {
        assert_eq!(self.grid(), piece.grid(), "the shapes are on one grid");
        let lattice = self.grid().lattice();
        let ((floor, ceiling), (low, high)) = (self.bounds(), piece.bounds());
        let (least, most) = (floor - low, ceiling - high);
        let first = piece.cells().first().copied();
        self.cells().iter().filter_map(move |&anchor| {
            let shift = anchor - first?;
            let within = |axis| (least[axis] <= shift[axis]) & (shift[axis] <= most[axis]);
            (within(0) & within(1) & within(2) && lattice.kind(anchor) == lattice.kind(first?))
                .then_some(shift)
        })
    }
}
