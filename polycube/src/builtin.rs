//! The classic puzzles and some invented ones, embedded in the format that users write.

use puzzle_core::input::Source;

use crate::{Puzzle, text};

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../puzzles/", $name, ".txt")))),*]
    };
}

const PUZZLES: &[(&str, &str)] = embed![
    "soma",
    "diabolical",
    "mikusinski",
    "half-hour",
    "coffins-quartet",
    "slothouber-graatsma",
    "conway",
    "pentominoes-3x20",
    "pentominoes-4x15",
    "pentominoes-5x12",
    "pentominoes-6x10",
    "pentominoes-8x8-centre-hole",
    "solid-pentominoes-2x3x10",
    "solid-pentominoes-2x5x6",
    "solid-pentominoes-3x4x5",
    "bedlam",
    "tetris-cube",
    "y-pentacubes-5x5x5",
    "n-pentacubes-5x5x5",
    "calendar",
    "weekday-calendar",
    "kanoodle",
    "kanoodle-pyramid",
    "hexiamonds-6x6",
    "tetrahexes-4x7",
    "cube-4-5",
    "cube-5-4",
    "cube-6-5",
    "six-piece-burr",
    "turning-cube",
];

/// The names of the built-in puzzles.
pub fn names() -> impl Iterator<Item = &'static str> {
    PUZZLES.iter().map(|(name, _)| *name)
}

/// The built-in puzzle with this name, in either letter case.
///
/// ```
/// assert_eq!(polycube::builtin::load("soma").unwrap().pieces().len(), 7);
/// assert!(polycube::builtin::names().any(|name| name == "bedlam"));
/// ```
pub fn load(name: &str) -> Option<Puzzle> {
    let (name, text) = PUZZLES
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some(text::parse(&Source::new(*name, *text)).expect("a built-in puzzle is well formed"))
}
