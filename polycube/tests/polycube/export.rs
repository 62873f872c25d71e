//! Meshes are closed, pictures keep names as text, and DLX has the same solutions.

use itertools::Itertools;
use polycube::design::{Scale, plate, puzzlecad, stl};
use polycube::{Solver, builtin, dlx, render};
use proptest::prelude::*;
use puzzle_core::exact_cover::Problem;
use puzzle_core::grid::Cell;
use puzzle_core::input::Source;
use puzzle_core::search::Runner;
use quick_xml::events::Event;

use crate::{config, cubes, grids, puzzle};

/// The corners of each triangle, in hundredths of a millimetre.
fn triangles(stl: &[u8]) -> Vec<[[i64; 3]; 3]> {
    assert_eq!(
        stl.len(),
        84 + 50 * u32::from_le_bytes(stl[80..84].try_into().unwrap()) as usize
    );
    let number =
        |bytes: &[u8]| (f32::from_le_bytes(bytes[..4].try_into().unwrap()) * 100.0).round() as i64;
    let corners = |facet: &[u8]| {
        [12, 24, 36].map(|corner| [0, 4, 8].map(|axis| number(&facet[corner + axis..])))
    };
    stl[84..].chunks(50).map(corners).collect()
}

fn cubic_millimetres(stl: &[u8]) -> f64 {
    let cone = |[a, b, c]: [[i64; 3]; 3]| {
        (0..3)
            .map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]))
            .sum::<i64>()
    };
    triangles(stl).into_iter().map(cone).sum::<i64>() as f64 / 6e6
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn each_edge_of_a_mesh_is_met_once_each_way(cells in prop::collection::vec([0..3, 0..3, 0..3], 1..30)) {
        let shape = cubes(cells.into_iter().map(Cell::from));
        let triangles = triangles(&stl(&shape, Scale::new(10.0, 0.4).unwrap()).unwrap());
        let edges = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).counts();
        prop_assert!(edges.iter().all(|(&(from, to), &times)| times == 1 && edges.contains_key(&(to, from))));
        let bevelled = stl(&shape, Scale::new(10.0, 0.4).unwrap().with_bevel(1.0).unwrap()).unwrap();
        let edges = self::triangles(&bevelled).iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).counts();
        prop_assert!(edges.iter().all(|(&(from, to), &times)| times == 1 && edges.contains_key(&(to, from))));
        prop_assert_eq!(cubic_millimetres(&stl(&shape, Scale::new(10.0, 0.0).unwrap()).unwrap()), 1000.0 * shape.len() as f64);
    }

    #[test]
    fn meshes_are_closed_on_every_grid(region in grids::regions()) {
        let mesh = |clearance| {
            stl( &grids::shape(&region), Scale::new(100.0, clearance).unwrap()).unwrap()
        };
        let triangles = triangles(&mesh(4.0));
        let edges = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).counts();
        prop_assert!(edges.iter().all(|(&(from, to), &times)| times == 1 && edges.contains_key(&(to, from))));
        let (shrunk, whole) = (cubic_millimetres(&mesh(4.0)), cubic_millimetres(&mesh(0.0)));
        prop_assert!(whole / 2.0 < shrunk && shrunk < whole);
    }
}

#[test]
fn clearance_comes_off_every_face() {
    let corner = puzzle("target\n##\n#.").target().clone();
    // Two arms of 19 by 9 that share a square of 9, all 9 thick.
    assert_eq!(
        cubic_millimetres(&stl(&corner, Scale::new(10.0, 1.0).unwrap()).unwrap()),
        (2.0 * 171.0 - 81.0) * 9.0
    );
}

#[test]
fn a_bevel_runs_the_whole_length_of_an_edge() {
    let bar = puzzle("target 2x1").target().clone();
    let scale = Scale::new(10.0, 0.0).unwrap().with_bevel(1.0).unwrap();
    // A core of 18 by 8 by 8, a slab on each face, a wedge on each edge, and a sixth at each corner.
    let volume = 1152.0 + 2.0 * (144.0 + 144.0 + 64.0) + 2.0 * (18.0 + 8.0 + 8.0) + 8.0 / 6.0;
    assert!((cubic_millimetres(&stl(&bar, scale).unwrap()) - volume).abs() < 1e-6);
}

#[test]
fn a_piece_lies_where_nothing_overhangs_and_keeps_its_hand() {
    // A table with one leg, drawn standing on the leg.
    let table = puzzle("target 9x9\npiece T\n#.. | ###\n... | ##.");
    let (shape, scale) = (table.pieces()[0].shape(), Scale::new(10.0, 0.0).unwrap());
    let mesh = stl(shape, scale).unwrap();
    let looks_down =
        |[a, b, c]: &[[i64; 3]; 3]| (b[0] - a[0]) * (c[1] - a[1]) < (b[1] - a[1]) * (c[0] - a[0]);
    assert!(
        triangles(&mesh)
            .into_iter()
            .filter(looks_down)
            .flatten()
            .all(|at| at[2] == 0)
    );
    assert_eq!(cubic_millimetres(&mesh), 6000.0);
    assert!(
        puzzlecad(&table, scale)
            .unwrap()
            .contains(r#"["xx.|xxx", "...|x.."], // T"#)
    );
}

#[test]
fn a_plate_has_each_copy_apart_and_each_name_as_text() {
    let nasty = puzzle("target 4x4\npiece \"<a&>\\\"\" 2x1 copies 6\npiece B 2x2");
    let bytes = plate(&nasty, Scale::new(10.0, 0.2).unwrap()).unwrap();
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let model = std::io::read_to_string(archive.by_name("3D/3dmodel.model").unwrap()).unwrap();
    assert!(model.contains(r##"<base name="&lt;a&amp;&gt;&quot;" displaycolor="#"##));
    let footprint = |line: &str| {
        let words = line.strip_prefix("<item ")?.split(['"', ' ']).collect_vec();
        let [x, y] = [13, 14].map(|at| words[at].parse::<f64>().unwrap());
        Some([x, y, if words[1] == "2" { 10.0 } else { 20.0 }])
    };
    let items = model.lines().filter_map(footprint).collect_vec();
    assert_eq!(items.len(), 7);
    for [a, b] in items.iter().array_combinations() {
        assert!((a[0] - b[0]).abs() > 20.0 || a[1] + a[2] < b[1] || b[1] + b[2] < a[1]);
    }
}

#[test]
fn names_stay_text_in_a_picture() {
    let nasty = puzzle("puzzle </title><script>&\ntarget 2x1\npiece \"<g>]]>\\\"\\u0001\" 2x1");
    let packing = Solver::new(&nasty)
        .unwrap()
        .nth(&Runner::new(), 1)
        .value
        .unwrap();
    let svg = render::svg(&nasty, &packing);
    let (mut reader, mut elements) = (quick_xml::Reader::from_str(&svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(element) => elements.push(format!("{:?}", element.name())),
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(elements.len(), 6, "svg, title and four texts: {elements:?}");
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains('\u{1}'));
}

#[test]
fn dlx_has_the_raw_count() {
    let holes = puzzle("target 3x2 optional\nholes 2\npiece \"a|b:c\\n\" 2x1 copies 1-3");
    for (puzzle, raw) in [
        (builtin::load("diabolical").unwrap(), 624),
        (builtin::load("slothouber-graatsma").unwrap(), 8),
        (holes, 14),
    ] {
        let source = Source::new("dlx", dlx(&puzzle).unwrap());
        let problem = Problem::from_dlx(&source).unwrap();
        assert_eq!(problem.solver().count().value.solutions, raw);
    }
}

#[test]
fn a_picture_marks_coloured_cells() {
    let puzzle = puzzle("colour r ff0000\ntarget\nr#r\npiece A\nr#r");
    let packing = Solver::new(&puzzle)
        .unwrap()
        .nth(&Runner::new(), 1)
        .value
        .unwrap();
    assert_eq!(render::svg(&puzzle, &packing).matches("#ff0000").count(), 2);
}
