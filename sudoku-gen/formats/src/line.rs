//! What one line is, judged alone: a whole puzzle, one row of a grid, or something else.
//!
//! A long word decides first. Otherwise a puzzle that lacks a cell could borrow one from the rating
//! after it, or give way to the solution beside it, and be misread in silence.

use sudoku_board::{BoxShape, Grid, Puzzle};

use super::cells::{self, Fault};
use super::{Prefer, marks, words};

/// A classified line.
pub(super) enum Line {
    /// Nothing, or a comment.
    Blank,
    /// Decoration between the rows of a grid.
    Rule,
    /// A spreadsheet row of empty fields: a row of blanks, or a gap between grids.
    EmptyFields,
    Row(Row),
    Puzzle(Result<Puzzle, Fault>),
    /// Words: a title, a header, or a mistake.
    Text(String),
}

impl From<Result<Grid, Fault>> for Line {
    fn from(grid: Result<Grid, Fault>) -> Self {
        Self::Puzzle(grid.map(Puzzle::from))
    }
}

/// One row of a grid that is written over several lines.
pub(super) struct Row {
    pub cells: Result<Vec<u8>, Fault>,
    /// Its blanks are empty fields.
    pub has_empty_fields: bool,
    /// The candidates of its cells, if it lists them.
    pub candidates: Option<Vec<u32>>,
}

const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) fn classify(shape: BoxShape, prefer: Prefer, text: &str) -> Line {
    let trimmed = text.trim();
    // The usual case, quickly: one puzzle, and at most a rating or a name after it.
    if let Some(rest) = trimmed.get(shape.cells()..)
        && !words::may_hold_grid(shape, rest)
        && let Some(grid) = cells::leading_grid(shape, trimmed)
        && (rest.is_empty() || prefer.fits(&grid))
    {
        return Line::from(Ok(grid));
    }
    if ["#", "//", "```"]
        .iter()
        .any(|mark| trimmed.starts_with(mark))
    {
        return Line::Blank;
    }
    if is_rule(trimmed) {
        return Line::Rule;
    }
    if let Some(candidates) = marks::candidates(shape, trimmed) {
        let values = Vec::from_iter(candidates.iter().copied().map(marks::value));
        return match Grid::from_cells(shape, &values[..]) {
            Some(grid) => Line::Puzzle(Ok(marks::position(grid, candidates))),
            None => Line::Row(Row {
                cells: Ok(values),
                has_empty_fields: false,
                candidates: Some(candidates),
            }),
        };
    }
    if let Some(puzzle) = words::grid(shape, prefer, [trimmed].into_iter()) {
        return Line::from(puzzle);
    }
    match delimiter_of(text).and_then(|delimiter| cell_per_field(shape, text, delimiter)) {
        Some(line) => line,
        None if trimmed.is_empty() => Line::Blank,
        None => spaced_cells(shape, trimmed).unwrap_or_else(|| Line::Text(text.to_owned())),
    }
}

/// Reads a spreadsheet's row, in which an empty field is a blank.
fn cell_per_field(shape: BoxShape, text: &str, delimiter: char) -> Option<Line> {
    let fields = fields(text, delimiter);
    let words: Vec<&str> = fields.iter().map(String::as_str).collect();
    let mut values = (words.iter())
        .map(|&field| match field {
            "" => Some(None),
            field => cells::number(shape, field).map(Some),
        })
        .collect::<Option<Vec<Option<u8>>>>()?;
    let written = values.iter().flatten().count();
    if written == 0 {
        let is_row = values.len() >= shape.side();
        return Some(if is_row {
            Line::EmptyFields
        } else {
            Line::Blank
        });
    }
    // Empty fields are only padding where a whole row or puzzle is written out without them.
    if written == shape.cells() || (written == shape.side() && values.len() < shape.cells()) {
        values.retain(Option::is_some);
    }
    let is_puzzle = values.len() > shape.cells() / 2;
    let wanted = if is_puzzle {
        shape.cells()
    } else {
        shape.side()
    };
    while values.len() > wanted && values.last() == Some(&None) {
        values.pop();
    }
    let has_empty_fields = values.contains(&None);
    let cells = cells::check_zero(shape, &words, has_empty_fields && written > 1)
        .map(|()| values.iter().map(|value| value.unwrap_or(0)).collect());
    Some(if is_puzzle {
        Line::from(cells.and_then(|cells| cells::whole_grid(shape, cells)))
    } else {
        let cells = cells.and_then(|cells| cells::whole_row(shape, cells));
        Line::Row(Row {
            cells,
            has_empty_fields,
            candidates: None,
        })
    })
}

/// Reads cells among spaces and bars, or gives `None` if the line is mostly something else.
fn spaced_cells(shape: BoxShape, text: &str) -> Option<Line> {
    let words: Vec<&str> = text
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .collect();
    let numbers = [shape.side(), shape.cells()]
        .contains(&words.len())
        .then(|| {
            words
                .iter()
                .map(|word| cells::number(shape, word))
                .collect()
        })
        .flatten();
    let joined = words.concat();
    let length = joined.chars().count();
    let known = joined
        .chars()
        .filter(|&c| cells::value(shape, c).is_some())
        .count();
    let has_words = joined.chars().filter(|c| c.is_alphabetic()).count() * 3 > length;
    let is_row_long = length == shape.side() && known > 0 && !has_words;
    if !is_row_long && (known <= shape.side() / 2 || known * 3 < length * 2) {
        return None;
    }
    let cells = match numbers {
        Some(numbers) => cells::check_zero(shape, &words, false).map(|()| numbers),
        None => cells::values(shape, &joined),
    };
    if length <= shape.cells() / 2 {
        return Some(Line::Row(Row {
            cells: cells.and_then(|cells| cells::whole_row(shape, cells)),
            has_empty_fields: false,
            candidates: None,
        }));
    }
    let is_regular =
        words.len() == shape.cells() || words.iter().all(|w| w.len() == words[0].len());
    Some(Line::from(match cells {
        Ok(_) if !is_regular => Err("the cells are in groups of unequal length".into()),
        cells => cells.and_then(|cells| cells::whole_grid(shape, cells)),
    }))
}

fn is_rule(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '~' | '–' | '—' | '−') || is_box_drawing(c);
    let is_joint = |c| is_separator(c) || matches!(c, '+' | '*' | '.');
    let strokes = text.chars().filter(|&c| is_stroke(c) && !is_bar(c)).count();
    let only_bars = text.contains(is_bar) && text.chars().all(|c| is_bar(c) || c == ' ');
    let only_brackets = matches!(text, "[" | "]" | "],");
    only_bars
        || only_brackets
        || (strokes >= 2 && text.chars().all(|c| is_stroke(c) || is_joint(c)))
}

fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '│' | '┃' | '║')
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_bar(c) || ",;:/\"'“”‘’[]{}()".contains(c)
}

/// The commonest delimiter in a line.
pub(super) fn delimiter_of(text: &str) -> Option<char> {
    let uses = |delimiter: &char| text.matches(*delimiter).count();
    DELIMITERS
        .into_iter()
        .rev()
        .max_by_key(uses)
        .filter(|delimiter| uses(delimiter) > 0)
}

/// The fields of a line, without their quotes and padding.
pub(super) fn fields(text: &str, delimiter: char) -> Vec<String> {
    let trim = |field: &str| field.trim().trim_matches('"').to_owned();
    // Setting up a CSV reader takes longer than solving a puzzle, and only quotes call for one.
    if !text.contains('"') {
        return text.split(delimiter).map(trim).collect();
    }
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(delimiter as u8);
    let records = reader.from_reader(text.as_bytes()).into_records();
    let fields = |record: csv::StringRecord| record.iter().map(trim).collect::<Vec<_>>();
    records.flatten().flat_map(fields).collect()
}
