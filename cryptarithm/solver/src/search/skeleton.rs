//! The kernel for a long multiplication or division whose digits are nearly all hidden.
//!
//! Every row grows with the factor, so the factor's digits need no guessing. Given the multiplier,
//! a row that does not fit its pattern names the next value that does, and with it the least factor
//! worth trying. The rows take turns to push the factor up until all agree: a leapfrog join. With
//! only some digits of the multiplier chosen each row is a range, and the same jumps cut off the
//! choices that leave no factor at all.

use std::ops::{ControlFlow, Range};

use cryptarithm_language::{
    Puzzle,
    digits::Digits,
    syntax::{Cell, Derived, Skeleton},
};
use cryptarithm_planner::Model;
use itertools::Itertools;
use puzzle_core::search::Runner;

use super::pattern::Row;

/// Each choice of digits for the letters is searched apart, so there must be few.
const MOST_LETTERS: usize = 2;

pub(crate) struct Kernel<'a> {
    skeleton: &'a Skeleton,
    base: u64,
    /// The digits left to each unknown, in each unit.
    units: Vec<Vec<Digits>>,
}

impl<'a> Kernel<'a> {
    /// `None` unless the model is one skeleton whose rows fit a `u64`.
    pub(super) fn new(puzzle: &'a Puzzle, model: &Model) -> Option<Self> {
        let statement = puzzle
            .syntax()
            .iter()
            .find(|statement| statement.skeleton.is_some())?;
        let (skeleton, letters) = (statement.skeleton.as_ref()?, puzzle.letters());
        // Those that keep hidden digits from letters have no text.
        let own = (statement.source, statement.condition.span.clone());
        let is_alone = model
            .origins()
            .all(|origin| *origin == own || origin.1.is_empty());
        let rows = skeleton
            .rows
            .iter()
            .map(|row| row.cells.len() + row.dropped.unwrap_or(0));
        let longest = rows.fold(
            skeleton.factor.len() + skeleton.multiplier.len(),
            usize::max,
        );
        u64::from(model.base).checked_pow(longest as u32 + 1)?;
        let is_hidden = |cell: &Cell| matches!(*cell, Cell::Unknown(unknown) if unknown >= letters);
        let suits = letters <= MOST_LETTERS && skeleton.factor.iter().any(is_hidden);
        if !(suits && model.is_whole && is_alone && !model.impossible)
            || puzzle.unknowns_of(&statement.condition).len() < model.domains.len()
        {
            return None;
        }
        let first = skeleton
            .multiplier
            .iter()
            .find(|cell| is_hidden(cell))
            .and_then(Cell::unknown);
        let mut units = vec![model.domains.clone()];
        for pinned in (0..letters).chain(first) {
            let pin = |domains: &Vec<Digits>, digit| {
                let domain = |(other, &domain): (usize, &Digits)| {
                    let differs = if other < letters {
                        puzzle.rules().distinct()
                    } else {
                        puzzle.rules().hidden_differ()
                    };
                    match other == pinned {
                        true => Digits::only(digit),
                        false => domain - Digits(u64::from(pinned < letters && differs) << digit),
                    }
                };
                domains.iter().enumerate().map(domain).collect_vec()
            };
            units = units
                .iter()
                .flat_map(|domains| domains[pinned].map(move |digit| pin(domains, digit)))
                .collect();
        }
        units.retain(|domains| !domains.contains(&Digits::NONE));
        Some(Self {
            skeleton,
            base: model.base.into(),
            units,
        })
    }

    pub(super) fn units(&self) -> usize {
        self.units.len()
    }

    /// The unknowns of the multiplier, in the order in which they are tried.
    pub(super) fn order(&self) -> Vec<usize> {
        self.skeleton
            .multiplier
            .iter()
            .filter_map(Cell::unknown)
            .unique()
            .collect()
    }

    /// Counts the solutions of a unit, and visits them if asked to.
    pub(super) fn run(&self, unit: usize, runner: &Runner, visit: Option<Visit<'_>>) -> u64 {
        let (skeleton, base, domains) = (self.skeleton, self.base, &self.units[unit]);
        let factor = Derived {
            cells: skeleton.factor.clone(),
            places: 0..0,
            dropped: None,
        };
        let rows = [&factor]
            .into_iter()
            .chain(&skeleton.rows)
            .map(|row| Row::new(row, domains, base))
            .collect_vec();
        let last = &rows[rows.len() - 1];
        let remainders = if skeleton.has_remainder {
            last.least * last.unit..(last.most + 1) * last.unit
        } else {
            0..1
        };
        let choices = skeleton
            .multiplier
            .iter()
            .rev()
            .enumerate()
            .map(|(place, cell)| {
                let has_row = skeleton.rows[1..]
                    .iter()
                    .any(|row| row.dropped.is_none() && row.places.start == place);
                cell.domain(domains)
                    & if has_row {
                        Digits(u64::MAX)
                    } else {
                        Digits::only(0)
                    }
            });
        let (choices, digits) = (choices.collect_vec(), vec![0; domains.len()]);
        let mut walk = Walk {
            skeleton,
            base,
            rows,
            remainders,
            choices,
            digits,
            runner,
            visit,
            found: 0,
        };
        let _ = walk.descend(skeleton.multiplier.len(), 0);
        walk.found
    }
}

type Visit<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

struct Walk<'a, 'b> {
    skeleton: &'a Skeleton,
    base: u64,
    /// The factor comes first.
    rows: Vec<Row>,
    remainders: Range<u64>,
    /// The digits left to each place of the multiplier.
    choices: Vec<Digits>,
    digits: Vec<u8>,
    runner: &'a Runner,
    visit: Option<Visit<'b>>,
    found: u64,
}

impl Walk<'_, '_> {
    /// With the last `open` places of the multiplier still to choose, and no factor below `least`.
    fn descend(&mut self, open: usize, least: u64) -> ControlFlow<()> {
        for row in &mut self.rows[1..] {
            row.times =
                self.choices[row.places.clone()]
                    .iter()
                    .rev()
                    .fold((0, 0), |(low, high), set| {
                        (
                            low * self.base + u64::from(set.least()),
                            high * self.base + u64::from(set.greatest()),
                        )
                    });
        }
        let mut next = self.next_factor(least);
        if let (Some(least), Some(place)) = (next, open.checked_sub(1)) {
            let all = self.choices[place];
            for digit in all {
                self.choices[place] = Digits::only(digit);
                self.descend(place, least)?;
            }
            (self.choices[place], next) = (all, None);
        }
        while let Some(factor) = next {
            let mut from = self.remainders.start;
            while let Some(remainder) = self.next_remainder(factor, from) {
                self.report(factor, remainder)?;
                from = remainder + 1;
            }
            next = self.next_factor(factor + 1);
        }
        if self.runner.should_stop() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn next_factor(&self, mut factor: u64) -> Option<u64> {
        let (mut agreed, mut rows) = (0, self.rows.iter().cycle());
        while agreed < self.rows.len() {
            let row = rows
                .next()
                .filter(|_| factor <= self.rows[0].most && !self.runner.should_stop())?;
            let (low, high) = if row.adds_remainder {
                (self.remainders.start, self.remainders.end - 1)
            } else {
                (0, 0)
            };
            let fit = row.next_fit(factor * row.times.0 + low, self.base)?;
            agreed += 1;
            // A remainder is also less than the factor.
            let before = factor;
            if fit > factor * row.times.1 + high {
                factor = (row.times.1 > 0).then(|| (fit - high).div_ceil(row.times.1))?;
            }
            if row.adds_remainder && fit >= factor * (row.times.1 + 1) {
                factor = fit / (row.times.1 + 1) + 1;
            }
            if factor != before {
                agreed = 0;
            }
        }
        Some(factor)
    }

    fn next_remainder(&self, factor: u64, mut remainder: u64) -> Option<u64> {
        let rows = || self.rows.iter().filter(|row| row.adds_remainder);
        while remainder < self.remainders.end
            && (remainder < factor || rows().next().is_none())
            && !self.runner.should_stop()
        {
            let before = remainder;
            for row in rows() {
                let product = factor * row.times.0;
                remainder = row.next_fit(product + remainder, self.base)? - product;
            }
            if remainder == before {
                return Some(remainder);
            }
        }
        None
    }

    fn report(&mut self, factor: u64, remainder: u64) -> ControlFlow<()> {
        self.found += 1;
        let Some(visit) = &mut self.visit else {
            return ControlFlow::Continue(());
        };
        let values = self.rows.iter().map(|row| {
            (factor * row.times.0 + remainder * u64::from(row.adds_remainder)) / row.unit
        });
        let cells = [&self.skeleton.factor]
            .into_iter()
            .chain(self.skeleton.rows.iter().map(|row| &row.cells));
        // The first row after the factor takes the whole multiplier.
        for (cells, mut value) in cells
            .zip(values)
            .chain([(&self.skeleton.multiplier, self.rows[1].times.0)])
        {
            for cell in cells.iter().rev() {
                if let Cell::Unknown(unknown) = *cell {
                    self.digits[unknown] = (value % self.base) as u8;
                }
                value /= self.base;
            }
        }
        visit(&self.digits)
    }
}
