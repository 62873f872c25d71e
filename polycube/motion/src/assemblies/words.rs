//! Pieces and moves in words.

use hashbrown::HashMap;
use itertools::Itertools;
use polycube_model::Packing;
use polycube_model::render::Printable;

use crate::disassembly::Move;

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
pub fn describe(slide: &Move, labels: &[String]) -> String {
    let pieces = slide
        .pieces
        .iter()
        .filter_map(|&piece| labels.get(piece))
        .join(", ");
    match slide.distance {
        Some(cells) => format!("slide {pieces} by {cells} along {}", slide.direction),
        None => format!("remove {pieces} along {}", slide.direction),
    }
}
