//! Exactly fair choices. The usual range sampling accepts a bias of 2⁻⁶⁴ or so to avoid a loop; a
//! sampler that is called exact can't, and its output must not change with a dependency's version.

use rand::Rng;

/// A uniform number below `bound`, by Lemire's multiply-and-reject.
#[inline]
pub fn below(rng: &mut impl Rng, bound: usize) -> usize {
    debug_assert!(bound > 0 && u32::try_from(bound).is_ok());
    let bound = bound as u32;
    loop {
        let product = u64::from(rng.next_u32()) * u64::from(bound);
        if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
            return (product >> 32) as usize;
        }
    }
}

/// [`below`] for a 64-bit bound.
#[inline]
pub fn below_u64(rng: &mut impl Rng, bound: u64) -> u64 {
    loop {
        let product = u128::from(rng.next_u64()) * u128::from(bound);
        if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
            return (product >> 64) as u64;
        }
    }
}

/// A uniform number from 0 up to, but not including, 1.
pub fn fraction(rng: &mut impl Rng) -> f64 {
    (rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// Puts `items` in a uniformly random order.
#[inline]
pub fn shuffle<T>(rng: &mut impl Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, below(rng, last + 1));
    }
}

/// The numbers below `length` in a uniformly random order, at the front of an array.
#[inline]
pub fn order<const N: usize>(rng: &mut impl Rng, length: usize) -> [u8; N] {
    let mut numbers = std::array::from_fn(|number| number as u8);
    shuffle(rng, &mut numbers[..length]);
    numbers
}

/// The position of a uniformly chosen set bit.
pub fn bit(rng: &mut impl Rng, mut mask: u32) -> usize {
    for _ in 0..below(rng, mask.count_ones() as usize) {
        mask &= mask - 1;
    }
    mask.trailing_zeros() as usize
}

/// The number of orders of `n` things, for `n` up to 34.
pub fn factorial(n: usize) -> u128 {
    (1..=n as u128).product()
}
