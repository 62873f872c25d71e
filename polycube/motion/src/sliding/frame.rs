//! Positions packed into words.
//!
//! A position is how far each piece is from where it began, with the first piece held still so
//! that a shift of everything changes nothing. An offset gets just the bits that the sizes of the
//! pieces call for, so a six-piece burr fits in two words, and one addition slides three pieces.

use puzzle_core::grid::Grid;

use super::shapes::FIELD;
use super::{Body, PieceSet, Shapes, Slide};

#[derive(Default)]
pub(super) struct Frame<S> {
    pub part: S,
    /// The pieces but the first.
    movers: S,
    /// The bits of one coordinate.
    bits: u32,
    /// For each piece its word, its first bit there, and its place when all its bits are 0.
    fields: Vec<(usize, u32, i64)>,
    /// What a step along each axis adds to a field.
    steps: Vec<u64>,
    /// The position in which nothing has moved.
    pub start: Vec<u64>,
}

impl<S: PieceSet> Frame<S> {
    pub fn reset(&mut self, shapes: &Shapes, part: S, bodies: &[Body]) {
        (self.part, self.movers) = (part, part);
        self.movers.pop();
        // Cubes that still hold together lie within the sum of their lengths, and one more slide
        // at most doubles that. On other grids an axis runs along several coordinates.
        let span = |axis: usize| {
            part.iter()
                .map(move |at| shapes.size(bodies[at].shape)[axis])
        };
        let reach: i32 = (0..3).map(|axis| span(axis).sum()).max().unwrap_or(1);
        self.bits = match shapes.grid() {
            Grid::Cubes => (3 * reach).ilog2() + 2,
            _ => FIELD,
        };
        let bits = self.bits;
        let code = |offset: [i32; 3]| {
            let [x, y, z] = offset.map(i64::from);
            (x + (y << bits) + (z << (2 * bits))) as u64
        };
        self.steps.clear();
        (self.steps).extend((0..shapes.axes()).map(|axis| code(shapes.step(axis))));
        // No offset borrows from its neighbour, as 0 is the middle of its range.
        let zero = [1 << (bits - 1); 3];
        self.fields.resize(bodies.len(), (0, 0, 0));
        self.start.clear();
        let mut next = u64::BITS;
        for piece in self.movers.iter() {
            if next + 3 * bits > u64::BITS {
                self.start.push(0);
                next = 0;
            }
            let word = self.start.len() - 1;
            self.start[word] |= code(zero) << next;
            self.fields[piece] = (word, next, bodies[piece].place - Body::pack(zero));
            next += 3 * bits;
        }
    }

    /// Puts the bodies where a position has them.
    #[inline(always)]
    pub fn place(&self, position: &[u64], bodies: &mut [Body]) {
        let (bits, mask) = (self.bits, (1 << self.bits) - 1);
        for piece in self.movers.iter() {
            let (word, first, origin) = self.fields[piece];
            let code = position[word] >> first;
            let [x, y, z] = [code, code >> bits, code >> (2 * bits)].map(|field| field & mask);
            bodies[piece].place = origin.wrapping_add((x | y << FIELD | z << (2 * FIELD)) as i64);
        }
    }

    /// Visits the positions that sliding `set` up to `room` steps up an axis gives, while `visit`
    /// says to go on. `next` has the position to start from.
    #[inline(always)]
    pub fn slide(
        &self,
        next: &mut [u64],
        (set, axis, room): (S, usize, u16),
        mut visit: impl FnMut(&[u64], Slide<S>) -> bool,
    ) {
        // The first piece never moves: the others go the opposite way instead.
        let (pieces, sign) = match set & self.movers == set {
            true => (set, 1),
            false => (self.part & !set, -1),
        };
        let step = self.steps[axis].wrapping_mul(sign as u64);
        for steps in 1..i32::from(room) + 1 {
            for piece in pieces.iter() {
                let (word, first, _) = self.fields[piece];
                next[word] = next[word].wrapping_add(step << first);
            }
            let (axis, steps) = (axis as u8, sign * steps);
            let slide = Slide {
                pieces,
                axis,
                steps,
            };
            if !visit(next, slide) {
                break;
            }
        }
    }
}
