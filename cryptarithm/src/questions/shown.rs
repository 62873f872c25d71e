//! How a solution is shown, and what is said of the search for one.

use std::{fmt, sync::Arc};

use anstyle::Style;
use clap::Args;
use itertools::Itertools;
use puzzle_core::{
    Count, Result, counted,
    question::Entry,
    search::{Ending, Runner},
};
use serde::{Deserialize, Serialize, Serializer};

use crate::{Assignment, Method, Order, Puzzle, Solver, figure, has_separate_lines};

const BOLD: Style = Style::new().bold();

/// In JSON, an object from letter to digit. As text, the puzzle with its digits filled in.
#[derive(Clone)]
pub struct Shown {
    pub puzzle: Arc<Puzzle>,
    pub solution: Assignment,
    /// Whether the puzzle itself is printed first.
    pub with_puzzle: bool,
    /// Those in which its keyword is given.
    pub orders: Vec<Order>,
}

impl Shown {
    pub fn new(puzzle: &Arc<Puzzle>, solution: &Assignment) -> Self {
        Self {
            puzzle: Arc::clone(puzzle),
            solution: solution.clone(),
            with_puzzle: false,
            orders: Vec::new(),
        }
    }

    fn digits(&self) -> impl Iterator<Item = (&String, &u8)> {
        self.puzzle.unknowns().iter().zip(self.solution.digits())
    }

    pub fn keywords(&self) -> impl Iterator<Item = (Order, String)> {
        let keyword = |&order| Some((order, self.puzzle.keyword(&self.solution, order)?));
        self.orders.iter().filter_map(keyword)
    }
}

/// The solver has passed it through the checker already.
impl Entry for Shown {
    fn picture(&self) -> Option<String> {
        let figure = figure::statements(&self.puzzle.filled(&self.solution));
        Some(figure.padded(3.0).svg(&self.puzzle.statements().join("; ")))
    }
}

impl Serialize for Shown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.digits())
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.with_puzzle {
            writeln!(f, "{}\n", self.puzzle.statements().join("\n"))?;
        }
        let reasons = self.puzzle.reasons(&self.solution).unwrap_or_default();
        for (index, filled) in self.puzzle.filled(&self.solution).iter().enumerate() {
            writeln!(f, "{BOLD}{filled}{BOLD:#}")?;
            for reason in reasons.get(index).into_iter().flatten() {
                writeln!(f, "  {reason}")?;
            }
        }
        let letters = self.digits().take(self.puzzle.letters());
        let mut key = letters
            .map(|(name, digit)| format!("{name}={digit}"))
            .collect_vec();
        let base = self.puzzle.rules().base();
        key.extend((base != 10).then(|| format!("(words in base {base})")));
        if !key.is_empty() {
            writeln!(f, "{}", key.join(" "))?;
        }
        for (order, keyword) in self.keywords() {
            writeln!(f, "Keyword {order}: {keyword}")?;
        }
        writeln!(f)
    }
}

#[derive(Args, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default)]
pub struct Search {
    /// How to find the solutions
    #[arg(long, value_enum, default_value_t, help_heading = "Search")]
    method: Method,
}

impl Search {
    pub fn solver(&self, puzzle: &Puzzle) -> Result<Solver> {
        Ok(Solver::new(puzzle)?.with_method(self.method))
    }
}

/// What a report adds to its solutions or their count.
#[derive(Default, Serialize)]
pub struct Remarks {
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// Whether there is no solution, but each line has one alone.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    separate_lines: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    combinations: Option<Count>,
}

impl Remarks {
    /// On a search that ended so, and `is_found` a solution or not.
    pub fn new(solver: &Solver, is_found: bool, ending: &Ending, runner: &Runner) -> Self {
        let has_none = !is_found && ending.is_complete() && ending.shard().is_none();
        Self {
            reason: solver.obstacle(),
            separate_lines: has_none && has_separate_lines(solver.puzzle(), runner),
            combinations: solver.combinations(),
        }
    }

    pub fn write_combinations(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.combinations.iter().try_for_each(|count| {
            let combinations = counted(count.clone(), "combination", "combinations");
            writeln!(f, "Merged {combinations} of alternatives.")
        })
    }

    pub fn write_no_solution(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.reason {
            Some(reason) => writeln!(f, "No solution: {reason}.")?,
            None => writeln!(f, "No solution.")?,
        }
        if self.separate_lines {
            writeln!(
                f,
                "Each line has a solution alone. For one puzzle a line, give --per-line."
            )?;
        }
        Ok(())
    }
}
