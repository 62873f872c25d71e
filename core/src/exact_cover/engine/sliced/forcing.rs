//! Making the forced moves of 512 nodes where they stand.
//!
//! In a problem such as a large Sudoku most nodes have one child, and a pass for each is dear. A
//! plain count needs no record of the options, so all the forced ones go straight into the state.

use fearless_simd::{prelude::*, u64x8};

use super::{
    lanes::{Lanes, any, union},
    layout::Layout,
    lists::Lists,
    number::Number,
    slate::Slate,
    tables::by_length,
};

const MANY_GOALS: usize = 96;
const FEW_OPTIONS: usize = 12;

/// Whether the goals are many, and have few options each.
pub fn pays(layout: &Layout, lists: &Lists) -> bool {
    let goals = lists.columns.len();
    layout.is_plain && goals >= MANY_GOALS && lists.members_end() <= FEW_OPTIONS * goals
}

/// Marks the goals that have just one live option as picked. Returns the nodes that are still
/// `alive`, and those of them that have a forced goal.
#[inline(always)]
pub fn find<S: Simd>(
    lists: &Lists,
    slate: &mut Slate,
    mut alive: u64x8<S>,
) -> (u64x8<S>, u64x8<S>) {
    let simd = alive.simd;
    let mut moving = u64x8::splat(simd, 0);
    for (goal, members) in lists.columns() {
        let Number([odd, several]) = Number::count(simd, slate.live, members.as_chunks().0);
        alive &= odd | several | slate.planes[usize::from(goal.bit)].load(simd);
        slate.picked[usize::from(goal.bit)] = Lanes::of(odd & !several);
        moving |= odd & !several;
    }
    (alive, alive & moving)
}

/// Chooses the options of the picked goals. Of two that clash only the first is chosen, which
/// leaves the other's goal without any.
#[inline(always)]
pub fn take<S: Simd>(lists: &Lists, slate: &mut Slate, nodes: u64x8<S>) {
    let (planes, forced) = (&mut *slate.planes, &*slate.picked);
    for (tests, rows) in lists.runs() {
        by_length!(
            tests,
            for row in rows.chunks_exact(tests + 1) {
                let (simd, bits) = (nodes.simd, &row[1..]);
                let taken = nodes & union(simd, forced, bits) & !union(simd, planes, bits);
                if any(taken) {
                    for &bit in bits {
                        let plane = &mut planes[usize::from(bit)];
                        *plane = Lanes::of(plane.load(simd) | taken);
                    }
                }
            }
        );
    }
}
