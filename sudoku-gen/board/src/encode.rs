//! A puzzle as the core's variables, one for each cell, and from those as exact cover.
//!
//! ```
//! use sudoku_board::{Grid, encode};
//!
//! let shape = "2x2".parse().unwrap();
//! let puzzle = Grid::from_line(shape, "12..34..2.4....1").unwrap().into();
//! let solution = encode::problem(&puzzle).solver().first().unwrap();
//! assert_eq!(encode::decode(shape, solution.options()).to_string(), "1234341221434321");
//! ```

use std::fmt;

use puzzle_core::bits;
use puzzle_core::exact_cover::Problem;
use puzzle_core::variables::{self, Choice, Model, Rule};

use crate::grid::symbol;
use crate::rules::Statement;
use crate::{BoxShape, Grid, Puzzle};

/// An item of a grid with this side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Item(variables::Item, u8);

/// The name in DLX text: `r1c2` is a cell, and `r1d2`, `c1d2` and `b1d2` are the digit 2 in the
/// first row, column and box. The items of further rules have the core's names.
impl fmt::Debug for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = usize::from(self.1);
        match self.0 {
            variables::Item::Variable(cell) => {
                write!(f, "r{}c{}", cell / side + 1, cell % side + 1)
            }
            variables::Item::Use(rule, digit) if rule < 3 * side => {
                let (kind, digit) = (["r", "c", "b"][rule / side], symbol(digit as u8));
                write!(f, "{kind}{}d{}", rule % side + 1, char::from(digit))
            }
            other => other.fmt(f),
        }
    }
}

/// An option of a grid with this side: a digit in a cell, or a step of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement(Choice, u8);

/// `r1c2=3` is a digit in a cell.
impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Choice::Value(cell, digit) => {
                let cell = Item(variables::Item::Variable(cell), self.1);
                write!(f, "{cell:?}={}", char::from(symbol(digit as u8)))
            }
            Choice::Step(number) => write!(f, "step{number}"),
        }
    }
}

impl Placement {
    /// Its cell and its digit, if it has them.
    pub fn digit(&self) -> Option<(usize, u8)> {
        match self.0 {
            Choice::Value(cell, digit) => Some((cell, digit as u8)),
            Choice::Step(_) => None,
        }
    }
}

/// The model whose solutions are the puzzle's. A blank cell has the digits that its pencil marks
/// allow, and no clue in its row, column or region rules out.
pub fn model(puzzle: &Puzzle) -> Model {
    let (shape, rules, clues) = (puzzle.grid.shape(), puzzle.rules(), puzzle.grid.cells());
    let (side, mut model) = (shape.side(), Model::default());
    let mut houses = rules.lines_and_regions(shape);
    houses.rotate_left(side);
    let mut free = vec![(1 << side) - 1; clues.len()];
    for house in &houses {
        let taken = house.iter().fold(0u32, |all, &cell| all | 1 << clues[cell]);
        house.iter().for_each(|&cell| free[cell] &= !(taken >> 1));
    }
    for (cell, &clue) in clues.iter().enumerate() {
        let digits = match clue {
            0 => free[cell] & puzzle.details().allowed(cell),
            _ => 1 << (clue - 1),
        };
        model.variable("", bits(digits).map(|bit| bit as i32 + 1));
    }
    let groups = rules.list.iter().flat_map(|rule| rule.groups(shape, rules));
    let groups = houses.into_iter().chain(groups);
    let groups = groups.chain(rules.implied_windows(shape));
    model.rules.extend(groups.map(Rule::all_different));
    for rule in &rules.list {
        Statement::add(&mut model, shape, rules, rule);
    }
    model
}

/// The same as exact cover. Without clues or pencil marks, [`option`] numbers its digits.
pub fn problem(puzzle: &Puzzle) -> Problem<Item, Placement> {
    let side = puzzle.grid.shape().side() as u8;
    let problem = model(puzzle).problem_with(|it| Item(it, side), |it| Placement(it, side));
    problem.expect("rules that fit a grid make a sound model")
}

/// The number of a digit's option in the problem of a blank grid.
pub fn option(shape: BoxShape, cell: usize, digit: u8) -> usize {
    cell * shape.side() + usize::from(digit) - 1
}

/// The grid that these options of a puzzle with these boxes fill.
pub fn decode<'a>(shape: BoxShape, options: impl IntoIterator<Item = &'a Placement>) -> Grid {
    let mut grid = Grid::blank(shape);
    for (cell, digit) in options.into_iter().filter_map(Placement::digit) {
        grid.cells_mut()[cell] = digit;
    }
    grid
}
