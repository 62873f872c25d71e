//! Long division, and roots by the same method. Under the dividend, multiples of the divisor
//! alternate with what is left. A multiple belongs to the digit of the quotient in the place where
//! it ends, and a digit with no multiple is 0. Books print no row for such a digit, so a hidden
//! multiple is not 0. Under a root, each digit takes a group of two or three places.

use itertools::Itertools;
use puzzle_core::{Error, Result};

use super::row::{Line, Row, Sheet, Symbol, is_cell, is_rule, marks};
use crate::{
    alphabet::Alphabet,
    syntax::{Cell, Derived, Expr, Relation, Skeleton},
};

const BRACKETS: [char; 6] = [')', '|', '⟌', '│', '√', '∛'];

#[derive(Clone, Copy)]
pub(crate) enum By<'a> {
    Divisor(&'a Row),
    /// Of degree 2 or 3.
    Root(usize),
}

/// Whether a line reads `divisor ) dividend` or `√ number`, perhaps with `( quotient` after it.
pub(super) fn is_bracket_line(line: &str) -> bool {
    let is_row =
        |text: &str| !text.trim().is_empty() && marks((0, text)).all(|mark| is_cell(mark.1));
    let is_root = line.trim_start().starts_with(['√', '∛']);
    line.split_once(BRACKETS).is_some_and(|(divisor, rest)| {
        (is_root || is_row(divisor) && !line.contains(['√', '∛']))
            && rest.splitn(2, '(').all(is_row)
    })
}

pub(super) fn read(sheet: &mut Sheet<'_>, lines: &[Line<'_>]) -> Result<()> {
    let (mut above, mut below, mut bracketed) = (Vec::new(), Vec::new(), None);
    for &line in lines.iter().filter(|line| !is_rule(line.1)) {
        let (start, end) = (line.0, line.0 + line.1.len());
        let bracket = line
            .1
            .match_indices(BRACKETS)
            .next()
            .filter(|_| bracketed.is_none());
        if let Some((at, bracket)) = bracket {
            let after = start + at + bracket.len();
            let open = line.1.find('(').map(|open| start + open);
            let degree = ["√", "∛"]
                .iter()
                .position(|sign| *sign == bracket)
                .map_or(1, |index| index + 2);
            let divisor = (degree == 1)
                .then(|| sheet.row(line, start..start + at, 0))
                .transpose()?;
            bracketed = Some((
                divisor,
                degree,
                sheet.row(line, after..open.unwrap_or(end), 0)?,
            ));
            if let Some(open) = open {
                above.push(sheet.row(line, open + 1..end, 0)?);
            }
        } else {
            let rows = if bracketed.is_some() {
                &mut below
            } else {
                &mut above
            };
            rows.push(sheet.row(line, start..end, 0)?);
        }
    }
    let (divisor, degree, dividend) =
        bracketed.ok_or_else(|| Error::new("a division needs a bracket"))?;
    let [quotient] = above.as_slice() else {
        let error = sheet.error(
            above.first().unwrap_or(&dividend),
            "a division needs one quotient",
        );
        return Err(
            error.with_help("put it above the dividend or after `(`; start a title with `#`")
        );
    };
    if quotient.span.start < dividend.span.start && quotient.end > dividend.end {
        let error = sheet.error(quotient, "the quotient ends to the right of the dividend");
        return Err(error.with_help("line them up; a remainder goes in the last row"));
    }
    let subtracted =
        |index: usize, row: &Row| index.is_multiple_of(2) && row.symbol == Some(Symbol::Minus);
    let rows = below
        .iter()
        .enumerate()
        .filter(|(index, row)| !subtracted(*index, row));
    if let Some(row) = rows
        .map(|(_, row)| row)
        .chain([quotient])
        .find(|row| row.symbol.is_some())
    {
        return Err(sheet.error(row, "this row's sign does not belong in a division"));
    }
    state(
        sheet,
        divisor.as_ref().map_or(By::Root(degree), By::Divisor),
        &dividend,
        quotient,
        &below,
    )
}

/// Whether each row of what is left ends in the dividend's own letters, as far as letters tell.
pub(crate) fn brings_down(alphabet: &Alphabet, dividend: &Row, below: &[Row]) -> bool {
    let is_letter =
        |cell: &Cell| matches!(*cell, Cell::Unknown(unknown) if !alphabet.is_hidden(unknown));
    below.iter().tuples().all(|(multiple, left)| {
        let originals = dividend.cells.iter().rev().skip(dividend.end - left.end);
        let mut copies = left
            .cells
            .iter()
            .rev()
            .zip(originals)
            .take(left.end - multiple.end);
        copies.all(|(copy, original)| copy == original || !is_letter(copy) || !is_letter(original))
    })
}

/// States a division or a root: its working in the rows `below`, and the whole.
pub(crate) fn state(
    sheet: &mut Sheet<'_>,
    by: By<'_>,
    dividend: &Row,
    quotient: &Row,
    below: &[Row],
) -> Result<()> {
    let whole = Derived {
        cells: dividend.cells.clone(),
        places: 0..quotient.cells.len(),
        dropped: Some(0),
    };
    let mut rows = vec![whole];
    let remainder = working(sheet, by, dividend, quotient, below, &mut rows)?;
    let (times, whole) = (sheet.word(quotient), sheet.word(dividend));
    let (bound, exact) = match by {
        By::Divisor(divisor) => {
            let (factor, multiplier) = (divisor.cells.clone(), quotient.cells.clone());
            let has_remainder = !below.is_empty() && below.len().is_multiple_of(2);
            sheet.skeleton = (!below.is_empty()).then_some(Skeleton {
                factor,
                multiplier,
                has_remainder,
                rows,
            });
            (sheet.word(divisor), sheet.word(divisor).times(times))
        }
        By::Root(degree) => {
            let power = |root: Expr| root.raised_to(Expr::number(degree));
            (
                power(times.clone().plus(Expr::number(1))).minus(power(times.clone())),
                power(times),
            )
        }
    };
    sheet.require(remainder.clone(), Relation::Less, bound);
    sheet.step(exact.plus(remainder), whole);
    Ok(())
}

/// What the digit of the quotient at `place` takes away.
fn multiple(sheet: &mut Sheet<'_>, by: By<'_>, quotient: &Row, place: usize) -> Option<Expr> {
    let (digit, base) = (sheet.digit(quotient, place)?, u32::from(sheet.rules.base));
    let above = &quotient.cells[..quotient.cells.len() - 1 - place];
    let (root, times) = (sheet.part(above), |factor: u32, value: Expr| {
        Expr::number(factor).times(value)
    });
    Some(match by {
        By::Divisor(divisor) => sheet.word(divisor).times(digit),
        By::Root(degree) if above.is_empty() => digit.raised_to(Expr::number(degree)),
        By::Root(2) => times(2 * base, root).plus(digit.clone()).times(digit),
        By::Root(_) => {
            let outer = times(3 * base * base, root.clone().times(root.clone()));
            let inner = times(3 * base, root)
                .plus(digit.clone())
                .times(digit.clone());
            outer.plus(inner).times(digit)
        }
    })
}

/// States the rows under the dividend, adds them to `derived`, and gives the remainder.
fn working(
    sheet: &mut Sheet<'_>,
    by: By<'_>,
    dividend: &Row,
    quotient: &Row,
    rows: &[Row],
    derived: &mut Vec<Derived>,
) -> Result<Expr> {
    let zero = || Expr::number(0);
    let Some(first) = rows.first() else {
        return Ok(zero());
    };
    let (length, degree) = (
        dividend.cells.len(),
        if let By::Root(degree) = by { degree } else { 1 },
    );
    // The digits of the dividend in the places from `high` - 1 down to `low`.
    let brought = |sheet: &mut Sheet<'_>, high: usize, low: usize| {
        sheet.part(&dividend.cells[length - high.min(length)..length - low.min(length)])
    };
    let mut place = sheet.place(first, dividend)?;
    let (mut current, mut places) = (brought(sheet, length, place), Vec::new());
    for pair in rows.chunks(2) {
        let (row, own) = (&pair[0], place / degree);
        if sheet.place(row, dividend)? != place || places.contains(&own) {
            return Err(sheet.error(row, "this row must end under the row that it is taken from"));
        }
        let Some(expected) =
            multiple(sheet, by, quotient, own).filter(|_| place < length && place % degree == 0)
        else {
            return Err(sheet.error(
                row,
                "the quotient has no digit in the place where this row ends",
            ));
        };
        places.push(own);
        derived.push(Derived {
            cells: row.cells.clone(),
            places: own..own + 1,
            dropped: None,
        });
        // Under a longer divisor, or for a printed 0, a row of one digit can only be a 0.
        let is_short = !matches!(by, By::Divisor(divisor) if divisor.cells.len() > 1);
        if is_short && quotient.cells.iter().rev().nth(own) != Some(&Cell::Digit(0)) {
            sheet.forbid_hidden_zero(row);
        }
        let taken = sheet.word(row);
        sheet.step(expected, taken.clone());
        let left = current.minus(taken);
        sheet.require(zero(), Relation::AtMost, left.clone());
        // With no last row, it comes out exactly.
        let (written, next, cells) = match pair.get(1) {
            Some(row) => (sheet.word(row), sheet.place(row, dividend)?, &row.cells[..]),
            None => (zero(), 0, &[][..]),
        };
        if next > place {
            return Err(sheet.error(&pair[1], "this row ends to the left of the row above it"));
        }
        let (kept, copied) = cells.split_at(cells.len().saturating_sub(place - next));
        let kept = sheet.part(kept);
        if let By::Divisor(divisor) = by {
            let divisor = sheet.word(divisor);
            sheet.require(left.clone(), Relation::Less, divisor.clone());
            sheet.show(kept.clone(), Relation::Less, divisor);
        }
        sheet.step(left, kept);
        if !cells.is_empty() {
            derived.push(Derived {
                cells: cells.to_vec(),
                places: 0..own,
                dropped: Some(next),
            });
            // The digits that were brought down are the dividend's own.
            for offset in 0..place - next {
                let copy = copied
                    .len()
                    .checked_sub(offset + 1)
                    .map_or(&[][..], |at| &copied[at..=at]);
                let (copy, original) = (
                    sheet.part(copy),
                    brought(sheet, next + offset + 1, next + offset),
                );
                sheet.step(copy, original);
            }
        }
        (current, place) = (written, next);
    }
    sheet.zero_except(quotient, &places)?;
    let rest = brought(sheet, place, 0);
    Ok(sheet.shifted(current, place).plus(rest))
}
