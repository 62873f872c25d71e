//! One move: a slide, or a quarter turn.

use std::fmt;
use std::str::FromStr;

use puzzle_core::grid::{Cell, Grid};
use serde::{Deserialize, Serialize};

/// Some pieces move together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredMove")]
#[non_exhaustive]
pub struct Move {
    /// The pieces that move, in rising order.
    pub pieces: Vec<usize>,
    /// What they do.
    #[serde(flatten)]
    pub motion: Motion,
}

/// A move as it is read. Serde cannot flatten a fraction if any crate of a program turns on
/// `serde_json`'s arbitrary precision.
#[derive(Deserialize)]
struct StoredMove {
    pieces: Vec<usize>,
    direction: Option<Direction>,
    distance: Option<u32>,
    turn: Option<Box<Turn>>,
}

impl TryFrom<StoredMove> for Move {
    type Error = &'static str;
    fn try_from(stored: StoredMove) -> Result<Self, Self::Error> {
        let (pieces, distance) = (stored.pieces, stored.distance);
        let motion = match (stored.direction, stored.turn) {
            (Some(direction), None) => Motion::Slide {
                direction,
                distance,
            },
            (None, Some(turn)) => Motion::Turn { turn },
            _ => return Err("a move has either a direction or a turn"),
        };
        Ok(Self { pieces, motion })
    }
}

/// What the pieces of a move do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Motion {
    /// They slide.
    Slide {
        /// Which way.
        direction: Direction,
        /// How many steps of the grid; `None` takes the pieces away for good.
        distance: Option<u32>,
    },
    /// They turn.
    Turn {
        /// How.
        turn: Box<Turn>,
    },
}

/// A way to slide, named by the coordinates that change: `+x`, or between the axes `+x-y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Direction([i8; 3]);

impl Direction {
    pub(crate) fn of(step: [i32; 3]) -> Self {
        Self(step.map(|along| along.signum() as i8))
    }

    /// The way back.
    pub fn opposite(self) -> Self {
        Self(self.0.map(|sign| -sign))
    }

    /// One step this way, in cells and in space, if the grid has such a slide.
    pub fn step(self, grid: Grid) -> Option<(Cell, [f64; 3])> {
        let sign = self.0.into_iter().find(|&sign| sign != 0)?;
        let upwards = Self(self.0.map(|along| along * sign));
        let mut slides = grid.slides().iter();
        let slide = slides.find(|slide| Self::of(slide.step.into()) == upwards)?;
        let shift = slide.shift.map(|along| along * f64::from(sign) + 0.0);
        Some((slide.step * sign.into(), shift))
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut changing = self
            .0
            .iter()
            .zip("xyz".chars())
            .filter(|(sign, _)| **sign != 0);
        changing
            .try_for_each(|(&sign, name)| write!(f, "{}{name}", if sign > 0 { '+' } else { '-' }))
    }
}

impl From<Direction> for String {
    fn from(direction: Direction) -> Self {
        direction.to_string()
    }
}

impl TryFrom<String> for Direction {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        let has = |sign, name| i8::from(text.contains(&format!("{sign}{name}")));
        let direction = Self(['x', 'y', 'z'].map(|name| has('+', name) - has('-', name)));
        match !text.is_empty() && direction.to_string() == text {
            true => Ok(direction),
            false => Err(format!("{text:?} is no direction")),
        }
    }
}

/// An axis of the grid of cubes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    /// All three.
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// Its name.
    pub fn name(self) -> char {
        ['x', 'y', 'z'][self as usize]
    }
}

/// A quarter turn, with the whole of its motion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turn {
    /// What it turns about.
    pub axis: Axis,
    /// 1 takes +x to +y about z, +y to +z about x, and +z to +x about y; -1 goes the other way.
    pub quarters: i8,
    /// A point of the axis. The centre of a cell has that cell's coordinates.
    pub pivot: [f64; 3],
    /// The least play with which this motion is free.
    pub play: Play,
    /// Where the pivot must give way, if it must. The turn starts at 0 degrees and ends at 90
    /// with no shift, and between two points both change evenly.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<Waypoint>,
}

/// Its numbers are finite.
impl Eq for Turn {}

/// A moment of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Waypoint {
    /// How much of the turn is done.
    pub degrees: u8,
    /// How far the pieces are shifted then, in cells.
    pub shift: [f64; 3],
}

/// The gap between two pieces that lie side by side, as a share of a cell: each face is set back
/// by half of it. It is kept in whole thousandths, rounded down.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "f64", into = "f64")]
pub struct Play(pub(crate) u16);

impl Play {
    /// That of a well-made puzzle.
    pub const DEFAULT: Self = Self(30);
    /// With more, pieces would also pass each other off the grid.
    pub const MAX: Self = Self(200);
}

impl From<Play> for f64 {
    fn from(play: Play) -> Self {
        Self::from(play.0) / 1000.0
    }
}

impl TryFrom<f64> for Play {
    type Error = String;
    fn try_from(share: f64) -> Result<Self, String> {
        match (0.0..=Self::MAX.into()).contains(&share) {
            true => Ok(Self((share * 1000.0 + 1e-6) as u16)),
            false => Err(format!(
                "play is a share of a cell, from 0 to {}",
                Self::MAX
            )),
        }
    }
}

impl FromStr for Play {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}
