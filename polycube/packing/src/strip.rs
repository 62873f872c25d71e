//! A target that grows along one side, as a strip whose counts all come from one transfer matrix.

use itertools::Itertools;
use polycube_model::Shape;
use polycube_model::puzzle::MAX_CELLS;
use polycube_model::text::Family;
use puzzle_core::Count;
use puzzle_core::exact_cover::{Strip, Transfer};
use puzzle_core::grid::Block;

use crate::solver;

/// A [`Family`] cut into slices.
pub struct Sliced {
    /// What can be laid from one slice on.
    pub strip: Strip,
    /// The slices of the first target, and how many more each next one has.
    slices: (usize, usize),
}

impl Sliced {
    /// There is none unless exactly one side grows, that side does not wrap, and a length of it
    /// that holds any piece is within the limits.
    pub fn new(family: &Family) -> Option<Self> {
        let (block, growth) = (family.block(), family.growth());
        let axis = (0..3).filter(|&it| growth[it] > 0).exactly_one().ok()?;
        // Where the side is a multiple of N, a slice is what each N adds.
        let thickness = if block.sides[axis] == growth[axis] {
            growth[axis]
        } else {
            1
        };
        if block.wraps[axis] || !block.repeats(axis, thickness) {
            return None;
        }
        let pieces = family.first().pieces();
        let sizes = pieces
            .iter()
            .map(|piece| <[i32; 3]>::from(piece.shape().size()));
        let reach = sizes.map(|size| size.iter().sum()).max().unwrap_or(0);
        let long = family.at(2 + (reach / growth[axis]) as usize).ok()?;
        let sides = [0, 1, 2].map(|it| {
            if it == axis {
                thickness
            } else {
                block.sides[it]
            }
        });
        let slice = Shape::plain(block.grid, Block::new(block.grid, sides.into()).cells());
        let split = |&place: &usize| {
            let cell = long.target().cells()[place];
            let number = block.slice(axis, cell) / thickness;
            let own = slice.place(cell - block.step(axis) * (number * thickness));
            (
                number as usize,
                own.expect("each slice has the cells of the first"),
            )
        };
        let mut strip = Strip::new(slice.len());
        let limits = pieces.iter().map(|piece| {
            let most = Some(piece.max()).filter(|&most| (most as usize) < MAX_CELLS);
            (piece.min() > 0 || most.is_some())
                .then(|| strip.limited(piece.min()..=most.unwrap_or(u32::MAX)))
        });
        let limits = limits.collect_vec();
        for laid in solver::tiler(&long, None).ok()?.laid {
            let cells = laid.places.iter().map(split).collect_vec();
            if cells.iter().any(|cell| cell.0 == 0) {
                strip.option(&cells, limits[laid.tile].as_slice());
            }
        }
        let holes =
            (long.max_holes()).map(|most| strip.limited(0..=most.try_into().unwrap_or(u32::MAX)));
        for cell in (0..slice.len()).filter(|_| long.optional_cells() > 0) {
            match holes {
                Some(holes) => strip.option(&[(0, cell)], &[holes]),
                None => strip.optional(cell),
            };
        }
        let slices = [block.sides[axis], growth[axis]].map(|it| (it / thickness) as usize);
        Some(Self {
            strip,
            slices: slices.into(),
        })
    }

    /// Whether target N has N slices, so that the strip's recurrence is that of the family.
    pub fn is_in_step(&self) -> bool {
        self.slices == (1, 1)
    }

    /// The counts for N = 1, 2, 3 and on, from the strip's `transfer` matrix.
    pub fn counts(&self, transfer: &Transfer) -> impl Iterator<Item = Count> {
        transfer
            .counts()
            .skip(self.slices.0 - 1)
            .step_by(self.slices.1)
    }
}
