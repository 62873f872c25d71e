//! The Markov chain for sizes with no exact sampler. Each grid ends a chain of its own.
//!
//! The chain has two kinds of move, and each keeps the uniform distribution.
//!
//! 1. A *jump* proposes a fresh grid by importance sampling, and accepts it by the Metropolis rule
//!    on the weights. Any grid can be proposed, so jumps alone converge to uniform from any start.
//! 2. A *trade* takes two rows of a band, or two columns of a stack, and exchanges each cycle of
//!    their digits with chance ½. It is its own reverse, and a thousand times cheaper than a jump.

use rand::Rng;
use sudoku_board::dice::{below, fraction};
use sudoku_board::{BoxShape, Grid};

use crate::group;
use crate::importance::{first_success, propose};

/// One jump is made for every so many trades.
const TRADES_PER_JUMP: u64 = 1000;

pub(super) fn draw(
    shape: BoxShape,
    steps: u64,
    rng: &mut impl Rng,
    stopped: &dyn Fn() -> bool,
) -> Grid {
    let (mut grid, mut weight) = first_success(shape, rng);
    // The jumps come first, because a trade would leave the grid's weight unknown.
    for _ in (0..steps.div_ceil(TRADES_PER_JUMP)).take_while(|_| !stopped()) {
        if let Some(next) = propose(shape, rng)
            && fraction(rng) * weight < next.1
        {
            (grid, weight) = next;
        }
    }
    for _ in 0..steps {
        trade(&mut grid, rng);
    }
    group::scramble(&grid, rng)
}

pub(super) fn trade(grid: &mut Grid, rng: &mut impl Rng) {
    let shape = grid.shape();
    let side = shape.side();
    let mut coins = rng.next_u32();
    let (group, between, along) = if coins & 1 == 0 {
        (shape.box_rows(), side, 1)
    } else {
        (shape.box_columns(), 1, side)
    };
    let line = below(rng, side);
    let other = line / group * group + (line + 1 + below(rng, group - 1)) % group;
    let (first, second) = (line * between, other * between);

    let cells = grid.cells_mut();
    let mut place_of = [0; BoxShape::MAX_SIDE + 1];
    for place in 0..side {
        place_of[usize::from(cells[first + place * along])] = place;
    }
    let mut unvisited = (1u32 << side) - 1;
    while unvisited != 0 {
        coins >>= 1;
        let mut place = unvisited.trailing_zeros() as usize;
        while unvisited >> place & 1 == 1 {
            unvisited ^= 1 << place;
            let next = place_of[usize::from(cells[second + place * along])];
            if coins & 1 == 1 {
                cells.swap(first + place * along, second + place * along);
            }
            place = next;
        }
    }
}
