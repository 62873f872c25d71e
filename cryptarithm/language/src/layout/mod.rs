//! Calculations laid out in columns, as they are printed.
//!
//! The rules and the bracket tell the kind of calculation, and the column in which a row ends
//! tells its place value. Each layout becomes ordinary equations on its rows, so nothing after
//! this module knows about columns.

pub(crate) mod division;
pub(crate) mod multiplication;
pub(crate) mod row;

use itertools::Itertools;
use puzzle_core::{Result, input::Source};

use self::row::{Line, Row, Sheet, Symbol, is_rule};
use crate::{
    Rules,
    alphabet::Alphabet,
    puzzle::hash_error,
    syntax::{Expr, Layout, Sign, Span, Statement},
};

/// The lines of `source` that hold a calculation in columns, if it has one: those around a rule
/// or a division bracket, up to the nearest ordinary constraints.
pub(crate) fn find(source: &Source) -> Option<Span> {
    let lines: Vec<_> = row::lines(source, 0..source.text().len()).collect();
    let anchor = lines
        .iter()
        .position(|(_, text)| is_rule(text) || division::is_bracket_line(text))?;
    let belongs = |(_, text): &&(usize, &str)| is_rule(text) || !is_constraint(text);
    let first = lines[..=anchor].iter().rev().take_while(belongs).last()?;
    let last = lines[anchor..].iter().take_while(belongs).last()?;
    // A stray bracket in an ordinary constraint is a syntax error, not a division.
    (first.0 < last.0 || is_rule(first.1) || first.1.contains('('))
        .then(|| first.0..last.0 + last.1.len())
}

/// Refuses a rule among ordinary constraints, where it would be read as minus signs.
pub(crate) fn refuse_rules(source: &Source, span: Span) -> Result<()> {
    match row::lines(source, span).find(|(_, text)| is_rule(text)) {
        None => Ok(()),
        Some((_, rule)) => Err(source
            .error_at(rule, "this rule is outside the calculation in columns")
            .with_help("a file holds one such calculation, with no constraint among its rows")),
    }
}

/// Refuses a `#` among the rows that has no word after it: it was meant as a hidden digit.
fn refuse_hashes(source: &Source, span: Span) -> Result<()> {
    let text = source.text();
    let end = text[span.end..]
        .find('\n')
        .map_or(text.len(), |at| span.end + at);
    for (row, comment) in text[span.start..end]
        .lines()
        .filter_map(|line| Some(line.split_at(line.find('#')?)))
    {
        let has_word = comment
            .chars()
            .tuple_windows()
            .any(|(a, b)| a.is_alphabetic() && b.is_alphabetic());
        if !has_word || row.ends_with(|c: char| !c.is_whitespace()) {
            return Err(hash_error(source, &comment[..1]));
        }
    }
    Ok(())
}

fn is_constraint(line: &str) -> bool {
    let line = line.trim();
    let compares = line
        .trim_matches('=')
        .contains(['=', '<', '>', '≠', '≤', '≥']);
    compares
        || line.to_lowercase().contains(" is ")
        || line.contains(['(', ')', '[', '{']) && !division::is_bracket_line(line)
}

/// Reads the calculation in the bytes `span`.
pub(crate) fn read(
    source: &Source,
    span: Span,
    alphabet: &mut Alphabet,
    rules: Rules,
) -> Result<Statement> {
    refuse_hashes(source, span.clone())?;
    let mut sheet = Sheet::new(source, span.clone(), alphabet, rules);
    let lines: Vec<_> = row::lines(source, span.clone()).collect();
    if lines
        .iter()
        .any(|(_, text)| division::is_bracket_line(text))
    {
        division::read(&mut sheet, &lines)?;
    } else {
        let sections = sheet.sections(&lines)?;
        match sections.as_slice() {
            [top, bottom] if bottom.len() == 1 && top.len() >= 2 => {
                if top.iter().any(|row| row.symbol == Some(Symbol::Times)) {
                    multiplication::read(&mut sheet, top, &[], &bottom[0])?;
                } else {
                    sum(&mut sheet, top, &bottom[0])?;
                }
            }
            [top, partials, bottom] if bottom.len() == 1 => {
                multiplication::read(&mut sheet, top, partials, &bottom[0])?;
            }
            _ => {
                return Err(source
                    .error(span, "cannot tell what calculation these columns show")
                    .with_help(
                        "a sum has its terms, a rule and one total; a long multiplication has two \
                     rules; a long division has `)` after its divisor; a title starts with `#`",
                    ));
            }
        }
    }
    Ok(sheet.finish(Layout::Columns))
}

fn sum(sheet: &mut Sheet<'_>, terms: &[Row], total: &Row) -> Result<()> {
    let unsigned = terms.iter().filter(|row| row.symbol.is_none()).count();
    let subtracts = terms.iter().any(|row| row.symbol == Some(Symbol::Minus));
    if terms.len() > 2 && looks_like_title(sheet.source, terms, total) {
        let error = sheet.error(&terms[0], "this row could be a title or a term");
        return Err(error.with_help("start a title with `#`, or a term with `+`"));
    }
    // Nothing marks a title among rows that are typed flush left, unless it is too long for a term.
    let is_flush = terms.iter().all(|row| {
        row.symbol.is_none() && row.start == total.start && row.cells.len() <= total.cells.len()
    });
    let mut signed = Vec::new();
    for (index, row) in terms.iter().enumerate() {
        let sign = match row.symbol {
            Some(Symbol::Minus) => Sign::Minus,
            None if index > 0 && subtracts => {
                return Err(sheet.error(
                    row,
                    "this row needs a sign, since another one is subtracted",
                ));
            }
            // Only its columns tell a term with no sign from a title.
            None if unsigned > 1 && !is_flush && row.end != total.end => {
                return Err(sheet
                    .error(
                        row,
                        "this row has no sign, and does not line up with the total",
                    )
                    .with_help("line the rows up on the right, and start a title with `#`"));
            }
            _ => Sign::Plus,
        };
        signed.push((sign, sheet.word(row)));
    }
    let total = sheet.total(total)?;
    sheet.equate(Expr::Sum(signed), total);
    Ok(())
}

/// Whether the first of three or more terms, with no sign to join it to the second, is set apart by
/// a blank line or by the case of its letters, or only repeats the total.
fn looks_like_title(source: &Source, terms: &[Row], total: &Row) -> bool {
    let text = source.text();
    let gap = |row: usize| {
        text[terms[row].span.end..terms[row + 1].span.start]
            .matches('\n')
            .count()
    };
    let has_small = |row: &Row| text[row.span.clone()].contains(char::is_lowercase);
    let has_capital = |row: &Row| text[row.span.clone()].contains(char::is_uppercase);
    let (first, rest) = (&terms[0], &terms[1..]);
    let differs_in_case = if rest.iter().any(has_small) {
        has_capital(first) && !rest.iter().any(has_capital)
    } else {
        has_small(first)
    };
    terms[..2].iter().all(|row| row.symbol.is_none())
        && (gap(0) > gap(1) || differs_in_case || first.cells == total.cells)
}

impl Sheet<'_> {
    /// The rows between the rules.
    fn sections(&mut self, lines: &[Line<'_>]) -> Result<Vec<Vec<Row>>> {
        let groups: Vec<_> = lines
            .split(|(_, text)| is_rule(text))
            .filter(|group| !group.is_empty())
            .collect();
        let mut sections = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            let mut rows = Vec::new();
            for (position, &line) in group.iter().enumerate() {
                let may_multiply = index == 0 && position == 1 && group.len() == 2;
                let sign = if may_multiply {
                    multiplication::sign(self, line, &groups)?
                } else {
                    0
                };
                rows.push(self.row(line, line.0..line.0 + line.1.len(), sign)?);
            }
            sections.push(rows);
        }
        // A sign may follow the row above instead of leading its own.
        if let Some(top) = sections.first_mut() {
            for index in 1..top.len() {
                top[index].symbol = top[index].symbol.or(top[index - 1].trailing);
            }
            if let Some(last) = top.last_mut() {
                last.symbol = last.symbol.or(last.trailing);
            }
        }
        Ok(sections)
    }
}
