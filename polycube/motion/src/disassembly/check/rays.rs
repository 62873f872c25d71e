//! The cells that a prism or a tetrahedron enters as it slides, found by following points of it
//! from face to face. The search finds them with separating planes instead.

use hashbrown::HashMap;
use itertools::Itertools;
use puzzle_core::grid::{Cell, Grid};

type Point = [f64; 3];

#[derive(Default)]
pub(super) struct Rays {
    /// For a kind of cell and a step, the way to each cell that it enters.
    known: HashMap<(Grid, usize, Cell), Vec<Cell>>,
    entered: Vec<Cell>,
}

impl Rays {
    /// What `cells` enter during one step, which is `shift` in space.
    pub fn entered(&mut self, grid: Grid, cells: &[Cell], step: Cell, shift: Point) -> &[Cell] {
        self.entered.clear();
        // A cube stays in its row.
        for &cell in cells.iter().filter(|_| grid != Grid::Cubes) {
            let known = self.known.entry((grid, grid.kind(cell), step));
            let ways = known.or_insert_with(|| {
                let met = points(grid, cell).flat_map(|point| follow(grid, cell, point, shift));
                met.map(|other| other - cell).unique().collect()
            });
            self.entered.extend(ways.iter().map(|&way| cell + way));
        }
        &self.entered
    }
}

/// Points inside a cell: near each corner, and near the middle of each two or three. The weights
/// are uneven, so that no ray runs along a face or through an edge.
fn points(grid: Grid, cell: Cell) -> impl Iterator<Item = Point> {
    let corners = grid.solid(cell).corners;
    let chosen = (0..corners.len()).combinations_with_replacement(3);
    chosen.map(move |heavy| {
        let weight = |corner: usize| {
            let times = heavy.iter().filter(|&&other| other == corner).count();
            times as f64 + 0.01 * (corner as f64 + 1.5).sqrt().sqrt()
        };
        let total: f64 = (0..corners.len()).map(weight).sum();
        let weighted = |axis: usize| (0..corners.len()).map(move |at| (at, axis));
        [0, 1, 2].map(|axis| {
            let parts = weighted(axis).map(|(at, axis)| weight(at) * corners[at][axis]);
            parts.sum::<f64>() / total
        })
    })
}

/// The cells that a point of `cell` comes into on its way.
fn follow(grid: Grid, cell: Cell, point: Point, shift: Point) -> impl Iterator<Item = Cell> {
    let dot = |a: Point, b: Point| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let onward = move |&cell: &Cell| {
        let solid = grid.solid(cell);
        let ahead = (solid.faces.iter()).filter(|face| dot(face.normal, shift) > 1e-9);
        let crossings = ahead.map(|face| {
            let depth = dot(face.normal, solid.corners[face.corners[0]]) - dot(face.normal, point);
            (depth / dot(face.normal, shift), face.step)
        });
        let (when, step) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
        step.filter(|_| when < 1.0).map(|step| cell + step)
    };
    std::iter::successors(Some(cell), onward).skip(1)
}
