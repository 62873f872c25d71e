//! The `cells` lines, which name optional cells in groups, and the `skip` lines.

use itertools::Itertools;
use puzzle_core::grid::Cell;
use puzzle_core::{Result, counted};

use super::colours::Colours;
use super::heading::Words;
use crate::{CellGroup, Puzzle};

/// The letters that the writer gives the groups. No keyword or colour is spelt with them.
pub(super) const LETTERS: [char; 8] = ['m', 'd', 'w', 'y', 'q', 'j', 'z', 'b'];

#[derive(Default)]
pub(super) struct Names<'a> {
    /// For each group its letter, its name, and the names of its cells.
    groups: Vec<(&'a str, &'a str, Vec<&'a str>)>,
    skipped: Vec<Vec<&'a str>>,
}

impl<'a> Names<'a> {
    /// Reads `LETTER GROUP [NAME...]`.
    pub fn declare(&mut self, words: &mut Words<'a>, colours: &mut Colours) -> Result<()> {
        let letter = words.expect("the letter that draws these cells")?;
        if self.groups.len() == LETTERS.len() {
            let message = format!("past the limit of {} groups of cells", LETTERS.len());
            return Err(words.error(letter, message));
        }
        colours.declare_optional(words, letter)?;
        let name = words.expect("the name of the group, as in `cells m month Jan Feb Mar`")?;
        if self
            .groups
            .iter()
            .any(|group| group.1.eq_ignore_ascii_case(name))
        {
            return Err(words.error(name, "another group has this name"));
        }
        let cells = std::iter::from_fn(|| words.next()).collect_vec();
        if let Some(word) = cells
            .iter()
            .chain([&name])
            .find(|it| it.contains(char::is_control))
        {
            return Err(words.error(word, "a name holds no control character"));
        }
        self.groups.push((letter, name, cells));
        Ok(())
    }

    /// Reads `NAME...`.
    pub fn skip(&mut self, words: &mut Words<'a>) -> Result<()> {
        let first = words.expect("the names of cells, as in `skip Feb 30`")?;
        let rest = std::iter::from_fn(|| words.next());
        self.skipped.push([first].into_iter().chain(rest).collect());
        Ok(())
    }

    /// Gives the names to the target's cells, which were drawn with these `symbols`.
    pub fn give(self, puzzle: Puzzle, symbols: &[char], words: &Words) -> Result<Puzzle> {
        let mut groups = Vec::new();
        for (letter, name, names) in self.groups {
            let places = symbols.iter().positions(|&it| letter.starts_with(it));
            let cells = places
                .map(|place| puzzle.target().cells()[place])
                .collect_vec();
            if cells.is_empty() || ![0, cells.len()].contains(&names.len()) {
                let cells = counted(cells.len(), "cell", "cells");
                let names = counted(names.len(), "name", "names");
                let message =
                    format!("the target has {cells} with this letter, and the line {names}");
                return Err(words.error(letter, message));
            }
            let named = |(at, cell): (usize, Cell)| {
                (
                    cell,
                    names
                        .get(at)
                        .map_or_else(|| (at + 1).to_string(), |&it| it.to_owned()),
                )
            };
            let cells = cells.into_iter().enumerate().map(named).collect();
            groups.push(CellGroup {
                name: name.to_owned(),
                cells,
            });
        }
        let named = groups.iter().flat_map(|group| &group.cells);
        let by_name = named
            .map(|(cell, name)| (name.to_lowercase(), *cell))
            .into_group_map();
        let cell = |&word: &&str| match by_name.get(&word.to_lowercase()).map(Vec::as_slice) {
            Some(&[cell]) => Ok(cell),
            Some(_) => Err(words.error(word, "several cells have this name")),
            None => Err(words.error(word, "no cell has this name")),
        };
        let skipped = self
            .skipped
            .iter()
            .map(|names| names.iter().map(cell).collect());
        Ok(puzzle.with_cell_groups(groups, skipped.collect::<Result<_>>()?))
    }
}
