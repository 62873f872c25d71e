//! The checker's own test for primes: trial division, then Miller–Rabin to 25 bases.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use crate::limits::{PRIME_BITS, TooLarge};

/// Whether a verdict of "prime" is a proof: no smaller composite passes the first 13 prime bases
/// (Sorenson and Webster, 2015).
pub(crate) fn is_proved(n: &BigInt) -> bool {
    *n < 3_317_044_064_679_887_385_961_981_u128.into()
}

pub(super) fn is_prime(n: &BigInt) -> Result<bool, TooLarge> {
    let by_trial = |n: u32| n > 1 && (2..=n.isqrt()).all(|factor| !n.is_multiple_of(factor));
    if n.bits() <= 24 || *n < BigInt::ZERO {
        return Ok(n.try_into().is_ok_and(by_trial));
    }
    let bases = || (2..100).filter(|&base| by_trial(base));
    if bases().any(|base| (n % base).is_zero()) {
        return Ok(false);
    }
    if n.bits() > PRIME_BITS {
        return Err(TooLarge::Prime);
    }
    let last: BigInt = n - 1;
    let twos = last.trailing_zeros().unwrap_or(0);
    // The first five bases are a proof below 2.1 × 10¹².
    Ok(bases()
        .take(if n.bits() <= 40 { 5 } else { 25 })
        .all(|base| {
            let first = BigInt::from(base).modpow(&(&last >> twos), n);
            let squares = std::iter::successors(Some(first.clone()), |x| Some(x * x % n));
            first.is_one() || squares.take(twos as usize).any(|x| x == last)
        }))
}
