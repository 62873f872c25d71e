//! From a puzzle to a document. BurrTools reads in one pass, so the order of elements matters.

use std::fmt::Display;
use std::io;

use puzzle_core::grid::{Freedom, Grid};
use puzzle_core::{Error, Result};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::ElementWriter;

use super::{MAX_BYTES, Split, grids, saved, separation, voxel};
use crate::{Packing, Piece, Puzzle, Shape};

pub(super) type Xml = Writer<Vec<u8>>;

/// Solutions to store with a puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Solved<'a> {
    /// Each packing with its splits. After a split come all those of the part that stayed, then
    /// all those of the part that was taken away.
    pub solutions: &'a [(&'a Packing, Vec<Split>)],
    /// The numbers of assemblies and of solutions, if the search went to its end. Without them
    /// the file says that it did not.
    pub totals: Option<(u64, u64)>,
    /// Which moves were tried, for the file's comment.
    pub tried: &'a str,
}

/// The XML of a file with this one problem. It refuses what BurrTools would count differently.
/// The [module](super) has an example.
pub fn to_xml(puzzle: &Puzzle, solved: Option<Solved<'_>>) -> Result<String> {
    // BurrTools keeps a slot for every copy that is allowed, in each search and each solution.
    let puzzle = &puzzle.bounded();
    check_expressible(puzzle, solved)?;
    let grid_type = grids::number(puzzle.grid())?;
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 1);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", None, None)))?;
    element(&mut xml, "puzzle", &[("version", &2)]).write_inner_content(|xml| {
        element(xml, "gridType", &[("type", &grid_type)]).write_empty()?;
        xml.create_element("colors").write_inner_content(|xml| {
            puzzle.palette().iter().try_for_each(|[red, green, blue]| {
                empty(
                    xml,
                    "color",
                    &[("red", red), ("green", green), ("blue", blue)],
                )
            })
        })?;
        xml.create_element("shapes").write_inner_content(|xml| {
            for piece in puzzle.pieces() {
                let weight = piece.weight().saturating_add(piece.is_fixed().into());
                write_shape(xml, piece.shape(), piece.name(), weight)?;
            }
            write_shape(xml, puzzle.target(), "target", 1)
        })?;
        xml.create_element("problems")
            .write_inner_content(|xml| write_problem(xml, puzzle, solved))?;
        write_comment(xml, puzzle, solved)
    })?;
    Ok(String::from_utf8_lossy(&xml.into_inner()).into_owned() + "\n")
}

fn check_expressible(puzzle: &Puzzle, solved: Option<Solved<'_>>) -> Result<()> {
    if solved.is_some() && puzzle.grid() != Grid::Cubes {
        return Err(Error::new("solutions are stored only on the grid of cubes"));
    }
    let pieces = puzzle.pieces();
    if let Some(piece) = pieces.iter().find(|piece| piece.is_one_sided()) {
        let message = format!(
            "BurrTools has no one-sided pieces, and {:?} is one",
            piece.name()
        );
        return Err(
            Error::new(message).with_help("it would turn the piece over, and find another count")
        );
    }
    if puzzle.wrap().is_some() || pieces.iter().any(|it| it.freedom() == Freedom::Fixed) {
        return Err(Error::new(
            "BurrTools has neither oriented pieces nor targets that wrap",
        ));
    }
    let volume = puzzle.stock_volume();
    let holes = (puzzle.target().len() as u64).saturating_sub(*volume.end());
    if volume.start() == volume.end() && puzzle.max_holes().is_some_and(|most| holes > most as u64)
    {
        return Err(Error::new(
            "BurrTools ignores a limit on holes when the pieces are fixed, and these leave too many",
        ));
    }
    let shapes = pieces.iter().map(Piece::shape).chain([puzzle.target()]);
    let boxed = shapes.map(|shape| {
        let (_, size) = grids::filed(shape);
        (0..3).map(|axis| size[axis] as u64).product::<u64>()
    });
    let slots = solved.map_or(0, |solved| {
        solved.solutions.len() as u64 * slot_count(puzzle) as u64
    });
    if boxed.sum::<u64>() + 2 * slots > MAX_BYTES {
        return Err(Error::new(format!(
            "the file would be past the limit of {} MiB of XML",
            MAX_BYTES >> 20
        )));
    }
    Ok(())
}

fn slot_count(puzzle: &Puzzle) -> usize {
    puzzle
        .pieces()
        .iter()
        .map(|piece| piece.max() as usize)
        .sum()
}

fn write_shape(xml: &mut Xml, shape: &Shape, name: &str, weight: i32) -> io::Result<()> {
    let (shape, size) = grids::filed(shape);
    element(
        xml,
        "voxel",
        &[("x", &size.x), ("y", &size.y), ("z", &size.z)],
    )
    .with_attributes(
        (weight != 1)
            .then(|| weight.to_string())
            .as_deref()
            .map(|weight| ("weight", weight)),
    )
    .with_attributes([("name", printable(name, "").as_str()), ("type", "0")])
    .write_text_content(BytesText::new(&voxel::write(&shape, size)))?;
    Ok(())
}

fn write_problem(xml: &mut Xml, puzzle: &Puzzle, solved: Option<Solved<'_>>) -> io::Result<()> {
    let (name, totals, max_holes) = (
        printable(puzzle.name(), ""),
        solved.map(|solved| solved.totals),
        puzzle.max_holes(),
    );
    let mut attributes: Vec<(&str, &dyn Display)> = vec![("name", &name)];
    match &totals {
        None => attributes.push(("state", &0)),
        Some(None) => attributes.push(("state", &3)),
        Some(Some((assemblies, solutions))) => {
            attributes.extend([
                ("state", &2 as &dyn Display),
                ("assemblies", assemblies),
                ("solutions", solutions),
            ]);
        }
    }
    attributes.extend(
        max_holes
            .as_ref()
            .map(|holes| ("maxHoles", holes as &dyn Display)),
    );
    element(xml, "problem", &attributes).write_inner_content(|xml| {
        xml.create_element("shapes").write_inner_content(|xml| {
            puzzle
                .pieces()
                .iter()
                .enumerate()
                .try_for_each(|(id, piece)| write_entry(xml, id, piece))
        })?;
        empty(xml, "result", &[("id", &puzzle.pieces().len())])?;
        xml.create_element("bitmap").write_inner_content(|xml| {
            let mut pairs = puzzle
                .colour_pairs()
                .filter(|&(piece, target)| piece > 0 && target > 0);
            pairs.try_for_each(|(piece, target)| {
                empty(
                    xml,
                    "pair",
                    &[("piece", &(piece - 1)), ("result", &(target - 1))],
                )
            })
        })?;
        match solved {
            Some(Solved { solutions, .. }) if !solutions.is_empty() => {
                write_solutions(xml, puzzle, solutions)
            }
            _ => Ok(()),
        }
    })?;
    Ok(())
}

fn write_entry(xml: &mut Xml, id: usize, piece: &Piece) -> io::Result<()> {
    let (min, max) = (piece.min(), piece.max());
    let entry = match min == max {
        true => element(xml, "shape", &[("id", &id), ("count", &min)]),
        false => element(xml, "shape", &[("id", &id), ("min", &min), ("max", &max)]),
    };
    match piece.groups() {
        [] => entry.write_empty(),
        [group] if group.copies == max => entry
            .with_attribute(("group", group.id.to_string().as_str()))
            .write_empty(),
        groups => entry.write_inner_content(|xml| {
            groups.iter().try_for_each(|group| {
                empty(
                    xml,
                    "group",
                    &[("group", &group.id), ("count", &group.copies)],
                )
            })
        }),
    }?;
    Ok(())
}

fn write_solutions(
    xml: &mut Xml,
    puzzle: &Puzzle,
    solutions: &[(&Packing, Vec<Split>)],
) -> io::Result<()> {
    xml.create_element("solutions").write_inner_content(|xml| {
        for (number, (packing, splits)) in solutions.iter().enumerate() {
            let mut slots = saved::slots(puzzle, packing);
            element(xml, "solution", &[("asmNum", &number), ("solNum", &number)])
                .write_inner_content(|xml| {
                    let assembly = saved::write(&slots, slot_count(puzzle));
                    xml.create_element("assembly")
                        .write_text_content(BytesText::new(&assembly))?;
                    separation::write(xml, None, splits, &mut slots)
                })?;
        }
        Ok(())
    })?;
    Ok(())
}

fn write_comment(xml: &mut Xml, puzzle: &Puzzle, solved: Option<Solved<'_>>) -> io::Result<()> {
    let mut comment = printable(puzzle.comment(), "\n\t");
    if let Some(solved) = solved.filter(|solved| !comment.contains(solved.tried)) {
        comment += if comment.is_empty() { "" } else { "\n\n" };
        comment += solved.tried;
    }
    if solved.is_some_and(|solved| solved.totals.is_none()) {
        comment += "\n\nIncomplete: not every assembly was tested, so there may be more solutions.";
    }
    match comment.as_str() {
        "" => xml.create_element("comment").write_empty(),
        text => xml
            .create_element("comment")
            .write_text_content(BytesText::new(text)),
    }?;
    Ok(())
}

/// The text with a space for each character that XML cannot hold, and each control but `kept`.
fn printable(text: &str, kept: &str) -> String {
    let barred =
        |c: char| (c.is_control() && !kept.contains(c)) || ('\u{fffd}'..='\u{ffff}').contains(&c);
    text.replace(barred, " ")
}

fn element<'a>(
    xml: &'a mut Xml,
    name: &'a str,
    attributes: &[(&str, &dyn Display)],
) -> ElementWriter<'a, Vec<u8>> {
    attributes
        .iter()
        .fold(xml.create_element(name), |element, (key, value)| {
            element.with_attribute((*key, value.to_string().as_str()))
        })
}

fn empty(xml: &mut Xml, name: &str, attributes: &[(&str, &dyn Display)]) -> io::Result<()> {
    element(xml, name, attributes).write_empty().map(drop)
}
