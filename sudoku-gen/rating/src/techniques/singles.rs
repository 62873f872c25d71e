//! A cell with one candidate, or a digit with one place in a house.

use std::ops::Range;

use itertools::Itertools;

use super::{Deduction, Pattern, Technique};
use crate::houses::Kind;
use crate::pencil::{Mark, Pencil};

/// A house with one open cell.
pub(super) fn last_digit(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    let house = pencil.houses.all().find(|&house| {
        let open = (0..pencil.side).fold(0, |open, digit| open | pencil.places(house, digit));
        open.is_power_of_two()
    })?;
    hidden(pencil, technique, house..house + 1)
}

pub(super) fn hidden_in_box(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    hidden(pencil, technique, pencil.houses.of_kind(Kind::Box))
}

pub(super) fn hidden_in_line(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    hidden(pencil, technique, pencil.houses.lines())
}

fn hidden(pencil: &Pencil, technique: Technique, houses: Range<usize>) -> Option<Deduction> {
    let (house, digit) = houses
        .cartesian_product(0..pencil.side)
        .find(|&(house, digit)| pencil.places(house, digit).is_power_of_two())?;
    let cell = pencil.cells_in(house, digit).next()?;
    technique.places(Mark { cell, digit }, Pattern::set(1 << digit, [], [house]))
}

pub(super) fn naked(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    let cell = pencil.cells_with(|count| count == 1).next()?;
    let digit = pencil.digits(cell).trailing_zeros() as usize;
    technique.places(Mark { cell, digit }, Pattern::set(1 << digit, [cell], []))
}

/// Fills in every single, in no particular order.
pub(crate) fn fill_all(pencil: &mut Pencil) {
    loop {
        let (open, houses) = (pencil.open, pencil.houses);
        for cell in 0..houses.shape.cells() {
            if pencil.digits(cell).is_power_of_two() {
                let digit = pencil.digits(cell).ilog2() as usize;
                pencil.place(Mark { cell, digit });
            }
        }
        for house in houses.all() {
            for digit in 0..pencil.side {
                if pencil.places(house, digit).is_power_of_two() {
                    let cell = houses.cells(house)[pencil.places(house, digit).ilog2() as usize];
                    pencil.place(Mark { cell, digit });
                }
            }
        }
        if pencil.open == open || pencil.open == 0 {
            return;
        }
    }
}

pub(super) const WHY_LAST: &str = "{first} has one cell left, and lacks only {digits}";
pub(super) const WHY_HIDDEN: &str = "{digits} has only one place left in {first}";
pub(super) const WHY_NAKED: &str = "{digits} is the only candidate left in {cells}";
