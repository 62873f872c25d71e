//! Joins rows into grids. Where a row is missing or extra, nobody can tell which grid it belongs
//! to, so the rows around it are refused together and never shifted into a different puzzle.
//! That is known only at the end of a run of rows, so no grid of a run is given out before then.

use std::io::BufRead;

use sudoku_board::{BoxShape, Grid};

use super::cells::with_title_hint;
use super::line::Line;
use super::lines::Lines;
use super::{Entry, Malformed, marks};

fn is_row(line: &Line) -> bool {
    matches!(line, Line::Row(_))
}

pub(super) fn is_sound_row(line: &Line) -> bool {
    matches!(line, Line::Row(row) if row.cells.is_ok())
}

fn is_empty_fields(line: &Line) -> bool {
    matches!(line, Line::EmptyFields)
}

pub(super) fn is_gap(line: &Line) -> bool {
    matches!(line, Line::Blank | Line::EmptyFields)
}

fn is_sheet_row(line: &Line) -> bool {
    is_row(line) || is_empty_fields(line)
}

/// What stands between a grid's first written row and the line before that says something.
#[derive(Clone, Copy)]
pub(super) struct Above {
    /// Rows of empty fields.
    pub empty_rows: usize,
    /// They follow an entry directly, so they may be the gap after it.
    pub follows_entry: bool,
}

/// Reads the grids of the run of rows that is next. It gives none if the run is too long to hold.
pub(super) fn grids(lines: &mut Lines<impl BufRead>, shape: BoxShape, above: Above) -> Vec<Entry> {
    let side = shape.side();
    let block = (0..side)
        .take_while(|&ahead| lines.peek(ahead).is_some_and(is_sheet_row))
        .count();
    let mut any = |test: fn(&Line) -> bool| (0..block).any(|at| lines.peek(at).is_some_and(test));
    if !any(is_sound_row) {
        // A stray line, not a grid.
        return vec![assemble(lines, shape, 1, Some(0), false)];
    }
    let is_sheet = any(|line| matches!(line, Line::Row(row) if row.has_empty_fields));
    let (spans, blank_above) = if is_sheet {
        sheet_spans(lines, shape, block, above)
    } else {
        (plain_spans(lines, side), Some(0))
    };
    if lines.is_overrun() {
        return Vec::new();
    }
    let grid = |span| assemble(lines, shape, span, blank_above, is_sheet);
    spans.into_iter().map(grid).collect()
}

/// The lines that each entry of the run takes.
fn plain_spans(lines: &mut Lines<impl BufRead>, side: usize) -> Vec<usize> {
    match lines.run(0, is_row) {
        run if run.is_multiple_of(side) => vec![side; run / side],
        run if run > side => vec![run],
        run if 2 * run < side && matches!(lines.peek(run), Some(Line::Puzzle(_))) => vec![1],
        run => spans_with_gaps(lines, side, run),
    }
}

/// Gaps may stand between the bands of a grid, or between all its rows. Unless the short runs ahead
/// add up to whole grids, they are all one entry.
fn spans_with_gaps(lines: &mut Lines<impl BufRead>, side: usize, first_run: usize) -> Vec<usize> {
    let (mut spans, mut start, mut end, mut rows) = (Vec::new(), 0, first_run, first_run);
    loop {
        if rows == side {
            spans.push(end - start);
            (start, rows) = (end, 0);
        }
        let gap = lines.run(end, is_gap);
        let more = lines.run(end + gap, is_row);
        if more == 0 || more >= side {
            return if rows == 0 { spans } else { vec![end] };
        }
        (end, rows) = (end + gap + more, rows + more);
    }
}

/// With empty fields for blanks, a row of them may be the grid's first or last row, or a gap. This
/// gives the lines of each entry, and the blank rows above them if that number is known.
fn sheet_spans(
    lines: &mut Lines<impl BufRead>,
    shape: BoxShape,
    block: usize,
    above: Above,
) -> (Vec<usize>, Option<usize>) {
    let side = shape.side();
    let gap = lines.run(block, |line| matches!(line, Line::Blank));
    if above.empty_rows == 0 && block < side && block + lines.run(block + gap, is_sheet_row) == side
    {
        return (vec![side + gap], Some(0));
    }
    let written = last_written(lines, block);
    if block == side && lines.peek(side).is_some_and(is_row) {
        return match lines.run(side, is_row) {
            _ if written < side => (vec![written], None),
            extra if extra <= shape.bands() => (vec![side + extra], Some(0)),
            _ => touching_sheet_spans(lines, side),
        };
    }
    let (least_above, most_above) = (side - block, above.empty_rows.min(side - written));
    let leaves_no_gap = above.follows_entry && least_above > 0 && least_above == above.empty_rows;
    if least_above == most_above && !leaves_no_gap {
        (vec![block], Some(least_above))
    } else {
        (vec![written], (least_above > most_above).then_some(0))
    }
}

/// The same for grids with nothing between them.
fn touching_sheet_spans(
    lines: &mut Lines<impl BufRead>,
    side: usize,
) -> (Vec<usize>, Option<usize>) {
    let run = lines.run(0, is_sheet_row);
    let rows = last_written(lines, run);
    let may_have_gap = (0..rows)
        .filter(|at| [0, side - 1].contains(&(at % side)))
        .any(|at| lines.peek(at).is_some_and(is_empty_fields));
    if rows.is_multiple_of(side) && !may_have_gap {
        (vec![side; rows / side], Some(0))
    } else {
        (vec![rows], (!may_have_gap).then_some(0))
    }
}

/// The length of the next `span` lines without the empty rows at their end.
fn last_written(lines: &mut Lines<impl BufRead>, span: usize) -> usize {
    (1..=span)
        .rfind(|&end| lines.peek(end - 1).is_some_and(is_row))
        .unwrap_or(1)
}

/// Takes `span` lines as a grid below `blank_above` blank rows, if that number is known.
fn assemble(
    lines: &mut Lines<impl BufRead>,
    shape: BoxShape,
    span: usize,
    blank_above: Option<usize>,
    empty_fields_are_rows: bool,
) -> Entry {
    let side = shape.side();
    let taken: Vec<(u64, Line)> = (0..span)
        .map_while(|_| lines.pop())
        .skip_while(|(_, line)| is_gap(line))
        .collect();
    let (first, last) = (taken[0].0, taken[taken.len() - 1].0);
    let mut cells = vec![0; blank_above.unwrap_or(0) * side];
    let mut candidates = None;
    for (number, line) in taken {
        match line {
            Line::Row(row) => match row.cells {
                Ok(values) => {
                    if let Some(listed) = row.candidates {
                        let all: &mut Vec<u32> = candidates.get_or_insert_default();
                        all.resize(cells.len(), u32::MAX);
                        all.extend(listed);
                    }
                    cells.extend(values);
                }
                Err(mut fault) => {
                    if number == first && span != side {
                        fault = with_title_hint(fault);
                    }
                    return Entry::new(first, Err(Malformed::new(number, fault)));
                }
            },
            Line::EmptyFields if empty_fields_are_rows => cells.resize(cells.len() + side, 0),
            _ => {}
        }
    }
    let rows = cells.len() / side;
    let grid = Grid::from_cells(shape, cells).ok_or_else(|| match (blank_above, rows) {
        (None, _) => format!(
            "an empty row beside lines {first} to {last} may be a gap or part of a grid: \
             write 0 in a row of blanks, and see that no row is missing"
        ),
        (_, 1) => format!("{side} cells, where a puzzle has {}", shape.cells()),
        _ => format!("{rows} rows from here to line {last}, where a grid has {side}"),
    });
    let grid = match grid {
        // One row too many may be a title, such as 15.1.2024.
        Err(fault) if rows % side == 1 && blank_above.is_some() => Err(with_title_hint(fault)),
        grid => grid,
    };
    let puzzle = grid.and_then(|grid| match candidates {
        None => Ok(grid.into()),
        Some(mut candidates) => {
            candidates.resize(shape.cells(), u32::MAX);
            let mut cells = grid.cells().iter().zip(&candidates);
            if cells.any(|(&value, &listed)| value == 0 && listed == u32::MAX) {
                return Err(
                    "some rows have blanks, and others have several digits in a cell".into(),
                );
            }
            Ok(marks::position(grid, candidates))
        }
    });
    Entry::new(first, puzzle.map_err(|fault| Malformed::new(first, fault)))
}
