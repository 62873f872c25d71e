//! Word lists, with or without the number that each word names.

use std::collections::BTreeMap;

use cryptarithm_language::{
    alphabet::{glyphs, is_letter, letter_name},
    limits::{LIST_WORD_LENGTH, LIST_WORDS},
};
use itertools::Itertools;
use puzzle_core::{Error, Result, input::Source};
use serde::Serialize;

const UNITS: [&str; 20] = [
    "",
    "ONE",
    "TWO",
    "THREE",
    "FOUR",
    "FIVE",
    "SIX",
    "SEVEN",
    "EIGHT",
    "NINE",
    "TEN",
    "ELEVEN",
    "TWELVE",
    "THIRTEEN",
    "FOURTEEN",
    "FIFTEEN",
    "SIXTEEN",
    "SEVENTEEN",
    "EIGHTEEN",
    "NINETEEN",
];
const TENS: [&str; 10] = [
    "", "", "TWENTY", "THIRTY", "FORTY", "FIFTY", "SIXTY", "SEVENTY", "EIGHTY", "NINETY",
];

/// The words that sums are made from, in capitals and each once.
///
/// ```
/// use cryptarithm_generate::Words;
/// use puzzle_core::input::Source;
///
/// let words = Words::read(&Source::new("list", "send, more, money, Send, can't"))?;
/// assert_eq!((words.count(), words.doubts().len()), (3, 1));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Words {
    /// Each word with the number that it names, which is 0 in a plain list.
    pub(super) values: BTreeMap<String, u32>,
    pub(super) are_numbers: bool,
    #[serde(skip)]
    doubts: Vec<Error>,
}

impl Words {
    /// Reads words separated by spaces, commas, semicolons or lines. Quotes, brackets, bullets and
    /// item numbers are dropped. A word with an apostrophe or a hyphen is left out, with a
    /// [warning](Self::doubts).
    pub fn read(source: &Source) -> Result<Self> {
        let mut lines = bare_entries(source);
        if let Some(first @ [_, _, ..]) = lines.next().as_deref()
            && lines.try_fold(0, |count, line| (line.len() == 1).then_some(count + 1)) > Some(1)
        {
            let error = source.error_at(
                first[0],
                "this line has several words, but the others have one each",
            );
            return Err(error.with_help("start a title with `#`"));
        }
        let mut words = Self {
            values: BTreeMap::new(),
            are_numbers: false,
            doubts: Vec::from_iter(title(source)),
        };
        let mut skipped = 0_usize;
        for entry in bare_entries(source).flatten() {
            if entry.contains(['\'', '’', '-']) {
                skipped += 1;
            } else {
                words.insert(source, &[entry], 0)?;
            }
        }
        if skipped > 0 {
            let some = puzzle_core::counted(skipped, "word", "words");
            let message = format!("left out {some} with an apostrophe or a hyphen");
            words.doubts.push(Error::new(message));
        }
        words.checked(source)
    }

    /// Reads number words, one a line with its value, such as `TROIS 3`. The spaces and hyphens
    /// in a name are dropped.
    pub fn read_numbers(source: &Source) -> Result<Self> {
        let mut words = Self {
            values: BTreeMap::new(),
            are_numbers: true,
            doubts: Vec::new(),
        };
        for line in entries(source) {
            let (numbers, name): (Vec<&str>, Vec<&str>) = line
                .iter()
                .partition(|entry| entry.contains(|c: char| c.is_ascii_digit()));
            let name = name
                .iter()
                .flat_map(|part| part.split('-'))
                .filter(|part| !part.is_empty())
                .collect_vec();
            let ([number], [_, ..]) = (numbers.as_slice(), name.as_slice()) else {
                let error = source.error_at(
                    line[0],
                    "expected a number word and its value, such as `TROIS 3`",
                );
                return Err(error.with_help("start a title with `#`"));
            };
            let message = || format!("expected a whole number from 0 to {}", u32::MAX);
            words.insert(
                source,
                &name,
                number
                    .parse()
                    .map_err(|_| source.error_at(number, message()))?,
            )?;
        }
        words.checked(source)
    }

    /// The English names of 1 to `largest`, which is at most 999, without spaces or "and".
    pub fn english(largest: u32) -> Result<Self> {
        if !(2..=999).contains(&largest) {
            return Err(Error::new("the largest number must be from 2 to 999"));
        }
        let name = |number: u32| {
            let (hundreds, rest) = (number as usize / 100, number as usize % 100);
            let (tens, units) = if rest < 20 {
                (0, rest)
            } else {
                (rest / 10, rest % 10)
            };
            [
                UNITS[hundreds],
                if hundreds > 0 { "HUNDRED" } else { "" },
                TENS[tens],
                UNITS[units],
            ]
            .concat()
        };
        Ok(Self {
            values: (1..=largest).map(|number| (name(number), number)).collect(),
            are_numbers: true,
            doubts: Vec::new(),
        })
    }

    /// How many different words there are.
    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// Warnings: words that were left out, and a first line that looks like a title.
    pub fn doubts(&self) -> &[Error] {
        &self.doubts
    }

    fn insert(&mut self, source: &Source, parts: &[&str], value: u32) -> Result<()> {
        let mut word = String::new();
        for (index, (_, glyph)) in parts.iter().flat_map(|part| glyphs(part)).enumerate() {
            if !is_letter(glyph) {
                let error =
                    source.error_at(glyph, format!("`{}` is not a letter", glyph.escape_debug()));
                return Err(
                    error.with_help("a title starts with `#`, and number words need --doubly-true")
                );
            }
            if index == LIST_WORD_LENGTH {
                return Err(source.error_at(
                    parts[0],
                    format!("past the limit of {LIST_WORD_LENGTH} letters in a word"),
                ));
            }
            word += &letter_name(glyph);
        }
        if self
            .values
            .insert(word, value)
            .is_some_and(|earlier| earlier != value)
        {
            return Err(source.error_at(parts[0], "this word already has another value"));
        }
        if self.count() > LIST_WORDS {
            return Err(source.error_at(parts[0], format!("past the limit of {LIST_WORDS} words")));
        }
        Ok(())
    }

    fn checked(self, source: &Source) -> Result<Self> {
        if self.values.is_empty() {
            return Err(Error::new(format!("{} has no words", source.name())));
        }
        Ok(self)
    }
}

/// A warning if the first line differs from the rest as a title does.
fn title(source: &Source) -> Option<Error> {
    let lines = source
        .text()
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with('#'));
    let lines = lines
        .skip_while(|line| line.is_empty())
        .take(4)
        .collect_vec();
    let is_title = match lines[..] {
        [first, ..] if first.contains(':') => true,
        [_, "", second, third] if !second.is_empty() && !third.is_empty() => true,
        [first, "", next, ..] | [first, next, ..] => {
            !first.contains([',', '[']) && next.contains(',')
        }
        _ => false,
    };
    is_title.then(|| {
        let doubt = source.error_at(lines[0], "this line is read as part of the list");
        doubt.with_help("start a title with `#`")
    })
}

/// The [`entries`] without the punctuation of a list.
fn bare_entries(source: &Source) -> impl Iterator<Item = Vec<&str>> {
    fn bare(entry: &str) -> Option<&str> {
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        if entry.strip_suffix(['.', ')']).is_some_and(is_number) {
            return None;
        }
        let entry = entry.trim_matches(|c| "[](){}“”„«».*•".contains(c));
        let quoted = entry
            .strip_prefix(['\'', '‘'])
            .and_then(|rest| rest.strip_suffix(['\'', '’']));
        Some(quoted.unwrap_or(entry)).filter(|word| !matches!(*word, "" | "-" | "–"))
    }
    let lines = entries(source).map(|line| line.into_iter().filter_map(bare).collect_vec());
    lines.filter(|line| !line.is_empty())
}

/// The entries of each line that has any.
fn entries(source: &Source) -> impl Iterator<Item = Vec<&str>> {
    let lines = source.text().lines().map(|line| {
        let entries = line
            .split('#')
            .next()
            .unwrap_or_default()
            .split(|c: char| c.is_whitespace() || ",;=:\"".contains(c));
        entries.filter(|entry| !entry.is_empty()).collect_vec()
    });
    lines.filter(|entries| !entries.is_empty())
}
