//! Numbers in digits alone, and decimal fractions.

use num_bigint::{BigInt, BigUint};
use puzzle_core::Result;

use super::Parser;
use crate::{
    Numbers, lexer,
    puzzle::check_length,
    syntax::{Cell, Expr, Span},
};

impl Parser<'_> {
    pub(super) fn literal(&mut self, span: Span) -> Result<BigInt> {
        let (text, base) = (&self.source.text()[span.clone()], self.rules.base);
        let digits = lexer::decimal_digits(text);
        check_length(self.source, span.clone(), digits.len())?;
        let decimal = BigUint::from_radix_be(&digits, 10).unwrap_or_default();
        let in_base = BigUint::from_radix_be(&digits, base.into());
        let value = match (self.rules.numbers, in_base) {
            (Some(Numbers::Base), None) => {
                return Err(self
                    .source
                    .error(span, format!("`{text}` is not a number in base {base}")));
            }
            (Some(Numbers::Base), Some(value)) => value,
            (None, Some(value)) if value != decimal && !self.rules.as_written => {
                let message =
                    format!("`{text}` could be in base {base}, where it is {value}, or decimal");
                return Err(self
                    .source
                    .error(span, message)
                    .with_help("give --numbers base or --numbers decimal"));
            }
            _ => return Ok(decimal.into()),
        };
        self.alphabet.is_reread |= value != decimal;
        Ok(value.into())
    }

    /// `1.5`, `0.ABC`, and with a period `.TALKTALK...` or `0.A(BC)`.
    pub(super) fn decimal(&mut self, span: Span) -> Result<Expr> {
        let (source, base) = (self.source, self.rules.base);
        let text = &source.text()[span.clone()];
        let (before, after) = text.split_once('.').unwrap_or_default();
        let digits = after.trim_end_matches(['.', '…', ')']);
        let (is_plain, point) = (digits == after, span.start + before.len());
        let is_number = !text.contains(|c: char| c.is_alphabetic() || c == '?');
        if is_number && base != 10 && self.rules.numbers != Some(Numbers::Base) {
            let error = source.error(
                span,
                format!("`{text}` could be in base {base}, or decimal"),
            );
            return Err(error.with_help("give --numbers base, or write a fraction such as 3/2"));
        }
        if is_plain && !matches!(before, "" | "0") && (!is_number || digits.len() == 3) {
            let meant = if is_number { "thousands" } else { "a product" };
            self.rules.doubt(
                source,
                text,
                [meant, "a decimal fraction"],
                "write a product with `*`, and a thousand as 1000",
            )?;
        }
        let whole = self.digits(span.start..point)?;
        let open = digits.find('(').map(|at| point + 1 + at);
        let end = point + 1 + digits.len();
        let mut fixed = self.digits(point + 1..open.unwrap_or(end))?;
        let period = match open {
            Some(open) => self.digits(open + 1..end)?,
            None if is_plain => Vec::new(),
            None => split_period(&mut fixed).ok_or_else(|| {
                let error = source.error(span, format!("`{text}` could be cut short, or repeat"));
                error.with_help("write the digits that repeat twice, or in parentheses")
            })?,
        };

        let power = |places: usize| Expr::number(base).raised_to(Expr::number(places));
        let mut part = self.alphabet.part(&fixed);
        if !period.is_empty() {
            part = part.plus(
                self.alphabet
                    .part(&period)
                    .over(power(period.len()).minus(Expr::number(1))),
            );
        }
        Ok(self
            .alphabet
            .written(&whole)
            .plus(part.over(power(fixed.len()))))
    }
}

/// Takes off the digits that are seen to repeat, in the way that leaves fewest to write.
fn split_period(cells: &mut Vec<Cell>) -> Option<Vec<Cell>> {
    let ways = (1..=cells.len() / 2).filter_map(|length| {
        let pairs = cells.iter().rev().zip(cells.iter().rev().skip(length));
        let repeated = pairs
            .take_while(|(later, earlier)| later == earlier)
            .count();
        (repeated >= length).then(|| (cells.len() - repeated, length))
    });
    let (end, length) = ways.min()?;
    cells.truncate(end);
    Some(cells.split_off(end - length))
}
