//! The leading letters bound a value from above and below.
//!
//! The unknown part of a linear form is greatest when its largest coefficients take the largest
//! free digits. Ranges then flow up through the arithmetic. Once every letter is known they are
//! single numbers, and only a value too large for floating point needs exact arithmetic.

use std::{array, ops::Range};

use cryptarithm_language::{
    digits::{Digits, Falling},
    interval::Interval,
    limits::TooLarge,
};

use super::{Batch, LANES, Scratch, judge::Judge, narrowed};
use crate::model::{
    Model,
    constraint::{Atom, Constraint, Property},
    node::{Id, Linear, Node, Op},
    operation::Binary,
};

#[derive(Clone, Debug)]
pub(crate) struct Ranges {
    leaves: Vec<Leaf>,
    terms: Vec<(usize, f64)>,
    /// Whether every letter is known, so that the verdict is final.
    pub(crate) decisive: bool,
    cost: u64,
    /// The cost of deciding one digit exactly, if that can be done instead.
    direct: Option<u64>,
}

/// A linear form, split at one place in the order of the letters.
#[derive(Clone, Debug)]
struct Leaf {
    known: Range<usize>,
    /// The coefficient of the letter in hand.
    own: f64,
    /// Later letters that must be distinct, by the sign of their coefficients.
    positive: Range<usize>,
    negative: Range<usize>,
    /// What those can add, by their domains alone.
    distinct: Interval,
    /// The constant, the other later letters, and the rounding error.
    rest: Interval,
}

impl Ranges {
    /// For the moment when `letter` is in hand. `known` includes it.
    pub(crate) fn new(
        model: &Model,
        constraint: &Constraint,
        known: &[bool],
        letter: usize,
    ) -> Self {
        let decisive = constraint.unknowns.iter().all(|&unknown| known[unknown]);
        let is_small = |atom: &&Atom| decisive && constraint.nodes[atom.value].small;
        let direct = constraint.atom().filter(is_small).map(|atom| {
            let size = constraint.nodes.iter().map(|node| match &node.op {
                Op::Linear(linear) => 2 + linear.terms.len() as u64,
                Op::Binary(Binary::Add | Binary::Subtract | Binary::Multiply, ..) => 3,
                Op::Binary(..) => 12,
            });
            size.sum::<u64>()
                + if matches!(atom.property, Property::Sign(_)) {
                    8
                } else {
                    30
                }
        });
        let mut ranges = Self {
            leaves: Vec::new(),
            terms: Vec::new(),
            decisive,
            cost: 40,
            direct,
        };
        for &id in &constraint.ranged[usize::from(decisive)] {
            let node = &constraint.nodes[id];
            ranges.cost += match &node.op {
                Op::Linear(linear) => {
                    ranges.add_leaf(model, linear, known, letter);
                    10 + 3 * linear.terms.len() as u64
                }
                Op::Binary(Binary::Add | Binary::Subtract | Binary::Multiply, ..) if node.exact => {
                    8
                }
                Op::Binary(Binary::Power, ..) if is_plain_power(&constraint.nodes, id) => 15,
                Op::Binary(Binary::Power, ..) => 150,
                Op::Binary(..) => 60,
            };
        }
        ranges
    }

    fn add_leaf(&mut self, model: &Model, linear: &Linear, known: &[bool], letter: usize) {
        let bounded = linear.error.is_finite();
        let terms = if bounded {
            linear.terms.as_slice()
        } else {
            &[]
        };
        let mut gather = |wanted: &dyn Fn(usize, f64) -> bool| {
            let start = self.terms.len();
            let terms = terms
                .iter()
                .map(|term| (term.unknown, term.coefficient.float));
            self.terms
                .extend(terms.filter(|&(unknown, coefficient)| wanted(unknown, coefficient)));
            start..self.terms.len()
        };
        let constant = linear.constant.float;
        let mut leaf = Leaf {
            known: gather(&|unknown, _| known[unknown] && unknown != letter),
            own: terms
                .iter()
                .find(|term| term.unknown == letter)
                .map_or(0.0, |term| term.coefficient.float),
            positive: gather(&|unknown, c| !known[unknown] && model.distinct[unknown] && c > 0.0),
            negative: gather(&|unknown, c| !known[unknown] && model.distinct[unknown] && c < 0.0),
            distinct: Interval::new(0.0, 0.0),
            rest: if bounded {
                Interval::new(constant - linear.error, constant + linear.error)
            } else {
                Interval::ANY
            },
        };
        for term in terms.iter().filter(|term| !known[term.unknown]) {
            let (least, most) = term.extremes(&model.domains);
            let part = if model.distinct[term.unknown] {
                &mut leaf.distinct
            } else {
                &mut leaf.rest
            };
            *part = Interval::new(part.low + least, part.high + most);
        }
        self.leaves.push(leaf);
    }

    /// The candidates for `letter` that may satisfy the constraint, and whether all of those are
    /// sure to. Later letters that are distinct take their digits from `free`.
    pub(crate) fn filter(
        &self,
        constraint: &Constraint,
        scratch: &mut Scratch,
        letter: usize,
        mut candidates: Digits,
        free: Digits,
    ) -> Result<(Digits, bool), TooLarge> {
        let (mut possible, mut doubtful) = (Digits::NONE, Digits::NONE);
        // Lanes pay only when there are several digits to fill them.
        if let (Some(cost), Some(atom)) = (self.direct, constraint.atom())
            && cost * (candidates.size() as u64) < self.cost
        {
            for digit in candidates {
                scratch.work += cost;
                scratch.digits[letter] = digit;
                let holds = constraint.decide(atom, &scratch.digits, &mut scratch.values)?;
                possible |= Digits(u64::from(holds) << digit);
            }
            return Ok((possible, true));
        }
        while let Some(batch) = Batch::take(&mut candidates) {
            scratch.work += self.cost;
            match batch.len {
                ..=2 => self.evaluate::<2>(constraint, scratch, &batch, free),
                3..=4 => self.evaluate::<4>(constraint, scratch, &batch, free),
                _ => self.evaluate::<LANES>(constraint, scratch, &batch, free),
            }
            let mut judge = Judge {
                constraint,
                scratch,
                batch: &batch,
                letter,
                decisive: self.decisive,
            };
            let (holds, fails) = judge.test(&constraint.test, batch.set)?;
            possible |= holds;
            doubtful |= fails;
        }
        Ok((possible, (possible & doubtful).is_empty()))
    }

    /// The ranges of a batch of at most `N`.
    fn evaluate<const N: usize>(
        &self,
        constraint: &Constraint,
        scratch: &mut Scratch,
        batch: &Batch,
        free: Digits,
    ) {
        let Scratch {
            digits,
            lows,
            highs,
            ..
        } = scratch;
        let own = narrowed::<_, N>(&batch.digits).map(f64::from);
        let (mut leaves, falling) = (self.leaves.iter(), Falling::of(free));
        for &id in &constraint.ranged[usize::from(self.decisive)] {
            let node = &constraint.nodes[id];
            let &Op::Binary(operation, left, right) = &node.op else {
                let leaf = leaves.next().expect("a leaf for each linear node");
                let Interval { low, high } = self.leaf_range(leaf, digits, free, falling);
                lows[id][..N].copy_from_slice(&own.map(|digit| low + leaf.own * digit));
                highs[id][..N].copy_from_slice(&own.map(|digit| high + leaf.own * digit));
                continue;
            };
            let (a, b, c, d) = (&lows[left], &highs[left], &lows[right], &highs[right]);
            let never_negative = |id: usize| constraint.nodes[id].range.low >= 0.0;
            let (low, high): ([f64; N], [f64; N]) = match operation {
                Binary::Add if node.exact => (
                    array::from_fn(|i| a[i] + c[i]),
                    array::from_fn(|i| b[i] + d[i]),
                ),
                Binary::Subtract if node.exact => (
                    array::from_fn(|i| a[i] - d[i]),
                    array::from_fn(|i| b[i] - c[i]),
                ),
                Binary::Multiply if node.exact && never_negative(left) && never_negative(right) => {
                    (
                        array::from_fn(|i| a[i] * c[i]),
                        array::from_fn(|i| b[i] * d[i]),
                    )
                }
                Binary::Power if is_plain_power(&constraint.nodes, id) => {
                    let (mut low, mut high) = ([1.0; N], [1.0; N]);
                    for _ in 0..c[0] as u32 {
                        (low, high) = (
                            array::from_fn(|i| low[i] * a[i]),
                            array::from_fn(|i| high[i] * b[i]),
                        );
                    }
                    (low, high)
                }
                _ => {
                    let (mut low, mut high) = ([0.0; N], [0.0; N]);
                    for i in 0..batch.len {
                        let (left, right) = (Interval::new(a[i], b[i]), Interval::new(c[i], d[i]));
                        let range = operation.range(left, right, node.whole);
                        // Later exact steps rely on staying within the node's own range.
                        (low[i], high[i]) = (
                            range.low.max(node.range.low),
                            range.high.min(node.range.high),
                        );
                    }
                    let spare = |lanes: [f64; N]| {
                        array::from_fn(|i| lanes[if i < batch.len { i } else { 0 }])
                    };
                    (spare(low), spare(high))
                }
            };
            lows[id][..N].copy_from_slice(&low);
            highs[id][..N].copy_from_slice(&high);
        }
    }

    /// The range of a leaf without the letter in hand.
    #[inline(always)]
    fn leaf_range(&self, leaf: &Leaf, digits: &[u8], free: Digits, falling: Falling) -> Interval {
        let known = self.terms[leaf.known.clone()].iter();
        let known: f64 = known
            .map(|&(unknown, c)| c * f64::from(digits[unknown]))
            .sum();
        if leaf.positive.is_empty() && leaf.negative.is_empty() {
            return Interval::new(known + leaf.rest.low, known + leaf.rest.high);
        }
        let extremes = |terms: &Range<usize>| {
            let (mut rising, mut falling) = (free, falling);
            self.terms[terms.clone()]
                .iter()
                .fold((0.0, 0.0), |(small, large), &(_, c)| {
                    (
                        small + c * f64::from(rising.take_least()),
                        large + c * f64::from(falling.take_greatest()),
                    )
                })
        };
        let (plus, minus) = (extremes(&leaf.positive), extremes(&leaf.negative));
        // If the free digits cannot meet the domains there is no solution, and any range will do.
        let within = |x: f64| {
            let x = if x > leaf.distinct.low {
                x
            } else {
                leaf.distinct.low
            };
            if x < leaf.distinct.high {
                x
            } else {
                leaf.distinct.high
            }
        };
        let (low, high) = (within(plus.0 + minus.1), within(plus.1 + minus.0));
        Interval::new(known + low + leaf.rest.low, known + high + leaf.rest.high)
    }
}

/// Whether a node is an exact, small and constant power of a value that is never negative.
fn is_plain_power(nodes: &[Node], id: Id) -> bool {
    let Op::Binary(Binary::Power, base, exponent) = nodes[id].op else {
        return false;
    };
    let exponent = nodes[exponent].range;
    nodes[id].exact
        && nodes[base].range.low >= 0.0
        && exponent.low == exponent.high
        && exponent.high <= 16.0
}
