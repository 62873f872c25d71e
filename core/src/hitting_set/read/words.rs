//! The words of the numeric formats, however a spreadsheet parted or quoted them.

use std::num::IntErrorKind;

use crate::{Error, ErrorKind, Result, hitting_set::MAX_COST, input::Source};

/// What is left of a line, or of a whole text.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    source: &'a Source,
    pub rest: &'a str,
}

/// Every line, blank or not.
pub fn lines(source: &Source) -> impl Iterator<Item = Words<'_>> + Clone {
    source.text().lines().map(|rest| Words { source, rest })
}

/// The lines that are neither blank nor comments.
pub fn data(source: &Source) -> impl Iterator<Item = Words<'_>> + Clone {
    let is_data = |word: &str| !word.starts_with(['c', 'C', '#', '%']);
    lines(source).filter(move |line| line.first().is_some_and(is_data))
}

/// The text from the first line that begins with a number. The counts there vouch for the rest, so
/// what stands above them is a title.
pub fn from_counts(source: &Source) -> Words<'_> {
    let first = lines(source).find(|line| line.first().is_some_and(is_number));
    let start = first.map_or(0, |line| source.offset(line.rest));
    let rest = source.text()[start..].trim_end();
    Words { source, rest }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A whole number, which a spreadsheet may have written as `3.00`. Three zeros could be thousands.
pub fn cost(source: &Source, word: &str) -> Result<u64> {
    let whole = word.strip_suffix(".0").or(word.strip_suffix(".00"));
    match whole.unwrap_or(word).parse() {
        Ok(cost @ 1..=MAX_COST) => Ok(cost),
        _ => Err(source.error_at(
            word,
            format!("expected a cost: a whole number from 1 to {MAX_COST}"),
        )),
    }
}

impl<'a> Words<'a> {
    pub fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start_matches(is_gap);
        let word;
        (word, self.rest) = text.split_at(text.find(is_gap).unwrap_or(text.len()));
        (!word.is_empty()).then_some(word)
    }

    pub fn has_more(self) -> bool {
        !self.rest.chars().all(is_gap)
    }

    pub fn first(mut self) -> Option<&'a str> {
        self.next()
    }

    pub fn iter(mut self) -> impl Iterator<Item = &'a str> + Clone {
        std::iter::from_fn(move || self.next())
    }

    /// The lines of a whole text, blank or not.
    pub fn lines(self) -> impl Iterator<Item = Self> + Clone {
        self.rest.lines().map(move |rest| Self { rest, ..self })
    }

    /// The next word, or the empty place where it is missing.
    pub fn word(&mut self) -> &'a str {
        self.next().unwrap_or(self.rest)
    }

    /// Takes the next word if it is `mark`, in either case.
    pub fn skip(&mut self, mark: &str) -> bool {
        self.first()
            .is_some_and(|word| word.eq_ignore_ascii_case(mark))
            && self.next().is_some()
    }

    /// An error at the next word.
    pub fn error(mut self, message: impl Into<String>) -> Error {
        self.source.error_at(self.word(), message)
    }

    pub fn count(&mut self, what: &str, limit: usize) -> Result<usize> {
        let at = *self;
        match self.word().parse::<usize>() {
            Ok(count) if count <= limit => Ok(count),
            Err(cause) if *cause.kind() != IntErrorKind::PosOverflow => {
                Err(at.error(format!("expected the number of {what}")))
            }
            _ => Err(at
                .error(format!("the number of {what} is past the limit of {limit}"))
                .with_kind(ErrorKind::Limit)),
        }
    }

    /// Takes a count from a header, which must be one of those `found`.
    pub fn promise(&mut self, what: &str, found: &[usize]) -> Result<()> {
        let (at, wanted) = (*self, self.count(what, usize::MAX)?);
        let fault = || {
            format!(
                "the header promises {wanted} {what}, but the file has {}",
                found[0]
            )
        };
        found
            .contains(&wanted)
            .then_some(())
            .ok_or_else(|| at.error(fault()))
    }

    /// An element's number from 1, as its index.
    pub fn element(&mut self, elements: usize) -> Result<usize> {
        let at = *self;
        match self.word().parse::<usize>() {
            Ok(number) if (1..=elements).contains(&number) => Ok(number - 1),
            _ => Err(at.error(format!("expected an element from 1 to {elements}"))),
        }
    }

    pub fn cost(&mut self) -> Result<u64> {
        cost(self.source, self.word())
    }

    /// Any number, such as the weight of an edge.
    pub fn value(&mut self) -> Result<f64> {
        let at = *self;
        self.word()
            .parse()
            .map_err(|_| at.error("expected a number"))
    }

    pub fn end(self, what: &str) -> Result<()> {
        self.first().map_or(Ok(()), |_| {
            Err(self.error(format!("expected the end of {what}")))
        })
    }
}
