//! The spellings of a cell, and the messages for text that doesn't add up to a row or a grid.

use sudoku_board::grid::symbol;
use sudoku_board::{BoxShape, Grid};

use crate::Fault;

/// Above the side of any grid.
const NOT_A_CELL: u8 = u8::MAX;
pub(crate) const AS_ROW: &str = "; is it a row";
const BLANKS: [char; 4] = ['.', '_', '*', '·'];
/// Beside another kind of blank, these could be marks of a variant.
const SOLE_BLANKS: [char; 3] = ['x', 'X', '-'];

/// The value of an ASCII character, computed so that a loop over a line vectorises.
fn byte_value(byte: u8) -> u8 {
    let (digit, letter) = (byte.wrapping_sub(b'0'), (byte | 0x20).wrapping_sub(b'a'));
    let is_blank = (byte == b'.') | (byte == b'_') | (byte == b'*');
    let other = if is_blank { 0 } else { NOT_A_CELL };
    let other = if letter < 26 { letter + 10 } else { other };
    if digit < 10 { digit } else { other }
}

/// The value of a character: 0 for a blank.
pub(crate) fn value(shape: BoxShape, character: char) -> Option<u8> {
    if BLANKS.contains(&character) || SOLE_BLANKS.contains(&character) {
        return Some(0);
    }
    let value = byte_value(u8::try_from(character).ok()?);
    (usize::from(value) <= shape.side()).then_some(value)
}

/// Refuses blanks of kinds that do not go together. Large puzzles are often written in
/// hexadecimal, where 0 is no blank.
fn check_blanks(shape: BoxShape, has: impl Fn(char) -> bool, has_empty: bool) -> Result<(), Fault> {
    let has_usual = has_empty || BLANKS.into_iter().any(&has);
    let sole = SOLE_BLANKS.into_iter().find(|&blank| has(blank));
    if shape.side() > 9 && has('0') && (has_usual || sole.is_some()) {
        let last = char::from(symbol(shape.side() as u8));
        return Err(format!(
            "0 is used as a digit, but the digits run from 1 to {last}"
        ));
    }
    match sole.filter(|&sole| has_usual || has('0') || (sole != '-' && has('-'))) {
        Some(sole) => Err(format!(
            "{sole:?} stands among blanks of another kind, so it may be a mark"
        )),
        None => Ok(()),
    }
}

/// A word with the usual blanks as a grid, quickly.
pub(crate) fn plain_grid(shape: BoxShape, word: &str) -> Option<Grid> {
    let grid = Grid::from_cells(shape, word.bytes().map(byte_value).collect::<Vec<u8>>())?;
    (shape.side() <= 9 || !word.contains('0')).then_some(grid)
}

pub(crate) fn grid(shape: BoxShape, word: &str) -> Result<Grid, Fault> {
    plain_grid(shape, word).map_or_else(|| whole_grid(shape, values(shape, word)?), Ok)
}

/// Reads each character as a cell.
pub(crate) fn values(shape: BoxShape, text: &str) -> Result<Vec<u8>, Fault> {
    let fault = |cell: usize, character: char| {
        let (hint, last) = (
            size_hint(shape, text.chars().count()),
            symbol(shape.side() as u8),
        );
        let last = char::from(last);
        format!(
            "cell {cell} is {character:?}, not a digit from 1 to {last} or a blank (. 0 _ * x -){hint}"
        )
    };
    let values = text
        .chars()
        .zip(1..)
        .map(|(c, cell)| value(shape, c).ok_or_else(|| fault(cell, c)));
    let values = values.collect::<Result<_, _>>()?;
    check_blanks(shape, |blank| text.contains(blank), false).map(|()| values)
}

/// Reads each word as a cell, which may then be a number such as 16, or empty. It gives `None` if
/// one is no cell.
pub(crate) fn numbers(shape: BoxShape, words: &[&str]) -> Option<Result<Vec<u8>, Fault>> {
    let number = |word: &&str| {
        // A column with empty fields often comes back from a data tool as floating-point numbers.
        let whole = word
            .strip_suffix(".0")
            .filter(|it| it.parse::<u8>().is_ok());
        match (whole.unwrap_or(word), whole.unwrap_or(word).parse()) {
            ("", _) => Some(0),
            (_, Ok(character)) => value(shape, character),
            (word, _) => word
                .parse()
                .ok()
                .filter(|&n: &u8| (10..=shape.side()).contains(&n.into())),
        }
    };
    let values = words.iter().map(number).collect::<Option<_>>()?;
    let has = |blank| words.iter().any(|word| word.parse() == Ok(blank));
    let has_empty = words.contains(&"") && words.iter().filter(|it| !it.is_empty()).count() > 1;
    Some(check_blanks(shape, has, has_empty).map(|()| values))
}

pub(crate) fn whole_grid(shape: BoxShape, cells: Vec<u8>) -> Result<Grid, Fault> {
    let found = cells.len();
    Grid::from_cells(shape, cells).ok_or_else(|| {
        let hint = size_hint(shape, found);
        format!("{found} cells, where a puzzle has {}{hint}", shape.cells())
    })
}

pub(crate) fn whole_row(shape: BoxShape, cells: Vec<u8>) -> Result<Vec<u8>, Fault> {
    let (found, side, all) = (cells.len(), shape.side(), shape.cells());
    if found == side {
        return Ok(cells);
    }
    let hint = size_hint(shape, found);
    let as_row = BoxShape::of_side(found).filter(|_| hint.is_empty() && found.abs_diff(side) > 1);
    let hint = as_row.map_or(hint, |other| format!("{AS_ROW} for --box {other}?"));
    Err(format!(
        "{found} cells, where a puzzle has {all} and a row has {side}{hint}"
    ))
}

/// Adds the cure for a line that may be a title, unless the fault has a better guess.
pub(crate) fn with_title_hint(fault: Fault) -> Fault {
    match fault.ends_with('?') {
        true => fault,
        false => fault + "; start a title with `#`",
    }
}

/// Names the boxes of the puzzles that have this many cells, if they are not the ones expected.
fn size_hint(expected: BoxShape, cells: usize) -> String {
    let other = BoxShape::of_side(cells.isqrt()).filter(|it| it.cells() == cells);
    let other = other.filter(|other| other.cells() != expected.cells());
    other.map_or_else(String::new, |shape| {
        format!("; is it a puzzle for --box {shape}?")
    })
}
