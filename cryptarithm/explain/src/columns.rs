//! The clues within an equation: its columns, its last digits, and the lengths of its rows.

use std::ops::Range;

use cryptarithm_language::{
    functions::Predicate,
    syntax::{Cell, Relation},
};
use itertools::Itertools;

use crate::{
    clues::{ClueKind, Clues, Comparison, Sum},
    findings::net,
    notation::listed,
    terms::{Term, Values},
};

/// The last digits of a product are followed for this many places, which is what people do.
const ENDING_PLACES: usize = 3;

impl Clues<'_> {
    pub(super) fn add_columns(
        &mut self,
        whole: &[Vec<Term>; 2],
        text: &str,
        is_alone: bool,
        is_drawn: bool,
    ) {
        let base = self.notation.base;
        // Each term as a multiple, and its cells from the right.
        let rows = whole.clone().map(|side| {
            let row = |Term(mut multiple, numerals): Term| {
                let mut cells = Vec::new();
                while multiple % base == 0 || numerals.is_empty() && multiple > 0 {
                    cells.push(Cell::Digit((multiple % base) as u8));
                    multiple /= base;
                    if multiple == 0 {
                        return (1, cells);
                    }
                }
                (
                    multiple,
                    cells
                        .into_iter()
                        .chain(numerals.concat().into_iter().rev())
                        .collect_vec(),
                )
            };
            side.into_iter().map(row).collect_vec()
        });
        let width = rows
            .iter()
            .flatten()
            .map(|row| row.1.len())
            .max()
            .unwrap_or(0);
        let [left, right] = [0, 1].map(|side| rows[side].iter().map(|row| row.0).sum::<i128>());
        if width < 2
            || left.max(right) < 2
            || !Values::RANGE.contains(&left)
            || !Values::RANGE.contains(&-right)
        {
            return;
        }
        let columns = self.all.len()..self.all.len() + width;
        let (first, mut carry) = (self.start.len(), [0, 0]);
        let letter = char::from(b'c' + (self.sums.len() % 14) as u8)
            .to_string()
            .repeat(1 + self.sums.len() / 14);
        for place in 0..width {
            let mut sides = [0, 1].map(|side| {
                let terms = rows[side].iter().filter_map(|(multiple, cells)| {
                    Some(Term(*multiple, vec![vec![*cells.get(place)?]]))
                });
                terms
                    .filter(|term| term.1 != [[Cell::Digit(0)]])
                    .collect_vec()
            });
            let [left, right] = [0, 1].map(|side| {
                sides[side]
                    .iter()
                    .map(|term| term.0 * (base - 1))
                    .sum::<i128>()
            });
            let into = (place > 0).then(|| first + place - 1);
            sides[0].extend(into.map(|carry| Term::of(1, carry)));
            if place + 1 < width {
                carry = [
                    -(right - carry[0]).div_euclid(base),
                    (left + carry[1]).div_euclid(base),
                ];
                self.start.push((carry[0]..=carry[1]).collect());
                self.notation.names.push(format!("{letter}{}", place + 1));
                sides[1].push(Term::of(base, first + place));
            }
            let label = match &whole[1][..] {
                _ if is_alone => format!("Column {}", place + 1),
                total @ [_] if whole[0].len() > 2 => format!(
                    "Column {} of the sum {}",
                    place + 1,
                    self.notation.side(total, None)
                ),
                _ => format!("Column {} of {text}", place + 1),
            };
            self.add(label, ClueKind::Column(into), sides);
        }
        let carries = first..self.start.len();
        let drawing = is_drawn.then(|| self.notation.draw(&rows, carries.clone()));
        self.sums.push(Sum { carries, drawing });
        self.add_combinations(columns);
    }

    /// The sums and differences of two columns in which letters cancel and at most two are left.
    fn add_combinations(&mut self, columns: Range<usize>) {
        let letters = |terms: &[(usize, i128)]| {
            terms
                .iter()
                .filter(|term| term.0 < self.original.len())
                .count()
        };
        let pairs = columns
            .clone()
            .array_combinations()
            .cartesian_product([0, 1]);
        let combined = pairs.filter_map(|([low, high], swap): ([usize; 2], usize)| {
            let (a, b) = (&self.all[low], &self.all[high]);
            let sides = [0, 1].map(|side| [&b.sides[side][..], &a.sides[side ^ swap]].concat());
            let [own, other, both] = [&a.sides, &b.sides, &sides].map(|it| net(it, &self.start));
            let left = letters(&both.0);
            ((1..=2).contains(&left) && left < letters(&own.0).min(letters(&other.0))).then(|| {
                let terms = both
                    .0
                    .iter()
                    .map(|&(variable, multiple)| Term::of(multiple, variable));
                let terms = terms.chain([Term(both.1, Vec::new())]);
                let sides = [1, -1].map(|sign| {
                    let side = terms.clone().filter(|term| term.0 * sign > 0);
                    side.update(|term| term.0 *= sign).collect()
                });
                let (sign, number) = (["plus", "minus"][swap], low - columns.start + 1);
                (format!("{} {sign} column {number}", b.label), sides)
            })
        });
        let first = self.all.len();
        for (label, sides) in combined.take(columns.len()).collect_vec() {
            self.add(label, ClueKind::Column(None), sides);
        }
        self.all[first..]
            .iter_mut()
            .for_each(|clue| clue.is_combined = true);
    }

    pub(super) fn add_endings(&mut self, sides: &[Vec<Term>; 2], text: &str) {
        let longest = sides
            .iter()
            .flatten()
            .flat_map(|term| &term.1)
            .map(Vec::len)
            .max()
            .unwrap_or(0);
        for places in 1..longest.min(ENDING_PLACES + 1) {
            let modulus = self.notation.base.pow(places as u32);
            let ending = |term: &Term| {
                Term(
                    term.0 % modulus,
                    term.1
                        .iter()
                        .map(|cells| cells[cells.len().saturating_sub(places)..].to_vec())
                        .collect(),
                )
            };
            let sides = sides.clone().map(|side| {
                side.iter()
                    .map(ending)
                    .filter(|term| term.0 > 0)
                    .collect_vec()
            });
            if sides.iter().flatten().all(|term| term.1.len() < 5) {
                self.add(format!("In {text}"), ClueKind::Ending(modulus), sides);
            }
        }
    }

    pub(super) fn add_last_digit(&mut self, predicate: Predicate, word: &[Cell], label: &str) {
        let base = self.notation.base;
        let ([Cell::Unknown(first), .., Cell::Unknown(last)], false) =
            (word, self.puzzle.rules().leading_zeros())
        else {
            return;
        };
        let values: Values = match predicate {
            Predicate::Square => (0..base).map(|root| root * root % base).collect(),
            Predicate::Triangular => (0..2 * base).map(|k| k * (k + 1) / 2 % base).collect(),
            Predicate::Prime if self.start[*first].ends()[0] > 0 => (0..base)
                .filter(|digit| num_integer::gcd(*digit, base) == 1)
                .collect(),
            _ => return,
        };
        let label = format!(
            "{label}, and such a number ends in {}",
            listed(values, "or")
        );
        self.add(
            label,
            ClueKind::Among(values),
            [vec![Term::of(1, *last)], Vec::new()],
        );
    }

    /// What the look of partial products tells of the digits that made them.
    pub(super) fn add_lengths(&mut self, comparisons: &[Comparison]) {
        let partials = comparisons
            .iter()
            .filter_map(
                |(relation, [left, right], _)| match (relation, &left[..], &right[..]) {
                    (Relation::Equal, [Term(1, factors)], [Term(1, row)]) => {
                        match (&factors[..], &row[..]) {
                            ([factor, digit], [row])
                                if digit.len() == 1
                                    && row.len() > 1
                                    && !self.puzzle.rules().leading_zeros() =>
                            {
                                Some((factor, digit, row))
                            }
                            _ => None,
                        }
                    }
                    _ => None,
                },
            );
        let (puzzle, term) = (self.puzzle, |cells: &Vec<Cell>| {
            vec![Term(1, vec![cells.clone()])]
        });
        let is_letter = |cell: &Cell| {
            puzzle.rules().distinct()
                && cell
                    .unknown()
                    .is_some_and(|unknown| unknown < puzzle.letters())
        };
        let partials = partials
            .filter(|(factor, _, row)| ![factor[0], row[0]].contains(&Cell::Digit(0)))
            .collect_vec();
        for &(factor, digit, row) in &partials {
            let name = |cells: &Vec<Cell>| self.notation.side(&term(cells), None);
            let mut found = Vec::new();
            for &(_, less, shorter) in partials
                .iter()
                .filter(|other| other.0 == factor && other.2.len() < row.len())
            {
                let label = format!(
                    "{} is longer than {}, so {} < {}",
                    name(row),
                    name(shorter),
                    name(less),
                    name(digit)
                );
                found.push((
                    label,
                    ClueKind::Whole(Relation::Less),
                    [term(less), term(digit)],
                ));
            }
            if row.len() != factor.len()
                || row
                    .iter()
                    .zip(factor)
                    .any(|(a, b)| a != b && is_letter(a) && is_letter(b))
            {
                let label = format!(
                    "{0} × {1} = {2} is neither 0 nor {0}",
                    name(factor),
                    name(digit),
                    name(row)
                );
                found.push((
                    label,
                    ClueKind::Among((2..self.notation.base).collect()),
                    [term(digit), Vec::new()],
                ));
            }
            found
                .into_iter()
                .for_each(|(label, kind, sides)| self.add(label, kind, sides));
        }
    }
}
