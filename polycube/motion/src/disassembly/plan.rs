//! The output: a tree of splits, kept as a list in the order in which a person would make them.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// One of the six ways to slide, written `+x`, `-x` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Direction {
    #[serde(rename = "+x")]
    PlusX,
    #[serde(rename = "-x")]
    MinusX,
    #[serde(rename = "+y")]
    PlusY,
    #[serde(rename = "-y")]
    MinusY,
    #[serde(rename = "+z")]
    PlusZ,
    #[serde(rename = "-z")]
    MinusZ,
}

impl Direction {
    /// All six, in the order in which ties are tried.
    pub const ALL: [Self; 6] = [
        Self::PlusX,
        Self::MinusX,
        Self::PlusY,
        Self::MinusY,
        Self::PlusZ,
        Self::MinusZ,
    ];

    /// 0, 1 or 2 for x, y or z.
    pub fn axis(self) -> usize {
        self as usize / 2
    }

    /// 1 or -1.
    pub fn sign(self) -> i32 {
        1 - 2 * (self as i32 % 2)
    }

    pub(super) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["+x", "-x", "+y", "-y", "+z", "-z"][*self as usize])
    }
}

/// Some pieces slide together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Move {
    /// The pieces that slide, in rising order.
    pub pieces: Vec<usize>,
    /// Which way.
    pub direction: Direction,
    /// How many cells; `None` takes the pieces away for good.
    pub distance: Option<u32>,
}

/// The moves that split one part in two. The pieces of other parts are out of the way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stage {
    /// The number of splits that made this part: 0 for the whole assembly.
    pub depth: usize,
    /// The pieces of the part, in rising order.
    pub pieces: Vec<usize>,
    /// The moves. The last, and no other, takes pieces away.
    pub moves: Vec<Move>,
}

impl Stage {
    pub(super) fn new(depth: usize, pieces: Vec<usize>, moves: Vec<Move>) -> Self {
        Self {
            depth,
            pieces,
            moves,
        }
    }
}

/// A way to take an assembly apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Plan {
    stages: Vec<Stage>,
}

impl Plan {
    pub(super) fn new(stages: Vec<Stage>) -> Self {
        Self { stages }
    }

    /// The splits. After each come all those of the part that stayed, then all those of the part
    /// that was taken away. A single piece, or a group that stays together, has none.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The least number of moves that splits the assembly.
    pub fn first_level(&self) -> usize {
        self.stages.first().map_or(0, |stage| stage.moves.len())
    }

    /// The number of moves in all.
    pub fn move_count(&self) -> usize {
        self.stages.iter().map(|stage| stage.moves.len()).sum()
    }

    /// The moves of each stage, such as `5.3.2`, leaving out parts that simply fall apart.
    pub fn level(&self) -> String {
        let shown = |(index, stage): &(usize, &Stage)| {
            let later = self.stages[index + 1..].iter();
            let mut below = later.take_while(|other| other.depth > stage.depth);
            *index == 0 || stage.moves.len() > 1 || below.any(|other| other.moves.len() > 1)
        };
        let stages = self.stages.iter().enumerate().filter(shown);
        stages.map(|(_, stage)| stage.moves.len()).join(".")
    }
}
