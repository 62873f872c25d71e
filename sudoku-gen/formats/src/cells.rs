//! The spellings of a cell, and the messages for text that doesn't add up to a row or a grid.

use sudoku_board::grid::symbol;
use sudoku_board::{BoxShape, Grid};

/// Why some text is not a puzzle.
pub(super) type Fault = String;

/// Above the side of any grid.
const NOT_A_CELL: u8 = u8::MAX;

/// The value of an ASCII character, computed so that a loop over a line vectorises.
fn byte_value(byte: u8) -> u8 {
    let (digit, letter) = (byte.wrapping_sub(b'0'), (byte | 0x20).wrapping_sub(b'a'));
    let is_blank = (byte == b'.') | (byte == b'_') | (byte == b'*');
    let other = if is_blank { 0 } else { NOT_A_CELL };
    let other = if letter < 26 { letter + 10 } else { other };
    if digit < 10 { digit } else { other }
}

/// The value of a character: 0 for a blank.
pub(super) fn value(shape: BoxShape, character: char) -> Option<u8> {
    let value = match character {
        '·' => 0,
        _ => byte_value(u8::try_from(character).ok()?),
    };
    (usize::from(value) <= shape.side()).then_some(value)
}

/// The value of a cell that stands apart from the others, and so may be a number such as 16.
pub(super) fn number(shape: BoxShape, word: &str) -> Option<u8> {
    // A column with empty fields often comes back from a data tool as floating-point numbers.
    let word = word
        .strip_suffix(".0")
        .filter(|whole| whole.parse::<u8>().is_ok())
        .unwrap_or(word);
    match word.parse::<char>() {
        Ok(character) => value(shape, character),
        Err(_) => word
            .parse()
            .ok()
            .filter(|&n: &u8| (10..=shape.side()).contains(&n.into())),
    }
}

/// A puzzle at the start of the text, and no cell straight after it.
pub(super) fn leading_grid(shape: BoxShape, text: &str) -> Option<Grid> {
    let (word, rest) = text.split_at_checked(shape.cells())?;
    if rest.starts_with(|next| value(shape, next).is_some()) || counts_from_zero(shape, word) {
        return None;
    }
    Grid::from_cells(shape, word.bytes().map(byte_value).collect::<Vec<u8>>())
}

/// Reads a word as a whole grid, or as two without a break.
pub(super) fn grids(shape: BoxShape, word: &str) -> Result<Vec<Grid>, Fault> {
    let mut cells = values(shape, word)?;
    let second = (cells.len() == 2 * shape.cells()).then(|| cells.split_off(shape.cells()));
    let halves = std::iter::once(cells).chain(second);
    halves.map(|cells| whole_grid(shape, cells)).collect()
}

/// Reads each character as a cell.
pub(super) fn values(shape: BoxShape, text: &str) -> Result<Vec<u8>, Fault> {
    let last = char::from(symbol(shape.side() as u8));
    if counts_from_zero(shape, text) {
        return Err(zero_fault(shape));
    }
    let fault = |index: usize, character: char| {
        let hint = size_hint(shape, text.chars().count());
        let cell = index + 1;
        format!(
            "cell {cell} is {character:?}, not a digit from 1 to {last} or a blank (. 0 _ *){hint}"
        )
    };
    text.chars()
        .enumerate()
        .map(|(index, character)| value(shape, character).ok_or_else(|| fault(index, character)))
        .collect()
}

/// Large puzzles are often written in hexadecimal, where 0 is no blank.
fn counts_from_zero(shape: BoxShape, text: &str) -> bool {
    shape.side() > 9 && text.contains('0') && text.contains(['.', '_', '*'])
}

/// The same test for cells that stand apart, where the 0 of 10 doesn't count.
pub(super) fn check_zero(shape: BoxShape, words: &[&str], has_empty: bool) -> Result<(), Fault> {
    let has_blank = || has_empty || words.iter().any(|word| matches!(*word, "." | "_" | "*"));
    if shape.side() > 9 && words.contains(&"0") && has_blank() {
        return Err(zero_fault(shape));
    }
    Ok(())
}

fn zero_fault(shape: BoxShape) -> Fault {
    let last = char::from(symbol(shape.side() as u8));
    format!("0 is used as a digit, but the digits run from 1 to {last}")
}

pub(super) fn whole_grid(shape: BoxShape, cells: Vec<u8>) -> Result<Grid, Fault> {
    let found = cells.len();
    Grid::from_cells(shape, cells).ok_or_else(|| {
        let hint = size_hint(shape, found);
        format!("{found} cells, where a puzzle has {}{hint}", shape.cells())
    })
}

pub(super) fn whole_row(shape: BoxShape, cells: Vec<u8>) -> Result<Vec<u8>, Fault> {
    let (found, side) = (cells.len(), shape.side());
    if found == side {
        return Ok(cells);
    }
    let (all, hint) = (shape.cells(), size_hint(shape, found));
    Err(format!(
        "{found} cells, where a puzzle has {all} and a row has {side}{hint}"
    ))
}

/// Adds the cure for a line that may be a title, unless the fault has a better guess.
pub(super) fn with_title_hint(fault: Fault) -> Fault {
    if fault.ends_with('?') {
        return fault;
    }
    fault + "; start a title with `#`"
}

/// Names the boxes of the puzzles that have this many cells, if they are not the ones expected.
fn size_hint(expected: BoxShape, cells: usize) -> String {
    (2..=5)
        .flat_map(|rows| (rows..=5).filter_map(move |columns| BoxShape::new(rows, columns)))
        .find(|shape| shape.cells() == cells && cells != expected.cells())
        .map_or_else(String::new, |shape| {
            format!("; is it a puzzle for --box {shape}?")
        })
}
