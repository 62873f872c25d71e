//! Reasons for no solution that need no search, and that a person can check.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;
use polycube_model::render::Printable;
use polycube_model::{Piece, Puzzle};
use puzzle_core::grid::tiling::Laid;
use puzzle_core::grid::{Cell, Freedom};

use crate::odd_layers::OddLayers;
use crate::pockets::Pockets;
use crate::sums::{Sums, Term};

/// Two-colourings: a cell is black if these of its coordinates have an even sum.
const COLOURINGS: [(&[usize], &str); 7] = [
    (&[0, 1, 2], "like a chessboard"),
    (&[0], "by alternate columns"),
    (&[1], "by alternate rows"),
    (&[2], "by alternate layers"),
    (&[0, 1], "like a chessboard in x and y"),
    (&[0, 2], "like a chessboard in x and z"),
    (&[1, 2], "like a chessboard in y and z"),
];

/// Why a puzzle has no solution. Its text is one sentence without a full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle(String);

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The first reason that applies. `layouts` must be all of them, piece by piece.
pub(crate) fn find(puzzle: &Puzzle, layouts: &[Laid]) -> Option<Obstacle> {
    volume(puzzle)
        .or_else(|| misfit(puzzle, layouts))
        .or_else(|| unreachable_cell(puzzle, layouts))
        .or_else(|| region(puzzle))
        .or_else(|| {
            COLOURINGS
                .iter()
                .find_map(|(axes, how)| parity(puzzle, layouts, axes, how))
        })
        .or_else(|| odd_layers(puzzle, layouts))
        .map(Obstacle)
}

/// The copies of a piece that are allowed, and for which the target has room.
fn copies(puzzle: &Puzzle, piece: &Piece) -> RangeInclusive<usize> {
    piece.min() as usize..=(piece.max() as usize).min(puzzle.target().len() / piece.shape().len())
}

fn volume(puzzle: &Puzzle) -> Option<String> {
    let (have, need) = (puzzle.stock_volume(), puzzle.target_volume());
    let takes = |bound: &str, cells: u64| match need.start() == need.end() {
        true => format!("the target takes {cells}"),
        false => format!("the target takes {bound} {cells}"),
    };
    let has = |bound: &str, cells: u64| match have.start() == have.end() {
        true => format!("the pieces have {cells} cells"),
        false => format!("the pieces have {bound} {cells} cells"),
    };
    if have.start() > need.end() {
        return Some(format!(
            "{}, but {}",
            has("at least", *have.start()),
            takes("at most", *need.end())
        ));
    }
    if have.end() < need.start() {
        return Some(format!(
            "{}, but {}",
            has("at most", *have.end()),
            takes("at least", *need.start())
        ));
    }
    let terms = puzzle.pieces().iter().map(|piece| Term {
        values: vec![piece.shape().len() as i64],
        copies: copies(puzzle, piece),
    });
    let (least, most) = (*need.start() as i64, *need.end() as i64);
    let cells = [least, most].iter().dedup().join(" to ");
    (!Sums::of(terms, most)?.meets(least..=most))
        .then(|| format!("no choice of the pieces has the {cells} cells that the target takes"))
}

fn misfit(puzzle: &Puzzle, layouts: &[Laid]) -> Option<String> {
    let fits = |index: usize| {
        layouts
            .binary_search_by_key(&index, |layout| layout.tile)
            .is_ok()
    };
    let mut pieces = puzzle.pieces().iter().enumerate();
    let (_, piece) = pieces.find(|&(index, piece)| piece.min() > 0 && !fits(index))?;
    let how = match piece.freedom() {
        Freedom::OneSided => " while it lies in a layer, right side up",
        Freedom::Fixed => " as it is drawn",
        _ => "",
    };
    Some(format!(
        "piece {} fits nowhere in the target{how}",
        Printable(piece.name())
    ))
}

fn unreachable_cell(puzzle: &Puzzle, layouts: &[Laid]) -> Option<String> {
    let mut reached = vec![false; puzzle.target().len()];
    for &cell in layouts.iter().flat_map(|layout| &layout.places) {
        reached[cell] = true;
    }
    let mut cells = puzzle.target().iter().zip(reached);
    let ((cell, _), _) = cells.find(|((_, mark), reached)| !mark.optional && !reached)?;
    Some(format!(
        "no piece can cover the cell in {}",
        place(puzzle, cell)
    ))
}

fn region(puzzle: &Puzzle) -> Option<String> {
    let regions = Some(puzzle.target().components()).filter(|regions| regions.len() > 1)?;
    let pockets = Pockets::new(puzzle)?;
    let region = regions
        .into_iter()
        .find(|region| !pockets.can_fill(region))?;
    let (size, at) = (
        region.len(),
        place(puzzle, puzzle.target().cells()[region[0]]),
    );
    Some(format!(
        "no choice of the pieces fills the separate region of {size} cells at {at}"
    ))
}

fn parity(puzzle: &Puzzle, layouts: &[Laid], axes: &[usize], how: &str) -> Option<String> {
    let (voxels, marks) = (puzzle.target().cells(), puzzle.target().marks());
    let is_black = |cell: usize| axes.iter().map(|&axis| voxels[cell][axis]).sum::<i32>() % 2 == 0;
    let count = |black: bool, optional: bool| {
        (0..voxels.len())
            .filter(|&cell| is_black(cell) == black && marks[cell].optional == optional)
            .count() as i64
    };
    let signs: Vec<i64> = (0..voxels.len())
        .map(|cell| if is_black(cell) { 1 } else { -1 })
        .collect();
    let surplus = |layout: &Laid| layout.places.iter().map(|&cell| signs[cell]).sum();
    let terms = layouts
        .chunk_by(|a, b| a.tile == b.tile)
        .map(|layouts| Term {
            values: layouts
                .iter()
                .map(surplus)
                .sorted_unstable()
                .dedup()
                .collect(),
            copies: copies(puzzle, &puzzle.pieces()[layouts[0].tile]),
        });
    let (black, white) = (count(true, false), count(false, false));
    let allowed = black - white - count(false, true)..=black - white + count(true, true);
    (!Sums::of(terms, i64::MAX)?.meets(allowed)).then(|| {
        format!(
            "coloured {how}, the target has {black} black and {white} white cells to fill, \
             and the pieces cannot cover that split"
        )
    })
}

fn odd_layers(puzzle: &Puzzle, layouts: &[Laid]) -> Option<String> {
    let layers = OddLayers::new(puzzle, layouts)?;
    let (odd, supply) = (layers.len() as u64, layers.supply());
    (supply < odd).then(|| {
        format!(
            "{odd} slices of the target have an odd number of cells, \
             but the pieces can put an odd number into at most {supply} of them"
        )
    })
}

/// A cell as someone who looks at the drawing would find it.
fn place(puzzle: &Puzzle, cell: Cell) -> String {
    let (corner, _) = puzzle.target().frame();
    let Cell { x, y, z } = cell - corner + Cell::new(1, 1, 1);
    format!("layer {z}, row {y}, column {x}")
}
