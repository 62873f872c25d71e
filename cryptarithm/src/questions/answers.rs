//! `--answer`: the values that expressions take together.

use std::fmt;

use itertools::Itertools;
use puzzle_core::{
    Result,
    question::{Extent, Report},
    search::{Outcome, Runner},
};
use serde::{Serialize, Serializer};

use crate::{Expression, Rules, Solver, Value};

#[derive(Serialize)]
#[serde(transparent)]
pub struct Answers {
    #[serde(skip)]
    questions: Vec<String>,
    #[serde(skip)]
    rules: Rules,
    answers: Vec<Answer>,
}

#[derive(Serialize)]
struct Answer {
    #[serde(serialize_with = "one_or_list")]
    value: Vec<Option<Value>>,
    count: u64,
}

fn one_or_list<S: Serializer>(values: &[Option<Value>], serializer: S) -> Result<S::Ok, S::Error> {
    if let [only] = values {
        only.serialize(serializer)
    } else {
        values.serialize(serializer)
    }
}

/// The expressions of `A, B` or `(A, B)`.
pub fn parts(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_comma = |c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == ',' && depth == 0
    };
    let found = text.split(is_comma).collect_vec();
    let inner = text
        .trim()
        .strip_prefix('(')
        .and_then(|text| text.strip_suffix(')'));
    let inner = inner
        .filter(|inner| found.len() == 1 && !inner.starts_with('('))
        .map(parts);
    inner.filter(|inner| inner.len() > 1).unwrap_or(found)
}

/// A value, so that neither base can be taken for the other.
pub fn in_base(value: &Value, rules: Rules) -> String {
    let base = rules.base();
    if base == 10 {
        value.to_string()
    } else {
        format!(
            "{} in base {base} ({value} in decimal)",
            value.in_base(rules)
        )
    }
}

impl Answers {
    pub fn find(
        solver: &Solver,
        questions: &[Expression],
        runner: &Runner,
    ) -> Result<Outcome<Self>> {
        let puzzle = solver.puzzle();
        Ok(solver.answers(questions, runner)?.map(|values| {
            let answers = values
                .into_iter()
                .map(|(value, count)| Answer { value, count });
            let answers = answers
                .sorted_by_key(|answer| answer.value.contains(&None))
                .collect();
            let questions = questions
                .iter()
                .map(|question| puzzle.text_of(question))
                .collect();
            Self {
                questions,
                rules: puzzle.rules(),
                answers,
            }
        }))
    }

    pub fn solutions(&self) -> u64 {
        self.answers.iter().map(|answer| answer.count).sum()
    }
}

impl Report for Answers {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        self.answers.iter().try_for_each(|Answer { value, count }| {
            let told = self
                .questions
                .iter()
                .zip(value)
                .map(|(question, value)| match value {
                    Some(value) => format!("{question} = {}", in_base(value, self.rules)),
                    None => format!("{question} has no value"),
                });
            writeln!(
                f,
                "{} in {}",
                told.format(", "),
                extent.counted(*count, "solution", "solutions")
            )
        })
    }
}
