//! Sixteen puzzles at once, one in each lane of 27 vectors.
//!
//! A round of deductions on one board is a long chain in which each instruction waits for the last.
//! With a puzzle to a lane, the 27 words are independent and no lane is idle, so a round costs each
//! puzzle a fraction of that. Only guessing and backtracking are done a lane at a time.

use fearless_simd::{prelude::*, u32x16};
use puzzle_core::bits;
use puzzle_core::search::Runner;
use sudoku_board::{BoxShape, Grid};

use super::board::{self, Board, Cells, cells};
use super::branch;
use super::rules::{BAND, OtherColumns, alone_in_row, keep_naked_singles, pair_rows};

const LANES: usize = 16;

/// For each digit and band, every lane's word.
type Words<S> = [[u32x16<S>; 3]; 9];

/// The search of one puzzle, or of a part of it.
#[derive(Default)]
struct Lane {
    puzzle: usize,
    untried: Vec<Board>,
}

/// The lanes in each state after a round, and the cells with at least two and three candidates.
struct Round<S: Simd> {
    contradicted: u32,
    settled: u32,
    twice: [u32x16<S>; 3],
    thrice: [u32x16<S>; 3],
}

/// What a search does with solutions.
pub(super) enum Goal<'a> {
    /// Keeps each puzzle's first, and ends at its second.
    Solve(&'a mut [Option<Grid>]),
    /// Ends at this many. Their order does not matter, so idle lanes take over branches of others.
    Count(u64),
}

/// For each puzzle that was begun before `runner` stopped: how many solutions were found, and
/// whether its search came to an end.
#[inline(always)]
pub(super) fn search<S: Simd>(
    simd: S,
    puzzles: &[&[u8; 81]],
    mut goal: Goal,
    runner: &Runner,
) -> Vec<(u64, bool)> {
    let limit = match goal {
        Goal::Solve(_) => 2,
        Goal::Count(limit) => limit,
    };
    let mut results = Vec::with_capacity(puzzles.len());
    let mut lanes: [Lane; LANES] = Default::default();
    let mut words = [[u32x16::splat(simd, 0); 3]; 9];
    let mut busy = 0u32;
    while !runner.should_stop() {
        for index in bits(!busy & ((1 << LANES) - 1)) {
            let (puzzle, board) = match (puzzles.get(results.len()), &goal) {
                (Some(clues), _) => {
                    results.push((0, true));
                    (results.len() - 1, board::from_clues(simd, clues))
                }
                (None, Goal::Count(_)) => match spare_branch(&mut lanes) {
                    Some(branch) => branch,
                    None => break,
                },
                (None, Goal::Solve(_)) => break,
            };
            set(&mut words, index, &board);
            lanes[index].puzzle = puzzle;
            busy |= 1 << index;
        }
        if busy == 0 {
            break;
        }
        let round = deduce(simd, &mut words);
        let unsolved = (round.twice[0] | round.twice[1] | round.twice[2]).simd_ne(0);
        let open = round.settled & unsolved.to_bitmask() as u32;
        for index in bits(open & busy) {
            let of_lane = |bands: &[u32x16<S>; 3]| {
                cells(&[bands[0][index], bands[1][index], bands[2][index]])
            };
            let (twice, thrice) = (of_lane(&round.twice), of_lane(&round.thrice));
            guess(&mut words, index, &mut lanes[index], twice, twice & !thrice);
        }
        for index in bits((round.contradicted | round.settled) & !open & busy) {
            let lane = &mut lanes[index];
            let count = &mut results[lane.puzzle].0;
            if round.settled >> index & 1 == 1 && *count < limit {
                *count += 1;
                if let (Goal::Solve(solutions), 1) = (&mut goal, *count) {
                    let digits = board::digits(simd, &get(&words, index));
                    solutions[lane.puzzle] = Grid::from_cells(BoxShape::CLASSIC, digits);
                }
            }
            if *count == limit {
                lane.untried.clear();
            }
            match lane.untried.pop() {
                Some(next) => set(&mut words, index, &next),
                None => busy ^= 1 << index,
            }
        }
    }
    for index in bits(busy) {
        let (count, has_ended) = &mut results[lanes[index].puzzle];
        *has_ended = *count == limit;
    }
    results
}

/// Takes the branch nearest the root from the lane that has most, and gives it with its puzzle.
fn spare_branch(lanes: &mut [Lane]) -> Option<(usize, Board)> {
    let lane = lanes.iter_mut().max_by_key(|lane| lane.untried.len())?;
    (!lane.untried.is_empty()).then(|| (lane.puzzle, lane.untried.remove(0)))
}

/// Applies each rule once in every lane.
#[inline(always)]
fn deduce<S: Simd>(simd: S, words: &mut Words<S>) -> Round<S> {
    let zero = u32x16::splat(simd, 0);
    let (mut once, mut twice, mut thrice) = ([zero; 3], [zero; 3], [zero; 3]);
    for digit in &*words {
        for band in 0..3 {
            thrice[band] |= twice[band] & digit[band];
            twice[band] |= once[band] & digit[band];
            once[band] |= digit[band];
        }
    }
    let (mut faults, mut changes, mut least) = (zero, zero, !zero);
    let (mut taken, mut placed) = ([zero; 3], [[zero; 3]; 9]);
    for (digit, placed) in words.iter_mut().zip(&mut placed) {
        let mut new = *digit;
        for band in 0..3 {
            new[band] = pair_rows(keep_naked_singles(
                new[band] & !taken[band],
                twice[band],
                &mut faults,
            ));
        }
        let columns = [
            OtherColumns::of(new[0]),
            OtherColumns::of(new[1]),
            OtherColumns::of(new[2]),
        ];
        for band in 0..3 {
            new[band] &= columns[(band + 1) % 3].pair(columns[(band + 2) % 3]);
            placed[band] = alone_in_row(new[band]);
            taken[band] |= placed[band];
            changes |= new[band] ^ digit[band];
        }
        // A digit with no place in one band has none in the others either.
        least = least.min(new[0].min(new[1]));
        *digit = new;
    }
    // Each digit has seen the cells that the earlier ones took, but not the later.
    for (digit, placed) in words.iter_mut().zip(&placed) {
        for band in 0..3 {
            digit[band] &= !taken[band] | placed[band];
        }
    }
    for band in 0..3 {
        faults |= once[band] ^ BAND;
        changes |= taken[band] & twice[band];
    }
    let contradicted = (faults.simd_ne(0) | least.simd_eq(0)).to_bitmask() as u32;
    let settled = changes.simd_eq(0).to_bitmask() as u32 & !contradicted;
    Round {
        contradicted,
        settled,
        twice,
        thrice,
    }
}

/// Puts the least candidate in the best cell, and stacks the board without it.
#[inline(always)]
fn guess<S: Simd>(words: &mut Words<S>, index: usize, lane: &mut Lane, open: Cells, pairs: Cells) {
    let mut board = get(words, index);
    let choices = if pairs == 0 {
        branch::fewest(&board, open)
    } else {
        pairs
    };
    let cell = branch::best_cell(choices, open);
    let (band, bit) = (cell / 27, cell % 27);
    let digits = (0..9).fold(0, |digits, digit| {
        digits | (board[digit][band] >> bit & 1) << digit
    });
    let chosen = u32::trailing_zeros(digits) as usize;
    for digit in &mut *words {
        digit[band][index] &= !(1 << bit);
    }
    words[chosen][band][index] |= 1 << bit;
    board[chosen][band] ^= 1 << bit;
    lane.untried.push(board);
}

#[inline(always)]
fn get<S: Simd>(words: &Words<S>, lane: usize) -> Board {
    let mut board = [[0; 3]; 9];
    for (word, vector) in board
        .as_flattened_mut()
        .iter_mut()
        .zip(words.as_flattened())
    {
        *word = vector[lane % LANES];
    }
    board
}

#[inline(always)]
fn set<S: Simd>(words: &mut Words<S>, lane: usize, board: &Board) {
    for (vector, &word) in words
        .as_flattened_mut()
        .iter_mut()
        .zip(board.as_flattened())
    {
        vector[lane % LANES] = word;
    }
}
