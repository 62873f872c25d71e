use itertools::Itertools;
use proptest::prelude::*;
use puzzle_core::grid::{Freedom, Grid, Paint, Shape};

use super::{config, grids, walk};

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_drawing_is_read_back(shape in grids().prop_flat_map(|grid| walk(grid, 12))) {
        let read = Shape::parse(shape.grid(), &shape.to_string()).unwrap();
        prop_assert_eq!(read.canonical(Freedom::Fixed), shape.canonical(Freedom::Fixed));
        for width in 1..=4 {
            let rows = shape.layers(width, |_| "x".repeat(width)).concat();
            prop_assert!(rows.iter().map(String::len).all_equal(), "{rows:?}");
        }
    }
}

#[test]
fn drawings_as_people_type_them() {
    for (grid, drawing, cells, symmetries) in [
        (Grid::Triangles, "  ^\r\n ^v^\r\n^v^v^\r\n", 9, 6),
        (Grid::Triangles, "\n    ^v^\n    V^V\n", 6, 12),
        (Grid::Hexagons, "  #\n # #\n# # #", 6, 6),
        (Grid::Spheres, "## | #.\n## | ..", 5, 8),
        (Grid::HexagonalSpheres, "# # | # .\n #  |  .", 4, 24),
        (Grid::HexagonalSpheres, "# #\n #\n---\n#\n .", 4, 24),
    ] {
        let shape = Shape::parse(grid, drawing).unwrap();
        assert_eq!((shape.len(), shape.symmetries().len()), (cells, symmetries));
    }
}

#[test]
fn slips_are_refused() {
    for (grid, drawing, fault) in [
        (Grid::Triangles, "###", "1:1: which way"),
        (
            Grid::Triangles,
            "^v^\n^",
            "2:1: this triangle points the wrong way",
        ),
        (
            Grid::Hexagons,
            "# #\n# #",
            "2:1: grid hexagons has no cell here",
        ),
        (Grid::Hexagons, "##", "1:2: grid hexagons has no cell here"),
        (Grid::Hexagons, "#\t#", "1:2: '\\t' inside a row"),
        (Grid::Hexagons, "# #\n\t#", "2:1: '\\t' inside a row"),
        (
            Grid::Squares,
            "#|#",
            "1:3: the grid of squares has only one layer",
        ),
        (Grid::Prisms, "^v^ | v", "1:7: this layer is 1 wide"),
        (Grid::Rhombic, "#", "1:1: grid rhombic has no cell here"),
        (Grid::Cubes, "#x", "1:2: 'x' is not a cell"),
    ] {
        let error = Shape::parse(grid, drawing).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn a_picture_has_each_label_as_text() {
    let shape = Shape::parse(Grid::Hexagons, "# #").unwrap();
    let picture = shape.picture(|place| Paint::new(place, ["<a", "b"][place]));
    let svg = picture.svg("R&D", &[]);
    assert!(svg.contains("&lt;a") && svg.contains("R&amp;D"));
    assert_eq!(svg.matches("<text").count(), 3);
}
