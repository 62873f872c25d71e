//! Counting by the definitions: list every packing, then apply every symmetry to each.

use std::collections::BTreeSet;

use itertools::Itertools;
use polycube::{Piece, Puzzle, Shape};
use puzzle_core::grid::{Cell, Grid, Transform};

/// Each placed piece: its number, and its coloured cells where they lie.
pub type Arrangement = BTreeSet<(usize, Shape)>;

fn poses(piece: &Piece, then: Transform) -> BTreeSet<Shape> {
    let allowed = Grid::Cubes
        .rotations()
        .filter(|turn| piece.freedom().allows(*turn));
    allowed
        .map(|turn| piece.shape().turned(turn).1.turned(then).1)
        .collect()
}

pub struct Reference<'a> {
    puzzle: &'a Puzzle,
    poses: Vec<BTreeSet<Shape>>,
    pub packings: BTreeSet<Arrangement>,
    steps_left: usize,
}

impl<'a> Reference<'a> {
    /// Gives up on a puzzle that would take long.
    pub fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let poses = puzzle
            .pieces()
            .iter()
            .map(|piece| poses(piece, Grid::Cubes.identity()))
            .collect();
        let mut reference = Self {
            puzzle,
            poses,
            packings: BTreeSet::new(),
            steps_left: 4000,
        };
        reference.extend(
            puzzle.target().cells().iter().copied().collect(),
            &Arrangement::new(),
            0,
        )?;
        Some(reference)
    }

    fn extend(
        &mut self,
        mut free: BTreeSet<Cell>,
        placed: &Arrangement,
        holes: usize,
    ) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let (puzzle, target) = (self.puzzle, self.puzzle.target());
        let used = |piece: usize| placed.iter().filter(|(other, _)| *other == piece).count() as u32;
        let Some(&first) = free.first() else {
            let is_enough = puzzle
                .pieces()
                .iter()
                .enumerate()
                .all(|(index, piece)| used(index) >= piece.min());
            if is_enough && puzzle.max_holes().is_none_or(|most| holes <= most) {
                self.packings.insert(placed.clone());
            }
            return Some(());
        };
        for index in
            (0..self.poses.len()).filter(|&index| used(index) < puzzle.pieces()[index].max())
        {
            for pose in self.poses[index].clone() {
                let shape = pose.moved(Grid::Cubes.identity(), first - pose.cells()[0]);
                let fits = shape.iter().all(|(cell, mark)| {
                    free.contains(&cell)
                        && puzzle.colours_match(mark.colour, target.get(cell).unwrap().colour)
                });
                if fits {
                    let rest = &free - &shape.cells().iter().copied().collect();
                    self.extend(rest, &(placed | &BTreeSet::from([(index, shape)])), holes)?;
                }
            }
        }
        if target.get(first).unwrap().optional {
            free.remove(&first);
            self.extend(free, placed, holes + 1)?;
        }
        Some(())
    }

    /// For each packing, the least packing that a symmetry takes it to.
    pub fn leaders(
        &self,
        packings: &BTreeSet<Arrangement>,
        only_rotations: bool,
    ) -> BTreeSet<Arrangement> {
        let target = self.puzzle.target();
        let mut motions = Vec::new();
        for transform in Grid::Cubes.transforms() {
            let shift = target.corner() - target.moved(transform, Cell::ORIGIN).corner();
            let twins = (0..self.poses.len())
                .map(|piece| self.twin(piece, transform))
                .collect_vec();
            let keeps = |(piece, own): (&Piece, &BTreeSet<Shape>)| poses(piece, transform) == *own;
            let is_rotation = !transform.is_reflection()
                && self.puzzle.pieces().iter().zip(&self.poses).all(keeps);
            if target.moved(transform, shift) == *target && (is_rotation || !only_rotations) {
                motions.push((transform, shift, twins));
            }
        }
        let leader = |packing: &Arrangement| {
            let images = motions.iter().filter_map(|(transform, shift, twins)| {
                let moved = |(piece, shape): &(usize, Shape)| {
                    Some((twins[*piece]?, shape.moved(*transform, *shift)))
                };
                packing.iter().map(moved).collect::<Option<Arrangement>>()
            });
            images
                .filter(|image| self.packings.contains(image))
                .min()
                .expect("it is a packing")
        };
        packings.iter().map(leader).collect()
    }

    /// Pieces of one shape pair off with those of the image shape, in the order of their copies.
    fn twin(&self, piece: usize, transform: Transform) -> Option<usize> {
        let pieces = self.puzzle.pieces();
        let with = |poses: BTreeSet<Shape>| {
            let alike = (0..pieces.len())
                .filter(|&other| self.poses[other] == poses && pieces[other].max() > 0);
            alike.sorted_by_key(|&other| (pieces[other].min(), pieces[other].max()))
        };
        let rank = with(self.poses[piece].clone()).position(|other| other == piece)?;
        with(poses(&pieces[piece], transform)).nth(rank)
    }
}
