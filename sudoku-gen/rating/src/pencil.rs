//! A puzzle's pencil marks, kept by cell, by house and by digit, so that each technique finds its
//! patterns in the view that makes them plain.

use std::cell::RefCell;
use std::rc::Rc;

use puzzle_core::bits;
use sudoku_board::Grid;
use sudoku_board::puzzle::Details;

use super::houses::{CellSet, Houses};
use super::techniques::cages::Ways;

/// A digit, counted from 0, in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark {
    pub cell: usize,
    pub digit: usize,
}

/// The candidates of the cells that are still open.
pub(super) struct Pencil<'a> {
    pub houses: &'a Houses,
    pub side: usize,
    pub open: usize,
    /// What each cell holds, as in a [`Grid`].
    pub values: Vec<u8>,
    digits: Vec<u32>,
    /// For each house and digit, the positions in the house.
    places: Vec<u32>,
    cells: Vec<CellSet>,
    /// For each sum, what was last worked out.
    pub ways: RefCell<Vec<Option<Rc<Ways>>>>,
}

impl<'a> Pencil<'a> {
    pub(super) fn new(houses: &'a Houses, puzzle: &Grid, details: &Details) -> Self {
        let (side, values) = (houses.shape.side(), puzzle.cells());
        let bit = |&cell: &usize| (1 << values[cell]) >> 1;
        let union = |cells: &[usize]| cells.iter().fold(0, |union: u32, cell| union | bit(cell));
        let taken = Vec::from_iter(houses.all().map(|house| union(houses.cells(house))));
        let mut pencil = Self {
            houses,
            side,
            open: values.len() - puzzle.clues(),
            values: values.to_vec(),
            digits: vec![0; values.len()],
            places: vec![0; taken.len() * side],
            cells: vec![CellSet::default(); side],
            ways: vec![None; houses.sums.len()].into(),
        };
        for cell in (0..values.len()).filter(|&cell| values[cell] == 0) {
            let seats = houses.seats(cell);
            let seen = seats
                .iter()
                .fold(0, |seen, &(house, _)| seen | taken[house]);
            let free = !(seen | union(houses.partners(cell))) & ((1 << side) - 1);
            pencil.digits[cell] = free & details.allowed(cell);
            for digit in bits(pencil.digits[cell]) {
                pencil.cells[digit].insert(cell);
                for &(house, position) in seats {
                    pencil.places[house * side + digit] |= 1 << position;
                }
            }
        }
        pencil
    }

    /// The candidates of a cell: none once it is filled.
    pub(super) fn digits(&self, cell: usize) -> u32 {
        self.digits[cell]
    }

    /// The positions in a house at which a digit is a candidate.
    pub(super) fn places(&self, house: usize, digit: usize) -> u32 {
        self.places[house * self.side + digit]
    }

    /// The cells of a house in which a digit is a candidate.
    pub(super) fn cells_in(
        &self,
        house: usize,
        digit: usize,
    ) -> impl Iterator<Item = usize> + Clone {
        self.houses.cells_at(house, self.places(house, digit))
    }

    /// The cells in which a digit is a candidate.
    pub(super) fn cells_of(&self, digit: usize) -> CellSet {
        self.cells[digit]
    }

    /// The cells with a number of candidates that passes a test.
    pub(super) fn cells_with(&self, test: impl Fn(u32) -> bool) -> impl Iterator<Item = usize> {
        (0..self.digits.len()).filter(move |&cell| test(self.digits[cell].count_ones()))
    }

    /// The marks of some digits in some cells.
    pub(super) fn marks(&self, cells: impl IntoIterator<Item = usize>, digits: u32) -> Vec<Mark> {
        let of_cell =
            |cell| bits(self.digits[cell] & digits).map(move |digit| Mark { cell, digit });
        cells.into_iter().flat_map(of_cell).collect()
    }

    /// The marks of one digit in a set of cells.
    pub(super) fn marks_among(&self, cells: CellSet, digit: usize) -> Vec<Mark> {
        let cells = cells & self.cells[digit];
        if cells.is_empty() {
            return Vec::new();
        }
        cells.iter().map(|cell| Mark { cell, digit }).collect()
    }

    pub(super) fn place(&mut self, Mark { cell, digit }: Mark) {
        self.open -= 1;
        self.values[cell] = digit as u8 + 1;
        for digit in bits(self.digits[cell]) {
            self.remove(Mark { cell, digit });
        }
        let houses = self.houses;
        for &cell in houses.partners(cell) {
            self.remove(Mark { cell, digit });
        }
        for &(house, _) in houses.seats(cell) {
            for cell in houses.cells_at(house, self.places(house, digit)) {
                self.remove(Mark { cell, digit });
            }
        }
    }

    pub(super) fn remove(&mut self, Mark { cell, digit }: Mark) {
        self.digits[cell] &= !(1 << digit);
        self.cells[digit].remove(cell);
        for &(house, position) in self.houses.seats(cell) {
            self.places[house * self.side + digit] &= !(1 << position);
        }
    }
}
