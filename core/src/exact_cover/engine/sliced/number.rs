//! Arithmetic in every lane at once. A number is a few vectors, one for each binary digit, and
//! counting is a tree of carry-save adders.

use fearless_simd::{prelude::*, u64x8};

use super::{lanes::Lanes, slate::Table};

/// A count with this many digits is rough: in a list of at least so many vectors, it takes four
/// that lie far apart as one. It is 0 only where it should be, and near the truth if few are set.
pub const ROUGH: usize = 5;
pub const ROUGH_FROM: usize = 32;

/// A number in each lane. The top digit sticks once it is set, so a sum that overflows stays large.
#[derive(Clone, Copy)]
pub struct Number<S: Simd, const DIGITS: usize>(pub [u64x8<S>; DIGITS]);

impl<S: Simd, const DIGITS: usize> Number<S, DIGITS> {
    /// In each lane, how many of the listed vectors have it set.
    #[inline(always)]
    pub fn count(simd: S, vectors: &Table, list: &[[u16; 4]]) -> Self {
        if DIGITS <= ROUGH {
            return Self(count(simd, vectors, list, 0));
        }
        // All 512 lanes of so many digits do not fit in narrow registers, so they go in turns.
        let (mut digits, width) = ([Lanes::default(); DIGITS], S::u64s::LEN);
        for word in (0..8).step_by(width) {
            let part: [S::u64s; DIGITS] = count(simd, vectors, list, word);
            for digit in 0..DIGITS {
                part[digit].store_slice(&mut digits[digit].0[word..word + width]);
            }
        }
        let mut sum = Self([u64x8::splat(simd, 0); DIGITS]);
        for (sum, digit) in sum.0.iter_mut().zip(&digits) {
            *sum = digit.load(simd);
        }
        sum
    }

    /// Subtracts the number whose digits are the complements of `planes`, and stops at zero.
    #[inline(always)]
    pub fn subtract_complement(&mut self, simd: S, planes: &[Lanes]) {
        let mut borrow = u64x8::splat(simd, 0);
        for digit in 0..DIGITS {
            let other = match planes.get(digit) {
                Some(plane) => !plane.load(simd),
                None => u64x8::splat(simd, 0),
            };
            let old = self.0[digit];
            self.0[digit] = old ^ other ^ borrow;
            borrow = !old & other | (!old | other) & borrow;
        }
        for digit in &mut self.0 {
            *digit &= !borrow;
        }
    }

    /// The lanes whose number is at least `2^digit`.
    #[inline(always)]
    pub fn reaches(&self, digit: usize) -> u64x8<S> {
        let mut lanes = self.0[DIGITS - 1];
        for higher in digit..DIGITS - 1 {
            lanes |= self.0[higher];
        }
        lanes
    }

    /// The lanes in which this is less than `other`.
    #[inline(always)]
    pub fn below(&self, other: &Self) -> u64x8<S> {
        let mut less = !self.0[0] & other.0[0];
        for digit in 1..DIGITS {
            let (own, other) = (self.0[digit], other.0[digit]);
            less = !own & other | (!own | other) & less;
        }
        less
    }

    #[inline(always)]
    pub fn replace(&mut self, lanes: u64x8<S>, other: &Self) {
        for digit in 0..DIGITS {
            self.0[digit] = self.0[digit] & !lanes | other.0[digit] & lanes;
        }
    }
}

/// The binary digits of how many of the listed vectors have each lane set, for the lanes of one `V`
/// from `word` on. The top digit sticks once it is set.
#[inline(always)]
fn count<S: Simd, V: SimdInt<S, Element = u64>, const DIGITS: usize>(
    simd: S,
    vectors: &Table,
    mut list: &[[u16; 4]],
    word: usize,
) -> [V; DIGITS] {
    let mut sum = [V::splat(simd, 0); DIGITS];
    if DIGITS == ROUGH && 4 * list.len() >= ROUGH_FROM {
        let quarter = list.len() / 4;
        let part = |part: usize| &list[part * quarter..][..quarter];
        let parts = [part(0), part(1), part(2), part(3)];
        for first in 0..quarter {
            let mut unions = [V::splat(simd, 0); 4];
            for part in parts {
                let loaded: [V; 4] = load(simd, vectors, &part[first], word);
                for (union, vector) in unions.iter_mut().zip(loaded) {
                    *union |= vector;
                }
            }
            let fours = add_four(&mut sum, unions);
            carry(&mut sum, 2, fours);
        }
        list = &list[4 * quarter..];
    }
    // A carry runs through all the higher digits, so with many of those it should come seldom.
    while DIGITS > ROUGH
        && let [a, b, c, d, rest @ ..] = list
    {
        let (a, b) = (
            add_four(&mut sum, load(simd, vectors, a, word)),
            add_four(&mut sum, load(simd, vectors, b, word)),
        );
        let low = add_pair(&mut sum[2], a, b);
        let (c, d) = (
            add_four(&mut sum, load(simd, vectors, c, word)),
            add_four(&mut sum, load(simd, vectors, d, word)),
        );
        let high = add_pair(&mut sum[2], c, d);
        let sixteens = add_pair(&mut sum[3], low, high);
        carry(&mut sum, 4, sixteens);
        list = rest;
    }
    for four in list {
        let fours = add_four(&mut sum, load(simd, vectors, four, word));
        carry(&mut sum, 2, fours);
    }
    sum
}

#[inline(always)]
fn load<S: Simd, V: SimdInt<S, Element = u64>>(
    simd: S,
    vectors: &Table,
    four: &[u16; 4],
    word: usize,
) -> [V; 4] {
    let mut loaded = [V::splat(simd, 0); 4];
    for (vector, &index) in loaded.iter_mut().zip(four) {
        *vector = V::from_slice(simd, &vectors[usize::from(index)].0[word..word + V::LEN]);
    }
    loaded
}

/// Adds four vectors to the two lowest digits, and returns the carry.
#[inline(always)]
fn add_four<S: Simd, V: SimdInt<S>, const DIGITS: usize>(
    sum: &mut [V; DIGITS],
    loaded: [V; 4],
) -> V {
    let low = add_pair(&mut sum[0], loaded[0], loaded[1]);
    let high = add_pair(&mut sum[0], loaded[2], loaded[3]);
    match DIGITS {
        2 => low | high,
        _ => add_pair(&mut sum[1], low, high),
    }
}

/// Adds two vectors to one digit, and returns the carry.
#[inline(always)]
fn add_pair<S: Simd, V: SimdInt<S>>(digit: &mut V, a: V, b: V) -> V {
    let old = *digit;
    if S::u64s::LEN == 8 {
        // AVX-512 has one instruction for any function of three bits.
        *digit = old ^ a ^ b;
        return old & a | (old | a) & b;
    }
    let odd = a ^ b;
    *digit = old ^ odd;
    a & b | old & odd
}

#[inline(always)]
fn carry<S: Simd, V: SimdInt<S>, const DIGITS: usize>(
    sum: &mut [V; DIGITS],
    into: usize,
    mut carry: V,
) {
    for digit in &mut sum[into.min(DIGITS - 1)..DIGITS - 1] {
        (*digit, carry) = (*digit ^ carry, *digit & carry);
    }
    sum[DIGITS - 1] |= carry;
}
