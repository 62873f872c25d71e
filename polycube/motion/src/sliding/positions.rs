//! The positions met so far, in the order met, which is also the queue of the search.
//!
//! A position is a few words. All lie end to end, and the hash table holds only their numbers,
//! each beside the upper half of its hash, whose first bits are its slot.

/// A table starts with this many slots, and is at most half full: most searches are tiny.
const FIRST_SLOTS: usize = 64;
/// With more positions than this, the buffers are dropped and not just cleared.
const KEPT: usize = 1 << 14;

/// `M` is the move by which a position was first reached.
#[derive(Default)]
pub struct Positions<M> {
    width: usize,
    words: Vec<u64>,
    arrivals: Vec<(u32, M)>,
    /// An empty slot is 0, so numbers are stored from 1.
    table: Vec<u64>,
    /// The bits of a hash that are not its slot.
    shift: u32,
}

impl<M: Copy + Default> Positions<M> {
    /// Forgets all. From now on a position has `width` words.
    pub fn restart(&mut self, width: usize) {
        if self.len() > KEPT {
            *self = Self::default();
        }
        self.width = width;
        self.table.clear();
        self.table.resize(FIRST_SLOTS, 0);
        self.shift = u64::BITS - FIRST_SLOTS.ilog2();
        self.words.clear();
        self.arrivals.clear();
    }

    /// How many positions fit in `memory` bytes. Each takes its words, its arrival, and up to 48
    /// bytes of the table at the moment when that doubles.
    pub fn capacity(&self, memory: usize) -> usize {
        (memory / (8 * self.width + size_of::<(u32, M)>() + 48)).min(u32::MAX as usize / 4)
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
        self.probe(hash(position), position).ok()
    }

    /// The number of a position, or else the slot for it.
    #[inline(always)]
    fn probe(&self, hash: u64, position: &[u64]) -> Result<usize, usize> {
        let mut slot = (hash >> self.shift) as usize;
        loop {
            let entry = self.table[slot];
            if entry == 0 {
                return Err(slot);
            } else if (entry ^ hash) >> 32 == 0 {
                let number = entry as u32 as usize - 1;
                if self.get(number).iter().zip(position).all(|(a, b)| a == b) {
                    return Ok(number);
                }
            }
            slot = (slot + 1) & (self.table.len() - 1);
        }
    }

    /// The number of a position, which is added if it is new.
    #[inline(always)]
    pub fn insert(&mut self, position: &[u64], parent: usize, by: M) -> usize {
        let hash = hash(position);
        self.probe(hash, position).unwrap_or_else(|slot| {
            self.arrivals.push((parent as u32, by));
            self.words.extend(position.iter().copied());
            self.table[slot] = hash >> 32 << 32 | self.len() as u64;
            if 2 * self.len() > self.table.len() {
                self.grow();
            }
            self.len() - 1
        })
    }

    #[cold]
    fn grow(&mut self) {
        let times = if self.len() < KEPT { 8 } else { 2 };
        let mut table = vec![0; times * self.table.len()];
        self.shift -= times.ilog2();
        for &entry in self.table.iter().filter(|&&entry| entry != 0) {
            let mut slot = (entry >> self.shift) as usize;
            while table[slot] != 0 {
                slot = (slot + 1) & (table.len() - 1);
            }
            table[slot] = entry;
        }
        self.table = table;
    }
}

#[inline(always)]
fn hash(words: &[u64]) -> u64 {
    let mix =
        |hash: u64, word: &u64| (hash.rotate_left(32) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mix(words.iter().fold(0, mix), &0)
}
