//! A puzzle as exact cover: each cell takes one digit, and each row, column and box takes each digit
//! once, so a digit in a cell is an option that covers four items.
//!
//! A variant adds items. A diagonal or window takes each digit once, and two cells a knight's move
//! apart take it at most once. A cage takes each digit once too: from one of its cells, or else from
//! the one option that chooses its combination, which covers the digits that it leaves out.
//!
//! ```
//! use sudoku_board::{Grid, encode};
//!
//! let shape = "2x2".parse().unwrap();
//! let problem = encode::problem(&Grid::from_line(shape, "12..34..2.4....1").unwrap());
//! let solution = problem.solver().first().unwrap();
//! assert_eq!(encode::decode(shape, solution.options()).to_string(), "1234341221434321");
//! ```

use std::{fmt, io};

use puzzle_core::bits;
use puzzle_core::exact_cover::{Builder, Problem};

use crate::grid::symbol;
use crate::puzzle::Details;
use crate::variant::{Rules, Sum};
use crate::{BoxShape, Grid, Puzzle};

/// Something that a solution has exactly once. Places count from 0 and digits from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// A digit in this row and column.
    Cell(u8, u8),
    /// In this row, this digit.
    Row(u8, u8),
    /// In this column, this digit.
    Column(u8, u8),
    /// In this box, this digit.
    Box(u8, u8),
    /// In this diagonal or window, this digit.
    House(u8, u8),
    /// In this pair of cells a knight's move apart, this digit, at most once.
    Knight(u16, u8),
    /// A combination for this cage.
    Cage(u16),
    /// In this cage, this digit or its absence.
    CageDigit(u16, u8),
}

/// The name in DLX text: `r1c2` is a cell, and `r1d2`, `c1d2` and `b1d2` are the digit 2 in the
/// first row, column and box. A variant's are `h1d2`, `n1d2`, `k1` and `k1d2`.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, place, digit) = match *self {
            Self::Cell(row, column) => return write!(f, "r{}c{}", row + 1, column + 1),
            Self::Cage(cage) => return write!(f, "k{}", cage + 1),
            Self::Row(row, digit) => ('r', row.into(), digit),
            Self::Column(column, digit) => ('c', column.into(), digit),
            Self::Box(index, digit) => ('b', index.into(), digit),
            Self::House(index, digit) => ('h', index.into(), digit),
            Self::Knight(pair, digit) => ('n', pair, digit),
            Self::CageDigit(cage, digit) => ('k', cage, digit),
        };
        write!(f, "{kind}{}d{}", place + 1, char::from(symbol(digit)))
    }
}

/// An option: a digit in a cell, or a cage's combination, which has the digit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    cell: usize,
    digit: u8,
    side: u8,
    /// A combination's digits, a bit each. Its `cell` is the number of its cage.
    combination: u16,
}

/// `r1c2=3` is a digit in a cell, and `k1=124` the combination of the first cage.
impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.digit == 0 {
            write!(f, "k{}=", self.cell + 1)?;
            return bits(self.combination).try_for_each(|digit| write!(f, "{}", digit + 1));
        }
        let (row, column) = (
            self.cell / usize::from(self.side),
            self.cell % usize::from(self.side),
        );
        write!(
            f,
            "r{}c{}={}",
            row + 1,
            column + 1,
            char::from(symbol(self.digit))
        )
    }
}

impl Placement {
    /// The cell that it fills, if it is a digit.
    pub fn cell(&self) -> Option<usize> {
        (self.digit != 0).then_some(self.cell)
    }
}

/// The problem whose solutions are the puzzle's. It has an option for each clue, and for each
/// digit in a blank cell that no clue rules out.
pub fn problem(puzzle: &Grid) -> Problem<Item, Placement> {
    with_details(puzzle, Details::NONE)
}

/// The problem of a blank grid, in which a puzzle is a position: see [`option`].
pub fn blank(shape: BoxShape, rules: &Rules) -> Problem<Item, Placement> {
    let details = Details {
        rules: rules.clone(),
        ..Details::default()
    };
    with_details(&Grid::blank(shape), &details)
}

/// The number of a digit's option in the problem of a blank grid.
pub fn option(shape: BoxShape, cell: usize, digit: u8) -> usize {
    cell * shape.side() + usize::from(digit) - 1
}

/// The options of a grid's digits in the problem of a blank grid.
pub fn options(grid: &Grid) -> Vec<usize> {
    let filled = grid
        .cells()
        .iter()
        .enumerate()
        .filter(|&(_, &digit)| digit != 0);
    filled
        .map(|(cell, &digit)| option(grid.shape(), cell, digit))
        .collect()
}

pub fn with_details(puzzle: &Grid, details: &Details) -> Problem<Item, Placement> {
    let (shape, rules) = (puzzle.shape(), &details.rules);
    let side = shape.side();
    let houses = |cell: usize| [cell / side, cell % side, rules.region_of(shape, cell)];
    let mut builder = Builder::new();
    for (item, first) in [
        (Item::Cell as fn(u8, u8) -> Item, 0),
        (Item::Row, 1),
        (Item::Column, 1),
        (Item::Box, 1),
    ] {
        for index in 0..shape.cells() {
            builder.primary(item((index / side) as u8, (index % side) as u8 + first));
        }
    }
    let cages = cages(shape, rules);
    let further = declare_variants(&mut builder, shape, rules, &cages);
    let mut given = [[0u32; BoxShape::MAX_SIDE]; 3];
    for (cell, &clue) in puzzle.cells().iter().enumerate() {
        for (kind, house) in houses(cell).into_iter().enumerate() {
            given[kind][house] |= 1 << clue;
        }
    }
    for (cell, &clue) in puzzle.cells().iter().enumerate() {
        let [row, column, index] = houses(cell);
        let allowed = match clue {
            0 => !(given[0][row] | given[1][column] | given[2][index]) & details.allowed(cell) << 1,
            _ => 1 << clue,
        };
        let [row, column, index] = [row, column, index].map(|place| place as u8);
        for digit in (1..=side as u8).filter(|digit| allowed >> digit & 1 == 1) {
            let items = [
                Item::Cell(row, column),
                Item::Row(row, digit),
                Item::Column(column, digit),
                Item::Box(index, digit),
            ];
            let further = further[cell]
                .iter()
                .map(|&(item, index)| item(index, digit));
            builder.option(
                Placement {
                    cell,
                    digit,
                    side: side as u8,
                    combination: 0,
                },
                items.into_iter().chain(further),
            );
        }
    }
    for (cage, index) in cages.iter().zip(0..) {
        let total = |&digits: &u32| bits(digits).map(|digit| digit as i64 + 1).sum::<i64>();
        let sets =
            (0..1u32 << side).filter(|digits| digits.count_ones() as usize == cage.cells.len());
        for digits in sets.filter(|digits| total(digits) == cage.total) {
            let absent = bits(!digits).take_while(|&digit| digit < side);
            let absent = absent.map(|digit| Item::CageDigit(index, digit as u8 + 1));
            builder.option(
                Placement {
                    cell: index.into(),
                    digit: 0,
                    side: side as u8,
                    combination: digits as u16,
                },
                absent.chain([Item::Cage(index)]),
            );
        }
    }
    builder.build().expect("every item is declared once")
}

/// The cages, and the implied sums within one house. Those add no rule, but prune the search.
fn cages(shape: BoxShape, rules: &Rules) -> Vec<Sum> {
    let mut sums = rules.sums(shape);
    if !sums.is_empty() {
        let houses = rules.houses(shape);
        let implied = sums.split_off(rules.cages.len()).into_iter();
        sums.extend(implied.filter(|sum| {
            let holds = |house: &Vec<usize>| sum.cells.iter().all(|cell| house.contains(cell));
            sum.cells.len() < shape.side() && houses.iter().any(holds)
        }));
    }
    sums
}

/// A kind of item that there is one of for each digit, and which one of that kind.
type Family = (fn(u16, u8) -> Item, u16);

/// Declares a variant's items, and gives those that each cell's options cover.
fn declare_variants(
    builder: &mut Builder<Item, Placement>,
    shape: BoxShape,
    rules: &Rules,
    cages: &[Sum],
) -> Vec<Vec<Family>> {
    let mut of_cell = vec![Vec::new(); shape.cells()];
    let mut join = |family: Family, cells: &[usize]| {
        cells.iter().for_each(|&cell| of_cell[cell].push(family));
        (1..=shape.side() as u8).map(move |digit| family.0(family.1, digit))
    };
    let houses = [
        rules.diagonals(shape),
        rules.windows(shape),
        rules.implied_windows(shape),
    ]
    .concat();
    let mut primary = Vec::new();
    for (cells, index) in houses.iter().zip(0..) {
        primary.extend(join(
            (|index, digit| Item::House(index as u8, digit), index),
            cells,
        ));
    }
    for (cage, index) in cages.iter().zip(0..) {
        primary.push(Item::Cage(index));
        primary.extend(join((Item::CageDigit, index), &cage.cells));
    }
    for item in primary {
        builder.primary(item);
    }
    for ((a, b), index) in rules.knight_pairs(shape).into_iter().zip(0..) {
        for item in join((Item::Knight, index), &[a, b]) {
            builder.secondary(item);
        }
    }
    of_cell
}

/// The grid that these options fill.
///
/// # Panics
///
/// If they come from a puzzle with more cells.
pub fn decode<'a>(shape: BoxShape, options: impl IntoIterator<Item = &'a Placement>) -> Grid {
    let mut grid = Grid::blank(shape);
    for option in options.into_iter().filter(|option| option.digit != 0) {
        grid.cells_mut()[option.cell] = option.digit;
    }
    grid
}

/// Writes the puzzle's problem in the format of Knuth's DLX programs.
pub fn write_dlx(puzzle: &Grid, out: &mut dyn io::Write) -> io::Result<()> {
    problem(puzzle).write_dlx(out, Item::to_string)
}

/// [`write_dlx`], with a variant's rules and the pencil marks.
pub fn write_puzzle_dlx(puzzle: &Puzzle, out: &mut dyn io::Write) -> io::Result<()> {
    with_details(puzzle.grid(), puzzle.details()).write_dlx(out, Item::to_string)
}
