//! A killer's cages: the digits that no way of making a cage's sum uses can go, and a digit that
//! every way uses is locked into the cage.

use itertools::Itertools;
use puzzle_core::bits;
use sudoku_board::variant::{Origin, Sum};

use super::{Deduction, Pattern, Technique};
use crate::pencil::{Mark, Pencil};

/// The open cells of a sum, and what they must add up to.
pub(super) fn remainder(pencil: &Pencil, sum: &Sum) -> (Vec<usize>, i64) {
    let values = sum.cells.iter().map(|&cell| i64::from(pencil.values[cell]));
    let open = sum.cells.iter().filter(|&&cell| pencil.values[cell] == 0);
    (open.copied().collect(), sum.total - values.sum::<i64>())
}

/// Fills the one open cell of a sum.
pub(super) fn last_of(pencil: &Pencil, technique: Technique, sum: &Sum) -> Option<Deduction> {
    let (open, total) = remainder(pencil, sum);
    let (&[cell], Ok(digit)) = (&open[..], usize::try_from(total - 1)) else {
        return None;
    };
    technique.places(Mark { cell, digit }, Pattern::sum(sum))
}

fn cages<'a>(pencil: &Pencil<'a>) -> impl Iterator<Item = &'a Sum> + use<'a> {
    let sums = pencil.houses.sums.iter();
    sums.take_while(|sum| sum.origin == Origin::Cage)
}

pub(super) fn last_cell(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    cages(pencil).find_map(|cage| last_of(pencil, technique, cage))
}

pub(super) fn combinations(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    cages(pencil).find_map(|cage| {
        let (open, total) = remainder(pencil, cage);
        let unused = open.iter().zip(ways(pencil, &open, total).0);
        let removed = unused.flat_map(|(&cell, used)| pencil.marks([cell], !used));
        technique.removes(removed.collect(), || Pattern::sum(cage))
    })
}

pub(super) fn pointing(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    cages(pencil).find_map(|cage| {
        let (open, total) = remainder(pencil, cage);
        bits(ways(pencil, &open, total).1).find_map(|digit| {
            let places = open.iter().filter(|&&c| pencil.digits(c) >> digit & 1 == 1);
            let removed = pencil.marks_among(pencil.houses.seeing(places.copied()), digit);
            technique.removes(removed, || Pattern::sum(cage))
        })
    })
}

/// Of the ways to fill cells with different digits that make `total`: the digits that some way
/// puts in each cell, and those that all ways use.
fn ways(pencil: &Pencil, cells: &[usize], total: i64) -> (Vec<u32>, u32) {
    // The sets of digits that the first 0, 1, 2, … cells can hold.
    let mut layers = vec![vec![0u32]];
    for &cell in cells {
        let grow = |&set: &u32| bits(pencil.digits(cell) & !set).map(move |digit| set | 1 << digit);
        let grown = layers[layers.len() - 1].iter().flat_map(grow);
        layers.push(grown.sorted_unstable().dedup().collect());
    }
    let mut sets = layers.pop().unwrap_or_default();
    sets.retain(|&set| bits(set).map(|digit| digit as i64 + 1).sum::<i64>() == total);
    let needed = sets.iter().copied().reduce(|a, b| a & b).unwrap_or(0);
    let mut used = vec![0; cells.len()];
    for (index, mut before) in layers.into_iter().enumerate().rev() {
        before.retain(|&set| {
            let digits = bits(pencil.digits(cells[index]) & !set).map(|digit| 1 << digit);
            let fitting = digits.filter(|digit| sets.binary_search(&(set | digit)).is_ok());
            let fitting: u32 = fitting.sum();
            used[index] |= fitting;
            fitting != 0
        });
        sets = before;
    }
    (used, needed)
}

pub(super) const WHY_LAST: &str = "the cage {cells} adds up to {digits}, and has one cell left";
pub(super) const WHY_COMBINATIONS: &str = "the cage {cells} adds up to {digits}, \
    and no way of making that from its candidates uses what follows";
pub(super) const WHY_POINTING: &str = "every way of making {digits} in the cage {cells} uses the \
    digit below, so a cell that sees all its places there cannot hold it";
