//! What follows `region`: the cells that one piece of an invention may be cut from.

use puzzle_core::Result;
use puzzle_core::grid::Cell;

use super::heading::{Words, keyword};
use crate::Shape;
use crate::puzzle::MAX_SIDE;

/// Where one piece may lie.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// The name of the piece, if it has one.
    pub name: Option<String>,
    /// Cells in the frame of the target.
    pub shape: Shape,
}

/// The sides of a box, if one is given, and where the box or the drawing starts.
pub(super) fn read(mut words: Words) -> Result<(Option<Cell>, Cell)> {
    let (mut sides, mut corner) = (None, None);
    while let Some(word) = words.next() {
        match words.sides(word)? {
            Some(given) if sides.is_none() => sides = Some(given),
            None if keyword(word) == "at" && corner.is_none() => {
                let mut coordinate = || {
                    let word = words.expect("three coordinates, as in `at 0 1 2`")?;
                    let number = words.number(word).ok();
                    let number = number.filter(|number| (0..MAX_SIDE).contains(number));
                    number.ok_or_else(|| words.error(word, "expected a coordinate, from 0"))
                };
                corner = Some(Cell::new(coordinate()?, coordinate()?, coordinate()?));
            }
            _ => return Err(words.error(word, "expected one box such as 6x2x2, or `at`")),
        }
    }
    Ok((sides, corner.unwrap_or_default()))
}
