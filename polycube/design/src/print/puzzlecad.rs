//! The pieces as text for puzzlecad, the OpenSCAD library that can cut them up with snap joints.

use itertools::Itertools;
use polycube_model::render::Printable;
use polycube_model::{Puzzle, Shape};
use puzzle_core::grid::{Cell, Grid};
use puzzle_core::{Error, Result};

use super::{Scale, copies, dot, is_cubic, resting};

/// An OpenSCAD file with a plate of all the pieces.
pub fn puzzlecad(puzzle: &Puzzle, scale: Scale) -> Result<String> {
    if !is_cubic(puzzle.grid()) {
        return Err(Error::new("puzzlecad's text is written only for cubes"));
    }
    let mut lines = Vec::new();
    for piece in puzzle.pieces() {
        let line = format!(
            "    [{}], // {}\n",
            layers(piece.shape())?,
            Printable(piece.name())
        );
        lines.extend(std::iter::repeat_n(line, copies(puzzle, piece) as usize));
    }
    Ok(format!(
        "// {}\n\ninclude <puzzlecad.scad>\n\n\
         $burr_scale = {};\n$burr_inset = {};\n$burr_bevel = {};\n\n\
         // Cuts pieces that overhang into parts with snap joints.\n$auto_layout = true;\n\n\
         burr_plate([\n{}]);\n",
        Printable(puzzle.name()),
        scale.cell,
        scale.clearance / 2.0,
        scale.bevel,
        lines.concat(),
    ))
}

/// From the plate upwards, with `|` between the rows of a layer.
fn layers(shape: &Shape) -> Result<String> {
    let frame = resting::frame(shape)?;
    let laid = |&cell: &Cell| {
        let at = <[i32; 3]>::from(cell).map(f64::from);
        Cell::from(frame.map(|way| dot(way, at).round() as i32))
    };
    let shape = Shape::plain(Grid::Cubes, shape.cells().iter().map(laid));
    let layers = shape.layers(1, |_| 'x').into_iter();
    Ok(layers
        .map(|rows| format!("\"{}\"", rows.join("|")))
        .join(", "))
}
