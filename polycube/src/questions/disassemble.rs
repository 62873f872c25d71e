//! `disassemble`.

use std::path::{Path, PathBuf};
use std::{fmt, iter};

use clap::value_parser;
use itertools::Itertools;
use puzzle_core::grid::{Cell, Grid};
use puzzle_core::question::{Asker, Effort, Extent, Question, Report};
use puzzle_core::search::{Outcome, Stop};
use puzzle_core::{Error, Result, counted};
use serde::{Deserialize, Serialize, Serializer};

use super::sliding::SlidingArgs;
use super::within;
use crate::assemblies::{
    Dismantled, Findings, Survey, can_slide, describe, labels, motions_tried, splits,
};
use crate::disassembly::{Motion, Play};
use crate::render::Layers;
use crate::xmpuzzle::{self, Solved};
use crate::{Puzzle, Solver, check};

/// The rows of the table of levels, in text.
const LEVELS_SHOWN: usize = 20;

/// Find the assemblies that can be taken apart, and their levels
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  polycube disassemble burr.xmpuzzle --moves
  polycube disassemble cube.txt --turns --moves
  polycube disassemble soma --output soma-solved.xmpuzzle")]
pub struct Disassemble {
    #[command(flatten)]
    #[serde(flatten)]
    sliding: SlidingArgs,

    /// Stop after N solutions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), help_heading = "Search")]
    #[arg(conflicts_with_all = ["shard", "checkpoint"])]
    limit: Option<u64>,

    /// List the moves of the solutions, the hardest first
    #[arg(long, help_heading = "Output")]
    #[serde(default)]
    moves: bool,

    /// Write the puzzle with its solutions and their moves as an .xmpuzzle
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// How many of the hardest solutions --moves and --output hold [default: 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = "Output")]
    keep: Option<u32>,
}

impl Question for Disassemble {
    type Report = Surveyed;
    const EFFORT: Effort = Effort::Job;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Surveyed>> {
        within("limit", self.limit, u64::MAX)?;
        within("keep", self.keep.map(u64::from), u32::MAX.into())?;
        let task = self.sliding.load(asker)?;
        can_slide(&task.puzzle)?;
        let path = self.output.as_deref();
        let to_stdout = path == Some(Path::new("-"));
        if to_stdout && !asker.takes_bytes() {
            return Err(Error::new("--output - leaves no room for --json"));
        }
        if let Some(path) = path {
            let ending = path.extension();
            if ending.is_some_and(|ending| !ending.eq_ignore_ascii_case("xmpuzzle")) {
                return Err(Error::new("--output writes a BurrTools file")
                    .with_help("end its name in .xmpuzzle; --moves prints the moves as text"));
            }
            if task.turns.is_some() || task.puzzle.grid() != Grid::Cubes {
                return Err(Error::new("--output stores only slides of cubes")
                    .with_help("--moves lists any moves, and `view` plays them"));
            }
            // A puzzle that BurrTools cannot state is refused now, not after the search.
            xmpuzzle::to_xml(&task.puzzle, None)?;
        }
        let keep = if self.moves || path.is_some() {
            self.keep.unwrap_or(1000) as usize
        } else {
            0
        };
        let survey = Survey::new(&task.puzzle).with_memory(task.memory);
        let survey = survey
            .with_turns(task.turns)
            .keeping(keep)
            .with_limit(self.limit);
        let (outcome, reason) = match &task.saved {
            Some(saved) => (survey.run_on(saved.clone(), &asker.runner())?, None),
            None => {
                let solver = Solver::for_listing(&task.puzzle, &asker.runner())?;
                let reason = solver.obstacle().map(ToString::to_string);
                (survey.run_with(&solver, &asker.runner())?, reason)
            }
        };
        let (found, ending) = (&outcome.value, &outcome.ending);
        for kept in found.hardest() {
            check::packing(&task.puzzle, kept.packing())?;
        }
        let saved = task.saved.is_some();
        if let Some(path) = path {
            let is_all = ending.is_complete() && ending.shard().is_none() && !saved;
            let totals = is_all.then_some((found.assemblies(), found.solutions()));
            let solutions = found
                .hardest()
                .filter_map(|kept| Some((kept.packing(), splits(kept.plan())?)))
                .collect_vec();
            let xml = xmpuzzle::to_xml(
                &task.puzzle,
                Some(Solved {
                    solutions: &solutions,
                    totals,
                    tried: &motions_tried(Grid::Cubes, None),
                }),
            )?;
            let bytes = if to_stdout {
                xml.into_bytes()
            } else {
                xmpuzzle::gzip(&xml)
            };
            asker.write(path, |out| out.write_all(&bytes))?;
        }
        Ok(outcome.map(|found| Surveyed {
            found,
            puzzle: Some(task.puzzle),
            moves: self.moves,
            saved,
            reason,
        }))
    }
}

/// What a survey found.
pub struct Surveyed {
    found: Findings,
    /// For drawing the solutions. Merged shards do not have it.
    puzzle: Option<Puzzle>,
    moves: bool,
    saved: bool,
    reason: Option<String>,
}

impl Surveyed {
    /// The sum of some shards, with whatever moves they kept.
    pub(super) fn merged(
        Outcome {
            value: found,
            ending,
        }: Outcome<Findings>,
    ) -> Outcome<Self> {
        let (ending, moves) = (ending.or(found.stop()), found.hardest().len() > 0);
        Outcome::new(
            Self {
                found,
                puzzle: None,
                moves,
                saved: false,
                reason: None,
            },
            ending,
        )
    }
}

impl Serialize for Surveyed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields::new(self).serialize(serializer)
    }
}

impl Report for Surveyed {
    fn is_found(&self) -> bool {
        self.found.solutions() > 0
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        Fields::new(self).text(f, extent)
    }
}

#[derive(Serialize)]
struct Fields<'a> {
    /// The kind of move that was tried.
    tried: &'static str,
    #[serde(flatten)]
    turning: Option<Turns>,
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
    #[serde(skip)]
    puzzle: Option<&'a Puzzle>,
}

#[derive(Serialize)]
struct Turns {
    play: Play,
    solutions_with_turns: u64,
    least_play: Option<Play>,
    least_play_proved: bool,
}

/// A solution. Moves number its pieces from 1.
#[derive(Serialize)]
struct Sequence<'a> {
    level: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    play: Option<Play>,
    #[serde(skip_serializing_if = "Option::is_none")]
    least_play: Option<Play>,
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
    #[serde(flatten)]
    motion: Motion,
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

impl<'a> Fields<'a> {
    fn new(report: &'a Surveyed) -> Self {
        let (found, moves, saved) = (&report.found, report.moves, report.saved);
        let levels = found.levels();
        Self {
            tried: found.turning().map_or("sliding", |_| "sliding and turning"),
            turning: found.turning().map(|turning| Turns {
                play: turning.play,
                solutions_with_turns: turning.solutions,
                least_play: turning.least_play,
                least_play_proved: !turning.is_bound,
            }),
            assemblies: found.assemblies(),
            solutions: found.solutions(),
            unknown: found.unknown(),
            max_level: found.max_level(),
            levels,
            saved,
            sequences: moves.then(|| {
                found
                    .hardest()
                    .map(|kept| Sequence::new(found.names(), kept))
                    .collect()
            }),
            reason: report.reason.clone(),
            found,
            puzzle: report.puzzle.as_ref(),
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
                motion: slide.motion.clone(),
                part: from_one(&stage.pieces),
                text: describe(slide, &labels),
            }));
        }
        let placed = labels.into_iter().zip(solution.packing().placements());
        Self {
            level: solution.plan().level(),
            play: solution.plan().play(),
            least_play: solution.least_play(),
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

impl Fields<'_> {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let sequences = self.sequences.iter().flatten().zip(self.found.hardest());
        for (number, (sequence, kept)) in (1..).zip(sequences) {
            let moves = counted(sequence.moves.len() as u64, "move", "moves");
            let play = sequence.play.map(|play| format!(", with a play of {play}"));
            let (level, play) = (&sequence.level, play.unwrap_or_default());
            writeln!(f, "Solution {number}: level {level}, {moves}{play}")?;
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
        if let Some(turns) = &self.turning
            && let Some(least) = turns.least_play
        {
            let need = extent.counted(
                turns.solutions_with_turns,
                "solution needs",
                "solutions need",
            );
            let bound = match turns.least_play_proved && extent.is_whole() {
                true => "the least play for that is",
                false => "that takes a play of at most",
            };
            writeln!(f, "{need} turns (R in a level); {bound} {least}.")?;
        }
        let play = self.turning.as_ref().map(|turns| turns.play);
        writeln!(f, "{}", motions_tried(self.found.grid(), play))
    }
}
