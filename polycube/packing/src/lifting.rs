//! What a card in space needs: the given pieces rest, and the others can be put in.

use std::f64::consts::{PI, TAU};

use hashbrown::HashMap;
use itertools::Itertools;
use polycube_model::Puzzle;
use puzzle_core::grid::{Cell, Grid};
use puzzle_core::{Error, Result};

type Vector = [f64; 3];

const TOLERANCE: f64 = 1e-6;

/// Says whether some rigid parts can be slid wholly apart.
pub type Slides<'a> = &'a mut dyn FnMut(&[Vec<Cell>]) -> bool;

/// Decides which pieces can be lifted off a packing.
pub struct Lifting<'a> {
    puzzle: &'a Puzzle,
    slides: Option<Slides<'a>>,
    /// The sign of z towards the table.
    down: f64,
}

impl<'a> Lifting<'a> {
    /// Without a test that `slides` pieces, spheres and prisms are pulled straight out, and other
    /// puzzles in space are refused.
    pub fn new(puzzle: &'a Puzzle, slides: Option<Slides<'a>>) -> Result<Self> {
        let (grid, is_flat) = (puzzle.grid(), puzzle.target().size().z == 1);
        if !is_flat && slides.is_none() && !grid.is_round() && grid != Grid::Prisms {
            let refusal = format!("on grid {grid} it cannot be told whether a card can be built");
            return Err(Error::new(refusal));
        }
        let down = if puzzle.is_base_first() { -1.0 } else { 1.0 };
        Ok(Self {
            puzzle,
            slides,
            down,
        })
    }

    /// Whether every piece simply lifts out of a tray.
    fn is_flat(&self) -> bool {
        self.puzzle.target().size().z == 1
    }

    /// Whether the pieces can be put together at all.
    pub(crate) fn can_build(&mut self, pieces: &[&[Cell]]) -> bool {
        if self.is_flat() || pieces.len() < 2 {
            return true;
        } else if let Some(slides) = &mut self.slides {
            return slides(&pieces.iter().map(|cells| cells.to_vec()).collect_vec());
        }
        let mut left = pieces.to_vec();
        while let Some(at) = (0..left.len())
            .find(|&at| self.pulls_out(left[at], &[&left[..at], &left[at + 1..]].concat().concat()))
        {
            left.remove(at);
        }
        left.is_empty()
    }

    /// Whether `piece` comes off while the `rest` stay as they are.
    pub(crate) fn can_lift(&mut self, piece: &[Cell], rest: &[&[Cell]]) -> bool {
        match &mut self.slides {
            _ if rest.is_empty() || self.puzzle.target().size().z == 1 => true,
            Some(slides) => slides(&[piece.to_vec(), rest.concat()]),
            None => self.pulls_out(piece, &rest.concat()),
        }
    }

    /// Prisms go straight up. Spheres may also go through any gap between their neighbours.
    fn pulls_out(&self, piece: &[Cell], rest: &[Cell]) -> bool {
        let grid = self.puzzle.grid();
        let between = |from: Cell, to: Cell| sub(grid.centre(to), grid.centre(from));
        let around = grid
            .neighbours(piece[0])
            .map(|next| between(piece[0], next));
        let around = around.filter(|_| grid.is_round()).collect_vec();
        let sums = (2..=3).flat_map(|steps| around.iter().combinations_with_replacement(steps));
        let sums = sums.map(|steps| [0, 1, 2].map(|axis| steps.iter().map(|it| it[axis]).sum()));
        let mut ways = [[0.0, 0.0, -self.down]].into_iter().chain(sums);
        let width = if grid.is_round() {
            1.0 - TOLERANCE
        } else {
            TOLERANCE
        };
        ways.any(|way| {
            let is_clear = |gap: Vector| {
                let ahead = dot(gap, way) / dot(way, way).sqrt();
                ahead < TOLERANCE || dot(gap, gap) - ahead * ahead > width
            };
            let mut pairs = piece.iter().cartesian_product(rest);
            dot(way, way) > TOLERANCE
                && way[2] * self.down < TOLERANCE
                && pairs.all(|(&own, &other)| is_clear(between(own, other)))
        })
    }

    /// Whether each piece has its centre of mass over the cells by which it lies on the tray, or on
    /// pieces that rest already.
    pub(crate) fn rest(&self, pieces: &[&[Cell]]) -> bool {
        if self.is_flat() || matches!(self.puzzle.grid(), Grid::Rhombic | Grid::TetraOcta) {
            return true;
        }
        let (grid, target) = (self.puzzle.grid(), self.puzzle.target());
        let cells = pieces.iter().enumerate();
        let owners: HashMap<Cell, usize> = cells
            .flat_map(|(at, cells)| cells.iter().map(move |&cell| (cell, at)))
            .collect();
        let (low, high) = target.bounds();
        let floor = if self.down > 0.0 { high.z } else { low.z };
        let mut rests = vec![false; pieces.len()];
        let is_steady = |piece: usize, rests: &[bool]| {
            let is_firm = |cell: Cell| {
                cell.z == floor + self.down as i32
                    || owners.get(&cell).is_some_and(|&owner| rests[owner])
            };
            let is_borne = |&&cell: &&Cell| {
                let below = |next: &Cell| f64::from(next.z - cell.z) == self.down;
                grid.neighbours(cell).filter(below).all(is_firm)
            };
            let (cells, share) = (pieces[piece].iter(), 1.0 / pieces[piece].len() as f64);
            let along = |axis: usize| cells.clone().map(|&it| grid.centre(it)[axis] * share).sum();
            let centre = [along(0), along(1), 0.0];
            surround(
                cells
                    .clone()
                    .filter(is_borne)
                    .map(|&it| sub(grid.centre(it), centre)),
            )
        };
        while let Some(piece) = (0..pieces.len()).find(|&it| !rests[it] && is_steady(it, &rests)) {
            rests[piece] = true;
        }
        !rests.contains(&false)
    }
}

/// Whether these points, seen from above, have the origin among them.
fn surround(points: impl Iterator<Item = Vector>) -> bool {
    let mut bearings = Vec::new();
    for [x, y, _] in points {
        // Within a third of a cell, the cell itself lies under the centre.
        if x.hypot(y) < 1.0 / 3.0 {
            return true;
        }
        bearings.push(y.atan2(x));
    }
    bearings.sort_by(f64::total_cmp);
    bearings.extend(bearings.first().map(|first| first + TAU));
    !bearings.is_empty()
        && bearings
            .iter()
            .tuple_windows()
            .all(|(a, b)| b - a < PI + TOLERANCE)
}

fn sub(a: Vector, b: Vector) -> Vector {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

fn dot(a: Vector, b: Vector) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}
