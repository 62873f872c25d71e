//! The conventions that a puzzle is read under.

use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::digits::Digits;

/// The base, and which digits the letters may take.
///
/// By default the base is 10, letters are different digits, and a word of two or more letters
/// does not start with 0.
///
/// ```
/// use cryptarithm_language::Rules;
///
/// let rules = Rules::in_base(16)?.with_digits("1-9,F")?.with_leading_zeros(true);
/// assert_eq!(rules.base(), 16);
/// assert!(Rules::in_base(37).is_err());
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Rules {
    pub(crate) base: u8,
    pub(crate) digits: Digits,
    pub(crate) leading_zeros: bool,
    pub(crate) distinct: bool,
    pub(crate) hidden_differ: bool,
    // Stored fingerprints cover the JSON form, and the first had no such field.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) case_sensitive: bool,
    #[serde(skip)]
    pub(crate) accent_sensitive: bool,
    #[serde(skip)]
    pub(crate) numbers: Option<Numbers>,
    #[serde(skip)]
    pub(crate) as_written: bool,
}

/// The base of a number that is written in digits alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Numbers {
    /// 16 is sixteen in every base
    Decimal,
    /// In the base of the words
    Base,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            base: 10,
            digits: Digits::below(10),
            leading_zeros: false,
            distinct: true,
            hidden_differ: false,
            case_sensitive: false,
            accent_sensitive: false,
            numbers: None,
            as_written: false,
        }
    }
}

impl Rules {
    /// The default rules in a base from 2 to 36.
    pub fn in_base(base: u32) -> Result<Self> {
        match u8::try_from(base) {
            Ok(base @ 2..=36) => Ok(Self {
                base,
                digits: Digits::below(base),
                ..Self::default()
            }),
            _ => Err(Error::new(format!(
                "the base is {base}, but must be from 2 to 36"
            ))),
        }
    }

    /// Lets letters and hidden digits take only these digits, such as `1-9` or `2,3,5,7`.
    pub fn with_digits(mut self, list: &str) -> Result<Self> {
        let help = "list digits and ranges, such as 1-9 or 2,3,5,7";
        let list = list.replace(['−', '–'], "-").replace("..", "-");
        self.digits = Digits::NONE;
        for item in list
            .split([',', ';'])
            .map(str::trim)
            .filter(|item| !item.is_empty())
        {
            let (low, high) = item.split_once('-').unwrap_or((item, item));
            let digit = |text: &str| {
                self.digit(text.trim())
                    .map_err(|why| Error::new(why).with_help(help))
            };
            let (low, high) = (digit(low)?, digit(high)?);
            if low > high {
                return Err(Error::new(format!("the range `{item}` runs backwards")));
            }
            self.digits |= Digits::below(high + 1) - Digits::below(low);
        }
        if self.digits.is_empty() {
            return Err(Error::new("the list of digits is empty").with_help(help));
        }
        Ok(self)
    }

    /// Whether a word of two or more letters may start with 0.
    #[must_use]
    pub fn with_leading_zeros(mut self, allowed: bool) -> Self {
        self.leading_zeros = allowed;
        self
    }

    /// Whether different letters must be different digits.
    #[must_use]
    pub fn with_distinct(mut self, distinct: bool) -> Self {
        self.distinct = distinct;
        self
    }

    /// Whether a hidden digit must differ from the digit of every letter.
    #[must_use]
    pub fn with_hidden_differ(mut self, differ: bool) -> Self {
        self.hidden_differ = differ;
        self
    }

    /// Whether `a` and `A` are different letters.
    #[must_use]
    pub fn with_case_sensitive(mut self, sensitive: bool) -> Self {
        self.case_sensitive = sensitive;
        self
    }

    /// Whether `É` and `E` are different letters.
    #[must_use]
    pub fn with_accent_sensitive(mut self, sensitive: bool) -> Self {
        self.accent_sensitive = sensitive;
        self
    }

    /// How digits alone are read. With none, a number that depends on it is refused.
    #[must_use]
    pub fn with_numbers(mut self, numbers: Option<Numbers>) -> Self {
        self.numbers = numbers;
        self
    }

    /// Whether a doubtful spelling, such as `2A`, is read by the grammar and not refused.
    #[must_use]
    pub fn with_as_written(mut self, as_written: bool) -> Self {
        self.as_written = as_written;
        self
    }

    /// Whether a doubtful spelling is read by the grammar.
    pub fn is_as_written(&self) -> bool {
        self.as_written
    }

    /// How digits alone are read.
    pub fn numbers(&self) -> Option<Numbers> {
        self.numbers
    }

    /// The base that words are read in.
    pub fn base(&self) -> u8 {
        self.base
    }

    /// Those that letters and hidden digits may take.
    pub fn digits(&self) -> Digits {
        self.digits
    }

    /// Whether a word of two or more letters may start with 0.
    pub fn leading_zeros(&self) -> bool {
        self.leading_zeros
    }

    /// Whether different letters must be different digits.
    pub fn distinct(&self) -> bool {
        self.distinct
    }

    /// Whether a hidden digit must differ from the digit of every letter.
    pub fn hidden_differ(&self) -> bool {
        self.hidden_differ
    }

    /// The form that fingerprints cover.
    pub fn stored(self) -> impl Serialize {
        let flags = [
            self.leading_zeros,
            self.distinct,
            self.hidden_differ,
            self.case_sensitive,
        ];
        (self.base, Vec::from_iter(self.digits), flags)
    }

    /// Reads a digit, written as a decimal number or, past 9, as a letter.
    pub(crate) fn digit(&self, text: &str) -> Result<u8, String> {
        let as_letter = || {
            u8::from_str_radix(text, 36)
                .ok()
                .filter(|_| text.len() == 1)
        };
        let digit = text.parse().ok().or_else(as_letter);
        digit
            .filter(|&digit| digit < self.base)
            .ok_or_else(|| format!("`{text}` is not a digit in base {}", self.base))
    }
}
