//! A puzzle or its solution as a drawing: in columns where it has them.

use cryptarithm_language::{in_columns, is_rule};
use itertools::Itertools;
use puzzle_core::print::{Drawing, Pen, Type};

const DIGIT: Type = Type::new(14.0);
/// The width of a column and the height of a row, in points.
const CELL: (f32, f32) = (16.0, 19.0);
const GAP: f32 = 8.0;

/// The statements, one under another.
pub(crate) fn statements(statements: &[String]) -> Drawing {
    stacked(statements.iter().map(|text| match as_columns(text) {
        Some(rows) => columns(&rows),
        None if text.contains('\n') => columns(text),
        None => line(text),
    }))
}

/// Drawings one under another, centred.
pub(crate) fn stacked(parts: impl IntoIterator<Item = Drawing>) -> Drawing {
    let parts = parts.into_iter().collect_vec();
    let mut all = Drawing::new(
        parts.iter().map(|part| part.width).fold(0.0, f32::max),
        -GAP,
    );
    for part in &parts {
        all.place(
            part,
            ((all.width - part.width) / 2.0, all.height + GAP),
            1.0,
        );
        all.height += GAP + part.height;
    }
    all
}

fn line(text: &str) -> Drawing {
    let mut drawing = Drawing::new(DIGIT.width(text), CELL.1);
    drawing.label(DIGIT, (drawing.width / 2.0, CELL.1 / 2.0), text);
    drawing
}

/// A sum, a difference or a product of words, in columns as it would be typed.
fn as_columns(text: &str) -> Option<String> {
    let (left, total) = text.split_once('=').filter(|_| !text.contains('\n'))?;
    let signs = left
        .matches(['+', '-', '*'])
        .map(|sign| sign.replace('*', "×"))
        .collect_vec();
    let words = left
        .split(['+', '-', '*'])
        .chain([total])
        .map(str::trim)
        .collect_vec();
    let is_word =
        |word: &&str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '?');
    if signs.is_empty() || signs.len() > 1 && left.contains('*') || !words.iter().all(is_word) {
        return None;
    }
    let width = words.iter().map(|word| word.chars().count()).max()?;
    let signs = [" "]
        .into_iter()
        .chain(signs.iter().map(String::as_str))
        .chain([" "]);
    let mut rows = signs
        .zip(&words)
        .map(|(sign, word)| format!("{sign}{word:>width$}"))
        .collect_vec();
    rows.insert(rows.len() - 1, "-".repeat(width + 1));
    Some(rows.join("\n"))
}

/// Rows as they are typed, with a line for each rule.
pub(crate) fn columns(text: &str) -> Drawing {
    let rows = || text.lines().filter(|row| !is_rule(row));
    // Digits that were typed spaced out need no more room than others.
    let gaps = rows().flat_map(|row| in_columns(row).tuple_windows().map(|(a, b)| b.1 - a.1));
    let step = gaps.min().unwrap_or(1) as f32;
    let first = text
        .lines()
        .flat_map(in_columns)
        .map(|mark| mark.1)
        .min()
        .unwrap_or(0);
    let centre = |column: usize| CELL.0 * ((column - first) as f32 / step + 0.5);
    let mut drawing = Drawing::default();
    for row in text.lines() {
        let (top, ends) = (
            drawing.height,
            in_columns(row)
                .map(|mark| centre(mark.1))
                .minmax()
                .into_option(),
        );
        let (left, right) = ends.map_or((0.0, 0.0), |(left, right)| {
            (left - CELL.0 / 2.0, right + CELL.0 / 2.0)
        });
        drawing.width = drawing.width.max(right);
        if is_rule(row) {
            drawing.line(Pen::new(1.0), [(left, top + 2.0), (right, top + 2.0)]);
            drawing.height += 4.0;
            continue;
        }
        for (glyph, column) in in_columns(row) {
            let glyph = if glyph == "-" { "−" } else { glyph };
            drawing.label(DIGIT, (centre(column), top + CELL.1 / 2.0), glyph);
        }
        drawing.height += CELL.1;
    }
    drawing
}

/// A row of boxes, each with its heading above it and perhaps an entry.
#[cfg(feature = "print")]
pub(crate) fn boxes(entries: &[(String, String)]) -> Drawing {
    let (side, top) = (18.0, 13.0);
    // With room for ten at least, the puzzles of a page line up.
    let (count, room) = (entries.len() as f32, entries.len().max(10) as f32);
    let mut drawing = Drawing::new(side * room, top + side);
    for (index, (heading, entry)) in entries.iter().enumerate() {
        let left = side * (index as f32 + (room - count) / 2.0);
        drawing.label(Type::new(10.0), (left + side / 2.0, top / 2.0), heading);
        drawing.outline(
            Pen::HAIRLINE,
            Drawing::rectangle((left, top), (left + side, top + side)),
        );
        if !entry.is_empty() {
            drawing.label(DIGIT.bold(), (left + side / 2.0, top + side / 2.0), entry);
        }
    }
    drawing
}
