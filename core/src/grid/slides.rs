//! How cells slide: along their edges, from one place of the lattice to the next.
//!
//! A cube then stays in its own row. A prism or a tetrahedron also passes through cells beside
//! its row, and those are found once for each kind of cell.

use std::sync::OnceLock;

use itertools::{Itertools, iproduct};

use super::lattice::Lattice;
use super::space::{self, TOLERANCE, Vector, add, cross, dot, sub};
use super::{Cell, Grid, Solid};

/// An axis along which the cells of a grid can slide, either way.
#[derive(Clone, Debug, PartialEq)]
pub struct Slide {
    /// The least translation along it. Its first coordinate that is not 0 is positive.
    pub step: Cell,
    /// The same in space.
    pub shift: [f64; 3],
    grid: Grid,
    /// For each kind, the steps to the cells that it crosses.
    crossed: Vec<Vec<Cell>>,
}

impl Slide {
    /// The cells that `cell` passes through in one step, without those where it starts and ends.
    pub fn crossed(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let steps = self.crossed[self.grid.kind(cell)].iter();
        steps.map(move |&step| cell + step)
    }
}

impl Grid {
    /// A number that two cells share exactly when a translation takes one to the other.
    pub fn kind(self, cell: Cell) -> usize {
        self.lattice().kind(cell).expect("it is a cell of the grid")
    }

    /// The axes that are parallel to an edge of a cell, x, y and z first. Balls have none.
    ///
    /// ```
    /// use puzzle_core::grid::Grid;
    /// let axes = [Grid::Cubes, Grid::Prisms, Grid::TetraOcta, Grid::Rhombic];
    /// assert_eq!(axes.map(|grid| grid.slides().len()), [3, 4, 9, 13]);
    /// ```
    pub fn slides(self) -> &'static [Slide] {
        static SLIDES: [OnceLock<Vec<Slide>>; Grid::ALL.len()] =
            [const { OnceLock::new() }; Grid::ALL.len()];
        SLIDES[self as usize].get_or_init(|| match self.is_round() {
            true => Vec::new(),
            false => Vec::from_iter(steps(self).into_iter().map(|step| self.slide(step))),
        })
    }

    fn slide(self, (step, shift): (Cell, Vector)) -> Slide {
        let lattice = self.lattice();
        let crossed = |seed: Cell| {
            let (solid, middle) = (self.solid(seed), self.centre(seed));
            let near = places(lattice).map(|offset| seed + offset);
            let others = near.filter(|&cell| self.is_cell(cell) && cell != seed);
            let in_reach = |&cell: &Cell| {
                let aside = cross(sub(self.centre(cell), middle), space::unit(shift));
                dot(aside, aside).sqrt() < radius(&solid) + radius(lattice.home(cell).0)
            };
            (others.filter(|&cell| cell != seed + step).filter(in_reach))
                .filter(|&cell| sweeps(&solid, shift, &self.solid(cell)))
                .map(|cell| cell - seed)
                .collect()
        };
        Slide {
            step,
            shift,
            grid: self,
            crossed: lattice.seeds().map(crossed).collect(),
        }
    }
}

/// The steps of up to a period and one more place each way. No slide is longer.
fn places(lattice: &Lattice) -> impl Iterator<Item = Cell> + use<> {
    let Cell { x, y, z } = lattice.description.period + Cell::new(1, 1, 1);
    iproduct!(-x..=x, -y..=y, -z..=z).map(|(x, y, z)| Cell::new(x, y, z))
}

fn steps(grid: Grid) -> Vec<(Cell, Vector)> {
    let lattice = grid.lattice();
    let all_edges = lattice.seeds().flat_map(|seed| edges(&grid.solid(seed)));
    let all_edges = all_edges.collect_vec();
    let seed = lattice.seeds().next().expect("a grid has cells");
    let translations = places(lattice)
        .filter(|&step| <[i32; 3]>::from(step) > [0; 3])
        .filter(|&step| lattice.kind(seed + step) == lattice.kind(seed))
        .sorted_by_key(|step| step.x.abs() + step.y.abs() + step.z.abs());
    let mut found: Vec<(Cell, Vector)> = Vec::new();
    for step in translations {
        let shift = lattice.home(seed + step).1;
        let is_parallel = |&other: &Vector| space::is_near(cross(shift, other), [0.0; 3]);
        if all_edges.iter().any(is_parallel) && !found.iter().any(|(_, other)| is_parallel(other)) {
            found.push((step, shift));
        }
    }
    found.sort_by_key(|&(step, _)| {
        let signs = <[i32; 3]>::from(step).map(|along| -along.signum());
        (signs.iter().filter(|&&sign| sign != 0).count(), signs)
    });
    found
}

fn edges(solid: &Solid) -> Vec<Vector> {
    let faces = solid.faces.iter();
    let ends = faces.flat_map(|face| face.corners.iter().circular_tuple_windows());
    ends.filter(|(from, to)| from < to)
        .map(|(&from, &to)| sub(solid.corners[to], solid.corners[from]))
        .collect()
}

fn radius(solid: &Solid) -> f64 {
    let middle = space::mean(&solid.corners);
    let reaches = solid.corners.iter().map(|&corner| sub(corner, middle));
    reaches.map(|to| dot(to, to)).fold(0.0, f64::max).sqrt()
}

/// Whether `moving` enters `still` on its way by `shift`. What it sweeps is convex, so if not, a
/// plane parts them that is parallel to a face or to two edges.
fn sweeps(moving: &Solid, shift: Vector, still: &Solid) -> bool {
    let ends = moving.corners.iter().flat_map(|&at| [at, add(at, shift)]);
    let swept = ends.collect_vec();
    let span = |corners: &[Vector], normal| {
        let heights = corners.iter().map(|&corner| dot(corner, normal));
        heights.fold((f64::MAX, f64::MIN), |(low, high), height| {
            (low.min(height), high.max(height))
        })
    };
    let parts = |normal: Vector| {
        let (own, other) = (span(&swept, normal), span(&still.corners, normal));
        dot(normal, normal) > TOLERANCE && own.1.min(other.1) - own.0.max(other.0) < TOLERANCE
    };
    let mut faces = moving.faces.iter().chain(&still.faces);
    !faces.any(|face| parts(face.normal)) && {
        let lines = [vec![shift], edges(moving), edges(still)].concat();
        !(lines.iter().array_combinations()).any(|[&a, &b]| parts(cross(a, b)))
    }
}
