//! Grading sums by the length of their explanation, and choosing some for a worksheet.

use std::{collections::BTreeMap, fmt, ops::ControlFlow};

use cryptarithm_explain::{Explanation, explain};
use cryptarithm_language::{Assignment, Puzzle, Rules};
use puzzle_core::{
    Result,
    input::Source,
    random,
    search::{Outcome, Runner, Stop},
};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::Generated;

/// How long the argument is that solves a puzzle.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// Up to 200 words, as SEND + MORE = MONEY
    Easy,
    /// Up to 500 words, as FORTY + TEN + TEN = SIXTY
    Medium,
    /// Up to 1,200 words, as DONALD + GERALD = ROBERT
    Hard,
    /// Longer, or ending in a computer search
    Fiendish,
}

impl Grade {
    /// From the easiest to the hardest.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Fiendish];

    /// That of a puzzle with this explanation.
    pub fn of(explanation: &Explanation) -> Self {
        match explanation.length() {
            _ if explanation.searched => Self::Fiendish,
            ..=200 => Self::Easy,
            201..=500 => Self::Medium,
            501..=1200 => Self::Hard,
            _ => Self::Fiendish,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "fiendish"][*self as usize])
    }
}

/// A puzzle with its least solution and its grade.
#[derive(Clone, Debug)]
pub struct Graded {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its least solution.
    pub solution: Assignment,
    /// Whether it has no other.
    pub is_unique: bool,
    /// The words of its explanation.
    pub length: usize,
    /// The grade of that explanation.
    pub grade: Grade,
}

impl Graded {
    /// `None` if the puzzle has no solution, or `runner` stops.
    pub fn new(puzzle: Puzzle, runner: &Runner) -> Result<Option<Self>> {
        let explanation = explain(&puzzle, runner)?.value;
        let solution = explanation
            .solutions
            .first()
            .filter(|_| runner.stopped().is_none());
        Ok(solution.map(|solution| Self {
            puzzle,
            solution: solution.clone(),
            is_unique: explanation.solutions.len() == 1,
            length: explanation.length(),
            grade: Grade::of(&explanation),
        }))
    }

    /// Whether solving either would give away the other: one key is the other, or a part of it.
    fn shares_key(&self, other: &Self) -> bool {
        fn key(sum: &Graded) -> BTreeMap<&String, &u8> {
            sum.puzzle
                .unknowns()
                .iter()
                .zip(sum.solution.digits())
                .collect()
        }
        let (own, other) = (key(self), key(other));
        let shared = own
            .iter()
            .filter(|(letter, digit)| other.get(*letter) == Some(digit));
        shared.count() == own.len().min(other.len())
    }
}

/// Which sums are wanted for a worksheet.
#[derive(Clone, Debug)]
pub struct Choice {
    /// How many, at most.
    pub count: usize,
    /// Those that will do.
    pub grades: Vec<Grade>,
    /// Decides the order in which sums are tried.
    pub seed: u64,
}

impl Generated {
    /// Some of the sums, easiest first, and no two with one key. `admit` has the last word on each.
    pub fn choose(
        &self,
        rules: Rules,
        choice: &Choice,
        runner: &Runner,
        admit: &mut dyn FnMut(&str) -> bool,
    ) -> Result<Outcome<Vec<Graded>>> {
        let mut texts = Vec::from_iter(self.puzzles.keys());
        texts.shuffle(&mut random::rng(choice.seed, 0));
        let (mut chosen, mut failure) = (Vec::<Graded>::new(), None);
        let stop = runner.stream(
            texts.into_iter(),
            || (),
            |(), text, emit, runner| {
                let puzzle = Puzzle::read_as(
                    vec![Source::new("sum", text)],
                    rules.with_as_written(true),
                    true,
                );
                _ = emit((text, puzzle.and_then(|puzzle| Graded::new(puzzle, runner))));
            },
            |(text, graded)| {
                let is_wanted = |sum: &Graded| {
                    choice.grades.contains(&sum.grade)
                        && !chosen.iter().any(|other| other.shares_key(sum))
                };
                match graded {
                    Ok(Some(sum)) if is_wanted(&sum) && admit(text) => chosen.push(sum),
                    Ok(_) => {}
                    Err(error) => failure = Some(error),
                }
                if failure.is_none() && chosen.len() < choice.count {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        );
        chosen.sort_by_key(|sum| (sum.grade, sum.length));
        let stop = stop.filter(|&stop| stop != Stop::Limit);
        failure.map_or(Ok(Outcome::new(chosen, stop)), Err)
    }
}
