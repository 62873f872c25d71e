//! Positions with pencil marks, up to 9×9: a grid of candidates, and HoDoKu's line.

use itertools::Itertools;
use sudoku_board::puzzle::{Details, Marks};
use sudoku_board::{BoxShape, Grid, Puzzle};

use crate::line::is_separator;
use crate::{Fault, cells};

/// `:technique:digits:grid:struck:…`. A `+` in the grid marks an entry, and `213` is the digit 2
/// struck from r1c3. The later fields give the step that the position is an example of.
pub(crate) fn hodoku(shape: BoxShape, text: &str) -> Option<Result<(String, Details), Fault>> {
    let mut fields = text.strip_prefix(':')?.split(':').skip(2);
    let grid = fields
        .next()
        .filter(|grid| grid.len() > shape.cells() / 2)?;
    let mut details = Details::default();
    let signs = grid.chars().positions(|sign| sign == '+');
    details.entered = signs.enumerate().map(|(before, at)| at - before).collect();
    details.entered.retain(|&cell| cell < shape.cells());
    let side = shape.side();
    for word in fields.next().unwrap_or("").split_whitespace() {
        let index = |c: char| {
            (c.to_digit(10)? as usize)
                .checked_sub(1)
                .filter(|&index| index < side)
        };
        let Some([Some(digit), Some(row), Some(column)]) = word.chars().map(index).collect_array()
        else {
            return Some(Err(format!(
                "{word:?} is not a struck candidate: a digit, its row and its column"
            )));
        };
        let marks = details.marks.get_or_insert_with(|| Marks {
            digits: vec![(1 << side) - 1; shape.cells()],
            are_listed: false,
        });
        marks.digits[row * side + column] &= !(1 << digit);
    }
    Some(Ok((grid.replace('+', ""), details)))
}

/// The candidates of a row or a whole grid, if the text is a word of different digits for each
/// cell, or a place for each digit of each cell.
pub(crate) fn candidates(shape: BoxShape, text: &str) -> Option<Vec<u32>> {
    let (side, cells) = (shape.side(), shape.cells());
    if side > 9 {
        return None;
    }
    let bit = |c: char| {
        cells::value(shape, c)
            .filter(|_| !"xX-".contains(c))
            .map(|value| (1u32 << value) >> 1)
    };
    if text.len() == cells * side && !text.contains(is_separator) {
        let is_placed = |(index, bit): (usize, Option<u32>)| {
            bit.filter(|&bit| bit & !(1 << (index % side)) == 0)
        };
        let bits: Vec<u32> = text
            .chars()
            .map(bit)
            .enumerate()
            .map(is_placed)
            .collect::<Option<_>>()?;
        return (bits.len() == text.len())
            .then(|| bits.chunks(side).map(|cell| cell.iter().sum()).collect());
    }
    let of_word = |word: &str| {
        word.chars().try_fold(0, |set, c| {
            bit(c).filter(|&bit| bit & !set != 0).map(|bit| set | bit)
        })
    };
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let sets: Vec<u32> = words.map(of_word).collect::<Option<_>>()?;
    // As many digits as cells are a plain row, or a grid with a word for each row.
    let digits = sets
        .iter()
        .map(|set| set.count_ones() as usize)
        .sum::<usize>();
    ([side, cells].contains(&sets.len()) && digits != sets.len() && digits != cells).then_some(sets)
}

/// The value of a cell with these candidates: a lone one counts as written in.
pub(crate) fn value(candidates: u32) -> u8 {
    match candidates.is_power_of_two() {
        true => candidates.ilog2() as u8 + 1,
        false => 0,
    }
}

/// A grid with the candidates that its cells were listed with.
pub(crate) fn position(grid: Grid, digits: Vec<u32>) -> Puzzle {
    let mut position = Puzzle::from(grid);
    position.details_mut().marks = Some(Marks {
        digits,
        are_listed: true,
    });
    position
}
