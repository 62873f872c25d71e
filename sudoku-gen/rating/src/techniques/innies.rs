//! The rule of 45: what follows from the sums of a killer's innies and outies.

use puzzle_core::bits;
use sudoku_board::variant::{Origin, Sum};

use super::cages::{last_of, remainder};
use super::{Deduction, Pattern, Technique};
use crate::pencil::Pencil;

/// A person lists the ways to make a sum for at most this many open cells.
const MOST_OPEN: usize = 4;

fn houses_of(sum: &Sum) -> usize {
    match &sum.origin {
        Origin::Cage => 0,
        Origin::Innies(houses) | Origin::Outies(houses) => houses.len(),
    }
}

/// One open innie or outie of at most `most` houses.
pub(super) fn single(pencil: &Pencil, technique: Technique, most: usize) -> Option<Deduction> {
    let sums = pencil.houses.sums.iter();
    sums.filter(|sum| (1..=most).contains(&houses_of(sum)))
        .find_map(|sum| last_of(pencil, technique, sum))
}

pub(super) fn several(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    let sums = pencil.houses.sums.iter();
    sums.filter(|sum| houses_of(sum) > 0).find_map(|sum| {
        let (open, total) = remainder(pencil, sum);
        if open.len() > MOST_OPEN {
            return None;
        }
        let mut used = [0; MOST_OPEN];
        fill(pencil, &open, total, [0; MOST_OPEN], 0, &mut used);
        let unused = open.iter().zip(used);
        let removed = unused.flat_map(|(&cell, used)| pencil.marks([cell], !used));
        technique.removes(removed.collect(), || Pattern::sum(sum))
    })
}

/// Adds to `used` the digits of each way to make `total` in the cells from `next` on.
fn fill(
    pencil: &Pencil,
    cells: &[usize],
    total: i64,
    mut way: [u32; MOST_OPEN],
    next: usize,
    used: &mut [u32; MOST_OPEN],
) {
    let Some(&cell) = cells.get(next) else {
        if total == 0 {
            (0..MOST_OPEN).for_each(|index| used[index] |= way[index]);
        }
        return;
    };
    let earlier = (0..next).filter(|&index| pencil.houses.sees(cell, cells[index]));
    let seen = earlier.fold(0, |seen, index| seen | way[index]);
    for digit in bits(pencil.digits(cell) & !seen).take_while(|&digit| (digit as i64) < total) {
        way[next] = 1 << digit;
        fill(pencil, cells, total - digit as i64 - 1, way, next + 1, used);
    }
}

pub(super) const WHY: &str = "the total of {first}, set against the cages there, \
    leaves {digits} for {cells}";
