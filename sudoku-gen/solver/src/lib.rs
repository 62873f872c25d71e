//! Solves and counts. A plain 9×9 puzzle has a solver of its own, a variant goes to the core's
//! search on variables, and every other size to the core's exact cover.
//!
//! ```
//! use puzzle_core::search::Runner;
//! use sudoku_board::Grid;
//! use sudoku_solver::{Solver, Verdict};
//!
//! let (mut solver, runner) = (Solver::new(), Runner::new());
//! let shape = "2x2".parse().unwrap();
//! let puzzle = Grid::from_line(shape, "12..34..2.4....1").unwrap().into();
//! assert!(matches!(solver.solve(&puzzle, &runner), Verdict::Unique(_)));
//! assert_eq!(solver.count(&Grid::blank(shape).into(), None, &runner).value, 288);
//! ```

mod nine;
mod prover;
pub mod setting;

use std::ops::ControlFlow;

use puzzle_core::Count;
use puzzle_core::search::{Outcome, Runner, Stop};
use puzzle_core::variables::Search;
use sudoku_board::rules::LARGEST_MARKED;
use sudoku_board::{BoxShape, Grid, Puzzle, encode};

use nine::{Nine, Query};
pub use prover::{Forbidden, Prover};

/// With fewer puzzles, too many lanes would be idle.
const SHORTEST_LIST: usize = 8;

/// A tally that is stopped on a large, nearly blank grid may have no solution to show, so this many
/// are listed before it.
const LISTED_FIRST: u64 = 100;

/// Whether a puzzle has no solution, one, or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No grid keeps all the clues.
    NoSolution,
    /// This is the only solution.
    Unique(Grid),
    /// This is the first of two or more.
    Several(Grid),
    /// The runner stopped the search.
    Unknown,
}

impl Verdict {
    /// The solution that it holds.
    pub fn solution(&self) -> Option<&Grid> {
        match self {
            Self::Unique(solution) | Self::Several(solution) => Some(solution),
            Self::NoSolution | Self::Unknown => None,
        }
    }
}

/// A solver for puzzles of any size. Keep it between puzzles, and give each thread its own.
pub struct Solver {
    nine: Nine,
}

impl Solver {
    /// A solver that uses the widest vectors that this processor has.
    pub fn new() -> Self {
        Self {
            nine: Nine::new(puzzle_core::simd::level()),
        }
    }

    /// Finds a solution, and proves that it is the only one or finds that it is not.
    pub fn solve(&mut self, puzzle: &Puzzle, runner: &Runner) -> Verdict {
        let mut first = None;
        let stop = self.for_each(puzzle, runner, &mut |solution| match first {
            Some(_) => ControlFlow::Break(()),
            None => {
                first = Some(solution);
                ControlFlow::Continue(())
            }
        });
        match (stop, first) {
            (None, None) => Verdict::NoSolution,
            (None, Some(solution)) => Verdict::Unique(solution),
            (Some(Stop::Limit), Some(solution)) if !runner.should_stop() => {
                Verdict::Several(solution)
            }
            _ => Verdict::Unknown,
        }
    }

    /// Gives what [`solve`](Self::solve) gives for each puzzle, several times as fast for a long
    /// list of plain 9×9 puzzles.
    pub fn solve_all(&mut self, puzzles: &[&Puzzle], runner: &Runner) -> Vec<Verdict> {
        match all_nine(puzzles) {
            Some(clues) if clues.len() >= SHORTEST_LIST => self.nine.solve_all(&clues, runner),
            _ => puzzles.iter().map(|it| self.solve(it, runner)).collect(),
        }
    }

    /// Visits the solutions, in an order that depends on the puzzle alone. It gives `None` after
    /// the last, [`Stop::Limit`] if `visit` broke, and otherwise the runner's reason to stop.
    pub fn for_each(
        &mut self,
        puzzle: &Puzzle,
        runner: &Runner,
        visit: &mut dyn FnMut(Grid) -> ControlFlow<()>,
    ) -> Option<Stop> {
        let shape = puzzle.grid.shape();
        match (Method::of(puzzle), Query::new(&puzzle.grid, runner)) {
            (Method::Nine, Some(query)) => {
                let mut visit = |digits: [u8; 81]| {
                    visit(
                        Grid::from_cells(shape, digits)
                            .expect("a solved board holds digits up to 9"),
                    )
                };
                self.nine.search(&query, Some(&mut visit)).1
            }
            (Method::Variables, _) => {
                search_of(puzzle, runner).for_each(|it| visit(grid_of(shape, it)))
            }
            _ => {
                let mut solutions = encode::problem(puzzle)
                    .solver()
                    .on(&runner.child())
                    .solutions();
                _ = solutions.try_for_each(|it| visit(encode::decode(shape, it.options())));
                solutions.stop()
            }
        }
    }

    /// Counts the solutions, or up to `limit` of them. A count that was cut short is a lower bound.
    pub fn count(
        &mut self,
        puzzle: &Puzzle,
        limit: Option<u64>,
        runner: &Runner,
    ) -> Outcome<Count> {
        if let (Method::Nine, Some(query)) = (Method::of(puzzle), Query::new(&puzzle.grid, runner))
        {
            let limit = limit.unwrap_or(u64::MAX);
            let (count, stop) = self.nine.search(&Query { limit, ..query }, None);
            return Outcome::new(count.into(), stop);
        }
        // Where cells only differ, exact cover counts far faster than anything lists.
        let tallies = limit.is_none() && puzzle.rules().only_differ();
        let (most, mut count) = (limit.or(tallies.then_some(LISTED_FIRST)), 0u64);
        let stop = self.for_each(puzzle, runner, &mut |_| {
            count += 1;
            if Some(count) == most {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if !tallies || stop != Some(Stop::Limit) {
            return Outcome::new(count.into(), stop);
        }
        let counted = encode::problem(puzzle).solver().on(&runner.child()).count();
        counted.map(|counts| counts.solutions.max(count.into()))
    }

    /// Gives what [`count`](Self::count) gives for each puzzle, about twice as fast for plain ones
    /// of 9×9. It leaves out those that were not begun when `runner` stopped.
    pub fn count_all(
        &mut self,
        puzzles: &[&Puzzle],
        limit: Option<u64>,
        runner: &Runner,
    ) -> Vec<Outcome<Count>> {
        let Some(clues) = all_nine(puzzles) else {
            let begun = puzzles.iter().take_while(|_| !runner.should_stop());
            return begun.map(|it| self.count(it, limit, runner)).collect();
        };
        let counts = self
            .nine
            .count_all(&clues, limit.unwrap_or(u64::MAX), runner);
        counts
            .map(|(count, stop)| Outcome::new(count.into(), stop))
            .collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Nine,
    Variables,
    Cover,
}

impl Method {
    fn of(puzzle: &Puzzle) -> Self {
        match (puzzle.grid.shape(), puzzle.is_plain()) {
            (BoxShape::CLASSIC, true) => Self::Nine,
            (shape, false) if shape.side() <= LARGEST_MARKED => Self::Variables,
            _ => Self::Cover,
        }
    }
}

fn all_nine<'a>(puzzles: &[&'a Puzzle]) -> Option<Vec<&'a [u8; 81]>> {
    let clues = |it: &&'a Puzzle| it.grid.cells().try_into().ok().filter(|_| it.is_plain());
    puzzles.iter().map(clues).collect()
}

/// The core's search for a puzzle.
///
/// # Panics
///
/// Above 9×9.
pub fn search_of(puzzle: &Puzzle, runner: &Runner) -> Search {
    let search = encode::model(puzzle).search();
    search
        .expect("a grid of up to 9×9 has few values")
        .until(runner)
}

/// The grid of the values that such a search found.
pub fn grid_of(shape: BoxShape, values: &[i32]) -> Grid {
    let mut grid = Grid::blank(shape);
    (grid.cells_mut().iter_mut().zip(values)).for_each(|(cell, &value)| *cell = value as u8);
    grid
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Query<'a> {
    /// The search for all solutions, if the puzzle is 9×9.
    fn new(puzzle: &'a Grid, runner: &'a Runner) -> Option<Self> {
        let clues = puzzle.cells().try_into().ok()?;
        (puzzle.shape() == BoxShape::CLASSIC).then_some(Self {
            clues,
            forbidden: None,
            limit: u64::MAX,
            runner,
        })
    }
}
