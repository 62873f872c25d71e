//! The values of an expression over the solutions: all of them, or the best.
//!
//! The best is found without visiting every solution. "Better than this" is one more constraint
//! for the planner, and the bar is raised in growing strides until few solutions clear it.

use std::{collections::BTreeMap, ops::ControlFlow};

use cryptarithm_language::{
    Assignment, Expression, Value,
    limits::HELD_SOLUTIONS,
    syntax::{Condition, Expr, Relation},
};
use cryptarithm_planner::Model;
use puzzle_core::{
    Result,
    search::{Outcome, Runner, Stop},
};

use crate::{Method, Solver};

/// Solutions that are looked at before the bar is raised.
const SAMPLE: usize = 300;

/// Which way to optimise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The greatest value.
    Maximize,
    /// The least value.
    Minimize,
}

/// The best value found, and a solution that has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// The value.
    pub value: Value,
    /// One solution with that value.
    pub solution: Assignment,
}

impl Solver {
    /// The values that `expressions` take together, with the number of solutions that give them.
    pub fn answers(
        &self,
        expressions: &[Expression],
        runner: &Runner,
    ) -> Result<Outcome<BTreeMap<Vec<Option<Value>>, u64>>> {
        let mut answers = BTreeMap::new();
        let stop = self.each(&self.model, None, runner, &mut |solution| {
            self.puzzle.confirm(&solution)?;
            let values = expressions
                .iter()
                .map(|expression| self.puzzle.value(expression, &solution));
            *answers.entry(values.collect::<Result<_>>()?).or_default() += 1;
            let is_full = answers.len() * expressions.len() > HELD_SOLUTIONS;
            Ok(if is_full {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        Ok(Outcome::new(
            answers,
            stop.map(|stop| {
                if stop == Stop::Limit {
                    Stop::MemoryLimit
                } else {
                    stop
                }
            }),
        ))
    }

    /// Finds the best value of `expression`, and from then on keeps only the solutions that have
    /// it. The value is proved best only if the outcome is complete.
    ///
    /// ```
    /// use cryptarithm_language::Puzzle;
    /// use cryptarithm_solver::{Goal, Solver};
    /// use puzzle_core::{input::Source, search::Runner};
    ///
    /// let mut puzzle = Puzzle::parse("SEND + MOST = MONEY")?;
    /// let money = puzzle.expression(Source::new("goal", "MONEY"))?;
    /// let (mut solver, runner) = (Solver::new(&puzzle)?, Runner::new());
    /// let best = solver.optimise(&money, Goal::Maximize, &runner)?.value.unwrap();
    /// assert_eq!(best.value.to_string(), "10876");
    /// assert_eq!(solver.count(&runner)?.value.count, 2);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn optimise(
        &mut self,
        expression: &Expression,
        goal: Goal,
        runner: &Runner,
    ) -> Result<Outcome<Option<Best>>> {
        let mut best = None;
        let stop = match self.method {
            Method::Plan => self.climb(expression, goal, &mut best, runner)?,
            Method::Merge => self.each(&self.model, None, runner, &mut |solution| {
                self.consider(expression, goal, solution, &mut best)
                    .map(ControlFlow::Continue)
            })?,
        };
        if let Some(best) = &best {
            self.puzzle.confirm(&best.solution)?;
            self.model = self.bounded(expression, Relation::Equal, best.value.to_expr())?;
            self.only = Some((expression.clone(), best.value.clone()));
        }
        Ok(Outcome::new(best, stop))
    }

    fn consider(
        &self,
        expression: &Expression,
        goal: Goal,
        solution: Assignment,
        best: &mut Option<Best>,
    ) -> Result<()> {
        if let Some(value) = self.puzzle.value(expression, &solution)?
            && best.as_ref().is_none_or(|best| match goal {
                Goal::Maximize => value > best.value,
                Goal::Minimize => value < best.value,
            })
        {
            *best = Some(Best { value, solution });
        }
        Ok(())
    }

    fn climb(
        &self,
        expression: &Expression,
        goal: Goal,
        best: &mut Option<Best>,
        runner: &Runner,
    ) -> Result<Option<Stop>> {
        let beyond = if goal == Goal::Maximize {
            Relation::Greater
        } else {
            Relation::Less
        };
        // The stride is the last gain times 2 to this power; with none, any gain will do.
        let mut stride: Option<(Value, i32)> = None;
        loop {
            let model = match (&*best, &stride) {
                // An expression equals itself wherever it has a value.
                (None, _) => self.bounded(expression, Relation::Equal, expression.expr.clone())?,
                (Some(best), None) => self.bounded(expression, beyond, best.value.to_expr())?,
                (Some(best), Some((gain, doublings))) => {
                    let stride = gain
                        .to_expr()
                        .times(Expr::number(2).raised_to(Expr::number(*doublings)));
                    self.bounded(expression, beyond, best.value.to_expr().plus(stride))?
                }
            };
            let (found, stop) = self.gather(&model, SAMPLE, runner)?;
            let (before, cleared) = (best.clone(), !found.is_empty());
            for solution in found {
                self.consider(expression, goal, solution, best)?;
            }
            stride = match (stop, stride) {
                (None, Some((gain, doublings))) if !cleared => {
                    (doublings > -4).then_some((gain, doublings - 2))
                }
                (Some(Stop::Limit), _) => before.zip(best.as_ref()).and_then(|(before, best)| {
                    best.value.minus(&before.value).map(|gain| (gain, 2))
                }),
                (stop, _) => return Ok(stop),
            };
        }
    }

    /// The model with `expression` compared to a bound.
    fn bounded(&self, expression: &Expression, relation: Relation, bound: Expr) -> Result<Model> {
        let whole = 0..self.puzzle.sources()[expression.source].text().len();
        let mut model = self.model.clone();
        let condition = Condition::compare(expression.expr.clone(), relation, bound, whole);
        model.require(&self.puzzle, expression.source, &condition)?;
        Ok(model)
    }
}
