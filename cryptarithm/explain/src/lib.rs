//! Solving a puzzle as a person would: by columns and carries, last digits, sizes and cases.
//!
//! `clues` reads off the puzzle what a person sees, `reasons` and `ways` draw what follows
//! from one clue with its reason, and `argument` looks for the shortest chain of those. Every
//! step is true of every solution, or of those of its branch. Where they run out, the last step
//! gives what a search finds.
//!
//! ```
//! use cryptarithm_explain::explain;
//! use cryptarithm_language::Puzzle;
//!
//! let puzzle = Puzzle::parse("SEND + MORE = MONEY")?;
//! let explanation = explain(&puzzle, &Default::default())?.value;
//! assert!(!explanation.searched);
//! assert_eq!(explanation.solutions.len(), 1);
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod argument;
mod clues;
mod columns;
mod ends;
mod findings;
mod given;
mod moves;
mod narrate;
mod notation;
mod reasons;
mod steps;
mod terms;
mod ways;

use cryptarithm_language::{
    Puzzle,
    limits::{EXPLAINED_COLUMNS, EXPLAINED_WORDS},
};
use cryptarithm_solver::Solver;
use puzzle_core::{
    Error, ErrorKind, Result,
    search::{Outcome, Runner},
};

use self::{clues::Clues, ends::BRANCHES, moves::Reasoner};

pub use self::steps::{Explanation, Fact, Step, StepKind};

/// The search that ends an explanation looks at no more solutions than this.
const MOST_SOLUTIONS: u64 = 10_000;

/// Explains how a puzzle is solved.
pub fn explain(puzzle: &Puzzle, runner: &Runner) -> Result<Outcome<Explanation>> {
    explain_until(puzzle, false, runner)
}

/// Explains only how to find one more letter than those that are [assigned](Puzzle::assign), or
/// why those are wrong.
pub fn hint(puzzle: &Puzzle, runner: &Runner) -> Result<Outcome<Explanation>> {
    explain_until(puzzle, true, runner)
}

fn explain_until(puzzle: &Puzzle, is_hint: bool, runner: &Runner) -> Result<Outcome<Explanation>> {
    let words = puzzle.words();
    if words.len() > EXPLAINED_WORDS || words.iter().any(|word| word.len() > EXPLAINED_COLUMNS) {
        return Err(Error::new(format!(
            "an explained puzzle is limited to {EXPLAINED_COLUMNS} columns and {EXPLAINED_WORDS} words")).with_kind(ErrorKind::Limit));
    }
    let solver = Solver::new(puzzle)?;
    if let Some(reason) = solver.obstacle() {
        let step = Step::new(
            StepKind::Given,
            format!("There is no solution: {reason}."),
            Vec::new(),
        );
        return Ok(Outcome::new(Explanation::new(vec![step], Vec::new()), None));
    }
    let found = solver.solutions(Some(MOST_SOLUTIONS), runner)?;
    let clues = Clues::new(puzzle);
    let (mut reasoner, mut start) = (Reasoner::new(&clues, runner), clues.start.clone());
    for letter in 0..clues.letters {
        reasoner.narrow(&mut start, letter, clues.start[letter]);
    }
    let has_few =
        !is_hint && found.ending.is_complete() && (2..=BRANCHES).contains(&found.value.len());
    let branches = has_few.then(|| reasoner.branch(start.clone(), &found.value));
    let mut steps = branches
        .flatten()
        .unwrap_or_else(|| reasoner.close_in(start.clone(), &found, is_hint));
    steps.splice(..0, reasoner.given(&start, is_hint));
    let mut explanation = Explanation::new(steps, found.value);
    if is_hint {
        explanation.solutions.clear();
    }
    // Reasoning that was cut short is sound, but not the same every time.
    Ok(Outcome::new(explanation, found.ending.or(runner.stopped())))
}
