//! `generate -n` and `--grades`: some of the sums, graded and easiest first.

use std::fmt;

use clap::Args;
use puzzle_core::{
    Error, Result, counted,
    question::{Asker, Extent, Report, Seed},
    search::{Outcome, Stop},
};
use serde::{Deserialize, Serialize};

use crate::{
    Rules,
    generate::{Choice, Generated, Grade, Graded},
    limits::EXERCISES,
};

/// Two pages of a worksheet.
const USUAL: usize = 12;

/// Has the last word on whether a puzzle is taken.
pub type Admit<'a> = &'a mut dyn FnMut(&str) -> bool;

#[derive(Args, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None, next_help_heading = "Worksheet")]
#[serde(default)]
pub struct Selection {
    /// How many puzzles to choose [default: 12 sums, or one puzzle for each keyword]
    #[arg(short, value_name = "N")]
    n: Option<usize>,

    /// Choose sums of these grades, by the length of their explanation [default: easy,medium,hard]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub grades: Vec<Grade>,

    #[command(flatten)]
    #[serde(flatten)]
    pub seed: Seed,
}

#[derive(Serialize)]
pub struct Chosen {
    #[serde(skip)]
    pub all: Vec<Graded>,
    count: usize,
    puzzles: Vec<String>,
    filled: Vec<String>,
    grades: Vec<Grade>,
    /// The words of each explanation.
    lengths: Vec<usize>,
    /// The sums with one solution that they were chosen from.
    found: usize,
    tested: u64,
}

impl Selection {
    pub fn is_given(&self) -> bool {
        self.n.is_some() || !self.grades.is_empty()
    }

    pub fn count(&self, usual: usize) -> Result<usize> {
        let count = Some(self.n.unwrap_or(usual)).filter(|count| (1..=EXERCISES).contains(count));
        count.ok_or_else(|| Error::new(format!("a worksheet has from 1 to {EXERCISES} puzzles")))
    }

    pub fn choice(&self, asker: &mut Asker) -> Result<Choice> {
        let grades = if self.grades.is_empty() {
            &Grade::ALL[..3]
        } else {
            &self.grades
        };
        Ok(Choice {
            count: self.count(USUAL)?,
            grades: grades.to_vec(),
            seed: asker.seed(&self.seed),
        })
    }
}

impl Chosen {
    pub fn among(
        sums: Outcome<Generated>,
        rules: Rules,
        choice: &Choice,
        admit: Admit<'_>,
        asker: &mut Asker,
    ) -> Result<Outcome<Self>> {
        let Outcome { value: all, ending } =
            sums.value.choose(rules, choice, &asker.runner(), admit)?;
        // A limit only shortens the list that is chosen from.
        let ending = ending.or(sums.ending.stop().filter(|&stop| stop != Stop::Limit));
        if all.len() < choice.count && ending.is_complete() {
            let more = "more words, addends or grades give more";
            asker.inform(format_args!(
                "Only {} of the {} puzzles could be chosen: {more}.",
                all.len(),
                choice.count
            ));
        }
        let chosen = Self {
            count: all.len(),
            puzzles: all
                .iter()
                .map(|sum| sum.puzzle.statements().concat())
                .collect(),
            filled: all
                .iter()
                .map(|sum| sum.puzzle.filled(&sum.solution).concat())
                .collect(),
            grades: all.iter().map(|sum| sum.grade).collect(),
            lengths: all.iter().map(|sum| sum.length).collect(),
            found: sums.value.puzzles.len(),
            tested: sums.value.tested,
            all,
        };
        Ok(Outcome {
            value: chosen,
            ending,
        })
    }
}

impl Report for Chosen {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        let width = self
            .puzzles
            .iter()
            .map(|puzzle| puzzle.chars().count())
            .max()
            .unwrap_or(0);
        for (puzzle, Graded { grade, length, .. }) in self.puzzles.iter().zip(&self.all) {
            writeln!(f, "{puzzle:width$}    # {grade}, {length} words")?;
        }
        writeln!(
            f,
            "# Chose {} of {} with one solution.",
            self.count,
            counted(self.found, "sum", "sums")
        )
    }

    fn is_found(&self) -> bool {
        self.count > 0
    }
}
