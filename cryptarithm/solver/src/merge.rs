//! The published general method: list each condition's digit assignments, and join those that agree.
//!
//! That is exact cover with colours. A condition is a primary item, and an option is one way to
//! meet one of its alternatives. The option colours each of its letters with a digit, so that the
//! chosen ones agree, and each of those digits with its letter, so that letters differ. Every
//! letter has a primary item too, since the chosen alternatives may not mention it.

use std::{collections::HashSet, io, ops::ControlFlow};

use cryptarithm_language::{
    Assignment, Puzzle,
    digits::{Digits, symbol},
    limits::MERGE_OPTIONS,
    syntax::{Condition, Kind},
};
use cryptarithm_planner::Model;
use itertools::Itertools;
use puzzle_core::{
    Count, Error, ErrorKind, Result,
    exact_cover::{Builder, Problem},
    search::{Runner, Stop},
};

use crate::search::each_planned;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    Condition(usize),
    /// The unknown has some digit.
    Filled(usize),
    Unknown(usize),
    Digit(u8),
}

#[derive(Clone, Copy, Debug)]
enum Choice {
    /// A condition, and which of its alternatives is met.
    Alternative(usize, usize),
    Digit(usize, u8),
}

/// A condition that must hold: its source, and its alternatives.
type Clause<'a> = (usize, Vec<&'a Condition>);

/// The letters of an alternative, and the digits of each way to meet it.
type Ways = (Vec<usize>, HashSet<Vec<u8>>);

pub(crate) struct Merge<'a> {
    puzzle: &'a Puzzle,
    clauses: Vec<Clause<'a>>,
    /// By clause: for all its alternatives but the last.
    ways: Vec<Vec<Ways>>,
    problem: Problem<Item, Choice>,
}

fn clauses(puzzle: &Puzzle) -> Vec<Clause<'_>> {
    fn flatten(condition: &Condition, splits: fn(&Kind) -> bool) -> Vec<&Condition> {
        if !splits(&condition.kind) {
            return vec![condition];
        }
        condition
            .parts()
            .iter()
            .flat_map(|part| flatten(part, splits))
            .collect()
    }
    let clauses = puzzle.syntax().iter().flat_map(|statement| {
        let conjuncts =
            flatten(&statement.condition, |kind| matches!(kind, Kind::All(_))).into_iter();
        conjuncts.map(|clause| {
            (
                statement.source,
                flatten(clause, |kind| {
                    matches!(kind, Kind::Any(_) | Kind::AtLeast(1, _))
                }),
            )
        })
    });
    clauses.collect()
}

pub(crate) fn combinations(puzzle: &Puzzle) -> Count {
    clauses(puzzle)
        .iter()
        .map(|(_, alternatives)| Count::from(alternatives.len()))
        .product()
}

impl<'a> Merge<'a> {
    /// Lists the assignments. `None` if `runner` stops first.
    pub(crate) fn new(puzzle: &'a Puzzle, runner: &Runner) -> Result<Option<Self>> {
        let (clauses, unknowns) = (clauses(puzzle), puzzle.unknowns().len());
        // Conditions on one letter shorten every list.
        let mut blank = Model::unconstrained(puzzle);
        blank.domains = Model::of(puzzle)?.domains;
        let mut builder = Builder::new();
        for item in (0..clauses.len())
            .map(Item::Condition)
            .chain((0..unknowns).map(Item::Filled))
        {
            builder.primary(item);
        }
        for item in (0..unknowns)
            .map(Item::Unknown)
            .chain((0..blank.base).map(Item::Digit))
        {
            builder.secondary(item);
        }
        let (mut options, mut ways) = (0, vec![Vec::new(); clauses.len()]);
        for (index, (source, alternatives)) in clauses.iter().enumerate() {
            for (which, &alternative) in alternatives.iter().enumerate() {
                let letters = puzzle.unknowns_of(alternative);
                let mut model = blank.clone();
                for other in (0..unknowns).filter(|other| !letters.contains(other)) {
                    (model.domains[other], model.distinct[other]) = (Digits::only(0), false);
                }
                model.require(puzzle, *source, alternative)?;
                let (mut met, is_last) = (HashSet::new(), which + 1 == alternatives.len());
                let stop = each_planned(puzzle, model, None, runner, &mut |found| {
                    options += 1;
                    if options > MERGE_OPTIONS {
                        let message = format!(
                            "the merge method is past its limit of {MERGE_OPTIONS} assignments"
                        );
                        let error =
                            puzzle.sources()[*source].error(alternative.span.clone(), message);
                        return Err(error
                            .with_kind(ErrorKind::Limit)
                            .with_help("the default method has no such limit"));
                    }
                    if !is_last {
                        met.insert(
                            letters
                                .iter()
                                .map(|&letter| found.digits()[letter])
                                .collect(),
                        );
                    }
                    let colours = colours(
                        puzzle,
                        letters
                            .iter()
                            .map(|&letter| (letter, found.digits()[letter])),
                    );
                    builder.colored_option(
                        Choice::Alternative(index, which),
                        [Item::Condition(index)],
                        colours,
                    );
                    Ok(ControlFlow::Continue(()))
                })?;
                if stop.is_some() {
                    return Ok(None);
                }
                ways[index].push((letters.into_iter().collect(), met));
            }
        }
        for (unknown, &domain) in blank.domains.iter().enumerate() {
            for digit in domain {
                let colours = colours(puzzle, [(unknown, digit)].into_iter());
                builder.colored_option(
                    Choice::Digit(unknown, digit),
                    [Item::Filled(unknown)],
                    colours,
                );
            }
        }
        Ok(Some(Self {
            puzzle,
            clauses,
            ways,
            problem: builder.build()?,
        }))
    }

    /// Visits each solution once.
    pub(crate) fn each(
        &self,
        runner: &Runner,
        visit: &mut dyn FnMut(Assignment) -> Result<ControlFlow<()>>,
    ) -> Result<Option<Stop>> {
        let mut failure: Option<Error> = None;
        let mut covers = self.problem.solver().on(runner).solutions();
        _ = covers.try_for_each(|cover| {
            let solution = self.decode(&cover.options().copied().collect_vec());
            let flow = solution.map_or(Ok(ControlFlow::Continue(())), &mut *visit);
            flow.unwrap_or_else(|error| {
                failure = Some(error);
                ControlFlow::Break(())
            })
        });
        failure.map_or(Ok(covers.stop()), Err)
    }

    /// A solution that meets several alternatives has a cover for each. Only the one that picks the
    /// first of them counts.
    fn decode(&self, choices: &[Choice]) -> Option<Assignment> {
        let mut digits = vec![0; self.puzzle.unknowns().len()];
        for &choice in choices {
            if let Choice::Digit(unknown, digit) = choice {
                digits[unknown] = digit;
            }
        }
        let is_met = |(letters, met): &Ways| {
            met.contains(&letters.iter().map(|&letter| digits[letter]).collect_vec())
        };
        for &choice in choices {
            if let Choice::Alternative(clause, which) = choice
                && self.ways[clause][..which].iter().any(is_met)
            {
                return None;
            }
        }
        let (letters, hidden) = digits.split_at(self.puzzle.letters());
        let clashes = self.puzzle.rules().hidden_differ()
            && hidden.iter().any(|digit| letters.contains(digit));
        (!clashes).then(|| Assignment::new(digits))
    }

    pub(crate) fn write_dlx(&self, out: &mut dyn io::Write) -> Result<()> {
        if self.puzzle.rules().hidden_differ() {
            return Err(Error::new(
                "the rule that hidden digits differ from letters cannot be exported",
            ));
        }
        for (index, (source, alternatives)) in self.clauses.iter().enumerate() {
            let texts = alternatives
                .iter()
                .map(|alternative| self.puzzle.quote(*source, &alternative.span));
            writeln!(
                out,
                "| #{}: {}",
                index + 1,
                texts
                    .format(" or ")
                    .to_string()
                    .chars()
                    .take(200)
                    .collect::<String>()
            )?;
        }
        if self
            .clauses
            .iter()
            .any(|(_, alternatives)| alternatives.len() > 1)
        {
            writeln!(
                out,
                "| A solution appears once for each choice of alternatives that it meets."
            )?;
        }
        let names = self.puzzle.unknowns();
        Ok(self.problem.write_dlx(out, |item: &Item| match *item {
            Item::Condition(index) => format!("#{}", index + 1),
            Item::Filled(unknown) => format!("{}?", names[unknown]),
            Item::Unknown(unknown) => names[unknown].clone(),
            Item::Digit(digit) => format!("d{}", symbol(digit)),
        })?)
    }
}

fn colours(puzzle: &Puzzle, assignment: impl Iterator<Item = (usize, u8)>) -> Vec<(Item, u32)> {
    let distinct = if puzzle.rules().distinct() {
        puzzle.letters()
    } else {
        0
    };
    let mut colours = Vec::new();
    for (unknown, digit) in assignment {
        colours.push((Item::Unknown(unknown), digit.into()));
        colours.extend((unknown < distinct).then_some((Item::Digit(digit), unknown as u32)));
    }
    colours
}
