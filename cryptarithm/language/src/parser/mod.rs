//! Tokens to conditions, by recursive descent.
//!
//! A parenthesis may open a number or a condition, so every level returns either, and the level
//! that needs one kind says so. That also settles the keywords: `and`, `is` and `mod` are read
//! only after an operand, and `not` only before one, where a word could not stand.

mod number;
mod one_line;
mod operand;
mod phrase;

use puzzle_core::{Error, Result, input::Source};

use crate::{
    Rules,
    alphabet::Alphabet,
    functions::Function,
    lexer::{self, Token},
    limits,
    syntax::{Condition, Expr, Kind, Layout, Operator, Relation, Sign, Span, Statement},
};

/// Words that stand for a sign after an operand.
const KEYWORDS: [(&str, Token); 8] = [
    ("and", Token::And),
    ("or", Token::Or),
    ("x", Token::Operator(Operator::Times)),
    ("times", Token::Operator(Operator::Times)),
    ("mod", Token::Operator(Operator::Modulo)),
    ("plus", Token::Sign(Sign::Plus)),
    ("minus", Token::Sign(Sign::Minus)),
    ("equals", Token::Relation(Relation::Equal)),
];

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
        let mut tokens = lexer::tokens(source, span)?;
        alphabet.is_reread |=
            !rules.as_written && lexer::split_factorials(source.text(), &mut tokens);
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

    /// The next token, where an operand has just ended.
    fn infix(&self) -> Token {
        let keyword = KEYWORDS.iter().find(|keyword| self.at_keyword(keyword.0));
        keyword.map_or(self.peek().0, |keyword| keyword.1)
    }

    fn is_operand(&self, index: usize) -> bool {
        matches!(
            self.tokens.get(index),
            Some((
                Token::Word | Token::Number | Token::Decimal | Token::Open | Token::Root(_),
                _
            ))
        )
    }

    fn span_from(&self, start: usize) -> Span {
        start..self.tokens[self.at - 1].1.end
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Result<Spanned>) -> Result<Spanned> {
        if self.nesting == limits::NESTING {
            let span = self.tokens[self.at - 1].1.clone();
            return Err(limits::past(
                self.source,
                span,
                limits::NESTING,
                "levels of nesting",
            ));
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
        self.joined(Token::Or, Kind::Any, |parser| {
            parser.joined(Token::And, Kind::All, Self::negation)
        })
    }

    fn joined(
        &mut self,
        sign: Token,
        join: fn(Vec<Condition>) -> Kind,
        part: fn(&mut Self) -> Result<Spanned>,
    ) -> Result<Spanned> {
        let first = part(self)?;
        if self.infix() != sign {
            return Ok(first);
        }
        let start = first.1.start;
        let mut parts = vec![self.condition(first)?];
        while self.infix() == sign {
            self.take();
            self.whole = false;
            let next = part(self)?;
            parts.push(self.condition(next)?);
        }
        Ok((Item::Condition(join(parts)), self.span_from(start)))
    }

    fn negation(&mut self) -> Result<Spanned> {
        let after = self.at + 1 + usize::from(self.tokens[self.at].0 == Token::Newline);
        let is_sign = matches!(self.peek().0, Token::Not | Token::Factorial);
        if !(is_sign || self.at_keyword("not") && self.is_operand(after)) {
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
        if self.skip("is") {
            return self.description(first);
        }
        let mut rest = Vec::new();
        while let Token::Relation(relation) = self.infix() {
            self.take();
            self.whole = true;
            let side = self.sum()?;
            rest.push((relation, self.number(side)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        let span = self.span_from(first.1.start);
        let first = self.number(first)?;
        let lefts = [&first].into_iter().chain(rest.iter().map(|link| &link.1));
        // One inexact root spoils an equation anyway, but two may cancel.
        if lefts.zip(&rest).any(|(left, (relation, right))| {
            left.roots() + right.roots() > usize::from(*relation == Relation::Equal)
        }) {
            let readings = ["about any root", "about exact roots only"];
            self.rules.doubt(
                self.source,
                &self.source.text()[span.clone()],
                readings,
                "raise both sides to a power, or round down with `isqrt`",
            )?;
        }
        Ok((Item::Condition(Kind::Compare(first, rest)), span))
    }

    fn sum(&mut self) -> Result<Spanned> {
        let first = self.product()?;
        let mut terms = Vec::new();
        while let Token::Sign(sign) = self.infix() {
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
            let operator = match self.infix() {
                Token::Operator(operator) => {
                    self.take();
                    operator
                }
                // `7(AB)`, `(A + B)(C + D)` and `2√A`. In `6/2(A)` it is not clear what divides.
                Token::Open | Token::Root(_)
                    if matches!(self.tokens[self.at - 1].0, Token::Number | Token::Close)
                        && self.tokens[self.at].0 != Token::Newline =>
                {
                    if matches!(rest.last(), Some((operator, _)) if *operator != Operator::Times) {
                        let error = self.source.error(
                            self.peek().1,
                            "this could multiply the divisor, or the quotient",
                        );
                        return Err(error.with_help("write `*`, and parentheses around a divisor"));
                    }
                    Operator::Times
                }
                _ => break,
            };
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
        if self.tokens[self.at].0 == Token::Factorial {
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
