//! `generate`: new sums with one solution.

use std::{fmt, num::NonZeroU64};

use clap::{ArgGroup, Args, builder::TypedValueParser, value_parser};
use puzzle_core::{
    Error, Result, counted,
    input::Source,
    question::{Asker, Effort, Either, Extent, Input, Question, Report},
    search::Outcome,
};
use serde::{Deserialize, Serialize};

use super::{
    keyed::{Exercises, Keyed},
    posed::Letters,
    selection::{Admit, Chosen, Selection},
};
use crate::{
    Rules,
    generate::{Generated, Generator, Punctuated, Words},
};

const LARGEST_LIST: u64 = 16 << 20;

/// Make puzzles with exactly one solution: sums of words from a list, or calculations on a keyword
#[derive(Args, Default, Serialize, Deserialize)]
#[serde(default)]
#[command(
    group = ArgGroup::new("source").args(["list", "file", "words", "doubly_true", "keyword"]).multiple(true).required(true),
    group = ArgGroup::new("one_list").args(["list", "file", "words", "up_to"]),
    after_help = "Examples:
  cryptarithm generate colours.txt --addends 3
  cryptarithm generate --words saturn,uranus,neptune,pluto,planets --addends 2-4
  cryptarithm generate --doubly-true --up-to 20 --addends 5
  cryptarithm generate --keyword \"black horse,pathfinder\" -n 6 --worksheet sheet.html
  cryptarithm generate colours.txt -n 12 --grades easy,medium --worksheet sheet.pdf"
)]
#[cfg_attr(feature = "print", command(mut_arg("output", |arg| arg.visible_alias("worksheet").help("Print a worksheet with its key to this file: .pdf, .html or .svg"))))]
pub struct Generate {
    /// A file of words, separated by lines, spaces or commas
    #[arg(value_name = "FILE")]
    list: Option<Input>,

    /// The same as FILE
    #[arg(long, short, value_name = "FILE", help_heading = "Word list")]
    file: Option<Input>,

    /// The words themselves, separated by commas
    #[arg(long, value_name = "LIST", help_heading = "Word list")]
    words: Option<String>,

    /// What to do with a word that has an apostrophe or a hyphen [default: refuse it]
    #[arg(long, value_name = "HOW", help_heading = "Word list")]
    punctuated: Option<Punctuated>,

    /// Make sums of number words that are also true: English, or a FILE with lines like `TROIS 3`
    #[arg(long, help_heading = "Word list")]
    doubly_true: bool,

    /// The largest English number word [default: 100]
    #[arg(
        long,
        value_name = "N",
        requires = "doubly_true",
        help_heading = "Word list"
    )]
    up_to: Option<u32>,

    /// How many addends, as N or a range N-M [default: 2, or 2-6 with --doubly-true]
    #[arg(long, value_name = "N", help_heading = "Word list")]
    addends: Option<Addends>,

    /// Let an addend appear more than once, as number words always may
    #[arg(long, help_heading = "Word list")]
    repeats: bool,

    /// Stop after N puzzles [default: find them all]
    #[arg(
        long,
        value_name = "N",
        value_parser = value_parser!(u64).range(1..).try_map(NonZeroU64::try_from),
        conflicts_with_all = ["shard", "checkpoint"],
        help_heading = "Search"
    )]
    limit: Option<NonZeroU64>,

    #[command(flatten)]
    #[serde(flatten)]
    letters: Letters,
    #[command(flatten)]
    #[serde(flatten)]
    keyed: Keyed,
    #[command(flatten)]
    #[serde(flatten)]
    selection: Selection,
    #[cfg(feature = "print")]
    #[command(flatten)]
    #[serde(flatten)]
    layout: puzzle_core::print::Layout,
}

/// All the sums, a choice of them, or calculations on keywords.
pub type Made = Either<Sums, Either<Chosen, Exercises>>;

/// A number, or a range such as `2-4`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a number such as 3, or a range such as \"2-4\""
)]
enum Addends {
    Number(usize),
    Range(String),
}

impl From<String> for Addends {
    fn from(text: String) -> Self {
        Self::Range(text)
    }
}

impl Addends {
    fn ends(&self) -> Result<(usize, usize)> {
        match self {
            Self::Number(number) => Ok((*number, *number)),
            Self::Range(text) => {
                let (low, high) = text.split_once('-').unwrap_or((text, text));
                let ends = low.trim().parse().ok().zip(high.trim().parse().ok());
                ends.ok_or_else(|| {
                    Error::new(format!(
                        "`{text}` is not a number of addends such as 3, or a range such as 2-4"
                    ))
                })
            }
        }
    }
}

#[derive(Serialize)]
pub struct Sums {
    count: usize,
    puzzles: Vec<String>,
    filled: Vec<String>,
    tested: u64,
}

impl Question for Generate {
    type Report = Made;
    const EFFORT: Effort = Effort::Job;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Made>> {
        #[cfg(feature = "print")]
        if self.layout != Default::default() {
            return super::print::worksheet(self.layout.clone(), asker, |admit, asker| {
                self.make(true, admit, asker)
            });
        }
        self.make(self.selection.is_given(), &mut |_| true, asker)
    }
}

impl Generate {
    fn make(&self, is_choice: bool, admit: Admit<'_>, asker: &mut Asker) -> Result<Outcome<Made>> {
        let lists = [
            self.list.is_some(),
            self.file.is_some(),
            self.words.is_some(),
            self.up_to.is_some(),
            !self.keyed.keyword.is_empty(),
        ];
        match lists.into_iter().filter(|&is_given| is_given).count() {
            0 if !self.doubly_true => {
                return Err(Error::new("there are no words to make puzzles from"));
            }
            2.. => {
                return Err(Error::new(
                    "puzzles are made from one list, or from keywords",
                ));
            }
            _ => {}
        }
        if !self.keyed.keyword.is_empty() {
            let exercises = self
                .keyed
                .answer(&self.letters, &self.selection, admit, asker)?;
            return Ok(exercises.map(Either::Right).map(Either::Right));
        }
        let usual = (2, if self.doubly_true { 6 } else { 2 });
        let (fewest, most) = self.addends.as_ref().map_or(Ok(usual), Addends::ends)?;
        let rules = self.letters.rules()?;
        let mut generator = Generator::new(self.words(rules)?, rules, fewest..=most)?;
        if self.repeats {
            generator = generator.with_repeats();
        }
        let choice = is_choice
            .then(|| self.selection.choice(asker))
            .transpose()?;
        if is_choice && asker.runner().is_recorded() {
            return Err(Error::new("a worksheet has no shards or checkpoints"));
        }
        let outcome = match self.limit {
            Some(limit) => generator.first(limit.get(), &asker.runner())?,
            None => generator.run(&asker.runner())?,
        };
        Ok(match choice {
            Some(choice) => Chosen::among(outcome, rules, &choice, admit, asker)?
                .map(Either::Left)
                .map(Either::Right),
            None => outcome.map(Sums::new).map(Either::Left),
        })
    }
    fn words(&self, rules: Rules) -> Result<Words> {
        let source = match (self.list.as_ref().or(self.file.as_ref()), &self.words) {
            (Some(file), _) => file.read_at_most(LARGEST_LIST)?,
            (_, Some(words)) if self.doubly_true => {
                Source::new("--words", words.replace(',', "\n"))
            }
            (_, Some(words)) => Source::new("--words", words),
            _ => return Words::english(self.up_to.unwrap_or(100)),
        };
        match self.doubly_true {
            true => Words::read_numbers(&source, rules),
            false => Words::read(&source, rules, self.punctuated),
        }
    }
}

impl Sums {
    pub fn new(Generated { puzzles, tested }: Generated) -> Self {
        let count = puzzles.len();
        let (puzzles, filled) = puzzles.into_iter().unzip();
        Self {
            count,
            puzzles,
            filled,
            tested,
        }
    }
}

impl Report for Sums {
    fn is_found(&self) -> bool {
        self.count > 0
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let width = self
            .puzzles
            .iter()
            .map(|puzzle| puzzle.chars().count())
            .max()
            .unwrap_or(0);
        for (puzzle, filled) in self.puzzles.iter().zip(&self.filled) {
            writeln!(f, "{puzzle:width$}    {filled}")?;
        }
        writeln!(
            f,
            "{}{} with one solution, of {} tested.",
            extent.either("", "At least "),
            counted(self.count, "puzzle", "puzzles"),
            counted(self.tested, "sum", "sums")
        )
    }
}
