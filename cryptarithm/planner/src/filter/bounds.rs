//! Exact ranges, for values that floating point blurs.
//!
//! Past 2⁵³ a rounded range cannot see the last digits, so near a boundary it lets every choice of
//! them through. These ranges are whole numbers: slower, and blind to distinctness, but sharp.

use cryptarithm_language::digits::Digits;

use super::Scratch;
use crate::model::{
    Model,
    constraint::{Constraint, Property, Signs},
    node::{Id, Op, cone},
    operation::Binary,
};

type Span = (i128, i128);

#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    signs: Signs,
    /// The last one is the value whose sign is tested.
    steps: Vec<(Id, Step)>,
    cost: u64,
}

#[derive(Clone, Debug)]
enum Step {
    /// The known terms, and the range of the rest.
    Linear(Vec<(usize, i128)>, Span),
    Ring(Binary, Id, Id),
}

impl Bounds {
    /// For a comparison of sums and products that fits an `i128` but not an `f64`.
    pub(crate) fn new(model: &Model, constraint: &Constraint, known: &[bool]) -> Option<Self> {
        let (atom, nodes) = (constraint.atom()?, &constraint.nodes);
        let Property::Sign(signs) = atom.property else {
            return None;
        };
        if nodes[atom.value].exact || !nodes[atom.value].small {
            return None;
        }
        let (mut steps, mut cost) = (Vec::new(), 0);
        for id in cone(nodes, [atom.value]) {
            let step = match &nodes[id].op {
                Op::Linear(linear) => {
                    let constant = linear.constant.small;
                    let (mut terms, mut rest) = (Vec::new(), (constant, constant));
                    for term in &linear.terms {
                        let (domain, c) = (model.domains[term.unknown], term.coefficient.small);
                        if known[term.unknown] {
                            terms.push((term.unknown, c));
                        } else {
                            let [a, b] = [domain.least(), domain.greatest()]
                                .map(|digit| c * i128::from(digit));
                            rest = (rest.0 + a.min(b), rest.1 + a.max(b));
                        }
                    }
                    cost += terms.len() as u64;
                    Step::Linear(terms, rest)
                }
                &Op::Binary(
                    operation @ (Binary::Add | Binary::Subtract | Binary::Multiply),
                    a,
                    b,
                ) => Step::Ring(operation, a, b),
                Op::Binary(..) => return None,
            };
            cost += 8;
            steps.push((id, step));
        }
        Some(Self { signs, steps, cost })
    }

    /// The candidates for `letter` that may satisfy the constraint.
    pub(crate) fn filter(
        &self,
        scratch: &mut Scratch,
        letter: usize,
        candidates: Digits,
    ) -> Digits {
        let mut possible = Digits::NONE;
        for digit in candidates {
            scratch.work += self.cost;
            scratch.digits[letter] = digit;
            let (low, high) = self.evaluate(scratch);
            let (may_hold, _) = self
                .signs
                .verdict(low.signum() as f64, high.signum() as f64);
            possible |= Digits(u64::from(may_hold) << digit);
        }
        possible
    }

    fn evaluate(&self, Scratch { digits, spans, .. }: &mut Scratch) -> Span {
        let mut span = (0, 0);
        for (id, step) in &self.steps {
            span = match *step {
                Step::Linear(ref terms, rest) => {
                    let terms = terms.iter();
                    let known: i128 = terms
                        .map(|&(unknown, c)| c * i128::from(digits[unknown]))
                        .sum();
                    (known + rest.0, known + rest.1)
                }
                Step::Ring(operation, left, right) => {
                    let ((a, b), (c, d)) = (spans[left], spans[right]);
                    let corners =
                        [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| operation.small(x, y));
                    corners
                        .iter()
                        .fold((i128::MAX, i128::MIN), |(low, high), &corner| {
                            (low.min(corner), high.max(corner))
                        })
                }
            };
            spans[*id] = span;
        }
        span
    }
}
