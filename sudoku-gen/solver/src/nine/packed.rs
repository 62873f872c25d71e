//! One board in three vector registers, so that one instruction works on several digits and a guess
//! saves 192 bytes. A vector is four blocks of four words, with a digit to a block and a band to a
//! word. The rest is zero.
//!
//! ```text
//!            block 0     block 1     block 2     block 3
//! vector 0   1 1 1 -     2 2 2 -     3 3 3 -     - - - -
//! vector 1   4 4 4 -     5 5 5 -     6 6 6 -     - - - -
//! vector 2   7 7 7 -     8 8 8 -     9 9 9 -     - - - -
//! ```

use fearless_simd::{prelude::*, u8x64, u32x16};

use super::board::{Board, cells};
use super::branch;
use super::rules::{BAND, OtherColumns, alone_in_row, keep_naked_singles, pair_rows};

/// A board in registers.
pub(super) type Packed<S> = [u32x16<S>; 3];
/// The same in memory.
pub(super) type Stored = [[u32; 16]; 3];

/// `BAND` in each word that is in use.
const USED: [u32; 16] = store(&[[BAND; 3]; 9])[0];

/// For each cell, its bit in every digit's word.
static CELL: [[u32; 16]; 81] = {
    let mut table = [[0; 16]; 81];
    let mut cell = 0;
    while cell < 81 {
        let mut bands = [0; 3];
        bands[cell / 27] = 1 << (cell % 27);
        table[cell] = store(&[bands; 9])[0];
        cell += 1;
    }
    table
};

/// For each digit from 0, its words.
static DIGIT: [Stored; 9] = {
    let mut table = [[[0; 16]; 3]; 9];
    let mut digit = 0;
    while digit < 9 {
        let mut board = [[0; 3]; 9];
        board[digit] = [BAND; 3];
        table[digit] = store(&board);
        digit += 1;
    }
    table
};

#[inline(always)]
pub(super) const fn store(board: &Board) -> Stored {
    let mut stored = [[0; 16]; 3];
    let mut word = 0;
    while word < 27 {
        stored[word / 9][word / 3 % 3 * 4 + word % 3] = board[word / 3][word % 3];
        word += 1;
    }
    stored
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, [a, b, c]: &Stored) -> Packed<S> {
    [
        u32x16::load_array_ref(simd, a),
        u32x16::load_array_ref(simd, b),
        u32x16::load_array_ref(simd, c),
    ]
}

#[inline(always)]
pub(super) fn unpack<S: Simd>(packed: Packed<S>) -> Board {
    let mut board = [[0; 3]; 9];
    for (digit, bands) in board.iter_mut().enumerate() {
        bands.copy_from_slice(&packed[digit / 3].as_slice()[digit % 3 * 4..][..3]);
    }
    board
}

/// What is left when no rule removes another candidate.
pub(super) enum Settled {
    Contradiction,
    Solved,
    Open,
}

/// Applies the rules until nothing changes.
#[inline(always)]
pub(super) fn settle<S: Simd>(simd: S, board: &mut Packed<S>) -> Settled {
    let used = u32x16::load_array(simd, USED);
    let mut cell = Overlap::of(*board);
    loop {
        let before = *board;
        let mut faults = !cell.once;
        let mut placed = *board;
        for index in 0..3 {
            let digits = keep_naked_singles(board[index], cell.twice, &mut faults);
            board[index] = pair_columns(simd, pair_rows(digits));
            placed[index] = alone_in_row(board[index]);
        }
        let taken = Overlap::of(placed);
        for index in 0..3 {
            board[index] &= !taken.once | placed[index];
        }
        cell = Overlap::of(*board);

        let [a, b, c] = *board;
        let no_place = a.min(b).min(c).simd_lt(used & 1);
        if (no_place | ((faults | taken.twice) & used).simd_ne(0)).any_true() {
            return Settled::Contradiction;
        }
        let changes = (a ^ before[0]) | (b ^ before[1]) | (c ^ before[2]);
        if changes.simd_eq(0).all_true() {
            let solved = cell.twice.simd_eq(0).all_true();
            return if solved {
                Settled::Solved
            } else {
                Settled::Open
            };
        }
    }
}

/// The cells that at least one digit has, and at least two, in every block.
struct Overlap<S: Simd> {
    once: u32x16<S>,
    twice: u32x16<S>,
}

impl<S: Simd> Overlap<S> {
    #[inline(always)]
    fn of([a, b, c]: Packed<S>) -> Self {
        let (once, twice) = (a | b | c, a & b | c & (a | b));
        let other = once.rotate_elements_left::<8>();
        let twice = twice | twice.rotate_elements_left::<8>() | once & other;
        let once = once | other;
        let other = once.rotate_elements_left::<4>();
        Self {
            once: once | other,
            twice: twice | twice.rotate_elements_left::<4>() | once & other,
        }
    }
}

#[inline(always)]
fn pair_columns<S: Simd>(simd: S, words: u32x16<S>) -> u32x16<S> {
    let OtherColumns([a, b]) = OtherColumns::of(words);
    let (next, last) = (turn_bands::<S, 1>(simd), turn_bands::<S, 2>(simd));
    let next = OtherColumns([
        a.swizzle_dyn_within_blocks(next),
        b.swizzle_dyn_within_blocks(next),
    ]);
    let last = OtherColumns([
        a.swizzle_dyn_within_blocks(last),
        b.swizzle_dyn_within_blocks(last),
    ]);
    words & next.pair(last)
}

/// The byte shuffle that gives each band the word of the band `STEP` below it, cyclically.
#[inline(always)]
fn turn_bands<S: Simd, const STEP: usize>(simd: S) -> u8x64<S> {
    let indices = const {
        let mut indices = [0; 64];
        let mut byte = 0;
        while byte < 64 {
            let band = byte / 4 % 4;
            let from = if band == 3 { 3 } else { (band + STEP) % 3 };
            indices[byte] = (4 * from + byte % 4) as u8;
            byte += 1;
        }
        indices
    };
    u8x64::load_array(simd, indices)
}

/// The cell to guess in an open board, and its least candidate, counted from 0.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, board: Packed<S>) -> (usize, usize) {
    let [a, b, c] = board;
    let (ones, twos) = add(a, b, c);
    let ((ones, carry), (twos, fours)) = (add_blocks(ones), add_blocks(twos));
    let open = cells((twos | carry | fours).as_slice());
    let pairs = cells(((twos ^ carry) & !ones & !fours).as_slice());
    let choices = if pairs == 0 {
        branch::fewest(&unpack(board), open)
    } else {
        pairs
    };
    let cell = branch::best_cell(choices, open);
    let bit = u32x16::load_array_ref(simd, &CELL[cell]);
    let mut words = 0;
    for (index, vector) in board.into_iter().enumerate() {
        words |= (vector & bit).simd_ne(0).to_bitmask() << (12 * index);
    }
    (cell, words.trailing_zeros() as usize / 4)
}

/// Adds the first three blocks into the first.
#[inline(always)]
fn add_blocks<S: Simd>(bits: u32x16<S>) -> (u32x16<S>, u32x16<S>) {
    add(
        bits,
        bits.rotate_elements_left::<4>(),
        bits.rotate_elements_left::<8>(),
    )
}

/// The sum and carry of three bits in each position.
#[inline(always)]
fn add<S: Simd>(a: u32x16<S>, b: u32x16<S>, c: u32x16<S>) -> (u32x16<S>, u32x16<S>) {
    (a ^ b ^ c, a & b | c & (a | b))
}

/// The board with a digit, counted from 0, put in a cell, and the board with it ruled out there.
#[inline(always)]
pub(super) fn split<S: Simd>(
    simd: S,
    board: Packed<S>,
    cell: usize,
    digit: usize,
) -> (Packed<S>, Packed<S>) {
    let (cell, digit) = (
        u32x16::load_array_ref(simd, &CELL[cell]),
        load(simd, &DIGIT[digit]),
    );
    let (mut with, mut without) = (board, board);
    for index in 0..3 {
        with[index] &= !cell | digit[index];
        without[index] &= !(cell & digit[index]);
    }
    (with, without)
}
