//! Where to guess: a cell with the fewest candidates, and among those the one that sees the most
//! open cells, since its digit then rules out the most.

use super::board::{Board, Cells, cells};

/// The cells that share a row, column or box with each cell.
static PEERS: [Cells; 81] = {
    let mut table = [0; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        if a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3) {
            table[a] |= 1 << b;
        }
        pair += 1;
    }
    table
};

/// The open cells with the fewest candidates. It is needed only when none has two.
pub(super) fn fewest(board: &Board, open: Cells) -> Cells {
    // The cells with more than 0, 1, 2, … candidates.
    let mut more_than = [0; 10];
    for bands in board {
        let mut carry = cells(bands);
        for cells in &mut more_than {
            (*cells, carry) = (*cells | carry, *cells & carry);
        }
    }
    more_than
        .into_iter()
        .map(|more| open & !more)
        .find(|&few| few != 0)
        .unwrap_or(open)
}

/// The one of some cells that sees the most open cells.
#[inline(always)]
pub(super) fn best_cell(mut choices: Cells, open: Cells) -> usize {
    let mut best = 0;
    while choices != 0 {
        let cell = choices.trailing_zeros();
        choices &= choices - 1;
        best = best.max((PEERS[cell as usize] & open).count_ones() << 8 | cell);
    }
    best as usize & 0xff
}
