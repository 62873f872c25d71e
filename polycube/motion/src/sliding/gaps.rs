//! The gaps between two bodies, remembered.
//!
//! They depend only on the two shapes and on where one stands relative to the other, and the same
//! cases recur from position to position and from assembly to assembly. So answers are kept in a
//! table where a new one overwrites an old one.

use super::{Body, Shapes};

/// The gap where nothing is in the way.
pub const OPEN: u16 = u16::MAX;
/// Axes are taken in bundles of this many, since their two directions fill a vector register.
pub(super) const BUNDLE: usize = 4;
pub(super) const LANES: usize = 2 * BUNDLE;

/// The table grows with its misses, so that a short job does not pay for a large one.
const TABLE_BITS: std::ops::RangeInclusive<u32> = 9..=17;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Slot {
    /// The two shapes, never 0 once filled, and the shift between them.
    key: (u64, i64),
    gaps: [u16; LANES],
}

pub(super) struct Gaps {
    bundle: usize,
    table: Vec<Slot>,
    bits: u32,
    misses: usize,
}

impl Gaps {
    pub fn new(bundle: usize) -> Self {
        let bits = *TABLE_BITS.start();
        Self {
            bundle,
            table: vec![Slot::default(); 1 << bits],
            bits,
            misses: 0,
        }
    }

    /// The steps that `a` can slide in each direction before it meets `b`.
    #[inline(always)]
    pub fn between(&mut self, shapes: &Shapes, a: Body, b: Body) -> [u16; LANES] {
        let pair = u64::from(a.shape + 1) << 32 | u64::from(b.shape);
        let key = (pair, b.place - a.place);
        let slot = &self.table[self.slot(key)];
        match slot.key == key {
            true => slot.gaps,
            false => self.measure(shapes, key),
        }
    }

    #[inline(always)]
    fn slot(&self, (pair, shift): (u64, i64)) -> usize {
        let hash = (pair.wrapping_mul(0xd6e8_feb8_6659_fd93))
            .wrapping_add((shift as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        (hash >> (64 - self.bits)) as usize
    }

    #[inline(never)]
    fn measure(&mut self, shapes: &Shapes, key: (u64, i64)) -> [u16; LANES] {
        let (a, b, shift) = ((key.0 >> 32) as u32 - 1, key.0 as u32, Body::unpack(key.1));
        let mut gaps = [OPEN; LANES];
        let axes = BUNDLE * self.bundle..shapes.axes();
        for (lanes, axis) in gaps.as_chunks_mut().0.iter_mut().zip(axes) {
            *lanes = shapes.gaps(a, b, shift, axis);
        }
        self.misses += 1;
        if self.bits < *TABLE_BITS.end() && self.misses > self.table.len() / 2 {
            self.bits += 2;
            let old = std::mem::replace(&mut self.table, vec![Slot::default(); 1 << self.bits]);
            for known in old {
                let slot = self.slot(known.key);
                self.table[slot] = known;
            }
        }
        let slot = self.slot(key);
        self.table[slot] = Slot { key, gaps };
        gaps
    }
}
