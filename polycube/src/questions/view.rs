//! `view`.

use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::value_parser;
use puzzle_core::output::{check_chosen_name, sealed};
use puzzle_core::question::{Asker, Extent, Input, Question, Report};
use puzzle_core::search::{Ending, Outcome, Runner, Stop};
use puzzle_core::{Error, Result, counted};
use serde::{Deserialize, Serialize};

use super::sliding::{SlidingArgs, Task};
use super::{PositionFile, within};
use crate::assemblies::{Findings, Survey, can_slide};
use crate::disassembly::MAX_PIECES;
use crate::render::Printable;
use crate::view::{MAX_SHOWN, Page, Sliding};
use crate::{Packing, Puzzle, Solver, check};

/// The assemblies in a page by default: more than anyone builds, in a file small enough to send.
const SHOWN: u64 = 250;

/// Write a web page that shows in 3-D how to build the solutions; it works offline
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  polycube view soma
  polycube view soma --position card.txt
  polycube view burr.xmpuzzle --output burr.html")]
pub struct View {
    #[command(flatten)]
    #[serde(flatten)]
    sliding: SlidingArgs,

    #[command(flatten)]
    #[serde(flatten)]
    position: PositionFile,

    /// Show up to N assemblies, and stop the search at N that come apart [default: show the hardest 250]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_SHOWN), help_heading = "Search")]
    limit: Option<u64>,

    /// Search to the end, and show as many as a page can hold
    #[arg(long, conflicts_with = "limit", help_heading = "Search")]
    #[serde(default)]
    all: bool,

    /// Show the packings without testing whether they come apart
    #[arg(long, help_heading = "Search")]
    #[serde(default)]
    no_moves: bool,

    /// The page to write [default: the puzzle's name with .html, in the current folder]
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
}

impl Question for View {
    type Report = Viewed;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Viewed>> {
        within("limit", self.limit, MAX_SHOWN)?;
        let task = self.sliding.load(asker)?;
        // A puzzle that came with the request goes back to the asker.
        let path = match (
            &self.output,
            self.sliding.puzzle.puzzle.path().map(default_path),
        ) {
            (Some(path), _) => path.clone(),
            (None, Some(path)) => check_chosen_name(&path).map(|()| path)?,
            (None, None) => "-".into(),
        };
        if path == Path::new("-") && !asker.takes_bytes() {
            return Err(Error::new("--output - leaves no room for --json"));
        }
        if task.saved.is_some() && self.position.is_given() {
            return Err(Error::new("--saved cannot be combined with --position"));
        }
        let puzzle = &task.puzzle;
        let mut page = Page::new(puzzle).with_title(title(puzzle, &self.sliding.puzzle.puzzle));
        let position = self.position.load(puzzle)?;
        let source = match (&task.saved, &position) {
            (Some(saved), _) => Source::Saved(saved),
            (None, Some(position)) => Source::Search(Box::new(Solver::at(puzzle, position)?)),
            (None, None) => Source::Search(Box::new(Solver::new(puzzle)?)),
        };
        if let Some(position) = &position {
            page = page.with_given(position.placed());
            page.note("These finish the given position.");
        }
        let runner = asker.runner();
        page = page.with_turns(task.turns);
        let is_solid = can_slide(puzzle).is_ok() && !puzzle.grid().is_flat();
        let slides = is_solid && fewest_pieces(puzzle) <= MAX_PIECES;
        let ending = match slides && !self.no_moves {
            true => self.add_solutions(&mut page, &task, &source, &runner)?,
            false => self.add_packings(&mut page, puzzle, &source, &runner)?,
        };
        if can_slide(puzzle).is_err() {
            page.note("Sliding is not tested on balls.");
        }
        if task.saved.is_some() {
            page.note("These are only the assemblies that the file stores.");
        }
        let report = Viewed {
            file: (!page.is_empty()).then(|| path.display().to_string()),
            shown: page.len() as u64,
            with_moves: page.with_moves() as u64,
            reason: match &source {
                Source::Search(solver) => solver.obstacle().map(ToString::to_string),
                Source::Saved(_) => None,
            },
        };
        if !page.is_empty() {
            ending
                .caveat()
                .into_iter()
                .for_each(|caveat| page.note(caveat));
            asker.write(&path, |out| out.write_all(&sealed(page.to_html())))?;
        }
        Ok(Outcome::new(report, ending))
    }
}

impl View {
    fn most(&self) -> u64 {
        self.limit
            .unwrap_or(if self.all { MAX_SHOWN } else { SHOWN })
    }

    fn add_packings(
        &self,
        page: &mut Page<'_>,
        puzzle: &Puzzle,
        source: &Source<'_>,
        runner: &Runner,
    ) -> Result<Ending> {
        let (most, mut packings) = (self.most(), Vec::new());
        let stop = match source {
            Source::Saved(saved) => {
                packings.extend(saved.iter().take(most as usize).cloned());
                (saved.len() > packings.len()).then_some(Stop::Limit)
            }
            Source::Search(solver) => solver.list(runner, Some(most), |packing| {
                packings.push(packing);
                ControlFlow::Continue(())
            })?,
        };
        for packing in &packings {
            check::packing(puzzle, packing)?;
            page.add(packing, Sliding::Untested);
        }
        Ok(stop.into())
    }

    fn add_solutions(
        &self,
        page: &mut Page<'_>,
        task: &Task,
        source: &Source<'_>,
        runner: &Runner,
    ) -> Result<Ending> {
        // Solutions are numbered from the hardest, so only a search that goes as far as that of
        // `disassemble` gives its numbers. The cap is for puzzles with solutions past counting.
        let limit = (!self.all).then_some(self.limit.unwrap_or(MAX_SHOWN));
        let most = self.most() as usize;
        let survey = Survey::new(&task.puzzle)
            .with_memory(task.memory)
            .with_turns(task.turns);
        let survey = survey.keeping(most).keeping_others(most).with_limit(limit);
        let outcome = match source {
            Source::Saved(saved) => survey.run_on(saved.to_vec(), runner)?,
            Source::Search(solver) => survey.run_with(solver, runner)?,
        };
        let found = &outcome.value;
        let solutions = found
            .hardest()
            .map(|kept| (kept.packing(), Sliding::Apart(kept.plan())));
        let others = found.others().map(|(packing, stuck)| match stuck {
            true => (packing, Sliding::Stuck),
            false => (packing, Sliding::Unknown),
        });
        for (packing, sliding) in solutions.chain(others).take(most) {
            check::packing(&task.puzzle, packing)?;
            page.add(packing, sliding);
        }
        page.note(summary(&outcome, page.len() as u64));
        Ok(outcome.ending)
    }
}

/// Where the packings come from.
enum Source<'a> {
    Saved(&'a [Packing]),
    Search(Box<Solver>),
}

fn summary(outcome: &Outcome<Findings>, shown: u64) -> String {
    let (found, extent) = (&outcome.value, Extent::of(&outcome.ending));
    let all = extent.counted(found.assemblies(), "assembly", "assemblies");
    let apart = match found.turning() {
        Some(_) => extent.counted(found.solutions(), "comes apart", "come apart"),
        None => extent.counted(found.solutions(), "slides apart", "slide apart"),
    };
    let cut = match shown < found.assemblies() {
        true => " The hardest are shown.",
        false => "",
    };
    format!("Found {all}, of which {apart}.{cut}")
}

/// The puzzle's name, or else its file's. BurrTools calls every new problem "Problem".
fn title(puzzle: &Puzzle, input: &Input) -> String {
    let file = input.name();
    let stem = Path::new(&file)
        .file_stem()
        .filter(|_| !file.starts_with('<'));
    match (puzzle.name().trim(), stem) {
        ("" | "Problem" | "<stdin>" | "<text>", None) => String::new(),
        ("" | "Problem", Some(stem)) => stem.to_string_lossy().into_owned(),
        _ => puzzle.name().to_owned(),
    }
}

/// No packing has fewer pieces than this.
fn fewest_pieces(puzzle: &Puzzle) -> usize {
    let (pieces, cells) = (puzzle.pieces().iter(), puzzle.target().marks().iter());
    let largest = pieces.clone().map(|piece| piece.shape().len()).max();
    let needed = cells.filter(|mark| !mark.optional).count();
    let asked: usize = pieces.map(|piece| piece.min() as usize).sum();
    asked.max(needed.div_ceil(largest.unwrap_or(1).max(1)))
}

fn default_path(puzzle: &Path) -> PathBuf {
    // The page must not replace a puzzle that is itself called so.
    let is_html = puzzle
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("html"));
    let stem = if is_html {
        puzzle.file_name()
    } else {
        puzzle.file_stem()
    };
    let stem = stem.filter(|stem| *stem != "-");
    Path::new(stem.unwrap_or("puzzle".as_ref())).with_added_extension("html")
}

#[derive(Serialize)]
pub struct Viewed {
    file: Option<String>,
    shown: u64,
    with_moves: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Report for Viewed {
    fn is_found(&self) -> bool {
        self.file.is_some()
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let Some(file) = &self.file else {
            if let Some(reason) = &self.reason {
                writeln!(f, "No solution: {reason}.")?;
            }
            let none = extent.either("No packing was found", "No packing was found so far");
            return writeln!(f, "{none}, so no page was written.");
        };
        let shown = counted(self.shown, "assembly", "assemblies");
        writeln!(
            f,
            "Wrote {}: {shown}, {} with moves.",
            Printable(file),
            self.with_moves
        )
    }
}
