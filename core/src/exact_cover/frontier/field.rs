//! The bits that an item has in a state, while it is on the frontier.
//!
//! An option fits if the bits that it *tests* are 0, and choosing it *sets* some bits and *adds*
//! to others. Every kind of item comes down to that:
//!
//! - at most once: one bit, tested and set;
//! - a counter: a *bias* is added before a test, so that the top bit is on at the bound;
//! - colours: each has a code, and no code is within another. An option sets the bits of its code
//!   and tests the others. So 26 colours take 7 bits.

use super::cover::Kind;
use crate::exact_cover::model::NO_COLOR;

/// A field lies within one word.
#[derive(Clone, Debug)]
pub struct Field {
    pub kind: Kind,
    pub word: usize,
    pub shift: u32,
    pub width: u32,
    /// The first and the last step with an option that holds the item.
    pub first: usize,
    pub last: usize,
}

impl Field {
    /// A field that has no place yet.
    pub fn new(kind: Kind) -> Self {
        let width = match kind {
            Kind::Once { .. } | Kind::AtLeastOnce => 1,
            Kind::Counter { upper, .. } => upper.next_power_of_two().ilog2() + 1,
            Kind::Colors(colors) => (2..)
                .find(|&width| choose(width, width / 2) >= u64::from(colors))
                .expect("the numbers go on"),
        };
        Self {
            kind,
            word: 0,
            shift: 0,
            width,
            first: usize::MAX,
            last: 0,
        }
    }

    /// Takes the first bits that are not yet `taken`, in a new word if need be.
    pub fn place(&mut self, taken: &mut Vec<u64>) {
        // Where a run of `width` free bits starts.
        let runs = |taken: u64| (0..self.width).fold(!0, |runs, bit| runs & !taken >> bit);
        self.word = (taken.iter().position(|&word| runs(word) != 0)).unwrap_or(taken.len());
        taken.resize(taken.len().max(self.word + 1), 0);
        self.shift = runs(taken[self.word]).trailing_zeros();
        taken[self.word] |= self.mask();
    }

    pub fn mask(&self) -> u64 {
        ((1 << self.width) - 1) << self.shift
    }

    pub fn top(&self) -> u64 {
        1 << (self.shift + self.width - 1)
    }

    /// The place of its lowest bit in the whole state.
    pub fn bit(&self) -> usize {
        64 * self.word + self.shift as usize
    }

    /// Whether states before `step` may have any of its bits set.
    pub fn is_open(&self, step: usize) -> bool {
        self.first < step && step <= self.last
    }

    /// What an option that gives it this colour tests, sets and adds.
    pub fn action(&self, color: u32) -> [u64; 3] {
        match self.kind {
            Kind::AtLeastOnce => [0, self.mask(), 0],
            Kind::Counter { .. } => [self.top(), 0, 1 << self.shift],
            Kind::Colors(_) if color != NO_COLOR => {
                let code = code(self.width, color - 1) << self.shift;
                [self.mask() & !code, code, 0]
            }
            _ => [self.mask(), self.mask(), 0],
        }
    }

    /// What is added before an option's test.
    pub fn bias(&self) -> u64 {
        match self.kind {
            Kind::Counter { upper, .. } => self.top() - (u64::from(upper) << self.shift),
            _ => 0,
        }
    }

    /// What is added to turn the top bit on if it has enough options, unless it needs none.
    pub fn need(&self) -> Option<u64> {
        match self.kind {
            Kind::Once { needed: true } | Kind::AtLeastOnce => Some(0),
            Kind::Counter { lower: 0, .. } | Kind::Once { .. } | Kind::Colors(_) => None,
            Kind::Counter { lower, .. } => Some(self.top() - (u64::from(lower) << self.shift)),
        }
    }
}

fn choose(n: u32, k: u32) -> u64 {
    (0..u64::from(k)).fold(1, |ways, i| ways * u64::from(n).saturating_sub(i) / (i + 1))
}

/// The word of this `rank` among those with half of `width` bits set.
fn code(width: u32, rank: u32) -> u64 {
    let (mut rank, mut ones, mut code) = (u64::from(rank), width / 2, 0);
    for bit in (0..width).rev() {
        let without = choose(bit, ones);
        if rank >= without {
            (rank, ones, code) = (rank - without, ones - 1, code | 1 << bit);
        }
    }
    code
}
