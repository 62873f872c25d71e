//! The test of one assembly, with all that a thread keeps from one to the next.

use polycube_model::{Packing, Placement, Puzzle};
use puzzle_core::search::Runner;
use puzzle_core::{Error, ErrorKind, Result};

use super::{assembly_of, cells};
use crate::disassembly::{
    Assembly, Checker, Disassembler, Limit, MAX_PIECES, MAX_SPAN, MAX_TURNING, Piece, Play, Verdict,
};

/// A placement, made ready for the disassembler. It serves every assembly that holds it.
pub(super) struct Laid {
    pub placement: Placement,
    piece: Piece,
}

impl Laid {
    pub fn new(placement: Placement) -> Self {
        let piece = cells(&placement);
        Self { placement, piece }
    }

    pub fn all(packing: &Packing) -> Vec<Self> {
        packing
            .placements()
            .iter()
            .cloned()
            .map(Self::new)
            .collect()
    }

    pub fn packing(laid: &[&Self]) -> Packing {
        Packing::new(laid.iter().map(|laid| laid.placement.clone()).collect())
    }
}

pub(super) struct Tested {
    pub verdict: Verdict,
    /// For a plan with turns, unless the search for it was cut short.
    pub least_play: Option<Play>,
}

impl From<Verdict> for Tested {
    fn from(verdict: Verdict) -> Self {
        let least_play = None;
        Self {
            verdict,
            least_play,
        }
    }
}

pub(super) struct Tester {
    pub disassembler: Disassembler,
    turns: Option<Play>,
    checker: Checker,
    /// The last assembly, and the kinds of its pieces.
    assembly: Assembly,
    kinds: Vec<usize>,
}

impl Tester {
    pub fn new(memory: usize, turns: Option<Play>) -> Self {
        Self {
            disassembler: Disassembler::new().with_memory(memory).with_turns(turns),
            turns,
            checker: Checker::default(),
            assembly: Assembly::new([]),
            kinds: Vec::new(),
        }
    }

    /// Takes apart pieces that are in the order of a packing. A plan is replayed before it counts.
    pub fn test(&mut self, puzzle: &Puzzle, laid: &[&Laid], runner: &Runner) -> Result<Tested> {
        let kinds = laid.iter().map(|laid| laid.placement.piece);
        if kinds.clone().eq(self.kinds.iter().copied()) {
            for (number, laid) in laid.iter().enumerate() {
                self.assembly.replace(number, &laid.piece);
            }
        } else {
            self.kinds.clear();
            self.kinds.extend(kinds);
            let pieces = laid.iter().map(|laid| laid.piece.clone());
            self.assembly = assembly_of(puzzle, &self.kinds, pieces);
        }
        let (assembly, should_stop) = (&self.assembly, &|| runner.should_stop());
        let mut tested = Tested::from(self.disassembler.take_apart(assembly, should_stop));
        match &tested.verdict {
            Verdict::Apart(plan) => {
                self.checker.check(assembly, plan)?;
                if plan.play() > self.turns {
                    let error = Error::new("a turn needs more play than was allowed");
                    return Err(error.with_kind(ErrorKind::Internal));
                } else if plan.play().is_some() {
                    let least = self.disassembler.least_play(assembly, plan, should_stop);
                    tested.least_play = least.ok();
                }
            }
            Verdict::Unknown(Limit::Size) => {
                let error = Error::new(format!(
                    "an assembly is too large to take apart: the limit is {MAX_PIECES} pieces, or \
                     {MAX_TURNING} where some must turn, whose lengths along an axis add up to \
                     {MAX_SPAN} cells"
                ));
                return Err(error.with_kind(ErrorKind::Limit));
            }
            _ => {}
        }
        Ok(tested)
    }
}
