//! Attempts 2 and 3, which need every grid listed first.

use puzzle_core::symmetry::{self, Group};
use rand::Rng;
use sudoku_board::dice::below;
use sudoku_board::{BoxShape, Grid};

use crate::{group, listing};

/// Attempt 2. Every grid is exactly one relabelling of one entry in the list.
pub(super) fn pick(reduced_grids: &[Grid], rng: &mut impl Rng) -> Grid {
    let reduced = &reduced_grids[below(rng, reduced_grids.len())];
    reduced.clone().relabelled(rng)
}

/// Attempt 3. Only one grid of each orbit is kept, with the orbit's size.
pub(super) struct Orbits {
    group: Group,
    representatives: Vec<Grid>,
    /// The running total of the orbits' sizes, in reduced grids.
    running: Vec<usize>,
}

impl Orbits {
    pub fn new(shape: BoxShape) -> Self {
        let grids = listing::reduced_grids(shape);
        let generators = group::generators(shape);
        let on_grids = |on_cells: &symmetry::Permutation| {
            group::permutation(grids.len(), |number| {
                let image = listing::reduce(&moved(&grids[number], on_cells));
                grids.binary_search(&image).expect("the list is complete")
            })
        };
        let moves: Vec<_> = generators.iter().map(on_grids).collect();
        let (mut representatives, mut running, mut total) = (Vec::new(), Vec::new(), 0);
        for orbit in symmetry::orbits(grids.len(), &moves) {
            total += orbit.len();
            running.push(total);
            representatives.push(grids[orbit[0]].clone());
        }
        let group = Group::new(shape.cells(), generators).expect("a group on 36 points is small");
        Self {
            group,
            representatives,
            running,
        }
    }

    /// A uniform symmetry takes a grid to a uniform member of its orbit.
    pub fn pick(&self, rng: &mut impl Rng) -> Grid {
        let ticket = below(rng, self.running[self.running.len() - 1]);
        let orbit = self.running.partition_point(|&total| total <= ticket);
        let symmetry = self.group.random_element(rng);
        moved(&self.representatives[orbit], &symmetry).relabelled(rng)
    }
}

fn moved(grid: &Grid, on_cells: &symmetry::Permutation) -> Grid {
    Grid::from_cells(grid.shape(), on_cells.apply_to_labelling(grid.cells()))
        .expect("a symmetry keeps the cells")
}
