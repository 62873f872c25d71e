//! Sizes as users type them: `6`, `3x5`, and ranges of those.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

/// A side, or rows by columns.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Typed", into = "Typed")]
pub struct Size {
    pub rows: Option<usize>,
    pub side: usize,
}

/// One size, or a range such as `1-8` or `3x1-8`, in which the last number runs.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Typed", into = "Typed")]
pub struct Sizes {
    first: Size,
    last: usize,
}

impl Sizes {
    /// The range as numbers of matches or of shapes, unless it has rows.
    pub fn numbers(self) -> puzzle_core::Result<RangeInclusive<usize>> {
        let refusal =
            || puzzle_core::Error::new(format!("expected a number or a range, not {}", self.first));
        (self
            .first
            .rows
            .is_none()
            .then_some(self.first.side..=self.last))
        .ok_or_else(refusal)
    }

    pub fn iter(&self) -> impl Iterator<Item = Size> {
        (self.first.side..=self.last).map(|side| Size { side, ..self.first })
    }
}

fn side(text: &str) -> Result<usize, String> {
    let fault = |_| "expected a whole number".to_owned();
    text.trim().parse().map_err(fault)
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (rows, last) = match text.split_once(['x', 'X', '×']) {
            Some((rows, columns)) => (Some(side(rows)?), columns),
            None => (None, text),
        };
        Ok(Self {
            rows,
            side: side(last)?,
        })
    }
}

impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = text.split_once(['-', '–']).or(text.split_once(".."));
        let first: Size = range.map_or(text, |range| range.0).parse()?;
        let last = range.map_or(Ok(first.side), |range| side(range.1));
        match last.map_err(|fault| format!("{fault}, and a range reads 1-8 or 3x1-8"))? {
            last if last < first.side => Err("the range runs backwards".to_owned()),
            last => Ok(Self { first, last }),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows.map(|rows| format!("{rows}x")).unwrap_or_default();
        f.pad(&format!("{rows}{}", self.side))
    }
}

/// In JSON a size is a number, or else its text.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a whole number, or a text such as 3x5")]
enum Typed {
    Number(usize),
    Text(String),
}

impl Typed {
    fn parse<T: FromStr>(self) -> Result<T, T::Err> {
        match self {
            Self::Number(number) => number.to_string().parse(),
            Self::Text(text) => text.parse(),
        }
    }
}

impl TryFrom<Typed> for Size {
    type Error = String;

    fn try_from(typed: Typed) -> Result<Self, String> {
        typed.parse()
    }
}

impl TryFrom<Typed> for Sizes {
    type Error = String;

    fn try_from(typed: Typed) -> Result<Self, String> {
        typed.parse()
    }
}

impl From<Size> for Typed {
    fn from(size: Size) -> Self {
        Self::Text(size.to_string())
    }
}

impl From<Sizes> for Typed {
    fn from(Sizes { first, last }: Sizes) -> Self {
        Self::Text(format!("{first}-{last}"))
    }
}
