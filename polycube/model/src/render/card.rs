//! A challenge card: the board with the given pieces, and below it those that are left to lay.

use itertools::Itertools;
use puzzle_core::grid::{Cell, Paint};
use puzzle_core::print::{Drawing, Type};

use super::picture::board;
use super::{Labels, Printable};
use crate::{Packing, PartialPacking, Puzzle};

const GAP: f32 = 7.0;
/// The size of a piece to lay, as a share of its size on the board.
const SMALLER: f32 = 0.55;
const LONGEST_NAME: usize = 12;

/// How the cards of one puzzle are drawn.
#[derive(Clone, Copy, Debug)]
pub struct CardFace<'a> {
    /// The puzzle.
    pub puzzle: &'a Puzzle,
    /// The width and height that a drawing should make the most of, in any unit.
    pub frame: (f32, f32),
    /// The words for the highest layer, and for the lowest.
    pub ends: [&'a str; 2],
}

impl CardFace<'_> {
    /// What the player is given.
    pub fn question(&self, position: &PartialPacking, solution: &Packing) -> Drawing {
        let (labels, colours) = (
            Labels::new(self.puzzle, solution),
            Labels::colours(self.puzzle, solution),
        );
        let given = position.placed().placements();
        let open = solution.placements().iter().enumerate();
        let open = open.filter(|(_, placed)| !given.contains(placed));
        let kinds = open.dedup_by_with_count(|a, b| a.1.piece == b.1.piece);
        let pieces = kinds.map(|(copies, (index, placed))| {
            let piece = &self.puzzle.pieces()[placed.piece];
            let large = piece.shape().picture(|place| {
                let mut paint = Paint::new(colours[index], "");
                let colour = usize::from(piece.shape().marks()[place].colour).checked_sub(1);
                paint.dot = colour.and_then(|it| self.puzzle.palette().get(it).copied());
                paint
            });
            let large = large.whole();
            let mut small = Drawing::new(SMALLER * large.width, SMALLER * large.height);
            small.place(&large, (0.0, 0.0), SMALLER);
            let name = match labels.legend.is_empty() {
                true => labels.labels[index].clone(),
                false => Printable(piece.name())
                    .to_string()
                    .chars()
                    .take(LONGEST_NAME)
                    .collect(),
            };
            let copies = if copies > 1 {
                format!(" ×{copies}")
            } else {
                String::new()
            };
            small.under(Type::new(7.0), &(name + &copies))
        });
        self.arranged(
            &self.layers(position, solution, position.placed()),
            &pieces.collect_vec(),
        )
    }

    /// The solution.
    pub fn answer(&self, position: &PartialPacking, solution: &Packing) -> Drawing {
        self.arranged(&self.layers(position, solution, solution), &[])
    }

    fn layers(
        &self,
        position: &PartialPacking,
        solution: &Packing,
        shown: &Packing,
    ) -> Vec<Drawing> {
        let name = |cell: Cell| {
            let name = || self.puzzle.name_of_cells(&[cell]).unwrap_or_default();
            position
                .holes()
                .contains(&cell)
                .then(|| name().chars().take(3).collect())
        };
        let first = self.ends[usize::from(self.puzzle.is_base_first())];
        board(self.puzzle, solution, shown, name).panels(|layer| match layer {
            0 => format!("1 ({first})"),
            _ => (layer + 1).to_string(),
        })
    }

    /// With as many layers side by side as lets the whole be largest in the frame.
    fn arranged(&self, layers: &[Drawing], pieces: &[Drawing]) -> Drawing {
        let step = layers.iter().map(|it| it.width).fold(0.0, f32::max) + GAP;
        let widths = (1..=layers.len().clamp(4, 16)).map(|across| across as f32 * step);
        let ways = widths.map(|width| {
            let parts = [layers, pieces]
                .into_iter()
                .filter(|parts| !parts.is_empty());
            let parts = parts.map(|parts| Drawing::in_rows(parts, width - GAP / 2.0, GAP));
            Drawing::in_rows(&parts.collect_vec(), 0.0, GAP).padded(1.0)
        });
        let room = |it: &Drawing| (it.width / self.frame.0).max(it.height / self.frame.1);
        ways.min_by(|a, b| room(a).total_cmp(&room(b)))
            .unwrap_or_default()
    }
}
