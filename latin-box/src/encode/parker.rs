//! Parker's way to a board of high order: deal the blocks into rows at random, list the
//! transversals, and look for an exact cover by them. For Euler's box the rows are a Latin square.
//! Most deals have no cover, and the quickest way to another is to switch a cycle of two rows.

use itertools::{Itertools, iproduct};
use puzzle_core::bits;
use puzzle_core::exact_cover::Builder;
use puzzle_core::random::Generator;
use puzzle_core::search::Runner;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Row;
use super::columns::{self, Column, Open, Transversals};
use super::squares::Item;
use crate::puzzle::{BlockBox, Board, MAX_ORDER, everything};

/// While there are more transversals than this, one is taken at random without a search.
pub(super) const MOST_TRANSVERSALS: usize = 4_000;
/// Options that each of the two searches may try.
const DEAL_ALLOWANCE: u64 = 2_000;
pub(super) const COVER_ALLOWANCE: u64 = 200_000;

/// The work on one deal and its neighbours, in transversals and nodes: about that of a short try
/// square by square. A deal with neither costs as much as `SET_UP` of them.
const EFFORT: usize = 10_000;
const SET_UP: usize = 20;

/// One try for a board that agrees with `start`. A failure proves nothing.
pub(crate) fn deal_and_cover(
    blocks: &BlockBox,
    start: &Board,
    rng: &mut Generator,
    runner: &Runner,
) -> Option<Board> {
    let order = blocks.order();
    let (mut rows, places) = (deal(blocks, start, rng, runner)?, places(start));
    let mut work = 0;
    let mut taken = loop {
        if let Some(columns) = cover(&rows, &places, &mut work, rng, runner) {
            break columns;
        }
        work += SET_UP;
        let has_time = work < EFFORT && !runner.should_stop();
        (has_time && (0..order * order).any(|_| switch_cycle(&mut rows, start, rng)))
            .then_some(())?;
    };

    // A column with a given block has its place; the others fill the gaps.
    let place_of = |column: &Column| {
        let mut given = start.blocks();
        given.find_map(|(r, place, block)| {
            (block.colour() == usize::from(column[r])).then_some(place)
        })
    };
    let mut gaps = (0..order).filter(|&place| (0..order).all(|row| start.at(row, place).is_none()));
    taken.sort_by_cached_key(|column| place_of(column).or_else(|| gaps.next()));
    Some(Board::from_fn(order, |r, c| {
        Some(rows[r].block(taken[c][r].into()))
    }))
}

/// Columns for these rows, with one for each of the `places`.
fn cover(
    rows: &[Row],
    places: &[Open],
    work: &mut usize,
    rng: &mut Generator,
    runner: &Runner,
) -> Option<Vec<Column>> {
    let (order, transversals) = (rows.len(), Transversals::new(rows, runner));
    let mut open = [everything(order); MAX_ORDER];
    let (mut taken, mut found) = (Vec::new(), Vec::<Column>::new());
    'listing: loop {
        for place in places {
            let (choice, before) = (std::array::from_fn(|r| place[r] & open[r]), found.len());
            let listing = transversals.list(&choice, MOST_TRANSVERSALS, &mut found);
            *work += found.len() - before;
            if found.len() == before && taken.is_empty() {
                return None;
            } else if listing.is_break() {
                let column = *found.choose(rng)?;
                (0..order).for_each(|row| open[row] ^= 1 << column[row]);
                taken.push(column);
                found.clear();
                continue 'listing;
            }
        }
        break;
    }
    let problem = columns::cover(order, &open, &found)?;
    let solver = problem.solver().on(runner);
    let mut covers = solver.within(COVER_ALLOWANCE).solutions();
    let cover = covers.next();
    *work += covers.nodes() as usize;
    taken.extend(cover?.options());
    Some(taken)
}

/// Tries to exchange some blocks of two random rows, none of them given, so that both stay legal.
fn switch_cycle(rows: &mut [Row], start: &Board, rng: &mut Generator) -> bool {
    let order = rows.len();
    let [a, b, first] = [(); 3].map(|()| rng.random_range(0..order as u32) as usize);
    let (one, other) = (rows[a], rows[b]);
    let next = |&colour: &usize| {
        let number = one.block(colour).number();
        (other
            .blocks(order)
            .position(|block| block.number() == number))
        .filter(|&c| c != first)
    };
    let cycle = std::iter::successors(Some(first), next).fold(0u16, |set, c| set | 1 << c);
    let mut given = iproduct!([a, b], 0..order).filter_map(|(row, c)| start.at(row, c));
    // A cycle of one colour changes nothing, and one of all only reorders the rows.
    let is_new = cycle.count_ones() > 1 && cycle != everything(order);
    if !is_new || given.any(|block| cycle >> block.colour() & 1 == 1) {
        return false;
    }
    for colour in bits(cycle) {
        rows[a].set(other.block(colour));
        rows[b].set(one.block(colour));
    }
    true
}

/// Random legal rows that empty the box and hold their given blocks.
fn deal(
    blocks: &BlockBox,
    start: &Board,
    rng: &mut Generator,
    runner: &Runner,
) -> Option<Vec<Row>> {
    let order = blocks.order();
    let mut builder = Builder::new();
    for (row, value) in iproduct!(0..order, 0..order) {
        builder.primary(Item::RowColour(row, value));
        builder.primary(Item::RowNumber(row, value));
    }
    for kind in blocks.kinds() {
        let copies = blocks.copies(kind) as u32;
        builder.primary_range(Item::Kind(kind), copies..=copies);
    }
    let mut options = iproduct!(0..order, blocks.kinds()).collect_vec();
    for (given_row, _, given) in start.blocks() {
        options.retain(|&(row, b)| row != given_row || b == given || b.colour() != given.colour());
    }
    options.shuffle(rng);
    for (row, block) in options {
        let (colour, number) = (block.colour(), block.number());
        let items = [
            Item::RowColour(row, colour),
            Item::RowNumber(row, number),
            Item::Kind(block),
        ];
        builder.option((row, block), items);
    }
    let problem = builder.build().expect("every item is declared");
    let solution = problem.solver().on(runner).within(DEAL_ALLOWANCE).first()?;
    let mut rows = vec![Row::default(); order];
    (solution.options()).for_each(|&(row, block)| rows[row].set(block));
    Some(rows)
}

/// The blocks that each place on the tray can take: its own given ones, and elsewhere any that are
/// not given. Places with no given block are alike, and count once. The tightest come first.
fn places(start: &Board) -> Vec<Open> {
    let mut free = [everything(start.order()); MAX_ORDER];
    (start.blocks()).for_each(|(row, _, block)| free[row] &= !(1 << block.colour()));
    let choice = |place| {
        let given = |row| start.at(row, place).map(|block| 1 << block.colour());
        std::array::from_fn(|row| {
            (row < start.order())
                .then(|| given(row))
                .flatten()
                .unwrap_or(free[row])
        })
    };
    let size = |choice: &Open| choice.iter().map(|set| set.count_ones()).sum::<u32>();
    let choices = (0..start.order()).map(choice).unique();
    choices.sorted_by_key(size).collect()
}
