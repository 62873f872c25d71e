//! A step in sentences, for a hint.

use itertools::Itertools;
use puzzle_core::bits;
use sudoku_board::BoxShape;
use sudoku_board::grid::cell_name;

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
pub(super) fn explain(pencil: &Pencil, deduction: &Deduction, step: &Step) -> String {
    let shape = pencil.houses.shape;
    let mut why = deduction.why.replace("{chain}", &step.pattern);
    for (gap, part) in parts(pencil, deduction) {
        why = why.replace(&format!("{{{gap}}}"), &part);
    }
    let action = match deduction.placed {
        Some(mark) => format!("Write {}", by_digit(shape, &[mark], "in")),
        None => format!("Strike {}", by_digit(shape, &deduction.removed, "from")),
    };
    let (initial, rest) = deduction.technique.split_at(1);
    format!("{}{rest}: {why}. {action}.", initial.to_uppercase())
}

/// What fills the gaps of a technique's reason.
fn parts(pencil: &Pencil, deduction: &Deduction) -> Vec<(&'static str, String)> {
    let name = |&cell: &usize| cell_name(pencil.houses.shape, cell);
    let all = |cells: &[usize]| listed(cells.iter().map(name));
    let set = |digits: u32| listed(bits(digits).map(digit));
    let named = |houses: &[usize]| listed(houses.iter().map(|&house| pencil.houses.name(house)));
    match &deduction.pattern {
        Pattern::Set {
            digits,
            cells,
            houses,
        } => {
            // One house stands alone; more are the base and the cover, in equal numbers.
            let (first, second) = houses.split_at(houses.len().div_ceil(2));
            vec![
                ("digits", set(*digits)),
                ("cells", all(cells)),
                ("first", named(first)),
                ("second", named(second)),
            ]
        }
        Pattern::Sum {
            total,
            digits,
            cells,
            houses,
        } => {
            vec![
                ("total", total.to_string()),
                ("digits", set(*digits)),
                ("cells", all(cells)),
                ("first", named(houses)),
            ]
        }
        Pattern::Wing {
            digits,
            cells,
            link,
            pivots,
        } => {
            let (body, tip) = cells.split_at(cells.len() - 1);
            let target = pencil.digits(tip[0]) & !(1 << link);
            let holders = cells
                .iter()
                .filter(|&&cell| pencil.digits(cell) & target != 0);
            vec![
                ("digits", set(*digits)),
                ("cells", all(cells)),
                ("tip", all(tip)),
                ("first", all(body)),
                ("pivots", all(pivots)),
                ("link", set(1 << link)),
                ("target", set(target)),
                ("rest", set(digits & !(1 << link))),
                ("holders", holders.map(name).join(" or ")),
            ]
        }
        Pattern::Exclusion(filled, witnesses) => {
            vec![("cells", all(filled)), ("second", all(witnesses))]
        }
        Pattern::Chain(groups) => {
            let end = |marks: &Vec<Mark>| {
                let cells = marks.iter().map(|mark| name(&mark.cell)).join(" or ");
                format!("{} is in {cells}", digit(marks[0].digit))
            };
            vec![(
                "ends",
                format!(
                    "either {} or {}",
                    end(&groups[0]),
                    end(&groups[groups.len() - 1])
                ),
            )]
        }
        Pattern::Branches(_) => Vec::new(),
    }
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
        Pattern::Set { cells, .. } | Pattern::Sum { cells, .. } | Pattern::Wing { cells, .. } => {
            cells.clone()
        }
        Pattern::Exclusion(filled, witnesses) => [&filled[..], witnesses].concat(),
        Pattern::Chain(groups) => groups.iter().flatten().map(|mark| mark.cell).collect(),
        Pattern::Branches(cases) => cases.iter().flatten().map(|(mark, _)| mark.cell).collect(),
    };
    cells.sort_unstable();
    cells.dedup();
    cells
}
