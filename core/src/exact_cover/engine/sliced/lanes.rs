//! Vectors of 512 one-bit lanes.
//!
//! Lane `8b + w` is bit `b` of word `w`. With that numbering, turning 512 words into 64 vectors
//! is eight independent 64 × 64 transposes, side by side.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::slate::Table;
use crate::bits;

pub const LANES: usize = 512;

/// One bit for each lane, in memory.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub(super) [u64; 8]);

impl Lanes {
    /// Lanes `0..count`.
    #[inline(always)]
    pub fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(((count + 7 - word) / 8) as u32)
        }))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn of<S: Simd>(vector: u64x8<S>) -> Self {
        Self(vector.to_array())
    }

    #[inline(always)]
    pub fn words(&self) -> [u64; 8] {
        self.0
    }

    #[inline(always)]
    pub fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The lanes that are set, in no useful order.
    pub fn lanes(self) -> impl Iterator<Item = usize> {
        let words = self.0.into_iter().enumerate();
        words.flat_map(|(index, word)| bits(word).map(move |bit| 8 * bit + index))
    }
}

#[inline(always)]
pub fn any<S: Simd>(vector: u64x8<S>) -> bool {
    if S::u64s::LEN < 8 {
        let (low, high) = vector.split();
        let (low, high) = (low | high).split();
        let [low, high] = (low | high).to_array();
        return low | high != 0;
    }
    !vector.simd_eq(0).all_true()
}

/// The lanes that are set in any of the listed vectors.
#[inline(always)]
pub fn union<S: Simd>(simd: S, vectors: &Table, indices: &[u16]) -> u64x8<S> {
    let mut union = u64x8::splat(simd, 0);
    for &index in indices {
        union |= vectors[usize::from(index)].load(simd);
    }
    union
}

/// Undoes [`transpose`], for as many `words` as there are. Missing planes count as 0.
pub fn untranspose<'a>(level: Level, planes: impl Iterator<Item = &'a Lanes>, words: &mut [u64]) {
    let (mut rows, mut turned) = ([0; LANES], [Lanes::default(); 64]);
    for (row, plane) in rows.as_chunks_mut().0.iter_mut().zip(planes) {
        *row = plane.words();
    }
    dispatch!(level, simd => transpose(simd, &rows, &mut turned));
    let (whole, rest) = words.as_chunks_mut();
    rest.copy_from_slice(&turned[whole.len() % 64].words()[..rest.len()]);
    (whole.iter_mut().zip(&turned)).for_each(|(words, row)| *words = row.words());
}

/// Lane `i` of `planes[b]` becomes bit `b` of `words[i]`.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, words: &[u64; LANES], planes: &mut [Lanes; 64]) {
    let (rows, _) = words.as_chunks::<8>();
    let mut block = [u64x8::splat(simd, 0); 8];
    for column in 0..8 {
        for row in 0..8 {
            block[row] = u64x8::load_array_ref(simd, &rows[8 * row + column]);
        }
        exchange::<S, 8>(
            &mut block,
            [
                0x0000_0000_FFFF_FFFF,
                0x0000_FFFF_0000_FFFF,
                0x00FF_00FF_00FF_00FF,
            ],
        );
        for row in 0..8 {
            planes[8 * row + column] = Lanes::of(block[row]);
        }
    }
    for planes in planes.as_chunks_mut::<8>().0 {
        for row in 0..8 {
            block[row] = planes[row].load(simd);
        }
        exchange::<S, 1>(
            &mut block,
            [
                0x0F0F_0F0F_0F0F_0F0F,
                0x3333_3333_3333_3333,
                0x5555_5555_5555_5555,
            ],
        );
        for row in 0..8 {
            planes[row] = Lanes::of(block[row]);
        }
    }
}

/// Three of the six rounds of a transpose: those that move bits by 4, 2 and 1 times `UNIT`.
#[inline(always)]
fn exchange<S: Simd, const UNIT: u32>(block: &mut [u64x8<S>; 8], masks: [u64; 3]) {
    macro_rules! round {
        ($mask:expr, $apart:literal, $($row:literal)*) => {$(
            let (low, high) = (block[$row], block[$row + $apart]);
            block[$row] = low & $mask | (high << ($apart * UNIT)) & !$mask;
            block[$row + $apart] = (low >> ($apart * UNIT)) & $mask | high & !$mask;
        )*};
    }
    round!(masks[0], 4, 0 1 2 3);
    round!(masks[1], 2, 0 1 4 5);
    round!(masks[2], 1, 0 2 4 6);
}
