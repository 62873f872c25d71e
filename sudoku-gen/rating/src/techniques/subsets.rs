//! Naked subsets, hidden subsets and fish are one argument: if n things must go to n places between
//! them, nothing else goes there. The things and places are cells and digits, digits and cells, or
//! one digit's rows and columns.

use itertools::Itertools;
use puzzle_core::bits;
use sudoku_board::BoxShape;

use super::{Deduction, Pattern, Technique};
use crate::houses::Kind;
use crate::pencil::{Mark, Pencil};

/// A search for `size` of some sets, none of them empty, whose union has `span` members.
pub(super) struct Choice {
    sets: [u32; BoxShape::MAX_SIDE],
    size: u32,
    span: u32,
}

type Try<'a> = &'a mut dyn FnMut(u32, u32) -> Option<Deduction>;

impl Choice {
    pub(super) fn new(sets: impl Iterator<Item = u32>, size: u32, span: u32) -> Self {
        let mut all = [0; BoxShape::MAX_SIDE];
        all.iter_mut().zip(sets).for_each(|(slot, set)| *slot = set);
        Self {
            sets: all,
            size,
            span,
        }
    }

    /// Tries each choice, given as the sets' positions and their union.
    pub(super) fn find(&self, attempt: Try) -> Option<Deduction> {
        let fits = |&index: &usize| (1..=self.span).contains(&self.sets[index].count_ones());
        let usable = (0..self.sets.len())
            .filter(fits)
            .fold(0, |mask, index| mask | 1 << index);
        self.extend(usable, 0, 0, attempt)
    }

    fn extend(&self, usable: u32, chosen: u32, union: u32, attempt: Try) -> Option<Deduction> {
        if union.count_ones() > self.span {
            return None;
        }
        if chosen.count_ones() == self.size {
            return (union.count_ones() == self.span).then(|| attempt(chosen, union))?;
        }
        bits(usable).find_map(|index| {
            let later = usable & (!1 << index);
            self.extend(
                later,
                chosen | 1 << index,
                union | self.sets[index],
                attempt,
            )
        })
    }
}

pub(super) fn naked(pencil: &Pencil, technique: Technique, size: u32) -> Option<Deduction> {
    let houses = pencil.houses;
    houses.all().find_map(|house| {
        let sets = houses.cells(house).iter().map(|&cell| pencil.digits(cell));
        Choice::new(sets, size, size).find(&mut |positions, digits| {
            let others = houses.cells_at(house, !positions & ((1 << pencil.side) - 1));
            technique.removes(pencil.marks(others, digits), || {
                Pattern::set(digits, houses.cells_at(house, positions), [house])
            })
        })
    })
}

/// Tries each hidden subset, given as its house, digits and positions.
fn each_hidden(
    pencil: &Pencil,
    size: u32,
    attempt: impl Fn(usize, u32, u32) -> Option<Deduction>,
) -> Option<Deduction> {
    pencil.houses.all().find_map(|house| {
        let sets = (0..pencil.side).map(|digit| pencil.places(house, digit));
        Choice::new(sets, size, size)
            .find(&mut |digits, positions| attempt(house, digits, positions))
    })
}

pub(super) fn hidden(pencil: &Pencil, technique: Technique, size: u32) -> Option<Deduction> {
    each_hidden(pencil, size, |house, digits, positions| {
        let cells = pencil.houses.cells_at(house, positions);
        technique.removes(pencil.marks(cells.clone(), !digits), || {
            Pattern::set(digits, cells, [house])
        })
    })
}

/// A hidden subset that leaves another digit one place in the same house.
pub(super) fn direct_hidden(pencil: &Pencil, technique: Technique, size: u32) -> Option<Deduction> {
    each_hidden(pencil, size, |house, digits, positions| {
        let left = |digit| pencil.places(house, digit) & !positions;
        let digit = (0..pencil.side).find(|&digit| left(digit).is_power_of_two())?;
        let cell = pencil.houses.cells_at(house, left(digit)).next()?;
        let pattern = Pattern::set(digits, pencil.houses.cells_at(house, positions), [house]);
        technique.places(Mark { cell, digit }, pattern)
    })
}

pub(super) fn fish(pencil: &Pencil, technique: Technique, size: u32) -> Option<Deduction> {
    let houses = pencil.houses;
    let directions = [(Kind::Row, Kind::Column), (Kind::Column, Kind::Row)];
    (0..pencil.side)
        .cartesian_product(directions)
        .find_map(|(digit, (base, cover))| {
            let (base, cover) = (houses.of_kind(base), houses.of_kind(cover));
            let sets = base.clone().map(|line| pencil.places(line, digit));
            Choice::new(sets, size, size).find(&mut |bases, covers| {
                let covers = bits(covers).map(|index| cover.start + index);
                let outside = |line| houses.cells_at(line, pencil.places(line, digit) & !bases);
                technique.removes(
                    pencil.marks(covers.clone().flat_map(outside), 1 << digit),
                    || {
                        let bases = bits(bases).map(|index| base.start + index);
                        Pattern::set(1 << digit, [], bases.chain(covers))
                    },
                )
            })
        })
}

pub(super) const WHY_NAKED: &str = "{cells} have only {digits} between them, \
    so those digits stand nowhere else in {first}";
pub(super) const WHY_HIDDEN: &str = "in {first}, {digits} fit only in {cells}, \
    so those cells hold nothing else";
pub(super) const WHY_DIRECT: &str = "in {first}, {digits} fit only in {cells}, \
    which leaves another digit only one place there";
pub(super) const WHY_FISH: &str = "in {first}, {digits} can stand only in {second}, \
    so it stands nowhere else in those";
