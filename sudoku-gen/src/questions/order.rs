//! What `puzzle` and `book` share: the kind of puzzle to make, and what to say if none turns up.

use std::convert::Infallible;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::str::FromStr;

use puzzle_core::question::{Asker, Extent, Input};
use puzzle_core::search::{Ending, Runner, Stop};
use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize};
use sudoku_board::Puzzle;
use sudoku_generator::{Generator, Pattern, Request, Symmetry, Unmet};
use sudoku_rating::{Difficulty, Ladder, Rater, Rating, Reach, unknown_rules};
use sudoku_solver::Prover;

use super::flags::{NewRules, Size};

/// The solutions and the nodes spent on describing the closest puzzle, since time is already up.
const GRACE: u64 = 100_000;
/// A 25×25 pattern as a spreadsheet takes under 2,000 bytes, and the rest is for comments.
const LARGEST_PATTERN: u64 = 1 << 16;

#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Order {
    #[command(flatten)]
    #[serde(flatten)]
    size: Size,
    #[command(flatten)]
    #[serde(flatten)]
    rules: NewRules,
    /// The symmetry of the clues and the cages [default: none; half-turn in a book]
    #[arg(long, value_enum, ignore_case = true)]
    symmetry: Option<Symmetry>,
    /// This many clues, or a range such as 24-28 [default: as few as will do; 32-38 if easy]
    #[arg(long, value_name = "RANGE")]
    clues: Option<Span>,
    /// Clues in just these cells: a grid with x for a clue and . for a blank
    #[arg(long, value_name = "FILE")]
    pattern: Option<Input>,
    /// No single clue can go, whatever the symmetry and the number of clues
    #[arg(long)]
    #[serde(default)]
    minimal: bool,
    /// Give up on a puzzle after the work of about this long [default: 10; 60 above 9×9]
    #[arg(long, value_name = "SECONDS", help_heading = "Search")]
    patience: Option<NonZeroU32>,
}

/// One number, or two with a dash between them.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Span {
    Text(String),
    Number(serde_json::Number),
}

impl FromStr for Span {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::Text(text.into()))
    }
}

impl Span {
    pub fn range<T: FromStr<Err: ToString>>(&self, name: &str) -> Result<RangeInclusive<T>> {
        let text = match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
        };
        let (low, high) = text.split_once(['-', '–', '−']).unwrap_or((&text, &text));
        let refusal = |why: T::Err| {
            Error::new(format!(
                "{text:?} is no range of {name}: {}",
                why.to_string()
            ))
        };
        Ok(low.trim().parse().map_err(refusal)?..=high.trim().parse().map_err(refusal)?)
    }
}

impl Order {
    pub fn request(&self, usual: Symmetry) -> Result<Request> {
        let mut request = Request::new(self.size.shape);
        let clues = self
            .clues
            .as_ref()
            .map(|it| it.range::<usize>("clues"))
            .transpose()?;
        (request.clues, request.most_clues) = clues.map(RangeInclusive::into_inner).unzip();
        request.strictly_minimal = self.minimal;
        (request.variants, request.regions) = (self.rules.variants(), self.rules.regions.clone());
        match &self.pattern {
            Some(_) if self.symmetry.is_some() || self.clues.is_some() => {
                return Err(Error::new(
                    "a pattern takes the place of a symmetry and a number of clues",
                ));
            }
            Some(file) => {
                request.pattern = Some(Pattern::parse(
                    &file.read_at_most(LARGEST_PATTERN)?,
                    request.shape,
                )?)
            }
            None if request.asymmetric_variant().is_some() => {
                request.symmetry = self.symmetry.unwrap_or_default()
            }
            None => request.symmetry = self.symmetry.unwrap_or(usual),
        }
        Ok(request)
    }

    pub fn generator(&self, request: Request) -> Result<Generator> {
        let mut generator = Generator::new(request)?;
        generator.patience = self.patience.map_or(generator.patience, u32::from);
        Ok(generator)
    }
}

/// The puzzle that came closest to an order.
#[derive(Serialize)]
pub struct Closest {
    puzzle: Puzzle,
    description: String,
}

/// Says why an order was not met, and gives what came closest.
pub fn explain(
    unmet: Unmet,
    generator: &Generator,
    ending: &Ending,
    asker: &mut Asker,
) -> Option<Closest> {
    let closest = match unmet {
        Unmet::NotFound(closest) => closest,
        Unmet::NoGrid => {
            asker.inform("No grid obeys these rules.");
            return None;
        }
        Unmet::OnlyRepeats => {
            asker.inform("Only puzzles that were made before turn up: ask for fewer.");
            return None;
        }
    };
    if ending.stop() == Some(Stop::Patience) {
        let seconds = generator.patience;
        let cause = format!(
            "found no such puzzle in the work of {seconds} s: they are rare, or there are none"
        );
        asker.warn(&Error::new(cause).with_help("loosen the order, or raise --patience"));
    }
    let puzzle = closest?;
    let description = format!("{} clues, {}", puzzle.grid.clues(), describe(&puzzle));
    asker.inform(format_args!("Closest: {description}\n{puzzle}"));
    Some(Closest {
        puzzle,
        description,
    })
}

fn describe(puzzle: &Puzzle) -> String {
    let runner = Runner::alone();
    match Prover::new(puzzle, GRACE, &runner).count(&puzzle.grid, None, GRACE) {
        Ok(1) if unknown_rules(puzzle.rules()).is_empty() => {
            let hard = *Difficulty::Hard.ratings().end();
            let reach = Reach::new(Ladder::of(puzzle.rules()), Rating::MIN, hard, None);
            match Rater::new().grade(puzzle, reach, &runner) {
                grade if grade.open.is_empty() => {
                    format!("rated {} ({})", grade.rating, grade.technique)
                }
                _ => format!("rated above {hard}"),
            }
        }
        Ok(count) => Extent::of(&(count == GRACE).then_some(Stop::Limit).into()).counted(
            count,
            "solution",
            "solutions",
        ),
        Err(_) => "not counted".into(),
    }
}
