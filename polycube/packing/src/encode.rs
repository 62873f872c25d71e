//! From a puzzle to an exact cover: an item for each cell and each piece, an option for each layout.
//!
//! Cells are listed along the short sides of the target first, so that a search which fills the
//! first empty cell keeps a short frontier, whichever way round the target was drawn.

use itertools::Itertools;
use polycube_model::Puzzle;
use puzzle_core::Result;
use puzzle_core::exact_cover::{Builder, Problem};

use crate::Goal;
use crate::layouts::Layout;
use crate::odd_layers::{OddLayers, Slice};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    /// A place in the target's voxels.
    Cell(usize),
    Piece(usize),
    /// Counts the cells left empty.
    Holes,
    OddSlice(Slice),
}

/// What choosing an option means.
#[derive(Clone, Debug)]
pub(crate) enum Choice {
    Lay(Layout),
    /// Leave this place in the target's voxels empty.
    Hole(usize),
}

pub(crate) type Cover = Problem<Item, Choice>;

/// For each place of the target, whether it has to be covered.
pub(crate) fn required(puzzle: &Puzzle) -> Vec<bool> {
    puzzle
        .target()
        .marks()
        .iter()
        .map(|mark| !mark.optional)
        .collect()
}

/// The exact cover whose solutions are the packings that use only these layouts and cover the
/// `required` places, one for one. A goal gives the options their costs.
pub(crate) fn encode(
    puzzle: &Puzzle,
    mut layouts: Vec<Layout>,
    required: &[bool],
    goal: Option<Goal>,
) -> Result<Cover> {
    let voxels = puzzle.target();
    let mut builder = Builder::new();
    let holes = counted_holes(puzzle);
    for cell in cell_order(puzzle) {
        match !required[cell] && holes.is_none() {
            true => builder.secondary(Item::Cell(cell)),
            false => builder.primary(Item::Cell(cell)),
        };
    }
    let counted = counted_pieces(puzzle);
    for (index, piece) in puzzle
        .pieces()
        .iter()
        .enumerate()
        .filter(|&(index, _)| counted[index])
    {
        let room = (voxels.len() / piece.shape().len()) as u32;
        builder.primary_range(
            Item::Piece(index),
            piece.min()..=piece.max().min(room).max(piece.min()).max(1),
        );
    }
    let tight = OddLayers::new(puzzle, &layouts).filter(|odd| odd.supply() == odd.len() as u64);
    if let Some(odd) = &tight {
        layouts.retain(|layout| !odd.is_wasteful(layout));
        for slice in odd.slices() {
            builder.primary(Item::OddSlice(slice));
        }
    }
    let holes = holes.filter(|&most| most > 0);
    if let Some(most) = holes {
        builder.primary_range(Item::Holes, 0..=most);
    }
    for layout in layouts {
        let piece = counted[layout.piece].then_some(Item::Piece(layout.piece));
        let slices = tight
            .iter()
            .flat_map(|odd| odd.served_by(&layout))
            .map(Item::OddSlice);
        let cells = layout.cells.iter().map(|&cell| Item::Cell(cell));
        let items: Vec<Item> = piece.into_iter().chain(cells).chain(slices).collect();
        let cost = goal.map(|goal| goal.cost(&layout));
        builder.option(Choice::Lay(layout), items);
        if let Some(cost) = cost {
            builder.cost(cost);
        }
    }
    for cell in (0..voxels.len()).filter(|&cell| holes.is_some() && !required[cell]) {
        builder.option(Choice::Hole(cell), [Item::Holes, Item::Cell(cell)]);
    }
    builder.build()
}

fn cell_order(puzzle: &Puzzle) -> Vec<usize> {
    let (voxels, size) = (puzzle.target().cells(), puzzle.target().size());
    let mut axes = [2, 1, 0];
    axes.sort_by_key(|&axis| -size[axis]);
    (0..voxels.len())
        .sorted_by_key(|&cell| axes.map(|axis| voxels[cell][axis]))
        .collect()
}

/// The most holes, if they are to be placed like pieces. That is needed where their number is
/// limited, and pays where they are few: the search can then branch on any cell.
fn counted_holes(puzzle: &Puzzle) -> Option<u32> {
    let optional = puzzle.optional_cells() as u64;
    let by_volume = (puzzle.target().len() as u64)
        .saturating_sub(*puzzle.stock_volume().start())
        .min(optional);
    match puzzle.max_holes() {
        Some(most) if (most as u64) < by_volume => Some(most as u32),
        // At a third of the optional cells, branching on holes costs about what it saves.
        _ => (3 * by_volume <= optional).then_some(by_volume as u32),
    }
}

/// Which pieces need an item. One with many copies needs none if the volume fixes their number,
/// or if the target cannot hold too many; a problem without multiplicities is searched faster.
fn counted_pieces(puzzle: &Puzzle) -> Vec<bool> {
    let (pieces, room) = (puzzle.pieces(), puzzle.target().len());
    let solid = puzzle.optional_cells() == 0;
    let exact = puzzle.stock_volume() == (room as u64..=room as u64);
    let commonest = pieces
        .iter()
        .enumerate()
        .max_set_by_key(|(_, piece)| piece.max());
    let implied = match commonest[..] {
        [(index, piece)] if exact && piece.max() > 1 => Some(index),
        _ => None,
    };
    let counted = |(index, piece): (usize, &polycube_model::Piece)| {
        let unlimited = piece.min() == 0 && piece.max() as usize >= room / piece.shape().len();
        piece.max() > 0 && !(solid && (unlimited || implied == Some(index)))
    };
    pieces.iter().enumerate().map(counted).collect()
}

/// A problem that is refuted at once, so that a puzzle with an obstacle needs no path of its own.
pub(crate) fn unsolvable() -> Result<Cover> {
    let mut builder = Builder::new();
    builder.primary(Item::Holes);
    builder.build()
}
