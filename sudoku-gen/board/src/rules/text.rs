//! Rules as they are written after a grid, and as they are worded for a reader.

use std::fmt;

use itertools::Itertools;

use super::{Kind, Layout, Number, Rule, Rules, Variant};
use crate::BoxShape;
use crate::grid::cell_name;

impl Rule {
    /// Its text form, such as `cage 15 r1c1 r1c2`.
    pub fn text(&self, shape: BoxShape) -> String {
        let cells = match self.kind.spec().layout {
            Layout::Lane => &self.cells[..2],
            _ => &self.cells,
        };
        let mut words = vec![self.kind.name().to_owned()];
        words.extend(self.numbers.iter().map(u32::to_string));
        words.extend(cells.iter().map(|&cell| cell_name(shape, cell)));
        words.join(" ")
    }
}

impl Rules {
    /// The names and the English of all the sentences that [`sentences`](Self::sentences) may name.
    pub fn wordings() -> impl Iterator<Item = (String, &'static str)> {
        let general = [
            (
                "sudoku",
                "Each row, column and box holds each digit from 1 to {side}.",
            ),
            (
                "latin",
                "Each row and column holds each digit from 1 to {side}.",
            ),
            (
                "jigsaw",
                "Each row, column and region holds each digit from 1 to {side}.",
            ),
            (
                "number",
                "A number on a dot or a whisper takes the place of the usual one.",
            ),
        ];
        let kinds = Kind::all().map(|kind| (kind.name(), kind.spec().wording));
        let all = general.into_iter().chain(kinds);
        all.map(|(name, wording)| (format!("{name}-rule"), wording))
    }

    /// Its sentences. `wording` gives the text for a name, and this fills in the blanks.
    pub fn sentences(&self, shape: BoxShape, wording: impl Fn(&str) -> String) -> Vec<String> {
        let first = match (self.regions.is_empty(), shape.has_boxes()) {
            (true, true) => "sudoku",
            (true, false) => "latin",
            (false, _) => "jigsaw",
        };
        let is_unusual = |rule: &Rule| {
            let has_usual = rule.kind.spec().number.usual(shape) > 0;
            has_usual && !rule.numbers.is_empty() && rule.kind != Kind::Arrow
        };
        let last = self.list.iter().any(is_unusual).then_some("number");
        let sentence = |name: &str| {
            let text = wording(&format!("{name}-rule"));
            let text = text.replace("{side}", &shape.side().to_string());
            text.replace("{usual}", &Number::UsuallyHalf.usual(shape).to_string())
        };
        let names = [first].into_iter().chain(self.kinds().map(Kind::name));
        names.chain(last).map(sentence).collect()
    }

    /// Its sentences in English.
    pub fn english(&self, shape: BoxShape) -> Vec<String> {
        self.sentences(shape, |name| {
            let found = Self::wordings().find(|own| own.0 == name);
            found.map_or("", |own| own.1).to_owned()
        })
    }

    /// Writes what follows the grid on a puzzle's line.
    pub(crate) fn write(&self, shape: BoxShape, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.regions.is_empty() {
            let is_assumed = self.assumed.contains(&Variant::Jigsaw);
            let letters = self.regions.iter().map(|&region| char::from(b'A' + region));
            let name = if is_assumed { "" } else { " jigsaw" };
            write!(f, "{name} {}", String::from_iter(letters))?;
        }
        let cages = self.of_kind(Kind::Cage);
        let is_numbered = self.assumed.contains(&Variant::Killer)
            && shape.has_boxes()
            && cages.clone().all(|cage| cage.number(shape) > 0)
            && cages.clone().flat_map(|cage| &cage.cells).all_unique();
        if is_numbered && self.has(Kind::Cage) {
            // JSudoku's form: each cell has 256 times its cage's sum, plus a number for the cage.
            let mut codes = Vec::from_iter(0..shape.cells() as u32);
            for cage in cages {
                let code = 256 * cage.number(shape) + cage.cells[0] as u32;
                cage.cells.iter().for_each(|&cell| codes[cell] = code);
            }
            let has_diagonals = self.has(Kind::Falling) && self.has(Kind::Rising);
            let flag = if has_diagonals { "d" } else { "" };
            write!(f, " {shape}:{flag}:k:{}:", codes.iter().format(":"))?;
        }
        let silent = self.assumed.iter().filter(|variant| variant.is_unwritten());
        let is_said = |rule: &&Rule| match rule.kind {
            Kind::Cage => is_numbered,
            kind => (silent.clone()).any(|variant| variant.kinds().contains(&kind)),
        };
        let mut others = self.list.iter().filter(|rule| !is_said(rule));
        others.try_for_each(|rule| write!(f, " {}", rule.text(shape)))
    }
}
