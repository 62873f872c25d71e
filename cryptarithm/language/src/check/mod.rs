//! The checker. It reads the puzzle as written and works in exact fractions, sharing no step with
//! the search: every solution passes through here before anyone sees it.

mod fraction;
mod functions;
pub(crate) mod primes;

pub use fraction::Value;
use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};
use puzzle_core::{Error, ErrorKind, Result};

use crate::{
    Assignment, Expression, Puzzle,
    functions::Function,
    limits::{MODULAR_BITS, TooLarge},
    syntax::{Cell, Condition, Expr, Kind, Operator, Relation, Sign},
};

impl Puzzle {
    /// Whether `digits`, one for each of the [unknowns](Self::unknowns), solve the puzzle.
    ///
    /// ```
    /// let puzzle = cryptarithm_language::Puzzle::parse("A / B = 1 / 2")?;
    /// assert!(puzzle.check(&[3, 6])?);
    /// assert!(!puzzle.check(&[3, 7])?);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn check(&self, digits: &[u8]) -> Result<bool> {
        if digits.len() != self.unknowns().len() || !self.follows_rules(digits) {
            return Ok(false);
        }
        let reading = Reading {
            puzzle: self,
            digits,
        };
        for statement in &self.statements {
            let refuse = |cause| self.too_large(statement.source, &statement.condition.span, cause);
            if !reading.holds(&statement.condition).map_err(refuse)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The value of `expression` in a solution, or `None` if it has none, as when it divides by 0.
    pub fn value(&self, expression: &Expression, solution: &Assignment) -> Result<Option<Value>> {
        let whole = 0..self.sources[expression.source].text().len();
        let value = Reading {
            puzzle: self,
            digits: &solution.0,
        }
        .value(&expression.expr);
        value.map_err(|cause| self.too_large(expression.source, &whole, cause))
    }

    /// Passes what a search found through the checker.
    pub fn confirm(&self, solution: &Assignment) -> Result<()> {
        if self.check(&solution.0)? {
            return Ok(());
        }
        let message = format!(
            "the checker rejects {:?}, which the search found",
            solution.0
        );
        Err(Error::new(message)
            .with_kind(ErrorKind::Internal)
            .with_help("this is a bug; please report it with the puzzle"))
    }

    fn follows_rules(&self, digits: &[u8]) -> bool {
        let rules = &self.rules;
        let (letters, hidden) = digits.split_at(self.letters());
        digits
            .iter()
            .all(|&digit| digit < rules.base && rules.digits.contains(digit))
            && self
                .assigned
                .iter()
                .all(|&(unknown, digit)| digits[unknown] == digit)
            && (rules.leading_zeros
                || self
                    .alphabet
                    .leading
                    .iter()
                    .all(|&first| digits[first] != 0))
            && (!rules.distinct
                || (0..letters.len()).all(|at| !letters[..at].contains(&letters[at])))
            && !(rules.hidden_differ && hidden.iter().any(|digit| letters.contains(digit)))
    }
}

/// A puzzle with its digits filled in.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) digits: &'a [u8],
}

impl Reading<'_> {
    pub(crate) fn holds(self, condition: &Condition) -> Result<bool, TooLarge> {
        let mut verdicts = condition.parts().iter().map(|part| self.holds(part));
        Ok(match &condition.kind {
            Kind::Compare(first, rest) => {
                let mut left = self.value(first)?;
                for (relation, side) in rest {
                    let right = self.value(side)?;
                    if !matches!((&left, &right), (Some(a), Some(b)) if compare(a, *relation, b)) {
                        return Ok(false);
                    }
                    left = right;
                }
                true
            }
            Kind::Is(function, arguments, _) => self.call(*function, arguments)?.is_some(),
            Kind::Not(part) => !self.holds(part)?,
            Kind::All(_) => verdicts
                .find(|verdict| *verdict != Ok(true))
                .unwrap_or(Ok(true))?,
            Kind::Any(_) => verdicts
                .find(|verdict| *verdict != Ok(false))
                .unwrap_or(Ok(false))?,
            Kind::AtLeast(k, _) => {
                verdicts.fold_ok(0, |sum, holds| sum + usize::from(holds))? >= *k
            }
            Kind::Exactly(k, _) => {
                verdicts.fold_ok(0, |sum, holds| sum + usize::from(holds))? == *k
            }
        })
    }

    /// `None` if it has none, as when it divides by zero or takes a root that is not exact.
    pub(crate) fn value(self, expr: &Expr) -> Result<Option<Value>, TooLarge> {
        macro_rules! defined {
            ($value:expr) => {
                match $value {
                    Some(value) => value,
                    None => return Ok(None),
                }
            };
        }
        Ok(Some(match expr {
            Expr::Number(number) => Value::whole(number.clone()),
            Expr::Word(word) => Value::whole(self.word(*word)),
            Expr::Sum(terms) => {
                let mut sum = Value::whole(BigInt::ZERO);
                for (sign, term) in terms {
                    let term = defined!(self.value(term)?);
                    sum = sum.plus(&if *sign == Sign::Minus {
                        term.negated()
                    } else {
                        term
                    })?;
                }
                sum
            }
            Expr::Product(first, rest) => {
                let (mut left, rest) = match (&**first, rest.as_slice()) {
                    (Expr::Power(base, exponent), [(Operator::Modulo, modulus), rest @ ..]) => {
                        let (base, exponent) =
                            (defined!(self.value(base)?), defined!(self.value(exponent)?));
                        let modulus = defined!(self.value(modulus)?);
                        (
                            defined!(remainder_of_power(&base, &exponent, &modulus)?),
                            rest,
                        )
                    }
                    (_, rest) => (defined!(self.value(first)?), rest),
                };
                for (operator, factor) in rest {
                    let right = defined!(self.value(factor)?);
                    left = match operator {
                        Operator::Times => left.times(&right)?,
                        Operator::Over => left.times(&defined!(right.inverse()))?,
                        Operator::Quotient => {
                            Value(left.times(&defined!(right.inverse()))?.0.floor())
                        }
                        Operator::Modulo => defined!(left.remainder(&right)?),
                    };
                }
                left
            }
            Expr::Power(base, exponent) => {
                let (base, exponent) =
                    (defined!(self.value(base)?), defined!(self.value(exponent)?));
                defined!(base.raised(&exponent)?)
            }
            Expr::Call(function, arguments) => defined!(self.call(*function, arguments)?),
        }))
    }

    pub(crate) fn call(
        self,
        function: Function,
        arguments: &[Expr],
    ) -> Result<Option<Value>, TooLarge> {
        let values: Option<Vec<_>> = arguments
            .iter()
            .map(|value| self.value(value))
            .try_collect()?;
        values.map_or(Ok(None), |values| {
            functions::call(function, &values, self.puzzle.rules.base.into())
        })
    }

    fn word(self, word: usize) -> BigInt {
        let digits = self.puzzle.alphabet.words[word]
            .iter()
            .map(|cell| match *cell {
                Cell::Digit(digit) => digit,
                Cell::Unknown(unknown) => self.digits[unknown],
            });
        let value = BigUint::from_radix_be(&digits.collect_vec(), self.puzzle.rules.base.into());
        value.unwrap_or_default().into()
    }
}

/// `base ^ exponent % modulus`, where possible without the power itself.
fn remainder_of_power(
    base: &Value,
    exponent: &Value,
    modulus: &Value,
) -> Result<Option<Value>, TooLarge> {
    if let [Some(base), Some(exponent), Some(modulus)] =
        [base, exponent, modulus].map(Value::as_whole)
        && !modulus.is_zero()
        && exponent.is_positive()
        && exponent.bits().max(modulus.bits()) <= MODULAR_BITS
    {
        return Ok(Some(Value::whole(base.modpow(exponent, modulus))));
    }
    base.raised(exponent)?
        .map_or(Ok(None), |power| power.remainder(modulus))
}

fn compare(left: &Value, relation: Relation, right: &Value) -> bool {
    match relation {
        Relation::Equal => left == right,
        Relation::Unequal => left != right,
        Relation::Less => left < right,
        Relation::AtMost => left <= right,
        Relation::Greater => left > right,
        Relation::AtLeast => left >= right,
    }
}
