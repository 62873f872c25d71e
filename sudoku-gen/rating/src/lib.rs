//! Rates a puzzle as a person would solve it: always take the easiest step there is, and report
//! the hardest that was needed.
//!
//! ```
//! use puzzle_core::search::Runner;
//! use sudoku_board::Grid;
//! use sudoku_rating::{Difficulty, Rater};
//!
//! let puzzle = Grid::from_line("2x2".parse().unwrap(), "12..34..2.4....1").unwrap();
//! let rated = Rater::new().with_steps(true).rate(&puzzle.into(), &Runner::new()).unwrap();
//! assert_eq!(rated.rating.difficulty(), Difficulty::Easy);
//! assert_eq!(rated.steps.len(), 9);
//! ```

mod hint;
mod houses;
mod implications;
mod pencil;
mod scale;
mod step;
mod sums;
mod techniques;
mod words;

use itertools::Itertools;
use puzzle_core::search::Runner;
use sudoku_board::puzzle::Details;
use sudoku_board::rules::{Kind, Rules};
use sudoku_board::{BoxShape, Grid, Puzzle};
use sudoku_solver::{Solver, Verdict};

use houses::Houses;
use pencil::Pencil;
use techniques::{Deduction, ladder, singles};

pub use hint::{Hint, HintKind};
pub use scale::{Difficulty, Rating, Technique};
pub use step::{Candidate, Step};
pub use techniques::ladder::Ladder;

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

/// Why a puzzle has no rating.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unrated {
    /// It has not just one solution, or the runner stopped.
    Unsound(Verdict),
    /// No technique here knows these of its rules, so any figure would mislead. It has this one
    /// solution.
    Unknown(Vec<&'static str>, Grid),
}

/// The families of those rules that no technique knows.
pub fn unknown_rules(rules: &Rules) -> Vec<&'static str> {
    let unknown = rules
        .kinds()
        .filter(|&kind| !kind.only_differs() && kind != Kind::Cage);
    unknown.map(|kind| kind.spec().family).unique().collect()
}

impl Ladder {
    /// The ladder for these rules.
    pub fn of(rules: &Rules) -> Self {
        match rules
            .of_kind(Kind::Cage)
            .any(|cage| !cage.numbers.is_empty())
        {
            true => Self::Killer,
            false => Self::Plain,
        }
    }
}

/// How far the techniques took a puzzle.
#[derive(Clone, Debug)]
pub struct Grade {
    /// That of the hardest step so far.
    pub rating: Rating,
    /// Its technique.
    pub technique: &'static str,
    /// The cells that are still blank.
    pub open: Vec<usize>,
    /// What it took. A unit takes about a microsecond, but is counted.
    pub work: u64,
}

/// The part of the ladder that a grade is wanted for.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The number of rungs to try.
    height: usize,
    /// A step above this ends the climb.
    ceiling: Rating,
    /// Ratings below this need not be told apart.
    floor: Rating,
    is_whole: bool,
}

impl Reach {
    const ALL: Self = Self {
        height: usize::MAX,
        ceiling: Rating::MAX,
        floor: Rating::MIN,
        is_whole: true,
    };

    /// Enough to tell the ratings from `floor` to `ceiling`, with no rung above a technique's.
    pub fn new(
        ladder: Ladder,
        floor: Rating,
        ceiling: Rating,
        technique: Option<Technique>,
    ) -> Self {
        let rated = ladder.rungs().filter(|&(tenths, _)| tenths <= ceiling.0);
        let named = technique.and_then(|t| ladder.rungs().rposition(|(_, name)| name == t.name()));
        let height = rated.count().min(named.map_or(usize::MAX, |rung| rung + 1));
        Self {
            height,
            ceiling,
            floor,
            is_whole: height >= ladder.rungs().len() && ceiling == Rating::MAX,
        }
    }

    /// Whether a puzzle that is not finished within it is beyond every technique.
    pub fn is_whole(self) -> bool {
        self.is_whole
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

    /// Rates a puzzle with one solution, from the pencil marks that it has.
    pub fn rate(&mut self, puzzle: &Puzzle, runner: &Runner) -> Result<Rated, Unrated> {
        let solution = match (
            self.solver.solve(puzzle, runner),
            unknown_rules(puzzle.rules()),
        ) {
            (Verdict::Unique(solution), unknown) if unknown.is_empty() => solution,
            (Verdict::Unique(solution), unknown) => {
                return Err(Unrated::Unknown(unknown, solution));
            }
            (other, _) => return Err(Unrated::Unsound(other)),
        };
        self.fit(solution.shape(), puzzle.rules());
        let mut pencil = Pencil::new(&self.houses, &puzzle.grid, puzzle.details());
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
            return Err(Unrated::Unsound(Verdict::Unknown));
        }
        Ok(Rated {
            rating: grade.rating,
            is_above: !grade.open.is_empty(),
            technique: grade.technique,
            solution,
            steps: steps.unwrap_or_default(),
        })
    }

    /// How far the techniques within reach take a puzzle that is known to have a solution.
    pub fn grade(&mut self, puzzle: &Puzzle, reach: Reach, runner: &Runner) -> Grade {
        self.fit(puzzle.grid.shape(), puzzle.rules());
        let mut pencil = Pencil::new(&self.houses, &puzzle.grid, Details::NONE);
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
    let (mut hardest, mut work) = ((0, "nothing"), pencil.values.len() as u64 / 8);
    let singles = pencil.houses.ladder.singles();
    while pencil.open > 0 && !runner.should_stop() {
        // Singles can no longer raise the rating, and their order changes nothing after them.
        if steps.is_none() && (reach.floor.0 > singles || hardest.0 >= singles) {
            singles::fill_all(pencil);
            if pencil.open == 0 {
                break;
            }
        }
        let Some(deduction) = ladder::easiest(pencil, reach.height, &mut work) else {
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
        open: pencil
            .values
            .iter()
            .positions(|&value| value == 0)
            .collect(),
        work: work * if pencil.houses.sums.is_empty() { 1 } else { 3 },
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
