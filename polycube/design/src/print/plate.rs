//! All the pieces on one plate, as 3MF.

use std::io::{self, Cursor, Write};

use hashbrown::HashMap;
use polycube_model::Puzzle;
use polycube_model::render::{Printable, piece_colour};
use puzzle_core::{Error, ErrorKind, Result};
use quick_xml::escape::escape;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Scale, Triangle, copies, mesh};

/// The space between two pieces, as a share of a cell.
const SPACE: f64 = 0.5;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
const TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>"#;
const RELATIONSHIPS: &str = r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="model" Target="/3D/3dmodel.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>"#;
const MODEL: &str = r#"<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">"#;

/// A 3MF file with every copy of every piece, side by side. Each kind has its name and a colour.
pub fn plate(puzzle: &Puzzle, scale: Scale) -> Result<Vec<u8>> {
    let pieces = puzzle.pieces().iter();
    if pieces.clone().all(|piece| copies(puzzle, piece) == 0) {
        return Err(Error::new("there is no piece to print"));
    }
    let meshes: Vec<_> = pieces
        .map(|piece| mesh(piece.shape(), scale))
        .collect::<Result<_>>()?;
    let archive = || -> io::Result<_> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut model = Vec::new();
        write_model(&mut model, puzzle, &meshes, SPACE * f64::from(scale.cell))?;
        for (name, text) in [
            ("[Content_Types].xml", TYPES.as_bytes()),
            ("_rels/.rels", RELATIONSHIPS.as_bytes()),
            ("3D/3dmodel.model", &model),
        ] {
            zip.start_file(name, SimpleFileOptions::default())?;
            writeln!(zip, "{DECLARATION}")?;
            zip.write_all(text)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    archive().map_err(|cause| {
        Error::new(format!("cannot make the plate: {cause}")).with_kind(ErrorKind::Limit)
    })
}

fn write_model(
    out: &mut Vec<u8>,
    puzzle: &Puzzle,
    meshes: &[Vec<Triangle>],
    space: f64,
) -> io::Result<()> {
    let text = |text: &str| escape(Printable(text).to_string()).into_owned();
    writeln!(out, "{MODEL}")?;
    writeln!(
        out,
        r#"<metadata name="Title">{}</metadata>"#,
        text(puzzle.name())
    )?;
    writeln!(out, r#"<resources><basematerials id="1">"#)?;
    for (index, piece) in puzzle.pieces().iter().enumerate() {
        let (name, [red, green, blue]) = (text(piece.name()), piece_colour(index));
        writeln!(
            out,
            r##"<base name="{name}" displaycolor="#{red:02X}{green:02X}{blue:02X}"/>"##
        )?;
    }
    writeln!(out, "</basematerials>")?;
    let mut items = Vec::new();
    for (index, (piece, triangles)) in puzzle.pieces().iter().zip(meshes).enumerate() {
        let (id, name) = (index + 2, text(piece.name()));
        writeln!(
            out,
            r#"<object id="{id}" type="model" name="{name}" pid="1" pindex="{index}">"#
        )?;
        write_mesh(out, triangles)?;
        writeln!(out, "</object>")?;
        let side = |axis: usize| {
            triangles
                .iter()
                .flatten()
                .map(|at| at[axis])
                .fold(0.0, f64::max)
        };
        let item = (id, side(0) + space, side(1) + space);
        items.extend(std::iter::repeat_n(item, copies(puzzle, piece) as usize));
    }
    writeln!(out, "</resources><build>")?;
    // Rows of like depth, in a plate that is about square.
    items.sort_by(|a, b| b.2.total_cmp(&a.2));
    let width = 1.2 * items.iter().map(|item| item.1 * item.2).sum::<f64>().sqrt();
    let (mut x, mut y, mut next_row) = (0.0, 0.0, 0.0_f64);
    for (id, across, deep) in items {
        if x + across > width {
            (x, y) = (0.0, next_row);
        }
        let (left, front) = (x + space, y + space);
        writeln!(
            out,
            r#"<item objectid="{id}" transform="1 0 0 0 1 0 0 0 1 {left:.3} {front:.3} 0"/>"#
        )?;
        (x, next_row) = (x + across, next_row.max(y + deep));
    }
    writeln!(out, "</build></model>")
}

fn write_mesh(out: &mut Vec<u8>, triangles: &[Triangle]) -> io::Result<()> {
    let (mut numbers, mut corners) = (HashMap::new(), Vec::new());
    writeln!(out, "<mesh><vertices>")?;
    for &corner in triangles.as_flattened() {
        let (next, [x, y, z]) = (numbers.len(), corner.map(|along| along as f32));
        let number = *numbers.entry([x, y, z].map(f32::to_bits)).or_insert(next);
        if number == next {
            writeln!(out, r#"<vertex x="{x}" y="{y}" z="{z}"/>"#)?;
        }
        corners.push(number);
    }
    writeln!(out, "</vertices><triangles>")?;
    for [a, b, c] in corners.as_chunks().0 {
        writeln!(out, r#"<triangle v1="{a}" v2="{b}" v3="{c}"/>"#)?;
    }
    writeln!(out, "</triangles></mesh>")
}
