//! From conditions as written to tests on whole numbers.
//!
//! Every value becomes a numerator over a denominator, so a comparison is the sign of one whole
//! number, whose last digits can be reasoned about. Clearing denominators blurs the range of a
//! value, so its first form is kept too, for ranges alone. What would make a value undefined
//! becomes a *guard* beside the comparison.

use std::collections::BTreeMap;

use cryptarithm_language::{
    Puzzle,
    digits::Digits,
    limits::TooLarge,
    syntax::{Cell, Condition, Expr, Kind, Operator, Relation, Sign},
};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::{
    Takes,
    constraint::{Atom, Property, Signs, Test},
    graph::{Graph, Whole},
    node::Id,
    operation::Binary,
};

pub(super) type Lowered<T> = Result<T, TooLarge>;

#[derive(Clone)]
pub(super) struct Fraction {
    pub(super) numerator: Whole,
    /// The denominator, and the value as it was written. `None` for a whole number.
    pub(super) over: Option<(Whole, Id)>,
}

impl From<Whole> for Fraction {
    fn from(numerator: Whole) -> Self {
        Self {
            numerator,
            over: None,
        }
    }
}

impl Fraction {
    pub(super) fn denominator(&self) -> Whole {
        self.over
            .as_ref()
            .map_or(Whole::constant(1), |(denominator, _)| denominator.clone())
    }
}

pub(super) struct Lowering<'a> {
    pub(super) graph: Graph<'a>,
    pub(super) puzzle: &'a Puzzle,
    pub(super) guards: Vec<Test>,
    /// Within the formula of a function, the value of each of its words.
    pub(super) bound: Vec<Fraction>,
    pub(super) takes: Takes,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, domains: &'a [Digits]) -> Self {
        Self {
            graph: Graph::new(domains, puzzle.rules().base()),
            puzzle,
            guards: Vec::new(),
            bound: Vec::new(),
            takes: Takes::default(),
        }
    }

    pub(super) fn condition(&mut self, condition: &Condition) -> Lowered<Test> {
        let parts: Vec<Test> = condition
            .parts()
            .iter()
            .map(|part| self.condition(part))
            .collect::<Lowered<_>>()?;
        let count = parts.len();
        let atoms = match &condition.kind {
            Kind::Not(_) => return Ok(Test::Count(0..=0, parts)),
            Kind::All(_) => return Ok(Test::all(parts)),
            Kind::Any(_) => return Ok(Test::Count(1..=count, parts)),
            Kind::AtLeast(k, _) => return Ok(Test::Count(*k..=count, parts)),
            Kind::Exactly(k, _) => return Ok(Test::Count(*k..=*k, parts)),
            Kind::Is(function, arguments, _) => self.holds(*function, arguments)?,
            Kind::Compare(first, rest) => {
                let mut left = self.value(first)?;
                let mut links = Vec::new();
                for (relation, side) in rest {
                    let right = self.value(side)?;
                    links.push(self.compare(left, *relation, right.clone())?);
                    left = right;
                }
                links
            }
        };
        Ok(Test::all(self.guards.drain(..).chain(atoms).collect()))
    }

    /// The test that two unknowns are different digits.
    pub(super) fn differ(&mut self, a: usize, b: usize) -> Test {
        let terms = BTreeMap::from([(a, 1.into()), (b, (-1).into())]);
        self.sign(
            Whole {
                terms,
                ..Whole::default()
            },
            Relation::Unequal,
            None,
        )
    }

    fn compare(&mut self, left: Fraction, relation: Relation, right: Fraction) -> Lowered<Test> {
        let Fraction {
            mut numerator,
            over,
        } = self.add_fractions(left, Binary::Subtract, right)?;
        let written = over.as_ref().map(|(_, written)| *written);
        if let Some((denominator, _)) =
            over.filter(|_| !matches!(relation, Relation::Equal | Relation::Unequal))
        {
            let id = self.graph.node(denominator.clone());
            if self.graph.nodes[id].range.low < 0.0 {
                numerator = self.graph.multiply(numerator, denominator)?;
            }
        }
        Ok(self.sign(numerator, relation, written))
    }

    pub(super) fn sign(&mut self, value: Whole, relation: Relation, written: Option<Id>) -> Test {
        let written = written.filter(|_| value.rest.is_some());
        let (id, signs) = (self.graph.node(value), Signs::of(relation));
        let range = self.graph.nodes[id].range;
        match signs.verdict(range.low, range.high) {
            (true, true) => Test::Atom(Atom::new(Property::Sign(signs), id, written.unwrap_or(id))),
            (holds, _) => Test::constant(holds),
        }
    }

    pub(super) fn guard(&mut self, value: Whole, relation: Relation) {
        let guard = self.sign(value, relation, None);
        self.guards.push(guard);
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Lowered<Fraction> {
        match expr {
            Expr::Number(number) => Ok(Whole::constant(number.clone()).into()),
            Expr::Word(word) if !self.bound.is_empty() => Ok(self.bound[*word].clone()),
            Expr::Word(word) => Ok(self
                .word(
                    self.puzzle.words()[*word].iter().rev(),
                    self.puzzle.rules().base(),
                )
                .into()),
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Sum(terms) => {
                terms
                    .iter()
                    .try_fold(Whole::default().into(), |sum, (sign, term)| {
                        let term = self.value(term)?;
                        let operation = if *sign == Sign::Plus {
                            Binary::Add
                        } else {
                            Binary::Subtract
                        };
                        self.add_fractions(sum, operation, term)
                    })
            }
            Expr::Product(first, rest) => {
                let first = self.value(first)?;
                rest.iter().try_fold(first, |left, (operator, right)| {
                    let right = self.value(right)?;
                    self.product(left, *operator, right)
                })
            }
            Expr::Power(base, exponent) => {
                let (base, exponent) = (self.value(base)?, self.value(exponent)?);
                self.raise(base, exponent)
            }
        }
    }

    /// The value of digits, from the last to the first.
    pub(super) fn word<'c>(&self, cells: impl Iterator<Item = &'c Cell>, base: u8) -> Whole {
        let (mut whole, mut place) = (Whole::default(), BigInt::one());
        for cell in cells {
            match *cell {
                Cell::Digit(digit) => whole.constant += &place * digit,
                Cell::Unknown(unknown) => *whole.terms.entry(unknown).or_default() += &place,
            }
            place *= base;
        }
        whole
    }

    fn add_fractions(&mut self, a: Fraction, operation: Binary, b: Fraction) -> Lowered<Fraction> {
        if a.over.is_none() && b.over.is_none() {
            return Ok(self.graph.add(a.numerator, operation, b.numerator)?.into());
        }
        let written = self.written(&a, operation, &b);
        let (p, q) = (a.denominator(), b.denominator());
        let (left, right) = (
            self.graph.multiply(a.numerator, q.clone())?,
            self.graph.multiply(b.numerator, p.clone())?,
        );
        let numerator = self.graph.add(left, operation, right)?;
        Ok(Fraction {
            numerator,
            over: Some((self.graph.multiply(p, q)?, written)),
        })
    }

    pub(super) fn product(
        &mut self,
        a: Fraction,
        operator: Operator,
        b: Fraction,
    ) -> Lowered<Fraction> {
        let (operation, top, bottom) = match operator {
            Operator::Modulo if self.bound.is_empty() && (a.over.is_some() || b.over.is_some()) => {
                // Over a common denominator, it is the remainder of the numerators.
                self.takes.fraction_remainder = true;
                let (p, q) = (a.denominator(), b.denominator());
                let x = self.graph.multiply(a.numerator, q.clone())?;
                let y = self.graph.multiply(b.numerator, p.clone())?;
                let (above, below) = (self.modulo(x.into(), y.into())?, self.graph.multiply(p, q)?);
                return self.product(above.into(), Operator::Over, below.into());
            }
            Operator::Modulo => return self.modulo(a, b).map(Fraction::from),
            Operator::Quotient => {
                let ratio = self.product(a, Operator::Over, b)?;
                let below = ratio.denominator();
                return Ok(self
                    .graph
                    .binary(ratio.numerator, Binary::Quotient, below)?
                    .into());
            }
            Operator::Times if a.over.is_none() && b.over.is_none() => {
                return self
                    .graph
                    .multiply(a.numerator, b.numerator)
                    .map(Fraction::from);
            }
            Operator::Times => (Binary::Multiply, b.numerator.clone(), b.denominator()),
            Operator::Over => {
                self.guard(b.numerator.clone(), Relation::Unequal);
                (Binary::Ratio, b.denominator(), b.numerator.clone())
            }
        };
        let written = self.written(&a, operation, &b);
        let over = Some((self.graph.multiply(a.denominator(), bottom)?, written));
        Ok(Fraction {
            numerator: self.graph.multiply(a.numerator, top)?,
            over,
        })
    }

    fn modulo(&mut self, a: Fraction, b: Fraction) -> Lowered<Whole> {
        let (mut value, modulus) = (self.as_whole(a)?, self.as_whole(b)?);
        self.guard(modulus.clone(), Relation::Unequal);
        if let Some(modulus) = modulus.as_constant().filter(|modulus| !modulus.is_zero()) {
            // Letters that cannot matter drop out, and long words become short.
            for coefficient in value.terms.values_mut() {
                if coefficient.bits() > 48 || coefficient.is_multiple_of(modulus) {
                    *coefficient %= modulus;
                }
            }
        }
        self.graph.binary(value, Binary::Modulo, modulus)
    }

    pub(super) fn power(&mut self, base: Fraction, exponent: Whole) -> Lowered<Fraction> {
        let id = self.graph.node(exponent.clone());
        let never_negative = self.graph.nodes[id].range.low >= 0.0;
        if never_negative && base.over.is_none() {
            return self
                .graph
                .binary(base.numerator, Binary::Power, exponent)
                .map(Fraction::from);
        }
        let written = self.written(&base, Binary::Power, &exponent.clone().into());
        let (p, q) = (base.numerator.clone(), base.denominator());
        let (up, down) = if never_negative {
            (exponent, Whole::default())
        } else {
            let either = [
                (p.clone(), Relation::Unequal),
                (exponent.clone(), Relation::AtLeast),
            ];
            let either = either.map(|(value, relation)| self.sign(value, relation, None));
            self.guards.push(Test::Count(1..=2, either.into()));
            let negated = self
                .graph
                .add(Whole::default(), Binary::Subtract, exponent.clone())?;
            let up = self.graph.binary(exponent, Binary::Max, Whole::default())?;
            (
                up,
                self.graph.binary(negated, Binary::Max, Whole::default())?,
            )
        };
        let mut side = |a: &Whole, b: &Whole| {
            let first = self.graph.binary(a.clone(), Binary::Power, up.clone())?;
            let second = self.graph.binary(b.clone(), Binary::Power, down.clone())?;
            self.graph.multiply(first, second)
        };
        Ok(Fraction {
            numerator: side(&p, &q)?,
            over: Some((side(&q, &p)?, written)),
        })
    }

    /// The value, guarded to be a whole number.
    pub(super) fn as_whole(&mut self, value: Fraction) -> Lowered<Whole> {
        let Some((denominator, _)) = value.over else {
            return Ok(value.numerator);
        };
        let remainder =
            self.graph
                .binary(value.numerator.clone(), Binary::Modulo, denominator.clone())?;
        self.guard(remainder, Relation::Equal);
        self.graph
            .binary(value.numerator, Binary::Quotient, denominator)
    }

    fn written(&mut self, a: &Fraction, operation: Binary, b: &Fraction) -> Id {
        let [a, b] = [a, b].map(|value| match &value.over {
            Some((_, written)) => *written,
            None => self.graph.node(value.numerator.clone()),
        });
        self.graph.push(operation, a, b)
    }
}
