//! What operators act on: words, numbers, parentheses and functions.

use puzzle_core::Result;

use super::{Item, Parser, Spanned};
use crate::{
    alphabet::glyphs,
    functions::Function,
    lexer::Token,
    limits,
    puzzle::check_length,
    syntax::{Cell, Condition, Expr, Kind, Span},
};

impl Parser<'_> {
    pub(super) fn operand(&mut self) -> Result<Spanned> {
        let (token, span) = self.take();
        let item = match token {
            Token::Number => Item::Number(Expr::Number(self.literal(span.clone())?)),
            Token::Decimal => Item::Number(self.decimal(span.clone())?),
            Token::Word if self.tokens[self.at].0 == Token::Open => self.call(span.clone())?,
            Token::Word => {
                let cells = self.cells(span.clone())?;
                Item::Number(self.alphabet.written(&cells))
            }
            Token::Open => match <[_; 1]>::try_from(self.arguments(span.clone())?) {
                Ok([(item, _)]) => item,
                Err(_) => return Err(self.source.error(span, "a comma inside these parentheses")),
            },
            Token::Root(degree) => {
                let (name, value) = (
                    if degree == 2 { "sqrt" } else { "cbrt" },
                    self.nested(Self::operand)?,
                );
                Item::Number(Expr::Call(Function::of(name), vec![self.number(value)?]))
            }
            Token::End => {
                let end = self
                    .at
                    .checked_sub(1)
                    .map_or(span, |last| self.tokens[last].1.clone());
                return Err(self
                    .source
                    .error(end, "expected a word or a number after this"));
            }
            _ => return Err(self.source.error(span, "expected a word or a number")),
        };
        Ok((item, self.span_from(span.start)))
    }

    /// What stands between the parenthesis at `open` and its partner.
    pub(super) fn arguments(&mut self, open: Span) -> Result<Vec<Spanned>> {
        self.parentheses += 1;
        let mut arguments = Vec::new();
        loop {
            arguments.push(self.nested(Self::any)?);
            match self.take() {
                (Token::Comma, _) => {}
                (Token::Close, _) => break,
                (Token::End | Token::Semicolon, _) => {
                    return Err(self.source.error(open, "this `(` is never closed"));
                }
                (_, span)
                    if self.tokens[self.at - 2].0 == Token::Newline && span.start > open.end =>
                {
                    return Err(self.source.error(open, "this `(` is never closed"));
                }
                (_, span) => return Err(self.source.error(span, "expected an operator or `)`")),
            }
        }
        self.parentheses -= 1;
        Ok(arguments)
    }

    fn call(&mut self, name: Span) -> Result<Item> {
        let open = self.take().1;
        let function = self.source.text()[name.clone()].to_ascii_lowercase();
        match function.as_str() {
            "at_least" => return self.counted(name, open, Kind::AtLeast),
            "exactly" => return self.counted(name, open, Kind::Exactly),
            _ => {}
        }
        let Some(named) = Function::named(&function).next() else {
            let help = "write a product with `*`; --help lists the functions";
            return Err(self.source.error(name, "unknown function").with_help(help));
        };
        let arguments = self.arguments(open)?;
        let (given, first) = (arguments.len(), arguments[0].1.clone());
        if given > limits::ARGUMENTS {
            return Err(limits::past(
                self.source,
                name,
                limits::ARGUMENTS,
                "arguments",
            ));
        }
        let fits = |function: &Function| matches!(function.arity(), (least, more) if given == least || more && given > least);
        let Some(function) = Function::named(&function).find(fits) else {
            let wanted = match named.arity() {
                (1, _) => "one number",
                (_, false) => "two numbers",
                (_, true) => "two or more numbers",
            };
            return Err(self
                .source
                .error(name, format!("`{function}` takes {wanted}")));
        };
        let values = arguments
            .into_iter()
            .map(|value| self.number(value))
            .collect::<Result<_>>()?;
        self.whole |= function.is_condition();
        Ok(match function.is_condition() {
            true => Item::Condition(Kind::Is(function, values, first)),
            false => Item::Number(Expr::Call(function, values)),
        })
    }

    fn counted(
        &mut self,
        name: Span,
        open: Span,
        kind: fn(usize, Vec<Condition>) -> Kind,
    ) -> Result<Item> {
        let mut arguments = self.arguments(open)?.into_iter();
        let (Some((Item::Number(Expr::Number(count)), _)), 1..) =
            (arguments.next(), arguments.len())
        else {
            let error = self
                .source
                .error(name, "expected a whole number, then conditions");
            return Err(error.with_help("as in `exactly(1, A > B, prime(C))`"));
        };
        let parts = arguments
            .map(|part| self.condition(part))
            .collect::<Result<_>>()?;
        Ok(Item::Condition(kind(
            count.try_into().unwrap_or(usize::MAX),
            parts,
        )))
    }

    /// Reads a whole word.
    pub(super) fn cells(&mut self, span: Span) -> Result<Vec<Cell>> {
        self.alphabet.spell(span.clone());
        self.digits(span)
    }

    pub(super) fn digits(&mut self, span: Span) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for (at, glyph) in glyphs(&self.source.text()[span.clone()]) {
            let place = span.start + at..span.start + at + glyph.len();
            if "'’′".contains(glyph) || glyph.trim().is_empty() {
                continue;
            }
            if glyph == "_" {
                return Err(self
                    .source
                    .error(place, "unexpected `_`")
                    .with_help("a hidden digit is `?`"));
            }
            cells.push(self.alphabet.cell(self.source, place, self.rules)?);
        }
        check_length(self.source, span, cells.len())?;
        Ok(cells)
    }
}
