//! The arithmetic that a person reasons with: sums of products of numerals, in which each letter,
//! hidden digit and carry has a set of values left.

use cryptarithm_language::{
    Puzzle,
    syntax::{Cell, Expr, Operator, Sign},
};
use itertools::Itertools;

/// Multiplied out, a product with more terms than this is past following on paper.
const MOST_TERMS: usize = 12;

/// A set of numbers in [`Values::RANGE`]. A carry is negative where both sides are sums.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Values(u128);

/// The values left to each unknown of the puzzle, and then to each carry.
pub(super) type Knowledge = [Values];

impl Values {
    pub(super) const RANGE: std::ops::Range<i128> = -32..96;

    pub(super) fn only(value: i128) -> Self {
        Self(1 << (value - Self::RANGE.start))
    }

    pub(super) fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn ends(self) -> [i128; 2] {
        [self.0.trailing_zeros(), (self.0 | 1).ilog2()]
            .map(|bit| i128::from(bit) + Self::RANGE.start)
    }

    pub(super) fn single(self) -> Option<i128> {
        self.0.is_power_of_two().then(|| self.ends()[0])
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Iterator for Values {
    type Item = i128;

    fn next(&mut self) -> Option<i128> {
        let least = (self.0 != 0).then(|| self.ends()[0]);
        self.0 &= self.0.wrapping_sub(1);
        least
    }
}

impl<T: Into<i128>> FromIterator<T> for Values {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        values
            .into_iter()
            .map(|value| Self::only(value.into()))
            .fold(Self(0), Self::or)
    }
}

/// A whole multiple of a product of numerals. With none, it is a constant.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Term(pub(super) i128, pub(super) Vec<Vec<Cell>>);

impl Term {
    pub(super) fn of(multiple: i128, variable: usize) -> Self {
        Self(multiple, vec![vec![Cell::Unknown(variable)]])
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = usize> {
        self.1.iter().flatten().filter_map(Cell::unknown)
    }
}

/// The least and the most that terms with positive multiples can add up to.
pub(super) fn range(side: &[Term], known: &Knowledge, base: i128) -> [i128; 2] {
    let numeral = |cells: &Vec<Cell>| {
        cells.iter().fold([0, 0], |[low, high], cell| {
            let [a, b] = match *cell {
                Cell::Digit(digit) => [digit.into(); 2],
                Cell::Unknown(variable) => known[variable].ends(),
            };
            [low * base + a, high * base + b]
        })
    };
    let terms = side.iter().map(|term| {
        term.1
            .iter()
            .map(numeral)
            .fold([term.0; 2], |a, b| [a[0] * b[0], a[1] * b[1]])
    });
    terms.fold([0, 0], |a, b| [a[0] + b[0], a[1] + b[1]])
}

/// `expr` multiplied out, if it has only sums, products and small powers.
pub(super) fn expand(puzzle: &Puzzle, expr: &Expr) -> Option<Vec<Term>> {
    let times = |left: Vec<Term>, right: &Expr| {
        let right = expand(puzzle, right).filter(|right| {
            left.len().min(right.len()) < 2 || left.len() * right.len() <= MOST_TERMS
        })?;
        let product = |(a, b): (&Term, &Term)| {
            let multiple = i64::try_from(a.0 * b.0)
                .ok()
                .filter(|_| a.1.len() + b.1.len() <= MOST_TERMS)?;
            Some(Term(multiple.into(), [&a.1[..], &b.1].concat()))
        };
        left.iter().cartesian_product(&right).map(product).collect()
    };
    match expr {
        Expr::Number(number) => Some(Vec::from_iter(
            Some(Term(i64::try_from(number).ok()?.into(), Vec::new())).filter(|term| term.0 != 0),
        )),
        Expr::Word(word) if puzzle.words()[*word].is_empty() => Some(Vec::new()),
        Expr::Word(word) => Some(vec![Term(1, vec![puzzle.words()[*word].clone()])]),
        Expr::Sum(terms) => {
            let signed = |(sign, term): &(Sign, Expr)| {
                let sign = if *sign == Sign::Minus { -1 } else { 1 };
                Some(
                    expand(puzzle, term)?
                        .into_iter()
                        .update(|term| term.0 *= sign)
                        .collect_vec(),
                )
            };
            Some(
                terms
                    .iter()
                    .map(signed)
                    .collect::<Option<Vec<_>>>()?
                    .concat(),
            )
        }
        Expr::Product(first, rest) => {
            rest.iter()
                .try_fold(expand(puzzle, first)?, |left, (operator, right)| {
                    times(left, Some(right).filter(|_| *operator == Operator::Times)?)
                })
        }
        Expr::Power(base, exponent) => match (&**base, &**exponent) {
            (Expr::Number(_) | Expr::Word(_), Expr::Number(exponent)) => {
                (0..u8::try_from(exponent).ok()?)
                    .try_fold(vec![Term(1, Vec::new())], |power, _| times(power, base))
            }
            _ => None,
        },
        Expr::Call(..) => None,
    }
}
