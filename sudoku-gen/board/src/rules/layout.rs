//! The cells that each kind of rule takes, and the check of what a user wrote.

use itertools::Itertools;

use super::geometry::{approach, neighbours, ray};
use super::{Kind, LARGEST_MARKED, Number, Rule};
use crate::BoxShape;

/// Above any sum that a grid allows.
const LARGEST_NUMBER: u32 = 999;

/// The cells of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// None: it is a rule of the whole grid.
    Whole,
    /// One.
    Cell,
    /// Two that share a side, in reading order.
    Pair,
    /// The four around a corner, in reading order.
    Corner,
    /// Any, each once, in reading order.
    Area,
    /// Two or more, from one end to the other.
    Line,
    /// Those of the circle or pill, in reading order, and then those of the shaft.
    Arrow,
    /// Those of one area, and then the same places of another.
    Twins,
    /// A row or a column, from the side of its clue.
    Lane,
    /// A diagonal from edge to edge, from the side of its clue.
    Diagonal,
}

impl Rule {
    /// A rule, or why these cells and numbers make none. A corner needs only its first cell, and a
    /// lane or a diagonal its first two.
    pub fn checked(
        shape: BoxShape,
        kind: Kind,
        mut cells: Vec<usize>,
        mut numbers: Vec<u32>,
    ) -> Result<Self, String> {
        let (name, spec, side) = (kind.name(), kind.spec(), shape.side());
        kind.fits(shape)?;
        let is_digit = |&digit: &u32| (1..=side).contains(&(digit as usize));
        let wanted = match (spec.number, &numbers[..]) {
            (Number::Digits, [_, ..]) if numbers.len() <= 4 && numbers.iter().all(is_digit) => "",
            (Number::Digits, _) => "one to four digits",
            (Number::None, [_, ..]) => "no number",
            (Number::Sum, []) => "its sum",
            (_, [_, _, ..]) => "one number at most",
            (_, &[number]) if number > LARGEST_NUMBER => "a smaller number",
            _ => "",
        };
        if !wanted.is_empty() {
            return Err(format!("{name} takes {wanted}"));
        }
        let is_usual = |&number: &u32| number > 0 && number == spec.number.usual(shape);
        numbers.retain(|number| !is_usual(number));
        let pill = numbers.first().map_or(1, |&cells| cells as usize);
        match arrange(shape, spec.layout, &mut cells, pill) {
            Ok(()) => Ok(Self {
                kind,
                cells,
                numbers,
            }),
            Err(wanted) => Err(format!("{name} takes {wanted}")),
        }
    }
}

impl Kind {
    /// Refuses boxes for which it is not defined.
    pub fn fits(self, shape: BoxShape) -> Result<(), String> {
        if self == Self::Windoku && shape != shape.transposed() {
            return Err(format!("windoku needs square boxes, and these are {shape}"));
        } else if !self.only_differs() && shape.side() > LARGEST_MARKED {
            let family = self.spec().family;
            return Err(format!(
                "a {family} is at most {LARGEST_MARKED}×{LARGEST_MARKED}"
            ));
        }
        Ok(())
    }
}

/// Puts cells in the form of a layout, or says what it wants.
fn arrange(
    shape: BoxShape,
    layout: Layout,
    cells: &mut Vec<usize>,
    pill: usize,
) -> Result<(), &'static str> {
    let (side, count) = (shape.side(), cells.len());
    if count > 2 * shape.cells() || cells.iter().any(|&cell| cell >= shape.cells()) {
        return Err("fewer cells, all within the grid");
    } else if matches!(layout, Layout::Pair | Layout::Corner | Layout::Area) {
        cells.sort_unstable();
    }
    let (is_sound, wanted) = match layout {
        Layout::Whole => (count == 0, "no cells"),
        Layout::Cell => (count == 1, "one cell"),
        Layout::Pair => (
            count == 2 && neighbours(side, cells[0]).contains(&cells[1]),
            "two cells that share a side",
        ),
        Layout::Corner => {
            let first = cells
                .first()
                .filter(|&&c| (c % side).max(c / side) < side - 1);
            let four = first.map(|first| [0, 1, side, side + 1].map(|step| first + step));
            let four = four.filter(|four| count == 1 || *cells == four);
            *cells = four.map(Vec::from).unwrap_or_default();
            (four.is_some(), "the four cells around a corner")
        }
        Layout::Area => (
            (1..=side).contains(&count) && cells.iter().all_unique(),
            "different cells, and no more than there are digits",
        ),
        Layout::Line => (count >= 2, "two cells or more"),
        Layout::Arrow => {
            cells[..pill.min(count)].sort_unstable();
            let wanted = "a circle or a pill of up to three cells, and then the cells of its shaft";
            ((1..=3).contains(&pill) && count > pill, wanted)
        }
        Layout::Twins => (
            count > 0 && count.is_multiple_of(2),
            "the cells of one area, and then as many of another",
        ),
        Layout::Lane | Layout::Diagonal => {
            let is_diagonal = layout == Layout::Diagonal;
            let way = approach(shape, cells).filter(|way| (way.0 * way.1 != 0) == is_diagonal);
            let whole = way.map(|way| ray(side, cells[0], way));
            let whole = whole.filter(|whole| count == 2 || whole == cells);
            *cells = whole.unwrap_or_default();
            let wanted = match is_diagonal {
                true => "a diagonal from the edge: its first two cells, or all",
                false => "a row or a column, such as r3 or c5",
            };
            (!cells.is_empty(), wanted)
        }
    };
    is_sound.then_some(()).ok_or(wanted)
}
