//! Takes a cut apart, from its [overlaps](super::overlaps) alone.
//!
//! This is the disassembler's search, cut down for a few pieces that change at every step. It tells
//! positions apart by a hash alone, which is safe as it only guides: every result is judged again.

use std::array;

use super::blank::MAX_PIECES;
use super::overlaps::{Offset, Overlaps};

/// A cut with more positions than this is given up: its pieces are too loose to be of interest.
const MOST_POSITIONS: usize = 1 << 11;
const SLOTS: usize = 4 * MOST_POSITIONS;
/// The room of a slide that has no end. No two pieces that hold together are so far apart.
const ENDLESS: i32 = 100;
/// A bit for each of the six directions, with 16 for the pieces in between.
const LANES: u128 = 0x1_0001_0001_0001_0001_0001;

pub(super) type Position = [Offset; MAX_PIECES];

#[derive(Clone, Copy, Default)]
struct Node {
    position: Position,
    hash: u64,
    parent: u16,
    depth: u16,
    /// The pieces that moved last, and along which axis.
    arrival: (u16, u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// This many moves take these pieces away.
    Split(usize, u16),
    /// Nothing comes away, and the furthest position is this many moves off.
    Stuck(usize),
    TooLoose,
}

pub(super) struct Trial {
    nodes: Vec<Node>,
    /// A hash in the upper bits, and the number of the search that met it in the lowest 20.
    seen: Vec<u64>,
    searches: u64,
    /// The position that the last search ended in.
    last: usize,
    /// What a step of each piece along each axis adds to a hash.
    weights: [[u64; 3]; MAX_PIECES],
    branches: Vec<(u16, u16)>,
}

fn members(mut set: u16) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let piece = (set != 0).then(|| set.trailing_zeros() as usize % MAX_PIECES)?;
        set &= set - 1;
        Some(piece)
    })
}

#[inline(always)]
pub(super) fn between(position: &Position, a: usize, b: usize) -> [i32; 3] {
    array::from_fn(|axis| i32::from(position[a][axis]) - i32::from(position[b][axis]))
}

impl Trial {
    pub fn new() -> Self {
        let mut rng = puzzle_core::random::rng(0, 0);
        Self {
            nodes: Vec::new(),
            seen: vec![0; SLOTS],
            searches: 0,
            last: 0,
            weights: array::from_fn(|_| array::from_fn(|_| rand::Rng::next_u64(&mut rng))),
            branches: Vec::new(),
        }
    }

    /// The positions from the last search's end back to its start.
    pub fn path(&self) -> impl Iterator<Item = &Position> {
        let back = |&at: &usize| (at > 0).then(|| usize::from(self.nodes[at].parent));
        std::iter::successors(Some(self.last), back).map(|at| &self.nodes[at].position)
    }

    /// Of the last few positions of a search that was stuck, ends it in the one that `rate` likes
    /// best, given its depth.
    pub fn settle(&mut self, few: usize, mut rate: impl FnMut(usize, &Position) -> f64) -> f64 {
        let last = self.nodes.iter().enumerate().rev().take(few);
        let rated = last.map(|(at, node)| (at, rate(node.depth.into(), &node.position)));
        let score;
        (self.last, score) = rated.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        score
    }

    /// How many positions the last search met.
    pub fn positions(&self) -> usize {
        self.nodes.len()
    }

    /// After a split that took `removed` from `part`: the moves of all the later splits, or if some
    /// part is stuck, how many splits came before.
    pub fn finish(&mut self, overlaps: &Overlaps, part: u16, removed: u16) -> Result<usize, usize> {
        let position = self.nodes[self.last].position;
        let (mut moves, mut splits) = (0, 1);
        for side in [removed, part & !removed] {
            if side.count_ones() > 1 {
                let End::Split(level, removed) = self.split(overlaps, side, position) else {
                    return Err(splits);
                };
                moves += level
                    + self
                        .finish(overlaps, side, removed)
                        .map_err(|more| splits + more)?;
                splits += side.count_ones() as usize - 1;
            }
        }
        Ok(moves)
    }

    /// Searches breadth first for the first split of `part`.
    pub fn split(&mut self, overlaps: &Overlaps, part: u16, position: Position) -> End {
        self.searches += 1;
        if self.searches == 1 << 20 {
            self.seen.fill(0);
            self.searches = 1;
        }
        self.nodes.clear();
        self.add(Node {
            position,
            ..Node::default()
        });
        for current in 0.. {
            let Some(&node) = self.nodes.get(current) else {
                break;
            };
            self.last = current;
            let pushes = pushes(overlaps, part, &node.position);
            let first = part.trailing_zeros() as usize % MAX_PIECES;
            for axis in 0..3 {
                let way =
                    |piece: usize, down: usize| (pushes[piece] >> (32 * axis + 16 * down)) as u16;
                // The first piece stands still, so each subset is met once each way.
                for down in (0..2).filter(|&down| way(first, 1 - down) != part) {
                    self.branches.push((0, way(first, 1 - down)));
                    while let Some((moving, mut staying)) = self.branches.pop() {
                        while let Some(piece) = members(part & !moving & !staying).next() {
                            self.branches.push((moving | way(piece, down), staying));
                            staying |= way(piece, 1 - down);
                        }
                        let is_new = moving != 0 && node.arrival != (moving, axis as u8);
                        let direction = (axis, 1 - 2 * down as i32);
                        if is_new && !self.slide(overlaps, (moving, staying), direction) {
                            self.branches.clear();
                            return End::Split(usize::from(node.depth) + 1, moving);
                        } else if self.nodes.len() > MOST_POSITIONS {
                            self.branches.clear();
                            return End::TooLoose;
                        }
                    }
                }
            }
        }
        End::Stuck(self.nodes[self.last].depth.into())
    }

    /// Adds the positions that a slide from the last one gives, and says whether it has an end.
    #[inline(always)]
    fn slide(
        &mut self,
        overlaps: &Overlaps,
        (moving, staying): (u16, u16),
        (axis, sign): (usize, i32),
    ) -> bool {
        let mut node = self.nodes[self.last];
        let mut room = ENDLESS;
        'pairs: for a in members(moving) {
            for b in members(staying) {
                let (pair, sign) = if a > b {
                    ((a, b), sign)
                } else {
                    ((b, a), -sign)
                };
                room = overlaps.room(
                    pair,
                    between(&node.position, pair.0, pair.1),
                    (axis, sign),
                    room,
                );
                if room == 1 {
                    break 'pairs;
                }
            }
        }
        if room == ENDLESS {
            return false;
        }
        (node.parent, node.depth, node.arrival) =
            (self.last as u16, node.depth + 1, (moving, axis as u8));
        for _ in 0..room {
            for piece in members(moving) {
                let along = &mut node.position[piece][axis];
                *along = along.wrapping_add(sign as i8);
                node.hash =
                    (node.hash).wrapping_add(self.weights[piece][axis].wrapping_mul(sign as u64));
            }
            self.add(node);
        }
        true
    }

    #[inline(always)]
    fn add(&mut self, node: Node) {
        let entry = node.hash >> 20 << 20 | self.searches;
        let mut slot = (node.hash >> (64 - SLOTS.ilog2())) as usize;
        while self.seen[slot] & 0xf_ffff == self.searches {
            if self.seen[slot] == entry {
                return;
            }
            slot = (slot + 1) % SLOTS;
        }
        self.seen[slot] = entry;
        self.nodes.push(node);
    }
}

/// How far a position is from falling apart: the overlaps in the way when its pieces are pulled out
/// one by one, each time the one with the fewest.
pub(super) fn tangle(overlaps: &Overlaps, mut part: u16, position: &Position) -> f64 {
    let mut totals = [[0; 6]; MAX_PIECES];
    let mut pairs = Vec::with_capacity(MAX_PIECES);
    for a in members(part) {
        for b in members(part & !(u16::MAX << a)) {
            let sums = overlaps.in_the_way(a, b, between(position, a, b));
            for way in 0..6 {
                totals[a][way] += sums[way];
                totals[b][way ^ 1] += sums[way];
            }
            pairs.push((a, b, sums));
        }
    }
    let mut tangle = 0;
    let least = |ways: [u32; 6]| ways.into_iter().fold(u32::MAX, u32::min);
    while let Some((cells, piece)) = members(part).map(|at| (least(totals[at]), at)).min() {
        (tangle, part) = (tangle + cells, part & !(1 << piece));
        for &(a, b, sums) in pairs
            .iter()
            .filter(|pair| pair.0 == piece || pair.1 == piece)
        {
            let (other, flip) = if a == piece { (b, 1) } else { (a, 0) };
            (0..6).for_each(|way| totals[other][way ^ flip] -= sums[way]);
        }
    }
    tangle.into()
}

/// For each piece and direction, all the pieces that a push on it moves.
#[inline(always)]
fn pushes(overlaps: &Overlaps, part: u16, position: &Position) -> [u128; MAX_PIECES] {
    let mut rows = [0; MAX_PIECES];
    for a in members(part) {
        rows[a] = LANES << a;
        for b in members(part & !(u16::MAX << a)) {
            let place = overlaps.locate(a, b, between(position, a, b));
            let (mut ups, mut downs) = (0, 0);
            for (axis, stride) in overlaps.strides.into_iter().enumerate() {
                ups |= u128::from(overlaps.count(place + stride) != 0) << (32 * axis);
                downs |= u128::from(overlaps.count(place - stride) != 0) << (32 * axis);
            }
            rows[a] |= (ups | downs << 16) << (b % 16);
            rows[b] |= (downs | ups << 16) << (a % 16);
        }
    }
    for middle in members(part) {
        for piece in members(part) {
            let reaches = rows[piece] >> middle & LANES;
            rows[piece] |= rows[middle] & ((reaches << 16) - reaches);
        }
    }
    rows
}
