//! The `colour` lines, which give letters a meaning in drawings.

use std::collections::BTreeMap;

use itertools::Itertools;
use puzzle_core::Result;
use puzzle_core::grid::Grid;

use super::heading::{Words, keyword};
use crate::puzzle::MAX_COLOURS;
use crate::render::piece_colour;
use crate::{Mark, Puzzle};

const NAMED: [(&str, u32); 10] = [
    ("black", 0x202020),
    ("white", 0xf5f5f5),
    ("grey", 0x909090),
    ("gray", 0x909090),
    ("red", 0xd83030),
    ("orange", 0xf09020),
    ("yellow", 0xf0d830),
    ("green", 0x30a848),
    ("blue", 0x3060d8),
    ("purple", 0x9040c0),
];

#[derive(Default)]
pub(super) struct Colours<'a> {
    pub grid: Grid,
    palette: Vec<[u8; 3]>,
    /// For each letter, its colour and whether it draws an optional cell.
    letters: BTreeMap<char, Mark>,
    /// For each colour, the letters of the target's colours that it may lie on.
    lies_on: Vec<Vec<&'a str>>,
}

impl<'a> Colours<'a> {
    /// Reads `LETTER [NAME | RRGGBB] [optional LETTER] [on LETTER... | on none]`.
    pub fn declare(&mut self, words: &mut Words<'a>) -> Result<()> {
        let own = words.expect("the letter that draws this colour")?;
        if self.palette.len() == MAX_COLOURS {
            return Err(words.error(own, format!("past the limit of {MAX_COLOURS} colours")));
        }
        let colour = self.palette.len() as u8 + 1;
        self.add_letter(words, own, Mark::new(colour, false))?;
        let (mut shade, mut lies_on) = (piece_colour(self.palette.len()), vec![own]);
        while let Some(word) = words.next() {
            match keyword(word).as_str() {
                "optional" => {
                    let letter = words.expect("the letter for an optional cell of this colour")?;
                    self.add_letter(words, letter, Mark::new(colour, true))?;
                }
                "on" => {
                    lies_on = vec![words.expect("the letters of colours, or `none`")?];
                    lies_on.extend(std::iter::from_fn(|| words.next()));
                    lies_on.retain(|word| keyword(word) != "none");
                }
                name => {
                    shade = rgb(name).ok_or_else(|| {
                        let names = NAMED.iter().map(|(name, _)| name).join(", ");
                        words
                            .error(word, "expected a colour, `optional` or `on`")
                            .with_help(format!(
                                "a colour is six hexadecimal digits, or one of {names}"
                            ))
                    })?;
                }
            }
        }
        self.palette.push(shade);
        self.lies_on.push(lies_on);
        Ok(())
    }

    fn add_letter(&mut self, words: &Words, word: &str, meaning: Mark) -> Result<()> {
        let letter = word
            .chars()
            .exactly_one()
            .ok()
            .filter(|letter| letter.is_alphanumeric());
        let letter = letter.ok_or_else(|| {
            words.error(word, "expected one letter or digit, as in `colour r red`")
        })?;
        if self.grid.is_notation(letter) {
            return Err(words.error(word, "this letter draws a triangle that points down"));
        }
        match self.letters.insert(letter, meaning) {
            Some(_) => Err(words.error(word, "this letter already has a meaning")),
            None => Ok(()),
        }
    }

    /// Makes a letter draw a plain optional cell.
    pub fn declare_optional(&mut self, words: &Words, word: &str) -> Result<()> {
        self.add_letter(words, word, Mark::new(0, true))
    }

    /// The colour of the cell that a character draws, and whether that cell is optional.
    pub fn cell(&self, symbol: char) -> Option<Mark> {
        match symbol {
            '#' => Some(Mark::default()),
            '+' => Some(Mark::new(0, true)),
            _ => self.letters.get(&symbol).copied(),
        }
    }

    /// Whether every character of `line` could be part of a drawing.
    pub fn could_be_row(&self, line: &str) -> bool {
        let is_known = |c: char| self.grid.is_notation(c) || self.cell(c).is_some();
        line.chars().all(|c| c.is_whitespace() || is_known(c))
    }

    pub fn paint(self, puzzle: Puzzle, words: &Words) -> Result<Puzzle> {
        let mut pairs = Vec::new();
        for (colour, letters) in (1..).zip(&self.lies_on) {
            for &word in letters {
                let known = word
                    .chars()
                    .exactly_one()
                    .ok()
                    .and_then(|letter| self.letters.get(&letter));
                let under =
                    known.ok_or_else(|| words.error(word, "no `colour` line has this letter"))?;
                pairs.push((colour, under.colour));
            }
        }
        Ok(puzzle.with_colours(self.palette, pairs))
    }
}

fn rgb(word: &str) -> Option<[u8; 3]> {
    let digits = word.strip_prefix('#').unwrap_or(word);
    let is_hex = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let [_, red, green, blue] = match is_hex {
        true => u32::from_str_radix(digits, 16).ok()?,
        false => NAMED.iter().find(|(name, _)| *name == word)?.1,
    }
    .to_be_bytes();
    Some([red, green, blue])
}
