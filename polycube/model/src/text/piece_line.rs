//! What follows `piece` or `pieces` on a line.

use std::ops::RangeInclusive;

use puzzle_core::grid::{Cell, Freedom};
use puzzle_core::{Error, Result};

use super::heading::{Words, is_box, keyword, multiplier};
use crate::puzzle::Group;
use crate::{Piece, Shape};

pub(super) const ATTRIBUTES: [&str; 7] = [
    "copies",
    "one-sided",
    "oriented",
    "fixed",
    "loose",
    "group",
    "weight",
];

/// Reads the name of a piece, if it has one.
pub(super) fn name(words: &mut Words) -> Result<Option<String>> {
    let is_attribute = |word: &str| ATTRIBUTES.contains(&keyword(word).as_str());
    let name = match (words.quoted()?, words.peek()) {
        (Some(name), _) => name,
        (None, Some(word)) if is_box(word) => word.to_owned(),
        (None, Some(word)) if multiplier(word).is_some() && !word.starts_with('X') => {
            let error = words.error(word, "this could be a name or a number of copies");
            return Err(error
                .with_help("write `copies 2` for two copies, or put the name in double quotes"));
        }
        (None, Some(word)) if !is_attribute(word) => words.expect("a name")?.to_owned(),
        _ => return Ok(None),
    };
    Ok(Some(name))
}

/// The words after the name.
pub(super) struct Attributes {
    pub sides: Option<Cell>,
    pub freedom: Freedom,
    /// Whether it is meant to be in several parts.
    pub loose: bool,
    pub fixed: bool,
    copies: RangeInclusive<u32>,
    weight: i32,
    groups: Vec<(u32, Option<u32>)>,
}

impl Attributes {
    pub fn read(mut words: Words, one_sided: bool) -> Result<Self> {
        let mut freedom = if one_sided {
            Freedom::OneSided
        } else {
            Freedom::Rotations
        };
        let (mut loose, mut fixed) = (false, None);
        let (mut sides, mut copies, mut weight, mut groups) = (None, None, None, Vec::new());
        while let Some(word) = words.next() {
            let is_repeat = match (keyword(word).as_str(), multiplier(word)) {
                (_, Some(number)) => copies.replace(words.copies(number)?).is_some(),
                ("copies", _) => {
                    let number =
                        words.expect("a number of copies, a range such as 0-3, or `any`")?;
                    copies.replace(words.copies(number)?).is_some()
                }
                ("weight", _) => {
                    let number = words.expect("a weight")?;
                    weight.replace(words.number(number)?).is_some()
                }
                ("group", _) => {
                    groups.push(group(&mut words)?);
                    false
                }
                ("one-sided", _) => {
                    if freedom != Freedom::Fixed {
                        freedom = Freedom::OneSided;
                    }
                    false
                }
                ("oriented", _) => {
                    freedom = Freedom::Fixed;
                    false
                }
                ("fixed", _) => fixed.replace(word).is_some(),
                ("loose", _) => std::mem::replace(&mut loose, true),
                _ => sides
                    .replace(
                        words
                            .sides(word)?
                            .ok_or_else(|| unknown_attribute(&words, word))?,
                    )
                    .is_some(),
            };
            if is_repeat {
                return Err(words.error(word, "this is given twice"));
            }
        }
        if let Some(word) = fixed.filter(|_| copies.as_ref().is_some_and(|it| *it != (1..=1))) {
            return Err(words.error(word, "a fixed piece has one copy"));
        }
        Ok(Self {
            fixed: fixed.is_some(),
            sides,
            freedom,
            loose,
            copies: copies.unwrap_or(1..=1),
            weight: weight.unwrap_or(1),
            groups,
        })
    }

    pub fn piece(&self, name: String, shape: Shape) -> Piece {
        let group =
            |&(id, some): &(u32, Option<u32>)| Group::new(id, some.unwrap_or(*self.copies.end()));
        Piece::new(name, shape)
            .with_groups(self.groups.iter().map(group).collect())
            .with_weight(self.weight)
            .with_copies(self.copies.clone())
            .with_freedom(self.freedom)
            .with_fixed(self.fixed)
    }
}

/// `G`, or `G/N` for N of the copies.
fn group(words: &mut Words) -> Result<(u32, Option<u32>)> {
    let word = words.expect("the number of a group")?;
    let (id, copies) = word
        .split_once('/')
        .map_or((word, None), |(id, copies)| (id, Some(copies)));
    match words.number(id)? {
        0 => Err(words.error(id, "groups are numbered from 1")),
        id => Ok((id, copies.map(|copies| words.number(copies)).transpose()?)),
    }
}

fn unknown_attribute(words: &Words, word: &str) -> Error {
    let error = words.error(
        word,
        "expected a box, `copies`, `one-sided`, `oriented`, `fixed`, `loose`, `group` or `weight`",
    );
    error.with_help(
        "write `copies 3` for three copies, and put a name of several words in double quotes",
    )
}
