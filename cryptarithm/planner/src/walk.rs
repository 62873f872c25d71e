//! Running the steps, depth first.
//!
//! Once no constraint can fail any more, the ways to fill in the remaining letters are counted by
//! a product instead of being visited.

use std::ops::ControlFlow;

use cryptarithm_language::digits::Digits;
use puzzle_core::{Count, search::Runner};

use crate::{
    filter::Scratch,
    model::Model,
    spell::Spell,
    steps::{Halt, Share, State, Step},
};

/// What becomes of solutions.
pub(super) enum Sink<'a> {
    Count(&'a mut Counter),
    Each(&'a mut dyn FnMut(&[u8]) -> ControlFlow<()>),
}

/// A count that allocates only when it outgrows 128 bits.
#[derive(Default)]
pub(super) struct Counter {
    small: u128,
    big: Count,
}

impl Counter {
    /// Adds the product of `factors`.
    #[inline]
    pub(super) fn add(&mut self, factors: impl Iterator<Item = usize> + Clone) {
        let product = factors.clone().try_fold(1_u128, |product, factor| {
            product.checked_mul(factor as u128)
        });
        match product.and_then(|product| product.checked_add(self.small)) {
            Some(sum) => self.small = sum,
            None => self.big += factors.map(Count::from).product::<Count>(),
        }
    }

    pub(super) fn total(self) -> Count {
        self.big + self.small.into()
    }
}

/// The domains of the letters from some step on: those that are distinct, each within the next,
/// and the others.
pub(super) type Tail = (Vec<Digits>, Vec<Digits>);

/// The tail from each step, where it has the form that can be counted.
pub(super) fn tails(model: &Model, steps: &[Step]) -> Vec<Option<Tail>> {
    let mut tail = Tail::default();
    let mut tails = Vec::new();
    for step in steps.iter().rev() {
        for letter in step.letters() {
            (if model.distinct[letter] {
                &mut tail.0
            } else {
                &mut tail.1
            })
            .push(model.domains[letter]);
        }
        tail.0.sort_by_key(|domain| domain.size());
        let nested = tail.0.windows(2).all(|pair| (pair[0] - pair[1]).is_empty());
        tails.push(nested.then(|| tail.clone()));
    }
    tails.reverse();
    tails
}

pub(super) struct Walk<'a, 'b> {
    pub(super) model: &'a Model,
    pub(super) steps: &'a [Step],
    pub(super) tails: &'a [Option<Tail>],
    /// The share of each of the first steps that belongs to this unit of the search.
    pub(super) shares: &'a [Share],
    pub(super) scratch: &'a mut Scratch,
    pub(super) sink: Sink<'b>,
    pub(super) runner: &'a Runner,
    /// It also stops after this much work.
    pub(super) budget: u64,
}

impl Walk<'_, '_> {
    pub(super) fn descend(&mut self, depth: usize, mut state: State) -> Result<(), Halt> {
        let Some(step) = self.steps.get(depth) else {
            return match &mut self.sink {
                Sink::Count(counter) => {
                    counter.add(std::iter::empty());
                    Ok(())
                }
                Sink::Each(visit) => visit(&self.scratch.digits[..self.model.domains.len()])
                    .continue_value()
                    .ok_or(Halt::Stopped),
            };
        };
        let share = self.shares.get(depth).copied();
        if let (0, None, Sink::Count(counter)) = (state.open, share, &mut self.sink)
            && let Some((distinct, others)) = &self.tails[depth]
        {
            let choices = |(taken, &domain): (usize, &Digits)| {
                (domain & state.free).size().saturating_sub(taken)
            };
            counter.add(
                distinct
                    .iter()
                    .enumerate()
                    .map(choices)
                    .chain(others.iter().map(|domain| domain.size())),
            );
            return Ok(());
        }
        if self.should_stop() {
            return Err(Halt::Stopped);
        }
        if let Some(spell) = &step.spell {
            return self.spell(depth, spell, state, share.unwrap_or(Share::ALL));
        }
        let mut candidates = state.candidates(self.model, step.letter);
        if let Some(Share { first, stride: 2.. }) = share {
            candidates &= Digits::only(first as u8);
        }
        let candidates = self.check(step, &mut state, candidates)?;
        if let (Sink::Count(counter), true) = (&mut self.sink, depth + 1 == self.steps.len()) {
            counter.add(std::iter::once(candidates.size()));
            return Ok(());
        }
        for digit in candidates {
            self.scratch.digits[step.letter] = digit;
            self.descend(depth + 1, state.taking(self.model, step.letter, digit))?;
        }
        Ok(())
    }

    #[inline]
    fn should_stop(&self) -> bool {
        self.scratch.work > self.budget || self.runner.should_stop()
    }

    fn spell(
        &mut self,
        depth: usize,
        spell: &Spell,
        mut state: State,
        share: Share,
    ) -> Result<(), Halt> {
        let step = &self.steps[depth];
        let values = spell.values(&self.model.constraints[spell.constraint], self.scratch);
        if values.satisfy {
            state.settle(spell.constraint);
        }
        let (mut index, mut tried) = (share.first, 0_u8);
        while index < values.count {
            if let Some(free) = spell.write(&values, index, &mut self.scratch.digits, state.free) {
                // One check may take long, as on a large prime.
                if self.should_stop() {
                    return Err(Halt::Stopped);
                }
                let mut state = State { free, ..state };
                let digit = Digits::only(self.scratch.digits[step.letter]);
                if !self.check(step, &mut state, digit)?.is_empty() {
                    self.descend(depth + 1, state)?;
                }
            }
            index += share.stride;
            self.scratch.work += 20;
            tried = tried.wrapping_add(1);
            if tried == 0 && self.should_stop() {
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }

    #[inline]
    fn check(
        &mut self,
        step: &Step,
        state: &mut State,
        mut candidates: Digits,
    ) -> Result<Digits, Halt> {
        for check in &step.checks {
            if candidates.is_empty() {
                break;
            }
            candidates = check.run(self.model, self.scratch, state, step.letter, candidates)?;
        }
        Ok(candidates)
    }
}
