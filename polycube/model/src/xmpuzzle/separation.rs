//! A plan as BurrTools stores it: a tree of splits, each with the positions of all its pieces
//! before and after every move.

use std::io;

use itertools::Itertools;
use puzzle_core::grid::Cell;
use quick_xml::events::BytesText;

use super::saved::Slot;
use super::write::Xml;

/// The moves that split one part of a packing in two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    /// The number of splits that made this part.
    pub depth: usize,
    /// Its pieces, as places in the packing, ascending.
    pub pieces: Vec<usize>,
    /// The last of these, and no other, takes pieces away.
    pub moves: Vec<Shift>,
}

/// Some pieces slide together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shift {
    /// Which, as places in the packing.
    pub pieces: Vec<usize>,
    /// One step of their way.
    pub step: Cell,
    /// How many steps; `None` takes the pieces away.
    pub distance: Option<u32>,
}

/// How far the pieces that are taken away are shifted.
const AWAY: i32 = 20_000;

/// Writes the first of `stages`, and inside it those of the others that descend from it.
pub(super) fn write(
    xml: &mut Xml,
    side: Option<&str>,
    stages: &[Split],
    slots: &mut [Slot],
) -> io::Result<()> {
    let Some((stage, later)) = stages.split_first() else {
        return Ok(());
    };
    let element = xml
        .create_element("separation")
        .with_attributes(side.map(|side| ("type", side)));
    element.write_inner_content(|xml| {
        let numbers = stage
            .pieces
            .iter()
            .map(|&piece| slots[piece].number)
            .join(" ");
        xml.create_element("pieces")
            .with_attribute(("count", stage.pieces.len().to_string().as_str()))
            .write_text_content(BytesText::new(&numbers))?;
        write_state(xml, stage, slots)?;
        let mut removed: &[usize] = &[];
        for slide in &stage.moves {
            let shift = |slots: &mut [Slot], cells: i32| {
                for &piece in &slide.pieces {
                    slots[piece].position = slots[piece].position + slide.step * cells;
                }
            };
            shift(slots, slide.distance.map_or(AWAY, |cells| cells as i32));
            write_state(xml, stage, slots)?;
            if slide.distance.is_none() {
                // Both parts go on from where they stood before the split.
                shift(slots, -AWAY);
                removed = &slide.pieces;
            }
        }
        let below = later
            .iter()
            .take_while(|other| other.depth > stage.depth)
            .count();
        let left = later[..below].partition_point(|other| !removed.contains(&other.pieces[0]));
        write(xml, Some("removed"), &later[left..below], slots)?;
        write(xml, Some("left"), &later[..left], slots)
    })?;
    Ok(())
}

fn write_state(xml: &mut Xml, stage: &Split, slots: &[Slot]) -> io::Result<()> {
    xml.create_element("state").write_inner_content(|xml| {
        for (axis, name) in ["dx", "dy", "dz"].into_iter().enumerate() {
            let along = stage
                .pieces
                .iter()
                .map(|&piece| slots[piece].position[axis])
                .join(" ");
            xml.create_element(name)
                .write_text_content(BytesText::new(&along))?;
        }
        Ok(())
    })?;
    Ok(())
}
