//! Choosing a plan by trial.
//!
//! No one order of the letters suits every puzzle, so the planner estimates several and then
//! improves the best by small changes. It stops once it has spent a fixed share of what the best
//! plan would cost, so an easy puzzle gets almost no planning and a hard one gets plenty. Work is
//! counted rather than timed, and the seed is fixed: a puzzle gets the same plan everywhere.

use puzzle_core::{random, search::Runner};
use rand::RngExt;

use crate::{
    estimate::Estimator,
    filter::Scratch,
    model::{Model, constraint::Test},
    orders::{End, Orders},
    steps::{Draft, Move, Step},
    trial,
};

/// The planner's constants. Work is roughly in nanoseconds.
#[derive(Clone, Copy)]
pub struct Tuning {
    /// Planning may take this share of the search that it plans.
    pub planning_share: f64,
    /// The most work that planning one case may take.
    pub most_planning: f64,
    /// A search with less work than this is not split into cases.
    pub worth_splitting: f64,
    /// The size of the sample on which the standard orders are estimated.
    pub first_sample: usize,
    /// The work of one unit of a search, until there are `most_units`.
    pub unit_work: f64,
    /// Past this many units, each grows instead.
    pub most_units: f64,
}

/// Each case is planned apart, so their number bounds the planning.
const MOST_CASES: usize = 128;
/// One plan's trial may take this share of the whole search, and at most that much work.
const TRIAL_SHARE: f64 = 1.0 / 64.0;
const MOST_TRIAL_WORK: f64 = 1e7;

#[derive(Clone)]
pub(super) struct Plan {
    pub(super) steps: Vec<Step>,
    /// The work of the whole search, roughly in nanoseconds.
    cost: f64,
    /// The share of it that will be done before enough solutions are found.
    share: f64,
    /// The work of estimating it, for each member of the sample.
    effort: f64,
    moves: Vec<Move>,
}

impl Plan {
    pub(super) fn work(&self) -> f64 {
        self.cost * self.share
    }
}

/// Plans for cases that have each solution of `model` exactly once between them. The search will
/// stop after `wanted` solutions. If `runner` stops, the plans are sound but not repeatable.
pub(super) fn plan(
    model: Model,
    wanted: f64,
    tuning: Tuning,
    runner: &Runner,
) -> Vec<(Model, Plan)> {
    let first = |model: &Model| Planner::run(model, wanted, tuning, runner, None);
    let mut waiting = vec![(first(&model), model)];
    let mut cases = Vec::new();
    while let Some((plan, model)) = waiting.pop() {
        let room = MOST_CASES.saturating_sub(cases.len() + waiting.len());
        let split = (0..model.constraints.len())
            .take_while(|_| plan.work() > tuning.worth_splitting && !runner.should_stop())
            .filter_map(|index| alternatives(&model, index).filter(|parts| parts.len() <= room))
            .take(8)
            .map(|parts| {
                parts
                    .into_iter()
                    .map(|part| (first(&part), part))
                    .collect::<Vec<_>>()
            })
            .find(|parts| parts.iter().map(|(plan, _)| plan.cost).sum::<f64>() < plan.cost / 2.0);
        match split {
            Some(parts) => waiting.extend(parts),
            None => {
                let first_cost = plan.cost;
                let plan = Planner::run(&model, wanted, tuning, runner, Some(plan));
                // The first estimate may have been too rosy to make a split look worthwhile.
                if plan.cost > 3.0 * first_cost && plan.cost > tuning.worth_splitting {
                    waiting.push((plan, model));
                } else {
                    cases.push((model, plan));
                }
            }
        }
    }
    cases
}

/// The cases of a constraint that needs one of its parts to hold, by which part is the first that
/// does. So no solution is in two cases, however many parts it satisfies.
fn alternatives(model: &Model, index: usize) -> Option<Vec<Model>> {
    let constraint = &model.constraints[index];
    let Test::Count(wanted, parts) = &constraint.test else {
        return None;
    };
    let mut has_shortcut = false;
    constraint
        .test
        .atoms(&mut |atom| has_shortcut |= atom.is_equation() || atom.figure().is_some());
    if *wanted.start() == 0 || parts.len() > MOST_CASES || !has_shortcut {
        return None;
    }
    let case = |first: usize| {
        let mut case = model.clone();
        case.constraints.remove(index);
        let mut tests: Vec<Test> = parts[..first].iter().cloned().map(Test::negated).collect();
        tests.push(parts[first].clone());
        let (rest, (least, most)) = (
            &parts[first + 1..],
            (wanted.start() - 1, wanted.end().saturating_sub(1)),
        );
        if least > 0 || most < rest.len() {
            tests.push(Test::Count(least..=most, rest.to_vec()));
        }
        case.add(&constraint.nodes, Test::all(tests), &constraint.origin);
        case
    };
    let cases = (0..parts.len()).map(case);
    Some(
        cases
            .filter(|case| !case.impossible && case.obstacle().is_none())
            .collect(),
    )
}

/// The constraints on each unknown.
fn uses(model: &Model) -> Vec<Vec<usize>> {
    let mut uses = vec![Vec::new(); model.domains.len()];
    for (index, constraint) in model.constraints.iter().enumerate() {
        constraint
            .unknowns
            .iter()
            .for_each(|&unknown| uses[unknown].push(index));
    }
    uses
}

struct Planner<'a> {
    orders: Orders<'a>,
    estimator: Estimator<'a>,
    /// The work of compiling one plan.
    compiling: u64,
    tuning: Tuning,
}

impl Planner<'_> {
    /// Picks among the standard orders or, given the result of that, improves on it.
    fn run(
        model: &Model,
        wanted: f64,
        tuning: Tuning,
        runner: &Runner,
        start: Option<Plan>,
    ) -> Plan {
        let uses = uses(model);
        let sizes = model
            .constraints
            .iter()
            .map(|c| c.unknowns.len() * (10 + c.nodes.len()));
        let mut planner = Planner {
            orders: Orders::new(model, &uses),
            estimator: Estimator {
                model,
                scratch: Scratch::of(model),
                rng: random::rng(0, 0),
                wanted,
                runner,
            },
            tuning,
            compiling: 3000 + 80 * sizes.sum::<usize>() as u64,
        };
        match start {
            None => planner.standard(),
            Some(plan) => {
                // With solutions to spare, a trial is quicker than more estimates.
                let early = (plan.share < 1.0).then(|| planner.race(&plan)).flatten();
                early.unwrap_or_else(|| {
                    let plan = planner.improve(plan);
                    planner.race(&plan).unwrap_or(plan)
                })
            }
        }
    }

    fn can_afford_more(&self, best: &Plan) -> bool {
        let spent = (self.estimator.scratch.work + self.compiling) as f64;
        spent < (best.work() * self.tuning.planning_share).min(self.tuning.most_planning)
            && !self.estimator.runner.should_stop()
    }

    fn judge(&mut self, draft: Draft<'_>, size: usize, ceiling: f64) -> Plan {
        self.estimator.scratch.work += self.compiling;
        let (mut steps, moves) = draft.finish();
        let before = self.estimator.scratch.work;
        let (cost, share) = self.estimator.cost(&mut steps, size, ceiling);
        Plan {
            steps,
            cost,
            share,
            effort: (self.estimator.scratch.work - before) as f64 / size as f64,
            moves,
        }
    }

    fn standard(&mut self) -> Plan {
        let mut best = self.judge(
            self.orders.by_constraints(End::Leading, None),
            self.tuning.first_sample,
            f64::INFINITY,
        );
        for round in 0..3 {
            if !self.can_afford_more(&best) {
                break;
            }
            let draft = match round {
                0 => self.orders.by_constraints(End::Last, None),
                1 => self.orders.by_columns(End::Leading),
                _ => self.orders.by_columns(End::Last),
            };
            let plan = self.judge(draft, self.tuning.first_sample, best.cost);
            best = if plan.cost < best.cost { plan } else { best };
        }
        best
    }

    /// The winner of a trial between `best` and the standard orders, if few solutions are wanted.
    fn race(&self, best: &Plan) -> Option<Plan> {
        let Estimator {
            model,
            wanted,
            runner,
            ..
        } = self.estimator;
        let ceiling = (best.cost * TRIAL_SHARE).min(MOST_TRIAL_WORK);
        if wanted.is_infinite() || ceiling < trial::FIRST_BUDGET {
            return None;
        }
        let drafts = [
            self.orders.by_columns(End::Leading),
            self.orders.by_columns(End::Last),
            self.orders.by_constraints(End::Leading, None),
        ];
        let (mut plans, mut moves) = (vec![best.steps.clone()], vec![best.moves.clone()]);
        for (steps, order) in drafts.map(Draft::finish) {
            if !moves.contains(&order) {
                plans.push(steps);
                moves.push(order);
            }
        }
        let (winner, work) = trial::race(model, &plans, wanted, ceiling, runner)?;
        Some(Plan {
            steps: plans.swap_remove(winner),
            cost: best.cost,
            effort: best.effort,
            share: (work / best.cost).min(1.0),
            moves: moves.swap_remove(winner),
        })
    }

    fn improve(&mut self, mut best: Plan) -> Plan {
        // Small puzzles have few orders, and there is no use in trying each many times.
        let mut patience = 30 * best.moves.len() * best.moves.len();
        let mut size = 0;
        while self.can_afford_more(&best) && patience > 0 {
            patience -= 1;
            // Where one test is slow, as on a large prime, even one round may be too much.
            let affordable = self.tuning.most_planning / (4.0 * best.effort);
            if affordable < 24.0 {
                break;
            }
            let wanted_size =
                (best.work().sqrt() / 100.0).clamp(24.0, affordable.min(300.0)) as usize;
            if size == 0 || patience.is_multiple_of(32) {
                // A lucky estimate must not keep its place for ever.
                size = wanted_size;
                best = self.judge(
                    self.orders.following(best.moves.iter().copied()),
                    3 * size,
                    f64::INFINITY,
                );
            }
            let draft = self.variation(&best.moves);
            if draft.moves == best.moves {
                self.estimator.scratch.work += self.compiling / 4;
                continue;
            }
            let plan = self.judge(draft, size, best.cost);
            if plan.cost < best.cost {
                let plan = self.judge(
                    self.orders.following(plan.moves.into_iter()),
                    3 * size,
                    best.cost,
                );
                best = if plan.cost < best.cost { plan } else { best };
            }
        }
        best
    }
}

impl<'a> Planner<'a> {
    /// A new start, or `moves` with one move made at another time.
    fn variation(&mut self, moves: &[Move]) -> Draft<'a> {
        let (model, rng) = (self.estimator.model, &mut self.estimator.rng);
        let mut moves = moves.to_vec();
        let chosen = match rng.random_range(0..10_u32) {
            0 | 1 if model.constraints.len() > 1 => {
                let end = if rng.random() {
                    End::Leading
                } else {
                    End::Last
                };
                return self.orders.by_constraints(end, Some(rng));
            }
            2 if !model.constraints.is_empty() => {
                Move::Series(rng.random_range(0..model.constraints.len()))
            }
            3 | 4 => Move::Letter(rng.random_range(0..model.domains.len())),
            _ => moves[rng.random_range(0..moves.len())],
        };
        moves.retain(|&other| other != chosen);
        moves.insert(rng.random_range(0..=moves.len()), chosen);
        self.orders.following(moves.into_iter())
    }
}

#[cfg(test)]
mod tests;
