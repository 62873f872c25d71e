//! What choosing an option does to the state of a node, as tables of masks.

use super::{
    budget::Budget,
    children::Child,
    encoding::{Encoding, Loose},
    lists::Lists,
    packing::Packing,
    tables::grow,
};
use crate::exact_cover::{Rule, engine::sparse::Sparse};

/// Options are numbered in 16 bits.
const MAX_OPTIONS: usize = 60_000;
/// The most words in the table of what each option sets: 8 MiB, which the last cache still holds.
const MAX_MASK_WORDS: usize = 1 << 20;

/// The states of consecutive nodes: word `w` of node `first + i` is `states[at + w * stride + i]`.
#[derive(Clone, Copy, Default)]
pub struct Group {
    pub first: usize,
    pub at: usize,
    pub stride: usize,
}

#[derive(Clone, Default)]
pub struct Layout {
    pub sweep: bool,
    /// The number in the whole problem of each option.
    pub options: Vec<u32>,
    pub words: usize,
    pub root: Vec<u64>,
    /// The most digits that a goal subtracts.
    pub need_digits: u8,
    pub has_loose: bool,
    /// Whether each option sets just the bits that it tests.
    pub is_plain: bool,
    /// The first has all the `words`, and each further one fewer.
    pub packings: Vec<Packing>,
    /// By word, then by option, with a last option that does nothing.
    adds: Vec<u64>,
    earlier: Vec<u64>,
    /// By word, then by loose goal: the own bits of its options.
    siblings: Vec<u64>,
    encoding: Encoding,
}

impl Layout {
    pub fn no_option(&self) -> u16 {
        self.options.len() as u16
    }

    /// Lays out the live part of `sparse`, unless it is too large.
    pub fn load(&mut self, sparse: &Sparse, budget: Option<&Budget>, lists: &mut Lists) -> bool {
        if sparse.live_options > MAX_OPTIONS {
            return false;
        }
        self.sweep = sparse.order.rule == Rule::Sweep;
        self.options.clear();
        self.options.extend(sparse.options());
        let Some(loose) = self.encoding.fill(sparse, &self.options, budget) else {
            return false;
        };
        self.words = self.encoding.bits.div_ceil(64).max(1);
        if self.words * self.options.len() > MAX_MASK_WORDS {
            return false;
        }
        self.root.clone_from(&self.encoding.root);
        self.root.resize(self.words, 0);
        self.need_digits = self
            .encoding
            .goals
            .iter()
            .map(|(_, goal)| goal.digits)
            .max()
            .unwrap_or(0);
        self.has_loose = !loose.columns.is_empty();
        self.is_plain = !self.has_loose && self.encoding.is_plain();
        self.write_masks(&loose);
        self.encoding
            .write_lists(sparse, &loose, self.options.len(), lists);
        true
    }

    /// Whether bits may be renumbered. Counters and own bits depend on their neighbours.
    pub fn can_repack(&self) -> bool {
        self.adds.is_empty() && !self.has_loose
    }

    /// Writes the states of `children`, a word at a time, `stride` apart.
    pub fn make_states(
        &self,
        packing: &Packing,
        children: &[Child],
        parents: Group,
        above: &[u64],
        states: &mut [u64],
        stride: usize,
    ) {
        let options = self.options.len() + 1;
        for word in 0..packing.words {
            let old = &above[parents.at + word * parents.stride..][..parents.stride];
            let sets = &packing.sets[word * options..][..options];
            let new = &mut states[word * stride..][..children.len()];
            or_options(new, children, (old, parents.first), sets);
            if let Some(adds) = self.adds.get(word * options..(word + 1) * options) {
                for (state, child) in new.iter_mut().zip(children) {
                    *state += adds[child.option()];
                }
            }
            if self.has_loose {
                let siblings = &self.siblings[word * (self.siblings.len() / self.words)..];
                let earlier = &self.earlier[word * options..];
                for (state, child) in new.iter_mut().zip(children) {
                    *state |= siblings[child.loose_goal()] & earlier[child.option()];
                }
            }
        }
    }

    fn write_masks(&mut self, loose: &Loose) {
        let (words, options) = (self.words, self.options.len() + 1);
        let blank = |table: &mut Vec<u64>, rows: usize, is_used: bool| {
            table.clear();
            table.resize(if is_used { words * rows } else { 0 }, 0);
        };
        let set = |table: &mut [u64], rows: usize, row: u16, bit: u16| {
            table[usize::from(bit / 64) * rows + usize::from(row)] |= 1 << (bit % 64);
        };
        grow(&mut self.packings, 1);
        self.packings[0].words = words;
        let sets = &mut self.packings[0].sets;
        blank(sets, options, true);
        for &(option, first, count) in &self.encoding.sets {
            (first..first + count).for_each(|bit| set(sets, options, option, bit));
        }
        blank(&mut self.adds, options, !self.encoding.adds.is_empty());
        for &(option, bit) in &self.encoding.adds {
            set(&mut self.adds, options, option, bit);
        }
        let goals = loose.columns.len() + 1;
        blank(&mut self.siblings, goals, self.has_loose);
        blank(&mut self.earlier, options, self.has_loose);
        for (column, goal) in loose.columns.iter().zip(1..) {
            for &option in column {
                set(
                    &mut self.siblings,
                    goals,
                    goal,
                    loose.own_bits[usize::from(option)],
                );
            }
        }
        for (word, row) in self.earlier.chunks_mut(options).enumerate() {
            for (mask, &own) in row.iter_mut().zip(&loose.own_bits) {
                *mask = !u64::MAX.unbounded_shl(u32::from(own).saturating_sub(64 * word as u32));
            }
        }
    }
}

/// One word of each child, from the parents' words, which start with that of the node `first`.
#[inline(never)]
fn or_options(new: &mut [u64], children: &[Child], (old, first): (&[u64], usize), sets: &[u64]) {
    let word = |child: &Child| old[child.parent() - first] | sets[child.option()];
    let ((blocks, rest), (fours, others)) = (new.as_chunks_mut(), children.as_chunks());
    for (block, [a, b, c, d]) in blocks.iter_mut().zip(fours) {
        *block = [word(a), word(b), word(c), word(d)];
    }
    (rest.iter_mut().zip(others)).for_each(|(state, child)| *state = word(child));
}
