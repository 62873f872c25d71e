//! `book`: new puzzles in several grades, as a PDF that is ready for a printer.

use std::ops::ControlFlow;

use itertools::Itertools;
use puzzle_core::print::{Layout, MOST_SHEETS, Printed};
use puzzle_core::question::{Asker, Question, Seed};
use puzzle_core::search::Outcome;
use puzzle_core::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};
use sudoku_formats::Options;
use sudoku_generator::{Request, Series, Symmetry};
use sudoku_rating::Difficulty::{self, Easy, Expert, Hard, Medium};

use super::order::{self, Order};
use super::print;

/// The puzzles of a grade that may outlast the patience before any is made.
const SPARE: u64 = 2;

#[derive(clap::Args, Serialize, Deserialize)]
#[command(mut_arg("book", |flag| flag.hide(true)))]
#[command(after_help = "Examples:
  sudoku-gen book -n 200 --paper 6x9 --title \"Sudoku for the train\" -o book.pdf
  sudoku-gen book -n 60 --variant killer --grades medium,hard --paper 8.5x11 -o killers.pdf")]
pub struct Book {
    /// How many puzzles in all [default: 200]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u64>,
    /// The difficulties, which share the puzzles equally [default: easy,medium,hard,expert]
    #[arg(long, value_enum, ignore_case = true, value_delimiter = ',')]
    #[serde(default)]
    grades: Vec<Difficulty>,
    #[command(flatten)]
    #[serde(flatten)]
    order: Order,
    #[command(flatten)]
    #[serde(flatten)]
    layout: Layout,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl Question for Book {
    type Report = Printed;

    fn answer(mut self, asker: &mut Asker) -> Result<Outcome<Printed>> {
        let (count, request) = (
            self.count.unwrap_or(200),
            self.order.request(Symmetry::HalfTurn)?,
        );
        if !(1..=MOST_SHEETS as u64).contains(&count) {
            return Err(Error::new(format!("a book has 1 to {MOST_SHEETS} puzzles"))
                .with_kind(ErrorKind::Limit));
        }
        let grades = match (&self.grades[..], request.unrated_variant()) {
            ([], Some(_)) => vec![None],
            ([], None) => [Easy, Medium, Hard, Expert].map(Some).into(),
            (grades, _) => grades.iter().copied().sorted().dedup().map(Some).collect(),
        };
        let generator = |grade: &Option<Difficulty>| {
            let ratings = grade.map_or(request.ratings.clone(), Difficulty::ratings);
            self.order.generator(Request {
                ratings,
                ..request.clone()
            })
        };
        let generators: Vec<_> = grades.iter().map(generator).try_collect()?;
        self.layout.book = !self.layout.each;
        let options = Options {
            variants: request.variants,
            ..Options::new(request.shape)
        };
        let mut press = print::open(self.layout, options, asker)?;
        let (seed, runner, mut sheets) = (asker.seed(&self.seed), asker.runner(), Vec::new());
        let first_of = |section: u64| (count * section).div_ceil(grades.len() as u64);
        for ((generator, grade), section) in generators.iter().zip(&grades).zip(0..) {
            let series = Series {
                seed,
                first: section << 40,
                count: first_of(section + 1) - first_of(section),
                are_rated: grade.is_some(),
                spare: SPARE,
            };
            let mut all = Vec::new();
            let Outcome { value, ending } =
                generator.make_many(series, &runner, &mut |made, rated| {
                    let is_new = press.admit(&made.puzzle.to_string());
                    all.extend(is_new.then_some((rated.map(|it| it.rating), made)));
                    ControlFlow::Continue(is_new)
                });
            if value.is_some() || !ending.is_complete() {
                value.and_then(|unmet| order::explain(unmet, generator, &ending, asker));
                return press.print(&[], ending, asker);
            }
            for (_, made) in all.into_iter().sorted_by_key(|it| it.0) {
                sheets.push(print::sheet(&press, &made.puzzle, &made.solution, *grade)?);
            }
        }
        press.print(&sheets, None.into(), asker)
    }
}
