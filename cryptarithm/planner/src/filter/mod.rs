//! Filters rule out digits for the letter in hand, given the letters before it.
//!
//! A filter is compiled for one place in the order of the letters, and tries eight digits side by
//! side: one pass over the arithmetic serves them all, and the compiler vectorises it. A batch
//! of few digits computes only the first two or four lanes.

mod bounds;
mod judge;
mod ranges;
mod residues;

pub(crate) use bounds::Bounds;
pub(crate) use ranges::Ranges;
pub(crate) use residues::Residues;

use cryptarithm_language::digits::Digits;

use crate::model::Model;

/// One vector of 512 bits, in `f64`.
const LANES: usize = 8;

/// The working memory of one thread.
pub(crate) struct Scratch {
    /// The digit of each known letter. The others hold leftovers.
    pub(crate) digits: Vec<u8>,
    /// Roughly the nanoseconds spent, counted alike on every machine.
    pub(crate) work: u64,
    pub(crate) values: Vec<i128>,
    lows: Vec<[f64; LANES]>,
    highs: Vec<[f64; LANES]>,
    residues: Vec<[i64; LANES]>,
    spans: Vec<(i128, i128)>,
}

impl Scratch {
    /// With room for any constraint of `model`.
    pub(crate) fn of(model: &Model) -> Self {
        let nodes = model.constraints.iter().map(|c| c.nodes.len()).max();
        Self::new(model.domains.len(), nodes.unwrap_or(0))
    }

    pub(crate) fn new(unknowns: usize, nodes: usize) -> Self {
        Self {
            digits: vec![0; unknowns.max(1)],
            work: 0,
            values: vec![0; nodes],
            lows: vec![[0.0; LANES]; nodes],
            highs: vec![[0.0; LANES]; nodes],
            residues: vec![[0; LANES]; nodes],
            spans: vec![(0, 0); nodes],
        }
    }
}

/// The first `N` lanes.
#[inline]
fn narrowed<T: Copy, const N: usize>(lanes: &[T; LANES]) -> [T; N] {
    std::array::from_fn(|lane| lanes[lane])
}

/// Up to eight digits, one a lane. Spare lanes repeat the first.
struct Batch {
    digits: [u8; LANES],
    len: usize,
    set: Digits,
}

impl Batch {
    #[inline]
    fn take(candidates: &mut Digits) -> Option<Self> {
        if candidates.is_empty() {
            return None;
        }
        let before = *candidates;
        let (len, first) = (before.size().min(LANES), before.least());
        let digits = std::array::from_fn(|lane| {
            let digit = candidates.take_least();
            if lane < len { digit } else { first }
        });
        Some(Self {
            digits,
            len,
            set: before - *candidates,
        })
    }

    /// The digits of the lanes for which `keep` holds.
    #[inline]
    fn select(&self, keep: impl Fn(usize) -> bool) -> Digits {
        Digits((0..LANES).fold(0, |set, lane| {
            set | u64::from(keep(lane)) << self.digits[lane]
        }))
    }
}
