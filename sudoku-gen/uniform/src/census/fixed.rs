//! The grids that one symmetry keeps, up to relabelling, as an exact cover.
//!
//! Such a grid is a partition into templates that the symmetry permutes. So it is made of *blocks*:
//! whole orbits of templates whose members don't meet. The items are the symmetry's cycles of
//! cells, the options are the blocks, and no relabelling has to be tried.

use itertools::Itertools;
use puzzle_core::Count;
use puzzle_core::bits;
use puzzle_core::exact_cover::Builder;
use puzzle_core::search::Runner;
use puzzle_core::symmetry::{self, Permutation};

use super::conjugacy::Class;
use crate::group;

pub(super) struct Fixed {
    /// The least cell of each cycle.
    items: u128,
    /// The cells of each block. Different blocks may have the same cells.
    blocks: Vec<u128>,
    /// The cells of a block through the first cell, and the number of blocks that are like it.
    pub starts: Vec<(u128, u64)>,
}

impl Fixed {
    pub fn new(class: &Class, templates: &[u128]) -> Self {
        let cycles = class.member.cycles();
        let items = cycles
            .iter()
            .filter_map(|cycle| cycle.iter().min())
            .map(|c| 1u128 << c)
            .sum();
        let blocks: Vec<u128> = templates
            .iter()
            .filter_map(|&t| block(t, &class.member))
            .collect();

        let first = blocks.iter().copied().filter(|cells| cells & 1 == 1);
        let first: Vec<(usize, u128)> = first.sorted_unstable().dedup_with_count().collect();
        let on_first = |on_cells: &Permutation| {
            group::permutation(first.len(), |number| {
                let cells = image(first[number].1, on_cells);
                first.partition_point(|&(_, other)| other < cells)
            })
        };
        let moves: Vec<_> = class.commuting.iter().map(on_first).collect();
        let start = |orbit: Vec<usize>| {
            let (copies, cells) = first[orbit[0]];
            (cells, (copies * orbit.len()) as u64)
        };
        let starts = symmetry::orbits(first.len(), &moves)
            .into_iter()
            .map(start)
            .collect();
        Self {
            items,
            blocks,
            starts,
        }
    }

    /// The number of ways to cover the cells that a first block leaves.
    pub fn completions(&self, start: u128, runner: &Runner) -> Count {
        let mut builder = Builder::new();
        for item in bits(self.items & !start) {
            builder.primary(item);
        }
        for block in self.blocks.iter().filter(|&block| block & start == 0) {
            builder.option((), bits(block & self.items));
        }
        let problem = builder.build().expect("a block is made of whole cycles");
        problem.solver().on(&runner.child()).count().value.solutions
    }
}

/// The cells of a template's orbit, if its members don't meet and it is the least of them.
fn block(template: u128, symmetry: &Permutation) -> Option<u128> {
    let (mut union, mut next) = (template, image(template, symmetry));
    while next != template {
        if next < template || next & union != 0 {
            return None;
        }
        union |= next;
        next = image(next, symmetry);
    }
    Some(union)
}

fn image(set: u128, symmetry: &Permutation) -> u128 {
    bits(set).fold(0, |image, cell| image | 1 << symmetry.apply(cell))
}
