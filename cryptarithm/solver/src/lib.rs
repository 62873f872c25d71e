//! Finding, counting and ranking the solutions of a letter puzzle.
//!
//! No one method suits them all: leading letters bound a value, last letters fix its last digits,
//! and a word that an equation determines needs no guessing at all. So the [`Solver`] plans a
//! search for the puzzle at hand. What it finds passes the checker before it is handed over.

mod count;
mod least;
mod merge;
mod read;
mod search;
mod values;

use std::{io, ops::ControlFlow};

use cryptarithm_language::{Expression, Puzzle, Value};
use cryptarithm_planner::{Model, Obstacle};
use puzzle_core::{
    Count, Result,
    search::{Runner, Stop},
};

use crate::{merge::Merge, search::Visit};

pub use count::Counted;
pub use read::{has_separate_lines, read, read_lines};
pub use search::each_planned;
use serde::{Deserialize, Serialize};
pub use values::{Best, Goal};

/// How solutions are found. Both methods find the same ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Plan a search from the form of the constraints
    #[default]
    #[value(alias = "auto")]
    Plan,
    /// List each condition's digit assignments, and join them by exact cover
    Merge,
}

/// Finds, counts and ranks the solutions of a puzzle.
///
/// ```
/// use cryptarithm_language::Puzzle;
/// use cryptarithm_solver::{Method, Solver};
/// use puzzle_core::search::Runner;
///
/// let puzzle = Puzzle::parse("square(AB) or cube(AB); A < B")?;
/// let solver = Solver::new(&puzzle)?.with_method(Method::Merge);
/// assert_eq!(solver.count(&Runner::new())?.value.count, 5);
/// assert_eq!(solver.combinations().unwrap(), 2);
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    puzzle: Puzzle,
    model: Model,
    method: Method,
    /// Set by [`Solver::optimise`]: only solutions with this value count. The model has it too.
    only: Option<(Expression, Value)>,
}

impl Solver {
    /// It fails only on a constant that is past the limit of size.
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        Ok(Self {
            puzzle: puzzle.clone(),
            model: Model::of(puzzle)?,
            method: Method::Plan,
            only: None,
        })
    }

    /// The puzzle that it solves.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Uses this method.
    #[must_use]
    pub fn with_method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Under [`Method::Merge`], the ways to pick one alternative from each condition.
    pub fn combinations(&self) -> Option<Count> {
        (self.method == Method::Merge).then(|| merge::combinations(&self.puzzle))
    }

    /// The exact cover problem of [`Method::Merge`] as DLX text, or `None` if `runner` stopped.
    pub fn to_dlx(&self, runner: &Runner) -> Result<Option<String>> {
        let Some(merge) = Merge::new(&self.puzzle, runner)? else {
            return Ok(None);
        };
        let mut text = Vec::new();
        merge.write_dlx(&mut text as &mut dyn io::Write)?;
        Ok(Some(String::from_utf8_lossy(&text).into_owned()))
    }

    /// Why there is no solution, if that can be seen without a search.
    ///
    /// ```
    /// let puzzle = cryptarithm_language::Puzzle::parse("ABCDE + FGHIJ = KABCD")?;
    /// let reason = cryptarithm_solver::Solver::new(&puzzle)?.obstacle();
    /// assert_eq!(reason.unwrap(), "11 letters must differ, but they have only 10 digits between them");
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn obstacle(&self) -> Option<String> {
        let text = |(source, span): (usize, _)| self.puzzle.quote(source, &span);
        Some(match self.model.obstacle()? {
            Obstacle::TooManyLetters(letters, 1) => {
                format!("{letters} letters must differ, but they have only one digit between them")
            }
            Obstacle::TooManyLetters(letters, digits) => {
                format!(
                    "{letters} letters must differ, but they have only {digits} digits between them"
                )
            }
            Obstacle::NoDigit(unknown) => {
                format!("no digit is left for {}", self.puzzle.unknowns()[unknown])
            }
            Obstacle::Multiple(origin, factor) => {
                format!(
                    "`{}` uses every digit, which always makes a multiple of {factor}",
                    text(origin)
                )
            }
            Obstacle::Remainder(origin, modulus) => {
                format!(
                    "`{}` uses every digit, so its sides always differ modulo {modulus}",
                    text(origin)
                )
            }
        })
    }

    /// Visits every solution, unchecked and in no useful order. `wanted` says when `visit` will break.
    fn each(
        &self,
        model: &Model,
        wanted: Option<usize>,
        runner: &Runner,
        visit: Visit<'_>,
    ) -> Result<Option<Stop>> {
        match self.method {
            Method::Plan => each_planned(&self.puzzle, model.clone(), wanted, runner, visit),
            Method::Merge if model.obstacle().is_some() => Ok(None),
            Method::Merge => {
                let Some(merge) = Merge::new(&self.puzzle, runner)? else {
                    return Ok(runner.stopped());
                };
                merge.each(runner, &mut |solution| match &self.only {
                    Some((expression, value))
                        if self.puzzle.value(expression, &solution)?.as_ref() != Some(value) =>
                    {
                        Ok(ControlFlow::Continue(()))
                    }
                    _ => visit(solution),
                })
            }
        }
    }
}
