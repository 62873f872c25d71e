//! `puzzle`: new puzzles with one solution.

use std::collections::HashSet;
use std::fmt;

use puzzle_core::question::{Asker, Entry, Extent, Question, Report, Seed};
use puzzle_core::search::Outcome;
use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize, Serializer};
use sudoku_board::{BoxShape, Grid, Puzzle, Variant, check, draw};
use sudoku_generator::{Made, Series, Symmetry, Unmet};
use sudoku_rating::{Difficulty, Rated, Rating};

use super::order::{self, Closest, Order, Span};

#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  sudoku-gen puzzle -n 10 --symmetry half-turn --difficulty hard
  sudoku-gen puzzle -n 20 --technique swordfish --clues 24-28 --csv
  sudoku-gen puzzle --pattern heart.txt
  sudoku-gen puzzle --variant jigsaw,x
  sudoku-gen puzzle --variant thermo | sudoku-gen convert - --to sudokupad
  sudoku-gen puzzle --box 4x4 --clues 120")]
pub struct Make {
    /// How many puzzles [default: 1]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u64>,
    #[command(flatten)]
    #[serde(flatten)]
    order: Order,
    /// The difficulty, as `rate` gives it
    #[arg(long, value_enum, ignore_case = true)]
    difficulty: Option<Difficulty>,
    /// A rating or a range of them, such as 3.2 or 4.5-6
    #[arg(long, value_name = "RANGE")]
    rating: Option<Span>,
    /// The puzzle needs this technique and nothing harder; the name is as `rate` prints it
    #[arg(long, value_name = "NAME")]
    technique: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
    /// Give each puzzle's solution, rating, technique and number of clues too, as CSV or in --json
    #[arg(long, visible_alias = "csv", help_heading = "Output")]
    #[serde(default)]
    records: bool,
}

const COLUMNS: &str = "puzzle,solution,rating,difficulty,technique,clues";

struct Line {
    made: Made,
    rated: Option<Rated>,
    is_record: bool,
    is_first: bool,
}

/// A variant that no technique knows has no rating.
#[derive(Serialize)]
struct Record<'a> {
    puzzle: &'a Puzzle,
    solution: &'a Grid,
    rating: Option<Rating>,
    above: bool,
    difficulty: Option<Difficulty>,
    technique: Option<&'static str>,
    clues: usize,
}

impl Entry for Line {
    fn check(&self) -> Result<()> {
        Ok(check::puzzle_solution(
            &self.made.puzzle,
            &self.made.solution,
        )?)
    }

    fn picture(&self) -> Option<String> {
        Some(super::each::svg(&draw::question(&self.made.puzzle, None)))
    }
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Made { puzzle, solution }, rated) = (&self.made, self.rated.as_ref());
        if !self.is_record {
            return puzzle.serialize(serializer);
        }
        let record = Record {
            puzzle,
            solution,
            rating: rated.map(|it| it.rating),
            above: rated.is_some_and(|it| it.is_above),
            difficulty: rated.map(|it| it.rating.difficulty()),
            technique: rated.map(|it| it.technique),
            clues: puzzle.grid.clues(),
        };
        record.serialize(serializer)
    }
}

/// No field can hold a comma or a quote, so the CSV needs no quoting.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Made { puzzle, solution } = &self.made;
        if !self.is_record {
            return writeln!(f, "{puzzle}");
        } else if self.is_first {
            writeln!(f, "{COLUMNS}")?;
        }
        let rated = self.rated.as_ref().map(|it| {
            format!(
                "{},{},{}",
                it.figure(),
                it.rating.difficulty(),
                it.technique
            )
        });
        let (rated, clues) = (rated.as_deref().unwrap_or(",,"), puzzle.grid.clues());
        writeln!(f, "{puzzle},{solution},{rated},{clues}")
    }
}

#[derive(Serialize)]
pub struct Fields {
    r#box: BoxShape,
    symmetry: Symmetry,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variants: Vec<Variant>,
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    closest: Option<Closest>,
    #[serde(skip)]
    has_grids: bool,
}

impl Report for Fields {
    fn text(&self, _: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        Ok(())
    }

    fn is_found(&self) -> bool {
        self.has_grids
    }
}

impl Question for Make {
    type Report = Fields;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Fields>> {
        let mut request = self.order.request(Symmetry::None)?;
        request.technique = self
            .technique
            .map(|it| it.parse())
            .transpose()
            .map_err(|why: String| Error::new(why))?;
        request.ratings = match (self.rating, self.difficulty) {
            (Some(_), Some(_)) => {
                return Err(Error::new("give a rating or a difficulty, not both"));
            }
            (Some(span), None) => span.range("ratings")?,
            (None, grade) => grade.map_or(request.ratings, Difficulty::ratings),
        };
        let generator = self.order.generator(request.clone())?;
        let series = Series {
            seed: asker.seed(&self.seed),
            first: 0,
            count: self.count.unwrap_or(1),
            are_rated: self.records,
            spare: 0,
        };
        asker.list_data("puzzles", None);
        // Only small grids have so few puzzles that one can come twice.
        let (may_repeat, mut seen) = (request.shape.side() < 8, HashSet::new());
        let Outcome {
            value: unmet,
            ending,
        } = generator.make_many(series, &asker.runner(), &mut |made, rated| {
            if may_repeat && !seen.insert(made.puzzle.to_string()) {
                return std::ops::ControlFlow::Continue(false);
            }
            let line = Line {
                made,
                rated,
                is_record: self.records,
                is_first: asker.entries() == 0,
            };
            asker.offer(&line).map_continue(|()| true)
        });
        let fields = Fields {
            r#box: request.shape,
            symmetry: request.symmetry,
            variants: request.variants,
            seed: series.seed,
            has_grids: unmet != Some(Unmet::NoGrid),
            closest: unmet.and_then(|unmet| order::explain(unmet, &generator, &ending, asker)),
        };
        Ok(Outcome::new(fields, ending))
    }
}
