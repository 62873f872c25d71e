//! Joins rows into grids. Where a row is missing or extra, nobody can tell which grid it belongs
//! to, so the rows around it are refused together and never shifted into a different puzzle.
//!
//! A *run* is the rows up to a blank line. Runs that are shorter than a grid join, since blank lines
//! may part a grid's bands.

use itertools::Itertools;
use sudoku_board::{BoxShape, Grid, Puzzle};

use crate::cells::{AS_ROW, with_title_hint};
use crate::line::{Line, Row, counts_up};
use crate::lines::Lines;
use crate::{Entry, Fault, Malformed, marks};

/// No grid of a run is given out before its end.
const LONGEST_RUN: usize = 1_000_000;
/// The most empty rows between the grids of a spreadsheet that have empty rows of their own.
const WIDEST_GAP: usize = 3;

/// Each line's number, and its row unless that is void.
type Run = Vec<(u64, Option<Row>)>;

/// Whether a grid's rows are next.
pub(crate) fn begins(lines: &mut Lines) -> bool {
    let side = lines.options.shape.side();
    let first = (0..side).find(|&ahead| !matches!(lines.peek(ahead), Some(Line::Void(_))));
    first.is_some_and(|ahead| matches!(lines.peek(ahead), Some(Line::Row(_))))
}

/// Whether the run that starts so many lines ahead has rows, but too few for a grid.
fn is_short(lines: &mut Lines, start: usize) -> bool {
    let mut rows = 0;
    for ahead in start..start + lines.options.shape.side() {
        match lines.peek(ahead) {
            Some(Line::Row(_)) => rows += 1,
            Some(Line::Void(_)) => {}
            _ => return rows > 0,
        }
    }
    false
}

/// Reads the grids of the run that is next.
pub(crate) fn grids(lines: &mut Lines) -> Result<Vec<Entry>, Malformed> {
    let (shape, joins) = (lines.options.shape, is_short(lines, 0));
    let (mut run, mut voids) = (Run::new(), Vec::new());
    while match lines.peek(0) {
        Some(Line::Blank) => joins && is_short(lines, 1),
        next => matches!(next, Some(Line::Row(_) | Line::Void(_))),
    } {
        match lines.pop() {
            Some((line, Line::Row(row))) => run.push((line, Some(row))),
            Some((line, Line::Void(blank))) => {
                voids.push(blank);
                run.push((line, None));
            }
            _ => {}
        }
        if run.len() > LONGEST_RUN {
            let cause = format!(
                "these rows run on for over {LONGEST_RUN} lines, too far to see that none is \
                 missing: put a caption above each grid, or write each on one line"
            );
            let line = run[0].0;
            return Err(Malformed { line, cause });
        }
    }
    // A void is a row only among rows that have its kind of blank.
    let used = run.iter().find_map(|(_, row)| row.as_ref()?.blank);
    let mut voids = voids.into_iter();
    run.retain(|(_, row)| row.is_some() || voids.next() == used);
    take_labels(&mut run, shape.side());
    Ok(entries(run, shape))
}

/// Takes away the labels of each grid whose rows all have them in order, and its heading.
fn take_labels(run: &mut Run, side: usize) {
    let (mut start, mut headings) = (0, Vec::new());
    while let Some(rows) = run.get(start..start + side) {
        let labels = rows
            .iter()
            .map_while(|(_, row)| Some(row.as_ref()?.labelled.as_ref()?.0));
        let labels = labels.collect_vec();
        let ranks = labels.iter().copied().flatten().collect_vec();
        let is_labelled = ranks.is_empty() || (ranks.len() == side && counts_up(&ranks));
        if labels.len() < side || !is_labelled {
            start += 1;
            continue;
        }
        let above = start.checked_sub(1).and_then(|above| run[above].1.as_ref());
        let has_heading = above.is_some_and(|row| row.is_heading);
        headings.extend(has_heading.then(|| run[start - 1].0));
        let mut rows = run[start..start + side]
            .iter_mut()
            .flat_map(|it| &mut it.1)
            .collect_vec();
        let is_doubtful = !has_heading && rows.iter().all(|row| row.cells.is_ok());
        for row in &mut rows {
            let cells = row.labelled.take().map(|it| it.1).filter(|_| !is_doubtful);
            let doubt = "either the first column or the last is no part of the grid: delete it";
            (row.cells, row.is_heading) = (cells.ok_or_else(|| doubt.into()), false);
        }
        start += side;
    }
    run.retain(|(line, _)| headings.binary_search(line).is_err());
}

fn entries(mut run: Run, shape: BoxShape) -> Vec<Entry> {
    let side = shape.side();
    let stretches = run.iter().map(|(_, row)| row.is_some()).dedup_with_count();
    let mut lengths = stretches.filter_map(|(length, is_written)| is_written.then_some(length));
    let written: usize = lengths.clone().sum();
    if written == side || lengths.all(|length| length.is_multiple_of(side)) {
        run.retain(|(_, row)| row.is_some());
    }
    let faults = run
        .iter()
        .filter_map(|(line, row)| Some((*line, row.as_ref()?.cells.clone().err()?)));
    if faults.clone().count() == written && written != side {
        // Stray lines, or a grid of another size.
        let other = BoxShape::of_side(written);
        let hinted = |fault: Fault| match other.filter(|_| !fault.ends_with('?')) {
            Some(other) => format!("{fault}; is it a grid for --box {other}?"),
            // A year on its own is no row of a smaller grid.
            None if written == 1 => with_title_hint(fault.split(AS_ROW).take(1).collect()),
            None => with_title_hint(fault),
        };
        return faults
            .map(|(line, it)| Entry::new(line, Err(hinted(it))))
            .collect();
    }
    let is_written = run.iter().map(|(_, row)| row.is_some()).collect_vec();
    if let Some(starts) = starts(&is_written, side) {
        return starts
            .into_iter()
            .map(|it| assemble(&run[it..it + side], shape))
            .collect();
    }
    let mut lines = run.iter().filter(|(_, row)| row.is_some()).map(|it| it.0);
    let first = lines.next().unwrap_or_default();
    let last = lines.next_back().unwrap_or(first);
    let fault = match (faults.clone().next(), written) {
        (Some((line, fault)), _) if line == first => with_title_hint(fault),
        _ if written < run.len() => format!(
            "an empty row beside lines {first} to {last} may be a gap or part of a grid: \
             write 0 in a row of blanks, and see that no row is missing"
        ),
        (_, 1) => format!("{side} cells, where a puzzle has {}", shape.cells()),
        (_, rows) => format!("{rows} rows from here to line {last}, where a grid has {side}"),
    };
    // One row too many may be a title, such as 15.1.2024.
    let may_be_titled = written % side == 1 && written == run.len() && !fault.ends_with('`');
    vec![Entry::new(
        first,
        Err(if may_be_titled {
            with_title_hint(fault)
        } else {
            fault
        }),
    )]
}

/// Where the grids start, if there is just one way to part the rows into grids with equal gaps.
fn starts(is_written: &[bool], side: usize) -> Option<Vec<usize>> {
    let first = is_written.iter().position(|&it| it)?;
    let end = is_written.iter().rposition(|&it| it)? + 1;
    let fits = |start: usize, gap: usize| {
        let has_row = |rows: &[bool]| rows.contains(&true);
        let mut after = is_written.iter().skip(start + side);
        is_written.get(start..start + side).is_some_and(has_row)
            && match gap {
                // An empty row at a joint could be the gap after a grid that lacks a row.
                0 => start + side >= end || is_written[start + side - 1..][..2] == [true; 2],
                _ => after.by_ref().take(gap).all(|it| !it),
            }
    };
    let layouts = (first.saturating_sub(side - 1)..=first).cartesian_product(0..=WIDEST_GAP);
    let ways = layouts.filter_map(|(lead, gap)| {
        let starts = (lead..end).step_by(side + gap);
        starts
            .clone()
            .all(|it| fits(it, gap))
            .then(|| starts.collect_vec())
    });
    ways.unique()
        .min_set_by_key(Vec::len)
        .into_iter()
        .exactly_one()
        .ok()
}

fn assemble(rows: &[(u64, Option<Row>)], shape: BoxShape) -> Entry {
    let (mut cells, mut listed) = (Vec::new(), Vec::new());
    let first = rows.iter().find(|it| it.1.is_some()).map_or(0, |it| it.0);
    for (line, row) in rows {
        match row.as_ref().map(|row| &row.cells) {
            Some(Ok(values)) => cells.extend(values),
            Some(Err(fault)) => {
                return Entry {
                    line: first,
                    ..Entry::new(*line, Err(fault.clone()))
                };
            }
            None => cells.resize(cells.len() + shape.side(), 0),
        }
        listed.extend(row.iter().flat_map(|row| &row.candidates).flatten());
        listed.resize(cells.len(), u32::MAX);
    }
    let grid = Grid::from_cells(shape, cells).ok_or_else(|| "these rows are no grid".into());
    Entry::new(first, grid.and_then(|grid| with_candidates(grid, listed)))
}

fn with_candidates(grid: Grid, listed: Vec<u32>) -> Result<Puzzle, Fault> {
    let mut cells = grid.cells().iter().zip(&listed);
    if listed.iter().all(|&digits| digits == u32::MAX) {
        Ok(grid.into())
    } else if cells.any(|(&value, &digits)| value == 0 && digits == u32::MAX) {
        Err("some rows have blanks, and others have several digits in a cell".into())
    } else {
        Ok(marks::position(grid, listed))
    }
}
