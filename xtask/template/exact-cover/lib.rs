//! The n queens: one in each rank and file, and at most one on each diagonal.
//!
//! As exact cover, each line of the board is an item, and an option puts a queen on four lines.

pub mod questions;

mod check;

use std::fmt;

use itertools::{Itertools, iproduct};
use puzzle_core::exact_cover::{Builder, Problem};
use puzzle_core::puzzle::{ExactCover, Puzzle, Read};
use puzzle_core::{Result, input::Source};

/// The puzzle. Its file holds one number.
pub struct Board {
    /// The squares along a side.
    pub size: usize,
}

impl Read for Board {
    fn read(source: &Source) -> Result<Self> {
        let text = source.text().trim();
        match text.parse() {
            Ok(size @ 1..=100) => Ok(Self { size }),
            _ => Err(source.error_at(text, "expected a size from 1 to 100")),
        }
    }
}

/// A rank and a file, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(usize, usize);

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.0 + 1, self.1 + 1)
    }
}

impl Puzzle for Board {
    type Choice = Square;
    /// The rank and file of each queen.
    type Answer = Vec<(usize, usize)>;

    const TITLE: &str = "Queens";
    const RULES: &str = "Put a queen in every row, so that no two share a column or a diagonal.";

    fn decode(&self, choices: &[&Square]) -> Self::Answer {
        choices.iter().map(|square| (square.0, square.1)).collect()
    }

    fn check(&self, queens: &Self::Answer) -> bool {
        check::solves(self.size, queens)
    }

    fn draw(&self, queens: &Self::Answer) -> String {
        let mark = |square| if queens.contains(&square) { 'Q' } else { '.' };
        let line = |rank| (0..self.size).map(|file| mark((rank, file))).join(" ") + "\n";
        (0..self.size).map(line).collect()
    }
}

impl ExactCover for Board {
    /// A line of the board: its direction and its number.
    type Item = (char, usize);

    fn encode(&self) -> Result<Problem<Self::Item, Square>> {
        let (size, mut builder) = (self.size, Builder::new());
        for line in 0..size {
            builder.primary(('r', line)).primary(('f', line));
        }
        for line in 0..2 * size {
            builder.secondary(('/', line)).secondary(('\\', line));
        }
        for (rank, file) in iproduct!(0..size, 0..size) {
            let (rising, falling) = (rank + file, rank + size - file);
            let lines = [('r', rank), ('f', file), ('/', rising), ('\\', falling)];
            builder.option(Square(rank, file), lines);
        }
        builder.build()
    }
}
