//! The best packing, where not all the pieces fit or not all are needed.

use itertools::Itertools;
use polycube_model::{Mark, Packing, PartialPacking, Piece, Puzzle};
use puzzle_core::Result;
use puzzle_core::search::{Outcome, Runner};

use crate::Solver;
use crate::layouts::Layout;
use crate::sums::Sums;

/// The nodes spent on looking for a packing with no cell to spare: about a second.
const QUICK_NODES: u64 = 3_000_000;

/// What a packing should be best at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Any piece may be left out, and any cell left empty.
    MostCells,
    /// The same.
    MostPieces,
    /// Any piece may be left out, but the target is filled as its puzzle demands.
    FewestPieces,
}

impl Goal {
    /// The puzzle with the rules that this goal loosens.
    pub fn relax(self, puzzle: &Puzzle) -> Puzzle {
        let optional = |piece: &Piece| piece.clone().with_copies(0..=piece.max());
        let pieces = puzzle.pieces().iter().map(optional).collect();
        if self == Self::FewestPieces {
            return puzzle.with_parts(puzzle.target().clone(), pieces);
        }
        let target = puzzle
            .target()
            .remarked(|mark| Mark::new(mark.colour, true));
        puzzle.with_parts(target, pieces).with_max_holes(None)
    }

    pub(crate) fn cost(self, layout: &Layout) -> i64 {
        match self {
            Self::MostCells => -(layout.cells.len() as i64),
            Self::MostPieces => -1,
            Self::FewestPieces => 1,
        }
    }
}

/// A [relaxed](Goal::relax) puzzle, made ready for finding its best packing.
pub struct Optimiser<'a> {
    solver: Solver<'a>,
    /// The same with only the empty cells that the volumes force. A packing of it is a best one.
    tight: Option<crate::encode::Cover>,
}

impl<'a> Optimiser<'a> {
    /// It refuses what [`Solver::at`] does.
    pub fn new(puzzle: &'a Puzzle, position: Option<&PartialPacking>, goal: Goal) -> Result<Self> {
        let solver = Solver::build(puzzle, position, Some(goal))?;
        let volumes = Sums::of_volumes(puzzle).filter(|_| goal == Goal::MostCells);
        let tight = volumes.map(|volumes| {
            let holes = puzzle.target().len() - volumes.largest() as usize;
            let holes = puzzle.max_holes().map_or(holes, |most| most.min(holes));
            let tight = puzzle.clone().with_max_holes(Some(holes));
            Solver::build(&tight, position, None).map(|solver| solver.cover)
        });
        let tight = tight.transpose()?;
        Ok(Self { solver, tight })
    }

    /// The best packing, if there is any. It is proved best unless the search was stopped.
    pub fn best(&self, runner: &Runner) -> Outcome<Option<Packing>> {
        let Self { solver, tight } = self;
        let quick = tight
            .iter()
            .flat_map(|cover| cover.solver().on(runner).within(QUICK_NODES).first());
        if let Ok(solution) = quick.exactly_one() {
            return Outcome::new(Some(solver.decode(&solution)), None);
        }
        let cheapest = solver.cover.solver().on(runner).cheapest(1);
        cheapest.map(|found| found.first().map(|solution| solver.decode(solution)))
    }
}
