//! The direct encoding. An option puts a block in a square. It covers the square, the block's
//! colour and number in both lines, and one of the box's copies of that block.

use std::fmt;
use std::io::{self, Write};

use itertools::{Itertools, iproduct};
use puzzle_core::exact_cover::{Builder, Problem};
use puzzle_core::random::Generator;
use rand::seq::SliceRandom;

use crate::{Block, BlockBox, Board};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Square(usize, usize),
    RowColour(usize, usize),
    RowNumber(usize, usize),
    ColumnColour(usize, usize),
    ColumnNumber(usize, usize),
    Kind(Block),
}

/// A row, a column and the block that goes there.
pub struct Placement(pub(crate) usize, pub(crate) usize, pub(crate) Block);

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, c, k, n] = [self.0, self.1, self.2.colour(), self.2.number()].map(|i| i + 1);
        write!(f, "r{r}c{c}k{k}n{n}")
    }
}

/// The boards that agree with `start`, or the reduced boards if it is empty. Given a generator,
/// the options come in random order.
pub(crate) fn squares(
    blocks: &BlockBox,
    start: &Board,
    rng: Option<&mut Generator>,
) -> Problem<Item, Placement> {
    every_square(blocks, start, start.is_empty(), rng)
}

/// The same, with the choice of whether to fix the numbers of the first row and column.
pub(crate) fn every_square(
    blocks: &BlockBox,
    start: &Board,
    fixing: bool,
    rng: Option<&mut Generator>,
) -> Problem<Item, Placement> {
    use Item::*;
    let order = blocks.order();
    let mut builder = Builder::new();
    for item in [Square, RowColour, RowNumber, ColumnColour, ColumnNumber] {
        for (line, value) in iproduct!(0..order, 0..order) {
            builder.primary(item(line, value));
        }
    }
    for kind in blocks.kinds() {
        let copies = blocks.copies(kind) as u32;
        builder.primary_range(Kind(kind), copies..=copies);
    }
    let mut placements = iproduct!(0..order, 0..order, blocks.kinds())
        .filter(|&(row, column, block)| start.at(row, column).is_none_or(|given| given == block))
        .filter(|&(row, column, block)| {
            !fixing || row * column > 0 || block.number() == row + column
        })
        .collect_vec();
    if let Some(rng) = rng {
        placements.shuffle(rng);
    }
    for (row, column, block) in placements {
        let items = [
            Square(row, column),
            RowColour(row, block.colour()),
            RowNumber(row, block.number()),
            ColumnColour(column, block.colour()),
            ColumnNumber(column, block.number()),
            Kind(block),
        ];
        builder.option(Placement(row, column, block), items);
    }
    builder.build().expect("every item is declared")
}

pub(crate) fn decode<'a>(start: &Board, placements: impl Iterator<Item = &'a Placement>) -> Board {
    let mut board = start.clone();
    placements.for_each(|&Placement(row, column, block)| board.put(row, column, block));
    board
}

/// Writes, in Knuth's DLX format, the problem whose solutions [`solve`](crate::solve) visits.
///
/// Item `r2c3` is a square, `r2k3` and `r2n3` are row 2's colour 3 and number 3, `c2k3` and `c2n3`
/// are column 2's, and `k2n3` is the stock of blocks with colour 2 and number 3.
///
/// ```
/// use latin_box::{BlockBox, Board};
///
/// let mut text = Vec::new();
/// latin_box::write_dlx(&BlockBox::father(), &Board::empty(6), &mut text)?;
/// assert!(String::from_utf8_lossy(&text).contains("r1c1 r1k1 r1n1 c1k1 c1n1 k1n1"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn write_dlx(blocks: &BlockBox, start: &Board, out: &mut dyn Write) -> io::Result<()> {
    squares(blocks, start, None).write_dlx(out, |&item| {
        let (first, a, second, b) = match item {
            Item::Square(row, column) => ('r', row, 'c', column),
            Item::RowColour(row, colour) => ('r', row, 'k', colour),
            Item::RowNumber(row, number) => ('r', row, 'n', number),
            Item::ColumnColour(column, colour) => ('c', column, 'k', colour),
            Item::ColumnNumber(column, number) => ('c', column, 'n', number),
            Item::Kind(block) => ('k', block.colour(), 'n', block.number()),
        };
        format!("{first}{}{second}{}", a + 1, b + 1)
    })
}
