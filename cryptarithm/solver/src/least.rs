//! Solutions in rising order, whatever order the search finds them in.
//!
//! Most puzzles have few solutions, so all of them are found and sorted, which also shows whether
//! a solution is the only one. Where there are too many, the first letter is fixed to each digit in
//! turn and the rest is listed in the same way.

use std::ops::ControlFlow;

use cryptarithm_language::{Assignment, digits::Digits, limits::HELD_SOLUTIONS};
use cryptarithm_planner::Model;
use puzzle_core::{
    Error, ErrorKind, Result,
    search::{Outcome, Runner, Stop},
};

use crate::{Method, Solver};

/// A puzzle with up to this many solutions is solved in full, however few are asked for.
const FEW: usize = 100;

struct Listing<'a> {
    left: u64,
    visit: &'a mut dyn FnMut(&Assignment) -> ControlFlow<()>,
    total: Option<u64>,
}

impl Solver {
    /// Gives `visit` the least `limit` solutions, or all, in rising order and each one checked.
    ///
    /// The value is the number of solutions that the puzzle has, if the search found them all. A
    /// search that `runner` stops hands over what it has, which may not be the least.
    pub fn list(
        &self,
        limit: Option<u64>,
        runner: &Runner,
        visit: &mut dyn FnMut(&Assignment) -> ControlFlow<()>,
    ) -> Result<Outcome<Option<u64>>> {
        let limit = limit.unwrap_or(u64::MAX);
        let mut listing = Listing {
            left: limit,
            visit,
            total: None,
        };
        let stop = self.list_within(&self.model, true, &mut listing, runner)?;
        Ok(Outcome::new(
            listing
                .total
                .or(stop.is_none().then_some(limit - listing.left)),
            stop,
        ))
    }

    /// The least `limit` solutions, or all. See [`list`](Self::list).
    pub fn solutions(
        &self,
        limit: Option<u64>,
        runner: &Runner,
    ) -> Result<Outcome<Vec<Assignment>>> {
        let mut solutions = Vec::new();
        let outcome = self.list(limit, runner, &mut |solution| {
            solutions.push(solution.clone());
            ControlFlow::Continue(())
        })?;
        Ok(outcome.map(|_| solutions))
    }

    /// Finds solutions until there are more than `most`, which it reports as [`Stop::Limit`].
    pub(super) fn gather(
        &self,
        model: &Model,
        most: usize,
        runner: &Runner,
    ) -> Result<(Vec<Assignment>, Option<Stop>)> {
        let mut found = Vec::new();
        let stop = self.each(model, Some(most + 1), runner, &mut |solution| {
            found.push(solution);
            Ok(if found.len() > most {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        found.sort_unstable();
        Ok((found, stop))
    }

    fn list_within(
        &self,
        model: &Model,
        is_whole: bool,
        listing: &mut Listing<'_>,
        runner: &Runner,
    ) -> Result<Option<Stop>> {
        let most = match self.method {
            Method::Plan => listing.left.clamp(FEW as u64, HELD_SOLUTIONS as u64) as usize,
            Method::Merge => HELD_SOLUTIONS,
        };
        let (mut found, mut stop) = self.gather(model, most, runner)?;
        // A caller's own limit may also have stopped the runner.
        let are_too_many = found.len() > most;
        if are_too_many && self.method == Method::Merge {
            stop = Some(Stop::MemoryLimit);
        } else if are_too_many {
            found.truncate(1);
            let left = listing.left;
            stop = self.split(model, listing, runner)?;
            // If time ran out before the least one turned up, any solution is better than none.
            if listing.left < left || stop.is_none() {
                return Ok(stop);
            }
        } else if stop.is_none() && is_whole {
            listing.total = Some(found.len() as u64);
        }
        for solution in &found {
            if listing.left == 0 {
                return Ok(stop.or(Some(Stop::Limit)));
            }
            if runner.should_stop() && stop.is_none() && found.len() > FEW {
                return Ok(runner.stopped());
            }
            self.puzzle.confirm(solution)?;
            listing.left -= 1;
            if (listing.visit)(solution).is_break() {
                return Ok(Some(Stop::Limit));
            }
        }
        Ok(stop)
    }

    fn split(
        &self,
        model: &Model,
        listing: &mut Listing<'_>,
        runner: &Runner,
    ) -> Result<Option<Stop>> {
        let letter = model.domains.iter().position(|domain| domain.size() > 1);
        let letter = letter.ok_or_else(|| {
            Error::new("the search found one solution twice").with_kind(ErrorKind::Internal)
        })?;
        let mut part = model.clone();
        for digit in model.domains[letter] {
            if listing.left == 0 {
                return Ok(Some(Stop::Limit));
            }
            part.domains[letter] = Digits::only(digit);
            if let Some(stop) = self.list_within(&part, false, listing, runner)? {
                return Ok(Some(stop));
            }
        }
        Ok(None)
    }
}
