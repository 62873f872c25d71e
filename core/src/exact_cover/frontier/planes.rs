//! Tests on 512 states at once. As in the bitset engine they are transposed, so that each bit of a
//! state becomes a *plane* with a lane for each state.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::screen::Check;
use crate::{
    bits,
    exact_cover::engine::{LANES, Lanes, any, transpose},
};

#[derive(Default)]
pub struct Planes {
    column: Vec<u64>,
    /// The lanes that hold a state.
    all: Lanes,
    bits: Vec<Lanes>,
    /// By way of a screen.
    blocked: Vec<Lanes>,
    gathered: Vec<Lanes>,
}

impl Planes {
    /// Takes the first states, each a word longer than the `bias` that is added to it, and finds
    /// where they block these `ways`.
    pub fn load(&mut self, simd: Level, states: &[u64], bias: &[u64], ways: &[Vec<u16>]) {
        let states = states.chunks_exact(bias.len() + 1);
        self.all = Lanes::first(LANES.min(states.len()));
        self.column.resize(LANES, 0);
        self.bits.resize(64 * bias.len(), Lanes::default());
        for (word, (planes, bias)) in self.bits.chunks_mut(64).zip(bias).enumerate() {
            let lanes = self.column.iter_mut().zip(states.clone());
            lanes.for_each(|(lane, state)| *lane = state[word] + bias);
            transpose_words(simd, &self.column, planes);
        }
        self.blocked.resize(ways.len(), Lanes::default());
        dispatch!(simd, simd => for (blocked, way) in self.blocked.iter_mut().zip(ways) {
            *blocked = Lanes::of(any_of(simd, &self.bits, way));
        });
    }

    /// The states that leave the item of `check` stranded.
    pub fn stranded(&self, simd: Level, check: &Check) -> Lanes {
        dispatch!(simd, simd => Lanes::of(self.strand(simd, self.all.load(simd), check)))
    }

    /// The states that have the bit `on` and all the bits `off`, and leave no item stranded.
    pub fn fitting(&self, simd: Level, on: Option<usize>, off: &[u16], checks: &[Check]) -> Lanes {
        dispatch!(simd, simd => {
            let mut fits = self.all.load(simd) & !any_of(simd, &self.bits, off);
            if let Some(bit) = on {
                fits &= self.bits[bit].load(simd);
            }
            for check in checks {
                fits &= !self.strand(simd, fits, check);
            }
            Lanes::of(fits)
        })
    }

    #[inline(always)]
    fn strand<S: Simd>(&self, simd: S, among: u64x8<S>, check: &Check) -> u64x8<S> {
        let mut stranded = among & !self.bits[check.bit].load(simd);
        // The first ways test the fewest bits, and most often settle it.
        for ways in check.ways.chunks(8) {
            if !any(stranded) {
                break;
            }
            for &way in ways {
                stranded &= self.blocked[way as usize].load(simd);
            }
        }
        stranded
    }

    /// Makes a word for each state of some of its `bits`, for [`gathered`](Self::gathered).
    pub fn gather(&mut self, simd: Level, bits: &[usize]) {
        self.column.fill(0);
        for (row, &bit) in self.column.as_chunks_mut().0.iter_mut().zip(bits) {
            *row = self.bits[bit].words();
        }
        self.gathered.resize(64, Lanes::default());
        transpose_words(simd, &self.column, &mut self.gathered);
    }

    /// By lane.
    pub fn gathered(&self) -> &[u64; LANES] {
        bytemuck::cast_slice(&self.gathered)
            .first_chunk()
            .expect("the bits are gathered")
    }
}

fn transpose_words(simd: Level, words: &[u64], planes: &mut [Lanes]) {
    let words = words.first_chunk().expect("there is a word for each lane");
    let planes = planes
        .first_chunk_mut()
        .expect("there is a plane for each bit");
    dispatch!(simd, simd => transpose(simd, words, planes));
}

#[inline(always)]
fn any_of<S: Simd>(simd: S, planes: &[Lanes], places: &[u16]) -> u64x8<S> {
    let mut found = u64x8::splat(simd, 0);
    for &place in places {
        found |= planes[usize::from(place)].load(simd);
    }
    found
}

/// Shows `visit` each lane that is set.
#[inline(always)]
pub fn for_lanes(lanes: Lanes, mut visit: impl FnMut(usize)) {
    for (index, word) in lanes.words().into_iter().enumerate() {
        for bit in bits(word) {
            visit((8 * bit + index) % LANES);
        }
    }
}
