//! A 9×9 board as 27 words, and the way to and from its digits.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::rules::BAND;

/// For each digit from 0 and each band, the cells in which it may stand.
pub(super) type Board = [[u32; 3]; 9];

/// A set of cells, a bit each, row by row.
pub(super) type Cells = u128;

/// Joins the three words at the start of `bands`.
#[inline(always)]
pub(super) fn cells(bands: &[u32]) -> Cells {
    Cells::from(bands[0]) | Cells::from(bands[1]) << 27 | Cells::from(bands[2]) << 54
}

/// Leaves each clue as the one candidate of its cell, and every digit in the other cells.
#[inline(always)]
pub(super) fn from_clues<S: Simd>(simd: S, clues: &[u8; 81]) -> Board {
    // The second half overlaps the first, so that both are whole vectors.
    let (low, high) = (
        u8x64::from_slice(simd, &clues[..64]),
        u8x64::from_slice(simd, &clues[17..]),
    );
    let (low_blanks, high_blanks) = (low.simd_eq(0), high.simd_eq(0));
    let mut board = [[0; 3]; 9];
    for (value, bands) in (1..).zip(&mut board) {
        let low = (low.simd_eq(value) | low_blanks).to_bitmask();
        let high = (high.simd_eq(value) | high_blanks).to_bitmask();
        *bands = [
            low as u32 & BAND,
            (low >> 27) as u32 & BAND,
            (high >> 37) as u32,
        ];
    }
    board
}

/// The digits of a solved board.
#[inline(always)]
pub(super) fn digits<S: Simd>(simd: S, board: &Board) -> [u8; 81] {
    let zero = u8x64::splat(simd, 0);
    let (mut low, mut high) = (zero, zero);
    for (value, bands) in (1..).zip(board) {
        let (places, value) = (cells(bands), u8x64::splat(simd, value));
        low = mask8x64::from_bitmask(simd, places as u64).select(value, low);
        high = mask8x64::from_bitmask(simd, (places >> 17) as u64).select(value, high);
    }
    let mut digits = [0; 81];
    low.store_slice(&mut digits[..64]);
    high.store_slice(&mut digits[17..]);
    digits
}
