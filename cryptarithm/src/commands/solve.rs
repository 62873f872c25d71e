//! `solve`: the least solutions, the best ones, and the values of an answer.

use std::{collections::BTreeMap, fmt};

use clap::Args;
use cryptarithm::{Assignment, Goal, Order, Rules, Value};
use itertools::Itertools;
use puzzle_core::{
    Count, Result,
    cli::{Extent, Listing, Output, Report, Run, Status},
    counted,
    input::Source,
    search::{Ending, Stop},
};
use serde::Serialize;

use super::{
    answers::{self, Answers},
    input::{MethodArg, PuzzleArgs},
    shown::{Shown, write_combinations, write_no_solution},
};

/// Solve a puzzle, and say whether its solution is the only one
#[derive(Args)]
#[command(after_help = "Examples:
  cryptarithm solve \"SEND + MORE = MONEY\"
  cryptarithm solve \"SEND + MOST = MONEY\" --maximize MONEY --all
  cryptarithm solve --file division.txt")]
pub struct Solve {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Report the values of an expression over all solutions; with several, those that occur together
    #[arg(
        long,
        value_name = "EXPR",
        allow_hyphen_values = true,
        help_heading = "Question"
    )]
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
    method: MethodArg,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    output: Output,
}

#[derive(Default, Serialize)]
struct Summary {
    #[serde(skip)]
    shown: u64,
    #[serde(skip)]
    rules: Rules,
    #[serde(skip)]
    is_limited: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    /// The first solution, as text.
    filled: Vec<String>,
    reasons: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    keywords: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    combinations: Option<Count>,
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

impl Solve {
    pub fn run(self) -> Result<Status> {
        let mut puzzle = self.puzzle.load()?;
        let questions: Vec<_> = self
            .answer
            .iter()
            .flat_map(|text| answers::parts(text))
            .map(|text| puzzle.expression(Source::new("--answer", text)))
            .try_collect()?;
        let goal = match (&self.maximize, &self.minimize) {
            (Some(text), _) => Some((
                puzzle.expression(Source::new("--maximize", text))?,
                Goal::Maximize,
            )),
            (_, Some(text)) => Some((
                puzzle.expression(Source::new("--minimize", text))?,
                Goal::Minimize,
            )),
            _ => None,
        };
        let orders = if self.order.is_empty() && puzzle.asks_for_keyword() {
            &Order::ALL[..]
        } else {
            &self.order
        };
        let (mut solver, combinations) = self.method.solver(&puzzle)?;
        let (runner, rules) = (self.run.runner(), puzzle.rules());
        let mut summary = Summary {
            reason: solver.obstacle(),
            combinations,
            rules,
            ..Summary::default()
        };
        let (mut witness, mut ending) = (None, Ending::default());
        if let Some((expression, goal)) = goal {
            let outcome = solver.optimise(&expression, goal, &runner)?;
            let (best, solution) = outcome
                .value
                .map(|best| (best.value, best.solution))
                .unzip();
            let (question, optimal) = (
                (goal, puzzle.text_of(&expression)),
                best.is_some() && outcome.ending.is_complete(),
            );
            (summary.best, witness, ending) = (
                Some(BestReport {
                    question,
                    best,
                    optimal,
                }),
                solution,
                outcome.ending,
            );
        }
        let (mut list, mut first) = (self.output.list("solutions"), None);
        let mut show = |solution: &Assignment| {
            let mut shown = if self.output.is_json() {
                Shown::bare(&puzzle, solution)
            } else {
                Shown::new(&puzzle, solution)?
            };
            (shown.with_puzzle, shown.orders) = (first.is_none(), orders);
            first.get_or_insert_with(|| solution.clone());
            list.push(&shown)
        };
        if ending.is_complete() {
            let listed = solver.list(self.listing.limit(), &runner, &mut show)?;
            (summary.count, ending) = (listed.value, listed.ending);
        } else {
            witness.iter().try_for_each(show)?;
        }
        if !questions.is_empty() {
            let outcome = Answers::find(&puzzle, &solver, &questions, &runner)?;
            // The question is now about the answers, so a short list of solutions leaves it whole.
            ending = outcome
                .ending
                .or(ending.stop().filter(|&stop| stop != Stop::Limit));
            summary.count = ending.is_complete().then(|| outcome.value.solutions());
            summary.answers = Some(outcome.value);
        }
        if let Some(first) = &first {
            (summary.filled, summary.reasons) =
                (puzzle.filled(first), puzzle.reasons(first)?.concat());
            summary.keywords = orders
                .iter()
                .filter_map(|&order| Some((order.to_string(), puzzle.keyword(first, order)?)))
                .collect();
        }
        (summary.shown, summary.is_limited) = (list.entries(), ending.stop() == Some(Stop::Limit));
        // The text already says how many solutions are not shown.
        let is_told = !self.output.is_json() && summary.is_limited;
        list.close(
            &summary,
            &if is_told {
                Ending::default()
            } else {
                ending.clone()
            },
        )?;
        Ok(Status::of(&ending, first.is_some()))
    }
}

impl Report for Summary {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        write_combinations(f, self.combinations.as_ref())?;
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
            Some(0) => write_no_solution(f, self.reason.as_ref())?,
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
