//! The positions met so far, in the order met, which is also the queue of the search.
//!
//! A position is how far each piece is from where it began, with the first piece held still so
//! that a shift of everything changes nothing. It is stored axis by axis, four pieces to a word,
//! so one addition slides four. All lie end to end, and the hash table holds only their numbers.

use std::array;

use hashbrown::HashTable;

use super::piece_set::PieceSet;

/// A table with more slots than this is dropped, not cleared: most searches are tiny.
const KEPT_SLOTS: usize = 1024;
/// Stands for an offset of 0, so that no offset borrows from its neighbour in the word.
const ZERO: u16 = 0x8000;
/// For four bits, the word with a 1 in each of those four fields.
const STEPS: [u64; 16] = {
    let (mut steps, mut bits) = ([0; 16], 0);
    while bits < 16 {
        steps[bits as usize] = (bits & 1) | (bits & 2) << 15 | (bits & 4) << 30 | (bits & 8) << 45;
        bits += 1;
    }
    steps
};

#[derive(Default)]
pub(super) struct Positions {
    pieces: usize,
    /// The words for one axis of one position.
    span: usize,
    words: Vec<u64>,
    parents: Vec<u32>,
    table: HashTable<u32>,
    next: Vec<u64>,
}

impl Positions {
    /// Forgets all but the starting position of `pieces` pieces, which is number 0.
    pub fn restart(&mut self, pieces: usize) {
        if self.table.capacity() > KEPT_SLOTS {
            *self = Self::default();
        }
        (self.pieces, self.span) = (pieces, pieces.div_ceil(4));
        self.table.clear();
        self.words.clear();
        self.parents.clear();
        self.next.clear();
        self.next.resize(3 * self.span, u64::from(ZERO) * STEPS[15]);
        self.insert_next(0);
    }

    /// How many positions fit in `memory` bytes. Each takes its words, its parent, and up to 18
    /// bytes of the table at the moment when that doubles.
    pub fn capacity(&self, memory: usize) -> usize {
        (memory / (24 * self.span + 4 + 18)).min(u32::MAX as usize / 2)
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    /// How far a piece has come in a position.
    #[inline]
    pub fn offset(&self, number: usize, piece: usize) -> [i32; 3] {
        array::from_fn(|axis| {
            let word = self.words[(3 * number + axis) * self.span + piece / 4];
            i32::from((word >> (piece % 4 * 16)) as u16) - i32::from(ZERO)
        })
    }

    /// The pieces that moved to reach a position from its parent, and along which axis.
    pub fn arrival<const W: usize>(&self, number: usize) -> (PieceSet<W>, usize) {
        let width = 3 * self.span;
        let [before, after] =
            [self.parent(number), number].map(|at| &self.words[at * width..][..width]);
        let changed = before.iter().zip(after).position(|(a, b)| a != b);
        let axis = changed.map_or(0, |word| {
            usize::from(word >= self.span) + usize::from(word >= 2 * self.span)
        });
        let mut moved = PieceSet::EMPTY;
        for piece in 0..self.pieces {
            let word = axis * self.span + piece / 4;
            let difference = (before[word] ^ after[word]) >> (piece % 4 * 16);
            moved.insert_if(piece, difference as u16 != 0);
        }
        (moved, axis)
    }

    /// The position from which this one was first reached.
    pub fn parent(&self, number: usize) -> usize {
        self.parents[number] as usize
    }

    /// Adds the new ones among the positions that sliding `set` up to `room` cells up an axis gives.
    pub fn add_slides<const W: usize>(
        &mut self,
        parent: usize,
        set: PieceSet<W>,
        axis: usize,
        room: u16,
    ) {
        // The first piece never moves: the others go the opposite way instead.
        let (moving, sign) = match set.contains(0) {
            true => (PieceSet::all(self.pieces) - set, u64::MAX),
            false => (set, 1),
        };
        let width = self.next.len();
        self.next
            .copy_from_slice(&self.words[parent * width..][..width]);
        for _ in 0..room {
            for (index, word) in self.next[axis * self.span..][..self.span]
                .iter_mut()
                .enumerate()
            {
                *word = word.wrapping_add(STEPS[moving.nibble(index)].wrapping_mul(sign));
            }
            // A position whose turn is past has already given all the others on this line.
            if self.insert_next(parent) < parent {
                break;
            }
        }
    }

    /// The number of the position in `next`, which is added if it is new.
    #[inline(always)]
    fn insert_next(&mut self, parent: usize) -> usize {
        let (next, width) = (&self.next[..], self.next.len());
        let stored = |number: &u32| &self.words[*number as usize * width..][..width];
        let is_next = |number: &u32| stored(number).iter().zip(next).all(|(a, b)| a == b);
        let hashed = hash(next);
        if let Some(&known) = self.table.find(hashed, is_next) {
            return known as usize;
        }
        let number = self.parents.len();
        self.table
            .insert_unique(hashed, number as u32, |number| hash(stored(number)));
        self.parents.push(parent as u32);
        self.words.extend_from_slice(next);
        number
    }
}

fn hash(words: &[u64]) -> u64 {
    words.iter().fold(0, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}
