//! The stated limits. Input past one of them is refused with a message that names it.

use std::ops::Range;

use puzzle_core::{Error, ErrorKind, input::Source};

/// Bytes in one file or argument of a puzzle.
pub const TEXT_BYTES: usize = 200_000;
/// Levels of parentheses, signs, `not` and powers.
pub const NESTING: usize = 100;
/// Arguments of one function.
pub const ARGUMENTS: usize = 100;
/// Ways to place the zeros of a multiplier, quotient or root that is written on one line.
pub const ZERO_PLACINGS: usize = 256;
/// Digits in one word or number.
pub const WORD_LENGTH: usize = 10_000;
/// Letters and hidden digits in one puzzle.
pub const UNKNOWNS: usize = 1_000;
/// Bits in any value that has to be worked out in full.
pub const VALUE_BITS: u64 = 65_536;
/// Bits in a number that is tested for being prime.
pub const PRIME_BITS: u64 = 4_096;
/// Bits in the `y` and the `m` of an `x^y % m` whose power is not worked out in full.
pub const MODULAR_BITS: u64 = 4_096;
/// Bits in a number whose factors are needed, which are found by trial.
pub const FACTORED_BITS: u64 = 48;
/// Bits in a number up to which primes are counted.
pub const COUNTED_PRIME_BITS: u64 = 20;
/// Digit assignments that the merge method may list.
pub const MERGE_OPTIONS: usize = 2_000_000;
/// Solutions, or different values of an answer, that are held in memory at once.
pub const HELD_SOLUTIONS: usize = 1 << 20;
/// Columns in a sum that is explained.
pub const EXPLAINED_COLUMNS: usize = 100;
/// Words in a puzzle that is explained, counting the parts of rows that its working compares.
pub const EXPLAINED_WORDS: usize = 1_000;
/// Different letters in a word list.
pub const LIST_LETTERS: usize = 128;
/// Words in a list that puzzles are generated from.
pub const LIST_WORDS: usize = 500_000;
/// Letters in a word of such a list.
pub const LIST_WORD_LENGTH: usize = 100;
/// Puzzles that are made from keywords, or chosen from a list.
pub const EXERCISES: usize = 10_000;
/// Addends in a generated sum.
pub const ADDENDS: usize = 100;

/// A value was past its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TooLarge {
    /// Any value, past [`VALUE_BITS`].
    Value,
    /// A number to test, past [`PRIME_BITS`].
    Prime,
    /// The argument of this function was past that many bits.
    Argument(&'static str, u64),
}

impl TooLarge {
    pub(crate) fn message(self) -> String {
        match self {
            Self::Value => format!("a value here is past the limit of {VALUE_BITS} bits"),
            Self::Argument(name, bits) => {
                format!("a number given to `{name}` is past the limit of {bits} bits")
            }
            Self::Prime => {
                format!("a number to test for being prime is past the limit of {PRIME_BITS} bits")
            }
        }
    }
}

/// The refusal of the bytes `span` of a source, which are past a `limit` on `what`.
pub fn past(source: &Source, span: Range<usize>, limit: usize, what: &str) -> Error {
    source
        .error(span, format!("past the limit of {limit} {what}"))
        .with_kind(ErrorKind::Limit)
}
