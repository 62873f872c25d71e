//! Solves and counts. A 9×9 puzzle has a solver of its own, and every other size and
//! every variant goes to the core's exact cover.
//!
//! ```
//! use puzzle_core::search::Runner;
//! use sudoku_board::Grid;
//! use sudoku_solver::{Solver, Verdict};
//!
//! let (mut solver, runner) = (Solver::new(), Runner::new());
//! let shape = "2x2".parse().unwrap();
//! let puzzle = Grid::from_line(shape, "12..34..2.4....1").unwrap();
//! assert!(matches!(solver.solve(&puzzle, &runner), Verdict::Unique(_)));
//! assert_eq!(solver.count(&Grid::blank(shape), None, &runner).value, 288);
//! ```

mod nine;

use std::ops::ControlFlow;

use puzzle_core::Count;
use puzzle_core::search::{Outcome, Runner, Stop};
use sudoku_board::puzzle::Details;
use sudoku_board::{BoxShape, Grid, Puzzle, encode};

use nine::{Nine, Query};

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
    pub fn solve(&mut self, puzzle: &Grid, runner: &Runner) -> Verdict {
        self.decide(puzzle, Details::NONE, runner)
    }

    /// [`solve`](Self::solve), under a variant's rules and within the pencil marks.
    pub fn solve_puzzle(&mut self, puzzle: &Puzzle, runner: &Runner) -> Verdict {
        self.decide(puzzle.grid(), puzzle.details(), runner)
    }

    fn decide(&mut self, puzzle: &Grid, details: &Details, runner: &Runner) -> Verdict {
        let mut first = None;
        let stop = self.list(puzzle, details, runner, |solution| match first {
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
    /// list of 9×9 puzzles.
    pub fn solve_all(&mut self, puzzles: &[&Grid], runner: &Runner) -> Vec<Verdict> {
        let clues = puzzles
            .iter()
            .map(|puzzle| Some(Query::new(puzzle, runner)?.clues));
        match clues.collect::<Option<Vec<_>>>() {
            Some(clues) if clues.len() >= SHORTEST_LIST => self.nine.solve_all(&clues, runner),
            _ => puzzles
                .iter()
                .map(|puzzle| self.solve(puzzle, runner))
                .collect(),
        }
    }

    /// Visits the solutions, in an order that depends on the puzzle alone. It gives `None` after
    /// the last, [`Stop::Limit`] if `visit` broke, and otherwise the runner's reason to stop.
    pub fn for_each(
        &mut self,
        puzzle: &Grid,
        runner: &Runner,
        visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Option<Stop> {
        self.list(puzzle, Details::NONE, runner, visit)
    }

    /// [`for_each`](Self::for_each), under a variant's rules and within the pencil marks.
    pub fn for_each_of_puzzle(
        &mut self,
        puzzle: &Puzzle,
        runner: &Runner,
        visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Option<Stop> {
        self.list(puzzle.grid(), puzzle.details(), runner, visit)
    }

    fn list(
        &mut self,
        puzzle: &Grid,
        details: &Details,
        runner: &Runner,
        mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Option<Stop> {
        let shape = puzzle.shape();
        let Some(query) = Query::new(puzzle, runner).filter(|_| details.is_plain()) else {
            let problem = encode::with_details(puzzle, details);
            let mut solutions = problem.solver().on(&runner.child()).solutions();
            _ = solutions.try_for_each(|solution| visit(encode::decode(shape, solution.options())));
            return solutions.stop();
        };
        let mut visit = |digits: [u8; 81]| {
            visit(Grid::from_cells(shape, digits).expect("a solved board holds digits up to 9"))
        };
        self.nine.search(&query, Some(&mut visit)).1
    }

    /// Counts the solutions, or up to `limit` of them. A count that was cut short is a lower bound.
    pub fn count(&mut self, puzzle: &Grid, limit: Option<u64>, runner: &Runner) -> Outcome<Count> {
        self.tally(puzzle, Details::NONE, limit, runner)
    }

    /// [`count`](Self::count), under a variant's rules and within the pencil marks.
    pub fn count_puzzle(
        &mut self,
        puzzle: &Puzzle,
        limit: Option<u64>,
        runner: &Runner,
    ) -> Outcome<Count> {
        self.tally(puzzle.grid(), puzzle.details(), limit, runner)
    }

    /// Gives what [`count_puzzle`](Self::count_puzzle) gives for each puzzle, about twice as fast
    /// for plain ones of 9×9. It leaves out those that were not begun when `runner` stopped.
    pub fn count_all(
        &mut self,
        puzzles: &[&Puzzle],
        limit: Option<u64>,
        runner: &Runner,
    ) -> Vec<Outcome<Count>> {
        let plain = puzzles.iter().map(|puzzle| {
            let query = Query::new(puzzle.grid(), runner).filter(|_| puzzle.is_plain());
            Some(query?.clues)
        });
        let Some(clues) = plain.collect::<Option<Vec<_>>>() else {
            let begun = puzzles.iter().take_while(|_| !runner.should_stop());
            return begun
                .map(|puzzle| self.count_puzzle(puzzle, limit, runner))
                .collect();
        };
        let counts = self
            .nine
            .count_all(&clues, limit.unwrap_or(u64::MAX), runner);
        counts
            .map(|(count, stop)| Outcome::new(count.into(), stop))
            .collect()
    }

    fn tally(
        &mut self,
        puzzle: &Grid,
        details: &Details,
        limit: Option<u64>,
        runner: &Runner,
    ) -> Outcome<Count> {
        if puzzle.shape() == BoxShape::CLASSIC && details.is_plain() {
            let (count, stop) = self.count_nine(puzzle, None, limit.unwrap_or(u64::MAX), runner);
            return Outcome::new(count.into(), stop);
        }
        let problem = encode::with_details(puzzle, details);
        let solver = problem.solver().on(&runner.child());
        let mut solutions = solver.solutions();
        let count = (0..limit.unwrap_or(LISTED_FIRST))
            .zip(&mut solutions)
            .count() as u64;
        let stop = solutions.stop();
        if limit.is_some() || stop != Some(Stop::Limit) {
            return Outcome::new(count.into(), stop);
        }
        solver
            .count()
            .map(|counts| counts.solutions.max(count.into()))
    }

    /// Counts up to `limit` solutions of a 9×9 puzzle that lack a certain digit in a certain cell.
    pub fn count_nine(
        &mut self,
        puzzle: &Grid,
        forbidden: Option<(usize, u8)>,
        limit: u64,
        runner: &Runner,
    ) -> (u64, Option<Stop>) {
        let query = Query {
            forbidden,
            limit,
            ..Query::new(puzzle, runner).expect("the puzzle is 9×9")
        };
        self.nine.search(&query, None)
    }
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
