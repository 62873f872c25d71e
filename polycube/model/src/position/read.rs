//! From the labels on a board to placed pieces.
//!
//! A label is a piece's name, or stands for one in the legend. Any other is known by its shape.

use itertools::Itertools;
use puzzle_core::grid::{self, Freedom};
use puzzle_core::input::Source;
use puzzle_core::{Error, Result, counted};

use super::{PartialPacking, board};
use crate::render::Printable;
use crate::{Packing, Piece, Placement, Puzzle, check};

impl PartialPacking {
    /// Reads a solution as [`Layers`](crate::render::Layers) draws it, with `?` in the open cells.
    ///
    /// ```
    /// use polycube_model::{PartialPacking, text};
    /// use puzzle_core::input::Source;
    ///
    /// let puzzle = text::parse(&Source::new("", "target 3x2\npiece D 2x1 copies 3"))?;
    /// let position = PartialPacking::parse(&puzzle, &Source::new("card", "D ? ?\nD ? ?"))?;
    /// assert_eq!(position.placed().placements().len(), 1);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn parse(puzzle: &Puzzle, source: &Source) -> Result<Self> {
        puzzle.validate()?;
        if puzzle.wrap().is_some() {
            return Err(Error::new(
                "a drawing does not tell how pieces lie on a target that wraps",
            ));
        }
        let board = board::read(puzzle, source)?;
        let (target, pieces) = (puzzle.target(), puzzle.pieces());
        let names = pieces
            .iter()
            .map(|piece| Printable(piece.name()).to_string());
        let names = names.collect_vec();
        let (mut placements, mut holes) = (Vec::new(), Vec::new());
        let mut used = vec![0; pieces.len()];
        let labelled = (0..target.len()).into_group_map_by(|&place| board.signs[place]);
        for (label, places) in labelled.into_iter().sorted_by_key(|(_, places)| places[0]) {
            let fault =
                |place: usize, message: &str| Err(source.error_at(board.signs[place], message));
            if label == "?" {
                continue;
            } else if label == "+" {
                if let Some(&place) = places
                    .iter()
                    .find(|&&place| !target.marks()[place].optional)
                {
                    return fault(place, "this cell has to be filled; an open cell is `?`");
                }
                if let Some(&place) = puzzle.max_holes().and_then(|most| places.get(most)) {
                    return fault(place, "this is one empty cell more than the puzzle allows");
                }
                holes.extend(places.iter().map(|&place| target.cells()[place]));
                continue;
            } else if !label.chars().all(char::is_alphanumeric) {
                return fault(
                    places[0],
                    "expected a piece's label, `?` for an open cell or `+` for an empty one",
                );
            }
            let name = board.legend.get(label).copied();
            let called = |same: fn(&str, &str) -> bool| {
                let found = names
                    .iter()
                    .positions(|own| same(own.trim(), name.unwrap_or(label)));
                Some(found.collect_vec()).filter(|found| !found.is_empty())
            };
            let named = called(|a, b| a == b).or_else(|| called(str::eq_ignore_ascii_case));
            if let (Some(name), None) = (name, &named) {
                return Err(source.error_at(name, "the puzzle has no piece of this name"));
            }
            let kinds = named.clone().unwrap_or_else(|| (0..pieces.len()).collect());
            let cells = places.iter().map(|&place| target.cells()[place]);
            let whole = grid::Shape::new(puzzle.grid(), cells);
            // Copies that do not touch may share a label.
            let parts = match kinds
                .iter()
                .any(|&kind| lay(puzzle, kind, &whole).is_some())
            {
                true => vec![(0..whole.len()).collect()],
                false => whole.components(),
            };
            for part in parts {
                let (place, cells) = (places[part[0]], part.iter().map(|&at| whole.cells()[at]));
                let shape = grid::Shape::new(puzzle.grid(), cells);
                let fitting = kinds.iter().filter_map(|&kind| lay(puzzle, kind, &shape));
                let fitting = fitting.collect_vec();
                let is_spare = |laid: &&Placement| used[laid.piece] < pieces[laid.piece].max();
                let Some(laid) = fitting.iter().find(is_spare) else {
                    let message = match (fitting.first(), &named) {
                        (Some(laid), _) => {
                            let copies =
                                counted(u64::from(pieces[laid.piece].max()), "copy", "copies");
                            format!(
                                "piece {} is used too often: the puzzle has {copies}",
                                names[laid.piece]
                            )
                        }
                        (None, Some(kinds)) => {
                            format!("piece {} cannot lie in this shape here", names[kinds[0]])
                        }
                        (None, None) => format!("no piece can lie in the shape of {label} here"),
                    };
                    let is_twin =
                        |sign: &&&str| **sign != label && sign.eq_ignore_ascii_case(label);
                    let twin = board
                        .signs
                        .iter()
                        .find(is_twin)
                        .filter(|_| fitting.is_empty());
                    let case =
                        twin.map(|twin| format!("; `{twin}` is another label than `{label}`"));
                    return fault(place, &(message + &case.unwrap_or_default()));
                };
                let rival =
                    |other: &&Placement| !is_alike(&pieces[laid.piece], &pieces[other.piece]);
                if let Some(other) = fitting.iter().filter(is_spare).find(rival) {
                    let (one, other) = (&names[laid.piece], &names[other.piece]);
                    let message = format!(
                        "{label} could be piece {one} or piece {other}: give its name in a legend, as in `A: {one}`"
                    );
                    return fault(place, &message);
                }
                used[laid.piece] += 1;
                placements.push(laid.clone());
            }
        }
        Ok(Self::new(Packing::new(placements), holes))
    }
}

/// Whether it makes no difference to the completions which of two pieces is in place.
fn is_alike(one: &Piece, other: &Piece) -> bool {
    let traits = |piece: &Piece| {
        (
            piece.min(),
            piece.max(),
            piece.freedom(),
            piece.shape().canonical(piece.freedom()),
        )
    };
    std::ptr::eq(one, other) || (one.max() == 1 && traits(one) == traits(other))
}

/// A way for the piece to cover exactly `cells`, within the rules.
fn lay(puzzle: &Puzzle, piece: usize, cells: &grid::Shape) -> Option<Placement> {
    let shape = Some(puzzle.pieces()[piece].shape()).filter(|shape| shape.len() == cells.len())?;
    let ways = cells.placements(shape, Freedom::Rotations);
    ways.map(|way| Placement::new(puzzle, piece, way.motion.transform, way.motion.shift))
        .find(|placed| check::placement(puzzle, placed).is_ok())
}
