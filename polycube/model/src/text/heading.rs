//! The words of a line that starts with a keyword.

use std::ops::RangeInclusive;

use puzzle_core::grid::Cell;
use puzzle_core::input::Source;
use puzzle_core::{Error, Result};

use crate::puzzle::{MAX_CELLS, MAX_SIDE};

pub(super) const TIMES: [char; 4] = ['x', 'X', '×', '*'];
pub(super) const DASHES: [char; 4] = ['-', '–', '−', '—'];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keyword {
    Grid,
    Puzzle,
    Note,
    Colour,
    Cells,
    Skip,
    Target,
    Holes,
    OneSided,
    Piece,
    Pieces,
    Region,
}

/// The keyword that starts a line, the word itself, and the rest of the line.
pub(super) fn heading<'a>(
    source: &'a Source,
    line: &'a str,
) -> Option<(Keyword, &'a str, Words<'a>)> {
    let mut words = Words::new(source, line);
    let word = words
        .next()
        .filter(|word| word.starts_with(char::is_alphabetic))?;
    let keyword = match keyword(word).as_str() {
        "puzzle" | "name" | "title" => Keyword::Puzzle,
        "note" => Keyword::Note,
        "colour" | "color" => Keyword::Colour,
        "target" | "box" => Keyword::Target,
        "cells" => Keyword::Cells,
        "skip" => Keyword::Skip,
        "holes" => Keyword::Holes,
        "one-sided" => Keyword::OneSided,
        "piece" => Keyword::Piece,
        "pieces" => Keyword::Pieces,
        "region" => Keyword::Region,
        "grid" => Keyword::Grid,
        _ => return None,
    };
    Some((keyword, word, words))
}

pub(super) fn unknown_keyword(source: &Source, line: &str) -> Error {
    let help = "a line starts with puzzle, note, grid, colour, cells, skip, target, holes, one-sided, piece or pieces; a title goes after `puzzle`, and `//` starts a comment";
    source
        .error_at(line.trim(), "expected a keyword")
        .with_help(help)
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | ':' | '=')
}

/// The unread rest of one line.
pub(super) struct Words<'a> {
    source: &'a Source,
    rest: &'a str,
}

impl<'a> Words<'a> {
    pub fn new(source: &'a Source, line: &'a str) -> Self {
        Self { source, rest: line }
    }

    pub fn error(&self, part: &str, message: impl Into<String>) -> Error {
        self.source.error_at(part, message)
    }

    /// The next word, unless the line ends or a comment starts.
    pub fn next(&mut self) -> Option<&'a str> {
        self.rest = self.rest.trim_start_matches(is_separator);
        let end = self.rest.find(is_separator).unwrap_or(self.rest.len());
        let (word, rest) = self
            .rest
            .split_at(self.rest[..end].find("//").unwrap_or(end));
        self.rest = rest;
        Some(word).filter(|word| !word.is_empty())
    }

    pub fn peek(&self) -> Option<&'a str> {
        Self { ..*self }.next()
    }

    /// The next word, which must be there.
    pub fn expect(&mut self, what: &str) -> Result<&'a str> {
        self.next()
            .ok_or_else(|| self.error(self.rest, format!("expected {what}")))
    }

    pub fn end(&mut self) -> Result<()> {
        self.next().map_or(Ok(()), |word| {
            Err(self.error(word, "expected the end of the line"))
        })
    }

    /// Text in double quotes, escaped as in JSON, if that comes next.
    pub fn quoted(&mut self) -> Result<Option<String>> {
        let rest = self.rest.trim_start_matches(is_separator);
        if let Some((text, after)) = rest.strip_prefix('“').and_then(|rest| rest.split_once('”'))
        {
            self.rest = after;
            return Ok(Some(text.to_owned()));
        }
        if !rest.starts_with('"') {
            return Ok(None);
        }
        let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        let Some(Ok(text)) = strings.next() else {
            let error = self.error(rest, "this quoted text is not closed, or has a bad escape");
            return Err(
                error.with_help(r#"inside quotes, write \" for a quote and \\ for a backslash"#)
            );
        };
        self.rest = &rest[strings.byte_offset()..];
        Ok(Some(text))
    }

    /// The rest of the line, up to a comment, as free text. If that is one quotation, the text
    /// inside it.
    pub fn text(&mut self) -> String {
        let end = comment_in_text(self.rest).unwrap_or(self.rest.len());
        let whole = self.rest[..end].trim_start_matches(is_separator).trim_end();
        match self.quoted() {
            Ok(Some(text)) if self.next().is_none() => text,
            _ => whole.to_owned(),
        }
    }

    pub fn number<T: std::str::FromStr>(&self, word: &str) -> Result<T> {
        let plain = word.replace(DASHES, "-");
        plain.parse().map_err(|_| {
            match plain.bytes().all(|byte| byte.is_ascii_digit()) && !plain.is_empty() {
                true => self.error(word, "this number is too large"),
                false => self.error(word, "expected a whole number"),
            }
        })
    }

    /// `3`, `0-3`, `0..3` or `any`.
    pub fn copies(&self, word: &str) -> Result<RangeInclusive<u32>> {
        if word.eq_ignore_ascii_case("any") {
            return Ok(0..=MAX_CELLS as u32);
        }
        let range = word.split_once("..").or_else(|| word.split_once(DASHES));
        let (least, most) = range
            .filter(|(least, _)| !least.is_empty())
            .unwrap_or((word, word));
        let copies = self.number(least)?..=self.number(most)?;
        if copies.is_empty() {
            return Err(self.error(word, "the smaller number of copies comes first"));
        }
        Ok(copies)
    }

    /// The sides of a box such as `3x4x5`, if the word is meant as one.
    pub fn sides(&self, word: &str) -> Result<Option<Cell>> {
        match is_box(word) {
            true => parse_box(word)
                .map(Some)
                .map_err(|error| self.error(word, error.message())),
            false => Ok(None),
        }
    }
}

/// Where a comment starts in free text. It must follow a space, so that a web address is kept.
pub(super) fn comment_in_text(text: &str) -> Option<usize> {
    let mut marks = text.match_indices("//").map(|(at, _)| at);
    marks.find(|&at| text[..at].ends_with(char::is_whitespace))
}

/// Whether a word is digits with at least one `x` between them.
pub(super) fn is_box(word: &str) -> bool {
    word.contains(TIMES)
        && word
            .split(TIMES)
            .all(|side| !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The number in `x25`.
pub(super) fn multiplier(word: &str) -> Option<&str> {
    word.strip_prefix(TIMES)
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// A keyword in lower case, with any dash as a hyphen.
pub(super) fn keyword(word: &str) -> String {
    word.to_lowercase().replace(DASHES, "-")
}

/// Reads the columns, rows and layers of a box. Two numbers make one layer.
///
/// ```
/// use polycube_model::text::parse_box;
/// assert_eq!(parse_box("10x6")?, [10, 6, 1].into());
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub fn parse_box(text: &str) -> Result<Cell> {
    let sides: Vec<&str> = text.split(TIMES).collect();
    if !is_box(text) || sides.len() > 3 {
        return Err(Error::new(
            "a box has two or three sides, such as 6x10 or 3x3x3",
        ));
    }
    let side = |axis: usize| {
        sides
            .get(axis)
            .map_or(1, |side| side.parse().unwrap_or(i32::MAX))
    };
    checked_box([side(0), side(1), side(2)])
}

/// Refuses sides that are past a limit.
pub(super) fn checked_box(sides: [i32; 3]) -> Result<Cell> {
    if sides.iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
        return Err(Error::new(format!(
            "each side of a box is from 1 to {MAX_SIDE}"
        )));
    }
    if sides.iter().product::<i32>() as usize > MAX_CELLS {
        return Err(Error::new(format!(
            "this box is past the limit of {MAX_CELLS} cells"
        )));
    }
    Ok(sides.into())
}
