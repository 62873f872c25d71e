//! The shape of a target or a piece: a drawing, or a box.

use itertools::iproduct;
use puzzle_core::Result;
use puzzle_core::grid::{Cell, Grid};
use puzzle_core::input::Source;

use super::colours::Colours;
use super::heading::unknown_keyword;
use crate::Shape;

/// Reads the lines of one drawing, which neither start nor end with an empty one.
pub(super) fn read(
    source: &Source,
    lines: &[&str],
    colours: &Colours,
    is_target: bool,
) -> Result<Shape> {
    let stray = |symbol: char, here: &str| {
        let is_here = |line: &&&str| line.as_bytes().as_ptr_range().contains(&here.as_ptr());
        let row = lines.iter().find(is_here).map_or("", |line| line.trim());
        if row.chars().take(3).filter(|c| c.is_alphabetic()).count() == 3 && row.contains(' ') {
            return unknown_keyword(source, row);
        }
        let help = match symbol {
            '^' => "for triangles, add the line `grid triangles`",
            _ => {
                "draw a cell as `#`, a gap as `.` and an optional cell as `+`; a letter needs a `colour` line"
            }
        };
        source
            .error_at(here, format!("{symbol:?} is not a cell"))
            .with_help(help)
    };
    let mark = |symbol, here| match colours.cell(symbol) {
        None => Err(stray(symbol, here)),
        Some(mark) if mark.optional && !is_target => {
            Err(source.error_at(here, "only the target can have optional cells"))
        }
        Some(mark) => Ok(mark),
    };
    Shape::read(colours.grid, source, lines, mark)
}

/// The cells of a box: a rhombus where rows are set off, and whole cubes of tetrahedra.
pub(super) fn block(grid: Grid, Cell { x, y, z }: Cell) -> impl Iterator<Item = Cell> {
    let (width, side, slant) = match grid {
        Grid::Triangles | Grid::Prisms | Grid::Hexagons | Grid::HexagonalSpheres => (2, 1, 1),
        Grid::Rhombic => (5, 5, 0),
        Grid::TetraOcta => (3, 3, 0),
        _ => (1, 1, 0),
    };
    iproduct!(0..z * side, 0..y * side, 0..x * width)
        .map(move |(z, y, x)| Cell::new(x + slant * y, y, z))
        .filter(move |&cell| grid.is_cell(cell))
}
