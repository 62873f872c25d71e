//! A set of digits in one machine word.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use serde::Serialize;

/// Bit `d` says whether digit `d` is in the set. Iteration is in rising order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Digits(pub u64);

impl Digits {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The set of one digit.
    #[inline]
    pub fn only(digit: u8) -> Self {
        Self(1 << digit)
    }

    /// The digits from 0 to `end` - 1.
    #[inline]
    pub fn below(end: u8) -> Self {
        Self((1 << end) - 1)
    }

    /// Whether `digit` is in the set.
    #[inline]
    pub fn contains(self, digit: u8) -> bool {
        self.0 >> digit & 1 == 1
    }

    /// Whether it has no digit.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many digits it has.
    #[inline]
    pub fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The least digit, or 0 if there is none.
    #[inline]
    pub fn least(self) -> u8 {
        self.0.trailing_zeros() as u8 & 63
    }

    /// The greatest digit, or 0 if there is none.
    #[inline]
    pub fn greatest(self) -> u8 {
        (self.0 | 1).ilog2() as u8
    }

    /// Removes and returns the least digit, or gives 0.
    #[inline]
    pub fn take_least(&mut self) -> u8 {
        let digit = self.least();
        self.0 &= self.0.wrapping_sub(1);
        digit
    }
}

/// A set of digits with its bits reversed, which makes taking the greatest as quick as the least.
#[derive(Clone, Copy)]
pub struct Falling(u64);

impl Falling {
    /// The same set.
    #[inline]
    pub fn of(digits: Digits) -> Self {
        Self(digits.0.reverse_bits())
    }

    /// The set with `digit` taken out.
    #[inline]
    pub fn without(self, digit: u8) -> Self {
        Self(self.0 & !(1 << (63 - digit)))
    }

    /// Removes and returns the greatest digit, or gives 0.
    #[inline]
    pub fn take_greatest(&mut self) -> u8 {
        let digit = 63 - (self.0 | 1 << 63).trailing_zeros() as u8;
        self.0 &= self.0.wrapping_sub(1);
        digit
    }
}

impl Iterator for Digits {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        (!self.is_empty()).then(|| self.take_least())
    }
}

impl BitAnd for Digits {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Digits {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Digits {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitAndAssign for Digits {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Digits {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for Digits {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// How a digit is written: 0 to 9, then A to Z.
pub fn symbol(digit: u8) -> char {
    char::from_digit(digit.into(), 36).map_or('?', |symbol| symbol.to_ascii_uppercase())
}
