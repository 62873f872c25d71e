//! A box in either of the forms that the reader takes.

use std::{fmt, iter};

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::{Block, BlockBox};

/// A box to print.
pub struct BoxView<'a> {
    blocks: &'a BlockBox,
    as_table: bool,
}

impl<'a> BoxView<'a> {
    /// A line of numbers for each colour.
    pub fn list(blocks: &'a BlockBox) -> Self {
        Self {
            blocks,
            as_table: false,
        }
    }

    /// A table of counts, under a heading of numbers.
    pub fn table(blocks: &'a BlockBox) -> Self {
        Self {
            blocks,
            as_table: true,
        }
    }

    fn counts(&self, colour: usize) -> impl Iterator<Item = usize> {
        (0..self.blocks.order()).map(move |number| self.blocks.copies(Block::new(colour, number)))
    }

    fn numbers(&self, colour: usize) -> Vec<usize> {
        (1..)
            .zip(self.counts(colour))
            .flat_map(|(number, n)| iter::repeat_n(number, n))
            .collect()
    }
}

impl fmt::Display for BoxView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (names, order) = (self.blocks.colours(), self.blocks.order());
        let width = 1 + (names.iter()).fold(0, |most, name| name.chars().count().max(most));
        let digits = order.to_string().len();
        let mut line = |name: &str, values: Vec<usize>| {
            let values = values.iter().map(|value| format!("{value:digits$}"));
            writeln!(f, "{name:width$} {}", values.format(" "))
        };
        if self.as_table {
            line("", (1..=order).collect())?;
        }
        for (colour, name) in names.iter().enumerate() {
            let values = if self.as_table {
                self.counts(colour).collect()
            } else {
                self.numbers(colour)
            };
            line(&format!("{name}:"), values)?;
        }
        Ok(())
    }
}

/// It maps each colour to the numbers on its blocks.
impl Serialize for BlockBox {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (names, view) = (self.colours().iter().enumerate(), BoxView::list(self));
        serializer.collect_map(names.map(|(colour, name)| (name, view.numbers(colour))))
    }
}
