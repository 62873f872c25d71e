//! `puzzle`: new puzzles with one solution.

use std::fmt;
use std::ops::RangeInclusive;

use puzzle_core::Result;
use puzzle_core::cli::{self, Output, Run, Seed, Status};
use puzzle_core::search::Outcome;
use serde::Serialize;
use sudoku_gen::generate::{Symmetry, Unmet};
use sudoku_gen::rate::{Difficulty, Rated, Rating, Technique};
use sudoku_gen::{BoxShape, Grid, Puzzle, Variant};

use super::order::{self, Closest, Order};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudoku-gen puzzle -n 10 --symmetry half-turn --difficulty hard
  sudoku-gen puzzle -n 20 --technique swordfish --clues 24-28 --csv
  sudoku-gen puzzle --pattern heart.txt
  sudoku-gen puzzle --variant jigsaw,x
  sudoku-gen puzzle --box 4x4 --clues 120")]
pub struct Args {
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    order: Order,
    /// The difficulty, as `rate` gives it
    #[arg(long, value_enum, ignore_case = true)]
    difficulty: Option<Difficulty>,
    /// A rating or a range of them, such as 3.2 or 4.5-6
    #[arg(long, value_name = "RANGE", value_parser = order::range::<Rating>, conflicts_with = "difficulty")]
    rating: Option<RangeInclusive<Rating>>,
    /// The puzzle needs this technique and nothing harder; the name is as `rate` prints it
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    output: Output,
    /// Give each puzzle's solution, rating, technique and number of clues too, as CSV or in --json
    #[arg(long, visible_alias = "csv", help_heading = "Output")]
    records: bool,
}

const COLUMNS: &str = "puzzle,solution,rating,difficulty,technique,clues";

/// No field can hold a comma or a quote, so the CSV needs no quoting.
#[derive(Serialize)]
#[serde(untagged)]
enum Line {
    Bare(Puzzle),
    Record {
        puzzle: Puzzle,
        solution: Grid,
        rating: Rating,
        above: bool,
        difficulty: Difficulty,
        technique: &'static str,
        clues: usize,
    },
}

impl Line {
    fn new(puzzle: Puzzle, rated: Option<Rated>) -> Self {
        let Some(rated) = rated else {
            return Self::Bare(puzzle);
        };
        Self::Record {
            clues: puzzle.grid().clues(),
            puzzle,
            solution: rated.solution,
            rating: rated.rating,
            above: rated.is_above,
            difficulty: rated.rating.difficulty(),
            technique: rated.technique,
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bare(puzzle) => writeln!(f, "{puzzle}"),
            Self::Record {
                puzzle,
                solution,
                rating,
                above,
                difficulty,
                technique,
                clues,
            } => {
                let above = if *above { "above " } else { "" };
                writeln!(
                    f,
                    "{puzzle},{solution},{above}{rating},{difficulty},{technique},{clues}"
                )
            }
        }
    }
}

#[derive(Serialize)]
struct Fields {
    r#box: BoxShape,
    symmetry: Symmetry,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variants: Vec<Variant>,
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    closest: Option<Closest>,
}

pub fn run(args: Args) -> Result<Status> {
    let mut request = args.order.request(Symmetry::None)?;
    request.technique = args.technique;
    if let Some(ratings) = args.rating.or(args.difficulty.map(Difficulty::ratings)) {
        request.ratings = ratings;
    }
    let generator = args.order.generator(request.clone())?;
    let (seed, runner) = (args.seed.get(), args.run.runner());
    if args.records && !args.output.is_json() {
        cli::write_to("-", |out| writeln!(out, "{COLUMNS}"))?;
    }
    let mut list = args.output.list("puzzles");
    let print = |puzzle, rated| list.offer(&Line::new(puzzle, rated));
    let Outcome {
        value: unmet,
        ending,
    } = generator.make_many(seed, 0..args.count, args.records, &runner, print);
    let has_grids = unmet != Some(Unmet::NoGrid);
    let fields = Fields {
        r#box: request.shape,
        symmetry: request.symmetry,
        variants: request.variants,
        seed,
        closest: unmet.and_then(|unmet| order::explain(unmet, &generator, &ending)),
    };
    list.finish_lines(&fields, &ending)?;
    Ok(Status::of(&ending, has_grids))
}
