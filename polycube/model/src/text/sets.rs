//! Sets of pieces that go by a name, such as `pentominoes`.

use puzzle_core::grid::{Freedom, Grid};
use puzzle_core::{Error, Result};

use crate::Shape;

/// A kind of polyform: the names of its sets from size 1, the grid that they are enumerated on
/// (or else the puzzle's own), and the grids that they can be used on. Each list of names ends
/// where its set would pass the limit on pieces, or have no common name.
const FAMILIES: [(&str, Option<Grid>, &[Grid]); 5] = [
    (
        "monominoes dominoes trominoes tetrominoes pentominoes hexominoes heptominoes octominoes nonominoes",
        Some(Grid::Squares),
        &[Grid::Cubes, Grid::Squares, Grid::Spheres],
    ),
    (
        "moniamonds diamonds triamonds tetriamonds pentiamonds hexiamonds heptiamonds octiamonds enneiamonds",
        Some(Grid::Triangles),
        &[Grid::Triangles, Grid::Prisms],
    ),
    (
        "monohexes dihexes trihexes tetrahexes pentahexes hexahexes heptahexes octahexes",
        Some(Grid::Hexagons),
        &[Grid::Hexagons, Grid::HexagonalSpheres],
    ),
    (
        "monocubes dicubes tricubes tetracubes pentacubes hexacubes heptacubes octacubes",
        None,
        &[Grid::Cubes],
    ),
    (
        "monospheres dispheres trispheres tetraspheres pentaspheres hexaspheres",
        None,
        &[Grid::Spheres, Grid::HexagonalSpheres],
    ),
];

/// The shapes of the set `name`, in lower case. A one-sided set has each handed shape both ways,
/// and an oriented one each way that a shape can lie.
pub(super) fn shapes(name: &str, grid: Grid, freedom: Freedom) -> Result<Vec<Shape>> {
    let found = FAMILIES.iter().find_map(|&(names, plane, grids)| {
        let size = names.split(' ').position(|known| known == name)? + 1;
        Some((size, plane, grids))
    });
    let Some((size, plane, grids)) = found else {
        return Err(Error::new("there is no set of pieces by this name"));
    };
    if !grids.contains(&grid) {
        let message = format!(
            "{name} do not lie on {grid}: add the line `grid {}`",
            grids[0]
        );
        return Err(Error::new(message));
    }
    if freedom == Freedom::OneSided && plane.is_none() {
        return Err(Error::new("only flat pieces can be one-sided"));
    }
    let forms = plane.unwrap_or(grid).polyforms(size, freedom);
    let cells = forms.iter().map(|form| form.cells().iter().copied());
    Ok(cells.map(|cells| Shape::plain(grid, cells)).collect())
}
