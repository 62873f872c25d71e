//! What a census found. It is a tally: shards and checkpoints store it as it stands.

use std::ops::ControlFlow;

use itertools::Itertools;
use polycube_model::{Mark, Packing, Piece, Puzzle, Shape};
use polycube_motion::assemblies::assembly;
use polycube_motion::disassembly::Disassembler;
use polycube_packing::Solver;
use puzzle_core::Result;
use puzzle_core::grid::{Cell, Grid};
use puzzle_core::search::{Runner, Tally};
use serde::{Deserialize, Serialize};

use super::catalogue::shape_of;
use super::{Brief, Demands};

/// The totals of a census, and the first sets that it chose. The module has an example.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Census {
    /// The sets whose pieces each fit in the target. A set and its mirror image are two sets.
    pub sets: u64,
    /// Those that pack the target.
    pub solvable: u64,
    /// Those that pack it in one distinct way.
    pub unique: u64,
    /// Those that meet the brief.
    pub chosen: u64,
    /// Those that might meet it, but whose disassembly reached the cap on memory.
    pub undecided: u64,
    /// How many verdicts the ordinary solver checked.
    pub checked: u64,
    /// How many of them it contradicted. Anything but 0 is a fault in this program.
    pub mismatches: u64,
    /// The most distinct packings that a chosen set has, if that is limited.
    pub most_solutions: Option<u64>,
    /// What one packing of a chosen set does when it is taken apart.
    pub demands: Option<Demands>,
    /// The cells of the target, and whether each is optional.
    target: Vec<(Cell, bool)>,
    keep: usize,
    /// Ascending.
    pub(super) kept: Vec<Kept>,
}

/// A chosen set, each piece as some part of the target that has its shape, largest first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Kept {
    pub set: u64,
    pub masks: Vec<u64>,
    pub raw: u64,
    pub distinct: u64,
}

impl Tally for Census {
    const KIND: &'static str = "polycube design";

    fn merge(&mut self, other: Self) {
        self.sets += other.sets;
        self.solvable += other.solvable;
        self.unique += other.unique;
        self.chosen += other.chosen;
        self.undecided += other.undecided;
        self.checked += other.checked;
        self.mismatches += other.mismatches;
        self.kept = std::mem::take(&mut self.kept)
            .into_iter()
            .merge(other.kept)
            .take(self.keep)
            .collect();
    }
}

impl Census {
    pub(super) fn empty(brief: &Brief) -> Self {
        Self {
            most_solutions: brief.most_solutions,
            demands: brief.demands,
            target: brief
                .target
                .iter()
                .map(|(cell, mark)| (cell, mark.optional))
                .collect(),
            keep: brief.keep,
            ..Self::default()
        }
    }

    /// The chosen sets that were kept, in a fixed order.
    pub fn designs(&self) -> impl ExactSizeIterator<Item = Design> + '_ {
        let target = Shape::marked(
            Grid::Cubes,
            self.target
                .iter()
                .map(|&(cell, optional)| (cell, Mark::new(0, optional))),
        );
        self.kept.iter().map(move |kept| Design {
            puzzle: puzzle_of(&target, kept.set, &kept.masks),
            raw: kept.raw,
            distinct: kept.distinct,
            demands: self.demands,
        })
    }
}

/// The puzzle of a set, with its smallest piece first and each piece lying as low as it can.
pub(super) fn puzzle_of(target: &Shape, set: u64, masks: &[u64]) -> Puzzle {
    let lying = |&mask: &u64| {
        let shape = shape_of(target, mask);
        let poses = Grid::Cubes
            .rotations()
            .map(|rotation| shape.turned(rotation).1);
        poses
            .min_by_key(|pose| (pose.size(), pose.clone()))
            .expect("the identity is a rotation")
    };
    let kinds = masks
        .iter()
        .rev()
        .map(lying)
        .dedup_with_count()
        .zip(('A'..='Z').chain('a'..='z').cycle());
    let pieces = kinds.map(|((copies, shape), name)| {
        Piece::new(name, shape).with_copies(copies as u32..=copies as u32)
    });
    Puzzle::new(format!("design-{set}"), target.clone(), pieces.collect())
}

/// A set of pieces that a census chose.
#[derive(Clone, Debug)]
pub struct Design {
    puzzle: Puzzle,
    raw: u64,
    distinct: u64,
    demands: Option<Demands>,
}

impl Design {
    /// The set as a puzzle. Its name holds a number that no other set of the census has.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// How many packings it has.
    pub fn raw(&self) -> u64 {
        self.raw
    }

    /// How many of them are distinct.
    pub fn distinct(&self) -> u64 {
        self.distinct
    }

    /// A packing that meets the brief, found by the ordinary solver, unless the runner stops it.
    pub fn solution(&self, runner: &Runner) -> Result<Option<Packing>> {
        let (mut found, mut disassembler) = (None, Disassembler::new());
        Solver::new(&self.puzzle)?.list(runner, None, |packing| {
            let judge = |demands: Demands| {
                demands.judge(&assembly(&self.puzzle, &packing), &mut disassembler, runner)
            };
            if self.demands.map_or(Some(true), judge) != Some(true) {
                return ControlFlow::Continue(());
            }
            found = Some(packing);
            ControlFlow::Break(())
        })?;
        Ok(found)
    }
}
