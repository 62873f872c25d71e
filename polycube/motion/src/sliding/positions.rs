//! The positions met so far, in the order met, which is also the queue of the search.
//!
//! A position is a few words. All lie end to end, and the hash table holds only their numbers.

use hashbrown::HashTable;

/// A table with more slots than this is dropped, not cleared: most searches are tiny.
const KEPT_SLOTS: usize = 4096;

/// `M` is the move by which a position was first reached.
#[derive(Default)]
pub struct Positions<M> {
    width: usize,
    words: Vec<u64>,
    arrivals: Vec<(u32, M)>,
    table: HashTable<u32>,
}

impl<M: Copy + Default> Positions<M> {
    /// Forgets all. From now on a position has `width` words.
    pub fn restart(&mut self, width: usize) {
        if self.table.capacity() > KEPT_SLOTS {
            *self = Self::default();
        }
        self.width = width;
        self.table.clear();
        self.words.clear();
        self.arrivals.clear();
    }

    /// How many positions fit in `memory` bytes. Each takes its words, its arrival, and up to 18
    /// bytes of the table at the moment when that doubles.
    pub fn capacity(&self, memory: usize) -> usize {
        (memory / (8 * self.width + size_of::<(u32, M)>() + 18)).min(u32::MAX as usize / 2)
    }

    pub fn len(&self) -> usize {
        self.arrivals.len()
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> &[u64] {
        &self.words[number * self.width..][..self.width]
    }

    /// The position from which this one was first reached, and how.
    #[inline(always)]
    pub fn arrival(&self, number: usize) -> (usize, M) {
        let (parent, by) = self.arrivals[number];
        (parent as usize, by)
    }

    /// The moves from position 0 to this one.
    pub fn path(&self, mut number: usize) -> Vec<M> {
        let mut moves = Vec::new();
        while number != 0 {
            let (parent, by) = self.arrival(number);
            moves.push(by);
            number = parent;
        }
        moves.reverse();
        moves
    }

    #[inline(always)]
    pub fn find(&self, position: &[u64]) -> Option<usize> {
        self.find_hashed(hash(position), position)
    }

    #[inline(always)]
    fn find_hashed(&self, hash: u64, position: &[u64]) -> Option<usize> {
        let is_it = |&number: &u32| self.get(number as usize).iter().eq(position);
        self.table.find(hash, is_it).map(|&number| number as usize)
    }

    /// The number of a position, which is added if it is new.
    #[inline(always)]
    pub fn insert(&mut self, position: &[u64], parent: usize, by: M) -> usize {
        let hashed = hash(position);
        if let Some(known) = self.find_hashed(hashed, position) {
            return known;
        }
        let (number, width) = (self.len(), self.width);
        let rehash = |&number: &u32| hash(&self.words[number as usize * width..][..width]);
        self.table.insert_unique(hashed, number as u32, rehash);
        self.arrivals.push((parent as u32, by));
        self.words.extend(position.iter().copied());
        number
    }
}

#[inline(always)]
fn hash(words: &[u64]) -> u64 {
    words.iter().fold(0, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}
