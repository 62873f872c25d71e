//! Finding the item to branch on without looking at every item.
//!
//! An item's *score* is the number of ways to go on with it. Scores lie in blocks, and each block
//! remembers its least until one of them changes. In a large problem so do rows of blocks.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use fearless_simd::{Level, dispatch};

use crate::exact_cover::{Rule, model::Matrix};

/// Added to the score of an item that needs no more options.
pub const CLOSED: i32 = 1 << 30;
/// One move seldom forces more items than this, and a scan finds any that are lost.
const HINTS: usize = 256;
const STALE: i32 = i32::MIN;
/// From this many items on, marking a row as well costs less than reading all the blocks.
const ITEMS_FOR_ROWS: usize = 1 << 14;

/// A branching rule, with the order of the items that breaks its ties.
#[derive(Clone, Debug)]
pub struct Order {
    pub rule: Rule,
    pub items: Arc<[u32]>,
}

impl Order {
    pub fn new(matrix: &Matrix, rule: Rule) -> Self {
        let items = match rule {
            Rule::Fewest => (0..matrix.items.len() as u32).collect(),
            Rule::Sweep => sweep(matrix).into(),
        };
        Self { rule, items }
    }
}

/// Takes the item with the fewest options that avoid the items before it, and of those the one
/// that was reached first. On a board this starts in a corner and keeps the frontier short,
/// however the cells were numbered.
fn sweep(matrix: &Matrix) -> Vec<u32> {
    let mut columns = vec![Vec::new(); matrix.items.len()];
    for (entry, &option) in matrix.entries.iter().zip(&matrix.owners) {
        columns[entry.item as usize].push(option);
    }
    let mut left: Vec<u32> = columns.iter().map(|column| column.len() as u32).collect();
    let mut reached = vec![u32::MAX; left.len()];
    let mut waiting: Vec<bool> = matrix.items.iter().map(|item| item.lower > 0).collect();
    let (needed, optional): (Vec<u32>, Vec<u32>) =
        (0..left.len() as u32).partition(|&item| waiting[item as usize]);
    let mut queue: BinaryHeap<_> = needed
        .iter()
        .map(|&item| Reverse((u32::MAX, left[item as usize], item)))
        .collect();
    let mut passed = vec![false; matrix.option_count()];
    let (mut order, mut touched) = (Vec::new(), Vec::new());
    while let Some(Reverse((.., item))) = queue.pop() {
        if !std::mem::take(&mut waiting[item as usize]) {
            continue;
        }
        for &option in &columns[item as usize] {
            if !std::mem::replace(&mut passed[option as usize], true) {
                touched.extend(
                    matrix
                        .option(option)
                        .iter()
                        .map(|entry| entry.item as usize),
                );
            }
        }
        touched.iter().for_each(|&other| left[other] -= 1);
        touched.sort_unstable();
        touched.dedup();
        for other in touched.drain(..).filter(|&other| waiting[other]) {
            reached[other] = reached[other].min(order.len() as u32);
            queue.push(Reverse((left[other], reached[other], other as u32)));
        }
        order.push(item);
    }
    order.extend(optional);
    order
}

/// The scores of the items, by their rank in an [`Order`].
#[derive(Clone)]
pub struct Ranking {
    scores: Vec<i32>,
    least: Vec<i32>,
    /// A row has as many blocks as a block has scores. A small problem has none.
    rows: Vec<i32>,
    block_bits: u32,
    simd: Level,
    /// Items that were lately seen to be forced or dead. They are taken without any scan.
    /// It is a ring, so that a push needs no branch; what it loses is left to a scan.
    urgent: Box<[u32; HINTS]>,
    hints: usize,
    /// Set when a score falls to 0.
    pub wiped_out: bool,
}

impl Ranking {
    pub fn new(mut scores: Vec<i32>, simd: Level) -> Self {
        let block_bits = (scores.len().max(1).ilog2() / 3).max(6);
        let rows = if scores.len() < ITEMS_FOR_ROWS {
            0
        } else {
            scores.len().div_ceil(1 << (2 * block_bits))
        };
        let least = vec![STALE; scores.len().div_ceil(1 << block_bits)];
        scores.resize(least.len() << block_bits, i32::MAX);
        Self {
            scores,
            least,
            rows: vec![STALE; rows],
            block_bits,
            simd,
            urgent: Box::new([0; HINTS]),
            hints: 0,
            wiped_out: false,
        }
    }

    #[inline]
    pub fn add(&mut self, rank: u32, change: i32) -> i32 {
        self.least[(rank >> self.block_bits) as usize] = STALE;
        self.mark_rows(&[rank]);
        let score = &mut self.scores[rank as usize];
        *score += change;
        *score
    }

    #[inline(always)]
    fn mark_rows(&mut self, ranks: &[u32]) {
        if !self.rows.is_empty() {
            (ranks.iter())
                .for_each(|rank| self.rows[(rank >> (2 * self.block_bits)) as usize] = STALE);
        }
    }

    #[inline]
    pub fn decrement(&mut self, rank: u32) {
        let score = self.add(rank, -1);
        self.urgent[self.hints % HINTS] = rank;
        self.hints += usize::from(score <= 1);
        self.wiped_out |= score <= 0;
    }

    pub fn score(&self, rank: u32) -> i32 {
        self.scores[rank as usize]
    }

    /// Like [`decrement`](Self::decrement), with all but the scores held in registers.
    #[inline(always)]
    pub fn decrement_all(&mut self, ranks: &[u32]) {
        self.mark_rows(ranks);
        let (scores, least) = (&mut self.scores[..], &mut self.least[..]);
        let (urgent, block_bits) = (&mut *self.urgent, self.block_bits);
        let (mut hints, mut lowest) = (self.hints, 1);
        for &rank in ranks {
            let score = scores[rank as usize] - 1;
            scores[rank as usize] = score;
            least[(rank >> block_bits) as usize] = STALE;
            urgent[hints % HINTS] = rank;
            hints += usize::from(score <= 1);
            lowest = lowest.min(score);
        }
        self.hints = hints;
        self.wiped_out |= lowest <= 0;
    }

    #[inline(always)]
    pub fn increment_all(&mut self, ranks: &[u32]) {
        self.mark_rows(ranks);
        let (scores, least, block_bits) =
            (&mut self.scores[..], &mut self.least[..], self.block_bits);
        for &rank in ranks {
            scores[rank as usize] += 1;
            least[(rank >> block_bits) as usize] = STALE;
        }
    }

    /// Forgets the urgent items, which leaves them to the next scan.
    pub fn calm(&mut self) {
        self.hints = 0;
    }

    /// Makes sure that the next urgent item is a dead one, after a wipe-out.
    pub fn put_dead_first(&mut self) {
        while self.hints > 0 && self.scores[self.urgent[(self.hints - 1) % HINTS] as usize] > 0 {
            self.hints -= 1;
        }
    }

    /// What a scan costs.
    pub fn ticks(&self) -> u64 {
        let read = match self.rows.len() {
            0 => self.least.len(),
            rows => rows + (1 << self.block_bits),
        };
        (2 * read + (1 << self.block_bits)) as u64
    }

    /// The rank and score of an item that is known to be forced or dead.
    pub fn urgent(&mut self) -> Option<(usize, i32)> {
        while self.hints > 0 {
            self.hints -= 1;
            let rank = self.urgent[self.hints % HINTS] as usize;
            if self.scores[rank] <= 1 {
                return Some((rank, self.scores[rank]));
            }
        }
        None
    }

    /// The rank and score of the item that `rule` picks, unless all are closed.
    pub fn scan(&mut self, rule: Rule) -> Option<(usize, i32)> {
        let bits = self.block_bits;
        let lowest = dispatch!(self.simd, _ => {
            let rows = self.least.chunks_mut(1 << bits).zip(self.scores.chunks(1 << (2 * bits)));
            let mut lowest = i32::MAX;
            for (row, (least, scores)) in self.rows.iter_mut().zip(rows) {
                if *row == STALE {
                    *row = refresh(least, scores, bits);
                }
                lowest = lowest.min(*row);
            }
            if self.rows.is_empty() { refresh(&mut self.least, &self.scores, bits) } else { lowest }
        });
        let good_enough = match rule {
            Rule::Sweep if lowest > 1 => CLOSED / 2,
            _ => lowest.min(CLOSED / 2),
        };
        let first = |scores: &[i32], start: usize| {
            Some(start + scores[start..].iter().position(|&it| it <= good_enough)?)
        };
        let row = if self.rows.is_empty() {
            0
        } else {
            first(&self.rows, 0)?
        };
        let rank = first(&self.scores, first(&self.least, row << bits)? << bits)?;
        Some((rank, self.scores[rank]))
    }
}

/// Works out the `least` of each block of `scores` that has changed, and gives the least of all.
#[inline(always)]
fn refresh(least: &mut [i32], scores: &[i32], block_bits: u32) -> i32 {
    let mut lowest = i32::MAX;
    for (least, block) in least.iter_mut().zip(scores.chunks_exact(1 << block_bits)) {
        if *least == STALE {
            *least = block
                .iter()
                .fold(i32::MAX, |least, &score| least.min(score));
        }
        lowest = lowest.min(*least);
    }
    lowest
}
