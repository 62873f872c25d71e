//! The rules of one puzzle, as the cells that they bind together.

use itertools::{Itertools, iproduct};

use super::Variant;
use crate::BoxShape;

/// Cells with different digits that add up to `sum`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cage {
    pub sum: u32,
    /// In reading order.
    pub cells: Vec<usize>,
}

/// What a puzzle adds to the rules of Sudoku. The default adds nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub diagonals: bool,
    pub windows: bool,
    pub knights: bool,
    /// Each cell's region, from 0. It is empty if the regions are the boxes.
    pub regions: Vec<u8>,
    /// No two overlap, and a cell may be in none.
    pub cages: Vec<Cage>,
}

impl Rules {
    /// The rules of some variants, as yet without regions or cages.
    pub fn of(variants: &[Variant]) -> Self {
        Self {
            diagonals: variants.contains(&Variant::X),
            windows: variants.contains(&Variant::Windoku),
            knights: variants.contains(&Variant::AntiKnight),
            ..Self::default()
        }
    }

    pub fn variants(&self) -> impl Iterator<Item = Variant> + use<> {
        [
            (self.diagonals, Variant::X),
            (self.windows, Variant::Windoku),
            (self.knights, Variant::AntiKnight),
            (!self.regions.is_empty(), Variant::Jigsaw),
            (!self.cages.is_empty(), Variant::Killer),
        ]
        .into_iter()
        .filter_map(|(holds, variant)| holds.then_some(variant))
    }

    pub fn is_plain(&self) -> bool {
        self.variants().next().is_none()
    }

    pub fn region_of(&self, shape: BoxShape, cell: usize) -> usize {
        self.regions
            .get(cell)
            .map_or_else(|| shape.box_of(cell), |&region| region.into())
    }

    /// The diagonal from the top left and the one from the top right, if they are houses.
    pub fn diagonals(&self, shape: BoxShape) -> Vec<Vec<usize>> {
        let side = shape.side();
        let falling = (0..side).map(|row| row * side + row).collect();
        let rising = (0..side).map(|row| row * side + side - 1 - row).collect();
        let both = [falling, rising].into_iter();
        both.filter(|_| self.diagonals).collect()
    }

    pub fn windows(&self, shape: BoxShape) -> Vec<Vec<usize>> {
        let (side, width) = (shape.side(), shape.box_rows());
        let starts = (0..width - 1).map(|index| 1 + index * (width + 1));
        let window = |(top, left): (usize, usize)| {
            let cells = iproduct!(top..top + width, left..left + width);
            cells.map(|(row, column)| row * side + column).collect()
        };
        let corners = iproduct!(starts.clone(), starts);
        corners.filter(|_| self.windows).map(window).collect()
    }

    /// The further houses that the windows force. The rows through some windows hold each digit once
    /// more than those windows do, and so once in the columns between them; columns do likewise.
    pub fn implied_windows(&self, shape: BoxShape) -> Vec<Vec<usize>> {
        let (side, period) = (shape.side(), shape.box_rows() + 1);
        let window_of = |line: usize| (!line.is_multiple_of(period)).then_some(line / period);
        let place = |&cell: &usize| (window_of(cell / side), window_of(cell % side));
        let cells = (0..shape.cells())
            .filter(|cell| self.windows && !matches!(place(cell), (Some(_), Some(_))));
        let houses = cells.sorted_by_key(place).chunk_by(place);
        houses
            .into_iter()
            .map(|(_, cells)| cells.collect())
            .collect()
    }

    /// Every set of cells that holds each digit once: regions, rows, columns, diagonals, windows.
    pub fn houses(&self, shape: BoxShape) -> Vec<Vec<usize>> {
        let side = shape.side();
        let mut houses = vec![Vec::new(); 3 * side];
        for cell in 0..shape.cells() {
            houses[self.region_of(shape, cell)].push(cell);
            houses[side + cell / side].push(cell);
            houses[2 * side + cell % side].push(cell);
        }
        houses.extend(self.diagonals(shape));
        houses.extend(self.windows(shape));
        houses
    }

    /// The cells that are a knight's move apart and in different regions, if that is a rule.
    pub fn knight_pairs(&self, shape: BoxShape) -> Vec<(usize, usize)> {
        let side = shape.side();
        let cells = 0..if self.knights { shape.cells() } else { 0 };
        let leap = |(cell, (down, across)): (usize, (usize, isize))| {
            let (row, column) = (
                cell / side + down,
                (cell % side).checked_add_signed(across)?,
            );
            (row < side && column < side).then_some((cell, row * side + column))
        };
        iproduct!(cells, [(1, -2), (1, 2), (2, -1), (2, 1)])
            .filter_map(leap)
            .filter(|&(a, b)| self.region_of(shape, a) != self.region_of(shape, b))
            .collect_vec()
    }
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
