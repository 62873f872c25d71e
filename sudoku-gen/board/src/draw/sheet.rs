//! The places of cells on a drawing.

use itertools::iproduct;
use puzzle_core::print::{Drawing, Point};

use crate::Puzzle;

/// The steps to the four neighbours of a cell, across and down.
const SIDES: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub(super) struct Sheet<'a> {
    pub drawing: Drawing,
    pub puzzle: &'a Puzzle,
    pub side: usize,
    /// The side of a cell, in points.
    pub step: f32,
    /// The room around the grid for clues, in cells.
    border: f32,
}

impl<'a> Sheet<'a> {
    pub fn new(puzzle: &'a Puzzle, step: f32, has_border: bool) -> Self {
        let (side, border) = (
            puzzle.grid.shape().side(),
            if has_border { 0.85 } else { 0.0 },
        );
        let width = step * (side as f32 + 2.0 * border);
        Self {
            drawing: Drawing::new(width, width),
            puzzle,
            side,
            step,
            border,
        }
    }

    /// A point that lies so many cells across and down from the centre of a cell.
    pub fn point(&self, cell: usize, across: f32, down: f32) -> Point {
        let at = |line: usize, more: f32| self.step * (self.border + line as f32 + 0.5 + more);
        (at(cell % self.side, across), at(cell / self.side, down))
    }

    pub fn centre(&self, cell: usize) -> Point {
        self.point(cell, 0.0, 0.0)
    }

    /// The square that reaches so far from the centre of a cell.
    pub fn square(&self, cell: usize, reach: f32) -> [Point; 4] {
        Drawing::rectangle(
            self.point(cell, -reach, -reach),
            self.point(cell, reach, reach),
        )
    }

    fn neighbour(&self, cell: usize, (across, down): (isize, isize)) -> Option<usize> {
        let step = |line: usize, by| line.checked_add_signed(by).filter(|&line| line < self.side);
        Some(step(cell / self.side, down)? * self.side + step(cell % self.side, across)?)
    }

    /// The outline of some cells, drawn `inset` within them.
    pub fn outline(&self, cells: &[usize], inset: f32) -> Vec<[Point; 2]> {
        let has = |cell, step| {
            self.neighbour(cell, step)
                .is_some_and(|other| cells.contains(&other))
        };
        let edges = iproduct!(cells, SIDES).filter(|&(&cell, out)| !has(cell, out));
        let segment = |(&cell, out): (&usize, (isize, isize))| {
            [(out.1, out.0), (-out.1, -out.0)].map(|along| {
                let reach = match (
                    has(cell, along),
                    has(cell, (along.0 + out.0, along.1 + out.1)),
                ) {
                    (false, _) => 0.5 - inset,
                    (true, false) => 0.5,
                    (true, true) => 0.5 + inset,
                };
                let offset = |out, along| out as f32 * (0.5 - inset) + along as f32 * reach;
                self.point(cell, offset(out.0, along.0), offset(out.1, along.1))
            })
        };
        edges.map(segment).collect()
    }
}
