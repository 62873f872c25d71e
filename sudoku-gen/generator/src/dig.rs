//! Takes clues from a solution grid.
//!
//! A puzzle with one solution keeps it when a clue goes unless another digit fits that cell. So each
//! removal is a search with the old digit forbidden, which mostly fails at once, and not a count.

use std::ops::RangeInclusive;

use sudoku_board::{Grid, dice};
use sudoku_rating::{Rating, Reach};

use super::attempt::Attempt;
use super::symmetry::can_total;

/// Exchanges of clues tried on one grid before another is drawn. A grid that has not reached 19
/// clues by then seldom does.
const EXCHANGES: usize = 2000;

impl<'a> Attempt<'a> {
    /// Leaves a puzzle with one solution, as near to the request as this grid allows.
    pub(super) fn dig_to_order(&mut self) {
        let request = self.request;
        let range = request.clue_range();
        let target = range.as_ref().map(|range| self.target(range));
        // Hard puzzles with many clues are found by adding clues to hard puzzles with few.
        let overshoots = request.strictly_minimal || request.floor() > Rating::MIN;
        let stop_at = target.filter(|_| !overshoots);
        if range == Some(0..=0) && request.is_killer() {
            return self.lay_bare_cages();
        }
        let orbits = self.shuffled(true);
        let solution = self.solution;
        let is_free = stop_at.is_none() && request.ceiling().is_none();
        match is_free.then(|| self.with_prover(|it| it.clues(solution, &orbits))) {
            Some(Some(puzzle)) => self.puzzle.grid = puzzle,
            _ => self.dig(&orbits, stop_at),
        }
        if let Some((range, target)) = range.zip(target)
            && self.exchange(&range, stop_at)
            && self.puzzle.grid.clues() < target
            && !request.strictly_minimal
        {
            self.refill(target);
        }
    }

    /// A number of clues in the range that the symmetry allows.
    fn target(&mut self, range: &RangeInclusive<usize>) -> usize {
        let fits = |&total: &usize| can_total(self.orbits.iter().map(Vec::len), total);
        match &Vec::from_iter(range.clone().filter(fits))[..] {
            [only] => *only,
            targets => targets[dice::below(self.rng, targets.len())],
        }
    }

    /// The orbits that are given, or those that are blank, in a random order.
    fn shuffled(&mut self, given: bool) -> Vec<&'a [usize]> {
        let orbits = self.orbits.iter().map(Vec::as_slice);
        let mut orbits: Vec<_> = orbits
            .filter(|orbit| self.is_given(orbit) == given)
            .collect();
        dice::shuffle(self.rng, &mut orbits);
        orbits
    }

    fn is_given(&self, orbit: &[usize]) -> bool {
        self.puzzle.grid.cells()[orbit[0]] != 0
    }

    fn give(&mut self, orbit: &[usize]) {
        orbit
            .iter()
            .for_each(|&cell| self.puzzle.grid.cells_mut()[cell] = self.solution.cells()[cell]);
    }

    /// Removes each orbit that can go, as long as exactly `stop_at` clues can still be reached.
    fn dig(&mut self, orbits: &[&[usize]], stop_at: Option<usize>) {
        let ceiling = self.request.ceiling();
        for (index, orbit) in orbits.iter().enumerate() {
            let fits = stop_at.is_none_or(|target| {
                let others = orbits
                    .iter()
                    .enumerate()
                    .filter(|&(i, o)| i != index && self.is_given(o));
                let excess = self.puzzle.grid.clues().checked_sub(target + orbit.len());
                excess.is_some_and(|excess| can_total(others.map(|(_, o)| o.len()), excess))
            });
            if fits && !self.is_spent() && !self.remove(orbit, ceiling) {
                self.give(orbit);
            }
        }
    }

    /// Blanks some cells, and tells whether the puzzle is still sound and within the ceiling.
    fn remove(&mut self, cells: &[usize], ceiling: Option<(Rating, Reach)>) -> bool {
        // Finishing a puzzle by these techniques proves that it has one solution.
        let is_proof = ceiling.is_some_and(|(rating, _)| rating.assumes_nothing())
            && (self.solution.shape().side() > 9 || !self.puzzle.is_plain());
        for &cell in cells {
            self.puzzle.grid.cells_mut()[cell] = 0;
            let old = Some((cell, self.solution.cells()[cell]));
            if !is_proof && self.has_rival(old) {
                return false;
            }
        }
        ceiling.is_none_or(|(_, reach)| self.grade(reach).open.is_empty())
    }

    /// Gives an orbit back and digs again, keeping what comes no further from the range of clues.
    /// It tells whether it got there, or below if clues may be added.
    fn exchange(&mut self, range: &RangeInclusive<usize>, stop_at: Option<usize>) -> bool {
        let least = if self.request.strictly_minimal {
            *range.start()
        } else {
            0
        };
        let distance = |grid: &Grid| {
            grid.clues()
                .abs_diff(grid.clues().clamp(least, *range.end()))
        };
        // What a puzzle with marks needs depends on those far more than on the choice of clues.
        let exchanges = if self.puzzle.rules().only_differ() {
            EXCHANGES
        } else {
            0
        };
        for _ in 0..exchanges {
            if distance(&self.puzzle.grid) == 0 || self.is_spent() {
                break;
            }
            let before = self.puzzle.grid.clone();
            let mut orbits = self.shuffled(true);
            let added = 1 + dice::below(self.rng, 3);
            for orbit in self.shuffled(false).into_iter().take(added) {
                self.give(orbit);
                orbits.push(orbit);
            }
            self.dig(&orbits, stop_at);
            if distance(&self.puzzle.grid) > distance(&before) {
                self.puzzle.grid = before;
            }
        }
        distance(&self.puzzle.grid) == 0
    }

    /// Gives orbits back, up to `target` clues, as long as the puzzle stays hard enough.
    fn refill(&mut self, target: usize) {
        let is_too_easy =
            |attempt: &mut Self| attempt.request.floor() > Rating::MIN && attempt.tenths_off() > 0;
        if is_too_easy(self) {
            return;
        }
        let orbits = self.shuffled(false);
        for (index, orbit) in orbits.iter().enumerate() {
            let lacking = target.checked_sub(self.puzzle.grid.clues() + orbit.len());
            let later = orbits[index + 1..].iter().map(|orbit| orbit.len());
            if lacking.is_some_and(|lacking| can_total(later, lacking)) {
                self.give(orbit);
                if is_too_easy(self) {
                    let cells = self.puzzle.grid.cells_mut();
                    orbit.iter().for_each(|&cell| cells[cell] = 0);
                }
            }
        }
    }
}
