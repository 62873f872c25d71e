//! A solution as people read it: the puzzle with its digits filled in, and why each condition holds.

use itertools::Itertools;
use puzzle_core::Result;
use unicode_width::UnicodeWidthStr;

use crate::{
    Assignment, Expression, Puzzle,
    check::{Reading, primes},
    digits::symbol,
    functions::{Meaning, Predicate},
    limits::TooLarge,
    syntax::{Condition, Kind, Span, Statement},
};

impl Puzzle {
    /// Each constraint as it was written. One in columns keeps its lines.
    pub fn statements(&self) -> Vec<String> {
        let text = |statement: &Statement| {
            &self.sources[statement.source].text()[statement.condition.span.clone()]
        };
        self.statements
            .iter()
            .map(|statement| tidy(text(statement), statement.in_columns()))
            .collect()
    }

    /// The [statements](Self::statements) with the digits of `solution` filled in. Digits past 9
    /// are written A to Z.
    pub fn filled(&self, solution: &Assignment) -> Vec<String> {
        let fill = |s: &Statement| {
            tidy(
                &self.fill(s.source, &s.condition.span, solution, s.in_columns()),
                s.in_columns(),
            )
        };
        self.statements.iter().map(fill).collect()
    }

    /// For each statement, which of its alternatives and predicates hold, and why.
    pub fn reasons(&self, solution: &Assignment) -> Result<Vec<Vec<String>>> {
        let reasons = |statement: &Statement| {
            let mut reasons = Vec::new();
            self.give_reasons(
                statement.source,
                &statement.condition,
                solution,
                false,
                &mut reasons,
            )
            .map_err(|cause| self.too_large(statement.source, &statement.condition.span, cause))?;
            Ok(reasons.into_iter().dedup().collect())
        };
        self.statements.iter().map(reasons).collect()
    }

    /// An expression as it was written.
    pub fn text_of(&self, expression: &Expression) -> String {
        tidy(self.sources[expression.source].text(), false)
    }

    /// The bytes `span` of a source, on one line.
    pub fn quote(&self, source: usize, span: &Span) -> String {
        tidy(&self.sources[source].text()[span.clone()], false)
    }

    fn fill(
        &self,
        source: usize,
        span: &Span,
        solution: &Assignment,
        keep_columns: bool,
    ) -> String {
        let (text, marks) = (self.sources[source].text(), &self.alphabet.marks[source]);
        let first = marks.partition_point(|mark| mark.span.start < span.start);
        let (mut filled, mut at) = (String::new(), span.start);
        for mark in marks[first..]
            .iter()
            .take_while(|mark| mark.span.end <= span.end)
        {
            filled += &text[at..mark.span.start];
            filled.push(symbol(solution.0[mark.unknown]));
            if keep_columns && text[mark.span.clone()].width() > 1 {
                filled.push(' ');
            }
            at = mark.span.end;
        }
        filled + &text[at..span.end]
    }

    /// For a condition that holds. A plain comparison speaks for itself unless it is `optional`.
    fn give_reasons(
        &self,
        source: usize,
        condition: &Condition,
        solution: &Assignment,
        optional: bool,
        reasons: &mut Vec<String>,
    ) -> Result<(), TooLarge> {
        let reading = Reading {
            puzzle: self,
            digits: &solution.0,
        };
        match &condition.kind {
            Kind::Is(function, values, span) if let Meaning::Is(predicate) = function.meaning => {
                let Some((value, root)) = reading
                    .value(&values[0])?
                    .zip(reading.call(*function, values)?)
                else {
                    return Ok(());
                };
                let root = root.0.numer();
                let why = match predicate {
                    Predicate::Square => format!("= {root}²"),
                    Predicate::Cube if *root < 0.into() => format!("= ({root})³"),
                    Predicate::Cube => format!("= {root}³"),
                    Predicate::Triangular => format!("= {root} × {} / 2", root + 1),
                    Predicate::Prime if primes::is_proved(root) => "is prime".to_owned(),
                    Predicate::Prime => "is a probable prime (Baillie–PSW)".to_owned(),
                };
                let note = if self.rules.base == 10 {
                    ""
                } else {
                    " (decimal)"
                };
                reasons.push(format!(
                    "{} = {value} {why}{note}",
                    self.quote(source, span)
                ));
            }
            // The members of a list and the ways to read a calculation share their whole's text.
            Kind::Any(parts) | Kind::All(parts)
                if !optional
                    && parts
                        .first()
                        .is_some_and(|part| part.span == condition.span) => {}
            Kind::Compare(..) | Kind::Not(_) | Kind::Is(..) => {
                let filled = tidy(&self.fill(source, &condition.span, solution, false), false);
                reasons.extend(
                    optional.then(|| format!("{}: {filled}", self.quote(source, &condition.span))),
                );
            }
            kind => {
                let is_choice = !matches!(kind, Kind::All(_));
                for part in condition.parts() {
                    // An alternative that is too large to work out was not the one that counted.
                    if !is_choice || reading.holds(part) == Ok(true) {
                        self.give_reasons(source, part, solution, optional || is_choice, reasons)?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Drops comments and blank lines. Unless the text is in columns, it goes on one line.
fn tidy(text: &str, in_columns: bool) -> String {
    let lines = text
        .lines()
        .map(|line| line.split('#').next().unwrap_or_default().trim_end());
    if in_columns {
        lines.filter(|line| !line.is_empty()).join("\n")
    } else {
        lines.flat_map(str::split_whitespace).join(" ")
    }
}
