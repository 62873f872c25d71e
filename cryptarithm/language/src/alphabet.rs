//! Letters and words, as the readers meet them. Two spellings are one letter if they differ only
//! in how Unicode composes them or, by default, in case.

use hashbrown::HashMap;
use puzzle_core::{Result, input::Source};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{
    limits,
    syntax::{Cell, Expr, Span, Statement},
};

/// Where an unknown is written, so that its digit can be filled in.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) span: Span,
    pub(crate) unknown: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Alphabet {
    /// Hidden digits are named `?1`, `?2`, … in reading order.
    pub(crate) names: Vec<String>,
    pub(crate) words: Vec<Vec<Cell>>,
    /// The marks of each source, in order.
    pub(crate) marks: Vec<Vec<Mark>>,
    /// Unknowns that start a written word of two or more digits.
    pub(crate) leading: Vec<usize>,
    pub(crate) case_sensitive: bool,
    /// Once the puzzle is read, no new letter may appear.
    closed: bool,
    index: HashMap<String, usize>,
    hidden: usize,
}

/// The characters of `text` with their accents attached, and the byte at which each starts.
pub fn glyphs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let mut rest = text[start..].char_indices();
        rest.next()?;
        let next = rest.find(|&(_, c)| !is_combining_mark(c));
        let (at, end) = (start, next.map_or(text.len(), |(length, _)| start + length));
        start = end;
        Some((at, &text[at..end]))
    })
}

/// Whether one of the [`glyphs`] is a letter, of any script.
pub fn is_letter(glyph: &str) -> bool {
    glyph.starts_with(char::is_alphabetic)
}

/// The name of a letter: its capital, if it has one.
pub fn letter_name(glyph: &str) -> String {
    if glyph.is_ascii() {
        return glyph.to_ascii_uppercase();
    }
    let lower = glyph.nfkc().collect::<String>().to_lowercase();
    let upper: String = lower.to_uppercase().nfc().collect();
    // The capital of ß is SS, which is two letters.
    if glyphs(&upper).count() == 1 {
        upper
    } else {
        lower
    }
}

impl Alphabet {
    /// Reads the digit, letter or hidden digit at `span`.
    pub(crate) fn cell(&mut self, source: &Source, span: Span, base: u8) -> Result<Cell> {
        let glyph = &source.text()[span.clone()];
        if let Ok(digit) = glyph.parse::<u8>() {
            if digit >= base {
                return Err(source.error(span, format!("{digit} is not a digit in base {base}")));
            }
            return Ok(Cell::Digit(digit));
        }
        let name = if is_letter(glyph) {
            self.name(glyph)
        } else {
            self.hidden += 1;
            format!("?{}", self.hidden)
        };
        let unknown = match self.index.get(&name) {
            Some(&unknown) => unknown,
            None if self.closed => {
                return Err(source.error(span, format!("`{glyph}` is not a letter of the puzzle")));
            }
            None if self.names.len() == limits::UNKNOWNS => {
                let limit = limits::UNKNOWNS;
                let message = format!("past the limit of {limit} letters and hidden digits");
                return Err(source.error(span, message));
            }
            None => {
                self.index.insert(name.clone(), self.names.len());
                self.names.push(name);
                self.names.len() - 1
            }
        };
        if let Some(marks) = self.marks.last_mut() {
            marks.push(Mark { span, unknown });
        }
        Ok(Cell::Unknown(unknown))
    }

    /// A word as it is written, to which the rule on leading zeros applies.
    pub(crate) fn written(&mut self, cells: &[Cell]) -> Expr {
        if let [Cell::Unknown(first), _, ..] = cells {
            self.leading.push(*first);
        }
        self.part(cells)
    }

    /// Some digits of a written word, which may start with 0.
    pub(crate) fn part(&mut self, cells: &[Cell]) -> Expr {
        self.words.push(cells.to_vec());
        Expr::Word(self.words.len() - 1)
    }

    fn name(&self, glyph: &str) -> String {
        if self.case_sensitive {
            glyph.nfkc().collect()
        } else {
            letter_name(glyph)
        }
    }

    pub(crate) fn find(&self, glyph: &str) -> Option<usize> {
        self.index.get(&self.name(glyph)).copied()
    }

    pub(crate) fn is_hidden(&self, unknown: usize) -> bool {
        self.names[unknown].starts_with('?')
    }

    /// Renumbers the unknowns: letters in alphabetical order, then hidden digits.
    pub(crate) fn close(&mut self, statements: &mut [Statement]) {
        let mut order: Vec<usize> = (0..self.names.len()).collect();
        order.sort_by_cached_key(|&old| {
            let hidden = self.is_hidden(old);
            (
                hidden,
                (!hidden).then(|| self.names[old].nfd().collect::<String>()),
            )
        });
        let mut new = vec![0; order.len()];
        for (rank, &old) in order.iter().enumerate() {
            new[old] = rank;
        }
        self.names = order.iter().map(|&old| self.names[old].clone()).collect();
        let skeletons = statements
            .iter_mut()
            .flat_map(|statement| &mut statement.skeleton)
            .flat_map(|skeleton| {
                let rows = skeleton.rows.iter_mut().map(|row| &mut row.cells);
                rows.chain([&mut skeleton.factor, &mut skeleton.multiplier])
            });
        for cell in self.words.iter_mut().chain(skeletons).flatten() {
            *cell = cell.unknown().map_or(*cell, |old| Cell::Unknown(new[old]));
        }
        let marks = self
            .marks
            .iter_mut()
            .flatten()
            .map(|mark| &mut mark.unknown);
        let uses = marks
            .chain(&mut self.leading)
            .chain(self.index.values_mut());
        uses.for_each(|unknown| *unknown = new[*unknown]);
        self.closed = true;
    }
}
