//! `generate --keyword`: calculations whose letters spell a keyword.

use std::fmt;

use clap::Args;
use itertools::Itertools;
use puzzle_core::{
    Error, Result,
    question::{Asker, Extent, Report},
    search::Outcome,
};
use serde::{Deserialize, Serialize};

use super::{
    posed::{Letters, one_or_list},
    selection::{Admit, Selection},
};
use crate::{
    Order,
    generate::{Exercise, Form, Keyword},
    limits::EXERCISES,
};

#[derive(Args, Default, Serialize, Deserialize)]
#[serde(default)]
#[command(about = None, long_about = None, next_help_heading = "Keywords")]
pub struct Keyed {
    /// Make calculations whose letters spell these keywords in turn; a keyword's length is its base
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with_all = ["one_list", "doubly_true", "addends", "repeats", "limit", "grades", "digits", "leading_zeros", "shard", "checkpoint"])]
    #[serde(deserialize_with = "one_or_list")]
    pub keyword: Vec<String>,

    /// The kinds of calculation, in turn [default: multiplication,division,square-root]
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with_all = ["one_list", "doubly_true"])]
    form: Vec<Form>,

    /// The order of the digits that spells a keyword: 0-9, 1-0, 9-0 or 0-1
    #[arg(long, default_value = "0-9", conflicts_with_all = ["one_list", "doubly_true"])]
    order: Order,
}

#[derive(Serialize)]
pub struct Exercises {
    #[serde(skip)]
    pub all: Vec<Exercise>,
    count: usize,
    puzzles: Vec<String>,
    filled: Vec<String>,
    keywords: Vec<String>,
    headings: Vec<String>,
    tested: u64,
}

impl Keyed {
    pub fn answer(
        &self,
        letters: &Letters,
        selection: &Selection,
        admit: Admit<'_>,
        asker: &mut Asker,
    ) -> Result<Outcome<Exercises>> {
        let (rules, runner) = (letters.rules()?, asker.runner());
        if !selection.grades.is_empty() {
            return Err(Error::new("only sums from a list are graded"));
        }
        if letters.digits.is_some() || letters.leading_zeros || runner.is_recorded() {
            return Err(Error::new(
                "puzzles on a keyword use every digit, and have no leading zeros, shards or checkpoints",
            ));
        }
        let keywords: Vec<_> = self
            .keyword
            .iter()
            .map(|text| Keyword::new(text, self.order, rules))
            .try_collect()?;
        if let Some(base) = letters
            .base
            .filter(|&base| keywords.iter().any(|keyword| keyword.base() != base))
        {
            return Err(Error::new(format!(
                "in base {base} a keyword has {base} letters"
            )));
        }
        let forms = match &self.form[..] {
            [] => &[Form::Multiplication, Form::Division, Form::SquareRoot],
            forms => forms,
        };
        let (seed, wanted) = (
            asker.seed(&selection.seed),
            selection.count(keywords.len())?,
        );
        let (mut all, mut index, mut repeats) = (Vec::new(), 0, 0);
        while all.len() < wanted {
            let (keyword, form) = (
                &keywords[all.len() % keywords.len()],
                forms[all.len() % forms.len()],
            );
            let Some(exercise) = keyword.exercise(form, seed, index, &runner)? else {
                break;
            };
            index += 1;
            if admit(&exercise.puzzle) {
                all.push(exercise);
                repeats = 0;
            } else if repeats == EXERCISES {
                return Err(Error::new(
                    "the keywords give no more different puzzles of these forms",
                ));
            } else {
                repeats += 1;
            }
        }
        let stop = runner.stopped().filter(|_| all.len() < wanted);
        let each = |field: fn(&Exercise) -> String| all.iter().map(field).collect();
        let report = Exercises {
            count: all.len(),
            puzzles: each(|exercise| exercise.puzzle.clone()),
            filled: each(|exercise| exercise.filled.clone()),
            keywords: each(|exercise| exercise.keyword.words().join(" ")),
            headings: each(Exercise::heading),
            tested: all.iter().map(|exercise| exercise.tested).sum(),
            all,
        };
        Ok(Outcome::new(report, stop))
    }
}

impl Report for Exercises {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        for (number, (heading, puzzle)) in (1..).zip(self.headings.iter().zip(&self.puzzles)) {
            writeln!(f, "# {number}. {heading}\n{puzzle}\n")?;
        }
        let mut answers = (1..).zip(self.keywords.iter().zip(&self.filled));
        answers.try_for_each(|(number, (keyword, filled))| {
            writeln!(f, "# Answer {number}. {keyword}: {filled}")
        })
    }
}
