//! Operations on two whole numbers: on ranges, in `i128`, and at any size.

use std::borrow::Cow;

use cryptarithm_language::{
    functions::Function,
    interval::{EXACT, Interval, SLACK},
    limits::{MODULAR_BITS, TooLarge, VALUE_BITS},
};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Power,
    /// With the sign of the divisor, and 0 if that is 0.
    Modulo,
    /// Rounded down, and 0 if the divisor is 0.
    Quotient,
    Max,
    /// True division.
    Ratio,
    /// One with arithmetic of its own.
    Call(Function),
}

impl Binary {
    /// The values that operands in these ranges can give. If `whole`, all three are whole.
    pub(crate) fn range(self, a: Interval, b: Interval, whole: bool) -> Interval {
        let rounded = match self {
            Self::Add => Interval::new(a.low + b.low, a.high + b.high),
            Self::Subtract => Interval::new(a.low - b.high, a.high - b.low),
            Self::Multiply => a.corners(b, |x, y| if x == 0.0 || y == 0.0 { 0.0 } else { x * y }),
            Self::Max => Interval::new(a.low.max(b.low), a.high.max(b.high)),
            Self::Call(function) => {
                let own = function.arithmetic();
                let bounds = (own.bounds)(a, b);
                match (a.point(), b.point()) {
                    (Some(x), Some(y)) if bounds.magnitude() < EXACT && self.takes(a) => {
                        Interval::at((own.small)(x.into(), y.into()) as i64)
                    }
                    _ => bounds,
                }
            }
            Self::Ratio => return a.ratio(b),
            Self::Quotient => return a.quotient(b),
            Self::Modulo => return a.modulo(b),
            Self::Power => return a.power(b, whole),
        };
        rounded.widened(SLACK, whole)
    }

    /// Whether every first operand in the range is within the limit of a function.
    pub(crate) fn takes(self, a: Interval) -> bool {
        let Self::Call(function) = self else {
            return true;
        };
        a.magnitude() < (1_u128 << function.arithmetic().bits.min(127)) as f64
    }

    /// The result in a small node.
    #[inline]
    pub(crate) fn small(self, a: i128, b: i128) -> i128 {
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            _ => self.small_slow(a, b),
        }
    }

    /// Kept apart, so that the loops around [`Self::small`] stay tight.
    #[inline(never)]
    fn small_slow(self, a: i128, b: i128) -> i128 {
        match self {
            // A small result with a large exponent has a base of 0, 1 or -1.
            Self::Power => a.wrapping_pow(if b < 128 {
                b as u32
            } else {
                128 + (b & 1) as u32
            }),
            Self::Call(function) => (function.arithmetic().small)(a, b),
            Self::Max => a.max(b),
            _ if b == 0 => 0,
            Self::Modulo => a.mod_floor(&b),
            _ => Integer::div_floor(&a, &b),
        }
    }

    /// The result in any whole node.
    pub(crate) fn big(self, a: &BigInt, b: &BigInt) -> Result<BigInt, TooLarge> {
        within_limit(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Power if b.is_zero() => BigInt::one(),
            Self::Power if a.bits() <= 1 && b.is_even() => a.abs(),
            Self::Power if a.bits() <= 1 => a.clone(),
            Self::Power => {
                let exponent = b
                    .to_u32()
                    .filter(|&e| u64::from(e) * (a.bits() - 1) <= VALUE_BITS);
                a.pow(exponent.ok_or(TooLarge::Value)?)
            }
            Self::Call(function) => match function.arithmetic() {
                own if a.bits() > own.bits => {
                    return Err(TooLarge::Argument(function.name(), own.bits));
                }
                own => (own.big)(a.clone(), b.clone()),
            },
            Self::Max => a.max(b).clone(),
            _ if b.is_zero() => BigInt::ZERO,
            Self::Modulo => a.mod_floor(b),
            Self::Quotient | Self::Ratio => a.div_floor(b),
        })
    }
}

pub(crate) fn within_limit(value: BigInt) -> Result<BigInt, TooLarge> {
    if value.bits() > VALUE_BITS {
        Err(TooLarge::Value)
    } else {
        Ok(value)
    }
}

/// A power waits until it is used, since its remainder can be found without it.
pub(super) enum Lazy {
    Value(BigInt),
    Power(BigInt, BigInt),
}

impl Lazy {
    pub(super) fn get(&self) -> Result<Cow<'_, BigInt>, TooLarge> {
        match self {
            Self::Value(value) => Ok(Cow::Borrowed(value)),
            Self::Power(base, exponent) => Binary::Power.big(base, exponent).map(Cow::Owned),
        }
    }

    pub(super) fn apply(&self, operation: Binary, right: &BigInt) -> Result<Self, TooLarge> {
        Ok(match (self, operation) {
            (_, Binary::Power) => Self::Power(self.get()?.into_owned(), right.clone()),
            (_, Binary::Modulo) if right.is_zero() => Self::Value(BigInt::ZERO),
            (Self::Power(base, exponent), Binary::Modulo)
                if exponent.is_positive() && exponent.bits().max(right.bits()) <= MODULAR_BITS =>
            {
                Self::Value(match (base.to_i64(), exponent.to_i128(), right.to_i32()) {
                    (Some(base), Some(exponent), Some(modulus)) => {
                        let modulus = i64::from(modulus);
                        power_modulo(base, exponent, modulus.abs())
                            .mod_floor(&modulus)
                            .into()
                    }
                    _ => base.modpow(exponent, right),
                })
            }
            _ => Self::Value(operation.big(&*self.get()?, right)?),
        })
    }
}

/// `base ^ exponent` up to a multiple of `modulus`, which is at most 2³¹.
pub(crate) fn power_modulo(base: i64, mut exponent: i128, modulus: i64) -> i64 {
    let (mut base, mut power) = (base % modulus, 1);
    while exponent > 0 {
        if exponent & 1 == 1 {
            power = power * base % modulus;
        }
        base = base * base % modulus;
        exponent >>= 1;
    }
    power
}
