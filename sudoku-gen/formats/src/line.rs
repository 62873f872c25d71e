//! What one line is, judged alone: a whole puzzle, one row of a grid, or something else.
//!
//! A long word decides first. Otherwise a puzzle that lacks a cell could borrow one from the rating
//! after it, or give way to the solution beside it, and be misread in silence.

use itertools::Itertools;
use sudoku_board::{BoxShape, Grid, Puzzle};

use crate::{Fault, Options, cells, fpuzzles, marks, notations, notes, rules, words};

pub(crate) enum Line {
    /// Nothing, or a comment.
    Blank,
    /// Decoration between the rows of a grid.
    Border,
    /// A row of nothing but this kind of blank: part of a grid that has such blanks, or a gap.
    Void(Blank),
    Row(Row),
    Puzzle(Result<Puzzle, Fault>),
    /// Rules in the text form, or what is meant as them.
    Rules(String),
    /// A move of Simple Sudoku, with its cell and digit if it enters one.
    Move(Option<(usize, u8)>),
    /// Words: a title, a header, or a mistake.
    Text(String),
}

/// The blanks that can also make a line that is no row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blank {
    EmptyField,
    Dash,
}

/// One row of a grid that is written over several lines.
pub(crate) struct Row {
    pub cells: Result<Vec<u8>, Fault>,
    pub blank: Option<Blank>,
    /// The candidates of its cells, if it lists them.
    pub candidates: Option<Vec<u32>>,
    /// If its first word can be a label: the number of that, unless it is empty, and its cells.
    pub labelled: Option<(Option<usize>, Vec<u8>)>,
    /// It can be the labels of the columns.
    pub is_heading: bool,
}

impl Row {
    pub fn new(cells: Result<Vec<u8>, Fault>) -> Self {
        Self {
            cells,
            blank: None,
            candidates: None,
            labelled: None,
            is_heading: false,
        }
    }
}

pub(crate) fn classify(options: &Options, text: &str) -> Line {
    let (shape, trimmed) = (options.shape, text.trim());
    // The usual case, quickly: one puzzle, and at most a rating after it.
    if let Some((word, rest)) = trimmed.split_at_checked(shape.cells())
        && (rest.is_empty() || is_rating(shape, rest))
        && let Some(grid) = cells::plain_grid(shape, word)
    {
        return Line::Puzzle(Ok(grid.into()));
    }
    if ["#", "//", "```"].iter().any(|it| trimmed.starts_with(it)) {
        return Line::Blank;
    } else if is_border(trimmed) {
        let dashes = trimmed.chars().filter(|&c| !is_separator(c));
        let is_row = dashes.eq(std::iter::repeat_n('-', shape.side()));
        return if is_row {
            Line::Void(Blank::Dash)
        } else {
            Line::Border
        };
    } else if let Some(puzzle) = whole(options, trimmed) {
        return Line::Puzzle(puzzle);
    } else if let Some(candidates) = marks::candidates(shape, trimmed) {
        let mut row = Row::new(Ok(candidates.iter().copied().map(marks::value).collect()));
        row.candidates = Some(candidates);
        return Line::Row(row);
    } else if rules::are_meant(shape, trimmed) {
        return Line::Rules(trimmed.into());
    }
    let in_fields = delimiter_of(text).map(|delimiter| fields(text, delimiter));
    let line = in_fields.and_then(|fields| cell_per_field(shape, &fields));
    line.or_else(|| trimmed.is_empty().then_some(Line::Blank))
        .or_else(|| saved_move(shape, trimmed))
        .or_else(|| spaced_cells(shape, trimmed))
        .unwrap_or_else(|| Line::Text(text.to_owned()))
}

fn is_rating(shape: BoxShape, text: &str) -> bool {
    let is_numeral = |byte: u8| byte.is_ascii_digit() || b" \t,;./".contains(&byte);
    text.starts_with([' ', '\t', ',', ';'])
        && text.len() < shape.cells() / 2
        && text.bytes().all(is_numeral)
        && !text.contains("..")
}

/// The puzzle of a line on which one word or link holds it all.
pub(crate) fn whole(options: &Options, text: &str) -> Option<Result<Puzzle, Fault>> {
    if let Some(link) = text
        .split([' ', '\t', ',', ';', '"', '<', '>', '(', ')'])
        .find(|it| fpuzzles::is_link(it))
    {
        let puzzle = fpuzzles::read_link(link, options.ignores_notes);
        let check = |it| notes::check(&text.replace(link, ""), &it, options).map(|()| it);
        return Some(puzzle.and_then(check));
    } else if let Some(candidates) = marks::candidates(options.shape, text) {
        let values = Vec::from_iter(candidates.iter().copied().map(marks::value));
        let grid = Grid::from_cells(options.shape, values)?;
        return Some(Ok(marks::position(grid, candidates)));
    }
    match notations::split(options, text) {
        Err(fault) => Some(Err(fault)),
        Ok(None) => words::puzzle(options, text, None),
        Ok(Some((plain, details))) => words::puzzle(options, &plain, Some(details)).or(Some(Err(
            "the regions or cages stand beside no whole puzzle".into(),
        ))),
    }
}

/// `I054` enters 4 in the sixth cell, and `E05004` strikes it out there.
fn saved_move(shape: BoxShape, text: &str) -> Option<Line> {
    let (kind, digits) = text.split_at_checked(1)?;
    let number = digits
        .parse::<usize>()
        .ok()
        .filter(|_| shape == BoxShape::CLASSIC)?;
    match (kind, digits.len()) {
        ("I", 3) => Some(Line::Move(Some((number / 10, (number % 10) as u8)))),
        ("E", 3..=5) => Some(Line::Move(None)),
        _ => None,
    }
}

/// The number of a row's or a column's label: `3`, `C`, `r3` or `Column 3`.
fn rank(label: &str) -> Option<usize> {
    let label = label.to_ascii_lowercase();
    if let Ok(letter @ 'a'..='z') = label.parse() {
        return Some(letter as usize - 'a' as usize + 1);
    }
    let number = label.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let is_known =
        ["", "r", "c", "row", "col", "column"].contains(&&label[..label.len() - number.len()]);
    number
        .trim_matches([' ', '_', '.'])
        .parse()
        .ok()
        .filter(|_| is_known)
}

/// Whether labels count up from 0, 1 or A. Letters often leave out I.
pub(crate) fn counts_up(ranks: &[usize]) -> bool {
    let steps = ranks.iter().tuple_windows();
    ranks[0] <= 1
        && steps
            .into_iter()
            .all(|(&a, &b)| b == a + 1 || (a, b) == (8, 10))
}

/// Whether words are the labels of the columns, perhaps after one for the corner.
fn is_heading(shape: BoxShape, words: &[&str]) -> bool {
    let ranks = |start| {
        words[start..]
            .iter()
            .map(|word| rank(word))
            .collect::<Option<Vec<_>>>()
    };
    let start = words
        .len()
        .checked_sub(shape.side())
        .filter(|&start| start <= 1);
    start.and_then(ranks).is_some_and(|ranks| counts_up(&ranks))
}

/// Reads a spreadsheet's row, in which an empty field is a blank.
fn cell_per_field(shape: BoxShape, fields: &[String]) -> Option<Line> {
    let (side, words) = (
        shape.side(),
        fields.iter().map(String::as_str).collect_vec(),
    );
    let written = words
        .iter()
        .copied()
        .filter(|it| !it.is_empty())
        .collect_vec();
    if written.is_empty() {
        let is_row = words.len() >= side;
        return Some(if is_row {
            Line::Void(Blank::EmptyField)
        } else {
            Line::Blank
        });
    }
    let is_puzzle = words.len() > shape.cells() / 2 && words.len() > side + 1;
    let wanted = if is_puzzle { shape.cells() } else { side };
    let padding = words.iter().rev().take_while(|it| it.is_empty()).count();
    let first = |count: usize| &words[..count.max(words.len() - padding).min(words.len())];
    // Empty fields are only padding where a whole row or puzzle is written out without them.
    let own = if written.len() == wanted {
        &written[..]
    } else {
        first(wanted)
    };
    let labelled = first(side + 1)
        .split_first()
        .filter(|it| it.1.len() == side);
    let labelled = labelled.and_then(|(label, rest)| {
        let number = if label.is_empty() {
            None
        } else {
            Some(rank(label)?)
        };
        Some((number, cells::numbers(shape, rest)?.ok()?))
    });
    let is_heading = is_heading(shape, &written);
    let cells = match (cells::numbers(shape, own), &labelled) {
        (Some(cells), _) => cells,
        (None, Some(_)) => Err(format!(
            "{:?} is no cell, and labels no whole grid",
            words[0]
        )),
        (None, None) => return is_heading.then_some(Line::Border),
    };
    if is_puzzle && !(written.len() == side && words.len() < shape.cells()) {
        let grid = cells.and_then(|cells| cells::whole_grid(shape, cells));
        return Some(Line::Puzzle(grid.map(Puzzle::from)));
    }
    let cells = if is_puzzle {
        cells::numbers(shape, &written)?
    } else {
        cells
    };
    let has_empty = own.contains(&"") || (labelled.is_some() && first(side + 1)[1..].contains(&""));
    let dash = words.contains(&"-").then_some(Blank::Dash);
    Some(Line::Row(Row {
        blank: (has_empty && !is_puzzle)
            .then_some(Blank::EmptyField)
            .or(dash),
        labelled,
        is_heading,
        ..Row::new(cells.and_then(|cells| cells::whole_row(shape, cells)))
    }))
}

/// Reads cells among spaces and bars, or gives `None` if the line is mostly something else.
fn spaced_cells(shape: BoxShape, text: &str) -> Option<Line> {
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let words = words
        .skip_while(|word| word.eq_ignore_ascii_case("row"))
        .collect_vec();
    let read = |words: &[&str]| {
        let is_whole = [shape.side(), shape.cells()].contains(&words.len());
        let numbers = cells::numbers(shape, words).filter(|_| is_whole);
        numbers.unwrap_or_else(|| cells::values(shape, &words.concat()))
    };
    let labelled = words.split_first().and_then(|(label, rest)| {
        Some((
            Some(rank(label)?),
            cells::whole_row(shape, read(rest).ok()?).ok()?,
        ))
    });
    let (cells, is_heading) = (read(&words), is_heading(shape, &words));
    let joined = words.concat();
    let length = joined.chars().count();
    let known = joined
        .chars()
        .filter(|&c| cells::value(shape, c).is_some())
        .count();
    let has_words = joined.chars().filter(|c| c.is_alphabetic()).count() * 3 > length;
    let is_row_long = length == shape.side() && known > 0 && !has_words;
    let is_mostly_cells =
        known * 3 >= length * 2 && (known > shape.side() / 2 || is_least_row(&joined));
    if is_heading && cells.is_err() && labelled.is_none() {
        return Some(Line::Border);
    } else if !is_row_long && !is_mostly_cells && labelled.is_none() {
        return None;
    } else if length <= shape.cells() / 2 || labelled.is_some() {
        return Some(Line::Row(Row {
            blank: text.contains('-').then_some(Blank::Dash),
            labelled,
            is_heading,
            ..Row::new(cells.and_then(|cells| cells::whole_row(shape, cells)))
        }));
    }
    let is_regular = words.len() == shape.cells() || words.iter().map(|it| it.len()).all_equal();
    Some(Line::Puzzle(match cells {
        Ok(_) if !is_regular => Err("the cells are in groups of unequal length".into()),
        cells => cells.and_then(|it| cells::whole_grid(shape, it).map(Puzzle::from)),
    }))
}

/// Whether it can be a row of a 4×4 grid, which should be told so and not taken for a title.
fn is_least_row(text: &str) -> bool {
    text.len() == 4 && text.bytes().all(|byte| b"01234._*x-".contains(&byte))
}

fn is_border(text: &str) -> bool {
    let is_stroke = |c| {
        matches!(
            c,
            '-' | '=' | '~' | '–' | '—' | '−' | '\u{2500}'..='\u{257f}'
        )
    };
    let is_joint = |c| is_separator(c) || matches!(c, '+' | '*' | '.');
    let strokes = text.chars().filter(|&c| is_stroke(c) && !is_bar(c)).count();
    let only_bars = text.contains(is_bar) && text.chars().all(|c| is_bar(c) || c == ' ');
    only_bars
        || matches!(text, "[" | "]" | "],")
        || (strokes >= 2 && text.chars().all(|c| is_stroke(c) || is_joint(c)))
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '│' | '┃' | '║')
}

pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_bar(c) || ",;:/\"'“”‘’[]{}()".contains(c)
}

/// The commonest delimiter in a line.
pub(crate) fn delimiter_of(text: &str) -> Option<char> {
    let uses = |delimiter: &char| text.matches(*delimiter).count();
    ['\t', ';', ',']
        .into_iter()
        .max_by_key(uses)
        .filter(|it| uses(it) > 0)
}

/// The fields of a line, without their quotes and padding.
pub(crate) fn fields(text: &str, delimiter: char) -> Vec<String> {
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
