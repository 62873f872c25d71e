//! `rate`: how hard each puzzle is for a person.

use std::fmt;

use puzzle_core::Result;
use puzzle_core::question::{Asker, Question};
use puzzle_core::search::Outcome;
use serde::{Deserialize, Serialize};
use sudoku_formats::Accept;
use sudoku_rating::{Difficulty, Rater, Rating, Step, Unrated};

use super::each::{self, Answer, Finding, Summary};
use super::flags::PuzzleFile;

/// The request for ratings.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  sudoku-gen rate puzzles.txt
  sudoku-gen puzzle --difficulty hard | sudoku-gen rate - --steps")]
pub struct Rate {
    #[command(flatten)]
    #[serde(flatten)]
    file: PuzzleFile,
    /// List the steps under each rating
    #[arg(long)]
    #[serde(default)]
    steps: bool,
}

impl Question for Rate {
    type Report = Summary;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Summary>> {
        let reader = self.file.open(self.file.options(Accept::Marks))?;
        let init = || Rater::new().with_steps(self.steps);
        each::one_by_one(reader, asker, init, |rater, puzzle, runner| {
            match rater.rate(puzzle, runner) {
                Ok(rated) => Report::Rated {
                    rating: rated.rating,
                    above: rated.is_above,
                    difficulty: rated.rating.difficulty(),
                    technique: rated.technique,
                    steps: self.steps.then_some(rated.steps),
                },
                Err(Unrated::Unknown(unknown_rules, _)) => Report::Unknown { unknown_rules },
                Err(Unrated::Unsound(verdict)) => Report::Unrated {
                    finding: (&verdict).into(),
                },
            }
        })
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Report {
    Rated {
        rating: Rating,
        above: bool,
        difficulty: Difficulty,
        technique: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        steps: Option<Vec<Step>>,
    },
    Unknown {
        unknown_rules: Vec<&'static str>,
    },
    Unrated {
        #[serde(skip)]
        finding: Finding,
    },
}

impl Answer for Report {
    fn finding(&self) -> Finding {
        match self {
            Self::Rated { .. } | Self::Unknown { .. } => Finding::Unique,
            Self::Unrated { finding } => *finding,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rated {
                rating,
                above,
                difficulty,
                technique,
                steps,
            } => {
                let above = if *above { "above " } else { "" };
                write!(f, "{above}{rating} {difficulty} ({technique})")?;
                steps
                    .iter()
                    .flatten()
                    .try_for_each(|step| write!(f, "\n  {step}"))
            }
            Self::Unknown { unknown_rules } => write!(
                f,
                "not rated: no technique here knows {}",
                unknown_rules.join(", ")
            ),
            Self::Unrated { finding } => finding.fmt(f),
        }
    }
}
