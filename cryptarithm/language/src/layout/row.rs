//! Rows of digits with the columns they stand in, and the sheet that collects their equations.

use itertools::Itertools;
use puzzle_core::{Error, Result, input::Source};
use unicode_width::UnicodeWidthStr;

use crate::{
    Rules,
    alphabet::{Alphabet, glyphs, is_letter},
    puzzle::check_length,
    syntax::{Cell, Condition, Expr, Kind, Layout, Relation, Skeleton, Span, Statement},
};

const TAB_STOP: usize = 8;

/// The byte at which a line starts, and its text without any comment.
pub(super) type Line<'a> = (usize, &'a str);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Plus,
    Minus,
    Times,
    Equals,
}

#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) span: Span,
    pub(super) symbol: Option<Symbol>,
    pub(super) trailing: Option<Symbol>,
    pub(crate) cells: Vec<Cell>,
    /// The columns of the first cell and of the last. There is at least one.
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Row {
    /// A row that ends in the units.
    pub(crate) fn new(cells: Vec<Cell>, span: Span) -> Self {
        Self {
            span,
            symbol: None,
            trailing: None,
            cells,
            start: 0,
            end: usize::MAX,
        }
    }

    /// The same, moved left by `places`.
    pub(crate) fn at(&self, places: usize) -> Self {
        Self {
            end: self.end - places,
            ..self.clone()
        }
    }
}

/// The lines of `span` that are not blank.
pub(super) fn lines(source: &Source, span: Span) -> impl Iterator<Item = Line<'_>> {
    let mut next = span.start;
    source.text()[span].split('\n').filter_map(move |line| {
        let start = next;
        next += line.len() + 1;
        let text = line.split('#').next().unwrap_or_default().trim_end();
        (!text.is_empty()).then_some((start, text))
    })
}

/// Whether a line is a rule across the columns.
pub fn is_rule(line: &str) -> bool {
    let strokes = || line.chars().filter(|c| !c.is_whitespace());
    let lone_operator = matches!(line.trim(), "=" | "==");
    strokes().next().is_some() && !lone_operator && strokes().all(|c| "-−–—―─━═=_‾¯".contains(c))
}

pub(super) fn is_cell(glyph: &str) -> bool {
    is_letter(glyph)
        || matches!(glyph, "*" | "?" | "∗" | "•" | "□")
        || matches!(glyph.as_bytes(), [b'0'..=b'9'])
}

/// The glyphs of a line that are not spaces: their bytes in the source, text and column.
pub(super) fn marks<'a>((start, text): Line<'a>) -> impl Iterator<Item = (Span, &'a str, usize)> {
    let mut next = 0;
    glyphs(text).filter_map(move |(at, glyph)| {
        let column = next;
        next += if glyph == "\t" {
            TAB_STOP - column % TAB_STOP
        } else {
            glyph.width().max(1)
        };
        (!glyph.trim().is_empty()).then(|| (start + at..start + at + glyph.len(), glyph, column))
    })
}

/// The glyphs of a line that are not spaces, each with the column in which a terminal shows it.
pub fn in_columns(line: &str) -> impl Iterator<Item = (&str, usize)> {
    marks((0, line)).map(|(_, glyph, column)| (glyph, column))
}

fn symbol(glyph: &str) -> Option<Symbol> {
    match glyph {
        "+" | "＋" => Some(Symbol::Plus),
        "-" | "−" | "–" => Some(Symbol::Minus),
        "×" | "·" => Some(Symbol::Times),
        "=" | "＝" => Some(Symbol::Equals),
        _ => None,
    }
}

pub(crate) struct Sheet<'a> {
    pub(super) source: &'a Source,
    conditions: Vec<Condition>,
    steps: Vec<Condition>,
    pub(super) skeleton: Option<Skeleton>,
    span: Span,
    pub(crate) alphabet: &'a mut Alphabet,
    pub(super) rules: Rules,
    /// The distance between neighbouring digits, once a row has shown it.
    pitch: Option<usize>,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(
        source: &'a Source,
        span: Span,
        alphabet: &'a mut Alphabet,
        rules: Rules,
    ) -> Self {
        Self {
            source,
            conditions: Vec::new(),
            steps: Vec::new(),
            skeleton: None,
            span,
            alphabet,
            rules,
            pitch: None,
        }
    }

    /// Reads the bytes `part` of a line. Its first `times` bytes hold a multiplication sign that
    /// looks like a digit.
    pub(super) fn row(&mut self, line: Line<'_>, part: Span, times: usize) -> Result<Row> {
        let inside = |(span, ..): &(Span, &str, usize)| {
            part.start + times <= span.start && span.end <= part.end
        };
        let mut marks = marks(line).filter(inside).collect_vec();
        let trailing = marks
            .last()
            .filter(|_| marks.len() > 1)
            .and_then(|mark| symbol(mark.1));
        marks.truncate(marks.len() - usize::from(trailing.is_some()));
        let leading = marks.first().and_then(|mark| symbol(mark.1));
        let marks = &marks[usize::from(leading.is_some())..];
        let (Some(first), Some(last)) = (marks.first(), marks.last()) else {
            return Err(self.source.error(part, "expected a row of digits here"));
        };
        let span = first.0.start..last.0.end;
        check_length(self.source, span.clone(), marks.len())?;
        self.alphabet.spell(span.clone());
        let mut cells = Vec::new();
        for (span, glyph, _) in marks {
            if !is_cell(glyph) {
                let message = format!("unexpected `{}` in a row of digits", glyph.escape_debug());
                let help = "a hidden digit is `*` or `?`, and a title starts with `#`";
                return Err(self.source.error(span.clone(), message).with_help(help));
            }
            cells.push(self.alphabet.cell(self.source, span.clone(), self.rules)?);
        }
        let columns = marks.iter().map(|mark| mark.2).collect_vec();
        for (left, right) in columns.iter().tuple_windows() {
            if *self.pitch.get_or_insert(right - left) != right - left {
                let error = self.source.error(span, "the digits are not evenly spaced");
                return Err(error.with_help("space all rows alike, and start a title with `#`"));
            }
        }
        let symbol = if times > 0 {
            Some(Symbol::Times)
        } else {
            leading
        };
        Ok(Row {
            span,
            symbol,
            trailing,
            cells,
            start: columns[0],
            end: columns[columns.len() - 1],
        })
    }

    pub(super) fn error(&self, row: &Row, message: &str) -> Error {
        self.source.error(row.span.clone(), message)
    }

    /// How many digits short of the end of `anchor` the row ends.
    pub(super) fn place(&self, row: &Row, anchor: &Row) -> Result<usize> {
        let pitch = self.pitch.unwrap_or(1);
        match anchor.end.checked_sub(row.end) {
            Some(distance) if distance % pitch == 0 => Ok(distance / pitch),
            _ => Err(self.error(row, "this row is out of line with the columns")),
        }
    }

    pub(super) fn word(&mut self, row: &Row) -> Expr {
        self.alphabet.written(&row.cells)
    }

    /// The row under the last rule.
    pub(super) fn total(&mut self, row: &Row) -> Result<Expr> {
        match row.symbol {
            None | Some(Symbol::Equals) => Ok(self.word(row)),
            Some(_) => Err(self.error(row, "the result cannot have a sign")),
        }
    }

    /// Some digits of a row, which may start with 0.
    pub(super) fn part(&mut self, cells: &[Cell]) -> Expr {
        self.alphabet.part(cells)
    }

    /// `value` moved left by `places` digits.
    pub(super) fn shifted(&self, value: Expr, places: usize) -> Expr {
        value.times(Expr::number(self.rules.base).raised_to(Expr::number(places)))
    }

    pub(super) fn require(&mut self, left: Expr, relation: Relation, right: Expr) {
        self.conditions
            .push(Condition::compare(left, relation, right, self.span.clone()));
    }

    /// Notes a step of the working, for explanations.
    pub(super) fn show(&mut self, left: Expr, relation: Relation, right: Expr) {
        self.steps
            .push(Condition::compare(left, relation, right, self.span.clone()));
    }

    /// Requires an equation, and shows it.
    pub(super) fn step(&mut self, left: Expr, right: Expr) {
        self.show(left.clone(), Relation::Equal, right.clone());
        self.equate(left, right);
    }

    pub(crate) fn finish(self, layout: Layout) -> Statement {
        let condition = Condition {
            kind: Kind::All(self.conditions),
            span: self.span,
        };
        Statement {
            steps: self.steps,
            skeleton: self.skeleton,
            ..Statement::new(condition, layout)
        }
    }

    pub(super) fn equate(&mut self, left: Expr, right: Expr) {
        self.require(left, Relation::Equal, right);
    }

    /// Keeps a row of one hidden digit from being 0, as if it started a word.
    pub(super) fn forbid_hidden_zero(&mut self, row: &Row) {
        if let [Cell::Unknown(unknown)] = row.cells[..]
            && self.alphabet.is_hidden(unknown)
        {
            self.alphabet.leading.push(unknown);
        }
    }

    /// Requires a 0 in each place of `row` but those listed, which have a row of working.
    pub(super) fn zero_except(&mut self, row: &Row, places: &[usize]) -> Result<()> {
        let may_start_with_zero = self.rules.leading_zeros || row.cells[0] == Cell::Digit(0);
        if !may_start_with_zero && !places.contains(&(row.cells.len() - 1)) {
            let error = self.error(row, "no row of the working belongs to the first digit here");
            return Err(error.with_help("a row ends in the place of its digit: check the indents"));
        }
        for (place, &cell) in row.cells.iter().rev().enumerate() {
            if !places.contains(&place) {
                let digit = self.part(&[cell]);
                self.step(digit, Expr::number(0));
            }
        }
        Ok(())
    }

    /// The digit of `row` in a place, counted from 0 at the right.
    pub(super) fn digit(&mut self, row: &Row, place: usize) -> Option<Expr> {
        let cell = *row.cells.iter().rev().nth(place)?;
        Some(self.part(&[cell]))
    }
}
