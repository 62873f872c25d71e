//! `polycube disassemble`.

use std::path::{Path, PathBuf};
use std::{fmt, iter};

use clap::value_parser;
use itertools::Itertools;
use polycube::assemblies::{
    Dismantled, Findings, ONLY_SLIDING, Survey, can_slide, describe, labels, splits,
};
use polycube::disassembly::Direction;
use polycube::render::Layers;
use polycube::xmpuzzle::{self, Solved};
use polycube::{Puzzle, Solver, check};
use puzzle_core::cli::{self, Extent, LongRun, Output, Status, write_to};
use puzzle_core::grid::Cell;
use puzzle_core::search::{Outcome, Stop};
use puzzle_core::{Error, Result, counted};
use serde::{Serialize, Serializer};

use super::sliding_args::SlidingArgs;

/// The rows of the table of levels, in text.
const LEVELS_SHOWN: usize = 20;

/// Find the assemblies that can be taken apart by sliding, and their levels
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polycube disassemble burr.xmpuzzle --moves
  polycube disassemble soma --output soma-solved.xmpuzzle")]
pub struct Args {
    #[command(flatten)]
    sliding: SlidingArgs,

    /// Stop after N solutions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), help_heading = "Search")]
    #[arg(conflicts_with_all = ["shard", "checkpoint"])]
    limit: Option<u64>,

    #[command(flatten)]
    run: LongRun,

    /// List the moves of the solutions, the hardest first
    #[arg(long, help_heading = "Output")]
    moves: bool,

    /// Write the puzzle with its solutions and their moves as an .xmpuzzle
    #[arg(short, long = "output", value_name = "FILE", help_heading = "Output")]
    output_path: Option<PathBuf>,

    /// How many of the hardest solutions --moves and --output hold
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..), help_heading = "Output")]
    keep: u32,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let task = self.sliding.load()?;
        can_slide(&task.puzzle)?;
        let path = self.output_path.as_deref();
        let to_stdout = path == Some(Path::new("-"));
        if to_stdout && (self.moves || self.output.is_json()) {
            return Err(Error::new(
                "--output - leaves no room for --moves or --json",
            ));
        }
        if let Some(path) = path {
            let ending = path.extension();
            if ending.is_some_and(|ending| !ending.eq_ignore_ascii_case("xmpuzzle")) {
                return Err(Error::new("--output writes a BurrTools file")
                    .with_help("end its name in .xmpuzzle; --moves prints the moves as text"));
            }
            // A puzzle that BurrTools cannot state is refused now, not after the search.
            xmpuzzle::to_xml(&task.puzzle, None)?;
        }
        let keep = if self.moves || path.is_some() {
            self.keep as usize
        } else {
            0
        };
        let survey = Survey::new(&task.puzzle).with_memory(task.memory);
        let survey = survey.keeping(keep).with_limit(self.limit);
        let (outcome, reason) = match &task.saved {
            Some(saved) => (survey.run_on(saved.clone(), &self.run.runner())?, None),
            None => {
                let solver = Solver::new(&task.puzzle)?;
                let reason = solver.obstacle().map(ToString::to_string);
                (survey.run_with(&solver, &self.run.runner())?, reason)
            }
        };
        let (found, ending) = (&outcome.value, &outcome.ending);
        for kept in found.hardest() {
            check::packing(&task.puzzle, kept.packing())?;
        }
        let saved = task.saved.is_some();
        let report = Report {
            reason,
            puzzle: Some(&task.puzzle),
            ..Report::new(found, self.moves, saved)
        };
        // The report comes first, so that a path that cannot be written does not lose the answer.
        let reported = match to_stdout {
            true => Ok(()),
            false => self.output.print(&report, ending),
        };
        if let Some(path) = path {
            let is_all = ending.is_complete() && ending.shard().is_none() && !saved;
            let totals = is_all.then_some((found.assemblies(), found.solutions()));
            let solutions = found
                .hardest()
                .map(|kept| (kept.packing(), splits(kept.plan())))
                .collect_vec();
            let xml = xmpuzzle::to_xml(
                &task.puzzle,
                Some(Solved {
                    solutions: &solutions,
                    totals,
                    tried: ONLY_SLIDING,
                }),
            )?;
            let bytes = if to_stdout {
                xml.into_bytes()
            } else {
                xmpuzzle::gzip(&xml)
            };
            write_to(path, |out| out.write_all(&bytes))?;
        }
        reported.map(|()| Status::of(ending, found.solutions() > 0))
    }
}

/// Reports the sum of some shards, with whatever moves they kept.
pub fn report_merged(merged: Outcome<Findings>, output: &Output) -> Result<Status> {
    let (found, ending) = (&merged.value, merged.ending.or(merged.value.stop()));
    output.print(
        &Report::new(found, found.hardest().len() > 0, false),
        &ending,
    )?;
    Ok(Status::of(&ending, found.solutions() > 0))
}

#[derive(Serialize)]
struct Report<'a> {
    /// The kind of move that was tried.
    tried: &'static str,
    assemblies: u64,
    solutions: u64,
    unknown: u64,
    #[serde(serialize_with = "one_for_each_solution")]
    levels: Vec<(&'a str, u64)>,
    /// The largest first number of a level.
    max_level: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    saved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    sequences: Option<Vec<Sequence<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip)]
    found: &'a Findings,
    /// For drawing the solutions. Merged shards do not have it.
    #[serde(skip)]
    puzzle: Option<&'a Puzzle>,
}

/// A solution. Moves number its pieces from 1.
#[derive(Serialize)]
struct Sequence<'a> {
    level: String,
    pieces: Vec<Placed<'a>>,
    moves: Vec<Step>,
}

#[derive(Serialize)]
struct Placed<'a> {
    name: String,
    cells: &'a [Cell],
}

#[derive(Serialize)]
struct Step {
    pieces: Vec<usize>,
    direction: Direction,
    distance: Option<u32>,
    /// The pieces that are still together with those that move, these included.
    part: Vec<usize>,
    text: String,
}

fn one_for_each_solution<S: Serializer>(
    levels: &[(&str, u64)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(
        levels
            .iter()
            .flat_map(|&(level, count)| iter::repeat_n(level, count as usize)),
    )
}

impl<'a> Report<'a> {
    fn new(found: &'a Findings, moves: bool, saved: bool) -> Self {
        let levels = found.levels();
        Self {
            tried: "sliding",
            assemblies: found.assemblies(),
            solutions: found.solutions(),
            unknown: found.unknown(),
            max_level: levels
                .first()
                .and_then(|(level, _)| level.split('.').next()?.parse().ok()),
            levels,
            saved,
            sequences: moves.then(|| {
                found
                    .hardest()
                    .map(|kept| Sequence::new(found.names(), kept))
                    .collect()
            }),
            reason: None,
            found,
            puzzle: None,
        }
    }
}

impl<'a> Sequence<'a> {
    fn new(names: &[String], solution: &'a Dismantled) -> Self {
        let labels = labels(names, solution.packing());
        let from_one =
            |pieces: &[usize]| pieces.iter().map(|piece| piece.saturating_add(1)).collect();
        let mut moves = Vec::new();
        for stage in solution.plan().stages() {
            moves.extend(stage.moves.iter().map(|slide| Step {
                pieces: from_one(&slide.pieces),
                direction: slide.direction,
                distance: slide.distance,
                part: from_one(&stage.pieces),
                text: describe(slide, &labels),
            }));
        }
        let placed = labels.into_iter().zip(solution.packing().placements());
        Self {
            level: solution.plan().level(),
            pieces: placed
                .map(|(name, placed)| Placed {
                    name,
                    cells: &placed.cells,
                })
                .collect(),
            moves,
        }
    }
}

impl cli::Report for Report<'_> {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let sequences = self.sequences.iter().flatten().zip(self.found.hardest());
        for (number, (sequence, kept)) in (1..).zip(sequences) {
            let moves = counted(sequence.moves.len() as u64, "move", "moves");
            writeln!(f, "Solution {number}: level {}, {moves}", sequence.level)?;
            if let Some(puzzle) = self.puzzle {
                write!(f, "{}", Layers::new(puzzle, kept.packing()))?;
            }
            for (number, step) in (1..).zip(&sequence.moves) {
                writeln!(f, "{number:4}. {}", step.text)?;
            }
            writeln!(f)?;
        }
        let assemblies = match self.saved {
            true => extent.counted(self.assemblies, "saved assembly", "saved assemblies"),
            false => extent.counted(self.assemblies, "assembly", "assemblies"),
        };
        write!(
            f,
            "{assemblies}, {}",
            extent.counted(self.solutions, "solution", "solutions")
        )?;
        if self.unknown > 0 {
            write!(f, ", {}", counted(self.unknown, "unknown", "unknown"))?;
        }
        writeln!(f)?;
        if let Some(reason) = &self.reason {
            writeln!(f, "No solution: {reason}.")?;
        }
        let (shown, rest) = self.levels.split_at(self.levels.len().min(LEVELS_SHOWN));
        let width = shown
            .iter()
            .map(|(level, _)| level.len())
            .max()
            .unwrap_or(0);
        for &(level, count) in shown {
            writeln!(
                f,
                "  level {level:width$}  {}",
                extent.counted(count, "solution", "solutions")
            )?;
        }
        if !rest.is_empty() {
            writeln!(
                f,
                "  and {}; --json has them all",
                counted(rest.len() as u64, "lower level", "lower levels")
            )?;
        }
        let kept = self.found.hardest().len() as u64;
        if (1..self.solutions).contains(&kept) {
            writeln!(
                f,
                "The moves are those of the hardest {kept}; --keep changes that."
            )?;
        }
        if self.found.stop() == Some(Stop::MemoryLimit) {
            writeln!(f, "A larger --memory may decide the unknown assemblies.")?;
        }
        writeln!(f, "{ONLY_SLIDING}")
    }
}
