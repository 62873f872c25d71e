//! What can be seen without a search.

use cryptarithm_language::{digits::Digits, functions::Predicate};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::{
    Model,
    constraint::{Constraint, Origin, Property},
};
use crate::filter::{Ranges, Scratch};

/// Why a puzzle has no solution.
pub enum Obstacle {
    /// This many letters have only that many digits between them.
    TooManyLetters(usize, usize),
    /// This unknown can take no digit.
    NoDigit(usize),
    /// However the digits are arranged, a number that must be prime is a multiple of this.
    Multiple(Origin, BigInt),
    /// However the digits are arranged, the sides of an equation differ modulo this.
    Remainder(Origin, BigInt),
}

impl Model {
    /// Folds a constraint on at most one letter into that letter's digits, if it can.
    pub(super) fn absorb(&mut self, constraint: &Constraint) -> bool {
        let (letter, domain) = match constraint.unknowns[..] {
            [] => (0, Digits::only(0)),
            [letter] => (letter, self.domains[letter]),
            _ => return false,
        };
        let ranges = Ranges::new(self, constraint, &vec![true; self.domains.len()], letter);
        let mut scratch = Scratch::new(self.domains.len(), constraint.nodes.len());
        // A value that is too large to work out is refused only if the search comes to it.
        let Ok((possible, _)) =
            ranges.filter(constraint, &mut scratch, letter, domain, Digits::NONE)
        else {
            return false;
        };
        if constraint.unknowns.is_empty() {
            self.impossible |= possible.is_empty();
        } else {
            self.domains[letter] = possible;
        }
        true
    }

    /// Drops the digits that a constraint on two or three letters rules out whatever the others are,
    /// as `A < B` or `A * B != 0` does. Every range in the search is then sharper.
    pub(crate) fn narrow(&mut self) {
        let (mut known, pool) = (vec![false; self.domains.len()], self.pool());
        for constraint in self.constraints.clone() {
            if !(2..=3).contains(&constraint.unknowns.len()) {
                continue;
            }
            let mut scratch = Scratch::new(known.len(), constraint.nodes.len());
            for &letter in &constraint.unknowns {
                known[letter] = true;
                let ranges = Ranges::new(self, &constraint, &known, letter);
                known[letter] = false;
                match ranges.filter(
                    &constraint,
                    &mut scratch,
                    letter,
                    self.domains[letter],
                    pool,
                ) {
                    Ok((possible, _)) if possible.is_empty() => {
                        self.impossible = true;
                        return;
                    }
                    Ok((possible, _)) => self.domains[letter] = possible,
                    Err(_) => {}
                }
            }
        }
    }

    /// Why there is no solution, if that needs no search.
    pub fn obstacle(&self) -> Option<Obstacle> {
        if let Some(unknown) = self.domains.iter().position(|domain| domain.is_empty()) {
            return Some(Obstacle::NoDigit(unknown));
        }
        // Pigeonholes: the letters whose digits all lie in one set cannot outnumber it.
        let crowded = [self.pool()]
            .into_iter()
            .chain(self.distinct_domains())
            .find_map(|set| {
                let letters = self
                    .distinct_domains()
                    .filter(|&domain| (domain - set).is_empty())
                    .count();
                (letters > set.size()).then_some(Obstacle::TooManyLetters(letters, set.size()))
            });
        crowded.or_else(|| {
            self.constraints
                .iter()
                .find_map(|constraint| self.cast_out(constraint))
        })
    }

    /// Casting out nines, in general: if the letters use up all the digits, and their coefficients
    /// agree modulo some number, then every arrangement leaves the same remainder.
    fn cast_out(&self, constraint: &Constraint) -> Option<Obstacle> {
        let (atom, pool) = (constraint.atom()?, self.pool());
        let node = &constraint.nodes[atom.value];
        let linear = node.as_linear()?;
        let terms = &linear.terms;
        if terms.len() != pool.size() || !terms.iter().all(|term| self.distinct[term.unknown]) {
            return None;
        }
        let first = &terms.first()?.coefficient.big;
        let modulus = terms.iter().fold(BigInt::ZERO, |common, term| {
            common.gcd(&(&term.coefficient.big - first))
        });
        let value = first * pool.map(u32::from).sum::<u32>() + &linear.constant.big;
        let (factor, origin) = (value.gcd(&modulus), constraint.origin.clone());
        if atom.is_equation() && !modulus.is_zero() && factor != modulus {
            return Some(Obstacle::Remainder(origin, modulus));
        }
        let is_proper =
            !factor.is_one() && u32::try_from(&factor).is_ok_and(|f| f64::from(f) < node.range.low);
        (atom.property == Property::Is(Predicate::Prime) && is_proper)
            .then_some(Obstacle::Multiple(origin, factor))
    }
}
