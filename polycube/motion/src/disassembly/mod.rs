//! Takes placed pieces apart by sliding them, under the rules of BurrTools.
//!
//! A move slides any subset of the pieces along one axis by a whole number of cells. A
//! breadth-first search finds the fewest moves that split the pieces in two, and each part is
//! then treated alone. Cells are looked at only to measure the gaps between two pieces, and those
//! are remembered; the search itself works on a small graph of which piece blocks which.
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

mod arrows;
mod assembly;
mod check;
mod contacts;
mod gaps;
mod groups;
mod piece_set;
mod plan;
mod positions;
mod search;

use serde::{Deserialize, Serialize};

pub use assembly::Assembly;
pub use check::check;
pub use plan::{Direction, Move, Plan, Stage};

use contacts::Contacts;
use gaps::{Body, Gaps};
use piece_set::WORD;
use search::{Search, Split};

/// The most pieces in an assembly.
pub const MAX_PIECES: usize = WORD * WIDE;
/// The most that the lengths of all the pieces along one axis may add up to. It bounds how far
/// pieces that still hold together can be from each other.
pub const MAX_SPAN: i32 = 8000;
/// The bytes that the positions of one search may take, unless another cap is given.
pub const DEFAULT_MEMORY: usize = 512 << 20;

/// The words in a set of pieces, for parts that one word cannot hold.
const MEDIUM: usize = 2;
const WIDE: usize = 32;

/// Whether an assembly comes apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It does, by this plan.
    Apart(Plan),
    /// It does not: every position that can be reached was tried.
    Stuck,
    /// The search was cut short, and proves nothing.
    Unknown(Limit),
}

/// What cut a search short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Limit {
    /// The positions filled the memory allowed.
    Memory,
    /// The caller asked for a stop.
    Stopped,
    /// The assembly is past [`MAX_PIECES`] or [`MAX_SPAN`], or lies over 262,144 cells from the origin.
    Size,
}

/// Tests assemblies one after another. Keep one for each thread: what it learns about two shapes
/// serves the next assembly too, and never changes a verdict.
pub struct Disassembler {
    gaps: Gaps,
    narrow: Search<1>,
    medium: Search<MEDIUM>,
    wide: Search<WIDE>,
    memory: usize,
}

impl Default for Disassembler {
    fn default() -> Self {
        Self::new()
    }
}

impl Disassembler {
    /// A disassembler with the cap [`DEFAULT_MEMORY`].
    pub fn new() -> Self {
        Self {
            gaps: Gaps::new(),
            narrow: Search::default(),
            medium: Search::default(),
            wide: Search::default(),
            memory: DEFAULT_MEMORY,
        }
    }

    /// Caps the bytes that the positions of one search may take.
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Takes an assembly apart, down to single pieces or to groups that may stay together.
    ///
    /// `should_stop` is asked often. A lone piece has nothing to come apart from, and is
    /// [`Verdict::Stuck`], as it is no solution in BurrTools.
    pub fn take_apart(&mut self, assembly: &Assembly, should_stop: &dyn Fn() -> bool) -> Verdict {
        if assembly.len() < 2 {
            return Verdict::Stuck;
        }
        let Some(bodies) = self.gaps.bodies(assembly) else {
            return Verdict::Unknown(Limit::Size);
        };
        let mut stages = Vec::new();
        let mut stuck_parts = Vec::new();
        let mut cut_short = None;
        let mut parts = vec![(0, bodies)];
        while let Some((depth, bodies)) = parts.pop() {
            let pieces: Vec<usize> = bodies.iter().map(|body| body.piece).collect();
            if depth > 0 && groups::is_one_unit(assembly, &pieces) {
                continue;
            }
            match self.split(assembly, &bodies, should_stop) {
                Ok(Some(split)) => {
                    let larger = [split.removed, split.left]
                        .into_iter()
                        .filter(|part| part.len() > 1);
                    parts.extend(larger.map(|part| (depth + 1, part)));
                    stages.push(Stage::new(depth, pieces, split.moves));
                }
                Ok(None) => {
                    stuck_parts.push(pieces);
                    if depth == 0 || !groups::can_hold(assembly, &stuck_parts) {
                        return Verdict::Stuck;
                    }
                }
                // Another part may yet prove to be stuck, which would settle the matter.
                Err(Limit::Memory) => cut_short = Some(Limit::Memory),
                Err(limit) => return Verdict::Unknown(limit),
            }
        }
        cut_short.map_or(Verdict::Apart(Plan::new(stages)), Verdict::Unknown)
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
        fn test<const W: usize>(gaps: &mut Gaps, bodies: &[Body]) -> bool {
            let mut contacts = Contacts::<W>::default();
            contacts.measure(gaps, bodies, |_| [0; 3]);
            contacts.frees_only_a_key()
        }
        match self.gaps.bodies(assembly) {
            Some(bodies) if bodies.len() > WORD => test::<WIDE>(&mut self.gaps, &bodies),
            Some(bodies) if bodies.len() > 2 => test::<1>(&mut self.gaps, &bodies),
            _ => false,
        }
    }

    fn split(
        &mut self,
        assembly: &Assembly,
        bodies: &[Body],
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Option<Split>, Limit> {
        let budget = search::Budget {
            memory: self.memory,
            should_stop,
        };
        if bodies.len() <= WORD {
            self.narrow.run(&mut self.gaps, assembly, bodies, budget)
        } else if bodies.len() <= WORD * MEDIUM {
            self.medium.run(&mut self.gaps, assembly, bodies, budget)
        } else {
            self.wide.run(&mut self.gaps, assembly, bodies, budget)
        }
    }
}
