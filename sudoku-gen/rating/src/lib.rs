//! Rates a puzzle as a person would solve it: always take the easiest step there is, and report
//! the hardest that was needed.
//!
//! ```
//! use puzzle_core::search::Runner;
//! use sudoku_board::Grid;
//! use sudoku_rating::{Difficulty, Rater};
//!
//! let puzzle = Grid::from_line("2x2".parse().unwrap(), "12..34..2.4....1").unwrap();
//! let rated = Rater::new().with_steps(true).rate(&puzzle, &Runner::new()).unwrap();
//! assert_eq!(rated.rating.difficulty(), Difficulty::Easy);
//! assert_eq!(rated.steps.len(), 9);
//! ```

mod hint;
mod houses;
mod implications;
mod pencil;
mod scale;
mod step;
mod techniques;
mod words;

use puzzle_core::search::Runner;
use sudoku_board::puzzle::Details;
use sudoku_board::variant::Rules;
use sudoku_board::{BoxShape, Grid, Puzzle};
use sudoku_solver::{Solver, Verdict};

use houses::Houses;
use pencil::Pencil;
use techniques::{Deduction, ladder, singles};

pub use hint::{Hint, HintKind};
pub use scale::{Difficulty, Rating, Technique};
pub use step::{Candidate, Step};

/// How hard a puzzle is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rated {
    /// The rating of its hardest step.
    pub rating: Rating,
    /// No technique finishes it, so its true rating is above `rating`.
    pub is_above: bool,
    /// The technique of that step, or `"nothing"` for a full grid.
    pub technique: &'static str,
    /// Its only solution.
    pub solution: Grid,
    /// Every step to the solution, if they were asked for.
    pub steps: Vec<Step>,
}

impl Rated {
    /// The rating for a reader: `7.2`, or `above 9.5`.
    pub fn figure(&self) -> String {
        format!(
            "{}{}",
            if self.is_above { "above " } else { "" },
            self.rating
        )
    }
}

/// The hardest step so far, and whether the steps have finished the puzzle.
#[derive(Clone, Copy)]
pub struct Grade {
    pub rating: Rating,
    pub technique: &'static str,
    pub is_finished: bool,
}

/// The part of the ladder that a grade is wanted for.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The number of rungs to try.
    height: usize,
    /// A step above this ends the climb.
    ceiling: Rating,
    /// Ratings up to that of a single need not be told apart.
    skips_singles: bool,
}

impl Reach {
    const ALL: Self = Self {
        height: usize::MAX,
        ceiling: Rating::MAX,
        skips_singles: false,
    };

    /// Enough to tell the ratings from `floor` to `ceiling`, with no rung above a technique's.
    pub fn new(floor: Rating, ceiling: Rating, technique: Option<Technique>) -> Self {
        let rated = ladder::rungs().filter(|&(tenths, _)| tenths <= ceiling.0);
        let named = technique.and_then(|t| ladder::rungs().rposition(|(_, name)| name == t.name()));
        Self {
            height: rated.count().min(named.map_or(usize::MAX, |rung| rung + 1)),
            ceiling,
            skips_singles: floor.0 > ladder::SINGLES,
        }
    }

    /// Whether a puzzle that is not finished within it is beyond every technique.
    pub fn is_whole(self) -> bool {
        self.height >= ladder::rungs().len() && self.ceiling == Rating::MAX
    }
}

/// Rates puzzles of any size. Keep it between puzzles, and give each thread its own.
pub struct Rater {
    solver: Solver,
    houses: Houses,
    lists_steps: bool,
}

impl Rater {
    /// A rater that lists no steps.
    pub fn new() -> Self {
        Self {
            solver: Solver::new(),
            houses: Houses::new(BoxShape::CLASSIC, &Rules::default()),
            lists_steps: false,
        }
    }

    /// Sets whether the steps are listed.
    #[must_use]
    pub fn with_steps(mut self, lists_steps: bool) -> Self {
        self.lists_steps = lists_steps;
        self
    }

    /// Rates a puzzle with one solution. Any other has no rating, and the verdict says why.
    pub fn rate(&mut self, puzzle: &Grid, runner: &Runner) -> Result<Rated, Verdict> {
        self.rate_puzzle(&puzzle.clone().into(), runner)
    }

    /// [`rate`](Self::rate), under a variant's rules and from the pencil marks that it has.
    pub fn rate_puzzle(&mut self, puzzle: &Puzzle, runner: &Runner) -> Result<Rated, Verdict> {
        let solution = match self.solver.solve_puzzle(puzzle, runner) {
            Verdict::Unique(solution) => solution,
            other => return Err(other),
        };
        self.fit(solution.shape(), puzzle.rules());
        let mut pencil = Pencil::new(&self.houses, puzzle.grid(), puzzle.details());
        let mut steps = self.lists_steps.then(Vec::new);
        let grade = climb(&mut pencil, Reach::ALL, steps.as_mut(), runner);
        while let Some(steps) = &mut steps
            && pencil.open > 0
            && !runner.should_stop()
        {
            let trial = ladder::trial(&pencil, solution.cells());
            steps.push(Step::new(&self.houses, &trial));
            apply(&mut pencil, &trial);
            climb(&mut pencil, Reach::ALL, Some(steps), runner);
        }
        if runner.should_stop() {
            return Err(Verdict::Unknown);
        }
        Ok(Rated {
            rating: grade.rating,
            is_above: !grade.is_finished,
            technique: grade.technique,
            solution,
            steps: steps.unwrap_or_default(),
        })
    }

    /// How far the techniques within reach take a puzzle that is known to have a solution.
    pub fn grade(&mut self, puzzle: &Puzzle, reach: Reach, runner: &Runner) -> Grade {
        self.fit(puzzle.grid().shape(), puzzle.rules());
        let mut pencil = Pencil::new(&self.houses, puzzle.grid(), Details::NONE);
        climb(&mut pencil, reach, None, runner)
    }

    fn fit(&mut self, shape: BoxShape, rules: &Rules) {
        if self.houses.shape != shape || self.houses.rules != *rules {
            self.houses = Houses::new(shape, rules);
        }
    }
}

/// Takes the easiest step for as long as there is one within reach.
fn climb(
    pencil: &mut Pencil,
    reach: Reach,
    mut steps: Option<&mut Vec<Step>>,
    runner: &Runner,
) -> Grade {
    let mut hardest = (0, "nothing");
    while pencil.open > 0 && !runner.should_stop() {
        // Singles can no longer raise the rating, and their order changes nothing after them.
        if steps.is_none() && (reach.skips_singles || hardest.0 >= ladder::SINGLES) {
            singles::fill_all(pencil);
            if pencil.open == 0 {
                break;
            }
        }
        let Some(deduction) = ladder::easiest(pencil, reach.height) else {
            if reach.is_whole() {
                hardest = (hardest.0.max(ladder::BEYOND), ladder::TRIAL);
            }
            break;
        };
        if deduction.tenths > reach.ceiling.0 {
            break;
        }
        if deduction.tenths > hardest.0 {
            hardest = (deduction.tenths, deduction.technique);
        }
        if let Some(steps) = &mut steps {
            steps.push(Step::new(pencil.houses, &deduction));
        }
        apply(pencil, &deduction);
    }
    Grade {
        rating: Rating(hardest.0).max(Rating::MIN),
        technique: hardest.1,
        is_finished: pencil.open == 0,
    }
}

impl Default for Rater {
    fn default() -> Self {
        Self::new()
    }
}

fn apply(pencil: &mut Pencil, deduction: &Deduction) {
    deduction
        .removed
        .iter()
        .for_each(|&mark| pencil.remove(mark));
    deduction
        .placed
        .into_iter()
        .for_each(|mark| pencil.place(mark));
}
