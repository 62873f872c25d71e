//! The exact cover in Knuth's DLX format. Names never come from the user's text.

use polycube_model::Puzzle;
use polycube_model::render::Printable;
use puzzle_core::Result;
use puzzle_core::grid::tiling::Item;

use crate::{odd_layers, solver};

/// The exact cover whose solutions are all the packings, with no symmetry removed.
pub fn dlx(puzzle: &Puzzle) -> Result<String> {
    let mut tiler = solver::tiler(puzzle, None)?;
    let slices = odd_layers::demand(puzzle, &mut tiler);
    tiler.ignore_symmetry();
    let tiling = tiler.build()?;
    let cover = tiling.problem();
    let (target, corner) = (puzzle.target(), puzzle.target().corner());
    let mut text = format!("| {}\n| x.y.z is a cell\n", Printable(puzzle.name()));
    for item in cover.items() {
        if let Item::Tile(piece) = *item {
            text += &format!(
                "| p{} is piece {}\n",
                piece + 1,
                Printable(puzzle.pieces()[piece].name())
            );
        }
    }
    let name = |item: &Item| match *item {
        Item::Place(cell) => {
            let cell = target.cells()[cell] - corner;
            format!("{}.{}.{}", cell.x, cell.y, cell.z)
        }
        Item::Tile(piece) => format!("p{}", piece + 1),
        Item::Holes => "holes".to_owned(),
        Item::Demand(demand) => {
            let (axis, at) = slices[demand];
            format!("odd{}{}", ['x', 'y', 'z'][axis], at - corner[axis])
        }
    };
    let mut bytes = text.into_bytes();
    cover.write_dlx(&mut bytes, name)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
