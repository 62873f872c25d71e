//! Counts that never overflow.

use std::{
    fmt,
    iter::{Product, Sum},
    ops::{Add, AddAssign, Div, Mul, MulAssign, Rem, Sub},
    str::FromStr,
};

use num_bigint::BigUint;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::{Number, value::RawValue};

use crate::Error;

/// A whole number of any size. In JSON it is an integer, written in full. A `serde_json::Value`
/// rounds those past 64 bits, unless the feature `arbitrary_precision` is on.
///
/// `{}` prints the bare digits, and `{:#}` groups them in threes.
///
/// ```
/// use puzzle_core::Count;
///
/// let count = Count::from(u64::MAX) * Count::from(1000_u64);
/// assert_eq!(format!("{count:#}"), "18,446,744,073,709,551,615,000");
/// assert_eq!(serde_json::to_string(&count)?, "18446744073709551615000");
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// From digits in base 2⁶⁴, the least first.
    pub(crate) fn from_digits(digits: &[u64]) -> Self {
        let halves = digits
            .iter()
            .flat_map(|&digit| [digit as u32, (digit >> 32) as u32]);
        Self(BigUint::new(halves.collect()))
    }

    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        self.0 == BigUint::ZERO
    }

    /// The value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The value, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The value, rounded.
    pub fn to_f64(&self) -> f64 {
        let digits = self.0.iter_u64_digits().rev();
        digits.fold(0.0, |high, low| high * 2_f64.powi(64) + low as f64)
    }
}

/// A number in words that agree with it.
///
/// ```
/// use puzzle_core::counted;
///
/// assert_eq!(counted(1_u64, "class", "classes"), "1 class");
/// assert_eq!(counted(1200_u64, "class", "classes"), "1,200 classes");
/// ```
pub fn counted(count: impl Into<Count>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{count:#} {}", if count == 1 { one } else { many })
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Count {
            fn from(value: $integer) -> Self {
                Self(value.into())
            }
        }
    )*};
}
from_integers!(u32, u64, u128, usize);

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Count {
            type Output = Count;
            fn $method(self, other: Count) -> Count {
                Count(self.0.$method(other.0))
            }
        }

        impl $name for &Count {
            type Output = Count;
            fn $method(self, other: &Count) -> Count {
                Count((&self.0).$method(&other.0))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div, Rem rem);

macro_rules! assignments {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Count {
            fn $method(&mut self, other: Count) {
                self.0.$method(other.0);
            }
        }

        impl $name<&Count> for Count {
            fn $method(&mut self, other: &Count) {
                self.0.$method(&other.0);
            }
        }

        impl $name<u64> for Count {
            fn $method(&mut self, other: u64) {
                self.0.$method(other);
            }
        }
    )*};
}
assignments!(AddAssign add_assign, MulAssign mul_assign);

impl Sum for Count {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        Self(counts.map(|count| count.0).sum())
    }
}

impl Product for Count {
    fn product<I: Iterator<Item = Self>>(counts: I) -> Self {
        Self(counts.map(|count| count.0).product())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.0.to_string();
        let mut text = String::new();
        for (index, digit) in digits.char_indices() {
            if f.alternate() && index > 0 && (digits.len() - index).is_multiple_of(3) {
                text.push(',');
            }
            text.push(digit);
        }
        f.pad_integral(true, "", &text)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let value = text.parse().map(Self);
        value.map_err(|_| Error::new(format!("`{text}` is not a count")))
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_u64() {
            Some(small) => serializer.serialize_u64(small),
            None => RawValue::from_string(self.to_string())
                .map_err(ser::Error::custom)?
                .serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = deserializer.deserialize_newtype_struct(RAW_VALUE, Digits)?;
        digits.parse().map_err(de::Error::custom)
    }
}

/// The name at which `serde_json` hands over a value's text, as it does for a `RawValue`. That
/// type itself would fail inside `#[serde(flatten)]` and `untagged`, even for a small count.
const RAW_VALUE: &str = "$serde_json::private::RawValue";

struct Digits;

impl<'de> de::Visitor<'de> for Digits {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a count")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut raw: A) -> Result<String, A::Error> {
        let entry: Option<(de::IgnoredAny, String)> = raw.next_entry()?;
        Ok(entry.map(|(_, text)| text).unwrap_or_default())
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, parsed: D) -> Result<String, D::Error> {
        Number::deserialize(parsed).map(|number| number.to_string())
    }
}
