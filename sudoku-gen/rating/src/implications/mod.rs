//! What follows from supposing that a mark is true or false, for every kind of chain.
//!
//! A *group* is the marks of which exactly one is true: those of a cell, or of a digit in a house.
//! A true mark makes its *rivals* false, and a group's last mark that is not false is true.

mod patterns;
mod proof;
mod trace;

use std::ops::Index;

use puzzle_core::bits;

use super::pencil::{Mark, Pencil};

pub(super) use proof::{Branch, Shortest};
pub(super) use trace::{Literal, Strength, Trace, Tracer};

/// Lists of numbers, end to end. A 25×25 grid has 15,625 marks, so the numbers fit 16 bits.
pub(super) struct Lists {
    starts: Vec<u32>,
    numbers: Vec<u16>,
}

impl Lists {
    pub fn new() -> Self {
        Self {
            starts: vec![0],
            numbers: Vec::new(),
        }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = u16>) {
        self.numbers.extend(list);
        self.starts.push(self.numbers.len() as u32);
    }

    pub fn len(&self) -> u16 {
        (self.starts.len() - 1) as u16
    }
}

impl Index<u16> for Lists {
    type Output = [u16];

    fn index(&self, list: u16) -> &[u16] {
        let list = usize::from(list);
        &self.numbers[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

/// The marks of a position, by number, and how they bear on each other.
pub(super) struct Graph {
    marks: Vec<Mark>,
    pub groups: Lists,
    pub groups_of: Lists,
    pub rivals: Lists,
}

impl Graph {
    /// Without `across_digits`, the marks of a cell have nothing to do with each other.
    pub fn new(pencil: &Pencil, across_digits: bool) -> Self {
        let (houses, side) = (pencil.houses, pencil.side);
        let marks = pencil.marks(0..houses.shape.cells(), u32::MAX);
        let mut numbers = vec![0; houses.shape.cells() * side];
        for (mark, number) in marks.iter().zip(0..) {
            numbers[mark.cell * side + mark.digit] = number;
        }
        let number = |cell: usize, digit: usize| numbers[cell * side + digit];
        let mut groups = Lists::new();
        let mut of_cell = vec![None; houses.shape.cells()];
        for cell in pencil.cells_with(|count| count > 0 && across_digits) {
            of_cell[cell] = Some(groups.len());
            groups.push(bits(pencil.digits(cell)).map(|digit| number(cell, digit)));
        }
        let mut of_house = vec![0; houses.all().len() * side];
        for house in houses.all() {
            for digit in (0..side).filter(|&digit| pencil.places(house, digit) != 0) {
                of_house[house * side + digit] = groups.len();
                groups.push(
                    pencil
                        .cells_in(house, digit)
                        .map(|cell| number(cell, digit)),
                );
            }
        }
        let (mut groups_of, mut rivals) = (Lists::new(), Lists::new());
        // The last mark to which each was given as a rival.
        let mut given_to = vec![u16::MAX; marks.len()];
        for (&Mark { cell, digit }, mark) in marks.iter().zip(0..) {
            let seats = houses.seats(cell).iter();
            let in_houses = seats.map(|&(house, _)| of_house[house * side + digit]);
            groups_of.push(of_cell[cell].into_iter().chain(in_houses));
            let grouped = groups_of[mark].iter().flat_map(|&group| &groups[group]);
            let partners = houses.partners(cell).iter();
            let partners = partners.filter(|&&other| pencil.digits(other) >> digit & 1 == 1);
            let all = grouped.copied().chain(partners.map(|&c| number(c, digit)));
            given_to[usize::from(mark)] = mark;
            let mut is_new =
                |rival| std::mem::replace(&mut given_to[usize::from(rival)], mark) != mark;
            rivals.push(all.filter(|&rival| is_new(rival)));
        }
        Self {
            marks,
            groups,
            groups_of,
            rivals,
        }
    }

    /// The number of marks.
    pub fn len(&self) -> u16 {
        self.marks.len() as u16
    }

    pub fn mark(&self, number: u16) -> Mark {
        self.marks[usize::from(number)]
    }
}

/// The tenths that a chain's length adds to its rating: one for each of 4, 6, 8, 12, 16, 24, 32, …
/// that it passes.
pub(super) fn length_tenths(length: usize) -> usize {
    let thresholds = (0..).map(|index| [4, 6][index % 2] << (index / 2));
    thresholds
        .take_while(|&threshold| threshold < length)
        .count()
}
