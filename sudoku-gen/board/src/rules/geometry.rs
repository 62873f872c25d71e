//! The cells that rules bind together.

use itertools::{Itertools, iproduct};

use super::{Kind, Rule, Rules};
use crate::BoxShape;

/// A step down and across.
type Way = (isize, isize);

impl Rule {
    /// The groups of cells that it makes differ, as one of these rules.
    pub fn groups(&self, shape: BoxShape, rules: &Rules) -> Vec<Vec<usize>> {
        (self.kind.spec().groups)(shape, rules, &self.cells)
    }
}

impl Rules {
    /// The cells of each box or region, then of each row, then of each column.
    pub fn lines_and_regions(&self, shape: BoxShape) -> Vec<Vec<usize>> {
        let side = shape.side();
        let mut houses = Vec::from_iter((0..3 * side).map(|_| Vec::with_capacity(side)));
        for cell in 0..shape.cells() {
            let own = self.regions.get(cell).map(|&region| region.into());
            houses[own.unwrap_or_else(|| shape.box_of(cell))].push(cell);
            houses[side + cell / side].push(cell);
            houses[2 * side + cell % side].push(cell);
        }
        houses
    }

    /// The further houses that the windows force. The rows through some windows hold each digit once
    /// more than those windows do, and so once in the columns between them; columns do likewise.
    pub(crate) fn implied_windows(&self, shape: BoxShape) -> Vec<Vec<usize>> {
        let (side, period) = (shape.side(), shape.box_rows() + 1);
        let window_of = |line: usize| (!line.is_multiple_of(period)).then_some(line / period);
        let place = |&cell: &usize| (window_of(cell / side), window_of(cell % side));
        let cells = (0..shape.cells())
            .filter(|cell| self.has(Kind::Windoku) && !matches!(place(cell), (Some(_), Some(_))));
        let houses = cells.sorted_by_key(place).chunk_by(place);
        houses
            .into_iter()
            .map(|(_, cells)| cells.collect())
            .collect()
    }
}

pub(super) fn diagonal(shape: BoxShape, is_rising: bool) -> Vec<usize> {
    match is_rising {
        true => ray(shape.side(), shape.side() - 1, (1, -1)),
        false => ray(shape.side(), 0, (1, 1)),
    }
}

pub(super) fn windows(shape: BoxShape) -> Vec<Vec<usize>> {
    let (side, width) = (shape.side(), shape.box_rows());
    let starts = (0..width - 1).map(|index| 1 + index * (width + 1));
    let window = |(top, left): (usize, usize)| {
        let cells = iproduct!(top..top + width, left..left + width);
        cells.map(|(row, column)| row * side + column).collect()
    };
    iproduct!(starts.clone(), starts).map(window).collect()
}

/// The first cells of all the regions, their second cells, and so on.
pub(super) fn like_places(shape: BoxShape, rules: &Rules) -> Vec<Vec<usize>> {
    let regions = &rules.lines_and_regions(shape)[..shape.side()];
    let group = |place: usize| regions.iter().map(|region| region[place]).collect();
    (0..shape.side()).map(group).collect()
}

fn step(side: usize, cell: usize, (down, across): Way) -> Option<usize> {
    let moved = |line: usize, by| line.checked_add_signed(by).filter(|&line| line < side);
    Some(moved(cell / side, down)? * side + moved(cell % side, across)?)
}

/// The cells from this one to the edge.
pub(super) fn ray(side: usize, first: usize, way: Way) -> Vec<usize> {
    std::iter::successors(Some(first), |&cell| step(side, cell, way)).collect()
}

/// The step down and across by which a row, a column or a diagonal enters the grid, if it begins
/// with these cells. A diagonal of one cell is a corner.
pub fn approach(shape: BoxShape, cells: &[usize]) -> Option<(isize, isize)> {
    let (side, first) = (shape.side(), *cells.first()?);
    iproduct!([1, -1, 0], [1, -1, 0]).find(|&(down, across)| {
        let comes_in = step(side, first, (-down, -across)).is_none();
        comes_in && step(side, first, (down, across)) == cells.get(1).copied()
    })
}

/// The pairs of cells that one of these steps joins.
pub(super) fn leaps(shape: BoxShape, ways: &[Way]) -> Vec<Vec<usize>> {
    let leap = |(cell, &way)| Some(vec![cell, step(shape.side(), cell, way)?]);
    iproduct!(0..shape.cells(), ways).filter_map(leap).collect()
}

/// The cells that share a side with this one, in reading order.
pub fn neighbours(side: usize, cell: usize) -> impl Iterator<Item = usize> + Clone {
    let ways = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
    ways.filter_map(move |way| step(side, cell, way))
}

pub(super) fn distinct(cells: &[usize]) -> Vec<usize> {
    cells.iter().copied().unique().collect()
}

/// Each cell of a line with the next.
pub(super) fn steps(cells: &[usize]) -> Vec<[usize; 2]> {
    cells.array_windows().copied().collect()
}

/// Each cell of the first half with the one that is as far from the other end.
pub(super) fn mirrored(cells: &[usize]) -> Vec<[usize; 2]> {
    let pair = |index: usize| [cells[index], cells[cells.len() - 1 - index]];
    (0..cells.len() / 2).map(pair).collect()
}

/// Each cell of the first half with the one that is as far into the second.
pub(super) fn halves(cells: &[usize]) -> Vec<[usize; 2]> {
    let pair = |index: usize| [cells[index], cells[cells.len() / 2 + index]];
    (0..cells.len() / 2).map(pair).collect()
}

/// Numbers the regions that some names, one for each cell, stand for, in the order of the names.
pub fn regions_of<T: Copy + Ord + std::fmt::Display>(
    shape: BoxShape,
    names: &[T],
) -> Result<Vec<u8>, String> {
    let (side, cells) = (shape.side(), shape.cells());
    if names.len() != cells {
        return Err(format!(
            "the regions have {} cells, not {cells}",
            names.len()
        ));
    }
    let sizes = names.iter().sorted().dedup_with_count().collect_vec();
    if let Some((size, name)) = sizes.iter().find(|&&(size, _)| size != side) {
        return Err(format!("region {name} has {size} cells, not {side}"));
    }
    let number = |name| sizes.partition_point(|&(_, other)| other < name) as u8;
    Ok(names.iter().map(number).collect())
}
