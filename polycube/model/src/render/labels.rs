//! A short label for each placed piece, so that a drawing can be read without its colours.

use hashbrown::HashMap;
use itertools::Itertools;
use puzzle_core::grid::Cell;

use super::Printable;
use crate::{Packing, Puzzle};

/// The labels of pieces whose names do not serve, in their order.
pub(crate) fn letters() -> impl Iterator<Item = String> {
    ('A'..='Z').chain('a'..='z').map(String::from)
}

pub(crate) struct Labels {
    /// One for each placement.
    pub labels: Vec<String>,
    /// The labels of each kind of piece with its name. It is empty if the labels are the names.
    pub legend: Vec<String>,
    /// The placement that covers each cell.
    pub owners: HashMap<Cell, usize>,
}

impl Labels {
    /// The number of each placement's colour. Without copies, a piece always has the same one.
    pub fn colours(puzzle: &Puzzle, packing: &Packing) -> Vec<usize> {
        let has_copies = puzzle.pieces().iter().any(|piece| piece.max() > 1);
        let placements = packing.placements().iter().enumerate();
        placements
            .map(|(index, placed)| if has_copies { index } else { placed.piece })
            .collect()
    }

    pub fn new(puzzle: &Puzzle, packing: &Packing) -> Self {
        let placements = packing.placements();
        let owners = placements.iter().enumerate();
        let owners = owners
            .flat_map(|(index, placed)| placed.cells.iter().map(move |&cell| (cell, index)))
            .collect();
        let names = placements
            .iter()
            .map(|placed| puzzle.pieces()[placed.piece].name());
        let is_short = |name: &str| {
            (1..=2).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        if names.clone().all(is_short) && names.clone().all_unique() {
            return Self {
                labels: names.map(str::to_owned).collect(),
                legend: Vec::new(),
                owners,
            };
        }
        let labels: Vec<String> = match placements.len() {
            count @ ..=52 => letters().take(count).collect(),
            count => (1..=count).map(|number| number.to_string()).collect(),
        };
        let mut first = 0;
        let entry = |copies: &[crate::Placement]| {
            let range = [&labels[first], &labels[first + copies.len() - 1]]
                .into_iter()
                .dedup()
                .join("-");
            first += copies.len();
            format!(
                "{range}: {}",
                Printable(puzzle.pieces()[copies[0].piece].name())
            )
        };
        let legend = placements
            .chunk_by(|a, b| a.piece == b.piece)
            .map(entry)
            .collect();
        Self {
            labels,
            legend,
            owners,
        }
    }
}
