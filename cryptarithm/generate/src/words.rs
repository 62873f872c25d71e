//! Word lists, with or without the number that each word names.

use std::collections::BTreeMap;

use cryptarithm_language::{
    Rules,
    alphabet::{glyphs, is_letter, refuse_lookalikes},
    limits::{LIST_WORD_LENGTH, LIST_WORDS},
};
use itertools::Itertools;
use puzzle_core::{Error, ErrorKind, Result, input::Source};
use serde::{Deserialize, Serialize};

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

/// What to do with a word that has an apostrophe or a hyphen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Punctuated {
    /// Close it up: can't is CANT
    Join,
    /// Leave it out
    Skip,
}

const MARKS: [char; 3] = ['\'', '’', '-'];

/// The words that sums are made from, in capitals and each once.
///
/// ```
/// use cryptarithm_generate::Words;
/// use puzzle_core::input::Source;
///
/// let words = Words::read(&Source::new("list", "été, pluie, Ete"), Default::default(), None)?;
/// assert!(words.iter().eq(["ETE", "PLUIE"]));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
pub struct Words {
    /// Each word with the number that it names, which is 0 in a plain list.
    pub(super) values: BTreeMap<String, u32>,
    pub(super) are_numbers: bool,
}

impl Words {
    /// Reads words separated by spaces, commas, semicolons or lines. Quotes, brackets, bullets and
    /// item numbers are dropped. A word with an apostrophe or a hyphen needs `punctuated`.
    pub fn read(source: &Source, rules: Rules, punctuated: Option<Punctuated>) -> Result<Self> {
        if let Some(line) = title(source) {
            rules.doubt(
                source,
                line,
                ["a title", "part of the list"],
                "start a title with `#`",
            )?;
        }
        if let Some(entry) = phrase(source) {
            let remedy = "start a title with `#`, and close up a name";
            rules.doubt(
                source,
                entry.trim(),
                ["a title or one name", "several words"],
                remedy,
            )?;
        }
        let mut words = Self::default();
        for entry in lines(source).flat_map(entries).filter_map(bare) {
            match punctuated {
                None if entry.contains(MARKS) => {
                    let error = source
                        .error_at(entry, format!("`{entry}` could be closed up, or left out"));
                    return Err(error.with_help("give --punctuated join or --punctuated skip"));
                }
                Some(Punctuated::Skip) if entry.contains(MARKS) => {}
                _ => words.insert(source, &[entry], 0, rules)?,
            }
        }
        words.checked(source, rules)
    }

    /// Reads number words, one a line with its value, such as `TROIS 3`. The spaces and hyphens
    /// in a name are dropped.
    pub fn read_numbers(source: &Source, rules: Rules) -> Result<Self> {
        let mut words = Self {
            are_numbers: true,
            ..Self::default()
        };
        for line in lines(source)
            .map(|line| entries(line).collect_vec())
            .filter(|line| !line.is_empty())
        {
            let (numbers, name): (Vec<&str>, Vec<&str>) = line
                .iter()
                .partition(|entry| entry.contains(|c: char| c.is_ascii_digit()));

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
                rules,
            )?;
        }
        words.checked(source, rules)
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
        })
    }

    /// The words, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    fn insert(&mut self, source: &Source, parts: &[&str], value: u32, rules: Rules) -> Result<()> {
        let mut word = String::new();
        for (index, (_, glyph)) in parts
            .iter()
            .flat_map(|part| part.split(MARKS))
            .flat_map(glyphs)
            .enumerate()
        {
            if !is_letter(glyph) {
                let error =
                    source.error_at(glyph, format!("`{}` is not a letter", glyph.escape_debug()));
                return Err(
                    error.with_help("a title starts with `#`, and number words need --doubly-true")
                );
            }
            if index == LIST_WORD_LENGTH {
                return Err(source
                    .error_at(
                        parts[0],
                        format!("past the limit of {LIST_WORD_LENGTH} letters in a word"),
                    )
                    .with_kind(ErrorKind::Limit));
            }
            word += &rules.letter(glyph);
        }
        if word.is_empty() {
            return Err(source.error_at(parts[0], "expected a word"));
        }
        if self
            .values
            .insert(word, value)
            .is_some_and(|earlier| earlier != value)
        {
            return Err(source.error_at(parts[0], "this word already has another value"));
        }
        if self.values.len() > LIST_WORDS {
            return Err(source
                .error_at(parts[0], format!("past the limit of {LIST_WORDS} words"))
                .with_kind(ErrorKind::Limit));
        }
        Ok(())
    }

    fn checked(self, source: &Source, rules: Rules) -> Result<Self> {
        if self.values.is_empty() {
            return Err(Error::new(format!("{} has no words", source.name())));
        }
        if !rules.is_as_written() {
            let letters = self.iter().flat_map(glyphs).map(|glyph| glyph.1).unique();
            refuse_lookalikes(&letters.map(str::to_owned).collect_vec())?;
        }
        Ok(self)
    }
}

/// The first line, if it differs from the rest as a title does.
fn title(source: &Source) -> Option<&str> {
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
    is_title.then(|| lines[0])
}

/// The first entry of several words, in a list whose lines or commas mostly part single words.
fn phrase(source: &Source) -> Option<&str> {
    let items = || lines(source).flat_map(|line| line.split([',', ';', '\t']));
    let size = |item: &&str| entries(item).filter_map(bare).take(2).count();
    let count = |words| items().filter(|item| size(item) == words).count();
    items()
        .find(|item| size(item) == 2)
        .filter(|_| count(1) > count(2))
}

/// An entry without the punctuation of a list, if anything is left.
fn bare(entry: &str) -> Option<&str> {
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    if entry.strip_suffix(['.', ')']).is_some_and(is_number) {
        return None;
    }
    let entry = entry.trim_matches(|c| "[](){}“”„«».*•".contains(c));
    let quoted = entry
        .strip_prefix(['\'', '‘'])
        .and_then(|rest| rest.strip_suffix(['\'', '’']));
    Some(quoted.unwrap_or(entry))
        .filter(|word| !word.trim_matches(MARKS).is_empty() && *word != "–")
}

/// Without their comments.
fn lines(source: &Source) -> impl Iterator<Item = &str> {
    source
        .text()
        .lines()
        .filter_map(|line| line.split('#').next())
}

fn entries(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;=:\"".contains(c))
        .filter(|entry| !entry.is_empty())
}
