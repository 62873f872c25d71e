//! How a solution is printed.

use std::fmt;

use anstyle::Style;
use cryptarithm::{Assignment, Order, Puzzle};
use itertools::Itertools;
use puzzle_core::{Count, Result, counted};
use serde::{Serialize, Serializer};

const BOLD: Style = Style::new().bold();

/// In JSON, an object from letter to digit. As text, the puzzle with its digits filled in.
pub struct Shown<'a> {
    puzzle: &'a Puzzle,
    solution: Assignment,
    /// Whether the puzzle itself is printed first.
    pub with_puzzle: bool,
    pub reasons: Vec<Vec<String>>,
    /// Those in which its keyword is given.
    pub orders: &'a [Order],
}

impl<'a> Shown<'a> {
    /// Without reasons, which JSON does not need.
    pub fn bare(puzzle: &'a Puzzle, solution: &Assignment) -> Self {
        Self {
            puzzle,
            solution: solution.clone(),
            with_puzzle: false,
            reasons: Vec::new(),
            orders: &[],
        }
    }

    pub fn new(puzzle: &'a Puzzle, solution: &Assignment) -> Result<Self> {
        Ok(Self {
            reasons: puzzle.reasons(solution)?,
            ..Self::bare(puzzle, solution)
        })
    }

    fn digits(&self) -> impl Iterator<Item = (&String, &u8)> {
        self.puzzle.unknowns().iter().zip(self.solution.digits())
    }
}

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.digits())
    }
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.with_puzzle {
            writeln!(f, "{}\n", self.puzzle.statements().join("\n"))?;
        }
        for (index, filled) in self.puzzle.filled(&self.solution).iter().enumerate() {
            writeln!(f, "{BOLD}{filled}{BOLD:#}")?;
            for reason in self.reasons.get(index).into_iter().flatten() {
                writeln!(f, "  {reason}")?;
            }
        }
        let letters = self.digits().filter(|(name, _)| !name.starts_with('?'));
        let mut key = letters
            .map(|(name, digit)| format!("{name}={digit}"))
            .collect_vec();
        let base = self.puzzle.rules().base();
        key.extend((base != 10).then(|| format!("(words in base {base})")));
        if !key.is_empty() {
            writeln!(f, "{}", key.join(" "))?;
        }
        for &order in self.orders {
            writeln!(
                f,
                "Keyword {order}: {}",
                self.puzzle
                    .keyword(&self.solution, order)
                    .unwrap_or_default()
            )?;
        }
        writeln!(f)
    }
}

pub fn write_combinations(f: &mut fmt::Formatter<'_>, combinations: Option<&Count>) -> fmt::Result {
    let line = |count: &Count| {
        writeln!(
            f,
            "Merged {} of alternatives.",
            counted(count.clone(), "combination", "combinations")
        )
    };
    combinations.map_or(Ok(()), line)
}

pub fn write_no_solution(f: &mut fmt::Formatter<'_>, reason: Option<&String>) -> fmt::Result {
    match reason {
        Some(reason) => writeln!(f, "No solution: {reason}."),
        None => writeln!(f, "No solution."),
    }
}
