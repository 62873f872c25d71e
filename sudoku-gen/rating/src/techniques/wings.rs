//! Every wing is n cells of a house with n + 1 digits between them, and a cell with two of those
//! digits, x and z, that sees all their x. If that cell is not z it is x, and the n cells then need
//! all their other digits. Either way one of the cells is z. If it sees all their z too, the n + 1
//! cells hold the n + 1 digits once each.

use puzzle_core::bits;

use super::subsets::Choice;
use super::{Deduction, Pattern, Technique};
use crate::pencil::Pencil;

/// A wing with `size` cells in the house, each with at most `widest` candidates.
pub(super) fn wing(
    pencil: &Pencil,
    technique: Technique,
    size: u32,
    widest: u32,
) -> Option<Deduction> {
    let houses = pencil.houses;
    let pairs: Vec<usize> = pencil.cells_with(|count| count == 2).collect();
    houses.all().find_map(|house| {
        let sets = houses.cells(house).iter().map(|&cell| pencil.digits(cell));
        let sets = sets.map(|set| if set.count_ones() <= widest { set } else { 0 });
        Choice::new(sets, size, size + 1).find(&mut |positions, digits| {
            let holders = |digit| houses.cells_at(house, positions & pencil.places(house, digit));
            let mut tips = pairs
                .iter()
                .filter(|&&tip| pencil.digits(tip) & !digits == 0);
            tips.find_map(|&tip| {
                let body = houses.cells_at(house, positions);
                if body.clone().any(|cell| cell == tip) {
                    return None;
                }
                let is_linked = |&x: &usize| holders(x).all(|cell| houses.sees(tip, cell));
                let linked = bits(pencil.digits(tip)).filter(is_linked);
                let linked = linked.fold(0u32, |linked, x| linked | 1 << x);
                let certain = match linked {
                    0 => return None,
                    both if both == pencil.digits(tip) && size > 2 => digits,
                    both if both == pencil.digits(tip) => both,
                    x => pencil.digits(tip) ^ x,
                };
                let removed = bits(certain).flat_map(|z| {
                    let tip = (pencil.digits(tip) >> z & 1 == 1).then_some(tip);
                    pencil.marks_among(houses.seeing(holders(z).chain(tip)), z)
                });
                let link = linked.trailing_zeros() as usize;
                let why = if linked.is_power_of_two() {
                    WHY
                } else {
                    WHY_DOUBLE
                };
                technique
                    .because(why)
                    .removes(removed.collect(), || Pattern::Wing {
                        digits,
                        cells: body.clone().chain([tip]).collect(),
                        link,
                        pivots: holders(link).collect(),
                    })
            })
        })
    })
}

pub(super) const WHY: &str = "if {tip} is not {target} it is {link}, which the pivot, {pivots}, then \
    loses, so that {first} must hold all of {rest}; either way {holders} holds {target}, and no \
    cell that sees each of those can";
const WHY_DOUBLE: &str = "{cells} have only {digits} between them, and {tip} sees every place of \
    its two digits in the others, so no digit repeats among them and each is there; a cell that \
    sees all the places of one cannot hold it";
