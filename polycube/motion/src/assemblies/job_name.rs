//! What tells one disassembly from another in checkpoints and shards. They hold a digest of this
//! text, so its wording is a file format: add to it only what earlier puzzles could not have.

use itertools::Itertools;
use polycube_model::{Piece, Puzzle, Shape};
use puzzle_core::grid::Grid;

use crate::disassembly::Play;

pub(super) fn job_name(
    puzzle: &Puzzle,
    memory: usize,
    keep: usize,
    keep_others: usize,
    turns: Option<Play>,
) -> String {
    let grid = Some(puzzle.grid()).filter(|&grid| grid != Grid::Cubes);
    let grid = grid.map_or(String::new(), |grid| format!(" on {grid}"));
    let turns = turns.map_or(String::new(), |play| format!(" turning with play {play}"));
    format!(
        "disassemble Survey {{ puzzle: Puzzle {{ name: {:?}, comment: {:?}, target: {}, \
         pieces: [{}], palette: {:?}, colour_pairs: {{{:?}}}, max_holes: {:?} }}, \
         memory: {memory}, keep: {keep}, keep_others: {keep_others}, limit: None }}{grid}{turns}",
        puzzle.name(),
        puzzle.comment(),
        shape(puzzle.target()),
        puzzle.pieces().iter().map(piece).format(", "),
        puzzle.palette(),
        puzzle.colour_pairs().format(", "),
        puzzle.max_holes(),
    )
}

fn piece(piece: &Piece) -> String {
    let groups = (piece.groups().iter())
        .map(|group| format!("Group {{ id: {}, copies: {} }}", group.id, group.copies));
    format!(
        "Piece {{ name: {:?}, shape: {}, copies: {}..={}, one_sided: {}, groups: [{}], weight: {} }}",
        piece.name(),
        shape(piece.shape()),
        piece.min(),
        piece.max(),
        piece.is_one_sided(),
        groups.format(", "),
        piece.weight(),
    )
}

fn shape(shape: &Shape) -> String {
    let voxels = shape.iter().map(|(cell, mark)| {
        format!(
            "Voxel {{ cell: Cell {{ x: {}, y: {}, z: {} }}, colour: {}, optional: {} }}",
            cell.x, cell.y, cell.z, mark.colour, mark.optional
        )
    });
    format!("Shape {{ voxels: [{}] }}", voxels.format(", "))
}
