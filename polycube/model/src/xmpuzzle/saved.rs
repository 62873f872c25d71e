//! Stored assemblies. Each copy that a problem allows has a slot, which holds `x` if the copy is
//! not used, and otherwise the position of its hotspot and the number of its rotation.

use itertools::Itertools;
use puzzle_core::Result;
use puzzle_core::grid::{Cell, Grid, Transform};

use super::element::Node;
use crate::{Packing, Placement, Puzzle, check};

/// The cell of a shape that stored positions refer to.
pub(super) fn hotspot(shape: Node<'_>) -> Result<Cell> {
    let along = |name| {
        shape
            .number::<i16>(name)
            .map(|value| value.map_or(0, i32::from))
    };
    Ok(Cell::new(along("hx")?, along("hy")?, along("hz")?))
}

pub(super) fn read(assembly: Node<'_>, puzzle: &Puzzle, hotspots: &[Cell]) -> Result<Packing> {
    let malformed = || {
        assembly
            .error("expected `x`, or a position and a rotation below 24, for each copy of a piece")
    };
    let mut words = assembly.text().split_whitespace().peekable();
    let (mut placements, mut room) = (Vec::new(), puzzle.target().len());
    for (index, piece) in puzzle.pieces().iter().enumerate() {
        for _ in 0..piece.max() {
            if words.next_if_eq(&"x").is_some() {
                continue;
            }
            let mut numbers = words.by_ref().map_while(|word| word.parse::<i16>().ok());
            let (x, y, z, turn) = numbers.next_tuple().ok_or_else(malformed)?;
            let rotation = usize::try_from(turn)
                .ok()
                .and_then(|turn| Grid::Cubes.transform(turn));
            let rotation = rotation
                .filter(|turn| !turn.is_reflection())
                .ok_or_else(malformed)?;
            let too_many = || assembly.error("this assembly has more cells than the target");
            room = room.checked_sub(piece.shape().len()).ok_or_else(too_many)?;
            let offset = Cell::new(x.into(), y.into(), z.into()) - rotation.apply(hotspots[index]);
            placements.push(Placement::new(puzzle, index, rotation, offset));
        }
    }
    if words.next().is_some() {
        return Err(malformed());
    }
    let packing = Packing::new(placements);
    check::packing(puzzle, &packing).map_err(|fault| {
        assembly.error(format_args!(
            "this assembly does not solve its problem: {}",
            fault.message()
        ))
    })?;
    Ok(packing)
}

/// A placed piece as a file has it, where shapes start at the origin and so do their hotspots.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub number: usize,
    pub position: Cell,
    rotation: Transform,
}

/// The slot of each placement. The used copies of a piece take its first slots.
pub(super) fn slots(puzzle: &Puzzle, packing: &Packing) -> Vec<Slot> {
    let corner = puzzle.target().corner();
    let copies = packing.placements().chunk_by(|a, b| a.piece == b.piece);
    let slot = |(copy, placed): (usize, &Placement)| {
        let earlier = puzzle.pieces()[..placed.piece]
            .iter()
            .map(|piece| piece.max() as usize);
        let hotspot = puzzle.pieces()[placed.piece].shape().corner();
        Slot {
            number: earlier.sum::<usize>() + copy,
            position: placed.rotation.apply(hotspot) + placed.offset - corner,
            rotation: placed.rotation,
        }
    };
    copies
        .flat_map(|copies| copies.iter().enumerate())
        .map(slot)
        .collect()
}

/// The text of an `<assembly>` with `total` slots.
pub(super) fn write(slots: &[Slot], total: usize) -> String {
    let mut used = slots.iter().peekable();
    let entry = |number| match used.next_if(|slot| slot.number == number) {
        Some(Slot {
            position: Cell { x, y, z },
            rotation,
            ..
        }) => format!("{x} {y} {z} {}", rotation.index()),
        None => "x".to_owned(),
    };
    (0..total).map(entry).join(" ")
}
