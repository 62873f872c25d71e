//! The keyword: the letters of a solution, in the order of their digits.

use std::{fmt, str::FromStr};

use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::{Assignment, Puzzle};

/// An order of the digits, named as the American Cryptogram Association does in base 10.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// `0-9`: 0, 1, 2, …, 9.
    #[default]
    #[serde(rename = "0-9")]
    Rising,
    /// `1-0`: 1, 2, …, 9, 0.
    #[serde(rename = "1-0")]
    RisingZeroLast,
    /// `9-0`: 9, 8, …, 1, 0.
    #[serde(rename = "9-0")]
    Falling,
    /// `0-1`: 0, 9, 8, …, 1.
    #[serde(rename = "0-1")]
    FallingZeroFirst,
}

impl Order {
    /// Every order.
    pub const ALL: [Self; 4] = [
        Self::Rising,
        Self::RisingZeroLast,
        Self::Falling,
        Self::FallingZeroFirst,
    ];

    /// The digits of a base, in this order.
    pub fn digits(self, base: u8) -> impl Iterator<Item = u8> {
        (0..base).map(move |index| {
            [index, index + 1, base - 1 - index, base - index][self as usize] % base
        })
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["0-9", "1-0", "9-0", "0-1"][*self as usize])
    }
}

impl FromStr for Order {
    type Err = Error;

    /// In a larger base, a letter may stand in place of the 9.
    fn from_str(text: &str) -> Result<Self> {
        let name = text
            .replace(|c: char| c.is_ascii_alphabetic(), "9")
            .replace('–', "-");
        let order = Self::ALL
            .into_iter()
            .find(|order| order.to_string() == name);
        order.ok_or_else(|| Error::new("the orders are 0-9, 1-0, 9-0 and 0-1"))
    }
}

impl Puzzle {
    /// What the letters spell in an order of their digits, with `?` for a digit that has none.
    /// There is no keyword if letters may share a digit.
    pub fn keyword(&self, solution: &Assignment, order: Order) -> Option<String> {
        let owner = |digit| {
            solution.0[..self.letters()]
                .iter()
                .position(|&own| own == digit)
        };
        let letters = order
            .digits(self.rules.base)
            .map(|digit| owner(digit).map_or("?", |letter| &self.unknowns()[letter]));
        self.rules.distinct.then(|| letters.collect())
    }

    /// Whether it has the form of a puzzle whose answer is a keyword: a calculation on one line,
    /// or several equations that use every digit.
    pub fn asks_for_keyword(&self) -> bool {
        let is_equation = |text: &String| text.contains('=') && !text.contains(['(', '<', '>']);
        let is_system = self.statements.len() > 1 && self.statements().iter().all(is_equation);
        self.rules.distinct
            && (self.has_one_line() || is_system && self.letters() == usize::from(self.rules.base))
    }
}
