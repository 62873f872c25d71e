//! The planned search: digit arithmetic, in an order chosen for the puzzle at hand.
//!
//! `model` states the puzzle on whole numbers. The `planner` splits alternatives into cases,
//! draws up `orders` of the letters, compiles each into `steps` that `filter` digits or
//! `spell` words, and keeps the one with the best `estimate`, which `walk` then runs. For a
//! few solutions, a `trial` has the last word. A plain sum needs no choice and goes to the kernel
//! in [`sum`].
//!
//! The plan of a count follows from every verdict and every figure of work in here, and format 1
//! checkpoints follow from the plan. So these are frozen: tune through [`Tuning`], or in
//! the solver's `search`. `tests/stored/plans.jsonl` holds them to the released plans.

mod estimate;
mod filter;
mod model;
mod orders;
mod planner;
mod spell;
mod steps;
pub mod sum;
mod trial;
mod walk;

use std::ops::ControlFlow;

use cryptarithm_language::Puzzle;
use puzzle_core::{Count, Result, search::Runner};

use self::{
    filter::Scratch,
    steps::{Halt, Share, State, Step},
    sum::{LARGEST_WEIGHT, Letter, Sum},
    walk::{Counter, Sink, Tail, Walk},
};

pub use self::{
    model::{Model, Takes, presolve::Obstacle},
    planner::Tuning,
};

/// A planned search, cut into independent units.
pub struct Planned<'a> {
    puzzle: &'a Puzzle,
    cases: Vec<Case>,
}

struct Case {
    model: Model,
    engine: Engine,
    /// How many ways each of the first steps is cut.
    cuts: Vec<usize>,
}

enum Engine {
    /// With the total to reach.
    Sum(Box<Sum>, i64),
    Steps(Vec<Step>, Vec<Option<Tail>>),
}

impl<'a> Planned<'a> {
    /// Plans for `model`, a part of `puzzle`. With `wanted`, it plans to stop at so many solutions.
    pub fn new(
        puzzle: &'a Puzzle,
        mut model: Model,
        wanted: Option<usize>,
        tuning: Tuning,
        runner: &Runner,
    ) -> Self {
        let base = usize::from(model.base);
        let is_hopeless = |model: &Model| model.impossible || model.obstacle().is_some();
        if !is_hopeless(&model) {
            model.narrow();
        }
        let cases = if is_hopeless(&model) {
            Vec::new()
        } else if let Some((sum, total)) = as_sum(&model) {
            let mut cuts = vec![base; (sum.order().len().saturating_sub(8) / 2).min(3)];
            // Handing out thousands of units would cost more than a short search.
            let nodes = cuts.iter().product::<usize>() / 4;
            let is_short = |wanted| trial::is_short(&sum, total, model.pool(), wanted, nodes);
            if cuts.len() > 1 && wanted.is_some_and(is_short) {
                cuts.clear();
            }
            vec![Case {
                model,
                engine: Engine::Sum(Box::new(sum), total),
                cuts,
            }]
        } else {
            let plans = planner::plan(
                model,
                wanted.map_or(f64::INFINITY, |wanted| wanted as f64),
                tuning,
                runner,
            );
            let case = |(model, plan): (Model, planner::Plan)| Case {
                cuts: cuts(
                    &model,
                    &plan.steps,
                    (plan.work() / tuning.unit_work).min(tuning.most_units) as usize,
                ),
                engine: Engine::Steps(plan.steps.clone(), walk::tails(&model, &plan.steps)),
                model,
            };
            plans.into_iter().map(case).collect()
        };
        Self { puzzle, cases }
    }

    /// How many units there are.
    pub fn units(&self) -> usize {
        self.cases.iter().map(Case::units).sum()
    }

    /// Counts the solutions of one unit, or as many as it has found when `runner` stops.
    pub fn count(&self, unit: usize, runner: &Runner) -> Result<Count> {
        let mut counter = Counter::default();
        self.run(unit, Sink::Count(&mut counter), runner)?;
        Ok(counter.total())
    }

    /// Visits the solutions of one unit, until `visit` breaks or `runner` stops.
    pub fn each(
        &self,
        unit: usize,
        runner: &Runner,
        visit: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<()> {
        self.run(unit, Sink::Each(visit), runner)
    }

    /// The unknowns in the order in which the largest case tries them, and the number of cases.
    pub fn order(&self) -> (Vec<usize>, usize) {
        let order = self
            .cases
            .iter()
            .max_by_key(|case| case.units())
            .map(|case| match &case.engine {
                Engine::Sum(sum, _) => sum.order().collect(),
                Engine::Steps(steps, _) => steps.iter().flat_map(Step::letters).collect(),
            });
        (order.unwrap_or_default(), self.cases.len())
    }

    /// All that decides which solutions fall in which unit.
    pub fn outline(&self) -> Vec<(Vec<usize>, Vec<usize>)> {
        let outline = |case: &Case| match &case.engine {
            Engine::Sum(..) => (Vec::new(), case.cuts.clone()),
            Engine::Steps(steps, _) => (
                steps.iter().flat_map(Step::letters).collect(),
                case.cuts.clone(),
            ),
        };
        self.cases.iter().map(outline).collect()
    }

    fn run(&self, mut unit: usize, sink: Sink<'_>, runner: &Runner) -> Result<()> {
        for case in &self.cases {
            if unit >= case.units() {
                unit -= case.units();
                continue;
            }
            if let Err(Halt::TooLarge(constraint, cause)) = case.run(unit, sink, runner) {
                let (source, span) = &case.model.constraints[constraint].origin;
                return Err(self.puzzle.too_large(*source, span, cause));
            }
            break;
        }
        Ok(())
    }
}

impl Case {
    fn units(&self) -> usize {
        self.cuts.iter().product()
    }

    fn run(&self, mut unit: usize, mut sink: Sink<'_>, runner: &Runner) -> Result<(), Halt> {
        let mut shares = vec![Share::ALL; self.cuts.len()];
        for (share, &ways) in shares.iter_mut().zip(&self.cuts).rev() {
            *share = Share {
                first: (unit % ways) as u128,
                stride: ways as u128,
            };
            unit /= ways;
        }
        let model = &self.model;
        match &self.engine {
            Engine::Steps(steps, tails) => {
                let scratch = &mut Scratch::of(model);
                Walk {
                    model,
                    steps,
                    tails,
                    shares: &shares,
                    scratch,
                    sink,
                    runner,
                    budget: u64::MAX,
                }
                .descend(0, State::start(model))
            }
            Engine::Sum(sum, total) => {
                let mut sum = sum.clone();
                for (depth, share) in shares.iter().enumerate() {
                    sum.pin(depth, share.first as u8);
                }
                let flow = sum.solve(
                    *total,
                    model.pool(),
                    &mut |digits| match (digits, &mut sink) {
                        (None, _) if runner.should_stop() => ControlFlow::Break(()),
                        (None, _) => ControlFlow::Continue(()),
                        (Some(digits), Sink::Each(visit)) => visit(&digits[..model.domains.len()]),
                        (Some(_), Sink::Count(counter)) => {
                            counter.add(std::iter::empty());
                            ControlFlow::Continue(())
                        }
                    },
                );
                flow.continue_value().ok_or(Halt::Stopped)
            }
        }
    }
}

/// Cuts the first steps into at least about `units` shares.
fn cuts(model: &Model, steps: &[Step], units: usize) -> Vec<usize> {
    let (mut cuts, mut made) = (Vec::new(), 1);
    for step in steps {
        if made >= units {
            break;
        }
        let ways = match &step.spell {
            Some(spell) if spell.is_series() => units.div_ceil(made),
            None if model.domains[step.letter].size() > 1 => model.base.into(),
            _ => 1,
        };
        cuts.push(ways);
        made *= ways;
    }
    cuts
}

/// The kernel and its total, if the model is one linear equation on distinct letters.
fn as_sum(model: &Model) -> Option<(Sum, i64)> {
    let [constraint] = model.constraints.as_slice() else {
        return None;
    };
    let &[root] = constraint.equation()? else {
        return None;
    };
    let linear = constraint.nodes[root]
        .as_linear()
        .filter(|_| constraint.nodes[root].small)?;
    let weight: i128 = linear
        .terms
        .iter()
        .map(|term| term.coefficient.small.abs())
        .sum();
    // Letters outside the equation are better counted than visited.
    let idle = model.domains.len() - linear.terms.len();
    if weight + linear.constant.small.abs() >= LARGEST_WEIGHT
        || idle > 2
        || model.distinct.contains(&false)
    {
        return None;
    }
    let letter = |(unknown, &domain)| Letter {
        unknown,
        coefficient: 0,
        domain,
    };
    let mut letters: Vec<Letter> = model.domains.iter().enumerate().map(letter).collect();
    for term in &linear.terms {
        letters[term.unknown].coefficient = term.coefficient.small as i64;
    }
    let mut sum = Sum::default();
    sum.load(&mut letters);
    Some((sum, -linear.constant.small as i64))
}
