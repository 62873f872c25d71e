//! The last letters fix the last digits.
//!
//! If the coefficient of every unknown letter is a multiple of m, an equation must already hold
//! modulo m with those letters taken as 0. Once the last k letters of each word are known, m is
//! the k-th power of the base. Once all are known any m will do, and a large prime rejects
//! nearly every wrong value without working it out.

use std::{array, ops::Range};

use cryptarithm_language::digits::Digits;
use num_integer::Integer;

use super::{Batch, LANES, Scratch, narrowed};
use crate::model::{
    constraint::Constraint,
    node::{Id, Op, cone, evaluate_small, power_within},
    operation::{Binary, power_modulo},
};

/// The largest modulus, and a prime. Two residues can be multiplied in an `i64`.
const LARGEST: u64 = (1 << 31) - 1;
/// A step whose result may be larger than this reduces it.
const UNREDUCED: f64 = LARGEST as f64;

#[derive(Clone, Debug)]
pub(crate) struct Residues {
    pub(crate) modulus: i64,
    multiples: Multiples,
    steps: Vec<(Id, Step)>,
    terms: Vec<(usize, i64)>,
    /// Nodes whose exact values the steps read.
    exact: Vec<Id>,
    cost: u64,
}

#[derive(Clone, Debug)]
enum Step {
    /// The constant, the known terms, and the coefficient of the letter in hand.
    Linear(i64, Range<usize>, i64),
    Ring(Binary, Id, Id),
    /// A residue to an exact power.
    Power(Id, Id),
    /// The residue of an exact value.
    Exact,
    Reduce,
}

/// The multiples of a number, told without dividing. Multiplying by the inverse of its odd part,
/// modulo 2⁶⁴, takes them to their quotients, and so takes every other number beyond those.
#[derive(Clone, Copy, Debug)]
struct Multiples {
    inverse: u64,
    twos: u32,
    largest: u64,
}

impl Multiples {
    fn of(number: u64) -> Self {
        let twos = number.trailing_zeros();
        let odd = number >> twos;
        // Each of Newton's steps doubles the bits that are right, from three.
        let step = |x: u64, _| x.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(x)));
        Self {
            inverse: (0..5).fold(odd, step),
            twos,
            largest: u64::MAX / number,
        }
    }

    #[inline]
    fn contains(self, value: i64) -> bool {
        let quotient = value.unsigned_abs().wrapping_mul(self.inverse);
        quotient.rotate_right(self.twos) <= self.largest
    }
}

impl Residues {
    /// The number modulo which an equation is decided by the letters `known`, or 1 for none.
    pub(crate) fn modulus(constraint: &Constraint, known: &[bool], base: u8) -> i64 {
        let Some(ids @ [.., root]) = constraint.equation() else {
            return 1;
        };
        let nodes = &constraint.nodes;
        // What each node is fixed modulo; 0 if it is fixed outright.
        let mut fixed = vec![0_u64; nodes.len()];
        for &id in ids {
            fixed[id] = match &nodes[id].op {
                Op::Linear(linear) => {
                    let unknown = linear.terms.iter().filter(|term| !known[term.unknown]);
                    unknown.fold(0, |common, term| term.divisor.gcd(&common))
                }
                &Op::Binary(Binary::Add | Binary::Subtract | Binary::Multiply, a, b) => {
                    fixed[a].gcd(&fixed[b])
                }
                &Op::Binary(Binary::Power, a, b) if fixed[b] == 0 && nodes[b].small => fixed[a],
                &Op::Binary(_, a, b) => {
                    u64::from(fixed[a] != 0 || fixed[b] != 0 || !nodes[id].small)
                }
            };
        }
        (match fixed[*root] {
            // Floating point tells values apart sooner, unless it overflows.
            0 if nodes[*root].range.magnitude() < f64::MAX => 1,
            0 => LARGEST,
            modulus @ ..=LARGEST => modulus,
            modulus => modulus.gcd(&power_within(base, LARGEST)),
        }) as i64
    }

    /// For the moment when `letter` is in hand. `known` includes it.
    pub(crate) fn new(
        constraint: &Constraint,
        known: &[bool],
        letter: usize,
        modulus: i64,
    ) -> Self {
        let nodes = &constraint.nodes;
        let ids = constraint.equation().unwrap_or_default();
        let mut needed = vec![false; nodes.len()];
        let mut exact = Vec::new();
        for &id in ids.iter().rev() {
            needed[id] |= Some(&id) == ids.last();
            match nodes[id].op {
                Op::Binary(Binary::Add | Binary::Subtract | Binary::Multiply, a, b)
                    if needed[id] =>
                {
                    (needed[a], needed[b]) = (true, true);
                }
                Op::Binary(Binary::Power, a, b) if needed[id] && nodes[b].small => {
                    needed[a] = true;
                    exact.push(b);
                }
                Op::Binary(..) if needed[id] => exact.push(id),
                _ => {}
            }
        }
        let (mut steps, mut terms) = (Vec::new(), Vec::new());
        let mut sizes = vec![modulus as f64; nodes.len()];
        for &id in ids.iter().filter(|&&id| needed[id]) {
            let step = match &nodes[id].op {
                Op::Linear(linear) => {
                    let (start, mut own) = (terms.len(), 0);
                    for term in linear.terms.iter().filter(|term| known[term.unknown]) {
                        match term.coefficient.modulo(modulus) {
                            residue if term.unknown == letter => own = residue,
                            0 => {}
                            residue => terms.push((term.unknown, residue)),
                        }
                    }
                    sizes[id] *= 36.0 * (terms.len() - start + 2) as f64;
                    Step::Linear(linear.constant.modulo(modulus), start..terms.len(), own)
                }
                &Op::Binary(
                    operation @ (Binary::Add | Binary::Subtract | Binary::Multiply),
                    a,
                    b,
                ) => {
                    let multiplies = operation == Binary::Multiply;
                    let size = |sizes: &[f64]| {
                        if multiplies {
                            sizes[a] * sizes[b]
                        } else {
                            sizes[a] + sizes[b]
                        }
                    };
                    for operand in [a, b] {
                        if size(&sizes) > UNREDUCED * UNREDUCED {
                            steps.push((operand, Step::Reduce));
                            sizes[operand] = modulus as f64;
                        }
                    }
                    sizes[id] = size(&sizes);
                    Step::Ring(operation, a, b)
                }
                &Op::Binary(Binary::Power, a, b) if nodes[b].small => Step::Power(a, b),
                Op::Binary(..) => Step::Exact,
            };
            steps.push((id, step));
        }
        let exact = cone(nodes, exact);
        let cost = 40 + 8 * steps.len() + terms.len() + 100 * exact.len();
        Self {
            modulus,
            multiples: Multiples::of(modulus as u64),
            steps,
            terms,
            exact,
            cost: cost as u64,
        }
    }

    /// The candidates for `letter` that satisfy the equation modulo the modulus.
    pub(crate) fn filter(
        &self,
        constraint: &Constraint,
        scratch: &mut Scratch,
        letter: usize,
        mut candidates: Digits,
    ) -> Digits {
        let mut possible = Digits::NONE;
        // Exact values are worked out for one digit at a time.
        let width = if self.exact.is_empty() { LANES } else { 1 };
        while !candidates.is_empty() {
            let mut single = Digits::only(candidates.least());
            let Some(batch) = Batch::take(if width == 1 {
                &mut single
            } else {
                &mut candidates
            }) else {
                break;
            };
            if width == 1 {
                scratch.digits[letter] = candidates.take_least();
                evaluate_small(
                    &constraint.nodes,
                    &self.exact,
                    &scratch.digits,
                    &mut scratch.values,
                );
            }
            scratch.work += self.cost;
            possible |= match batch.len {
                ..=2 => self.test::<2>(scratch, &batch),
                3..=4 => self.test::<4>(scratch, &batch),
                _ => self.test::<LANES>(scratch, &batch),
            };
        }
        possible
    }

    /// The digits of a batch of at most `N` that pass.
    fn test<const N: usize>(&self, scratch: &mut Scratch, batch: &Batch) -> Digits {
        let Scratch {
            digits,
            residues,
            values,
            ..
        } = scratch;
        let modulus = self.modulus;
        let (own_digits, mut lanes) = (narrowed::<_, N>(&batch.digits), [0; N]);
        for (id, step) in &self.steps {
            lanes = match *step {
                Step::Linear(constant, ref terms, own) => {
                    let terms = self.terms[terms.clone()].iter();
                    let known = terms.fold(constant, |sum, &(unknown, c)| {
                        sum + c * i64::from(digits[unknown])
                    });
                    own_digits.map(|digit| known + own * i64::from(digit))
                }
                Step::Ring(operation, a, b) => {
                    let (a, b) = (&residues[a], &residues[b]);
                    match operation {
                        Binary::Add => array::from_fn(|i| a[i] + b[i]),
                        Binary::Subtract => array::from_fn(|i| a[i] - b[i]),
                        _ => array::from_fn(|i| a[i] * b[i]),
                    }
                }
                Step::Power(base, exponent) => {
                    [power_modulo(residues[base][0], values[exponent], modulus); N]
                }
                Step::Exact => [(values[*id] % i128::from(modulus)) as i64; N],
                Step::Reduce => narrowed(&residues[*id]).map(|value| value % modulus),
            };
            residues[*id][..N].copy_from_slice(&lanes);
        }
        let passes = |(value, digit)| u64::from(self.multiples.contains(value)) << digit;
        Digits(
            lanes
                .into_iter()
                .zip(own_digits)
                .map(passes)
                .fold(0, |set, bit| set | bit),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiples_agree_with_division() {
        for number in (1..130).chain([1_000_000_000, 1 << 30, LARGEST as i64]) {
            let multiples = Multiples::of(number as u64);
            for centre in [0, number, i64::MAX / 2 / number * number] {
                for value in (centre - 300..centre + 300).flat_map(|value| [value, -value]) {
                    assert_eq!(multiples.contains(value), value % number == 0);
                }
            }
        }
    }
}
