//! Tests a grid against the rules alone. It shares nothing with the solvers and samplers.
//!
//! ```
//! use sudoku_board::{Grid, check};
//!
//! let shape = "2x2".parse().unwrap();
//! let puzzle = Grid::from_line(shape, "12..............").unwrap();
//! let answer = Grid::from_line(shape, "1234341221434321").unwrap();
//! assert!(check::solution(&puzzle, &answer).is_ok());
//! assert_eq!(check::complete(&puzzle).unwrap_err().to_string(), "r1c3 is blank");
//! ```

mod rules;

use std::fmt;

use itertools::Itertools;

use crate::grid::{cell_name, symbol};
use crate::{BoxShape, Grid, Puzzle};

/// The first rule that a grid breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation(String);

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Violation {}

/// A grid that the program made, and its checker refuses.
impl From<Violation> for puzzle_core::Error {
    fn from(violation: Violation) -> Self {
        let error = Self::new(format!("the checker refuses a grid: {violation}"));
        error.with_kind(puzzle_core::ErrorKind::Internal)
    }
}

/// No digit stands twice in a row, column or box. Blanks are allowed.
pub fn consistent(grid: &Grid) -> Result<(), Violation> {
    let shape = grid.shape();
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    for unit in 0..side {
        let (top, left) = (unit / height * height, unit % height * width);
        distinct(grid, "row", unit, (0..side).map(|column| (unit, column)))?;
        distinct(grid, "column", unit, (0..side).map(|row| (row, unit)))?;
        let rows = top..top + height;
        distinct(
            grid,
            "box",
            unit,
            rows.flat_map(|r| (left..left + width).map(move |c| (r, c))),
        )?;
    }
    Ok(())
}

/// Every row, column and box holds each digit once.
pub fn complete(grid: &Grid) -> Result<(), Violation> {
    if grid.shape() == BoxShape::CLASSIC && has_every_digit(grid.cells()) {
        return Ok(());
    }
    match grid.cells().iter().position(|&value| value == 0) {
        Some(cell) => Err(Violation(format!(
            "{} is blank",
            cell_name(grid.shape(), cell)
        ))),
        None => consistent(grid),
    }
}

/// `answer` is a complete grid that keeps every clue of `puzzle`.
pub fn solution(puzzle: &Grid, answer: &Grid) -> Result<(), Violation> {
    keeps_clues(puzzle, answer)?;
    complete(answer)
}

/// [`solution`], under a variant's rules and within the pencil marks.
pub fn puzzle_solution(puzzle: &Puzzle, answer: &Grid) -> Result<(), Violation> {
    if puzzle.is_plain() {
        return solution(&puzzle.grid, answer);
    }
    keeps_clues(&puzzle.grid, answer)?;
    let (shape, values) = (answer.shape(), answer.cells());
    let name = |cell| cell_name(shape, cell);
    for (cell, &value) in values.iter().enumerate() {
        if value == 0 {
            return Err(Violation(format!("{} is blank", name(cell))));
        }
        let is_open = puzzle.grid.cells()[cell] == 0;
        if is_open && puzzle.details().allowed(cell) >> (value - 1) & 1 == 0 {
            return Err(Violation(format!(
                "the digit in {} was struck out",
                name(cell)
            )));
        }
    }
    let (side, all) = (shape.side(), puzzle.rules());
    let mut alike = (0..values.len()).array_combinations();
    let clash = alike.find(|&[a, b]| {
        let [own, other] = [a, b].map(|cell| rules::region(shape, all, cell));
        values[a] == values[b] && (a / side == b / side || a % side == b % side || own == other)
    });
    if let Some([a, b]) = clash.map(|cells| cells.map(name)) {
        return Err(Violation(format!("{a} and {b} are alike")));
    }
    let broken = all.list.iter().find(|r| !rules::obeys(answer, all, r));
    broken.map_or(Ok(()), |rule| {
        Err(Violation(format!("it breaks {}", rule.text(shape))))
    })
}

fn keeps_clues(puzzle: &Grid, answer: &Grid) -> Result<(), Violation> {
    if puzzle.shape() != answer.shape() {
        return Err(Violation(
            "the answer's boxes differ from the puzzle's".into(),
        ));
    }
    let pairs = puzzle.cells().iter().zip(answer.cells());
    let mut changed = pairs.map(|(&clue, &value)| (clue != 0) & (clue != value));
    // Looking at every cell is quicker than stopping at the first, which has to branch.
    let any = changed.clone().fold(false, |any, changed| any | changed);
    match any.then(|| changed.position(|changed| changed)).flatten() {
        Some(cell) => Err(Violation(format!(
            "the clue in {} has changed",
            cell_name(puzzle.shape(), cell)
        ))),
        None => Ok(()),
    }
}

/// A quick yes for a sound 9×9 grid, since `solve` checks a million of them a second.
fn has_every_digit(cells: &[u8]) -> bool {
    let (mut rows, mut columns, mut boxes) = ([0u16; 9], [0u16; 9], [0u16; 9]);
    for (row, values) in cells.as_chunks::<9>().0.iter().enumerate().take(9) {
        for (column, value) in values.iter().enumerate() {
            rows[row] |= 1 << value;
            columns[column] |= 1 << value;
            boxes[row / 3 * 3 + column / 3] |= 1 << value;
        }
    }
    [rows, columns, boxes] == [[0b11_1111_1110; 9]; 3]
}

fn distinct(
    grid: &Grid,
    kind: &str,
    unit: usize,
    cells: impl Iterator<Item = (usize, usize)>,
) -> Result<(), Violation> {
    let mut seen = 0u32;
    for (row, column) in cells {
        let value = grid.at(row, column);
        if value != 0 && seen >> value & 1 == 1 {
            let digit = char::from(symbol(value));
            return Err(Violation(format!(
                "{digit} stands twice in {kind} {}",
                unit + 1
            )));
        }
        seen |= 1 << value;
    }
    Ok(())
}
