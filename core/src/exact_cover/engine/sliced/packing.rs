//! Shorter states for the depths of a large problem.
//!
//! Far down, only a few of thousands of items are still open, but they are scattered over all the
//! words. Transposed, dropping the others is just a matter of picking vectors.

use fearless_simd::{Level, dispatch};

use super::{
    lanes::{LANES, Lanes, transpose, untranspose},
    lists::Lists,
    tables::grow,
};
use crate::bits;

const UNUSED: u16 = u16::MAX;

/// A numbering of the bits of a state, and what each option sets under it.
#[derive(Clone, Default)]
pub struct Packing {
    pub words: usize,
    /// By word, then by option.
    pub sets: Vec<u64>,
}

#[derive(Clone, Default)]
pub struct Repacker {
    /// The old number of each bit that stays, and the new number of each old bit.
    kept: Vec<u16>,
    numbers: Vec<u16>,
    planes: Vec<Lanes>,
}

impl Repacker {
    /// Finds the bits that `lists` read, and says whether they fit in far fewer than `words`.
    pub fn pays(&mut self, lists: &Lists, words: usize) -> bool {
        self.numbers.clear();
        self.numbers.resize(64 * words, UNUSED);
        for (tests, rows) in lists.runs() {
            let bits = rows.chunks_exact(tests + 1).flat_map(|row| &row[1..]);
            bits.for_each(|&bit| self.numbers[usize::from(bit)] = 0);
        }
        for column in &lists.columns {
            self.numbers[usize::from(column.goal.bit)] = 0;
        }
        let used = self
            .numbers
            .iter()
            .filter(|&&number| number != UNUSED)
            .count();
        used > 0 && 5 * used.div_ceil(64) <= 3 * words
    }

    /// Renumbers `lists`, and makes their packing from `old`, for all the options of `wider`.
    pub fn renumber(
        &mut self,
        lists: &mut Lists,
        wider: &Lists,
        options: usize,
        old: &Packing,
        new: &mut Packing,
    ) {
        self.kept.clear();
        let mut masks = vec![0_u64; old.words];
        for (bit, number) in self
            .numbers
            .iter_mut()
            .enumerate()
            .filter(|(_, number)| **number != UNUSED)
        {
            *number = self.kept.len() as u16;
            self.kept.push(bit as u16);
            masks[bit / 64] |= 1 << (bit % 64);
        }
        lists.renumber(&self.numbers);
        new.words = self.kept.len().div_ceil(64);
        grow(&mut new.sets, new.words * options);
        for (tests, rows) in wider.runs() {
            for option in rows
                .iter()
                .step_by(tests + 1)
                .map(|&option| usize::from(option))
            {
                (0..new.words).for_each(|word| new.sets[word * options + option] = 0);
                for (word, mask) in masks.iter().enumerate() {
                    for bit in bits(old.sets[word * options + option] & mask) {
                        let bit = usize::from(self.numbers[64 * word + bit]);
                        new.sets[bit / 64 * options + option] |= 1 << (bit % 64);
                    }
                }
            }
        }
    }

    /// Moves the bits of `stride` states, whose words are that far apart, to their new places.
    pub fn repack(&mut self, level: Level, states: &mut [u64], stride: usize) {
        grow(&mut self.planes, self.numbers.len());
        let planes = &mut self.planes[..self.numbers.len()];
        for first in (0..stride).step_by(LANES) {
            for (word, planes) in planes.as_chunks_mut().0.iter_mut().enumerate() {
                let words = states[word * stride + first..]
                    .first_chunk()
                    .expect("the states have slack");
                dispatch!(level, simd => transpose(simd, words, planes));
            }
            for (word, bits) in self.kept.chunks(64).enumerate() {
                let lanes = &mut states[word * stride..][first..stride.min(first + LANES)];
                untranspose(
                    level,
                    bits.iter().map(|&bit| &planes[usize::from(bit)]),
                    lanes,
                );
            }
        }
    }
}
