//! A step in sentences, for a hint.

use itertools::Itertools;
use puzzle_core::bits;
use sudoku_board::BoxShape;
use sudoku_board::grid::cell_name;

use super::houses::Houses;
use super::pencil::{Mark, Pencil};
use super::step::{Step, digit};
use super::techniques::{Deduction, Pattern};

/// "a", "a and b", "a, b and c".
pub(super) fn listed(words: impl IntoIterator<Item = impl ToString>) -> String {
    let words = words.into_iter().map(|word| word.to_string()).collect_vec();
    match &words[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => words.concat(),
    }
}

/// "3 from r1c2 and r1c5; 4 from r1c2", with another preposition if need be.
pub(super) fn by_digit(shape: BoxShape, marks: &[Mark], preposition: &str) -> String {
    let digits = marks.iter().map(|mark| mark.digit).sorted().dedup();
    let phrase = |each: usize| {
        let marks = marks.iter().filter(|mark| mark.digit == each);
        let cells = listed(marks.map(|mark| cell_name(shape, mark.cell)));
        format!("{} {preposition} {cells}", digit(each))
    };
    digits.map(phrase).join("; ")
}

/// The technique, why it holds here, and what to do.
pub(super) fn explain(geometry: &Houses, deduction: &Deduction, step: &Step) -> String {
    let shape = geometry.shape;
    let cells = |cells: &[usize]| listed(cells.iter().map(|&cell| cell_name(shape, cell)));
    let names = |houses: &[usize]| listed(houses.iter().map(|&house| geometry.name(house)));
    let none = String::new;
    let parts = match &deduction.pattern {
        Pattern::Set {
            digits,
            cells: places,
            houses,
        } => {
            // One house stands alone; more are the base and the cover, in equal numbers.
            let (first, second) = houses.split_at(houses.len().div_ceil(2));
            [
                listed(bits(*digits).map(digit)),
                cells(places),
                names(first),
                names(second),
            ]
        }
        Pattern::Sum {
            total,
            cells: places,
            houses,
        } => [total.to_string(), cells(places), names(houses), none()],
        Pattern::Exclusion(filled, witnesses) => [none(), cells(filled), none(), cells(witnesses)],
        Pattern::Chain(_) | Pattern::Branches(_) => Default::default(),
    };
    let mut why = deduction.why.replace("{chain}", &step.pattern);
    for (gap, part) in ["{digits}", "{cells}", "{first}", "{second}"]
        .iter()
        .zip(parts)
    {
        why = why.replace(gap, &part);
    }
    let action = match deduction.placed {
        Some(mark) => format!("Write {}", by_digit(shape, &[mark], "in")),
        None => format!("Strike {}", by_digit(shape, &deduction.removed, "from")),
    };
    let (initial, rest) = deduction.technique.split_at(1);
    format!("{}{rest}: {why}. {action}.", initial.to_uppercase())
}

/// The cells to look at, in reading order.
pub(super) fn cells(pencil: &Pencil, deduction: &Deduction) -> Vec<usize> {
    let mut cells = match &deduction.pattern {
        Pattern::Set {
            digits,
            cells,
            houses,
        } if cells.is_empty() => {
            let base = &houses[..houses.len().div_ceil(2)];
            let pairs = base.iter().cartesian_product(bits(*digits));
            let of_pair = |(&house, digit)| pencil.cells_in(house, digit);
            pairs.flat_map(of_pair).collect()
        }
        Pattern::Set { cells, .. } | Pattern::Sum { cells, .. } => cells.clone(),
        Pattern::Exclusion(filled, witnesses) => [&filled[..], witnesses].concat(),
        Pattern::Chain(groups) => groups.iter().flatten().map(|mark| mark.cell).collect(),
        Pattern::Branches(cases) => cases.iter().flatten().map(|(mark, _)| mark.cell).collect(),
    };
    cells.sort_unstable();
    cells.dedup();
    cells
}
