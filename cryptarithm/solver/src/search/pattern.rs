//! A row of a skeleton, and the values that fit its pattern of digits.

use std::ops::Range;

use cryptarithm_language::{digits::Digits, syntax::Derived};
use itertools::Itertools;

pub(super) struct Row {
    pub(super) least: u64,
    pub(super) most: u64,
    /// The value of each place that those two do not account for, highest first, and its digits.
    narrow: Vec<(u64, Digits)>,
    /// What its last digit counts.
    pub(super) unit: u64,
    pub(super) adds_remainder: bool,
    pub(super) places: Range<usize>,
    /// The least and the most that the factor is multiplied by.
    pub(super) times: (u64, u64),
}

impl Row {
    pub(super) fn new(row: &Derived, domains: &[Digits], base: u64) -> Self {
        let sets = row
            .cells
            .iter()
            .map(|cell| cell.domain(domains))
            .collect_vec();
        let spell = |digit: fn(Digits) -> u8| {
            sets.iter()
                .fold(0, |value, &set| value * base + u64::from(digit(set)))
        };
        let is_narrow = |&(index, set): &(usize, Digits)| match index {
            0 => set.size() <= usize::from(set.greatest() - set.least()),
            _ => set.size() < base as usize,
        };
        let narrow = sets.iter().copied().enumerate().filter(is_narrow);
        Self {
            least: spell(Digits::least),
            most: spell(Digits::greatest),
            narrow: narrow
                .map(|(index, set)| (base.pow((sets.len() - 1 - index) as u32), set))
                .collect(),
            unit: base.pow(row.dropped.unwrap_or(0) as u32),
            adds_remainder: row.dropped.is_some(),
            places: row.places.clone(),
            times: (1, 1),
        }
    }

    /// The least value from `value` on that fits the row, before its last digits are dropped.
    #[inline]
    pub(super) fn next_fit(&self, value: u64, base: u64) -> Option<u64> {
        let mut fit = self.least.max(if self.unit == 1 {
            value
        } else {
            value / self.unit
        });
        'again: while fit <= self.most {
            for &(place, set) in &self.narrow {
                let (above, digit) = (fit / place, fit / place % base);
                let step = u64::from((set.0 >> digit).trailing_zeros()).min(base - digit);
                if step > 0 {
                    fit = (above + step) * place;
                    continue 'again;
                }
            }
            return Some(value.max(fit * self.unit));
        }
        None
    }
}
