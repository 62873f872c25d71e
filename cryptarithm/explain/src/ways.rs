//! Trying the few ways to fill a clue, and naming those that fit.

use std::ops::ControlFlow;

use cryptarithm_language::{
    digits::{Digits, symbol},
    syntax::{Cell, Relation},
};
use cryptarithm_planner::Model;
use cryptarithm_solver::each_planned;
use itertools::Itertools;
use puzzle_core::search::Runner;

use crate::{
    clues::ClueKind,
    findings::{Finding, Technique, View},
    notation::{listed, sentence},
    terms::{Term, Values, range},
};

/// More ways than this are no longer taken in at a glance.
pub(super) const MOST_WAYS: usize = 8;
/// Choices that a reader can be asked to try: of single digits, whose tables are known by heart;
/// of longer numbers, which need a calculator; and for a condition, with a table at hand.
const DIGIT_TRIES: usize = 200;
const NUMBER_TRIES: usize = 10;
const CONDITION_TRIES: usize = 1000;
/// The values of a letter are recalled if there are no more than this.
const RECALLED: usize = 5;

impl View<'_> {
    /// All that follows from the clue, and the effort that it took.
    pub(super) fn findings(mut self, runner: &Runner) -> (Vec<Finding>, u64) {
        match self.clue.kind {
            ClueKind::Among(values) => self.find(
                Technique::Ways,
                "",
                self.clue
                    .variables
                    .iter()
                    .map(|&variable| (variable, values))
                    .collect(),
                Vec::new(),
            ),
            ClueKind::Other(ref model, is_listed) => self.look_up(model, is_listed, runner),
            ClueKind::Ending(_) => self.ways(),
            ClueKind::Column(_) if self.total().is_some() => self.ways(),
            ClueKind::Whole(_) | ClueKind::Column(_) => {
                self.sizes();
                self.ways();
            }
        }
        if let (&ClueKind::Column(carry), None) = (&self.clue.kind, self.total()) {
            self.remainders(carry);
        }
        (self.found, self.effort)
    }

    fn tries(&self, variables: impl Iterator<Item = usize>) -> usize {
        variables.unique().fold(1, |tries, variable| {
            self.known[variable].size().saturating_mul(tries)
        })
    }

    /// Whether the right side is a number that is read off once the left is known.
    fn has_result(&self) -> bool {
        match &self.sides[1][..] {
            [Term(1, row)] => row.len() == 1,
            side => {
                matches!(self.clue.kind, ClueKind::Column(_))
                    && side.iter().flat_map(Term::variables).count() <= 2
            }
        }
    }

    /// What a column adds up to, if all that is added is known.
    pub(super) fn total(&self) -> Option<i128> {
        let is_known =
            self.sides[0].len() > 1 && self.sides[0].iter().all(|term| term.1.is_empty());
        (is_known && self.has_result() && self.link.is_none())
            .then(|| self.sides[0].iter().map(|term| term.0).sum())
    }

    fn ways(&mut self) {
        let sides = &self.sides[..if self.has_result() { 1 } else { 2 }];
        let tries = self.tries(sides.iter().flatten().flat_map(Term::variables));
        let is_small = self
            .sides
            .iter()
            .flatten()
            .flat_map(|term| &term.1)
            .all(|cells| cells.len() == 1);
        let mut ways = Vec::new();
        if tries > if is_small { DIGIT_TRIES } else { NUMBER_TRIES }
            || self.fill(0, &mut ways).is_break()
        {
            return;
        }
        let told = |way: &Vec<Values>| {
            let (notation, [left, right]) = (&self.clues.notation, &self.sides);
            let [value, _] = range(left, way, notation.base);
            match self.clue.kind {
                ClueKind::Whole(relation) if relation != Relation::Equal => format!(
                    "{} {} {}",
                    notation.side(left, Some(way)),
                    if relation == Relation::Less {
                        "<"
                    } else {
                        "≤"
                    },
                    notation.side(right, Some(way))
                ),
                _ if notation.side(left, Some(way)) == value.to_string() => value.to_string(),
                _ => format!("{} = {value}", notation.side(left, Some(way))),
            }
        };
        let is_column = matches!(self.clue.kind, ClueKind::Column(_));
        let reason = match ways.len() {
            0 if is_column && self.total().is_some() => {
                self.recall(format!("that does not fit {}", self.text(1)))
            }
            0 if is_column && self.open.is_empty() => "that does not fit".to_owned(),
            0 if tries == 1 && !is_column => self.recall(match self.clue.kind {
                ClueKind::Whole(Relation::Less | Relation::AtMost) => {
                    format!("{} does not fit", told(&self.known))
                }
                _ => format!("{} does not fit {}", told(&self.known), self.text(1)),
            }),
            0 if matches!(self.clue.kind, ClueKind::Whole(Relation::Equal)) => {
                self.recall(format!("nothing fits {} = {}", self.text(0), self.text(1)))
            }
            0 => self.recall("nothing fits".to_owned()),
            1 if is_column && (tries == 1 || self.open.len() == 1) => String::new(),
            1 if tries == 1 => told(&ways[0]),
            _ => match ways.iter().map(told).unique().collect_vec() {
                only if only.len() == 1 => format!("only {} fits", only[0]),
                several => format!("only {} fit", listed(several, "and")),
            },
        };
        self.conclude(&reason, &ways);
    }

    /// `failure`, with the values that the open letters have left.
    fn recall(&self, failure: String) -> String {
        // Of a long result, only the pattern matters.
        let is_result = |variable: &&usize| {
            matches!(self.clue.kind, ClueKind::Whole(_))
                && !self.sides[0]
                    .iter()
                    .flat_map(Term::variables)
                    .contains(*variable)
        };
        let narrow = self
            .open
            .iter()
            .filter(|variable| self.open.len() < 3 || !is_result(variable))
            .filter(|&&variable| {
                variable < self.clues.original.len() && self.known[variable].size() <= RECALLED
            });
        match listed(
            narrow.map(|&variable| {
                sentence(&self.clues.notation.names[variable], self.known[variable])
            }),
            "and",
        ) {
            none if none.is_empty()
                && self
                    .open
                    .iter()
                    .any(|&open| open < self.clues.original.len()) =>
            {
                format!("{failure}, with the digits that are left")
            }
            none if none.is_empty() && !self.open.is_empty() => {
                format!("{failure}, whatever the carries are")
            }
            none if none.is_empty() => failure,
            recalled => format!("{failure}, as {recalled}"),
        }
    }

    fn conclude(&mut self, reason: &str, ways: &[Vec<Values>]) {
        let variables = if ways.is_empty() {
            &self.clue.variables[..self.clue.variables.len().min(1)]
        } else {
            &self.open
        };
        let values = |&variable: &usize| {
            (
                variable,
                ways.iter().flat_map(|way| way[variable]).collect(),
            )
        };
        self.find(
            Technique::Ways,
            reason,
            variables.iter().map(values).collect(),
            Vec::new(),
        );
    }

    /// Gathers the ways to fill the open variables from number `depth` on, unless there are many.
    fn fill(&mut self, depth: usize, ways: &mut Vec<Vec<Values>>) -> ControlFlow<()> {
        let fits = match (&self.clue.kind, self.ranges()) {
            (&ClueKind::Ending(modulus), [[left, most], [low, high]]) => {
                left < most || (left - low).rem_euclid(modulus) <= high - low
            }
            _ => self.too_large().is_none(),
        };
        let Some(&variable) = self.open.get(depth).filter(|_| fits) else {
            let value = |variable: usize| self.known[variable].ends()[0];
            if fits
                && self
                    .link
                    .is_none_or(|(larger, smaller, by)| value(larger) == value(smaller) + by)
            {
                ways.push(self.known.clone());
            }
            return if ways.len() > MOST_WAYS {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            };
        };
        let (all, earlier) = (self.known[variable], self.open[..depth].iter());
        let taken = earlier
            .filter(|&&other| self.clues.must_differ(variable, other))
            .flat_map(|&other| self.known[other]);
        let flow = all.without(taken.collect()).try_for_each(|value| {
            self.known[variable] = Values::only(value);
            self.fill(depth + 1, ways)
        });
        self.known[variable] = all;
        flow
    }

    /// Lists the ways to meet a condition. Squares and their like are as few as their roots.
    fn look_up(&mut self, model: &Model, is_listed: bool, runner: &Runner) {
        let (mut model, tries) = (model.clone(), self.tries(self.open.iter().copied()));
        let tries = if is_listed { tries.isqrt() } else { tries };
        if tries > CONDITION_TRIES {
            return;
        }
        for (unknown, (domain, distinct)) in model
            .domains
            .iter_mut()
            .zip(&mut model.distinct)
            .enumerate()
        {
            let digits = Digits(self.known[unknown].map(|digit| 1 << digit).sum());
            *distinct &= self.clue.variables.contains(&unknown);
            *domain = if self.clue.variables.contains(&unknown) {
                *domain & digits
            } else {
                Digits::only(0)
            };
        }
        let (mut ways, most) = (
            Vec::new(),
            if self.open.len() == 1 {
                36
            } else {
                2 * MOST_WAYS
            },
        );
        let stop = each_planned(
            self.clues.puzzle,
            model,
            Some(most + 1),
            runner,
            &mut |found| {
                ways.push(
                    found
                        .digits()
                        .iter()
                        .map(|&digit| Values::only(digit.into()))
                        .collect_vec(),
                );
                Ok(if ways.len() > most {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            },
        );
        self.effort += 500 + 2 * tries as u64;
        let variables = &self.clue.variables;
        let name = variables
            .iter()
            .map(|&variable| &self.clues.notation.names[variable])
            .join("");
        let is_word = |word: &Vec<Cell>| {
            word.iter()
                .filter_map(Cell::unknown)
                .eq(variables.iter().copied())
        };
        let name = match variables.len() < 2 || self.clues.puzzle.words().iter().any(is_word) {
            true => name,
            false => format!("the run of letters {name}"),
        };
        let digits = |way: &Vec<Values>| {
            variables
                .iter()
                .map(|&variable| symbol(way[variable].ends()[0] as u8))
                .join("")
        };
        let reason = match ways.len() {
            0 if self.open.is_empty() => format!("that fails for {name} = {}", digits(&self.known)),
            0 => self.recall("nothing fits".to_owned()),
            _ if self.open.len() == 1 => String::new(),
            _ => format!(
                "{name} can only be {}",
                listed(ways.iter().map(digits).sorted(), "or")
            ),
        };
        if stop == Ok(None) {
            self.conclude(&reason, &ways);
        }
    }
}
