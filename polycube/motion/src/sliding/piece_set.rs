//! Sets of pieces as bits. The usual puzzle gets a short word, so that the sets of eight
//! directions fit in one vector register.

use std::array;
use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, Not};

pub trait PieceSet:
    Copy
    + Debug
    + Default
    + Eq
    + Send
    + Sync
    + BitOr<Output = Self>
    + BitAnd<Output = Self>
    + Not<Output = Self>
{
    const EMPTY: Self;

    fn single(piece: usize) -> Self;
    /// Itself if the condition holds and else nothing, without a branch.
    fn when(self, condition: bool) -> Self;
    fn len(self) -> usize;
    fn pop(&mut self) -> Option<usize>;

    #[inline(always)]
    fn contains(self, piece: usize) -> bool {
        self & Self::single(piece) != Self::EMPTY
    }

    fn of(pieces: &[usize]) -> Self {
        let singles = pieces.iter().map(|&piece| Self::single(piece));
        singles.fold(Self::EMPTY, Self::bitor)
    }

    #[inline(always)]
    fn first(mut self) -> Option<usize> {
        self.pop()
    }

    #[inline(always)]
    fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }

    fn to_vec(self) -> Vec<usize> {
        let mut pieces = Vec::with_capacity(self.len());
        pieces.extend(self.iter());
        pieces
    }
}

macro_rules! word {
    ($word:ty) => {
        impl PieceSet for $word {
            const EMPTY: Self = 0;

            #[inline(always)]
            fn single(piece: usize) -> Self {
                1 << piece
            }

            #[inline(always)]
            fn when(self, condition: bool) -> Self {
                self & Self::from(condition).wrapping_neg()
            }

            #[inline(always)]
            fn len(self) -> usize {
                self.count_ones() as usize
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<usize> {
                let piece = (*self != 0).then(|| self.trailing_zeros() as usize)?;
                *self &= *self - 1;
                Some(piece)
            }
        }
    };
}

word!(u16);
word!(u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wide([u64; 8]);

impl Wide {
    pub const BITS: usize = 512;
}

impl PieceSet for Wide {
    const EMPTY: Self = Self([0; 8]);

    fn single(piece: usize) -> Self {
        let mut set = Self::EMPTY;
        set.0[piece / 64] = 1 << (piece % 64);
        set
    }

    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn pop(&mut self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        let word = self.0[index];
        self.0[index] &= word - 1;
        Some(64 * index + word.trailing_zeros() as usize)
    }

    fn contains(self, piece: usize) -> bool {
        self.0[piece / 64] >> (piece % 64) & 1 == 1
    }
}

impl BitOr for Wide {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for Wide {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Not for Wide {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}
