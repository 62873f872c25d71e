//! Many questions about one set of rules, as a generator or a setter asks them.

use std::ops::ControlFlow;

use puzzle_core::exact_cover::Position;
use puzzle_core::search::{Runner, Stop};
use puzzle_core::variables::Search;
use sudoku_board::encode::{self, Placement};
use sudoku_board::{BoxShape, Grid, Puzzle};

use crate::nine::{Nine, Query};
use crate::{Method, grid_of, search_of};

/// A cell, and a digit that may not stand in it.
pub type Forbidden = Option<(usize, u8)>;

/// Answers questions about any clues under the rules and the pencil marks of one puzzle.
pub struct Prover {
    engine: Engine,
    shape: BoxShape,
    runner: Runner,
    work: u64,
}

enum Engine {
    Nine(Nine),
    Variables(Box<Search>),
    Cover(Box<Position<Placement>>),
}

impl Prover {
    /// It gives up a question after so many nodes, unless the puzzle is a plain one of 9×9.
    pub fn new(puzzle: &Puzzle, nodes: u64, runner: &Runner) -> Self {
        let (shape, method) = (puzzle.grid.shape(), Method::of(puzzle));
        let blank = || {
            let mut blank = Puzzle::with_rules(Grid::blank(shape), puzzle.rules().clone());
            let open = (0..shape.cells()).filter(|&cell| puzzle.grid.cells()[cell] == 0);
            for cell in open.filter(|_| puzzle.details().marks.is_some()) {
                blank.restrict(cell, puzzle.details().allowed(cell));
            }
            blank
        };
        let engine = match method {
            Method::Nine => Engine::Nine(Nine::new(puzzle_core::simd::level())),
            Method::Variables => {
                Engine::Variables(search_of(&blank(), runner).within(nodes).into())
            }
            Method::Cover => {
                let solver = encode::problem(&blank()).solver().on(runner);
                Engine::Cover(solver.within(nodes).position().into())
            }
        };
        Self {
            engine,
            shape,
            runner: runner.clone(),
            work: if method == Method::Nine {
                0
            } else {
                10 * shape.cells() as u64
            },
        }
    }

    /// The work since this was last asked. A unit takes about a microsecond, but is counted.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Whether it is the 9×9 solver, which counts many times faster than the others.
    pub fn is_quick(&self) -> bool {
        matches!(self.engine, Engine::Nine(_))
    }

    /// The number of solutions with these clues, or `most` if there are more.
    pub fn count(&mut self, clues: &Grid, forbidden: Forbidden, most: u64) -> Result<u64, Stop> {
        self.ask(clues, forbidden, most, None)
    }

    /// A solution with these clues, if there is one.
    pub fn first(&mut self, clues: &Grid, forbidden: Forbidden) -> Result<Option<Grid>, Stop> {
        let mut found = Vec::new();
        self.ask(clues, forbidden, 1, Some(&mut found))
            .map(|_| found.pop())
    }

    /// A solution with these clues that has not these digits, if there is one.
    pub fn other(&mut self, clues: &Grid, digits: &[u8]) -> Result<Option<Grid>, Stop> {
        let mut found = Vec::new();
        self.ask(clues, None, 2, Some(&mut found))?;
        Ok(found.into_iter().find(|it| it.cells() != digits))
    }

    /// It keeps the solutions, if it is asked for one or two.
    fn ask(
        &mut self,
        clues: &Grid,
        forbidden: Forbidden,
        most: u64,
        mut found: Option<&mut Vec<Grid>>,
    ) -> Result<u64, Stop> {
        let shape = self.shape;
        let (count, stop) = match &mut self.engine {
            Engine::Nine(nine) => {
                let query = Query {
                    forbidden,
                    limit: most,
                    ..Query::new(clues, &self.runner).expect("the clues have the puzzle's boxes")
                };
                let (count, stop) = match found {
                    None => nine.search(&query, None),
                    Some(found) => nine.search(
                        &query,
                        Some(&mut |digits| {
                            found.extend(Grid::from_cells(shape, digits));
                            ControlFlow::Continue(())
                        }),
                    ),
                };
                self.work += 1 + count / 4;
                (count, stop)
            }
            Engine::Variables(search) => {
                let pair = |(cell, digit): (usize, u8)| (cell, i32::from(digit));
                let with = Vec::from_iter(clues.filled().map(pair));
                let mut count = 0;
                let stop = search
                    .set(&with, forbidden.map(pair).as_slice())
                    .for_each(|values| {
                        (found.iter_mut()).for_each(|found| found.push(grid_of(shape, values)));
                        count += 1;
                        if count < most {
                            ControlFlow::Continue(())
                        } else {
                            ControlFlow::Break(())
                        }
                    });
                self.work += 10 + 3 * search.nodes();
                (count, stop)
            }
            Engine::Cover(position) => {
                let option = |(cell, digit)| encode::option(shape, cell, digit);
                let with = Vec::from_iter(clues.filled().map(option));
                position.set(&with, forbidden.map(option).as_slice());
                let count = match found {
                    None => position.count(most),
                    Some(found) => {
                        let solutions = match most {
                            1 => position.first().map(Vec::from_iter),
                            _ => position.uniqueness().map(|it| it.evidence().to_vec()),
                        };
                        found.extend(
                            solutions?
                                .iter()
                                .map(|it| encode::decode(shape, it.options())),
                        );
                        Ok(found.len() as u64)
                    }
                };
                self.work += with.len() as u64 / 4 + position.nodes();
                return count;
            }
        };
        stop.filter(|&stop| stop != Stop::Limit || count < most)
            .map_or(Ok(count), Err)
    }

    /// What is left of a solution when each orbit in turn goes if it can, by the core's search for
    /// clues. Only exact cover has one, and a search can give up.
    pub fn clues(&mut self, solution: &Grid, orbits: &[&[usize]]) -> Option<Grid> {
        let Engine::Cover(position) = &mut self.engine else {
            return None;
        };
        let shape = self.shape;
        let digits = solution
            .filled()
            .map(|(cell, digit)| encode::option(shape, cell, digit));
        let digits = Vec::from_iter(digits);
        let group = |orbit: &&[usize]| orbit.iter().map(|&cell| digits[cell]).collect();
        let groups: Vec<Vec<usize>> = orbits.iter().map(group).collect();
        let kept = position.set(&[], &[]).clues(&digits, &groups);
        self.work += position.nodes();
        let mut puzzle = Grid::blank(shape);
        for cell in kept.ok()??.into_iter().map(|option| option / shape.side()) {
            puzzle.cells_mut()[cell] = solution.cells()[cell];
        }
        Some(puzzle)
    }
}
