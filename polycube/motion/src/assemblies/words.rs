//! Pieces and moves in words.

use hashbrown::HashMap;
use itertools::Itertools;
use polycube_model::Packing;
use polycube_model::render::Printable;
use puzzle_core::grid::Grid;

use crate::disassembly::{Axis, Motion, Move, Play, Turn};

/// What to call each placed piece, given the names of the puzzle's pieces. Pieces that share a
/// name are numbered: `rod #1`, `rod #2`.
pub fn labels(names: &[String], packing: &Packing) -> Vec<String> {
    let used = packing
        .placements()
        .iter()
        .map(|placed| match names.get(placed.piece) {
            Some(name) if !name.is_empty() => name,
            _ => "piece",
        });
    let (totals, mut seen) = (used.clone().counts(), HashMap::new());
    let label = |name| match (
        totals[name],
        seen.entry(name).and_modify(|copy| *copy += 1).or_insert(1),
    ) {
        (1, _) => Printable(name).to_string(),
        (_, copy) => format!("{} #{copy}", Printable(name)),
    };
    used.map(label).collect()
}

/// A move as a sentence, such as `slide A, B by 2 along -x` or `remove C along +z`.
pub fn describe(made: &Move, labels: &[String]) -> String {
    let named = made.pieces.iter().filter_map(|&piece| labels.get(piece));
    let pieces = named.format(", ");
    match &made.motion {
        Motion::Slide {
            direction,
            distance,
        } => match distance {
            Some(steps) => format!("slide {pieces} by {steps} along {direction}"),
            None => format!("remove {pieces} along {direction}"),
        },
        Motion::Turn { turn } => {
            let across = [1, 2].map(|next| (turn.axis as usize + next) % 3);
            let [from, to] = match turn.quarters > 0 {
                true => across,
                false => [across[1], across[0]],
            };
            let name = |axis: usize| Axis::ALL[axis].name();
            let place = |&axis: &usize| format!("{} = {}", name(axis), turn.pivot[axis]);
            format!(
                "turn {pieces} a quarter about {}, from +{} to +{}, on the line {}{}",
                turn.axis.name(),
                name(from),
                name(to),
                across.iter().sorted().map(place).format(", "),
                easing(turn),
            )
        }
    }
}

/// How far a turn gives way, to end a sentence about it. That is the same when it is undone.
pub fn easing(turn: &Turn) -> String {
    let furthest = Axis::ALL.into_iter().filter_map(|axis| {
        let shifts = turn.path.iter().map(|point| point.shift[axis as usize]);
        let most = shifts.max_by(|a, b| a.abs().total_cmp(&b.abs()))?;
        let sign = if most > 0.0 { '+' } else { '-' };
        (most != 0.0).then(|| format!("{:.2} along {sign}{}", most.abs(), axis.name()))
    });
    match furthest.collect_vec() {
        shifts if shifts.is_empty() => String::new(),
        shifts => format!(", giving way by {} as it turns", shifts.join(" and ")),
    }
}

/// What every report of a disassembly has to say: a stuck assembly may come apart in other ways.
pub fn motions_tried(grid: Grid, turns: Option<Play>) -> String {
    let not_at_once = "no pieces going different ways at once";
    match (turns, grid) {
        (Some(play), _) => format!(
            "Slides and quarter turns about the axes were tried, for cubes with a play of {play} \
             and shifts of under half a cell in a turn: no other angles, and {not_at_once}."
        ),
        (None, Grid::Cubes) => {
            format!("Only sliding along the axes was tried: no turning, and {not_at_once}.")
        }
        (None, _) => format!(
            "Only sliding along the edges of the cells was tried, by whole steps of the grid: \
             no turning, and {not_at_once}."
        ),
    }
}
