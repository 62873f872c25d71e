//! `solve`: the least solutions, the best ones, and the values of an answer.

use std::{collections::BTreeMap, fmt, ops::ControlFlow, sync::Arc};

use clap::Args;
use itertools::Itertools;
use puzzle_core::{
    Error, Result, counted,
    input::Source,
    question::{Asker, Either, Extent, Listing, Question, Report},
    search::{Ending, Outcome, Runner, Stop},
};
use serde::{Deserialize, Serialize};

use super::{
    answers::{self, Answers},
    lines::{self, Lines, PerLine},
    posed::{Posed, one_or_list},
    shown::{Remarks, Search, Shown},
};
use crate::{Assignment, Goal, Order, Puzzle, Rules, Value};

/// Solve a puzzle, and say whether its solution is the only one
#[derive(Args, Default, Serialize, Deserialize)]
#[serde(default)]
#[command(after_help = "Examples:
  cryptarithm solve \"SEND + MORE = MONEY\"
  cryptarithm solve \"SEND + MOST = MONEY\" --maximize MONEY --all
  cryptarithm solve --file division.txt")]
pub struct Solve {
    #[command(flatten)]
    #[serde(flatten)]
    posed: Posed,
    #[command(flatten)]
    #[serde(flatten)]
    lines: PerLine,

    /// Report the values of an expression over all solutions; with several, those that occur together
    #[arg(
        long,
        value_name = "EXPR",
        allow_hyphen_values = true,
        help_heading = "Question"
    )]
    #[serde(deserialize_with = "one_or_list")]
    answer: Vec<String>,

    /// Spell the keyword in these orders of the digits: 0-9, 1-0, 9-0, 0-1
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        conflicts_with = "no_distinct",
        help_heading = "Question"
    )]
    order: Vec<Order>,

    /// Keep only the solutions in which an expression is greatest
    #[arg(
        long,
        value_name = "EXPR",
        allow_hyphen_values = true,
        conflicts_with = "minimize",
        help_heading = "Question"
    )]
    maximize: Option<String>,

    /// Keep only the solutions in which an expression is least
    #[arg(
        long,
        value_name = "EXPR",
        allow_hyphen_values = true,
        help_heading = "Question"
    )]
    minimize: Option<String>,

    #[command(flatten)]
    #[serde(flatten)]
    search: Search,
    #[command(flatten)]
    #[serde(flatten)]
    listing: Listing,
}

#[derive(Default, Serialize)]
pub struct Summary {
    #[serde(skip)]
    shown: u64,
    #[serde(skip)]
    rules: Rules,
    #[serde(skip)]
    is_limited: bool,
    /// Those that were not listed as they came.
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<Shown>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    /// The first solution, as text.
    filled: Vec<String>,
    reasons: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    keywords: BTreeMap<String, String>,
    #[serde(flatten)]
    remarks: Remarks,
    #[serde(flatten)]
    best: Option<BestReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answers: Option<Answers>,
}

#[derive(Serialize)]
struct BestReport {
    #[serde(skip)]
    question: (Goal, String),
    best: Option<Value>,
    optimal: bool,
}

impl Question for Solve {
    type Report = Either<Summary, Lines>;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Self::Report>> {
        if self.maximize.is_some() && self.minimize.is_some() {
            return Err(Error::new("one search cannot both maximize and minimize"));
        }
        if self.posed.no_distinct && !self.order.is_empty() {
            return Err(Error::new(
                "letters that may share a digit spell no keyword",
            ));
        }
        if self.lines.per_line {
            let outcome = lines::each(&self.posed, asker, |puzzle, runner| {
                let mut all = Vec::new();
                let mut outcome = self.solve(puzzle, runner, &mut |shown| {
                    all.push(Shown {
                        with_puzzle: false,
                        ..shown
                    });
                    ControlFlow::Continue(())
                })?;
                outcome.value.solutions = Some(all);
                Ok(outcome)
            });
            return Ok(outcome?.map(Either::Right));
        }
        let (puzzle, runner) = (self.posed.whole(asker)?, asker.runner());
        asker.list("solutions", None);
        Ok(self
            .solve(puzzle, &runner, &mut |shown| asker.offer(&shown))?
            .map(Either::Left))
    }
}

impl Solve {
    fn solve(
        &self,
        mut puzzle: Puzzle,
        runner: &Runner,
        offer: &mut dyn FnMut(Shown) -> ControlFlow<()>,
    ) -> Result<Outcome<Summary>> {
        let mut read = |name, text: &str| puzzle.expression(Source::new(name, text));
        let parts = self.answer.iter().flat_map(|text| answers::parts(text));
        let questions: Vec<_> = parts.map(|text| read("--answer", text)).try_collect()?;
        let goal = match (&self.maximize, &self.minimize) {
            (Some(text), _) => Some((read("--maximize", text)?, Goal::Maximize)),
            (_, Some(text)) => Some((read("--minimize", text)?, Goal::Minimize)),
            _ => None,
        };
        let orders = if self.order.is_empty() && puzzle.asks_for_keyword() {
            &Order::ALL[..]
        } else {
            &self.order
        };
        let (mut solver, puzzle) = (self.search.solver(&puzzle)?, Arc::new(puzzle));
        let mut summary = Summary {
            rules: puzzle.rules(),
            ..Summary::default()
        };
        let (mut witness, mut ending) = (None, Ending::default());
        if let Some((expression, goal)) = goal {
            let outcome = solver.optimise(&expression, goal, runner)?;
            let (best, solution) = outcome.value.map(|it| (it.value, it.solution)).unzip();
            (witness, ending) = (solution, outcome.ending);
            summary.best = Some(BestReport {
                question: (goal, puzzle.text_of(&expression)),
                optimal: best.is_some() && ending.is_complete(),
                best,
            });
        }
        let mut first = None;
        let mut show = |solution: &Assignment| {
            let shown = Shown {
                with_puzzle: first.is_none(),
                orders: orders.to_vec(),
                ..Shown::new(&puzzle, solution)
            };
            first.get_or_insert_with(|| shown.clone());
            summary.shown += 1;
            offer(shown)
        };
        if ending.is_complete() {
            let listed = solver.list(self.listing.limit(), runner, &mut show)?;
            (summary.count, ending) = (listed.value, listed.ending);
        } else {
            _ = witness.iter().try_for_each(show);
        }
        if !questions.is_empty() {
            let outcome = Answers::find(&solver, &questions, runner)?;
            // The question is now about the answers, so a short list of solutions leaves it whole.
            ending = outcome
                .ending
                .or(ending.stop().filter(|&stop| stop != Stop::Limit));
            summary.count = ending.is_complete().then(|| outcome.value.solutions());
            summary.answers = Some(outcome.value);
        }
        if let Some(first) = &first {
            summary.filled = puzzle.filled(&first.solution);
            summary.reasons = puzzle.reasons(&first.solution)?.concat();
            summary.keywords = first
                .keywords()
                .map(|(order, word)| (order.to_string(), word))
                .collect();
        }
        summary.remarks = Remarks::new(&solver, first.is_some(), &ending, runner);
        summary.is_limited = ending.stop() == Some(Stop::Limit);
        Ok(Outcome {
            value: summary,
            ending,
        })
    }
}

impl Report for Summary {
    fn is_found(&self) -> bool {
        self.shown > 0
    }

    fn states_limit(&self) -> bool {
        true
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        self.solutions
            .iter()
            .flatten()
            .try_for_each(|shown| write!(f, "{shown}"))?;
        self.remarks.write_combinations(f)?;
        let (mut noun, shown) = ("solution", self.shown);
        if let Some(BestReport {
            question: (goal, text),
            best,
            optimal,
        }) = &self.best
        {
            let most = if *goal == Goal::Maximize {
                "greatest"
            } else {
                "least"
            };
            match best.as_ref().map(|best| answers::in_base(best, self.rules)) {
                Some(best) if *optimal => writeln!(f, "The {most} {text} is {best}.")?,
                Some(best) => writeln!(
                    f,
                    "The {most} {text} found so far is {best}; it is not proved best."
                )?,
                None if shown > 0 => writeln!(f, "{text} has no value in any solution.")?,
                None => {}
            }
            noun = if best.is_some() {
                "such solution"
            } else {
                noun
            };
        }
        let number_of = |count| counted(count, noun, &format!("{noun}s"));
        match self.count {
            Some(0) => self.remarks.write_no_solution(f)?,
            Some(1) => writeln!(f, "This is the only {noun}.")?,
            Some(count) if count == shown => writeln!(f, "{}.", number_of(count))?,
            Some(count) => writeln!(
                f,
                "Shown: {shown} of {}; --all lists them.",
                number_of(count)
            )?,
            None if self.is_limited => writeln!(
                f,
                "Shown: {shown}, and there may be more; `count` counts them."
            )?,
            None => writeln!(f, "Shown: {}.", number_of(shown))?,
        }
        self.answers
            .iter()
            .try_for_each(|answers| answers.text(f, extent))
    }
}
