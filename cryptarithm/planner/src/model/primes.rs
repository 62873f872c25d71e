//! Primality of big integers: Miller–Rabin to the first 13 prime bases, which is a proof below
//! 3.3 × 10²⁴, and beyond that a strong Lucas test as well. Together they include the Baillie–PSW
//! test, which no known composite passes.

use cryptarithm_language::limits::{PRIME_BITS, TooLarge};
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{One, Zero};

const BASES: [u32; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
/// The least composite that passes all of [`BASES`] (Sorenson and Webster, 2015).
const PROVED_BELOW: u128 = 3_317_044_064_679_887_385_961_981;

pub(crate) fn is_prime(n: &BigInt) -> Result<bool, TooLarge> {
    if n.sign() != Sign::Plus || n.is_one() {
        return Ok(false);
    }
    if let Some(&factor) = BASES.iter().find(|&&base| (n % base).is_zero()) {
        return Ok(*n == factor.into());
    }
    if n.bits() > PRIME_BITS {
        return Err(TooLarge::Prime);
    }
    let is_proved = *n < PROVED_BELOW.into();
    Ok(BASES.iter().all(|&base| miller_rabin(n, base)) && (is_proved || strong_lucas(n)))
}

fn miller_rabin(n: &BigInt, base: u32) -> bool {
    let last: BigInt = n - 1;
    let twos = last.trailing_zeros().unwrap_or(0);
    let mut power = BigInt::from(base).modpow(&(&last >> twos), n);
    if power.is_one() {
        return true;
    }
    for _ in 0..twos {
        if power == last {
            return true;
        }
        power = &power * &power % n;
    }
    false
}

/// With Selfridge's parameters, for an odd `n` with no small factor.
fn strong_lucas(n: &BigInt) -> bool {
    if n.sqrt().pow(2) == *n {
        return false;
    }
    let mut d: i64 = 5;
    while jacobi(&d.into(), n) != -1 {
        d = -(d + 2 * d.signum());
    }
    let q = BigInt::from((1 - d) / 4);
    let halve = |x: BigInt| (if x.is_odd() { x + n } else { x } >> 1_u8).mod_floor(n);
    let next: BigInt = n + 1;
    let twos = next.trailing_zeros().unwrap_or(0);
    let (mut u, mut v, mut q_power) = (BigInt::one(), BigInt::one(), q.mod_floor(n));
    for bit in (twos..next.bits() - 1).rev() {
        (u, v) = (&u * &v % n, (&v * &v - &q_power * 2_u8).mod_floor(n));
        q_power = &q_power * &q_power % n;
        if next.bit(bit) {
            (u, v) = (halve(&u + &v), halve(&u * d + &v));
            q_power = (q_power * &q).mod_floor(n);
        }
    }
    for _ in 0..twos {
        if u.is_zero() || v.is_zero() {
            return true;
        }
        v = (&v * &v - &q_power * 2_u8).mod_floor(n);
        q_power = &q_power * &q_power % n;
    }
    false
}

fn jacobi(a: &BigInt, n: &BigInt) -> i8 {
    let (mut a, mut n, mut sign) = (a.mod_floor(n), n.clone(), 1);
    while let Some(twos) = a.trailing_zeros() {
        a >>= twos;
        if twos % 2 == 1 && n.bit(1) != n.bit(2) {
            sign = -sign;
        }
        if a.bit(1) && n.bit(1) {
            sign = -sign;
        }
        (a, n) = (&n % &a, a);
    }
    if n.is_one() { sign } else { 0 }
}
