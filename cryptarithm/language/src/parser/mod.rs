//! Tokens to conditions, by recursive descent.
//!
//! A parenthesis may open a number or a condition, so every level returns either, and the level
//! that needs one kind says so. That also settles the keywords: `and`, `or` and `mod` are read
//! only after an operand, and `not` only before one, where a word could not stand.

mod one_line;
mod operand;

use puzzle_core::{Error, Result, input::Source};

use crate::{
    Rules,
    alphabet::Alphabet,
    functions::Function,
    lexer::{self, Token},
    limits,
    syntax::{Condition, Expr, Kind, Layout, Operator, Relation, Sign, Span, Statement},
};

enum Item {
    Number(Expr),
    Condition(Kind),
}

type Spanned = (Item, Span);

pub(crate) struct Parser<'a> {
    source: &'a Source,
    alphabet: &'a mut Alphabet,
    rules: Rules,
    tokens: Vec<(Token, Span)>,
    at: usize,
    nesting: usize,
    parentheses: usize,
    /// Whether the statement could end here. Then a minus on the next line starts a new one.
    whole: bool,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(
        source: &'a Source,
        span: Span,
        alphabet: &'a mut Alphabet,
        rules: Rules,
    ) -> Result<Self> {
        let tokens = lexer::tokens(source, span)?;
        Ok(Self {
            source,
            alphabet,
            rules,
            tokens,
            at: 0,
            nesting: 0,
            parentheses: 0,
            whole: false,
        })
    }

    pub(crate) fn statements(mut self, chains: bool) -> Result<Vec<Statement>> {
        let mut statements = Vec::new();
        loop {
            match self.tokens[self.at].0 {
                Token::End => return Ok(statements),
                Token::Newline | Token::Semicolon | Token::Comma => self.at += 1,
                _ => {
                    self.whole = false;
                    if let Some(calculation) = self.one_line(chains)? {
                        statements.push(calculation);
                        continue;
                    }
                    let item = self.any()?;
                    self.expect_end()?;
                    statements.push(Statement::new(self.condition(item)?, Layout::Formula));
                }
            }
        }
    }

    pub(crate) fn expression(mut self) -> Result<Expr> {
        let item = self.any()?;
        match self.peek() {
            (Token::End, _) => self.number(item),
            (_, span) => Err(self.source.error(span, "expected an operator")),
        }
    }

    fn expect_end(&self) -> Result<()> {
        let (token, span) = self.tokens[self.at].clone();
        match token {
            Token::Comma if self.is_thousands_separator() => Err(self.thousands_error(span)),
            Token::End | Token::Newline | Token::Semicolon | Token::Comma => Ok(()),
            Token::Close => Err(self.source.error(span, "this `)` has no `(` to close")),
            _ => Err(self.source.error(span, "expected an operator").with_help(
                "write a product with `*`, separate constraints with `;`, and start a title with `#`",
            )),
        }
    }

    fn is_thousands_separator(&self) -> bool {
        matches!(&self.tokens[self.at - 1..], [(Token::Number, before), _, (Token::Number, after), ..]
            if after.len() == 3 && before.end + 1 == after.start)
    }

    fn thousands_error(&self, span: Span) -> Error {
        self.source
            .error(span, "a comma inside a number")
            .with_help("write 1000, not 1,000")
    }

    /// The next token that is not a line break.
    fn peek(&self) -> (Token, Span) {
        self.tokens[self.at + usize::from(self.tokens[self.at].0 == Token::Newline)].clone()
    }

    fn take(&mut self) -> (Token, Span) {
        let next = self.peek();
        if next.0 != Token::End {
            self.at += 1 + usize::from(self.tokens[self.at].0 == Token::Newline);
        }
        next
    }

    /// Whether a line break comes next that may end the statement.
    fn at_line_end(&self) -> bool {
        self.tokens[self.at].0 == Token::Newline && self.parentheses == 0
    }

    /// Whether the next token is `keyword`. At the start of a line a word could stand too, so
    /// there it is a keyword only before an operand.
    fn at_keyword(&self, keyword: &str) -> bool {
        let (token, span) = self.peek();
        token == Token::Word
            && self.source.text()[span].eq_ignore_ascii_case(keyword)
            && (!self.at_line_end() || self.is_operand(self.at + 2))
    }

    fn is_operand(&self, index: usize) -> bool {
        matches!(
            self.tokens.get(index),
            Some((
                Token::Word | Token::Number | Token::Open | Token::Root(_),
                _
            ))
        )
    }

    fn span_from(&self, start: usize) -> Span {
        start..self.tokens[self.at - 1].1.end
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Result<Spanned>) -> Result<Spanned> {
        if self.nesting == limits::NESTING {
            let message = format!("nested past the limit of {} levels", limits::NESTING);
            return Err(self
                .source
                .error(self.tokens[self.at - 1].1.clone(), message));
        }
        self.nesting += 1;
        let item = parse(self);
        self.nesting -= 1;
        item
    }

    fn number(&self, (item, span): Spanned) -> Result<Expr> {
        match item {
            Item::Number(expr) => Ok(expr),
            Item::Condition(_) => Err(self
                .source
                .error(span, "expected a number, not a condition")),
        }
    }

    fn condition(&self, (item, span): Spanned) -> Result<Condition> {
        match item {
            Item::Condition(kind) => Ok(Condition { kind, span }),
            Item::Number(_) => Err(self.source.error(span, "this is a number, not a condition").with_help(
                "compare it, as in `A + B = C`; put a constraint in quotes, and start a title with `#`",
            )),
        }
    }

    fn any(&mut self) -> Result<Spanned> {
        self.joined("or", Kind::Any, |parser| {
            parser.joined("and", Kind::All, Self::negation)
        })
    }

    fn joined(
        &mut self,
        keyword: &str,
        join: fn(Vec<Condition>) -> Kind,
        part: fn(&mut Self) -> Result<Spanned>,
    ) -> Result<Spanned> {
        let first = part(self)?;
        if !self.at_keyword(keyword) {
            return Ok(first);
        }
        let start = first.1.start;
        let mut parts = vec![self.condition(first)?];
        while self.at_keyword(keyword) {
            self.take();
            self.whole = false;
            let next = part(self)?;
            parts.push(self.condition(next)?);
        }
        Ok((Item::Condition(join(parts)), self.span_from(start)))
    }

    fn negation(&mut self) -> Result<Spanned> {
        let after = self.at + 1 + usize::from(self.tokens[self.at].0 == Token::Newline);
        if !(self.at_keyword("not") && self.is_operand(after)) {
            return self.comparison();
        }
        let start = self.take().1.start;
        let inner = self.nested(Self::negation)?;
        let kind = Kind::Not(Box::new(self.condition(inner)?));
        Ok((Item::Condition(kind), self.span_from(start)))
    }

    fn comparison(&mut self) -> Result<Spanned> {
        let first = self.sum()?;
        if !self.at_line_end() && (self.at_keyword("in") || self.at_keyword("not")) {
            return self.membership(first);
        }
        let mut rest = Vec::new();
        while let Token::Relation(relation) = self.peek().0 {
            self.take();
            self.whole = true;
            let side = self.sum()?;
            rest.push((relation, self.number(side)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        let span = self.span_from(first.1.start);
        Ok((
            Item::Condition(Kind::Compare(self.number(first)?, rest)),
            span,
        ))
    }

    /// `in (…)` or `not in (…)`, after `value`.
    fn membership(&mut self, value: Spanned) -> Result<Spanned> {
        let is_denied = self.at_keyword("not") && self.take().0 == Token::Word;
        let (is_in, word, (token, open)) = (self.at_keyword("in"), self.take().1, self.take());
        if !is_in || token != Token::Open {
            return Err(self
                .source
                .error(word, "expected `in` and a list, as in `A in (2, 3, 5)`"));
        }
        let (members, span) = (self.arguments(open)?, self.span_from(value.1.start));
        let (value, relation) = (
            self.number(value)?,
            if is_denied {
                Relation::Unequal
            } else {
                Relation::Equal
            },
        );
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
        Ok((
            Item::Condition(if is_denied {
                Kind::All(parts)
            } else {
                Kind::Any(parts)
            }),
            span,
        ))
    }

    fn sum(&mut self) -> Result<Spanned> {
        let first = self.product()?;
        let mut terms = Vec::new();
        while let Token::Sign(sign) = self.peek().0 {
            if sign == Sign::Minus && self.whole && self.at_line_end() {
                break;
            }
            self.take();
            let term = self.product()?;
            terms.push((sign, self.number(term)?));
        }
        if terms.is_empty() {
            return Ok(first);
        }
        let span = self.span_from(first.1.start);
        terms.insert(0, (Sign::Plus, self.number(first)?));
        Ok((Item::Number(Expr::Sum(terms)), span))
    }

    fn product(&mut self) -> Result<Spanned> {
        let first = self.signed()?;
        let mut rest = Vec::new();
        loop {
            let operator = match self.peek().0 {
                Token::Operator(operator) => operator,
                _ if self.at_keyword("x") => Operator::Times,
                _ if self.at_keyword("mod") => Operator::Modulo,
                _ => break,
            };
            self.take();
            let factor = self.signed()?;
            rest.push((operator, self.number(factor)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        let span = self.span_from(first.1.start);
        Ok((
            Item::Number(Expr::Product(Box::new(self.number(first)?), rest)),
            span,
        ))
    }

    fn signed(&mut self) -> Result<Spanned> {
        if self.peek().0 != Token::Sign(Sign::Minus) {
            return self.power();
        }
        let start = self.take().1.start;
        let inner = self.nested(Self::signed)?;
        let negated = Expr::Sum(vec![(Sign::Minus, self.number(inner)?)]);
        Ok((Item::Number(negated), self.span_from(start)))
    }

    fn power(&mut self) -> Result<Spanned> {
        let mut base = self.operand()?;
        if self.peek().0 == Token::Factorial {
            let span = base.1.start..self.take().1.end;
            base = (
                Item::Number(Expr::Call(
                    Function::of("factorial"),
                    vec![self.number(base)?],
                )),
                span,
            );
        }
        let exponent = match self.peek() {
            (Token::Superscript, span) => {
                self.take();
                Expr::Number(self.literal(span)?)
            }
            (Token::Power, _) => {
                self.take();
                let exponent = self.nested(Self::signed)?;
                self.number(exponent)?
            }
            _ => return Ok(base),
        };
        let span = self.span_from(base.1.start);
        let power = self.number(base)?.raised_to(exponent);
        Ok((Item::Number(power), span))
    }
}
