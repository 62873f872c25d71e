//! What to do next in a position.

use std::cmp::Reverse;

use itertools::Itertools;
use polycube_model::{Packing, PartialPacking, Placement, Puzzle, check};
use puzzle_core::search::{Outcome, Runner};
use puzzle_core::{Count, Result};

use crate::Solver;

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
pub struct Adviser {
    given: Vec<Placement>,
    solver: Solver,
    /// With the position's empty cells, but none of its pieces.
    cleared: Solver,
}

impl Adviser {
    /// It refuses what [`Solver::at`] does.
    pub fn new(puzzle: &Puzzle, position: &PartialPacking) -> Result<Self> {
        let cleared = PartialPacking::new(Packing::default(), position.holes().iter().copied());
        Ok(Self {
            given: position.placed().placements().to_vec(),
            solver: Solver::at(puzzle, position)?,
            cleared: Solver::at(puzzle, &cleared)?,
        })
    }

    /// Counts the completions, and finds the advice. A checked solution backs it.
    pub fn hint(&self, runner: &Runner) -> Result<Outcome<Hint>> {
        let solver = &self.solver;
        let Outcome {
            value: uses,
            ending,
        } = solver.tiling.problem().solver().on(runner).per_option();
        let given = self
            .given
            .iter()
            .filter_map(|it| solver.option_of(it))
            .collect_vec();
        let is_open = |&it: &usize| {
            !uses.options[it].is_zero() && solver.laid(it).is_some() && !given.contains(&it)
        };
        let open = (0..uses.options.len()).filter(is_open);
        let best = open.min_by_key(|&option| Reverse(&uses.options[option]));
        let mut hint = Hint {
            next: best.and_then(|it| Some((solver.placement(it)?, uses.options[it].clone()))),
            completions: uses.solutions.clone(),
            take_back: None,
        };
        if let Some(option) = best {
            confirm(solver, &[option], runner)?;
        } else if ending.is_complete() && uses.solutions.is_zero() {
            let options = self
                .given
                .iter()
                .map(|it| self.cleared.option_of(it))
                .collect_vec();
            let mut kept = options.iter().copied().flatten().collect_vec();
            let search = self.cleared.tiling.problem().solver().on(runner);
            match search.fewest_to_take_back(&kept) {
                Err(stop) => return Ok(Outcome::new(hint, Some(stop))),
                Ok(None) => {}
                Ok(Some(gone)) => {
                    kept.retain(|option| !gone.contains(option));
                    confirm(&self.cleared, &kept, runner)?;
                    // A piece without an option is in no solution, so it goes too.
                    let pieces = self.given.iter().zip(options);
                    let gone =
                        pieces.filter(|(_, option)| option.is_none_or(|it| gone.contains(&it)));
                    hint.take_back = Some(gone.map(|(laid, _)| laid.clone()).collect());
                }
            }
        }
        Ok(Outcome::new(hint, ending))
    }
}

/// Finds a solution with these options, unless the runner stops, and checks it.
fn confirm(solver: &Solver, options: &[usize], runner: &Runner) -> Result<()> {
    let mut search = solver.tiling.problem().solver().on(runner).position();
    search.set(options, &[]).first().map_or(Ok(()), |found| {
        let options = found.map(|it| it.into_indices()).unwrap_or_default();
        check::packing(&solver.puzzle, &solver.decode(&options))
    })
}
