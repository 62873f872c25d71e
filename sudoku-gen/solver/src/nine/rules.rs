//! Singles and locked candidates without a branch or a table. A word is one digit's candidates in
//! one band, as three rows of nine bits, and each rule works on sixteen words at once.
//!
//! In a band, a digit pairs the three rows with the three boxes. So it can stand where a row meets
//! a box only if the other two rows can be paired with the other two boxes: a 2×2 permanent, which
//! is a few shifts and ANDs for all nine meetings together. The same holds of a stack's columns and
//! boxes. That one rule covers pointing, claiming, and what a placed digit rules out, and it turns
//! every hidden single into a digit that is alone in its row.

use fearless_simd::{prelude::*, u32x16};

/// All 27 cells of a band.
pub(super) const BAND: u32 = (1 << 27) - 1;
/// The first cell of each row of a band.
const ROW_STARTS: u32 = 1 | 1 << 9 | 1 << 18;
/// The first of the three cells in which each row meets each box.
const MEETINGS: u32 = ROW_STARTS * 0o111;

/// Clears the rest of each row in which a digit has a cell that is not `shared` with another. Two
/// such cells in a row are a fault.
#[inline(always)]
pub(super) fn keep_naked_singles<S: Simd>(
    words: u32x16<S>,
    shared: u32x16<S>,
    faults: &mut u32x16<S>,
) -> u32x16<S> {
    let singles = words & !shared;
    let low = ROW_STARTS * 0xff;
    let rows = (((singles & low) + low) | singles) & (ROW_STARTS << 8);
    *faults |= singles & (singles - (rows >> 8));
    words & (!whole_rows(rows) | singles)
}

/// The candidates that are the only one in their row. An empty row spoils the next, but the board
/// is then a contradiction anyway.
#[inline(always)]
pub(super) fn alone_in_row<S: Simd>(words: u32x16<S>) -> u32x16<S> {
    let all_but_first = words & (words - ROW_STARTS);
    let rows = ((all_but_first >> 1) + ROW_STARTS * 0xff) & (ROW_STARTS << 8);
    words & !whole_rows(rows)
}

/// Widens the last cell of a row to the row.
#[inline(always)]
fn whole_rows<S: Simd>(ends: u32x16<S>) -> u32x16<S> {
    (ends + ends) - (ends >> 8)
}

/// Keeps the candidates that fit a pairing of their band's rows with its boxes.
#[inline(always)]
pub(super) fn pair_rows<S: Simd>(words: u32x16<S>) -> u32x16<S> {
    // Only the bits in `MEETINGS` mean anything until the last step.
    let meets = words | words >> 1 | words >> 2;
    let next_box = blend(ROW_STARTS * 0o077, meets >> 3, meets << 6);
    let last_box = blend(ROW_STARTS * 0o770, meets << 3, meets >> 6);
    let crossed = next_box & next_row(last_box) | last_box & next_row(next_box);
    let possible = next_row(crossed) & MEETINGS;
    words & ((possible << 3) - possible)
}

/// For each cell, whether the digit may stand in each of the other two columns of its box.
#[derive(Clone, Copy)]
pub(super) struct OtherColumns<S: Simd>(pub [u32x16<S>; 2]);

impl<S: Simd> OtherColumns<S> {
    #[inline(always)]
    pub(super) fn of(words: u32x16<S>) -> Self {
        let meets = words | words >> 9 | words >> 18 | words << 9 | words << 18;
        Self([
            blend(MEETINGS * 0b011, meets >> 1, meets << 2),
            blend(MEETINGS * 0b110, meets << 1, meets >> 2),
        ])
    }

    /// The cells of a band that fit a pairing of their stack's columns with its boxes, given the
    /// other two bands.
    #[inline(always)]
    pub(super) fn pair(self, other: Self) -> u32x16<S> {
        self.0[0] & other.0[1] | self.0[1] & other.0[0]
    }
}

/// Gives each row the bits of the next, cyclically. Bits above the band are left undefined.
#[inline(always)]
fn next_row<S: Simd>(words: u32x16<S>) -> u32x16<S> {
    blend(BAND >> 9, words >> 9, words << 18)
}

#[inline(always)]
fn blend<S: Simd>(mask: u32, inside: u32x16<S>, outside: u32x16<S>) -> u32x16<S> {
    inside & mask | outside & !mask
}
