//! From a puzzle to text that reads back as the same puzzle, with each shape moved to the origin.

use hashbrown::HashMap;
use itertools::Itertools;
use puzzle_core::grid::{Block, Cell, Freedom, Grid};

use super::heading::{comment_in_text, is_box, multiplier};
use super::names::LETTERS;
use super::piece_line::ATTRIBUTES;
use crate::puzzle::MAX_CELLS;
use crate::{Mark, Piece, Puzzle, Shape};

/// The letter for a cell of a colour. No keyword can be spelt with these.
fn letter(colour: u8, optional: bool) -> char {
    let mut alphabet = ('1'..='9')
        .chain('A'..='D')
        .chain('α'..='ω')
        .chain('а'..='я')
        .chain('А'..='Я')
        .chain('ա'..='ֆ');
    match (colour, optional) {
        (0, false) => '#',
        (0, true) => '+',
        _ => alphabet
            .nth(2 * usize::from(colour - 1) + usize::from(optional))
            .unwrap_or('?'),
    }
}

/// The rows of a drawing, with its layers side by side.
pub fn rows(shape: &Shape) -> Vec<String> {
    drawn(shape, &HashMap::new())
        .lines()
        .map(str::to_owned)
        .collect()
}

/// `named` has the letters of the cells in named groups.
fn drawn(shape: &Shape, named: &HashMap<Cell, char>) -> String {
    shape.text(|place| match shape.marks()[place] {
        _ if named.contains_key(&shape.cells()[place]) => named[&shape.cells()[place]],
        mark if mark == Mark::default() => shape.symbol(place),
        Mark { colour, optional } => letter(colour, optional),
    })
}

/// The text of a puzzle.
pub fn write(puzzle: &Puzzle) -> String {
    let mut lines = vec![format!("puzzle {}", free_text(puzzle.name()))];
    if !puzzle.comment().is_empty() {
        lines.extend(
            puzzle
                .comment()
                .split('\n')
                .map(|line| format!("note {}", free_text(line))),
        );
    }
    let grid = puzzle.grid();
    lines.extend((grid != Grid::Cubes).then(|| format!("grid {grid}")));
    lines.extend(
        (1..)
            .zip(puzzle.palette())
            .map(|(colour, &shade)| colour_line(puzzle, colour, shade)),
    );
    lines.extend(puzzle.max_holes().map(|most| format!("holes {most}")));
    let mut named = HashMap::new();
    for (group, letter) in puzzle.cell_groups().iter().zip(LETTERS) {
        named.extend(group.cells.iter().map(|&(cell, _)| (cell, letter)));
        let names = group.cells.iter().map(|(_, name)| name);
        let is_numbered = names
            .clone()
            .zip(1..)
            .all(|(name, number)| *name == number.to_string());
        let names = names.filter(|_| !is_numbered);
        lines.push(format!(
            "cells {letter} {}",
            [&group.name].into_iter().chain(names).join(" ")
        ));
    }
    let skipped = puzzle
        .skipped()
        .iter()
        .filter_map(|cells| puzzle.name_of_cells(cells));
    lines.extend(skipped.map(|names| format!("skip {names}")));
    lines.push(String::new());
    // Fixed pieces are drawn in one frame with the target, which then has `.` for their cells.
    let fixed = puzzle.pieces().iter().filter(|piece| piece.is_fixed());
    named.extend(
        fixed
            .flat_map(|piece| piece.shape().cells())
            .map(|&cell| (cell, '.')),
    );
    lines.push(match puzzle.wrap() {
        Some(block) => wrapped(block, puzzle.optional_cells() > 0),
        None if named.is_empty() => section("target", puzzle.target(), ""),
        None => format!("target\n{}", drawn(puzzle.target(), &named).trim_end()),
    });
    for piece in puzzle.pieces() {
        lines.push(String::new());
        let (heading, shape) = (format!("piece {}", name(piece.name())), piece.shape());
        if piece.is_fixed() {
            let (target, attributes) = (puzzle.target(), attributes(piece));
            let own = |place: usize| shape.get(target.cells()[place]);
            let drawing =
                target.text(|place| own(place).map_or('.', |it| letter(it.colour, false)));
            lines.push(format!("{heading}{attributes}\n{}", drawing.trim_end()));
        } else {
            lines.push(section(&heading, shape, &attributes(piece)));
        }
    }
    lines.join("\n") + "\n"
}

fn wrapped(block: Block, is_optional: bool) -> String {
    let Cell { x, y, z } = block.sides;
    let axes = "xyz"
        .chars()
        .zip(block.wraps)
        .filter(|axis| axis.1)
        .map(|axis| axis.0)
        .join(" ");
    let optional = if is_optional { " optional" } else { "" };
    format!("target {x}x{y}x{z}{optional} wrap {axes}")
}

fn colour_line(puzzle: &Puzzle, colour: u8, [red, green, blue]: [u8; 3]) -> String {
    let mut line = format!(
        "colour {} {red:02x}{green:02x}{blue:02x}",
        letter(colour, false)
    );
    if puzzle.target().marks().contains(&Mark::new(colour, true)) {
        line += &format!(" optional {}", letter(colour, true));
    }
    let lies_on = puzzle
        .colour_pairs()
        .filter(|pair| pair.0 == colour)
        .map(|pair| pair.1)
        .collect_vec();
    match lies_on[..] {
        [] => line + " on none",
        [only] if only == colour => line,
        _ => format!(
            "{line} on {}",
            lies_on.iter().map(|&under| letter(under, false)).join(" ")
        ),
    }
}

fn attributes(piece: &Piece) -> String {
    let copies = match (piece.min(), piece.max()) {
        (1, 1) => None,
        (0, most) if most as usize == MAX_CELLS => Some("copies any".to_owned()),
        (least, most) => Some(format!("copies {}", [least, most].iter().dedup().join("-"))),
    };
    let flags = [
        (piece.is_one_sided(), "one-sided"),
        (piece.freedom() == Freedom::Fixed, "oriented"),
        (piece.is_fixed(), "fixed"),
        (piece.shape().components().len() > 1, "loose"),
    ];
    let flags = flags
        .into_iter()
        .filter(|flag| flag.0)
        .map(|flag| flag.1.to_owned());
    let groups = piece
        .groups()
        .iter()
        .map(|group| match group.copies == piece.max() {
            true => format!("group {}", group.id),
            false => format!("group {}/{}", group.id, group.copies),
        });
    let weight = (piece.weight() != 1).then(|| format!("weight {}", piece.weight()));
    copies
        .into_iter()
        .chain(flags)
        .chain(groups)
        .chain(weight)
        .map(|word| format!(" {word}"))
        .collect()
}

fn section(heading: &str, shape: &Shape, attributes: &str) -> String {
    let Cell { x, y, z } = shape.size();
    let is_plain = shape.marks().iter().all(|&mark| mark == Mark::default());
    let is_box = shape.grid() == Grid::Cubes
        && is_plain
        && shape.len() as i64 == i64::from(x) * i64::from(y) * i64::from(z);
    match (is_box && (heading == "target" || shape.len() > 8), z) {
        (true, 1) => format!("{heading} {x}x{y}{attributes}"),
        (true, _) => format!("{heading} {x}x{y}x{z}{attributes}"),
        (false, _) => format!(
            "{heading}{attributes}\n{}",
            drawn(shape, &HashMap::new()).trim_end()
        ),
    }
}

fn name(name: &str) -> String {
    let is_word = !ATTRIBUTES.contains(&name.to_lowercase().as_str())
        && (multiplier(name).is_none() || name.starts_with('X'));
    match is_word && !name.is_empty() && name.chars().all(char::is_alphanumeric) && !is_box(name) {
        true => name.to_owned(),
        false => quoted(name),
    }
}

fn free_text(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphanumeric) && text.trim_end() == text;
    if is_plain && comment_in_text(text).is_none() && !text.contains(needs_escape) {
        text.to_owned()
    } else {
        quoted(text)
    }
}

/// Characters that would steer a terminal, or that a reader takes for a wrong encoding.
fn needs_escape(c: char) -> bool {
    c.is_control() || c == char::REPLACEMENT_CHARACTER
}

fn quoted(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if needs_escape(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}
