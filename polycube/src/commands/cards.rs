//! `polycube cards`.

use std::fmt;
use std::path::{Path, PathBuf};

use clap::value_parser;
use polycube::render::Layers;
use polycube::{Card, Puzzle, Solver, check, sheet};
use puzzle_core::cli::{Extent, Output, Report, Run, Seed, Status, write_to};
use puzzle_core::{Error, Result, counted};
use serde::Serialize;

use super::PuzzleArg;
use super::solve::Solution;

/// Make challenge cards: positions that can be finished in exactly one way
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polycube cards kanoodle -n 12 --output cards.html")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArg,

    /// How many cards
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
    number: u32,

    /// Leave at most N pieces to lay [default: from 2 to as many as can be]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    open: Option<u32>,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    run: Run,

    /// Also write a web page to print, with the solutions on a sheet of their own
    #[arg(short, long = "output", value_name = "FILE", help_heading = "Output")]
    output_path: Option<PathBuf>,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let path = self.output_path.as_deref();
        let is_page = |path: &Path| {
            let ending = path.extension().unwrap_or_default();
            ["html", "htm"]
                .iter()
                .any(|page| ending.eq_ignore_ascii_case(page))
        };
        if path.is_some_and(|path| !is_page(path)) {
            return Err(Error::new("--output writes a web page").with_help("end its name in .html"));
        }
        let puzzle = self.puzzle.load()?;
        let solver = Solver::new(&puzzle)?;
        let (asked, open) = (self.number as usize, self.open.map(|open| open as usize));
        let outcome = solver.cards(&self.run.runner(), asked, open, self.seed.get());
        let (cards, mut list) = (&outcome.value, self.output.list("cards"));
        for (number, card) in (1..).zip(cards) {
            check::packing(&puzzle, &card.solution)?;
            list.push(&Entry {
                position: format!("{:#}", Layers::of_position(&puzzle, &card.position)),
                open: card.open(),
                grade: card.grade(),
                nodes: card.nodes,
                solution: Solution(&puzzle, &card.solution),
                drawn: (number, &puzzle, card),
            })?;
        }
        let path = path.filter(|_| !cards.is_empty());
        if let Some(path) = path {
            write_to(path, |out| out.write_all(sheet(&puzzle, cards).as_bytes()))?;
        }
        let summary = Summary {
            asked,
            made: cards.len(),
            file: path.map(|path| path.display().to_string()),
            reason: solver.obstacle().map(ToString::to_string),
        };
        list.close(&summary, &outcome.ending)?;
        Ok(Status::of(&outcome.ending, !cards.is_empty()))
    }
}

#[derive(Serialize)]
struct Entry<'a> {
    position: String,
    open: usize,
    grade: u32,
    nodes: u64,
    solution: Solution<'a>,
    #[serde(skip)]
    drawn: (usize, &'a Puzzle, &'a Card),
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (number, puzzle, card) = self.drawn;
        let (open, board) = (
            self.open as u64,
            Layers::of_position(puzzle, &card.position),
        );
        let (open, nodes) = (
            counted(open, "piece", "pieces"),
            counted(self.nodes, "node", "nodes"),
        );
        writeln!(
            f,
            "Card {number}: grade {}, {open} to lay, {nodes} of search\n{board}",
            self.grade
        )
    }
}

#[derive(Serialize)]
struct Summary {
    asked: usize,
    made: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Report for Summary {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        if let Some(reason) = &self.reason {
            writeln!(f, "No solution: {reason}.")?;
        } else if self.made < self.asked {
            let why = extent.either("; further tries gave no new one", "");
            writeln!(
                f,
                "Made only {} of the {} cards{why}.",
                self.made, self.asked
            )?;
        }
        self.file
            .iter()
            .try_for_each(|file| writeln!(f, "Wrote the sheet {file}."))
    }
}
