//! Finding the place of a cell in one step, by a table of the box around the cells.

use super::Cell;

/// A table may have this many slots for each cell. Cells that lie farther apart are searched.
const SLOTS_A_CELL: usize = 64;
const EMPTY: u32 = u32::MAX;

pub(super) struct Locator<'a> {
    cells: &'a [Cell],
    corner: Cell,
    size: [u32; 3],
    table: Vec<u32>,
}

impl<'a> Locator<'a> {
    /// The cells are all different.
    pub fn new(cells: &'a [Cell]) -> Self {
        let (corner, far) = Cell::bounds(cells.iter().copied()).unwrap_or_default();
        let size = [0, 1, 2].map(|axis| far[axis].abs_diff(corner[axis]).saturating_add(1));
        let slots = (size.iter()).fold(1_usize, |all, &side| all.saturating_mul(side as usize));
        let mut locator = Self {
            cells,
            corner,
            size,
            table: Vec::new(),
        };
        if slots <= SLOTS_A_CELL * cells.len() {
            locator.table = vec![EMPTY; slots];
            for (&cell, place) in cells.iter().zip(0..) {
                let slot = locator.slot(cell).expect("it is within the box");
                locator.table[slot] = place;
            }
        }
        locator
    }

    #[inline]
    fn slot(&self, cell: Cell) -> Option<usize> {
        let [x, y, z] = <[i32; 3]>::from(cell.zip(self.corner, i32::wrapping_sub));
        let ([x, y, z], [across, down, deep]) = ([x as u32, y as u32, z as u32], self.size);
        let slot = || x as usize + across as usize * (y as usize + down as usize * z as usize);
        ((x < across) & (y < down) & (z < deep)).then(slot)
    }

    /// Where `cell` stands among cells that are in reading order.
    #[inline]
    pub fn place(&self, cell: Cell) -> Option<usize> {
        if self.table.is_empty() {
            return self.cells.binary_search(&cell).ok();
        }
        let place = self.table[self.slot(cell)?];
        (place != EMPTY).then_some(place as usize)
    }

    /// The places, in the reading order of their cells.
    pub fn in_reading_order(mut self) -> Vec<u32> {
        if self.table.is_empty() {
            self.table.extend(0..self.cells.len() as u32);
            (self.table).sort_unstable_by_key(|&place| self.cells[place as usize]);
        }
        self.table.retain(|&place| place != EMPTY);
        self.table
    }
}
