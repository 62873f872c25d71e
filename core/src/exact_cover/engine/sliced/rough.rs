//! When a [rough](super::number::ROUGH) count is good enough to branch by.
//!
//! Far down in a packing, a node has a few dozen of its group's thousand options. Four of them are
//! then seldom live together, so it loses little to count them as one.

use fearless_simd::{prelude::*, u64x8};

use super::{lanes::Lanes, lists::Lists, number::ROUGH_FROM, slate::Table};

/// With fewer options or goals, counting is too small a part of a pass.
const MANY_OPTIONS: usize = 256;
const MANY_GOALS: usize = 24;
/// At most one option in this many may be live, by a sample of so many.
const SPARSE: u64 = 12;
const SAMPLES: usize = 32;

#[inline(always)]
pub fn pays<S: Simd>(lists: &Lists, live: &Table, nodes: u64x8<S>) -> bool {
    if lists.options < MANY_OPTIONS
        || lists.columns.len() < MANY_GOALS
        || lists.longest_column < ROUGH_FROM
    {
        return false;
    }
    let (step, mut met) = (lists.members_end() / SAMPLES, 0);
    for sample in 0..SAMPLES {
        let option = usize::from(lists.members[sample * step]);
        met += Lanes::of(nodes & live[option].load(nodes.simd)).count();
    }
    SPARSE * met < SAMPLES as u64 * Lanes::of(nodes).count()
}
