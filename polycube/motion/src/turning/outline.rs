//! A shape layer by layer, as rectangles and corners.
//!
//! With play a piece is smaller than its cells, but it has no slits between them. So it is covered
//! by its rows and its columns, each set back from its rim.

use hashbrown::HashSet;
use itertools::{Itertools, iproduct};

use super::{Quarter, plane};
use crate::disassembly::Play;

/// An overlap of less than twice this is touching.
const TOLERANCE: f64 = 1e-7;

pub(super) type Point = [f64; 2];

#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    pub centre: Point,
    pub half: Point,
}

impl Rectangle {
    /// The least and the greatest distance of its points from the pivot.
    pub fn ring(&self) -> (f64, f64) {
        let side = |at: usize, sign: f64| (self.centre[at].abs() + sign * self.half[at]).max(0.0);
        let [near, far] = [-1.0, 1.0].map(|sign| length([side(0, sign), side(1, sign)]));
        (near, far)
    }
}

pub(super) fn length([u, v]: Point) -> f64 {
    (u * u + v * v).sqrt()
}

#[derive(Default)]
struct Layer {
    /// The first and the last cell of each row and column.
    runs: Vec<[[i32; 2]; 2]>,
    /// Each corner that juts out: its cell, and the diagonal to it.
    corners: Vec<[[i32; 2]; 2]>,
}

/// A shape with its corner at the origin, cut across one axis.
pub(super) struct Outline(Vec<Layer>);

impl Outline {
    pub fn new(cells: &[[i32; 3]], axis: u8) -> Self {
        let ([u, v], axis) = (plane(axis), usize::from(axis));
        let all: HashSet<_> = (cells.iter().map(|cell| (cell[axis], [cell[u], cell[v]]))).collect();
        let mut layers = Vec::new();
        for &(layer, cell) in all.iter().sorted_unstable() {
            layers.resize_with(layer as usize + 1, Layer::default);
            let Layer { runs, corners } = &mut layers[layer as usize];
            let has = |du, dv| all.contains(&(layer, [cell[0] + du, cell[1] + dv]));
            for [du, dv] in [[1, 0], [0, 1]] {
                if !has(-du, -dv) {
                    let more = (1..).take_while(|step| has(step * du, step * dv)).count() as i32;
                    if more > 0 || (du == 1 && !has(0, 1) && !has(0, -1)) {
                        runs.push([cell, [cell[0] + more * du, cell[1] + more * dv]]);
                    }
                }
            }
            let jutting =
                iproduct!([-1, 1], [-1, 1]).filter(|&(du, dv)| !has(du, 0) && !has(0, dv));
            corners.extend(jutting.map(|(du, dv)| [cell, [du, dv]]));
        }
        Self(layers)
    }
}

/// An outline in its place, with the pivot as origin, and mirrored if the turn goes backwards.
#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    outline: &'a Outline,
    first_layer: i32,
    origin: Point,
    mirror: f64,
    /// From the centre of a cell to a bare face.
    half: f64,
}

impl<'a> Figure<'a> {
    pub fn new(outline: &'a Outline, corner: [i32; 3], turn: Quarter, play: Play) -> Self {
        Self {
            outline,
            first_layer: corner[usize::from(turn.axis)],
            origin: turn.from(corner).pivot.map(|at| -f64::from(at) / 2.0),
            mirror: turn.sense.into(),
            half: (1.0 - f64::from(play)) / 2.0 - TOLERANCE,
        }
    }

    /// The layers that both have.
    pub fn shared_layers(&self, other: &Self) -> std::ops::Range<i32> {
        let end = |figure: &Self| figure.first_layer + figure.outline.0.len() as i32;
        self.first_layer.max(other.first_layer)..end(self).min(end(other))
    }

    fn layer(&self, layer: i32) -> &'a Layer {
        &self.outline.0[(layer - self.first_layer) as usize]
    }

    fn point(&self, [u, v]: Point) -> Point {
        [u + self.origin[0], (v + self.origin[1]) * self.mirror]
    }

    pub fn rectangles(self, layer: i32) -> impl Iterator<Item = Rectangle> + Clone {
        (self.layer(layer).runs.iter()).map(move |[first, last]| Rectangle {
            centre: self.point([0, 1].map(|at| f64::from(first[at] + last[at]) / 2.0)),
            half: [0, 1].map(|at| f64::from(last[at] - first[at]) / 2.0 + self.half),
        })
    }

    pub fn corners(self, layer: i32) -> impl Iterator<Item = Point> + Clone {
        self.layer(layer).corners.iter().map(move |[cell, way]| {
            self.point([0, 1].map(|at| f64::from(cell[at]) + f64::from(way[at]) * self.half))
        })
    }
}
