//! How letters, carries, hidden digits and arithmetic on them are written.

use cryptarithm_language::{Puzzle, digits::symbol, syntax::Cell};
use itertools::Itertools;

use crate::terms::{Knowledge, Term, Values, range};

pub(super) struct Notation {
    pub(super) base: i128,
    /// Of each unknown, and then of each carry.
    pub(super) names: Vec<String>,
    /// The rows that have hidden digits, which are called r1, r2, … in reading order.
    pub(super) rows: Vec<Vec<Cell>>,
}

/// "a, b and c".
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items = items.into_iter().map(|item| item.to_string()).collect_vec();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {conjunction} {last}", items.join(", "))
    }
}

/// That `name` has one of `values`.
pub(super) fn sentence(name: &str, values: Values) -> String {
    match (values.size(), values.ends()) {
        (0, _) => format!("nothing is left for {name}"),
        (1, [value, _]) => format!("{name} = {value}"),
        (size @ 4.., [low, high]) if high - low < size as i128 => {
            format!("{name} is from {low} to {high}")
        }
        _ => format!("{name} is {}", listed(values, "or")),
    }
}

impl Notation {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (mut names, mut rows) = (puzzle.unknowns().to_vec(), Vec::<Vec<Cell>>::new());
        for (hidden, name) in names.iter_mut().enumerate().skip(puzzle.letters()) {
            let cell = Cell::Unknown(hidden);
            if !rows.last().is_some_and(|row| row.contains(&cell)) {
                let words = puzzle.words().iter().filter(|word| word.contains(&cell));
                rows.push(
                    words
                        .max_by_key(|word| word.len())
                        .cloned()
                        .unwrap_or(vec![cell]),
                );
            }
            let place = rows[rows.len() - 1]
                .iter()
                .take_while(|other| **other != cell)
                .count();
            *name = format!("r{}[{}]", rows.len(), place + 1);
        }
        Self {
            base: puzzle.rules().base().into(),
            names,
            rows,
        }
    }

    /// A sum, with what is `known` filled in. Values are decimal.
    pub(super) fn side(&self, side: &[Term], known: Option<&Knowledge>) -> String {
        let term = |term: &Term| {
            let factors = term
                .1
                .iter()
                .map(|cells| self.numeral(cells, known))
                .dedup_with_count();
            let powers = factors.map(|(count, text)| match count {
                1 => text,
                2 | 3 if text.len() > 1 || term.1.len() > 2 || known.is_none() => {
                    text + ["²", "³"][count - 2]
                }
                _ => vec![text; count].join(" × "),
            });
            match (term.0, term.1.len()) {
                (multiple, 0) => multiple.to_string(),
                (1, _) => powers.format(" × ").to_string(),
                (multiple, _) => format!("{multiple}×{}", powers.format(" × ")),
            }
        };
        if side.is_empty() {
            "0".to_owned()
        } else {
            side.iter().map(term).join(" + ").replace("+ -", "- ")
        }
    }

    fn numeral(&self, cells: &[Cell], known: Option<&Knowledge>) -> String {
        let value = |cell: &Cell| match *cell {
            Cell::Digit(digit) => Some(digit.into()),
            Cell::Unknown(variable) => known?[variable].single(),
        };
        if cells.iter().all(|cell| value(cell).is_some()) && cells.len() < 24 {
            return range(
                &[Term(1, vec![cells.to_vec()])],
                known.unwrap_or(&[]),
                self.base,
            )[0]
            .to_string();
        }
        let glyph = |cell: &Cell| match (*cell, value(cell)) {
            (Cell::Digit(digit), _) => symbol(digit).to_string(),
            // In a larger base, digits could not be told from letters.
            (_, Some(digit)) if self.base == 10 => digit.to_string(),
            (Cell::Unknown(hidden), _) if cells.len() > 1 && self.names[hidden].ends_with(']') => {
                "?".to_owned()
            }
            (Cell::Unknown(variable), _) => self.names[variable].clone(),
        };
        let start = |row: &Vec<Cell>| row.windows(cells.len()).position(|part| part == cells);
        let place = self
            .rows
            .iter()
            .enumerate()
            .find_map(|(index, row)| Some((index + 1, row.len(), start(row)?)));
        let pattern: String = cells.iter().map(glyph).collect();
        match place.filter(|_| pattern.contains('?')) {
            Some((row, length, _)) if length == cells.len() => format!("r{row}"),
            Some((row, _, start)) if known.is_none() => {
                format!("r{row}[{}-{}]", start + 1, start + cells.len())
            }
            _ => pattern,
        }
    }
}
