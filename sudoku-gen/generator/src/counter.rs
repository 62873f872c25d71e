//! The questions about solutions that an attempt asks, many times over, of one set of rules.

use puzzle_core::exact_cover::{Position, Problem};
use puzzle_core::search::Runner;
use sudoku_board::encode::{self, Item, Placement};
use sudoku_board::variant::Rules;
use sudoku_board::{BoxShape, Grid};
use sudoku_solver::Solver;

/// The longest proof that a killer gets, in nodes. One that needs more is far too hard to set, and
/// is taken to have several solutions.
const KILLER_NODES: u64 = 100_000;

pub(super) enum Counter<'a> {
    Nine(&'a mut Solver, &'a Runner),
    Cover(Box<Position<Placement>>),
}

/// The problem in which puzzles are positions, unless the 9×9 solver will do.
pub(super) fn problem(shape: BoxShape, rules: &Rules) -> Option<Problem<Item, Placement>> {
    (shape != BoxShape::CLASSIC || !rules.is_plain()).then(|| encode::blank(shape, rules))
}

impl<'a> Counter<'a> {
    pub(super) fn new(
        problem: Option<&'a Problem<Item, Placement>>,
        rules: &Rules,
        solver: &'a mut Solver,
        runner: &'a Runner,
    ) -> Self {
        let Some(problem) = problem else {
            return Self::Nine(solver, runner);
        };
        let nodes = if rules.cages.is_empty() {
            u64::MAX
        } else {
            KILLER_NODES
        };
        Self::Cover(problem.solver().on(runner).within(nodes).position().into())
    }

    /// Up to `most` solutions that lack a certain digit in a certain cell. A search that was cut
    /// short counts as `most`.
    pub(super) fn count(
        &mut self,
        puzzle: &Grid,
        forbidden: Option<(usize, u8)>,
        most: u64,
    ) -> u64 {
        match self {
            Self::Nine(solver, runner) => {
                match solver.count_nine(puzzle, forbidden, most, runner) {
                    (count, None) => count,
                    _ => most,
                }
            }
            Self::Cover(position) => {
                let without =
                    forbidden.map(|(cell, digit)| encode::option(puzzle.shape(), cell, digit));
                position.set(&encode::options(puzzle), without.as_slice());
                position.count(most).unwrap_or(most)
            }
        }
    }

    /// What is left of a solution when each orbit in turn goes if it can, by the core's search for
    /// clues. The 9×9 solver has none, and a search can give up.
    pub(super) fn clues(&mut self, solution: &Grid, orbits: &[&[usize]]) -> Option<Grid> {
        let Self::Cover(position) = self else {
            return None;
        };
        let (shape, digits) = (solution.shape(), encode::options(solution));
        let whole = position.set(&digits, &[]).first().ok()??;
        let group = |orbit: &&[usize]| orbit.iter().map(|&cell| digits[cell]).collect();
        let groups: Vec<Vec<usize>> = orbits.iter().map(group).collect();
        let whole = whole.indices().to_vec();
        let mut puzzle = Grid::blank(shape);
        for option in position.set(&[], &[]).clues(&whole, &groups).ok()?? {
            let cell = option / shape.side();
            puzzle.cells_mut()[cell] = solution.cells()[cell];
        }
        Some(puzzle)
    }
}
