//! The sums with one total: choosing their addends, and testing each.

use std::{cmp::Reverse, ops::ControlFlow};

use cryptarithm_language::{digits::Digits, limits::LIST_LETTERS};
use cryptarithm_planner::sum::{LARGEST_WEIGHT, Letter, MOST_LETTERS, Sum};
use cryptarithm_solver::Solver;
use itertools::Itertools;
use puzzle_core::{Result, input::Source, search::Runner};

use crate::{Generated, Generator};

#[derive(Clone, Debug)]
pub(super) struct Word {
    text: String,
    pub(super) letters: Vec<usize>,
    pub(super) set: u128,
    value: u64,
}

impl Word {
    pub(super) fn new(text: &str, letters: Vec<usize>, value: u32) -> Self {
        let set = letters.iter().fold(0, |set, letter| set | 1 << letter);
        Self {
            text: text.to_owned(),
            letters,
            set,
            value: value.into(),
        }
    }
}

pub(super) struct Sums<'a> {
    /// What has not been reported yet.
    found: Generated,
    report: &'a mut dyn FnMut(Generated),
    generator: &'a Generator,
    total: &'a Word,
    runner: &'a Runner,
    addends: Vec<&'a Word>,
    kernel: Sum,
    /// The coefficient of each letter. It is all zeros between tests.
    coefficients: [i64; LIST_LETTERS],
    /// The kernel takes words up to this long.
    longest: usize,
}

impl<'a> Sums<'a> {
    pub(super) fn new(
        generator: &'a Generator,
        total: &'a Word,
        runner: &'a Runner,
        report: &'a mut dyn FnMut(Generated),
    ) -> Self {
        let room = LARGEST_WEIGHT / (*generator.addends.end() as i128 + 1);
        Self {
            found: Generated::default(),
            report,
            generator,
            total,
            runner,
            addends: Vec::new(),
            kernel: Sum::default(),
            coefficients: [0; LIST_LETTERS],
            longest: room.ilog(generator.rules.base().into()) as usize,
        }
    }

    /// Tests the sums whose first addend is number `part` modulo `parts`.
    pub(super) fn search(&mut self, part: usize, parts: usize) -> Result<()> {
        let (total, rules) = (self.total, self.generator.rules);
        let may_add = |word: &&Word| {
            (rules.leading_zeros() || word.letters.len() <= total.letters.len())
                && self.fits(word, total.set, total.value)
                && !std::ptr::eq(*word, total)
        };
        let pool = self.generator.words.iter().filter(may_add).collect_vec();
        // The first addend is the longest, and the total can be longer only by the last carry.
        let growth = (*self.generator.addends.end() - 1).ilog(rules.base().into()) as usize + 1;
        let runner = self.runner;
        for first in (part..pool.len())
            .step_by(parts)
            .take_while(|_| !runner.should_stop())
        {
            if rules.leading_zeros() || pool[first].letters.len() + growth >= total.letters.len() {
                self.add(&pool[first..], total.set, total.value)?;
            }
        }
        (self.report)(std::mem::take(&mut self.found));
        Ok(())
    }

    fn fits(&self, word: &Word, letters: u128, missing: u64) -> bool {
        word.value <= missing
            && (letters | word.set).count_ones() as usize <= self.generator.rules.digits().size()
    }

    /// Adds the first word of `pool`, and goes on with the others. `missing` is what the values of
    /// the addends still lack.
    fn add(&mut self, pool: &[&'a Word], letters: u128, missing: u64) -> Result<()> {
        let (letters, missing) = (letters | pool[0].set, missing - pool[0].value);
        self.addends.push(pool[0]);
        if missing == 0 && self.generator.addends.contains(&self.addends.len()) {
            self.test(letters)?;
        }
        let room = self.generator.addends.end() - self.addends.len();
        if room > 0 {
            let rest = pool[usize::from(!self.generator.repeats)..].iter().copied();
            let rest = rest
                .filter(|word| self.fits(word, letters, missing))
                .collect_vec();
            let most = rest.iter().map(|word| word.value).max().unwrap_or(0);
            for next in 0..rest.len() {
                if most * (room as u64) < missing || self.runner.should_stop() {
                    break;
                }
                self.add(&rest[next..], letters, missing)?;
            }
        }
        self.addends.pop();
        Ok(())
    }

    fn test(&mut self, letters: u128) -> Result<()> {
        self.found.tested += 1;
        let is_short = self.total.letters.len().max(self.addends[0].letters.len()) <= self.longest;
        if is_short && !self.has_one_solution(letters) {
            return Ok(());
        }
        // What is kept is read back and solved as any other puzzle, and so is checked.
        let addends = self
            .addends
            .iter()
            .sorted_by_key(|word| (Reverse(word.value), &word.text));
        let text = format!(
            "{} = {}",
            addends.map(|word| &word.text).join(" + "),
            self.total.text
        );
        let rules = self.generator.rules.with_as_written(true);
        let puzzle = cryptarithm_solver::read(vec![Source::new("sum", &text)], rules, self.runner)?;
        let outcome = Solver::new(&puzzle)?.solutions(Some(2), self.runner)?;
        if let ([solution], true) = (outcome.value.as_slice(), outcome.ending.is_complete()) {
            self.found
                .puzzles
                .insert(text, puzzle.filled(solution).concat());
            (self.report)(std::mem::take(&mut self.found));
        }
        Ok(())
    }

    fn has_one_solution(&mut self, letters: u128) -> bool {
        let rules = self.generator.rules;
        let mut leading = 0_u128;
        for (word, sign) in self
            .addends
            .iter()
            .map(|&word| (word, 1))
            .chain([(self.total, -1)])
        {
            let mut place = sign;
            for &letter in word.letters.iter().rev() {
                self.coefficients[letter] += place;
                place *= i64::from(rules.base());
            }
            leading |=
                u128::from(word.letters.len() > 1 && !rules.leading_zeros()) << word.letters[0];
        }
        let mut sum = [Letter::default(); MOST_LETTERS];
        let sum = &mut sum[..letters.count_ones() as usize];
        for (unknown, (slot, letter)) in sum.iter_mut().zip(puzzle_core::bits(letters)).enumerate()
        {
            let domain = rules.digits() - Digits((leading >> letter) as u64 & 1);
            *slot = Letter {
                unknown,
                coefficient: std::mem::take(&mut self.coefficients[letter]),
                domain,
            };
        }
        self.kernel.load(sum);
        let mut solutions = 0;
        let flow = self.kernel.solve(0, rules.digits(), &mut |solution| {
            solutions += usize::from(solution.is_some());
            if solutions > 1 || self.runner.should_stop() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        flow.is_continue() && solutions == 1
    }
}
