//! What a rule demands, in the terms of the core's variables: a cell's variable has its number.

use itertools::Itertools;
use puzzle_core::variables::{Model, Rule as Demand};

use super::geometry::{distinct, leaps, neighbours};
use super::{Kind, Rule, Rules};
use crate::BoxShape;

/// One rule, on its way into a model.
pub(crate) struct Statement<'a> {
    model: &'a mut Model,
    shape: BoxShape,
    rules: &'a Rules,
    rule: &'a Rule,
    pub(super) cells: &'a [usize],
}

impl<'a> Statement<'a> {
    /// States all that a rule demands, besides the cells that it makes differ.
    pub fn add(model: &'a mut Model, shape: BoxShape, rules: &'a Rules, rule: &'a Rule) {
        let mut statement = Self {
            model,
            shape,
            rules,
            rule,
            cells: &rule.cells,
        };
        (rule.kind.spec().demands.iter()).for_each(|demands| demands(&mut statement));
    }

    fn number(&self) -> i32 {
        self.rule.number(self.shape) as i32
    }

    pub(super) fn each(&mut self, holds: fn(i32) -> bool) {
        for &cell in self.cells {
            self.model.relation([cell], |[digit]| holds(digit));
        }
    }

    pub(super) fn pairs(&mut self, pairs: Vec<[usize; 2]>, holds: fn(i32, i32) -> bool) {
        self.pairs_by(pairs, |a, b, _| holds(a, b));
    }

    /// The test is given the rule's number too.
    pub(super) fn pairs_by(
        &mut self,
        pairs: Vec<[usize; 2]>,
        holds: impl Fn(i32, i32, i32) -> bool,
    ) {
        let number = self.number();
        for [a, b] in pairs {
            match a == b {
                true => self.model.relation([a], |[a]| holds(a, a, number)),
                false => self.model.relation([a, b], |[a, b]| holds(a, b, number)),
            };
        }
    }

    /// Its cell, with each neighbour that has no such rule.
    pub(super) fn unlike_neighbours(&self) -> Vec<[usize; 2]> {
        let (cell, alike) = (self.cells[0], self.rules.of_kind(self.rule.kind));
        let others = neighbours(self.shape.side(), cell);
        let others = others.filter(|&other| alike.clone().all(|rule| rule.cells != [other]));
        others.map(|other| [cell, other]).collect()
    }

    /// The cells side by side that no mark of these kinds joins.
    pub(super) fn unmarked(&self, kinds: [Kind; 2]) -> Vec<[usize; 2]> {
        let marks = self.rules.list.iter().filter(|r| kinds.contains(&r.kind));
        let pairs = leaps(self.shape, &[(0, 1), (1, 0)]).into_iter();
        let pairs = pairs.filter(|pair| marks.clone().all(|mark| mark.cells != *pair));
        pairs.map(|pair| [pair[0], pair[1]]).collect()
    }

    pub(super) fn sum(&mut self) {
        if !self.rule.numbers.is_empty() {
            (self.model).rule(Demand::sum(self.cells.to_vec(), self.number()));
        }
    }

    /// The number is that of the cells of the pill, which are read as decimal digits.
    pub(super) fn arrow(&mut self) {
        let (pill, shaft) = self.cells.split_at(self.number() as usize);
        let pill = pill.iter().rev().zip([-1, -10, -100]);
        let terms = pill.chain(shaft.iter().map(|cell| (cell, 1)));
        (self.model).rule(Demand::weighted_sum(terms.map(|(&c, w)| (c, w)), 0));
    }

    pub(super) fn consecutive(&mut self) {
        let variables = distinct(self.cells);
        let digits = Vec::from_iter(1..=self.shape.side() as i32);
        let sets = Some(digits.windows(variables.len()).map(Vec::from).collect());
        self.model.rule(Demand::AllDifferent { variables, sets });
    }

    /// The automaton reads the two ends first, and remembers them.
    pub(super) fn between(&mut self) {
        let mut cells = self.cells.to_vec();
        cells.rotate_right(1);
        let next = |&ends: &(i32, i32), digit: i32| match ends {
            (0, _) => Some((digit, 0)),
            (first, 0) => Some((first.min(digit), first.max(digit))),
            (low, high) => (low < digit && digit < high).then_some(ends),
        };
        self.model.automaton(cells, (0, 0), next, |_| true);
    }

    /// The state is the crusts that have been passed, and the sum of the filling so far.
    pub(super) fn sandwich(&mut self) {
        let (greatest, total) = (self.shape.side() as i32, self.number());
        let next = |&(crusts, sum): &(u8, i32), digit: i32| {
            let crust = u8::from(digit == 1) | u8::from(digit == greatest) << 1;
            let is_filling = crust == 0 && matches!(crusts, 1 | 2);
            let sum = sum + if is_filling { digit } else { 0 };
            (crusts & crust == 0 && sum <= total).then_some((crusts | crust, sum))
        };
        (self.model).automaton(self.cells.to_vec(), (0, 0), next, |&end| end == (3, total));
    }

    /// The state is the digits that are yet to be seen.
    pub(super) fn holds_digits(&mut self) {
        let next = |wanted: &Vec<u32>, digit: i32| {
            let seen = wanted.iter().position(|&own| own == digit as u32);
            let others = wanted.iter().enumerate().filter(|own| Some(own.0) != seen);
            Some(others.map(|own| *own.1).collect_vec())
        };
        let wanted = self.rule.numbers.clone();
        (self.model).automaton(self.cells.to_vec(), wanted, next, Vec::is_empty);
    }
}
