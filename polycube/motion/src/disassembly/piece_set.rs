//! Sets of pieces as `W` words of bits. The words are short so that, for the usual puzzle of up to
//! 16 pieces, the sets of all six directions fit in one vector register.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

/// The pieces that one word holds.
pub(super) const WORD: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceSet<const W: usize>([u16; W]);

impl<const W: usize> PieceSet<W> {
    pub const EMPTY: Self = Self([0; W]);

    /// The pieces `0..count`.
    pub fn all(count: usize) -> Self {
        Self(array::from_fn(|word| {
            !u16::MAX.unbounded_shl(count.saturating_sub(WORD * word) as u32)
        }))
    }

    pub fn single(piece: usize) -> Self {
        let mut set = Self::EMPTY;
        set.0[piece / WORD % W] = 1 << (piece % WORD);
        set
    }

    /// Adds a piece if the condition holds, without a branch.
    #[inline]
    pub fn insert_if(&mut self, piece: usize, condition: bool) {
        self.0[piece / WORD % W] |= 1 << (piece % WORD) & u16::from(condition).wrapping_neg();
    }

    /// Adds a set if the condition holds. A branch pays only where it can skip many words.
    #[inline]
    pub fn extend_if(&mut self, other: &Self, condition: bool) {
        if W <= 2 || condition {
            for word in 0..W {
                self.0[word] |= other.0[word] & u16::from(condition).wrapping_neg();
            }
        }
    }

    pub fn contains(&self, piece: usize) -> bool {
        self.0[piece / WORD % W] & 1 << (piece % WORD) != 0
    }

    /// The bits of the pieces from `4 * index` to `4 * index + 3`.
    pub fn nibble(self, index: usize) -> usize {
        usize::from(self.0[index / 4 % W] >> (index % 4 * 4) & 15)
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(WORD * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let piece = self.first()?;
            let word = &mut self.0[piece / WORD % W];
            *word &= *word - 1;
            Some(piece)
        })
    }
}

impl<const W: usize> BitOr for PieceSet<W> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitAnd for PieceSet<W> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> Sub for PieceSet<W> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
