//! Long multiplication. A partial product belongs to the digit of the multiplier that it ends
//! under, and a digit with no partial product is 0.

use itertools::Itertools;
use puzzle_core::Result;

use super::row::{Line, Row, Sheet, Symbol, is_cell, marks};
use crate::syntax::{Derived, Expr, Relation, Sign, Skeleton};

/// How many bytes of the second row are a multiplication sign written `*` or `x`, either of which
/// could also be a digit. `groups` are the lines between the rules.
pub(super) fn sign(sheet: &Sheet<'_>, line: Line<'_>, groups: &[&[Line<'_>]]) -> Result<usize> {
    let row = marks(line).collect_vec();
    let [(span, first @ ("*" | "x" | "X"), column), (.., next), ..] = row.as_slice() else {
        return Ok(0);
    };
    let others = || {
        groups
            .iter()
            .copied()
            .flatten()
            .filter(|other| other.0 != line.0)
    };
    let cells = |line: Line<'_>| {
        marks(line)
            .filter(|mark| is_cell(mark.1))
            .map(|mark| mark.2)
            .collect_vec()
    };
    let gaps =
        others().flat_map(|&other| cells(other).into_iter().tuple_windows().map(|(a, b)| b - a));
    let stands_apart = next - column > gaps.min().unwrap_or(1);
    let used_as_digit = others().any(|other| other.1.contains(first));
    let has_other_sign = groups[0]
        .iter()
        .any(|line| line.1.contains(['+', '-', '−', '–', '×', '·']));
    let partials = if groups.len() == 3 {
        groups[1].len()
    } else {
        0
    };
    let is_sign = if has_other_sign || partials == row.len() && !stands_apart {
        false
    } else if stands_apart || !used_as_digit && (*first != "X" || partials > 0) {
        true
    } else {
        let error = sheet.source.error(
            span.clone(),
            format!("this `{first}` could be a digit or a sign"),
        );
        return Err(error.with_help("write `×` before a multiplier, or `+` before a term"));
    };
    Ok(if is_sign { span.end - line.0 } else { 0 })
}

pub(crate) fn read(
    sheet: &mut Sheet<'_>,
    top: &[Row],
    partials: &[Row],
    product: &Row,
) -> Result<()> {
    let [multiplicand, multiplier] = top else {
        let error = sheet.error(
            &top[0],
            "a multiplication has two rows above its first rule",
        );
        return Err(error.with_help("start a title with `#`"));
    };
    let misplaced = |row: &&Row, allowed| row.symbol.is_some_and(|symbol| Some(symbol) != allowed);
    let signed = (Some(multiplicand).filter(|row| misplaced(row, None)))
        .or(Some(multiplier).filter(|row| misplaced(row, Some(Symbol::Times))))
        .or(partials
            .iter()
            .find(|row| misplaced(row, Some(Symbol::Plus))));
    if let Some(row) = signed {
        let error = sheet.error(row, "this row's sign does not belong in a multiplication");
        return Err(error.with_help("a sum has one total, and a caption starts with `#`"));
    }
    let (factor, times, total) = (
        sheet.word(multiplicand),
        sheet.word(multiplier),
        sheet.total(product)?,
    );
    sheet.step(factor.clone().times(times), total.clone());
    if partials.is_empty() {
        return Ok(());
    }
    let mut places: Vec<usize> = partials
        .iter()
        .map(|row| sheet.place(row, product))
        .try_collect()?;
    // Partial products that all end in the last column are written out with their zeros.
    let padded = partials.len() > 1 && places.iter().all(|&place| place == 0);
    if padded {
        if partials.len() != multiplier.cells.len() {
            let message = "expected one partial product for each digit of the multiplier";
            return Err(sheet
                .error(&partials[0], message)
                .with_help("or indent each to its digit"));
        }
        places = (0..partials.len()).collect();
        // The row of the highest place is never shorter than that of the units.
        if partials[0].cells.len() > partials[partials.len() - 1].cells.len() {
            places.reverse();
        }
    }
    let derived = |row: &Row, places| Derived {
        cells: row.cells.clone(),
        places,
        dropped: None,
    };
    let (mut rows, mut addends) = (
        vec![derived(product, 0..multiplier.cells.len())],
        Vec::new(),
    );
    for (index, (row, &place)) in partials.iter().zip(&places).enumerate() {
        let digit = sheet
            .digit(multiplier, place)
            .filter(|_| !places[..index].contains(&place));
        let Some(digit) = digit else {
            let message =
                "this partial product does not end under a digit of its own in the multiplier";
            return Err(sheet.error(row, message));
        };
        let expected = sheet.shifted(factor.clone().times(digit), if padded { place } else { 0 });
        let written = sheet.word(row);
        sheet.step(expected, written.clone());
        addends.push((
            Sign::Plus,
            sheet.shifted(written, if padded { 0 } else { place }),
        ));
        rows.push(derived(row, place..place + 1));
    }
    sheet.show(Expr::Sum(addends), Relation::Equal, total);
    let (factor, cells) = (multiplicand.cells.clone(), multiplier.cells.clone());
    sheet.skeleton = (!padded).then_some(Skeleton {
        factor,
        multiplier: cells,
        has_remainder: false,
        rows,
    });
    sheet.zero_except(multiplier, &places)
}
