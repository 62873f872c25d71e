//! The tree of a constraint. Sums, products and chains are flat lists, so the depth of a tree is
//! bounded by the limit on nesting however long the puzzle is.

use std::ops::Range;

use itertools::Itertools;
use num_bigint::BigInt;

use crate::{digits::Digits, functions::Function};

/// Bytes of the source that the enclosing statement was read from.
pub type Span = Range<usize>;

/// One digit of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Digit(u8),
    /// A letter or a hidden digit, by its index in the puzzle.
    Unknown(usize),
}

#[derive(Clone, Debug)]
pub enum Expr {
    Number(BigInt),
    /// An index into the puzzle's words.
    Word(usize),
    Sum(Vec<(Sign, Expr)>),
    Product(Box<Expr>, Vec<(Operator, Expr)>),
    Power(Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Times,
    Over,
    /// Rounded down.
    Quotient,
    Modulo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Compare(Expr, Vec<(Relation, Expr)>),
    /// A function, its arguments, and where the first is written.
    Is(Function, Vec<Expr>, Span),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    AtLeast(usize, Vec<Condition>),
    Exactly(usize, Vec<Condition>),
}

/// One constraint, or one calculation with its working.
#[derive(Clone, Debug)]
pub struct Statement {
    pub source: usize,
    pub condition: Condition,
    pub layout: Layout,
    /// What a person sees in the working, if there is any. It follows from the condition.
    pub steps: Vec<Condition>,
    pub skeleton: Option<Skeleton>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Formula,
    Columns,
    /// A long multiplication, division or root, written on one line.
    OneLine,
}

/// A long multiplication or division, by how its rows follow from a factor, a multiplier and a
/// remainder. A digit of the multiplier with no row of its own is 0.
#[derive(Clone, Debug, Default)]
pub struct Skeleton {
    pub factor: Vec<Cell>,
    pub multiplier: Vec<Cell>,
    /// Whether a remainder below the factor is added, or only 0.
    pub has_remainder: bool,
    pub rows: Vec<Derived>,
}

/// A row that is the factor times some digits of the multiplier.
#[derive(Clone, Debug)]
pub struct Derived {
    pub cells: Vec<Cell>,
    /// Of the multiplier, counted from 0 at the right.
    pub places: Range<usize>,
    /// For a row that the remainder is added to: how many last digits are then dropped.
    pub dropped: Option<usize>,
}

impl Cell {
    #[inline]
    pub fn unknown(&self) -> Option<usize> {
        if let Self::Unknown(unknown) = *self {
            Some(unknown)
        } else {
            None
        }
    }

    /// The digits that it may be, given those of the unknowns.
    pub fn domain(&self, domains: &[Digits]) -> Digits {
        match *self {
            Self::Digit(digit) => Digits::only(digit),
            Self::Unknown(unknown) => domains[unknown],
        }
    }
}

impl Statement {
    pub fn new(condition: Condition, layout: Layout) -> Self {
        Self {
            source: 0,
            condition,
            layout,
            steps: Vec::new(),
            skeleton: None,
        }
    }

    pub fn in_columns(&self) -> bool {
        self.layout == Layout::Columns
    }
}

impl Expr {
    pub fn number(number: impl Into<BigInt>) -> Expr {
        Expr::Number(number.into())
    }

    pub fn raised_to(self, exponent: Expr) -> Expr {
        Expr::Power(Box::new(self), Box::new(exponent))
    }

    pub fn times(self, factor: Expr) -> Expr {
        Expr::Product(Box::new(self), vec![(Operator::Times, factor)])
    }

    pub fn over(self, divisor: Expr) -> Expr {
        Expr::Product(Box::new(self), vec![(Operator::Over, divisor)])
    }

    pub fn plus(self, term: Expr) -> Expr {
        Expr::Sum(vec![(Sign::Plus, self), (Sign::Plus, term)])
    }

    pub fn minus(self, term: Expr) -> Expr {
        Expr::Sum(vec![(Sign::Plus, self), (Sign::Minus, term)])
    }

    /// 0 if it takes no root, 1 if an inexact root makes it irrational, and more if such roots
    /// could cancel.
    pub(crate) fn roots(&self) -> usize {
        let roots = match self {
            Self::Number(_) | Self::Word(_) => 0,
            Self::Sum(terms) => {
                let signed = terms
                    .iter()
                    .map(|(sign, term)| (*sign == Sign::Plus, term.roots()));
                signed.into_grouping_map().max().into_values().sum()
            }
            Self::Product(first, rest) => {
                rest.iter()
                    .fold(first.roots(), |roots, (operator, factor)| {
                        let roots = (roots + factor.roots()).min(2);
                        roots << usize::from(*operator == Operator::Quotient)
                    })
            }
            Self::Power(base, exponent) => match &**exponent {
                Self::Product(_, rest) if rest.iter().any(|link| link.0 == Operator::Over) => {
                    base.roots().max(1)
                }
                _ => 2 * base.roots(),
            },
            Self::Call(function, values) => match function.name() {
                "sqrt" | "cbrt" | "root" => values[0].roots().max(1),
                "sq" | "cb" | "min" | "max" | "divf" | "divc" => {
                    2 * values.iter().map(Self::roots).sum::<usize>()
                }
                _ => values.iter().map(Self::roots).sum(),
            },
        };
        roots.min(2)
    }

    /// Calls `visit` with the index of each word.
    pub fn words(&self, visit: &mut dyn FnMut(usize)) {
        match self {
            Self::Number(_) => {}
            Self::Word(word) => visit(*word),
            Self::Sum(terms) => terms.iter().for_each(|(_, term)| term.words(visit)),
            Self::Product(first, rest) => {
                first.words(visit);
                rest.iter().for_each(|(_, factor)| factor.words(visit));
            }
            Self::Call(_, values) => values.iter().for_each(|value| value.words(visit)),
            Self::Power(base, exponent) => {
                base.words(visit);
                exponent.words(visit);
            }
        }
    }
}

impl Condition {
    pub fn compare(left: Expr, relation: Relation, right: Expr, span: Span) -> Self {
        let kind = Kind::Compare(left, vec![(relation, right)]);
        Self { kind, span }
    }

    /// The conditions directly inside this one.
    pub fn parts(&self) -> &[Condition] {
        match &self.kind {
            Kind::Compare(..) | Kind::Is(..) => &[],
            Kind::Not(part) => std::slice::from_ref(part),
            Kind::All(parts)
            | Kind::Any(parts)
            | Kind::AtLeast(_, parts)
            | Kind::Exactly(_, parts) => parts,
        }
    }

    /// Calls `visit` with the index of each word.
    pub fn words(&self, visit: &mut dyn FnMut(usize)) {
        match &self.kind {
            Kind::Compare(first, rest) => {
                first.words(visit);
                rest.iter().for_each(|(_, side)| side.words(visit));
            }
            Kind::Is(_, values, _) => values.iter().for_each(|value| value.words(visit)),
            _ => self.parts().iter().for_each(|part| part.words(visit)),
        }
    }
}
