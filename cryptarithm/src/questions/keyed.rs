//! `generate --keyword`: calculations whose letters spell a keyword.

use std::{fmt, path::PathBuf};

use clap::{Args, value_parser};
use itertools::Itertools;
use puzzle_core::{
    Error, Result,
    question::{Asker, Extent, Report, Seed},
    search::Outcome,
};
use serde::{Deserialize, Serialize};

use super::posed::{Letters, one_or_list};
use crate::{
    Order,
    generate::{Exercise, Form, Keyword, worksheet},
};

#[derive(Args, Default, Serialize, Deserialize)]
#[serde(default)]
#[command(about = None, long_about = None, next_help_heading = "Keywords")]
pub struct Keyed {
    /// Make calculations whose letters spell these keywords in turn; a keyword's length is its base
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with_all = ["one_list", "doubly_true", "addends", "repeats", "limit", "digits", "leading_zeros", "shard", "checkpoint"])]
    #[serde(deserialize_with = "one_or_list")]
    pub keyword: Vec<String>,

    /// The kinds of calculation, in turn [default: multiplication,division,square-root]
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with_all = ["one_list", "doubly_true"])]
    form: Vec<Form>,

    /// The order of the digits that spells a keyword: 0-9, 1-0, 9-0 or 0-1
    #[arg(long, default_value = "0-9", conflicts_with_all = ["one_list", "doubly_true"])]
    order: Order,

    /// How many puzzles [default: one for each keyword]
    #[arg(short, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000), conflicts_with_all = ["one_list", "doubly_true"])]
    n: Option<u64>,

    /// Also write a page to print, in HTML, with its answer key
    #[arg(long, value_name = "FILE", conflicts_with_all = ["one_list", "doubly_true"], help_heading = "Output")]
    worksheet: Option<PathBuf>,

    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

#[derive(Serialize)]
pub struct Exercises {
    count: usize,
    puzzles: Vec<String>,
    filled: Vec<String>,
    keywords: Vec<String>,
    headings: Vec<String>,
    tested: u64,
}

impl Keyed {
    pub fn answer(&self, letters: &Letters, asker: &mut Asker) -> Result<Outcome<Exercises>> {
        let (rules, runner) = (letters.rules()?, asker.runner());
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
            asker.seed(&self.seed),
            self.n.unwrap_or(keywords.len() as u64),
        );
        let turns = (0..wanted).zip(keywords.iter().cycle().zip(forms.iter().cycle()));
        let all: Vec<Exercise> = turns
            .map_while(|(index, (keyword, &form))| {
                keyword.exercise(form, seed, index, &runner).transpose()
            })
            .try_collect()?;
        if let Some(path) = &self.worksheet {
            asker.write(path, |out| out.write_all(worksheet(&all).as_bytes()))?;
        }
        let each = |field: fn(&Exercise) -> &String| all.iter().map(field).cloned().collect();
        let report = Exercises {
            count: all.len(),
            puzzles: each(|exercise| &exercise.puzzle),
            filled: each(|exercise| &exercise.filled),
            keywords: each(|exercise| &exercise.keyword),
            headings: each(|exercise| &exercise.heading),
            tested: all.iter().map(|exercise| exercise.tested).sum(),
        };
        Ok(Outcome::new(
            report,
            runner.stopped().filter(|_| (all.len() as u64) < wanted),
        ))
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
