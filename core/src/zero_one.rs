//! A matrix of 0 and 1, as spreadsheets, NumPy and people write it.

use itertools::Itertools;

use crate::{Error, Result, input::Source};

pub struct Table<'a> {
    pub width: usize,
    /// The column headings.
    pub names: Option<Vec<String>>,
    /// The text of each row, and the columns that have a 1.
    pub rows: Vec<(&'a str, Vec<usize>)>,
}

/// Rows of equal length, perhaps in brackets and below a row of headings. `#` and `//` start a
/// line of comment.
pub fn read(source: &Source) -> Result<Table<'_>> {
    // A spreadsheet's `#N/A` is a cell.
    let is_comment = |line: &str| {
        let line = line.trim();
        line == "#"
            || ["# ", "//", "```", "sep="]
                .iter()
                .any(|mark| line.starts_with(mark))
    };
    let lines = source.text().lines().filter(|line| !is_comment(line));
    let lines = lines
        .flat_map(|line| line.split(['[', ']']))
        .map(|row| row.trim_end_matches(is_padding));
    let mut lines = lines.filter(|row| !row.is_empty()).peekable();
    let headings = lines.next_if(|row| cells(row).iter().any(|cell| bit(cell).is_none()));
    let names = headings.map(cells);
    let Some(width) = lines.peek().map(|row| cells(row).len()) else {
        return Err(Error::new(format!(
            "{} has no rows of 0 and 1",
            source.name()
        )));
    };
    // Numbers above a matrix are its sizes or a damaged row, unless they number its columns.
    let is_heading = |names: &Vec<&str>| {
        let counts_from = |first: usize| {
            names
                .iter()
                .zip(first..)
                .all(|(name, at)| name.parse() == Ok(at))
        };
        let is_named = names
            .iter()
            .all(|name| !name.is_empty() && bit(name).is_none())
            && names.iter().any(|name| name.parse::<f64>().is_err());
        names.len() == width
            && names.iter().all_unique()
            && (is_named || (width > 2 && (counts_from(0) || counts_from(1))))
    };
    if let Some(line) = headings.filter(|_| !names.as_ref().is_some_and(is_heading)) {
        let error = source.error_at(
            line,
            format!("expected a row of 0 and 1, or {width} different headings"),
        );
        return Err(error.with_help("start a title with `#`, and leave out the rows' labels"));
    }
    let rows = lines.map(|row| {
        let cells = cells(row);
        let bits = cells
            .iter()
            .map(|cell| bit(cell).ok_or_else(|| source.error_at(cell, "expected 0 or 1")));
        let ones = bits.process_results(|bits| bits.positions(|one| one).collect())?;
        match cells.len() {
            found if found == width => Ok((row.trim_start(), ones)),
            found => Err(source.error_at(
                row,
                format!("this row has {found} entries, but the first has {width}"),
            )),
        }
    });
    let names = names.map(|names| names.into_iter().map(str::to_owned).collect());
    Ok(Table {
        width,
        names,
        rows: rows.try_collect()?,
    })
}

/// Whether the text's last row is all 0 and 1, so that a matrix was surely meant.
pub fn is_meant(source: &Source) -> bool {
    let mut rows = source
        .text()
        .rsplit(['\n', '[', ']'])
        .map(|row| row.trim_end_matches(is_padding));
    let last = rows
        .find(|row| !row.is_empty())
        .map(cells)
        .unwrap_or_default();
    last.len() > 1
        && last
            .iter()
            .all(|cell| cell.is_empty() || bit(cell).is_some())
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

fn cells(row: &str) -> Vec<&str> {
    if row.contains([',', ';', '\t']) {
        let cells = row.split([',', ';', '\t']);
        cells.map(|cell| cell.trim().trim_matches('"')).collect()
    } else if row.trim().bytes().all(|byte| matches!(byte, b'0' | b'1')) {
        row.matches(['0', '1']).collect()
    } else {
        row.split_whitespace()
            .map(|cell| cell.trim_matches('"'))
            .collect()
    }
}

fn bit(cell: &str) -> Option<bool> {
    match cell {
        "0" | "False" | "FALSE" | "false" => Some(false),
        "1" | "True" | "TRUE" | "true" => Some(true),
        // NumPy writes `1.` and `1.000e+00`, but `01` is a name.
        _ if cell.contains(['.', 'e', 'E']) => [0.0, 1.0]
            .iter()
            .position(|&value| cell.parse() == Ok(value))
            .map(|value| value == 1),
        _ => None,
    }
}
