//! The rule of 45: what follows from the sums of a killer's innies and outies.

use puzzle_core::bits;

use super::cages::{Ways, last_of, open_cells};
use super::{Deduction, Pattern, Technique};
use crate::pencil::Pencil;

/// A person lists the ways to make a sum for at most this many open cells.
const MOST_OPEN: usize = 4;

/// One open innie or outie of at most `most` houses.
pub(super) fn single(pencil: &Pencil, technique: Technique, most: usize) -> Option<Deduction> {
    let sums = pencil.houses.sums.iter();
    sums.filter(|sum| (1..=most).contains(&sum.origin.houses().len()))
        .find_map(|sum| last_of(pencil, technique, sum))
}

/// So many open innies or outies.
pub(super) fn several(pencil: &Pencil, technique: Technique, open: usize) -> Option<Deduction> {
    let sums = pencil.houses.sums.iter().enumerate();
    let mut sums = sums
        .filter(|(_, it)| !it.origin.houses().is_empty() && open_cells(pencil, it).count() == open);
    sums.find_map(|(number, sum)| {
        technique.removes(Ways::of(pencil, number).unused(pencil), || {
            Pattern::sum(sum, 0)
        })
    })
}

/// The digits that some way to make `total` puts in each of a few cells, which need not all differ.
pub(super) fn any(pencil: &Pencil, cells: &[usize], total: i64) -> Vec<u32> {
    let mut used = [0; MOST_OPEN];
    fill(pencil, cells, total, [0; MOST_OPEN], 0, &mut used);
    used[..cells.len()].to_vec()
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
    leaves {total} for {cells}";
