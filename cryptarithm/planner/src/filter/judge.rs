//! From ranges to a verdict, in a logic of three values: a test may hold, may fail, or both.

use cryptarithm_language::{
    digits::Digits,
    functions::Predicate,
    interval::EXACT,
    limits::{PRIME_BITS, TooLarge},
};

use super::{Batch, LANES, Scratch};
use crate::model::constraint::{Atom, Constraint, Property, Test, is_square};

/// The digits for which a test may hold, and those for which it may fail.
type Verdict = (Digits, Digits);

/// Reads the verdict of a test from the ranges of one batch.
pub(super) struct Judge<'a> {
    pub(super) constraint: &'a Constraint,
    pub(super) scratch: &'a mut Scratch,
    pub(super) batch: &'a Batch,
    pub(super) letter: usize,
    pub(super) decisive: bool,
}

impl Judge<'_> {
    /// The verdict on the digits `live`.
    pub(super) fn test(&mut self, test: &Test, live: Digits) -> Result<Verdict, TooLarge> {
        let (wanted, parts) = match test {
            Test::Atom(atom) => return self.atom(atom, live),
            Test::Count(wanted, parts) => (wanted, parts),
        };
        let is_any = *wanted.start() == 1 && *wanted.end() >= parts.len();
        if is_any || *wanted == (0..=0) {
            let (mut some, mut none) = (Digits::NONE, live);
            for part in parts {
                if none.is_empty() {
                    break;
                }
                self.scratch.work += 20;
                let (may_hold, may_fail) = self.test(part, none)?;
                (some, none) = (some | may_hold, may_fail);
            }
            return Ok(if is_any { (some, none) } else { (none, some) });
        }
        // How many parts hold at least and at most, in each lane.
        let (mut least, mut most) = ([0; LANES], [parts.len(); LANES]);
        let batch = self.batch;
        let verdict = |least: &[usize; LANES], most: &[usize; LANES]| {
            let holds = |i: usize| least[i].max(*wanted.start()) <= most[i].min(*wanted.end());
            let fails = |i: usize| (least[i] < *wanted.start()) | (most[i] > *wanted.end());
            (batch.select(holds) & live, batch.select(fails) & live)
        };
        let (mut holds, mut fails) = verdict(&least, &most);
        for part in parts {
            let undecided = holds & fails;
            if undecided.is_empty() {
                break;
            }
            self.scratch.work += 60;
            let (may_hold, may_fail) = self.test(part, undecided)?;
            for (i, &digit) in batch.digits.iter().enumerate() {
                least[i] += usize::from((undecided - may_fail).contains(digit));
                most[i] -= usize::from((undecided - may_hold).contains(digit));
            }
            (holds, fails) = verdict(&least, &most);
        }
        Ok((holds, fails))
    }

    fn atom(&mut self, atom: &Atom, live: Digits) -> Result<Verdict, TooLarge> {
        let id = atom.ranged(&self.constraint.nodes, self.decisive);
        let (low, high) = (&self.scratch.lows[id], &self.scratch.highs[id]);
        let (mut holds, mut fails) = (live, live);
        if let Property::Sign(signs) = atom.property {
            let (mut may_hold, mut may_fail) = (0, 0);
            for (i, &digit) in self.batch.digits[..self.batch.len].iter().enumerate() {
                let verdict = signs.verdict(low[i], high[i]);
                may_hold |= u64::from(verdict.0) << digit;
                may_fail |= u64::from(verdict.1) << digit;
            }
            (holds, fails) = (live & Digits(may_hold), live & Digits(may_fail));
        } else {
            for (i, &digit) in self.batch.digits[..self.batch.len].iter().enumerate() {
                if live.contains(digit) && low[i] == high[i] && low[i].abs() < EXACT {
                    self.scratch.work += if atom.property == Property::Is(Predicate::Prime) {
                        60
                    } else {
                        12
                    };
                    let value = i128::from(low[i] as i64);
                    let is_so = match atom.property {
                        Property::Is(Predicate::Square) => is_square(value),
                        property => property.holds_small(value)?,
                    };
                    *(if is_so { &mut fails } else { &mut holds }) -= Digits::only(digit);
                }
            }
        }
        for digit in if self.decisive {
            holds & fails
        } else {
            Digits::NONE
        } {
            let Scratch {
                digits,
                values,
                work,
                ..
            } = &mut *self.scratch;
            digits[self.letter] = digit;
            *work += exact_work(self.constraint, atom);
            let is_so = self.constraint.decide(atom, digits, values)?;
            *(if is_so { &mut fails } else { &mut holds }) -= Digits::only(digit);
        }
        Ok((holds, fails))
    }
}

/// Roughly the nanoseconds that it takes to decide an atom exactly.
fn exact_work(constraint: &Constraint, atom: &Atom) -> u64 {
    let (node, nodes) = (&constraint.nodes[atom.value], constraint.nodes.len() as u64);
    if node.small {
        return 15 * nodes;
    }
    if atom.property != Property::Is(Predicate::Prime) {
        return 500 * nodes;
    }
    // The exponent of the float, which is the same on every machine.
    let bits = match node.range.magnitude() {
        size if size.is_finite() => (size.to_bits() >> 52).saturating_sub(1022),
        _ => PRIME_BITS,
    };
    500 * nodes + 20 * bits + bits.pow(3) / 16_000
}
