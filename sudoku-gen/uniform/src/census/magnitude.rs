//! Numbers beyond a float: there are over 10³⁰⁸ grids of 25×25, and odds far below 10⁻³⁰⁸.

use std::fmt;

use puzzle_core::Count;
use serde::{Serialize, Serializer};

/// A positive number of any size, known to a few digits. It prints as `3.39e-56`, and is a number
/// in JSON.
///
/// ```
/// let odds = sudoku_uniform::census::Odds::new(sudoku_board::BoxShape::CLASSIC);
/// assert_eq!(odds.random_digits.to_string(), "3.39e-56");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude(pub(crate) f64);

impl Magnitude {
    /// The decimal logarithm.
    pub fn log10(self) -> f64 {
        self.0
    }
}

impl From<&Count> for Magnitude {
    fn from(count: &Count) -> Self {
        Self(count.to_f64().log10())
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(2);
        let mut exponent = self.0.floor();
        if format!("{:.places$}", 10f64.powf(self.0 - exponent)).starts_with("10") {
            exponent += 1.0;
        }
        write!(f, "{:.places$}e{exponent}", 10f64.powf(self.0 - exponent))
    }
}

impl Serialize for Magnitude {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = serde_json::value::RawValue::from_string(format!("{self:.4}"))
            .map_err(serde::ser::Error::custom)?;
        number.serialize(serializer)
    }
}
