//! Letters and words, as the readers meet them. Two spellings are one letter if they differ only
//! in how Unicode composes them or, by default, in case or accent.

use hashbrown::HashMap;
use itertools::Itertools;
use puzzle_core::{Error, Result, input::Source};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{
    Rules, limits,
    syntax::{Cell, Expr, Span, Statement},
};

/// Capitals that look alike in the Latin, Greek and Cyrillic scripts.
const LOOKALIKES: [&str; 15] = [
    "AΑА", "BΒВ", "CС", "EΕЕ", "HΗН", "IΙІ", "KΚК", "MΜМ", "NΝ", "OΟО", "PΡР", "TΤТ", "XΧХ", "YΥУ",
    "ZΖ",
];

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
    /// The source and the bytes of each word and row.
    pub(crate) spelt: Vec<(usize, Span)>,
    /// See [`Puzzle::is_reread`](crate::Puzzle::is_reread).
    pub(crate) is_reread: bool,
    /// Once the puzzle is read, no new letter may appear.
    closed: bool,
    /// By [`Rules::letter`].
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
pub(crate) fn letter_name(glyph: &str) -> String {
    if glyph.is_ascii() {
        return glyph.to_ascii_uppercase();
    }
    let lower = glyph.nfkc().collect::<String>().to_lowercase();
    let upper: String = lower.to_uppercase().nfc().collect();
    // The usual capitals of ß and of a ligature are two letters.
    if glyphs(&upper).count() == 1 {
        upper
    } else {
        lower.replace('ß', "ẞ")
    }
}

/// A name as stored fingerprints have it.
pub fn stored_name(name: &str) -> String {
    name.replace('ẞ', "ß")
}

/// Refuses two letters of different scripts that look the same.
pub fn refuse_lookalikes(names: &[String]) -> Result<()> {
    let pair = |alike: &&str| {
        alike
            .chars()
            .filter(|c| names.contains(&c.to_string()))
            .next_tuple()
    };
    let Some((first, second)) = LOOKALIKES.iter().find_map(pair) else {
        return Ok(());
    };
    let [first, second] = [first, second].map(|letter| match letter {
        'A'..='Z' => format!("the Latin {letter}"),
        'Α'..='Ω' => format!("the Greek {letter}"),
        _ => format!("the Cyrillic {letter}"),
    });
    let error = Error::new(format!("{first} and {second} could be one letter, or two"));
    Err(error.with_help("type one letter in one script; or give --as-written for the latter"))
}

impl Rules {
    /// What all spellings of a letter have in common. Marks in scripts other than Latin and
    /// Greek make letters of their own, as in Й.
    pub fn letter(&self, glyph: &str) -> String {
        let name = self.accented(glyph);
        if self.accent_sensitive || name.nfd().next() > Some('\u{3ff}') {
            return name;
        }
        name.nfd().filter(|&c| !is_combining_mark(c)).collect()
    }

    fn accented(&self, glyph: &str) -> String {
        if self.case_sensitive {
            glyph.nfkc().collect()
        } else {
            letter_name(glyph)
        }
    }
}

impl Alphabet {
    /// Reads the digit, letter or hidden digit at `span`.
    pub(crate) fn cell(&mut self, source: &Source, span: Span, rules: Rules) -> Result<Cell> {
        let (glyph, base) = (&source.text()[span.clone()], rules.base);
        if let Ok(digit) = glyph.parse::<u8>() {
            if digit >= base {
                return Err(source.error(span, format!("{digit} is not a digit in base {base}")));
            }
            return Ok(Cell::Digit(digit));
        }
        let name = if is_letter(glyph) {
            rules.accented(glyph)
        } else {
            self.hidden += 1;
            format!("?{}", self.hidden)
        };
        let letter = rules.letter(&name);
        let unknown = match self.index.get(&letter) {
            // A letter keeps its accent unless it is also written otherwise.
            Some(&unknown) if self.names[unknown] != name && !self.closed => {
                self.names[unknown] = letter;
                unknown
            }
            Some(&unknown) => unknown,
            None if self.closed => {
                return Err(source.error(span, format!("`{glyph}` is not a letter of the puzzle")));
            }
            None if self.names.len() == limits::UNKNOWNS => {
                return Err(limits::past(
                    source,
                    span,
                    limits::UNKNOWNS,
                    "letters and hidden digits",
                ));
            }
            None => {
                self.index.insert(letter, self.names.len());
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

    /// Notes where a word or row is written, in the source that is being read.
    pub(crate) fn spell(&mut self, span: Span) {
        self.spelt.push((self.marks.len() - 1, span));
    }

    pub(crate) fn find(&self, glyph: &str, rules: Rules) -> Option<usize> {
        self.index.get(&rules.letter(glyph)).copied()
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
