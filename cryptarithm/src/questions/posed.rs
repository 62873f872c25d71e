//! The fields that state a puzzle and its rules.

use std::path::Path;

use clap::Args;
use puzzle_core::{
    Error, Result,
    input::Source,
    question::{Asker, Input},
};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Numbers, Puzzle, Rules, limits, read, read_lines};

#[derive(Args, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None, next_help_heading = "Puzzle")]
#[serde(default)]
pub struct Posed {
    /// Constraints that must all hold, such as "SEND + MORE = MONEY"
    #[arg(value_name = "CONSTRAINT", required_unless_present = "file", help_heading = None)]
    #[serde(deserialize_with = "one_or_list")]
    puzzle: Vec<String>,

    /// Read constraints, or a sum, long multiplication, division or root in columns
    #[arg(long, short, value_name = "FILE")]
    file: Option<Input>,

    #[command(flatten)]
    #[serde(flatten)]
    letters: Letters,

    /// The base of digits alone, such as 16, when --base is not 10 [default: refuse where it matters]
    #[arg(long, value_name = "HOW")]
    numbers: Option<Numbers>,

    /// Let different letters be the same digit
    #[arg(long)]
    pub no_distinct: bool,

    /// A hidden digit is never the digit of a letter
    #[arg(long)]
    hidden_differ: bool,

    /// Keep small and capital letters apart
    #[arg(long)]
    case_sensitive: bool,

    /// Fix letters, as in M=1,S=9 or SEND=9567
    #[arg(long, value_name = "LETTER=DIGIT")]
    #[serde(deserialize_with = "one_or_list")]
    assign: Vec<String>,
}

/// The rules that hold for puzzles to make as well.
#[derive(Args, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None, next_help_heading = "Puzzle")]
#[serde(default)]
pub struct Letters {
    /// The base of the words, from 2 to 36 [default: 10]
    #[arg(long, value_name = "B")]
    pub base: Option<u32>,

    /// The digits that letters may take, such as 1-9 or 2,3,5,7 [default: all]
    #[arg(long, value_name = "LIST")]
    pub digits: Option<String>,

    /// Let a word of two or more letters start with 0
    #[arg(long)]
    pub leading_zeros: bool,

    /// Keep letters with and without an accent apart
    #[arg(long)]
    accent_sensitive: bool,

    /// Read a doubtful spelling by the grammar: 2A and ABCDx4 are words, and A!=B is an inequality
    #[arg(long)]
    as_written: bool,
}

/// A text stands for a list of one.
pub fn one_or_list<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a text, or a list of them")]
    enum Texts {
        One(String),
        List(Vec<String>),
    }
    Ok(match Texts::deserialize(from)? {
        Texts::One(text) => vec![text],
        Texts::List(texts) => texts,
    })
}

impl Letters {
    pub fn rules(&self) -> Result<Rules> {
        let rules = Rules::in_base(self.base.unwrap_or(10))?
            .with_leading_zeros(self.leading_zeros)
            .with_accent_sensitive(self.accent_sensitive)
            .with_as_written(self.as_written);
        self.digits
            .as_ref()
            .map_or(Ok(rules), |digits| rules.with_digits(digits))
    }
}

impl Posed {
    /// All the constraints as one puzzle.
    pub fn whole(&self, asker: &mut Asker) -> Result<Puzzle> {
        let (rules, sources) = (self.rules()?, self.sources()?);
        self.assigned(read(sources, rules, &asker.runner()))
    }

    /// Each line as a puzzle.
    pub fn lines(&self, asker: &mut Asker) -> Result<Vec<Puzzle>> {
        let (rules, sources, runner) = (self.rules()?, self.sources()?, asker.runner());
        let puzzles: Vec<_> = read_lines(&sources, rules, &runner)
            .map(|line| self.assigned(line))
            .collect::<Result<_>>()?;
        if puzzles.is_empty() {
            return Err(Error::new("no line has a puzzle"));
        }
        Ok(puzzles)
    }

    fn rules(&self) -> Result<Rules> {
        Ok(self
            .letters
            .rules()?
            .with_numbers(self.numbers)
            .with_distinct(!self.no_distinct)
            .with_hidden_differ(self.hidden_differ)
            .with_case_sensitive(self.case_sensitive))
    }

    fn sources(&self) -> Result<Vec<Source>> {
        let limit = limits::TEXT_BYTES as u64;
        let file = self.file.iter().map(|file| file.read_at_most(limit));
        let typed = self
            .puzzle
            .iter()
            .zip(1..)
            .map(|(text, number)| match self.puzzle == ["-"] {
                true => Source::read_at_most(text, limit),
                false => Ok(Source::new(format!("constraint {number}"), text)),
            });
        file.chain(typed).collect()
    }

    fn assigned(&self, puzzle: Result<Puzzle>) -> Result<Puzzle> {
        let is_file = |text: &&String| text.contains('.') && Path::new(text).is_file();
        let mut puzzle = puzzle.map_err(|error| match self.puzzle.iter().find(is_file) {
            Some(path) => error.with_help(format!("to read a file, write --file {path}")),
            None => error,
        })?;
        for list in &self.assign {
            puzzle.assign(&Source::new("--assign", list))?;
        }
        Ok(puzzle)
    }
}
