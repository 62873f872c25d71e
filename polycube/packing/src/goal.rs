//! The best packing, where not all the pieces fit or not all are needed.

use polycube_model::{Mark, Packing, PartialPacking, Piece, Puzzle, check};
use puzzle_core::Result;
use puzzle_core::search::{Outcome, Runner};

use crate::{Setup, Solver};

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

/// The best packing that was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    /// There is none if no choice of the pieces fills the target, or if none was found in time.
    pub packing: Option<Packing>,
    /// Its cells or pieces, whichever the goal counts.
    pub score: Option<u64>,
    /// No packing scores better. After a whole run, it is the score.
    pub bound: Option<u64>,
}

/// A puzzle with the rules that a goal [loosens](Goal::relax), ready for finding its best packing.
pub struct Optimiser(Solver);

impl Optimiser {
    /// It refuses what [`Solver::at`] does.
    pub fn new(relaxed: &Puzzle, position: Option<&PartialPacking>, goal: Goal) -> Result<Self> {
        let (position, goal) = (position.cloned(), Some(goal));
        Solver::with(
            relaxed,
            Setup {
                position,
                goal,
                ..Setup::default()
            },
        )
        .map(Self)
    }

    /// The best packing, checked. It is proved best unless the search was stopped.
    pub fn best(&self, runner: &Runner) -> Result<Outcome<Best>> {
        let problem = self.0.tiling.problem();
        let Outcome {
            value: found,
            ending,
        } = problem.solver().on(runner).cheapest_with_bound(1);
        let options = found.solutions.first().map(|it| it.indices());
        let packing = options.map(|options| self.0.decode(options));
        (packing.iter()).try_for_each(|packing| check::packing(&self.0.puzzle, packing))?;
        let sign = if self.0.setup.goal == Some(Goal::FewestPieces) {
            1
        } else {
            -1
        };
        let score = |cost: i64| u64::try_from(cost.saturating_mul(sign)).ok();
        let best = Best {
            packing,
            score: options.and_then(|options| score(problem.cost_of(options))),
            bound: found.bound.and_then(score),
        };
        Ok(Outcome::new(best, ending))
    }
}
