//! Locked candidates: a digit whose places in one house all lie in a second can go from the rest of
//! the second. From a box to a line this is *pointing*, and from a line to a box *claiming*. It is
//! *direct* when it leaves a hidden single, which can be seen without pencil marks.

use std::ops::Range;

use itertools::Itertools;

use super::{Deduction, Pattern, Technique};
use crate::houses::Kind;
use crate::pencil::{Mark, Pencil};

/// A digit of house `from` that is confined to house `to`.
struct Lock {
    digit: usize,
    from: usize,
    to: usize,
}

impl Lock {
    fn victims(&self, pencil: &Pencil) -> impl Iterator<Item = usize> {
        pencil
            .cells_in(self.to, self.digit)
            .filter(move |&cell| !pencil.houses.holds(self.from, cell))
    }

    fn pattern(&self) -> Pattern {
        Pattern::set(1 << self.digit, [], [self.from, self.to])
    }
}

fn locks(pencil: &Pencil, houses: Range<usize>) -> impl Iterator<Item = Lock> {
    houses
        .cartesian_product(0..pencil.side)
        .filter(|&(from, digit)| pencil.places(from, digit).count_ones() >= 2)
        .flat_map(|(from, digit)| {
            let holding = pencil.houses.holding(pencil.cells_in(from, digit));
            let others = holding.filter(move |&to| to != from);
            others.map(move |to| Lock { digit, from, to })
        })
}

/// A variant has more ways for a cell to see all of a digit's places in a house.
pub(super) fn common_peer(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    let houses = pencil.houses;
    if houses.rules.is_plain() {
        return None;
    }
    let pairs = houses.all().cartesian_product(0..pencil.side);
    let mut open = pairs.filter(|&(house, digit)| pencil.places(house, digit) != 0);
    open.find_map(|(house, digit)| {
        let places = pencil.cells_in(house, digit);
        let removed = pencil.marks_among(houses.seeing(places.clone()), digit);
        technique.removes(removed, || Pattern::set(1 << digit, places, [house]))
    })
}

pub(super) fn pointing(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    remove(pencil, technique, pencil.houses.of_kind(Kind::Box))
}

pub(super) fn claiming(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    remove(pencil, technique, pencil.houses.lines())
}

pub(super) fn direct_pointing(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    place(pencil, technique, pencil.houses.of_kind(Kind::Box))
}

pub(super) fn direct_claiming(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    place(pencil, technique, pencil.houses.lines())
}

fn remove(pencil: &Pencil, technique: Technique, houses: Range<usize>) -> Option<Deduction> {
    locks(pencil, houses).find_map(|lock| {
        technique.removes(pencil.marks(lock.victims(pencil), 1 << lock.digit), || {
            lock.pattern()
        })
    })
}

fn place(pencil: &Pencil, technique: Technique, houses: Range<usize>) -> Option<Deduction> {
    locks(pencil, houses).find_map(|lock| {
        let kind = pencil.houses.kind(lock.from)?;
        let cell = lock.victims(pencil).find_map(|victim| {
            let places = pencil.cells_in(pencil.houses.house_of(victim, kind), lock.digit);
            places
                .filter(|&cell| !pencil.houses.holds(lock.to, cell))
                .exactly_one()
                .ok()
        })?;
        technique.places(
            Mark {
                cell,
                digit: lock.digit,
            },
            lock.pattern(),
        )
    })
}

pub(super) const WHY: &str = "{digits} in {first} can stand only where that meets {second}, \
    so it stands nowhere else in {second}";
pub(super) const WHY_DIRECT: &str = "{digits} in {first} can stand only where that meets \
    {second}, and the rest of {second} being closed leaves it one place nearby";
pub(super) const WHY_COMMON_PEER: &str = "{digits} in {first} can stand only in {cells}, \
    so it cannot stand in a cell that must differ from all of those";
