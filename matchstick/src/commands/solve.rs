//! `solve`: the least removal, or all of them.

use std::{fmt, path::PathBuf};

use matchstick::{Answer, Match, Puzzle, check};
use puzzle_core::{
    Error, Result,
    cli::{self, Extent, Listing, Output, Run, Status, questions::Load},
    question::least::Flags,
    search::{Ending, Runner},
};
use serde::Serialize;

use super::{
    puzzle::{Terms, targets},
    removal::{Files, Removal},
};

/// Find the fewest matches to remove, and prove it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  matchstick solve --grid triangle --size 6 --spoil quadrilaterals
  matchstick solve --figure star.txt --spoil triangles,rhombi --svg star.svg")]
#[command(mut_arg("keep", |argument| argument.visible_alias("without")))]
pub struct Solve {
    #[command(flatten)]
    puzzle: Terms,

    /// List only one of the removals that are turns or reflections of each other; alone, it implies --all
    #[arg(long)]
    distinct: bool,

    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    search: Flags,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    printing: Output,
    #[command(flatten)]
    files: Files,

    /// Write a proof for VeriPB, of the problem as `export --format opb` writes it
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    proof: Option<PathBuf>,
}

/// The report when a shape has only matches that must stay.
#[derive(Serialize)]
struct Impossible {
    size: Option<usize>,
    removed: Option<Vec<Match>>,
    optimal: bool,
    survivor: String,
}

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "No solution: the {} has only matches that must stay.",
            self.survivor
        )
    }
}

/// The figures of an answer.
#[derive(Serialize)]
pub struct Bounds {
    pub matches: usize,
    pub shapes: usize,
    pub size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u64>,
    pub lower_bound: usize,
    pub optimal: bool,
    removed: Vec<Match>,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    bounds: Bounds,
    order: &'a [Match],
    /// How many least removals were listed, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    #[serde(skip)]
    puzzle: &'a Puzzle,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        let puzzle = self.puzzle.load()?;
        let mut removable = puzzle.figure().matches().to_vec();
        removable.retain(|stick| !puzzle.kept().contains(stick));
        if let Some(shape) = check::survivor(&puzzle, &removable) {
            let survivor = shape.to_string();
            self.printing.print_whole(&Impossible {
                size: None,
                removed: None,
                optimal: false,
                survivor,
            })?;
            return Ok(Status::of(&Ending::default(), false));
        }
        let runner = self.run.runner();
        let answer =
            puzzle.solve_to_file(&self.search.options(), &runner, self.proof.as_deref())?;
        let report = Report {
            bounds: Bounds::new(&puzzle, &answer),
            order: answer.order(),
            count: None,
            puzzle: &puzzle,
        };
        // A file that cannot be written must not cost a long proof its report.
        let saved = self.files.save(report.removal(), &report.caption());
        let wants_list = self.distinct || self.listing.is_given();
        let ending = if wants_list && answer.is_optimal() {
            self.list(report, &answer, &runner)?
        } else {
            if wants_list {
                cli::warn(&Error::new(
                    "the least removals are not listed, since their size is not proved",
                ));
            }
            self.printing.print(&report, &answer.ending())?;
            answer.ending()
        };
        saved.map(|()| Status::of(&ending, true))
    }

    fn list(&self, mut report: Report, answer: &Answer, runner: &Runner) -> Result<Ending> {
        let puzzle = report.puzzle;
        let limit = self.listing.limit().filter(|_| self.listing.is_given());
        let mut list = self.printing.list("solutions").at_most(limit);
        let options = self.search.options();
        let ending = puzzle.minima(answer, self.distinct, &options, runner, |removed| {
            let removed = &removed;
            list.offer(&Removal { removed, puzzle })
        })?;
        report.count = Some(list.entries());
        list.close(&report, &ending)?;
        Ok(ending)
    }
}

impl Bounds {
    pub fn new(puzzle: &Puzzle, answer: &Answer) -> Self {
        Self {
            matches: puzzle.figure().matches().len(),
            shapes: answer.shapes(),
            size: answer.removed().len(),
            cost: answer.cost(),
            lower_bound: answer.lower_bound(),
            optimal: answer.is_optimal(),
            removed: answer.removed().to_vec(),
        }
    }
}

impl Report<'_> {
    fn removal(&self) -> Removal<'_> {
        let (removed, puzzle) = (&self.bounds.removed, self.puzzle);
        Removal { removed, puzzle }
    }

    fn caption(&self) -> String {
        let (bounds, least) = (&self.bounds, self.bounds.lower_bound);
        let (matches, shapes, size) = (bounds.matches, bounds.shapes, bounds.size);
        let targets = targets(self.puzzle);
        if shapes == 0 {
            return format!("The figure has no {targets}: nothing need be removed.");
        }
        let proof = match (bounds.optimal, bounds.cost) {
            (true, Some(cost)) => format!("The cost of {cost} is proved least."),
            (false, Some(cost)) => {
                format!("The cost of {cost} is only an upper bound; the least is {least} or more.")
            }
            (true, None) => format!("{size} is proved least."),
            (false, None) => format!("{size} is only an upper bound; at least {least} are needed."),
        };
        format!("Removing {size} of {matches} matches spoils all {shapes} {targets}.\n{proof}")
    }
}

impl cli::Report for Report<'_> {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let caption = self.caption();
        match self.count {
            Some(count) if extent.is_whole() => {
                writeln!(f, "{caption}\nLeast removals listed: {count}")
            }
            Some(count) => writeln!(f, "{caption}\nLeast removals: {}", extent.figure(count)),
            None => writeln!(f, "{}{caption}", self.removal()),
        }
    }
}
