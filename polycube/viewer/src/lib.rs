//! One HTML file that shows in 3-D how to build packings, on any grid. It loads nothing, and draws
//! with a depth buffer of its own, so it needs neither a network nor WebGL.

mod target;

use askama::Template;
use itertools::Itertools;
use polycube_model::render::{Printable, piece_colour};
use polycube_model::{Packing, Placement, Puzzle};
use polycube_motion::assemblies::{easing, labels, motions_tried};
use polycube_motion::disassembly::{Direction, Motion, Plan, Play, Turn};
use puzzle_core::grid::Grid;
use serde::Serialize;
use target::Target;

/// The most packings that a page should be given.
pub const MAX_SHOWN: u64 = 20_000;

/// The page's modules, each after those that it imports.
const SCRIPTS: [&str; 15] = [
    include_str!("../templates/view/vector.js"),
    include_str!("../templates/view/motion.js"),
    include_str!("../templates/view/target.js"),
    include_str!("../templates/view/surface.js"),
    include_str!("../templates/view/colours.js"),
    include_str!("../templates/view/table.js"),
    include_str!("../templates/view/order.js"),
    include_str!("../templates/view/scene.js"),
    include_str!("../templates/view/timeline.js"),
    include_str!("../templates/view/raster.js"),
    include_str!("../templates/view/sight.js"),
    include_str!("../templates/view/stage.js"),
    include_str!("../templates/view/state.js"),
    include_str!("../templates/view/panel.js"),
    include_str!("../templates/view/controls.js"),
];

/// How many of [`piece_colour`]'s colours differ clearly.
const PAINTS: usize = 16;

/// What is known about taking a packing apart.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Sliding<'a> {
    /// It comes apart by this plan, which numbers the pieces as the packing does.
    Apart(&'a Plan),
    /// It does not come apart.
    Stuck,
    /// A limit cut the test short.
    Unknown,
    /// It was not tested.
    Untested,
}

/// A page under construction.
pub struct Page<'a> {
    puzzle: &'a Puzzle,
    title: String,
    given: &'a [Placement],
    turns: Option<Play>,
    names: Vec<String>,
    notes: Vec<String>,
    entries: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    verdict: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stuck: bool,
    pieces: Vec<PieceData>,
    moves: Vec<MoveData>,
}

#[derive(Serialize)]
struct PieceData {
    name: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    given: bool,
    /// x, y, z and the number of the cell's colour.
    cells: Vec<[i32; 4]>,
}

#[derive(Serialize)]
struct MoveData {
    pieces: Vec<usize>,
    /// The pieces that are still together with those that move, these included.
    part: Vec<usize>,
    #[serde(flatten)]
    motion: MotionData,
}

#[derive(Serialize)]
#[serde(untagged)]
enum MotionData {
    Slide {
        /// One step, in space.
        direction: [f64; 3],
        /// Its name, and that of the way back.
        ways: [Direction; 2],
        /// `None` takes the pieces away.
        distance: Option<u32>,
    },
    Turn {
        turn: Box<Turn>,
        easing: String,
    },
}

#[derive(Serialize)]
struct Data<'a> {
    target: Target,
    palette: &'a [[u8; 3]],
    paints: Vec<[u8; 3]>,
    entries: &'a [Entry],
}

#[derive(Template)]
#[template(path = "view/page.html")]
struct Html<'a> {
    title: String,
    comment: &'a str,
    notes: &'a [String],
    tried: String,
    seal: &'a str,
    data: Data<'a>,
    style: &'a str,
    script: String,
}

impl<'a> Page<'a> {
    /// A page with no packings yet.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let names = puzzle
            .pieces()
            .iter()
            .map(|piece| piece.name().to_owned())
            .collect();
        Self {
            puzzle,
            title: puzzle.name().to_owned(),
            given: &[],
            turns: None,
            names,
            notes: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// Heads the page with this, in place of the puzzle's name.
    pub fn with_title(self, title: impl Into<String>) -> Self {
        let title = title.into();
        Self { title, ..self }
    }

    /// Building starts from this position, in the packings that are added from now on.
    pub fn with_given(self, position: &'a Packing) -> Self {
        let given = position.placements();
        Self { given, ..self }
    }

    /// Says that turns were tried too, with this play.
    pub fn with_turns(self, turns: Option<Play>) -> Self {
        Self { turns, ..self }
    }

    /// Adds a packing of the puzzle.
    pub fn add(&mut self, packing: &Packing, sliding: Sliding<'_>) {
        let labels = labels(&self.names, packing);
        let (verdict, moves) = match sliding {
            Sliding::Apart(plan) => {
                let play = plan.play().map(|play| format!(", play {play}"));
                let verdict = format!("Level {}{}", plan.level(), play.unwrap_or_default());
                (verdict, moves(plan, self.puzzle.grid()))
            }
            Sliding::Stuck if labels.len() == 1 => ("A single piece".to_owned(), Vec::new()),
            Sliding::Stuck if self.turns.is_some() => {
                ("Does not slide or turn apart".to_owned(), Vec::new())
            }
            Sliding::Stuck => ("Does not slide apart".to_owned(), Vec::new()),
            Sliding::Unknown => (
                "Not known to come apart: the search was cut short".to_owned(),
                Vec::new(),
            ),
            Sliding::Untested => ("Sliding was not tested".to_owned(), Vec::new()),
        };
        let pieces = labels
            .into_iter()
            .zip(packing.placements())
            .map(|(name, placed)| {
                let shape = self.puzzle.pieces()[placed.piece]
                    .shape()
                    .moved(placed.rotation, placed.offset);
                let cells = shape
                    .iter()
                    .map(|(cell, mark)| [cell.x, cell.y, cell.z, mark.colour.into()]);
                PieceData {
                    name,
                    given: self.puzzle.pieces()[placed.piece].is_fixed()
                        || self.given.iter().any(|given| given.cells == placed.cells),
                    cells: cells.collect(),
                }
            });
        self.entries.push(Entry {
            verdict,
            stuck: matches!(sliding, Sliding::Stuck) && packing.placements().len() > 1,
            pieces: pieces.collect(),
            moves,
        });
    }

    /// Adds a line under the title, such as that the search was cut short.
    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// The number of packings.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no packings.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The number of packings that have moves.
    pub fn with_moves(&self) -> usize {
        self.entries
            .iter()
            .filter(|entry| !entry.moves.is_empty())
            .count()
    }

    /// The whole file.
    pub fn to_html(&self) -> String {
        // An inline script cannot import, so the modules become one.
        let mut lines = SCRIPTS
            .iter()
            .flat_map(|script| script.lines())
            .filter(|line| !line.starts_with("import "));
        let name = Some(self.title.as_str()).filter(|name| !name.is_empty());
        let html = Html {
            title: Printable(name.unwrap_or("Puzzle")).to_string(),
            comment: self.puzzle.comment(),
            notes: &self.notes,
            tried: motions_tried(self.puzzle.grid(), self.turns),
            seal: puzzle_core::output::SEAL,
            data: Data {
                target: Target::of(self.puzzle),
                palette: self.puzzle.palette(),
                paints: (0..PAINTS).map(piece_colour).collect(),
                entries: &self.entries,
            },
            style: include_str!("../templates/view/page.css"),
            script: lines.join("\n"),
        };
        html.render()
            .expect("numbers and text always have a JSON form")
    }
}

fn moves(plan: &Plan, grid: Grid) -> Vec<MoveData> {
    let motion = |motion: &Motion| match *motion {
        Motion::Slide {
            direction,
            distance,
        } => MotionData::Slide {
            direction: direction.step(grid).unwrap_or_default().1,
            ways: [direction, direction.opposite()],
            distance,
        },
        Motion::Turn { ref turn } => MotionData::Turn {
            easing: easing(turn),
            turn: turn.clone(),
        },
    };
    let stages = plan.stages().iter();
    let moves = stages.flat_map(|stage| stage.moves.iter().map(move |made| (stage, made)));
    let data = moves.map(|(stage, made)| MoveData {
        pieces: made.pieces.clone(),
        part: stage.pieces.clone(),
        motion: motion(&made.motion),
    });
    data.collect()
}
