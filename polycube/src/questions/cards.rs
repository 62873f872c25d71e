//! `cards`.

use std::fmt;

use clap::value_parser;
use puzzle_core::grid::Cell;
use puzzle_core::question::{self, Asker, Extent, Question, Report, Seed};
use puzzle_core::search::Outcome;
use puzzle_core::{Result, counted};
use serde::{Deserialize, Serialize};

#[cfg(feature = "print")]
use super::card_press::CardPress;
use super::shown::Shown;
use super::{PuzzleFile, within};
use crate::assemblies::can_slide;
use crate::disassembly::{Assembly, Disassembler, Verdict};
use crate::render::{self, Layers};
use crate::{Card, Deck, Holes, Lifting, PartialPacking, Setup, Slides, Solver};

const MOST_CARDS: u64 = 100_000;

/// Make challenge cards: positions that can be finished in exactly one way
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  polycube cards kanoodle -n 12 --output cards.pdf
  polycube cards calendar -n 9 --card 63x88 --output dates.pdf

Without --output, the cards are only listed.")]
pub struct Cards {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: PuzzleFile,

    /// How many cards [default: 1]
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_CARDS))]
    number: Option<u64>,

    /// Leave at most N pieces to lay [default: as many as spread the grades evenly]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    open: Option<u32>,

    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,

    #[cfg(feature = "print")]
    #[command(flatten)]
    #[serde(flatten)]
    layout: puzzle_core::print::Layout,
}

impl Question for Cards {
    type Report = Dealt;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Dealt>> {
        within("number", self.number, MOST_CARDS)?;
        within("open", self.open.map(u64::from), u32::MAX.into())?;
        let puzzle = self.puzzle.load_solid(asker)?;
        let holes = match puzzle.cell_groups().len() {
            0 => Holes::Free,
            groups => Holes::OneAmong((0..groups).collect()),
        };
        let solver = Solver::with(
            &puzzle,
            Setup {
                raw: true,
                holes,
                ..Setup::default()
            },
        )?;
        let deck = Deck {
            count: self.number.unwrap_or(1) as usize,
            open: self.open.map(|open| open as usize),
            seed: asker.seed(&self.seed),
        };
        #[cfg(feature = "print")]
        let mut press = CardPress::open(self.layout, solver.puzzle(), deck.count, asker)?;
        #[cfg(feature = "print")]
        let (is_listed, mut admits) = (press.leaves_room(), |card: &Card| press.admit(card));
        #[cfg(not(feature = "print"))]
        let (is_listed, mut admits) = (true, |_: &Card| true);
        let (runner, mut disassembler) = (asker.runner(), Disassembler::new());
        let mut slides = |parts: &[Vec<Cell>]| {
            let parts = parts
                .iter()
                .map(|cells| Vec::from_iter(cells.iter().map(|&it| it.into())));
            let assembly = Assembly::new(parts).on(puzzle.grid());
            let verdict = disassembler.take_apart(&assembly, &|| runner.should_stop());
            matches!(verdict, Verdict::Apart(_))
        };
        let slides = can_slide(&puzzle).is_ok().then_some(&mut slides as Slides);
        let mut lifting = Lifting::new(&puzzle, slides)?;
        let Outcome {
            value: cards,
            ending,
        } = solver.cards(&runner, deck, &mut lifting, &mut admits);
        asker.list("cards", None);
        for (number, card) in (1..).zip(&cards) {
            let entry = Entry::new(&solver, number, card);
            question::Entry::check(&entry)?;
            if is_listed && asker.offer(&entry).is_break() {
                break;
            }
        }
        #[cfg(feature = "print")]
        let files = press.print(&cards, asker)?;
        #[cfg(not(feature = "print"))]
        let files = Vec::<String>::new();
        let dealt = Dealt {
            asked: deck.count,
            made: cards.len(),
            file: files.first().cloned(),
            files,
            reason: solver.obstacle().map(ToString::to_string),
        };
        Ok(Outcome::new(dealt, ending))
    }
}

#[derive(Serialize)]
struct Entry {
    position: String,
    /// The names of the cells that stay empty, such as a date.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    open: usize,
    grade: u32,
    nodes: u64,
    solution: Shown,
    #[serde(skip)]
    drawn: (usize, PartialPacking),
}

impl Entry {
    fn new(solver: &Solver, number: usize, card: &Card) -> Self {
        let puzzle = solver.puzzle();
        Self {
            position: format!("{:#}", Layers::of_position(puzzle, &card.position)),
            name: card.name(puzzle),
            open: card.open(),
            grade: card.grade(),
            nodes: card.nodes,
            solution: Shown::new(puzzle, card.solution.clone()),
            drawn: (number, card.position.clone()),
        }
    }
}

impl question::Entry for Entry {
    fn check(&self) -> Result<()> {
        self.solution.check()
    }

    fn picture(&self) -> Option<String> {
        let (puzzle, title) = (
            &self.solution.puzzle,
            self.name.as_deref().unwrap_or_default(),
        );
        Some(render::picture(
            puzzle,
            &self.solution.packing,
            self.drawn.1.placed(),
            title,
        ))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((number, position), grade) = (&self.drawn, self.grade);
        let name = self
            .name
            .as_ref()
            .map(|name| format!("{name}, "))
            .unwrap_or_default();
        let (open, nodes) = (
            counted(self.open, "piece", "pieces"),
            counted(self.nodes, "node", "nodes"),
        );
        writeln!(
            f,
            "Card {number}: {name}grade {grade}, {open} to lay, {nodes} of search"
        )?;
        writeln!(
            f,
            "{}",
            Layers::of_position(&self.solution.puzzle, position)
        )
    }
}

#[derive(Serialize)]
pub struct Dealt {
    asked: usize,
    made: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Report for Dealt {
    fn is_found(&self) -> bool {
        self.made > 0
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let Self { asked, made, .. } = self;
        if let Some(reason) = &self.reason {
            writeln!(f, "No solution: {reason}.")?;
        } else if made < asked {
            let why = extent.either("; further tries gave no new one that can be built", "");
            writeln!(f, "Made only {made} of the {asked} cards{why}.")?;
        }
        (self.files.iter().filter(|file| *file != "-"))
            .try_for_each(|file| writeln!(f, "Wrote the sheet {file}."))
    }
}
