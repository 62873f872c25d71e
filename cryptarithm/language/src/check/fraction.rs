//! Exact fractions of any size up to the stated limit.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{Signed, Zero};
use serde::{Serialize, Serializer, ser};

use crate::{
    Rules,
    limits::{TooLarge, VALUE_BITS},
    syntax::Expr,
};

/// The exact value of an expression: a whole number or a fraction in lowest terms.
///
/// In JSON a whole number is an integer, and a fraction is a string such as `"2/3"`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub(crate) Ratio<BigInt>);

impl Value {
    /// Its digits in the base of `rules`, with A to Z for those past 9.
    pub fn in_base(&self, rules: Rules) -> String {
        let base = rules.base.into();
        let [above, below] =
            [self.0.numer(), self.0.denom()].map(|n| n.to_str_radix(base).to_uppercase());
        if self.0.is_integer() {
            above
        } else {
            format!("{above}/{below}")
        }
    }

    /// The same as syntax.
    pub fn to_expr(&self) -> Expr {
        let [above, below] = [self.0.numer(), self.0.denom()].map(|n| Expr::Number(n.clone()));
        if self.0.is_integer() {
            above
        } else {
            above.over(below)
        }
    }

    /// Itself less `other`, unless that is past the limit of size.
    pub fn minus(&self, other: &Self) -> Option<Self> {
        self.plus(&other.clone().negated()).ok()
    }

    pub(crate) fn whole(number: impl Into<BigInt>) -> Self {
        Self(Ratio::from_integer(number.into()))
    }

    pub(crate) fn as_whole(&self) -> Option<&BigInt> {
        self.0.is_integer().then(|| self.0.numer())
    }

    fn bits(&self) -> u64 {
        self.0.numer().bits().max(self.0.denom().bits())
    }

    pub(super) fn within_limit(self) -> Result<Self, TooLarge> {
        (self.bits() <= VALUE_BITS)
            .then_some(self)
            .ok_or(TooLarge::Value)
    }

    /// Whole numbers go round `Ratio`, whose reduction would take most of the checker's time.
    pub(crate) fn plus(&self, other: &Self) -> Result<Self, TooLarge> {
        let whole = self.as_whole().zip(other.as_whole()).map(|(a, b)| a + b);
        whole
            .map_or_else(|| Self(&self.0 + &other.0), Self::whole)
            .within_limit()
    }

    pub(crate) fn times(&self, other: &Self) -> Result<Self, TooLarge> {
        let whole = self.as_whole().zip(other.as_whole()).map(|(a, b)| a * b);
        whole
            .map_or_else(|| Self(&self.0 * &other.0), Self::whole)
            .within_limit()
    }

    /// What is left by the greatest whole multiple of `divisor`, with the divisor's sign.
    pub(crate) fn remainder(&self, divisor: &Self) -> Result<Option<Self>, TooLarge> {
        match self.as_whole().zip(divisor.as_whole()) {
            _ if divisor.0.is_zero() => Ok(None),
            Some((a, b)) => Ok(Some(Self::whole(a.mod_floor(b)))),
            None => Self(&self.0 - (&self.0 / &divisor.0).floor() * &divisor.0)
                .within_limit()
                .map(Some),
        }
    }

    pub(crate) fn negated(self) -> Self {
        Self(-self.0)
    }

    pub(crate) fn inverse(&self) -> Option<Self> {
        (!self.0.is_zero()).then(|| Self(self.0.recip()))
    }

    /// `None` unless the root that the exponent's denominator asks for is exact.
    pub(crate) fn raised(&self, exponent: &Self) -> Result<Option<Self>, TooLarge> {
        let k = exponent.0.denom();
        // Only 0, 1 and -1 have exact roots of a larger degree, and only its parity matters.
        let degree = u32::try_from(k).unwrap_or(u32::MAX - u32::from(k.is_even()));
        let root = |n: &BigInt| {
            let root = (!n.is_negative() || k.is_odd()).then(|| n.nth_root(degree))?;
            (root.pow(degree) == *n).then_some(root)
        };
        match root(self.0.numer()).zip(root(self.0.denom())) {
            Some((above, below)) => Self(Ratio::new_raw(above, below)).power(exponent.0.numer()),
            None => Ok(None),
        }
    }

    /// `None` for a negative power of 0.
    fn power(&self, exponent: &BigInt) -> Result<Option<Self>, TooLarge> {
        if exponent.is_negative() {
            return self
                .inverse()
                .map_or(Ok(None), |inverse| inverse.power(&-exponent));
        }
        let exponent = match u32::try_from(exponent) {
            Ok(small) if u64::from(small) * (self.bits() - 1) <= VALUE_BITS => small,
            // For 0, 1 and -1 only the parity of a large exponent matters.
            _ if self.bits() == 1 => 2 + u32::from(exponent.is_odd()),
            _ => return Err(TooLarge::Value),
        };
        let power = Ratio::new_raw(self.0.numer().pow(exponent), self.0.denom().pow(exponent));
        Self(power).within_limit().map(Some)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.as_whole().is_none() {
            return serializer.collect_str(self);
        }
        let number = serde_json::value::RawValue::from_string(self.to_string());
        number.map_err(ser::Error::custom)?.serialize(serializer)
    }
}
