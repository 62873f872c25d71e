//! The layers of a packing side by side, as in a puzzle file.

use std::fmt;

use anstyle::{RgbColor, Style};
use itertools::Itertools;

use super::{Labels, piece_colour};
use crate::{Packing, PartialPacking, Puzzle};

/// Layers that would pass this column start a new band.
const WIDTH: usize = 100;

/// Shows a packing in whole lines, with ANSI colours unless it is formatted by `{:#}`.
/// An empty optional cell is `+`.
#[derive(Clone, Copy, Debug)]
pub struct Layers<'a> {
    puzzle: &'a Puzzle,
    packing: &'a Packing,
    position: Option<&'a PartialPacking>,
}

impl<'a> Layers<'a> {
    /// The drawing of `packing`, which must use only pieces of `puzzle`.
    pub fn new(puzzle: &'a Puzzle, packing: &'a Packing) -> Self {
        Self {
            puzzle,
            packing,
            position: None,
        }
    }

    /// The drawing of a position, with `?` in its open cells. [`PartialPacking::parse`] reads it.
    pub fn of_position(puzzle: &'a Puzzle, position: &'a PartialPacking) -> Self {
        Self {
            position: Some(position),
            ..Self::new(puzzle, position.placed())
        }
    }
}

impl fmt::Display for Layers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Labels {
            labels,
            legend,
            owners,
        } = Labels::new(self.puzzle, self.packing);
        let target = self.puzzle.target();
        let width = labels.iter().map(String::len).max().unwrap_or(1);
        let (colours, is_plain) = (Labels::colours(self.puzzle, self.packing), f.alternate());
        let draw = |place: usize| {
            // The left side of a triangle shows which way it points.
            let side = match target.symbol(place) {
                '^' => '/',
                'v' => '\\',
                _ => ' ',
            };
            let cell = target.cells()[place];
            let Some(&owner) = owners.get(&cell) else {
                let is_open = self.position.is_some_and(|at| !at.holes().contains(&cell));
                return format!("{side}{:>width$}", if is_open { '?' } else { '+' });
            };
            let [red, green, blue] = piece_colour(colours[owner]);
            let style: Style = RgbColor(0, 0, 0).on(RgbColor(red, green, blue));
            let style = if is_plain { Style::new() } else { style };
            format!("{style}{side}{:>width$}{style:#}", labels[owner])
        };
        let blank = target.layers(width + 1, |_| " ".repeat(width + 1));
        let per_band = (WIDTH / (blank[0][0].len() + 2)).max(1);
        for (band, layers) in target.layers(width + 1, draw).chunks(per_band).enumerate() {
            if band > 0 {
                writeln!(f)?;
            }
            for y in 0..layers[0].len() {
                let line = layers.iter().map(|rows| &rows[y]).join(" |");
                writeln!(f, "{}", line.trim_end())?;
            }
        }
        match legend.is_empty() {
            true => Ok(()),
            false => writeln!(f, " {}", legend.join("   ")),
        }
    }
}
