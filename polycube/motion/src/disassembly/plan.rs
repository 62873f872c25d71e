//! The output: a tree of splits, kept as a list in the order in which a person would make them.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::{Motion, Move, Play, Turn};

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
    fn turns(&self) -> impl Iterator<Item = &Turn> {
        self.moves
            .iter()
            .filter_map(|made: &Move| match &made.motion {
                Motion::Turn { turn } => Some(&**turn),
                Motion::Slide { .. } => None,
            })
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

    /// The moves that turn.
    pub fn turns(&self) -> impl Iterator<Item = &Turn> {
        self.stages.iter().flat_map(Stage::turns)
    }

    /// The play that its turns need, if it has any.
    pub fn play(&self) -> Option<Play> {
        self.turns().map(|turn| turn.play).max()
    }

    /// The moves of each stage, such as `5.3.2`, leaving out parts that simply fall apart. `5R2`
    /// is five moves of which two are turns.
    pub fn level(&self) -> String {
        let shown = |(index, stage): &(usize, &Stage)| {
            let later = self.stages[index + 1..].iter();
            let mut below = later.take_while(|other| other.depth > stage.depth);
            *index == 0 || stage.moves.len() > 1 || below.any(|other| other.moves.len() > 1)
        };
        let mut level = String::new();
        for (index, stage) in self.stages.iter().enumerate().filter(shown) {
            let (dot, moves) = (if index == 0 { "" } else { "." }, stage.moves.len());
            _ = match stage.turns().count() {
                0 => write!(level, "{dot}{moves}"),
                turns => write!(level, "{dot}{moves}R{turns}"),
            };
        }
        level
    }
}
