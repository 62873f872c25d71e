//! Arithmetic as a list of nodes, each of which uses only earlier ones.
//!
//! The leaves are linear forms: a coefficient for each letter, and a constant. Every operation is
//! total, since [lowering](super::lower) states apart when a value is undefined.

use cryptarithm_language::{
    digits::Digits,
    interval::{EXACT, Interval, SLACK},
    limits::TooLarge,
};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::operation::{Binary, Lazy};

/// Values of smaller magnitude fit an `i128` with room to spare.
const SMALL: f64 = (1_u128 << 120) as f64;

pub(crate) type Id = usize;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) op: Op,
    /// Holds every value that the node can take.
    pub(crate) range: Interval,
    /// Whether its values are whole numbers. Only ranges are computed for other nodes.
    pub(crate) whole: bool,
    /// Whether it and all that it uses can be computed in `i128`.
    pub(crate) small: bool,
    /// Whether it and all that it uses are exact in `f64`.
    pub(crate) exact: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    Linear(Linear),
    Binary(Binary, Id, Id),
}

#[derive(Clone, Debug)]
pub(crate) struct Linear {
    /// Largest coefficient first. None is 0.
    pub(crate) terms: Vec<Term>,
    pub(crate) constant: Number,
    /// Bounds the rounding error of adding it up in `f64`.
    pub(crate) error: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub(crate) unknown: usize,
    pub(crate) coefficient: Number,
    /// Divides the coefficient, and is its magnitude where that fits.
    pub(crate) divisor: u64,
}

/// A constant in each form that an evaluator wants.
#[derive(Clone, Debug)]
pub(crate) struct Number {
    pub(crate) big: BigInt,
    /// Meaningful only in a small node.
    pub(crate) small: i128,
    pub(crate) float: f64,
}

impl Number {
    fn new(big: BigInt) -> Self {
        let (small, float) = (
            big.to_i128().unwrap_or(0),
            big.to_f64().unwrap_or(f64::INFINITY),
        );
        Self { big, small, float }
    }

    pub(crate) fn modulo(&self, modulus: i64) -> i64 {
        match i64::try_from(&self.big) {
            Ok(value) => value.rem_euclid(modulus),
            Err(_) => self.big.mod_floor(&modulus.into()).to_i64().unwrap_or(0),
        }
    }
}

/// The greatest power of `base` that is at most `limit`.
pub(crate) fn power_within(base: u8, limit: u64) -> u64 {
    u64::from(base).pow(limit.ilog(base.into()))
}

impl Node {
    pub(crate) fn linear(
        terms: impl Iterator<Item = (usize, BigInt)>,
        constant: BigInt,
        domains: &[Digits],
        base: u8,
    ) -> Self {
        let term = |(unknown, big): (usize, BigInt)| {
            let divisor = big.magnitude().to_u64().unwrap_or_else(|| {
                let power = power_within(base, u64::MAX);
                (big.magnitude() % power).to_u64().unwrap_or(1).gcd(&power)
            });
            Term {
                unknown,
                coefficient: Number::new(big),
                divisor,
            }
        };
        let mut terms: Vec<Term> = terms.filter(|(_, big)| !big.is_zero()).map(term).collect();
        terms.sort_by(|a, b| {
            b.coefficient
                .big
                .magnitude()
                .cmp(a.coefficient.big.magnitude())
        });
        let constant = Number::new(constant);
        let weight: f64 = terms.iter().map(|term| term.coefficient.float.abs()).sum();
        let size = weight * f64::from(base) + constant.float.abs();
        let error = match size {
            ..EXACT => 0.0,
            ..1e300 => size * SLACK * (terms.len() + 1) as f64,
            _ => f64::INFINITY,
        };
        let mut range = Interval::new(constant.float - error, constant.float + error);
        for term in &terms {
            let (least, most) = term.extremes(domains);
            range = Interval::new(range.low + least, range.high + most);
        }
        Self {
            range: if error.is_finite() {
                range
            } else {
                Interval::ANY
            },
            op: Op::Linear(Linear {
                terms,
                constant,
                error,
            }),
            whole: true,
            small: size < SMALL,
            exact: size < EXACT,
        }
    }

    pub(crate) fn binary(nodes: &[Node], operation: Binary, left: Id, right: Id) -> Self {
        let (a, b) = (&nodes[left], &nodes[right]);
        let fractional =
            operation == Binary::Ratio || operation == Binary::Power && b.range.low < 0.0;
        let whole = a.whole && b.whole && !fractional;
        let mut range = operation.range(a.range, b.range, whole);
        if operation == Binary::Quotient && range == Interval::ANY {
            range = Interval::new(-a.range.magnitude(), a.range.magnitude());
        }
        let is_plain = whole && operation.takes(a.range);
        Self {
            op: Op::Binary(operation, left, right),
            range,
            whole,
            small: is_plain && a.small && b.small && range.magnitude() < SMALL,
            exact: is_plain && a.exact && b.exact && range.magnitude() < EXACT,
        }
    }

    pub(crate) fn as_linear(&self) -> Option<&Linear> {
        match &self.op {
            Op::Linear(linear) => Some(linear),
            Op::Binary(..) => None,
        }
    }

    pub(crate) fn terms(&self) -> &[Term] {
        self.as_linear().map_or(&[], |linear| &linear.terms)
    }
}

impl Term {
    /// The least and the most that the term can add.
    pub(crate) fn extremes(&self, domains: &[Digits]) -> (f64, f64) {
        let domain = domains[self.unknown];
        let [a, b] = [domain.least(), domain.greatest()]
            .map(|digit| f64::from(digit) * self.coefficient.float);
        (a.min(b), a.max(b))
    }
}

/// The nodes that `roots` use, and they themselves, in order.
pub(crate) fn cone(nodes: &[Node], roots: impl IntoIterator<Item = Id>) -> Vec<Id> {
    let mut waiting: std::collections::BTreeSet<Id> = roots.into_iter().collect();
    let mut cone = Vec::new();
    while let Some(id) = waiting.pop_last() {
        cone.push(id);
        if let Op::Binary(_, left, right) = nodes[id].op {
            waiting.extend([left, right]);
        }
    }
    cone.reverse();
    cone
}

/// Computes the small nodes `ids`, which include all that they use.
#[inline]
pub(crate) fn evaluate_small(nodes: &[Node], ids: &[Id], digits: &[u8], values: &mut [i128]) {
    for &id in ids {
        values[id] = match &nodes[id].op {
            Op::Linear(linear) if nodes[id].exact => {
                let terms = linear.terms.iter();
                let sum = terms.fold(linear.constant.small as i64, |sum, term| {
                    sum + term.coefficient.small as i64 * i64::from(digits[term.unknown])
                });
                sum.into()
            }
            Op::Linear(linear) => linear
                .terms
                .iter()
                .fold(linear.constant.small, |sum, term| {
                    sum + term.coefficient.small * i128::from(digits[term.unknown])
                }),
            &Op::Binary(Binary::Multiply, left, right) if nodes[id].exact => {
                (values[left] as i64 * values[right] as i64).into()
            }
            &Op::Binary(operation, left, right) => operation.small(values[left], values[right]),
        };
    }
}

/// Computes the last node of a cone.
pub(crate) fn evaluate_big(nodes: &[Node], cone: &[Id], digits: &[u8]) -> Result<BigInt, TooLarge> {
    let mut values: Vec<Lazy> = Vec::with_capacity(cone.len());
    for &id in cone {
        let value = |id| &values[cone.partition_point(|&earlier| earlier < id)];
        values.push(match &nodes[id].op {
            Op::Linear(linear) => Lazy::Value(
                linear
                    .terms
                    .iter()
                    .fold(linear.constant.big.clone(), |sum, term| {
                        sum + &term.coefficient.big * digits[term.unknown]
                    }),
            ),
            &Op::Binary(operation, left, right) => {
                value(left).apply(operation, &*value(right).get()?)?
            }
        });
    }
    match values.pop() {
        Some(Lazy::Power(base, exponent)) => Binary::Power.big(&base, &exponent),
        Some(Lazy::Value(value)) => Ok(value),
        None => Ok(BigInt::ZERO),
    }
}
