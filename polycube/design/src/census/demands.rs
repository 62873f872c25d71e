//! What a packing must do when it is taken apart, for its set to be chosen.

use polycube_motion::disassembly::{Assembly, Disassembler, Verdict};
use puzzle_core::search::Runner;
use serde::{Deserialize, Serialize};

/// A packing must come apart by sliding, and perhaps more.
///
/// ```
/// use polycube_design::{Brief, Demands};
/// use puzzle_core::grid::Cell;
/// use polycube_model::Shape;
///
/// let brief = Brief::new(Shape::cuboid(Cell::new(2, 2, 2)), [4, 4]);
/// let locked = brief.with_demands(Some(Demands::new().with_level(2)));
/// assert_eq!(locked.run(&Default::default())?.value.chosen, 0);
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Demands {
    interlocking: bool,
    level: usize,
}

impl Demands {
    /// Only that it comes apart.
    pub fn new() -> Self {
        Self::default()
    }

    /// That it [interlocks](Disassembler::interlocks) too.
    pub fn with_interlocking(self, interlocking: bool) -> Self {
        Self {
            interlocking,
            ..self
        }
    }

    /// That it takes at least this many moves to free the first piece or pieces.
    pub fn with_level(self, level: usize) -> Self {
        Self { level, ..self }
    }

    /// Whether the assembly meets them, unless its search was cut short.
    pub(super) fn judge(
        &self,
        assembly: &Assembly,
        disassembler: &mut Disassembler,
        runner: &Runner,
    ) -> Option<bool> {
        if self.interlocking && !disassembler.interlocks(assembly) {
            return Some(false);
        }
        match disassembler.take_apart(assembly, &|| runner.should_stop()) {
            Verdict::Apart(plan) => Some(plan.first_level() >= self.level),
            Verdict::Stuck => Some(false),
            Verdict::Unknown(_) => None,
        }
    }

    /// The end of a sentence about the sets that meet them.
    pub fn description(&self) -> String {
        let lock = if self.interlocking {
            "interlocks and "
        } else {
            ""
        };
        match self.level {
            0 | 1 => format!("a packing that {lock}comes apart"),
            level => format!("a packing that {lock}comes apart at level {level} or more"),
        }
    }
}
