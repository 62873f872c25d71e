//! The best packing, where not all the pieces fit or not all are needed.

use polycube_model::{Mark, Packing, PartialPacking, Piece, Puzzle};
use puzzle_core::Result;
use puzzle_core::search::{Outcome, Runner};

use crate::{Setup, Solver};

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
        let optional = |piece: &Piece| {
            piece
                .clone()
                .with_copies(piece.is_fixed().into()..=piece.max())
        };
        let pieces = puzzle.pieces().iter().map(optional).collect();
        if self == Self::FewestPieces {
            return puzzle.with_parts(puzzle.target().clone(), pieces);
        }
        let target = puzzle
            .target()
            .remarked(|mark| Mark::new(mark.colour, true));
        puzzle.with_parts(target, pieces).with_max_holes(None)
    }

    pub(crate) fn cost(self, piece: &Piece) -> i64 {
        match self {
            Self::MostCells => -(piece.shape().len() as i64),
            Self::MostPieces => -1,
            Self::FewestPieces => 1,
        }
    }
}

/// A [relaxed](Goal::relax) puzzle, made ready for finding its best packing.
pub struct Optimiser {
    solver: Solver,
    /// The same with only the empty cells that the volumes force. A packing of it is a best one.
    tight: Option<Solver>,
}

impl Optimiser {
    /// It refuses what [`Solver::at`] does.
    pub fn new(puzzle: &Puzzle, position: Option<&PartialPacking>, goal: Goal) -> Result<Self> {
        let setup = Setup {
            position: position.cloned(),
            raw: true,
            ..Setup::default()
        };
        let solver = Solver::with(
            puzzle,
            Setup {
                goal: Some(goal),
                ..setup.clone()
            },
        )?;
        let volumes = Sums::of_volumes(puzzle).filter(|_| goal == Goal::MostCells);
        let tight = volumes.map(|volumes| {
            let holes = puzzle.target().len() - volumes.largest() as usize;
            let holes = puzzle.max_holes().map_or(holes, |most| most.min(holes));
            let tight = puzzle.clone().with_max_holes(Some(holes));
            Solver::with(&tight, setup)
        });
        let tight = tight.transpose()?;
        Ok(Self { solver, tight })
    }

    /// The best packing, if there is any. It is proved best unless the search was stopped.
    pub fn best(&self, runner: &Runner) -> Outcome<Option<Packing>> {
        let Self { solver, tight } = self;
        if let Some(tight) = tight
            && let Some(found) = tight
                .tiling
                .problem()
                .solver()
                .on(runner)
                .within(QUICK_NODES)
                .first()
        {
            return Outcome::new(Some(tight.decode(found.indices())), None);
        }
        let cheapest = solver.tiling.problem().solver().on(runner).cheapest(1);
        cheapest.map(|found| found.first().map(|it| solver.decode(it.indices())))
    }
}
