//! For each two pieces and each offset between them, how many of their cells overlap.
//!
//! A cell that changes hands changes one count for each other cell. Whether two pieces touch in a
//! position is then one look at the table, with no look at a cell.

use itertools::Itertools;

use super::blank::{Blank, HOLE, MAX_PIECES};

/// How far a piece is from its place.
pub(super) type Offset = [i8; 3];

/// Beyond the furthest overlap there are this many zeros each way, so that an offset can be clamped
/// and its neighbours read with no test.
const MARGIN: i32 = 3;

pub(super) struct Overlaps {
    /// The offsets at which anything can overlap are less than these.
    pub sides: [i32; 3],
    pub strides: [usize; 3],
    /// The place of offset 0 within a table.
    middle: usize,
    /// Each cell as a place, so that two differ by the place of the offset between them.
    places: Vec<usize>,
    owners: Vec<u8>,
    /// Where the table of two pieces starts. It is by the offset of the greater from the lesser.
    /// A piece with itself, and a hole with anything, share one that is never read.
    tables: [[usize; MAX_PIECES + 1]; MAX_PIECES + 1],
    counts: Vec<u16>,
}

impl Overlaps {
    pub fn new(blank: &Blank, owners: &[u8]) -> Self {
        let [x, y, z] = blank
            .sides
            .map(|side| (2 * (side - 1 + MARGIN) + 1) as usize);
        let (strides, size) = ([1, x, x * y], x * y * z);
        let (mut tables, mut used) = ([[0; _]; _], size);
        for [a, b] in (0..blank.pieces()).array_combinations() {
            (tables[a][b], tables[b][a], used) = (used, used, used + size);
        }
        let place = |cell: &[i32; 3]| (0..3).map(|at| cell[at] as usize * strides[at]).sum();
        let mut overlaps = Self {
            sides: blank.sides,
            strides,
            middle: size / 2,
            places: blank.cells.iter().map(place).collect(),
            owners: vec![HOLE; owners.len()],
            tables,
            counts: vec![0; used],
        };
        (0..)
            .zip(owners)
            .for_each(|(cell, &owner)| overlaps.give(cell, owner));
        overlaps
    }

    pub fn give(&mut self, cell: u16, to: u8) {
        let from = std::mem::replace(&mut self.owners[usize::from(cell)], HOLE);
        let here = self.places[usize::from(cell)];
        for (owner, change) in [(from, u16::MAX), (to, 1)] {
            let tables = &self.tables[usize::from(owner)];
            for (&other, &there) in self.owners.iter().zip(&self.places) {
                let (plus, minus) = if owner > other {
                    (there, here)
                } else {
                    (here, there)
                };
                let count =
                    &mut self.counts[tables[usize::from(other)] + self.middle + plus - minus];
                *count = count.wrapping_add(change);
            }
        }
        self.owners[usize::from(cell)] = to;
    }

    /// Where the count is for piece `a` at `offset` from the lesser piece `b`.
    #[inline(always)]
    pub fn locate(&self, a: usize, b: usize, offset: [i32; 3]) -> usize {
        (0..3).fold(self.tables[a][b] + self.middle, |place, axis| {
            let reach = self.sides[axis] + MARGIN - 2;
            let along = offset[axis].max(-reach).min(reach) as isize;
            place.wrapping_add_signed(along * self.strides[axis] as isize)
        })
    }

    #[inline(always)]
    pub fn count(&self, place: usize) -> u16 {
        self.counts[place]
    }

    /// The overlaps, added up, that piece `a` at `offset` from the lesser `b` would go through if it
    /// were pulled out in each direction.
    pub fn in_the_way(&self, a: usize, b: usize, offset: [i32; 3]) -> [u32; 6] {
        let mut sums = [0; 6];
        for axis in 0..3 {
            let mut across = offset;
            across[axis] = 1 - self.sides[axis];
            let first = self.locate(a, b, across);
            for step in 0..2 * self.sides[axis] - 1 {
                let count = self.counts[first + step as usize * self.strides[axis]];
                let is_ahead = across[axis] + step > offset[axis];
                sums[2 * axis] += u32::from(count) * u32::from(is_ahead);
                sums[2 * axis + 1] += u32::from(count) * u32::from(!is_ahead);
            }
        }
        sums
    }

    /// The steps, up to `most`, that piece `a` at `offset` from the lesser `b` can go up an axis,
    /// or down it. The first is known to be free.
    #[inline(always)]
    pub fn room(
        &self,
        (a, b): (usize, usize),
        mut offset: [i32; 3],
        (axis, sign): (usize, i32),
        most: i32,
    ) -> i32 {
        let (side, start) = (self.sides[axis], sign * offset[axis]);
        offset[axis] = 0;
        let (line, stride) = (
            self.locate(a, b, offset),
            sign as isize * self.strides[axis] as isize,
        );
        let mut ahead = (start + 2).max(1 - side)..side.min(start + most + 1);
        let met =
            ahead.find(|&at| self.counts[line.wrapping_add_signed(at as isize * stride)] != 0);
        met.map_or(most, |at| at - start - 1)
    }
}
