//! What to do next in a position.

use std::cmp::Reverse;

use itertools::Itertools;
use polycube_model::{Packing, PartialPacking, Placement, Puzzle, check};
use puzzle_core::search::{Outcome, Runner, Stop};
use puzzle_core::{Count, Result};

use crate::Solver;
use crate::encode::Choice;

/// Advice on a position. If the search was stopped, the counts are lower bounds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The ways to finish it.
    pub completions: Count,
    /// The piece to lay that keeps the most of them, and how many it keeps.
    pub next: Option<(Placement, Count)>,
    /// If it is dead: the fewest pieces to take back, unless even all of them would not help.
    pub take_back: Option<Vec<Placement>>,
}

/// A position made ready for a [`Hint`].
pub struct Adviser<'a> {
    position: &'a PartialPacking,
    solver: Solver<'a>,
    /// With the position's empty cells, but none of its pieces.
    cleared: Solver<'a>,
}

impl<'a> Adviser<'a> {
    /// It refuses what [`Solver::at`] does.
    pub fn new(puzzle: &'a Puzzle, position: &'a PartialPacking) -> Result<Self> {
        let cleared =
            PartialPacking::new(Packing::new(Vec::new()), position.holes().iter().copied());
        Ok(Self {
            position,
            solver: Solver::at(puzzle, position)?,
            cleared: Solver::at(puzzle, &cleared)?,
        })
    }

    /// Counts the completions, and finds the advice. A checked solution backs it.
    pub fn hint(&self, runner: &Runner) -> Result<Outcome<Hint>> {
        let Self {
            solver, position, ..
        } = self;
        let Outcome {
            value: uses,
            ending,
        } = solver.cover.solver().on(runner).per_option();
        let given = position.placed().placements();
        let given = given
            .iter()
            .filter_map(|laid| solver.option_of(laid))
            .collect_vec();
        let open = solver
            .cover
            .options()
            .iter()
            .enumerate()
            .filter_map(|(option, choice)| {
                let is_open = !uses.options[option].is_zero() && !given.contains(&option);
                match choice {
                    Choice::Lay(layout) if is_open => Some((option, layout)),
                    _ => None,
                }
            });
        let best = open.min_by_key(|&(option, _)| Reverse(&uses.options[option]));
        let mut hint = Hint {
            next: best
                .map(|(at, layout)| (layout.placement(solver.puzzle), uses.options[at].clone())),
            completions: uses.solutions.clone(),
            take_back: None,
        };
        if let Some((option, _)) = best {
            let mut search = solver.cover.solver().on(runner).position();
            if let Ok(Some(solution)) = search.set(&[option], &[]).first() {
                check::packing(solver.puzzle, &solver.decode(&solution))?;
            }
        } else if ending.is_complete() && uses.solutions.is_zero() {
            let Ok(found) = self.take_back(runner) else {
                return Ok(Outcome::new(hint, runner.stopped()));
            };
            if let Some((pieces, solution)) = found {
                check::packing(solver.puzzle, &solution)?;
                hint.take_back = Some(pieces);
            }
        }
        Ok(Outcome::new(hint, ending))
    }

    /// Tries to take back each one piece, then each two, and so on.
    fn take_back(&self, runner: &Runner) -> Result<Option<(Vec<Placement>, Packing)>, Stop> {
        let solver = &self.cleared;
        let mut search = solver.cover.solver().on(runner).position();
        if search.first()?.is_none() {
            return Ok(None);
        }
        let given = self.position.placed().placements();
        // A piece without an option is in no solution, so it has to go.
        let options = given
            .iter()
            .filter_map(|laid| Some((solver.option_of(laid)?, laid)));
        let options = options.collect_vec();
        for kept in (0..=options.len())
            .rev()
            .flat_map(|size| options.iter().combinations(size))
        {
            let with = kept.iter().map(|&&(option, _)| option).collect_vec();
            if let Some(solution) = search.set(&with, &[]).first()? {
                let goes = |laid: &&Placement| kept.iter().all(|(_, other)| other != laid);
                let pieces = given.iter().filter(goes).cloned().collect();
                return Ok(Some((pieces, solver.decode(&solution))));
            }
        }
        Ok(None)
    }
}
