//! Conditions in words: `A in (2, 3)` and `TWO is odd`.

use puzzle_core::Result;

use super::{Item, Parser, Spanned};
use crate::{
    functions::Function,
    lexer::Token,
    syntax::{Condition, Kind, Relation},
};

impl Parser<'_> {
    /// Takes `keyword`, if it comes next on this line.
    pub(super) fn skip(&mut self, keyword: &str) -> bool {
        !self.at_line_end() && self.at_keyword(keyword) && self.take().0 == Token::Word
    }

    /// `in (…)` or `not in (…)`, after `value`.
    pub(super) fn membership(&mut self, value: Spanned) -> Result<Spanned> {
        let is_denied = self.skip("not");
        let (is_in, word, (token, open)) = (self.at_keyword("in"), self.take().1, self.take());
        if !is_in || token != Token::Open {
            return Err(self
                .source
                .error(word, "expected `in` and a list, as in `A in (2, 3, 5)`"));
        }
        let (members, span) = (self.arguments(open)?, self.span_from(value.1.start));
        let value = self.number(value)?;
        let (relation, join): (_, fn(_) -> _) = match is_denied {
            true => (Relation::Unequal, Kind::All),
            false => (Relation::Equal, Kind::Any),
        };
        let compare = |member| {
            Ok(Condition::compare(
                value.clone(),
                relation,
                self.number(member)?,
                span.clone(),
            ))
        };
        let parts = members.into_iter().map(compare).collect::<Result<_>>()?;
        self.whole = true;
        Ok((Item::Condition(join(parts)), span))
    }

    /// What follows `value is`: `odd`, `not a perfect square`, `divisible by 7`.
    pub(super) fn description(&mut self, value: Spanned) -> Result<Spanned> {
        let (place, is_denied) = (value.1.clone(), self.skip("not"));
        let value = self.number(value)?;
        self.whole = true;
        _ = self.skip("a") || self.skip("an");
        let (function, values) = if self.skip("divisible") && self.skip("by")
            || self.skip("multiple") && self.skip("of")
        {
            let divisor = self.sum()?;
            (Function::of("divides"), vec![self.number(divisor)?, value])
        } else {
            self.skip("perfect");
            let name = self.take().1;
            let fits = |function: &Function| function.is_condition() && function.arity().0 == 1;
            let Some(function) =
                Function::named(&self.source.text()[name.clone()].to_lowercase()).find(fits)
            else {
                return Err(self.source.error(
                    name,
                    "expected a condition such as `odd`, `prime` or `divisible by 7`",
                ));
            };
            self.skip("number");
            (function, vec![value])
        };
        let span = self.span_from(place.start);
        let mut kind = Kind::Is(function, values, place);
        if is_denied {
            kind = Kind::Not(Box::new(Condition {
                kind,
                span: span.clone(),
            }));
        }
        Ok((Item::Condition(kind), span))
    }
}
