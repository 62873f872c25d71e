//! Aligned exclusion: list the ways to fill two or three cells, and strike those that would empty a
//! small cell which sees them all. A candidate that is in no way left can go.

use itertools::Itertools;
use puzzle_core::bits;

use super::{Deduction, Pattern, Technique};
use crate::pencil::Pencil;

/// An exclusion on `size` cells, which is 2 or 3.
pub(super) fn exclusion(pencil: &Pencil, technique: Technique, size: usize) -> Option<Deduction> {
    let houses = pencil.houses;
    let is_small = |count| (2..=size as u32).contains(&count);
    let small = pencil.cells_with(is_small).collect_vec();
    let open = pencil.cells_with(|count| count >= 2).collect_vec();
    let mut witnesses = Vec::new();
    open.iter().array_combinations().find_map(|[&a, &b]| {
        let sees_both = |&&cell: &&usize| houses.sees(a, cell) && houses.sees(b, cell);
        witnesses.clear();
        witnesses.extend(small.iter().filter(sees_both));
        // With one witness, it is a subset or a wing.
        if witnesses.len() < 2 {
            return None;
        }
        if size == 2 {
            return exclude(pencil, technique, &[a, b], &witnesses);
        }
        let is_near = |&&c: &&usize| c != a && c != b && (houses.sees(a, c) || houses.sees(b, c));
        small.iter().filter(is_near).find_map(|&c| {
            let common = witnesses.iter().copied();
            let common = common.filter(|&cell| houses.sees(c, cell));
            common.clone().nth(1)?;
            exclude(pencil, technique, &[a, b, c], &common.collect_vec())
        })
    })
}

fn exclude(
    pencil: &Pencil,
    technique: Technique,
    cells: &[usize],
    witnesses: &[usize],
) -> Option<Deduction> {
    let mut used = [0; 3];
    fill(pencil, cells, witnesses, [0; 3], 0, &mut used);
    let unused = cells.iter().zip(used);
    let removed = unused.flat_map(|(&cell, used)| pencil.marks([cell], !used));
    technique.removes(removed.collect(), || {
        Pattern::Exclusion(cells.to_vec(), witnesses.to_vec())
    })
}

/// Adds to `used` the digits of each way to fill the cells from `next` on.
fn fill(
    pencil: &Pencil,
    cells: &[usize],
    witnesses: &[usize],
    mut way: [u32; 3],
    next: usize,
    used: &mut [u32; 3],
) {
    let Some(&cell) = cells.get(next) else {
        let taken = way[0] | way[1] | way[2];
        if witnesses.iter().all(|&w| pencil.digits(w) & !taken != 0) {
            (0..3).for_each(|index| used[index] |= way[index]);
        }
        return;
    };
    let earlier = (0..next).filter(|&index| pencil.houses.sees(cell, cells[index]));
    let seen = earlier.fold(0, |seen, index| seen | way[index]);
    for digit in bits(pencil.digits(cell) & !seen) {
        way[next] = 1 << digit;
        fill(pencil, cells, witnesses, way, next + 1, used);
    }
}

pub(super) const WHY: &str = "{cells} must be filled so as to leave a candidate in each of \
    {second}, and no way of doing so uses what follows";
