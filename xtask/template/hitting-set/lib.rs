//! Strike out the fewest of the numbers 1 to n, so that no three that remain are equally spaced.
//!
//! As a hitting set, each number is an element, and each equally spaced triple is a set.

pub mod questions;

mod check;

use itertools::{Itertools, iproduct};
use puzzle_core::hitting_set::{Builder, Model};
use puzzle_core::puzzle::{HittingSet, Puzzle, Read};
use puzzle_core::{Result, input::Source};

/// The puzzle. Its file holds one number.
pub struct Board {
    /// The last number.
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

impl Puzzle for Board {
    /// A number to strike out.
    type Choice = usize;
    /// The numbers that remain.
    type Answer = Vec<usize>;

    const TITLE: &str = "No three in step";
    const RULES: &str = "Strike out the fewest numbers that leave no three equally spaced.";

    fn decode(&self, struck: &[&usize]) -> Vec<usize> {
        (1..=self.size).filter(|n| !struck.contains(&n)).collect()
    }

    fn check(&self, left: &Vec<usize>) -> bool {
        check::solves(left)
    }

    fn draw(&self, left: &Vec<usize>) -> String {
        let word = |n: usize| match left.contains(&n) {
            true => n.to_string(),
            false => ".".to_owned(),
        };
        (1..=self.size).map(word).join(" ") + "\n"
    }
}

impl HittingSet for Board {
    fn encode(&self) -> Result<Model<usize>> {
        let mut builder = Builder::new();
        for number in 1..=self.size {
            builder.element(number);
        }
        for (first, step) in iproduct!(1..=self.size, 1..self.size) {
            if first + 2 * step <= self.size {
                builder.set([first, first + step, first + 2 * step]);
            }
        }
        builder.build()
    }
}
