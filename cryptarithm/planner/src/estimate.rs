//! How long a plan would take, found by running it on a sample.
//!
//! This is Knuth's estimate of a search tree, with a whole population in place of one path: at
//! each step every member is expanded, and an even sample of the children stands for them all.
//! The sample also shows which optional checks cost more than they save, and those are dropped.
//! A search for a few solutions among many keeps them all: it sees only the first corner of the
//! tree, where a check that is idle on average may be all that cuts off a huge empty region.

use cryptarithm_language::digits::Digits;
use puzzle_core::{random::Generator, search::Runner};
use rand::RngExt;

use crate::{
    filter::Scratch,
    model::Model,
    steps::{State, Step},
};

/// An optional check is judged only once it has seen this many digits.
const FAIR_TRIAL: usize = 40;
/// The work of visiting one node, and of spelling one value.
const NODE_WORK: u64 = 15;

/// What a check did in the sample. The weighted figures stand for the whole search.
#[derive(Clone, Copy, Default)]
struct Record {
    seen: usize,
    settled: bool,
    rejected: f64,
    work: f64,
}

/// A step of the sampled search: its checks, the cost up to and including it, and its children.
struct Level {
    records: Vec<Record>,
    cost: f64,
    children: f64,
}

/// Drops the optional checks that do not pay, and gives the cost without them.
fn drop_idle_checks(steps: &mut [Step], levels: &[Level], cost: f64) -> f64 {
    let mut saved = 0.0;
    for (step, level) in steps
        .iter_mut()
        .zip(levels)
        .filter(|(_, level)| level.children > 0.0)
    {
        let per_child = (cost - level.cost) / level.children;
        let mut records = level.records.iter();
        step.checks.retain(|check| {
            let record = records.next().copied().unwrap_or_default();
            let loss = record.work - record.rejected * per_child;
            let is_idle =
                check.is_optional() && record.seen >= FAIR_TRIAL && !record.settled && loss > 0.0;
            saved += if is_idle { loss } else { 0.0 };
            !is_idle
        });
    }
    cost - saved
}

/// Partial solutions, each of which stands for many.
#[derive(Default)]
struct Population {
    states: Vec<State>,
    digits: Vec<u8>,
    /// How many each stands for.
    weights: Vec<f64>,
}

impl Population {
    fn push(&mut self, state: State, digits: &[u8], weight: f64) {
        self.states.push(state);
        self.digits.extend_from_slice(digits);
        self.weights.push(weight);
    }

    fn clear(&mut self) {
        self.states.clear();
        self.digits.clear();
        self.weights.clear();
    }

    /// Keeps about `size` members of `all`, each with a chance in proportion to its weight.
    fn sample(&mut self, all: &Self, size: usize, rng: &mut Generator) {
        self.clear();
        let width = all.digits.len() / all.states.len().max(1);
        let total: f64 = all.weights.iter().sum();
        let gap = if all.states.len() > size {
            total / size as f64
        } else {
            0.0
        };
        let mut next = gap * rng.random::<f64>();
        for (index, &weight) in all.weights.iter().enumerate() {
            if weight < gap {
                next -= weight;
                if next >= 0.0 {
                    continue;
                }
                // An uneven stride keeps the sample out of step with the digits.
                next += gap * (0.5 + rng.random::<f64>());
            }
            self.push(
                all.states[index],
                &all.digits[index * width..][..width],
                weight.max(gap),
            );
        }
    }
}

pub(super) struct Estimator<'a> {
    pub(super) model: &'a Model,
    pub(super) scratch: Scratch,
    pub(super) rng: Generator,
    /// The search ends after this many solutions.
    pub(super) wanted: f64,
    pub(super) runner: &'a Runner,
}

impl Estimator<'_> {
    /// The work of the whole search, and the share of it that finds the solutions wanted, from a
    /// population of `size`. It gives up well past `ceiling`, and when the runner stops.
    pub(super) fn cost(&mut self, steps: &mut [Step], size: usize, ceiling: f64) -> (f64, f64) {
        let (mut parents, mut children) = (Population::default(), Population::default());
        parents.push(State::start(self.model), &self.scratch.digits, 1.0);
        let (mut cost, mut solutions, mut settled) = (0.0, 0.0, false);
        let mut levels = Vec::new();
        for depth in 0..steps.len() {
            let mut record = vec![Record::default(); steps[depth].checks.len()];
            let mut lightest = f64::INFINITY;
            children.clear();
            for (index, (&state, &weight)) in
                parents.states.iter().zip(&parents.weights).enumerate()
            {
                if self.runner.should_stop() {
                    return (cost, 1.0);
                }
                if state.open == 0 {
                    solutions += weight * self.completions(&steps[depth..]);
                    settled |= depth + 2 < steps.len();
                    cost += weight * NODE_WORK as f64;
                    continue;
                }
                let width = self.scratch.digits.len();
                self.scratch
                    .digits
                    .copy_from_slice(&parents.digits[index * width..][..width]);
                let budget = (16 * size / parents.states.len()).max(8);
                let (work, stands_for) = self.expand(
                    &steps[depth],
                    state,
                    weight,
                    budget,
                    &mut record,
                    &mut children,
                );
                cost += weight * work;
                lightest = lightest.min(stands_for);
            }
            levels.push(Level {
                records: record,
                cost,
                children: children.weights.iter().sum(),
            });
            if children.states.is_empty() && lightest.is_finite() && lightest > 1.0 {
                // The sample died out, but what it stood for may not have.
                let tries = steps[depth + 1..]
                    .iter()
                    .filter(|step| step.spell.is_none())
                    .count();
                cost += lightest * (100.0 + 300.0 * (tries * tries) as f64);
            }
            self.scratch.work += (children.digits.len() / 8 + 10 * children.states.len()) as u64;
            parents.sample(&children, size, &mut self.rng);
            if cost > 1.5 * ceiling {
                return (cost, 1.0);
            }
            if parents.states.is_empty() {
                break;
            }
        }
        solutions += parents.weights.iter().sum::<f64>();
        // A solution or two in the sample may be mere luck.
        let share = if self.wanted < solutions && (settled || parents.states.len() > 3) {
            self.wanted / solutions
        } else {
            1.0
        };
        let mut cost = cost.min(1e300);
        if self.wanted >= solutions {
            cost = drop_idle_checks(steps, &levels, cost);
        }
        (cost.max(1.0), share)
    }

    /// Roughly the ways to fill in the letters of `steps`, with nothing left to fail.
    fn completions(&self, steps: &[Step]) -> f64 {
        let ways = |letter: usize| match self.model.domains[letter].size() as f64 {
            size if self.model.distinct[letter] => (size / 3.0).max(1.0),
            size => size,
        };
        steps.iter().flat_map(Step::letters).map(ways).product()
    }

    /// Adds the children of one member. It gives the work of doing so in full, and the weight of a
    /// child. At most about `budget` values of a series are tried.
    fn expand(
        &mut self,
        step: &Step,
        mut state: State,
        weight: f64,
        budget: usize,
        record: &mut [Record],
        children: &mut Population,
    ) -> (f64, f64) {
        let start = self.scratch.work;
        self.scratch.work += NODE_WORK;
        let Some(spell) = &step.spell else {
            let candidates = state.candidates(self.model, step.letter);
            for digit in self.check(step, &mut state, candidates, weight, record) {
                self.scratch.digits[step.letter] = digit;
                children.push(
                    state.taking(self.model, step.letter, digit),
                    &self.scratch.digits,
                    weight,
                );
            }
            return ((self.scratch.work - start) as f64, weight);
        };
        let values = spell.values(&self.model.constraints[spell.constraint], &mut self.scratch);
        if values.satisfy {
            state.settle(spell.constraint);
        }
        let middle = self.scratch.work;
        let tries = values.count.min(budget as u128);
        let scale = if tries > 0 {
            values.count as f64 / tries as f64
        } else {
            1.0
        };
        let runner = self.runner;
        for index in (0..tries).take_while(|_| !runner.should_stop()) {
            let index = if tries < values.count {
                self.rng.random_range(0..values.count)
            } else {
                index
            };
            self.scratch.work += NODE_WORK + 3 * spell.places.len() as u64;
            if let Some(free) = spell.write(&values, index, &mut self.scratch.digits, state.free) {
                let mut state = State { free, ..state };
                let digit = Digits::only(self.scratch.digits[step.letter]);
                if !self
                    .check(step, &mut state, digit, weight * scale, record)
                    .is_empty()
                {
                    children.push(state, &self.scratch.digits, weight * scale);
                }
            }
        }
        (
            (middle - start) as f64 + (self.scratch.work - middle) as f64 * scale,
            weight * scale,
        )
    }

    fn check(
        &mut self,
        step: &Step,
        state: &mut State,
        mut candidates: Digits,
        weight: f64,
        record: &mut [Record],
    ) -> Digits {
        for (check, record) in step.checks.iter().zip(record) {
            if candidates.is_empty() {
                break;
            }
            let (before, open, work) = (candidates, state.open, self.scratch.work);
            let after = check.run(
                self.model,
                &mut self.scratch,
                state,
                step.letter,
                candidates,
            );
            // A value that is too large is for the search itself to report.
            candidates = after.unwrap_or(Digits::NONE);
            record.seen += before.size();
            record.settled |= state.open != open && !candidates.is_empty();
            record.rejected += weight * (before - candidates).size() as f64;
            record.work += weight * (self.scratch.work - work) as f64;
        }
        candidates
    }
}
