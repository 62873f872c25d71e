//! Ranges of values in floating point, always rounded outwards.
//!
//! Whole numbers below 2⁵³ are exact in an `f64`, so on ordinary puzzles a range is exact too.
//! Past that it only grows, up to infinity, and a range never excludes a value that can occur.
//! Only the four basic operations are used, so every machine computes the same ranges.

use num_integer::Integer;

/// Whole numbers of smaller magnitude are exact, and so are the sums of two of them.
pub const EXACT: f64 = (1_u64 << 52) as f64;
/// Many times the rounding error of one operation.
pub const SLACK: f64 = 1.0 / (1_u64 << 48) as f64;

/// The values from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// It may be minus infinity.
    pub low: f64,
    /// It may be infinity.
    pub high: f64,
}

impl Interval {
    /// Every value.
    pub const ANY: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);

    /// With these ends.
    #[inline]
    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    /// The greatest absolute value.
    #[inline]
    pub fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// Rounded outwards. If `whole`, the ends are whole numbers, which may be exact.
    #[inline]
    pub fn widened(self, slack: f64, whole: bool) -> Self {
        let down = |x: f64| match x {
            _ if whole && x.abs() < EXACT => x,
            _ if x.is_nan() => f64::NEG_INFINITY,
            _ => x.min(f64::MAX) - (x.abs().min(f64::MAX) * slack + 1e-300),
        };
        Self::new(down(self.low), -down(-self.high))
    }

    /// The range of `f`, which must be monotone in each argument. It is not yet rounded.
    #[inline]
    pub fn corners(self, other: Self, f: impl Fn(f64, f64) -> f64) -> Self {
        let (p, q) = (f(self.low, other.low), f(self.low, other.high));
        let (r, s) = (f(self.high, other.low), f(self.high, other.high));
        Self::new(p.min(q).min(r.min(s)), p.max(q).max(r.max(s)))
    }

    /// Its one value, if that is an exact whole number.
    #[inline]
    pub fn point(self) -> Option<i64> {
        (self.low == self.high && self.low.abs() < EXACT).then_some(self.low as i64)
    }

    /// The range of `x / y`.
    #[inline]
    pub fn ratio(self, other: Self) -> Self {
        if other.low <= 0.0 && other.high >= 0.0 || self.magnitude() == f64::INFINITY {
            return Self::ANY;
        }
        self.corners(other, |x, y| x / y).widened(SLACK, false)
    }

    /// The range of `x / y`, rounded down.
    #[inline]
    pub fn quotient(self, other: Self) -> Self {
        match (self.point(), other.point()) {
            (Some(_), Some(0)) => Self::at(0),
            (Some(a), Some(b)) => Self::at(Integer::div_floor(&a, &b)),
            _ => {
                let ratio = self.ratio(other);
                Self::new(ratio.low.floor(), ratio.high.floor())
            }
        }
    }

    /// The range of `x % y`, on whole numbers.
    #[inline]
    pub fn modulo(self, other: Self) -> Self {
        if let Some(modulus @ 1..) = other.point()
            && self.magnitude() < EXACT
        {
            let low = (self.low as i64).rem_euclid(modulus) as f64;
            let high = low + (self.high - self.low);
            if high < other.low {
                return Self::new(low, high);
            }
        }
        match (self.point(), other.point()) {
            (Some(_), Some(0)) => Self::at(0),
            (Some(a), Some(b)) => Self::at(a.mod_floor(&b)),
            _ => Self::new((other.low + 1.0).min(0.0), (other.high - 1.0).max(0.0))
                .widened(SLACK, true),
        }
    }

    /// One value.
    #[inline]
    pub fn at(value: i64) -> Self {
        Self::new(value as f64, value as f64)
    }

    /// The range of `x ^ y`. If `whole`, `x` is a whole number.
    #[inline]
    pub fn power(self, exponent: Self, whole: bool) -> Self {
        let positive = self.natural_power(exponent.low.max(0.0), exponent.high.max(0.0), whole);
        if exponent.low >= 0.0 {
            return positive;
        }
        let inverted = self.natural_power(-exponent.high.min(-1.0), -exponent.low, false);
        let negative = Self::at(1).ratio(inverted);
        if exponent.high < 0.0 {
            return negative;
        }
        Self::new(
            positive.low.min(negative.low),
            positive.high.max(negative.high),
        )
    }

    /// For exponents from `least` to `most`, which are not negative.
    #[inline]
    fn natural_power(self, least: f64, most: f64, whole: bool) -> Self {
        let (least, most) = (least.ceil(), most.floor());
        let size = Self::new(self.low.max(-self.high).max(0.0), self.magnitude());
        // Rounding errors add up over a power; past this exponent only 0 and 1 stay finite.
        const LARGEST: f64 = 1_048_576.0;
        let slack = SLACK * (most.min(LARGEST) + 1.0);
        let exponents = Self::new(least.min(LARGEST), most.min(LARGEST));
        let mut sizes = size
            .corners(exponents, |x, e| raised(x, e as u32))
            .widened(slack, whole);
        if most > LARGEST {
            sizes.low = if size.low < 1.0 { 0.0 } else { sizes.low };
            sizes.high = if size.high > 1.0 {
                f64::INFINITY
            } else {
                sizes.high
            };
        }
        let parity = (least == most && most < EXACT).then_some(most % 2.0);
        if self.low >= 0.0 || parity == Some(0.0) {
            sizes
        } else if self.high <= 0.0 && parity.is_some() {
            Self::new(-sizes.high, -sizes.low)
        } else {
            Self::new(-sizes.high, sizes.high)
        }
    }
}

fn raised(mut base: f64, mut exponent: u32) -> f64 {
    let mut power = 1.0;
    while exponent > 0 {
        power *= if exponent & 1 == 1 { base } else { 1.0 };
        base *= base;
        exponent >>= 1;
    }
    power
}
