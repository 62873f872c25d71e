//! Takes placed pieces apart: by sliding them, under the rules of BurrTools, and on request by
//! turning them too.
//!
//! A breadth-first search finds the fewest moves that split the pieces in two, and each part is
//! then treated alone.
//!
//! ```
//! use polycube_motion::disassembly::{Assembly, Disassembler, Verdict, check};
//!
//! let cup = vec![[0, 1, 0], [0, 0, 0], [1, 0, 0], [2, 0, 0], [2, 1, 0]];
//! let assembly = Assembly::new([cup, vec![[1, 1, 0]]]);
//! let Verdict::Apart(plan) = Disassembler::new().take_apart(&assembly, &|| false) else {
//!     panic!("the cube lifts out of the cup");
//! };
//! assert_eq!(plan.level(), "1");
//! assert!(check(&assembly, &plan).is_ok());
//! ```

mod assembly;
mod check;
mod groups;
mod knots;
mod moves;
mod plan;
mod workshop;

use puzzle_core::grid::Grid;

pub use assembly::{Assembly, Piece};
pub use check::{Checker, check};
pub use moves::{Axis, Direction, Motion, Move, Play, Turn, Waypoint};
pub use plan::{Plan, Stage};

use crate::sliding::{Budget, Wide};
use workshop::Workshop;

/// The most pieces in an assembly.
pub const MAX_PIECES: usize = Wide::BITS;
/// The most pieces in an assembly where some have to turn.
pub const MAX_TURNING: usize = u32::BITS as usize;
/// The most that the lengths of all the pieces along one axis may add up to. It bounds how far
/// pieces that still hold together can be from each other.
pub const MAX_SPAN: i32 = 8000;
/// The bytes that the positions of one search may take, unless another cap is given.
pub const DEFAULT_MEMORY: usize = 512 << 20;

/// Whether an assembly comes apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It does, by this plan.
    Apart(Plan),
    /// It does not: for some of its pieces, every position that can be reached was tried.
    Stuck,
    /// The search was cut short, and proves nothing.
    Unknown(Limit),
}

/// What cut a search short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The positions filled the memory allowed.
    Memory,
    /// They passed the number allowed.
    Effort,
    /// The caller asked for a stop.
    Stopped,
    /// The assembly is past [`MAX_PIECES`], [`MAX_TURNING`] or [`MAX_SPAN`], or lies over 262,144
    /// cells from the origin.
    Size,
}

/// Tests assemblies one after another. Keep one for each thread: what it learns from one assembly
/// serves the next, and never changes a plan.
pub struct Disassembler {
    workshop: Workshop,
    turns: Option<Play>,
    memory: usize,
    effort: usize,
    threads: usize,
}

impl Default for Disassembler {
    fn default() -> Self {
        Self::new()
    }
}

impl Disassembler {
    /// One that only slides, on one thread, with the cap [`DEFAULT_MEMORY`].
    pub fn new() -> Self {
        Self {
            workshop: Workshop::new(Grid::Cubes),
            turns: None,
            memory: DEFAULT_MEMORY,
            effort: usize::MAX,
            threads: 1,
        }
    }

    /// Caps the bytes that the positions of one search may take.
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// With some play, a part of cubes that does not slide apart is tried with quarter turns.
    pub fn with_turns(self, turns: Option<Play>) -> Self {
        Self { turns, ..self }
    }

    /// Caps the positions of one search, and sets the threads that a long one of slides may use.
    pub fn set_effort(&mut self, positions: usize, threads: usize) {
        (self.effort, self.threads) = (positions, threads);
    }

    /// Takes an assembly apart, down to single pieces or to groups that may stay together. Each
    /// split takes the fewest turns, and with those the fewest moves.
    ///
    /// `should_stop` is asked often. A lone piece has nothing to come apart from, and is
    /// [`Verdict::Stuck`], as it is no solution in BurrTools.
    pub fn take_apart(&mut self, assembly: &Assembly, should_stop: &dyn Fn() -> bool) -> Verdict {
        self.take_apart_with(assembly, self.turns, should_stop)
    }

    /// The least play with which an assembly comes apart, by `plan` or any other. It is 0 if the
    /// plan has no turn.
    pub fn least_play(
        &mut self,
        assembly: &Assembly,
        plan: &Plan,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Play, Limit> {
        let mut least = plan.play().unwrap_or_default();
        while let Some(less) = least.0.checked_sub(1) {
            match self.take_apart_with(assembly, Some(Play(less)), should_stop) {
                Verdict::Apart(plan) if check(assembly, &plan).is_ok() => {
                    least = plan.play().unwrap_or_default();
                }
                Verdict::Unknown(limit) => return Err(limit),
                _ => break,
            }
        }
        Ok(least)
    }

    /// Whether three or more pieces hold each other so that one straight pull frees nothing, or
    /// nothing but a single key piece. This does not say that they come apart.
    ///
    /// ```
    /// use polycube_motion::disassembly::{Assembly, Disassembler};
    /// let row = Assembly::new([0, 1, 2].map(|x| vec![[x, 0, 0]]));
    /// assert!(!Disassembler::new().interlocks(&row));
    /// ```
    pub fn interlocks(&mut self, assembly: &Assembly) -> bool {
        assembly.len() > 2 && self.workshop.take_up(assembly) && self.workshop.interlocks()
    }

    fn take_apart_with(
        &mut self,
        assembly: &Assembly,
        turns: Option<Play>,
        should_stop: &dyn Fn() -> bool,
    ) -> Verdict {
        if assembly.len() < 2 {
            return Verdict::Stuck;
        } else if !self.workshop.take_up(assembly) {
            return Verdict::Unknown(Limit::Size);
        }
        let turns = turns.filter(|_| assembly.grid() == Grid::Cubes);
        let budget = Budget {
            memory: self.memory,
            positions: self.effort,
            threads: self.threads,
            should_stop,
            is_fatal: &|pieces| !groups::can_hold(assembly, &[pieces]),
        };
        self.workshop.take_apart(assembly, turns, budget)
    }
}
