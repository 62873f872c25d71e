//! `design`.

use std::path::PathBuf;

use clap::value_parser;

use puzzle_core::question::{Asker, Effort, Input, Question, Seed};
use puzzle_core::search::Outcome;
use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize};

use super::design_report::{Summary, report};
use super::{PuzzleFile, make_folder};
use crate::design::{Brief, Demands, MAX_KEPT};
use crate::{Mark, Shape, text};

/// Go through every set of pieces of given sizes, and choose the good ones
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  polycube design --sizes 2,3,4,5,6,7 --box 3x3x3 --flat
  polycube design --sizes 6,7,7,7 --box 3x3x3 --interlocking --limit 50 --output found")]
pub struct Design {
    /// The number of cells in each piece
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', required = true)]
    sizes: Vec<usize>,

    /// The target, as a box such as 3x3x3
    #[arg(
        id = "box",
        long = "box",
        value_name = "XxYxZ",
        required_unless_present = "target"
    )]
    #[serde(rename = "box")]
    sides: Option<String>,

    /// The target of this built-in puzzle or file
    #[arg(long, value_name = "PUZZLE", conflicts_with = "box")]
    target: Option<Input>,

    /// Which problem of that file, from 1
    #[arg(long, value_name = "N", conflicts_with = "box")]
    problem: Option<usize>,

    /// Let any cell of the target stay empty
    #[arg(long)]
    #[serde(default)]
    holes: bool,

    /// Only pieces that are one cell thick
    #[arg(long)]
    #[serde(default)]
    flat: bool,

    /// Only sets with no shape twice
    #[arg(long)]
    #[serde(default)]
    different: bool,

    /// Choose the sets with at most N distinct packings, or `any` number [default: 1]
    #[arg(long, value_name = "N", help_heading = "Choosing")]
    solutions: Option<Solutions>,

    /// Choose only sets with a packing that comes apart by sliding
    #[arg(long, help_heading = "Choosing")]
    #[serde(default)]
    buildable: bool,

    /// As --buildable, where at most one key piece can be pulled straight out
    #[arg(long, help_heading = "Choosing")]
    #[serde(default)]
    interlocking: bool,

    /// As --buildable, with at least N moves to the first split
    #[arg(long, value_name = "N", help_heading = "Choosing")]
    level: Option<usize>,

    /// Check N random verdicts with the ordinary solver
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_KEPT as i64), help_heading = "Search")]
    check: Option<u32>,

    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,

    /// Show or write the first N chosen sets [default: 1, or all with --output]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=MAX_KEPT as i64), help_heading = "Output")]
    limit: Option<u32>,

    /// Show or write all the chosen sets, up to 100,000
    #[arg(long, help_heading = "Output")]
    #[serde(default)]
    all: bool,

    /// Write the sets as puzzle files into this folder, instead of showing them
    #[arg(short, long, value_name = "DIR", help_heading = "Output")]
    output: Option<PathBuf>,
}

/// A number, or the text of one, or `any`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
enum Solutions {
    Number(u64),
    Word(String),
}

impl From<String> for Solutions {
    fn from(word: String) -> Self {
        Self::Word(word)
    }
}

impl Solutions {
    fn most(&self) -> Result<Option<u64>> {
        let most = match self {
            Self::Word(word) if word == "any" => return Ok(None),
            Self::Word(word) => word.parse().ok(),
            Self::Number(most) => Some(*most),
        };
        let refusal = || Error::new("`solutions` is a number from 1, or `any`");
        most.filter(|&most| most > 0).map(Some).ok_or_else(refusal)
    }
}

impl Question for Design {
    type Report = Summary;
    const EFFORT: Effort = Effort::Job;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Summary>> {
        let target = match (self.target, self.sides) {
            (Some(puzzle), None) => {
                let problem = self.problem;
                let puzzle = PuzzleFile { puzzle, problem }.load_solid(asker)?;
                let empty = self
                    .sizes
                    .iter()
                    .fold(puzzle.target().len(), |left, &it| left.saturating_sub(it));
                if let Some(most) = puzzle
                    .max_holes()
                    .filter(|&most| empty > most && !self.holes)
                {
                    let message = format!(
                        "the sizes leave {empty} cells empty, but the target allows {most}"
                    );
                    return Err(Error::new(message).with_help("--holes lets any cell stay empty"));
                }
                puzzle.target().clone()
            }
            (None, Some(sides)) => Shape::cuboid(text::parse_box(&sides)?),
            _ => return Err(Error::new("give either a box or a target")),
        };
        let target = target.remarked(|mark| Mark::new(0, mark.optional || self.holes));
        let demands = Demands::new()
            .with_interlocking(self.interlocking)
            .with_level(self.level.unwrap_or(0));
        let keep = if self.all || self.output.is_some() {
            MAX_KEPT
        } else {
            1
        };
        let mut brief = Brief::new(target, self.sizes)
            .with_flat(self.flat)
            .with_different(self.different)
            .with_most_solutions(self.solutions.map_or(Ok(Some(1)), |it| it.most())?)
            .with_demands(
                (self.buildable || self.interlocking || self.level.is_some()).then_some(demands),
            )
            .with_keep(self.limit.map_or(keep, |limit| limit as usize));
        if let Some(sets) = self.check {
            brief = brief.with_check(sets as usize, asker.seed(&self.seed));
        }
        // A folder that cannot be made should not cost a long search.
        self.output.as_deref().map(make_folder).transpose()?;
        let census = brief.run_after_set_up(|| asker.runner())?;
        report(census, self.output, asker)
    }
}
