//! The least equivalent grid or puzzle, read row by row with blanks first. Equivalence relabels the
//! digits, reorders bands, stacks and the lines within them, and transposes if boxes are square.
//!
//! Once relabelled, a first row is nothing but its pattern of blanks, so it leaves most of the column
//! order open. The second row settles that order a cell at a time: when it meets a digit of the
//! first row, the least label comes from moving that digit's column as far left as it can go. A
//! column that has been blank so far takes no place until it has a digit.
//!
//! The rows are settled one at a time. Running on to the last row behind a second row that is
//! later beaten would take time exponential in the number of rows.
//!
//! ```
//! use puzzle_core::search::Runner;
//! use sudoku_board::Grid;
//! use sudoku_uniform::canon;
//!
//! let puzzle = Grid::from_line("2x2".parse().unwrap(), "4......3........").unwrap();
//! let least = canon::least(&puzzle, &Runner::new()).unwrap().unwrap();
//! assert_eq!(least.to_string(), "...........1.2..");
//! ```

mod order;
mod search;

use puzzle_core::search::Runner;
use sudoku_board::Grid;
use sudoku_board::check::{self, Violation};

use order::Start;
use search::Search;

/// The least grid that is equivalent to this one, or `None` if the runner stopped the search.
/// Clues that break the rules are an error.
pub fn least(grid: &Grid, runner: &Runner) -> Result<Option<Grid>, Violation> {
    check::consistent(grid)?;
    let shape = grid.shape();
    let turned = (shape == shape.transposed()).then(|| grid.transposed());
    let mut tops = Vec::new();
    for grid in [grid].into_iter().chain(&turned) {
        tops.extend((0..shape.side()).map(|top| (least_first_row(grid, top), grid, top)));
    }
    tops.sort_by(|a, b| a.0.cmp(&b.0));
    let first_row = &tops[0].0;
    let tops = tops.iter().take_while(|top| top.0 == *first_row);
    let starts = Vec::from_iter(tops.map(|&(_, grid, top)| Start::new(grid, top, first_row)));
    let cells = Search::run(&starts, first_row, runner);
    Ok(Grid::from_cells(shape, cells).filter(|_| !runner.should_stop()))
}

/// A row with its emptiest stacks first, blanks first in each, and its digits renamed in order.
fn least_first_row(grid: &Grid, row: usize) -> Vec<u8> {
    let (side, width) = (grid.shape().side(), grid.shape().box_columns());
    let mut counts: Vec<usize> = grid.cells()[row * side..][..side]
        .chunks(width)
        .map(clues)
        .collect();
    counts.sort_unstable();
    let mut labels = 1..;
    let is_clue = counts
        .iter()
        .flat_map(|count| (0..width).map(move |at| at + count >= width));
    is_clue
        .map(|is_clue| is_clue.then(|| labels.next()).flatten().unwrap_or(0))
        .collect()
}

fn clues(cells: &[u8]) -> usize {
    cells.iter().filter(|&&value| value != 0).count()
}
