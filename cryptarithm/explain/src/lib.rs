//! Solving a puzzle as a person would: by columns and carries, last digits, sizes and cases.
//!
//! `clues` reads off the puzzle what a person sees, `reasons` and `ways` draw what follows
//! from one clue with its reason, and `argument` looks for the shortest chain of those. Every
//! step is true of every solution. Where they run out, the last step gives what a search finds.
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
mod findings;
mod moves;
mod narrate;
mod notation;
mod reasons;
mod steps;
mod terms;
mod ways;

use cryptarithm_language::{
    Assignment, Puzzle,
    limits::{EXPLAINED_COLUMNS, EXPLAINED_WORDS},
    syntax::Cell,
};
use cryptarithm_solver::Solver;
use itertools::Itertools;
use puzzle_core::{
    Error, Result,
    search::{Outcome, Runner, Stop},
};

use self::{
    clues::{ClueKind, Clues},
    moves::{Reasoner, is_contradiction},
    notation::{listed, sentence},
    terms::{Knowledge, Values, range},
};

pub use self::steps::{Explanation, Fact, Step, StepKind};

/// The search that ends an explanation looks at no more solutions than this.
const MOST_SOLUTIONS: u64 = 10_000;
/// Among more solutions than this, cases that rule out a digit here and there teach nothing.
const FEW: usize = 4;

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
            "an explained puzzle is limited to {EXPLAINED_COLUMNS} columns and {EXPLAINED_WORDS} words"
        )));
    }
    let solver = Solver::new(puzzle)?;
    if let Some(reason) = solver.obstacle() {
        let steps = vec![Step::new(
            StepKind::Given,
            format!("There is no solution: {reason}."),
            Vec::new(),
        )];
        return Ok(Outcome::new(
            Explanation {
                steps,
                searched: false,
                solutions: Vec::new(),
                is_solvable: false,
            },
            None,
        ));
    }
    let Outcome {
        value: mut solutions,
        ending,
    } = solver.solutions(Some(MOST_SOLUTIONS), runner)?;
    let clues = Clues::new(puzzle);
    let truth = if ending.is_complete() {
        values_in(&clues, &solutions)
    } else {
        clues.start.clone()
    };
    let (mut reasoner, mut start) = (Reasoner::new(&clues, runner), clues.start.clone());
    for letter in 0..clues.letters {
        reasoner.narrow(&mut start, letter, clues.start[letter]);
    }
    // Hidden rows need no argument once the numbers that they are worked out from are known.
    let skeletons = puzzle
        .syntax()
        .iter()
        .flat_map(|statement| &statement.skeleton);
    let worked = skeletons
        .flat_map(|all| &all.rows[..all.rows.len() - usize::from(all.has_remainder)])
        .flat_map(|row| &row.cells)
        .collect_vec();
    let own = (0..clues.original.len())
        .filter(|&at| at < clues.letters || !worked.contains(&&Cell::Unknown(at)));
    let own = own
        .filter_map(|at| clues.original[at].unknown())
        .collect_vec();
    let is_news = |known: &Knowledge, unknown: usize| {
        known[unknown].size() == 1 && clues.start[unknown].size() > 1
    };
    let is_done = |known: &Knowledge| {
        is_contradiction(known)
            || !solutions.is_empty()
                && (own.iter().all(|&at| known[at] == truth[at])
                    || is_hint && own.iter().any(|&at| is_news(known, at)))
    };
    let moves = reasoner.argue(
        &start,
        if solutions.len() > FEW {
            &start
        } else {
            &truth
        },
        &is_done,
    );
    let (leftovers, facts) = reasoner.leftovers(&clues.start, &start, &[]);
    let given = reasoner
        .given(&moves, is_hint)
        .iter()
        .map(|text| format!("{text}."))
        .join(" ")
        + &leftovers;
    let mut known = start;
    let mut steps = reasoner.narrate(&mut known, &moves);
    let is_solved = solutions.len() == 1 && own.iter().all(|&at| known[at].size() == 1);
    let searched = !(is_solved
        || is_contradiction(&known)
        || is_hint && !solutions.is_empty() && own.iter().any(|&at| is_news(&known, at)));
    if searched {
        // Hidden digits are too many to list, and a hint gives away only one.
        let open = own
            .iter()
            .copied()
            .filter(|&at| known[at].size() > 1 && (at < clues.letters || is_hint));
        let open = open
            .sorted_by_key(|&at| is_hint.then(|| truth[at].size()))
            .take(if is_hint { 1 } else { usize::MAX });
        let open = open.filter(|_| ending.is_complete()).collect_vec();
        let told = listed(
            open.iter()
                .map(|&at| sentence(&clues.notation.names[at], truth[at])),
            "and",
        );
        let told = if told.is_empty() {
            told
        } else {
            format!(", in which {told}")
        };
        let found = match (ending.stop(), solutions.len()) {
            (None, 0) => "finds no solution".to_owned(),
            (None, 1) => format!("finds one solution{told}"),
            (None, count) => format!("finds {count} solutions{told}"),
            (Some(Stop::Limit), count) => format!("finds more than {count} solutions"),
            (Some(_), count) => format!("was cut short, with {count} found"),
        };
        let text = format!("Short reasoning goes no further. From here a computer search {found}.");
        steps.push(Step::new(
            StepKind::Search,
            text,
            open.iter()
                .map(|&at| reasoner.fact(at, truth[at]))
                .collect(),
        ));
    }
    match steps.first_mut() {
        _ if given.is_empty() => {}
        Some(first) if is_hint => first.text = format!("{} {}", given.trim(), first.text),
        _ => {
            let narrowed = (0..known.len()).filter(|&at| {
                at >= clues.original.len() || clues.start[at].size() < puzzle.rules().base().into()
            });
            let facts = narrowed
                .map(|at| reasoner.fact(at, clues.start[at]))
                .chain(facts)
                .collect();
            steps.insert(
                0,
                Step::new(StepKind::Given, given.trim().to_owned(), facts),
            );
        }
    }
    let is_solvable = !solutions.is_empty();
    if is_hint {
        solutions.clear();
    }
    // Reasoning that was cut short is sound, but not the same every time.
    Ok(Outcome::new(
        Explanation {
            steps,
            searched,
            solutions,
            is_solvable,
        },
        ending.or(runner.stopped()),
    ))
}

/// The values that each unknown and carry has in some solution.
fn values_in(clues: &Clues<'_>, solutions: &[Assignment]) -> Vec<Values> {
    let (mut all, base) = (
        vec![Values::default(); clues.start.len()],
        clues.notation.base,
    );
    for solution in solutions {
        let mut known = solution
            .digits()
            .iter()
            .map(|&digit| Values::only(digit.into()))
            .collect_vec();
        for column in clues
            .all
            .iter()
            .filter(|clue| matches!(clue.kind, ClueKind::Column(_)))
        {
            if column.variables.contains(&known.len()) {
                known.push(Values::only(0));
                let [left, right] = [0, 1].map(|side| range(&column.sides[side], &known, base)[0]);
                *known.last_mut().expect("it was just added") = Values::only((left - right) / base);
            }
        }
        all.iter_mut()
            .zip(known)
            .for_each(|(all, value)| *all = all.or(value));
    }
    all
}
