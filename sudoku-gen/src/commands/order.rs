//! What `puzzle` and `book` share: the kind of puzzle to make, and what to say if none turns up.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use puzzle_core::input::Source;
use puzzle_core::search::{Ending, Runner, Stop};
use puzzle_core::{Error, Result, cli};
use serde::Serialize;
use sudoku_gen::Puzzle;
use sudoku_gen::generate::{Generator, Pattern, Request, Symmetry, Unmet};
use sudoku_gen::rate::Rater;
use sudoku_gen::solve::{Solver, Verdict};

use super::{BoxFlag, Rules};

/// How long the closest puzzle may take to describe, since the user's time is already up.
const GRACE: Duration = Duration::from_millis(500);
/// A 25×25 pattern as a spreadsheet takes under 2,000 bytes, and the rest is for comments.
const LARGEST_PATTERN: u64 = 1 << 16;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Order {
    #[command(flatten)]
    size: BoxFlag,
    #[command(flatten)]
    rules: Rules,
    /// The symmetry of the pattern of clues [default: none; half-turn in a book]
    #[arg(long, value_enum, ignore_case = true)]
    symmetry: Option<Symmetry>,
    /// This many clues, or a range such as 24-28 [default: remove clues until no more can go]
    #[arg(long, value_name = "RANGE", value_parser = range::<usize>)]
    clues: Option<RangeInclusive<usize>>,
    /// Clues in just these cells: a grid with x for a clue and . for a blank
    #[arg(long, value_name = "FILE", conflicts_with_all = ["symmetry", "clues"])]
    pattern: Option<PathBuf>,
    /// No single clue can go, whatever the symmetry and the number of clues
    #[arg(long)]
    minimal: bool,
    /// Give up on a puzzle after this long [default: 10; 60 above 9×9]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Search")]
    patience: Option<u32>,
}

/// One value, or two with a dash between them.
pub fn range<T: FromStr<Err: ToString>>(text: &str) -> Result<RangeInclusive<T>, String> {
    let (low, high) = text.split_once(['-', '–', '−']).unwrap_or((text, text));
    let parse = |end: &str| end.trim().parse().map_err(|why: T::Err| why.to_string());
    Ok(parse(low)?..=parse(high)?)
}

impl Order {
    pub fn request(&self, usual: Symmetry) -> Result<Request> {
        let mut request = Request::new(self.size.shape);
        request.clues = self.clues.as_ref().map(|clues| *clues.start());
        request.most_clues = self.clues.as_ref().map(|clues| *clues.end());
        request.strictly_minimal = self.minimal;
        (request.variants, request.regions) = (self.rules.variants(), self.rules.regions.clone());
        if let Some(path) = &self.pattern {
            let source = Source::read_at_most(path, LARGEST_PATTERN)?;
            request.pattern = Some(Pattern::parse(&source, request.shape)?);
        } else {
            request.symmetry = self.symmetry.unwrap_or(usual);
        }
        Ok(request)
    }

    pub fn generator(&self, request: Request) -> Result<Generator> {
        let generator = Generator::new(request)?;
        Ok(match self.patience {
            Some(seconds) => generator.with_patience(Duration::from_secs(seconds.into())),
            None => generator,
        })
    }
}

/// The puzzle that came closest to an order.
#[derive(Serialize)]
pub struct Closest {
    puzzle: Puzzle,
    description: String,
}

/// Says why an order was not met, and gives what came closest.
pub fn explain(unmet: Unmet, generator: &Generator, ending: &Ending) -> Option<Closest> {
    let Unmet::NotFound(closest) = unmet else {
        cli::inform("No grid obeys these rules.");
        return None;
    };
    if ending.stop() == Some(Stop::Patience) {
        let seconds = generator.patience().as_secs();
        let cause =
            format!("found no such puzzle in {seconds} s: they are rare, or there are none");
        cli::warn(&Error::new(cause).with_help("loosen the order, or raise --patience"));
    }
    let puzzle = closest?;
    let runner = Runner::new().with_threads(1).with_time_limit(GRACE);
    let verdict = match Rater::new().rate_puzzle(&puzzle, &runner) {
        Ok(rated) => format!("rated {} ({})", rated.figure(), rated.technique),
        Err(Verdict::Unknown) => "not rated".into(),
        Err(_) => {
            let count = Solver::new().count_puzzle(&puzzle, None, &runner);
            cli::Extent::of(&count.ending).counted(count.value, "solution", "solutions")
        }
    };
    let description = format!("{} clues, {verdict}", puzzle.grid().clues());
    cli::inform(format_args!("Closest: {description}\n{puzzle}"));
    Some(Closest {
        puzzle,
        description,
    })
}
