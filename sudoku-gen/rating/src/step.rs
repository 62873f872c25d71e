//! A step in short notation. Chains are in Eureka notation: `=` is a strong link and `-` a weak one.

use std::fmt;

use itertools::Itertools;
use puzzle_core::bits;
use serde::Serialize;
use sudoku_board::grid::{cell_name, symbol};

use super::Rating;
use super::houses::Houses;
use super::pencil::Mark;
use super::techniques::{Deduction, Pattern, ladder};

/// A digit in a cell. All three count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Candidate {
    /// The cell's row.
    pub row: usize,
    /// The cell's column.
    pub column: usize,
    /// The digit.
    pub digit: u8,
}

/// One use of a technique, which fills a cell or rules out candidates.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    /// How hard it is.
    pub rating: Rating,
    /// The technique's name.
    pub technique: &'static str,
    /// Where to look.
    pub pattern: String,
    /// The digit that it writes in.
    pub placed: Option<Candidate>,
    /// The candidates that it rules out.
    pub removed: Vec<Candidate>,
}

impl Step {
    pub(super) fn new(houses: &Houses, deduction: &Deduction) -> Self {
        let side = houses.shape.side();
        let candidate = |&Mark { cell, digit }: &Mark| Candidate {
            row: cell / side + 1,
            column: cell % side + 1,
            digit: digit as u8 + 1,
        };
        Self {
            rating: Rating(deduction.tenths),
            technique: deduction.technique,
            pattern: describe(houses, &deduction.pattern),
            placed: deduction.placed.as_ref().map(candidate),
            removed: deduction.removed.iter().map(candidate).collect(),
        }
    }
}

fn describe(geometry: &Houses, pattern: &Pattern) -> String {
    let cell = |cell: usize| cell_name(geometry.shape, cell);
    let list = |cells: &[usize]| cells.iter().copied().map(cell).join(" ");
    let set = |mut text: String, cells: &[usize], houses: &[usize]| {
        if !cells.is_empty() {
            text += &format!(" at {}", list(cells));
        }
        if !houses.is_empty() {
            let mut names = houses.iter().map(|&house| geometry.name(house));
            text += &format!(" in {}", names.join(", "));
        }
        text
    };
    match pattern {
        Pattern::Set {
            digits,
            cells,
            houses,
        } => set(bits(*digits).map(digit).join("/"), cells, houses),
        Pattern::Sum {
            total,
            cells,
            houses,
            ..
        } => set(format!("sum {total}"), cells, houses),
        Pattern::Wing { digits, cells, .. } => set(bits(*digits).map(digit).join("/"), cells, &[]),
        Pattern::Exclusion(cells, witnesses) => {
            format!("at {} by {}", list(cells), list(witnesses))
        }
        Pattern::Chain(groups) => {
            let group = |marks: &Vec<Mark>| {
                let cells = marks.iter().map(|mark| cell(mark.cell)).join(",");
                format!("({}){cells}", digit(marks[0].digit))
            };
            groups
                .chunks(2)
                .map(|link| link.iter().map(group).join(" = "))
                .join(" - ")
        }
        Pattern::Branches(branches) => {
            let literal = |&(mark, is_true): &(Mark, bool)| {
                let sign = if is_true { "=" } else { "<>" };
                format!("{}{sign}{}", cell(mark.cell), digit(mark.digit))
            };
            let branch =
                |literals: &Vec<_>| format!("[{}]", literals.iter().map(literal).join(" → "));
            branches.iter().map(branch).join(" ")
        }
    }
}

/// The symbol of a digit that is counted from 0.
pub(super) fn digit(digit: usize) -> char {
    char::from(symbol(digit as u8 + 1))
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let placed = self.placed.iter().map(|candidate| (candidate, "="));
        let removed = self.removed.iter().map(|candidate| (candidate, "<>"));
        let effects = placed
            .chain(removed)
            .format_with(", ", |(candidate, sign), write| {
                let (Candidate { row, column, .. }, digit) = (candidate, symbol(candidate.digit));
                write(&format_args!("r{row}c{column}{sign}{}", char::from(digit)))
            });
        if self.technique == ladder::TRIAL {
            f.write_str("above ")?;
        }
        write!(
            f,
            "{} {} {}: {effects}",
            self.rating, self.technique, self.pattern
        )
    }
}
