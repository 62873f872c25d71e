//! A *deadly pattern* leaves two candidates in each of its cells, and each of those twice in each
//! house, so it can be filled in two ways or none. A puzzle with one solution must escape it: one of
//! the pattern's extra candidates is true.

use itertools::Itertools;
use puzzle_core::bits;

use super::subsets::Choice;
use super::{Deduction, Pattern, Technique};
use crate::pencil::Pencil;

/// A cell of a deadly pattern, and its candidates that are not part of the pattern.
type Escape = (usize, u32);

/// A deadly pattern of two digits in `length` cells. With four cells it is a rectangle.
pub(super) fn unique_loop(
    pencil: &Pencil,
    technique: Technique,
    length: usize,
) -> Option<Deduction> {
    if !can_swap(pencil) {
        return None;
    }
    pencil.cells_with(|count| count == 2).find_map(|start| {
        let mut search = Loop {
            pencil,
            technique,
            length,
            digits: pencil.digits(start),
            cells: Vec::new(),
            colours: vec![0; pencil.houses.all().len()],
        };
        search.add(start, 1)
    })
}

/// Whether swapping digits so that every house stays whole keeps all the rules.
fn can_swap(pencil: &Pencil) -> bool {
    pencil.houses.are_all
}

/// A pattern being grown, its cells coloured 1 and 2 by the digit that they would take.
struct Loop<'a> {
    pencil: &'a Pencil<'a>,
    technique: Technique,
    length: usize,
    digits: u32,
    cells: Vec<usize>,
    /// The colours in each house. The pattern is whole when each has both or neither.
    colours: Vec<u8>,
}

impl Loop<'_> {
    fn add(&mut self, cell: usize, colour: u8) -> Option<Deduction> {
        let seats = self.pencil.houses.seats(cell);
        if self.pencil.digits(cell) & self.digits != self.digits
            || self.cells.contains(&cell)
            || seats
                .iter()
                .any(|&(house, _)| self.colours[house] & colour != 0)
        {
            return None;
        }
        self.cells.push(cell);
        seats
            .iter()
            .for_each(|&(house, _)| self.colours[house] ^= colour);
        let found = self.grow();
        seats
            .iter()
            .for_each(|&(house, _)| self.colours[house] ^= colour);
        self.cells.pop();
        found
    }

    fn grow(&mut self) -> Option<Deduction> {
        let pencil = self.pencil;
        let extras = self
            .cells
            .iter()
            .map(|&cell| (cell, pencil.digits(cell) & !self.digits));
        let escapes = extras.filter(|&(_, extra)| extra != 0);
        if escapes.clone().count() > 2 && !union(escapes.clone()).is_power_of_two() {
            return None;
        }
        match self
            .colours
            .iter()
            .position(|colours| matches!(colours, 1 | 2))
        {
            Some(house) if self.cells.len() < self.length => {
                let colour = self.colours[house] ^ 3;
                pencil
                    .houses
                    .cells(house)
                    .iter()
                    .find_map(|&cell| self.add(cell, colour))
            }
            Some(_) => None,
            None => escape(pencil, self.technique, &escapes.collect_vec(), &|| {
                Pattern::set(self.digits, self.cells.iter().copied().sorted(), [])
            }),
        }
    }
}

/// A deadly pattern made of every open cell.
pub(super) fn grave(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    let houses = pencil.houses;
    if !can_swap(pencil) {
        return None;
    }
    let mut extras = vec![0; houses.shape.cells()];
    for cell in pencil.cells_with(|count| count > 0) {
        let is_crowded = |digit| {
            houses
                .seats(cell)
                .iter()
                .all(|&(house, _)| pencil.places(house, digit).count_ones() > 2)
        };
        let digits = pencil.digits(cell);
        if digits.count_ones() > 2 {
            extras[cell] = bits(digits)
                .filter(|&digit| is_crowded(digit))
                .map(|digit| 1 << digit)
                .sum();
        }
        if (digits & !extras[cell]).count_ones() != 2 {
            return None;
        }
    }
    let is_deadly = houses
        .all()
        .cartesian_product(0..pencil.side)
        .all(|(house, digit)| {
            let places = pencil
                .cells_in(house, digit)
                .filter(|&cell| extras[cell] >> digit & 1 == 0);
            matches!(
                (places.count(), pencil.places(house, digit)),
                (2, _) | (0, 0)
            )
        });
    let escapes = extras
        .into_iter()
        .enumerate()
        .filter(|&(_, extra)| extra != 0)
        .collect_vec();
    let technique = technique.harder_by(usize::from(escapes.len() > 1));
    let pattern = || {
        Pattern::set(
            union(escapes.iter().copied()),
            escapes.iter().map(|e| e.0),
            [],
        )
    };
    is_deadly.then(|| escape(pencil, technique, &escapes, &pattern))?
}

fn union(escapes: impl Iterator<Item = Escape>) -> u32 {
    escapes.fold(0, |union, (_, extra)| union | extra)
}

/// What follows from one of the extra candidates being true.
fn escape(
    pencil: &Pencil,
    technique: Technique,
    escapes: &[Escape],
    pattern: &dyn Fn() -> Pattern,
) -> Option<Deduction> {
    let houses = pencil.houses;
    let cells = escapes.iter().map(|&(cell, _)| cell);
    let extras = union(escapes.iter().copied());
    // Type 1: only one cell can escape.
    if escapes.len() <= 1 {
        return technique.removes(pencil.marks(cells, !extras), pattern);
    }
    // Type 2: only one digit can.
    if extras.is_power_of_two() {
        let removed = pencil.marks_among(houses.seeing(cells.clone()), extras.ilog2() as usize);
        if let Some(found) = technique.removes(removed, pattern) {
            return Some(found);
        }
    }
    let shared = houses.holding(cells.clone()).collect_vec();
    // Type 4: one of two cells takes a digit of the pattern, so the other has to escape.
    let type_4 = |&house: &usize| {
        let &[(first, first_extra), (second, second_extra)] = escapes else {
            return None;
        };
        let common = pencil.digits(first) & pencil.digits(second) & !extras;
        let digit = bits(common).find(|&digit| pencil.places(house, digit).count_ones() == 2)?;
        let mut removed = pencil.marks([first], !first_extra & !(1 << digit));
        removed.extend(pencil.marks([second], !second_extra & !(1 << digit)));
        technique.removes(removed, pattern)
    };
    // Type 3: the escapes act as one cell of a naked subset.
    let type_3 = |(partners, &house): (u32, &usize)| {
        let is_free = |cell: usize| cells.clone().all(|escape| escape != cell);
        let widened = |&cell: &usize| match pencil.digits(cell) {
            digits if digits != 0 && is_free(cell) => digits | extras,
            _ => 0,
        };
        let sets = houses.cells(house).iter().map(widened);
        Choice::new(sets, partners, partners + 1).find(&mut |positions, digits| {
            let others = houses.cells_at(house, !positions & ((1 << pencil.side) - 1));
            let removed = pencil.marks(others.filter(|&cell| is_free(cell)), digits);
            technique
                .harder_by(partners as usize)
                .removes(removed, pattern)
        })
    };
    shared
        .iter()
        .find_map(type_4)
        .or_else(|| (1..=3).cartesian_product(&shared).find_map(type_3))
}

pub(super) const WHY_LOOP: &str = "if {cells} held only {digits}, the two could be swapped \
    for a second solution, so one of those cells holds something else";
pub(super) const WHY_GRAVE: &str = "without {digits} in {cells}, every candidate would be one of \
    two in its cell and its houses, which no puzzle with one solution allows";
