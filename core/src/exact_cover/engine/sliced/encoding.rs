//! A subproblem as bits. An option is live while the bits that it *tests* are 0; choosing it
//! *sets* some bits and *adds* to some counters. Every kind of item comes down to that:
//!
//! - at most once: one bit, tested and set;
//! - colours: a bit for each colour; an option tests its own and sets the others;
//! - a bound above 1: a counter that starts so that its top bit comes on at the bound;
//! - an option that no exactly-once item keeps from being chosen twice is *loose*: it gets a bit
//!   of its own, and a branch on it sets the bits of the item's earlier options too.

use super::{
    budget::Budget,
    lists::{Goal, Kind, Lists, Run},
    tables::grow,
};
use crate::exact_cover::{engine::sparse::Sparse, model::NO_COLOR};

/// Every pass transposes the whole state, so past 128 words a node costs less in sparse sets.
const MAX_BITS: usize = 8192;
/// Counts stop being exact here, so a larger need could not be seen to fail.
const MAX_NEED: u32 = 128;

#[derive(Clone, Default)]
pub struct Encoding {
    /// The number here of each option of the whole problem.
    numbers: Vec<u16>,
    /// Bits in use, and their values at the root.
    pub bits: usize,
    pub root: Vec<u64>,
    /// Pairs of an option and a bit.
    tests: Vec<(u16, u16)>,
    pub adds: Vec<(u16, u16)>,
    /// Triples of an option, a first bit and a number of bits.
    pub sets: Vec<(u16, u16, u16)>,
    pub goals: Vec<(u32, Goal)>,
}

#[derive(Clone, Default)]
pub struct Loose {
    /// The own bit of each option that has one. They ascend with the options.
    pub own_bits: Vec<u16>,
    /// The options of each loose goal, and last those of the optional one.
    pub columns: Vec<Vec<u16>>,
}

impl Encoding {
    /// Encodes the live `options` of `sparse`, unless that takes too many bits.
    pub fn fill(
        &mut self,
        sparse: &Sparse,
        options: &[u32],
        budget: Option<&Budget>,
    ) -> Option<Loose> {
        grow(&mut self.numbers, sparse.matrix.option_count());
        self.bits = 0;
        self.root.clear();
        self.tests.clear();
        self.adds.clear();
        self.sets.clear();
        self.goals.clear();
        if let Some(budget) = budget {
            self.allocate(64)?;
            self.tests.extend((0..).zip(budget.bits()));
        }
        let mut items = Vec::new();
        for (&option, number) in options.iter().zip(0..) {
            self.numbers[option as usize] = number;
            let held = sparse.matrix.option(option).iter().map(|entry| entry.item);
            items.extend(held.filter(|&item| sparse.options_of(item).next() == Some(option)));
        }
        let state = |item: u32| sparse.items[item as usize];
        let is_primary = |item: u32| sparse.matrix.items[item as usize].primary;
        items.sort_unstable_by_key(|&item| state(item).rank);
        // An item that every option holds limits the size of a solution, and so all other items.
        let universal =
            |&&item: &&u32| is_primary(item) && sparse.size(item) as usize == options.len();
        let tightest = items
            .iter()
            .filter(universal)
            .min_by_key(|&&item| state(item).room());
        for &item in &items {
            match tightest {
                _ if !is_primary(item) => self.encode_secondary(sparse, item)?,
                Some(&other) if other != item && state(other).room() <= state(item).room() => {
                    self.encode_primary(sparse, item, false)?;
                }
                _ => self.encode_primary(sparse, item, state(item).room() < sparse.size(item))?,
            }
        }
        self.encode_loose(sparse, options)
    }

    pub fn is_plain(&self) -> bool {
        let tests = self.tests.iter().map(|&(option, bit)| (option, bit, 1));
        self.adds.is_empty() && tests.eq(self.sets.iter().copied())
    }

    /// Takes `count` bits.
    fn allocate(&mut self, count: usize) -> Option<u16> {
        self.bits += count;
        (self.bits <= MAX_BITS).then(|| (self.bits - count) as u16)
    }

    /// Takes a counter, within one word, whose top bit comes on at `bound` and stays on up to
    /// `most`. Returns its lowest and its top bit.
    fn allocate_counter(&mut self, bound: u32, most: u32) -> Option<(u16, u16)> {
        let digits = most.next_power_of_two().ilog2() as usize;
        if self.bits % 64 + digits >= 64 {
            self.bits = self.bits.next_multiple_of(64);
        }
        let lowest = self.allocate(digits + 1)?;
        self.root.resize(self.bits.div_ceil(64), 0);
        self.root[usize::from(lowest / 64)] |= ((1 << digits) - u64::from(bound)) << (lowest % 64);
        Some((lowest, lowest + digits as u16))
    }

    fn encode_primary(&mut self, sparse: &Sparse, item: u32, is_capped: bool) -> Option<()> {
        let state = sparse.items[item as usize];
        let (need, room) = (state.need(), state.room());
        if need > MAX_NEED {
            return None;
        }
        let mut bound = |bound: u32, most: u32| match bound {
            1 => self.allocate(1).map(|bit| (bit, bit)),
            _ => self.allocate_counter(bound, most),
        };
        let upper = if is_capped || state.is_exact() {
            Some(bound(room, room)?)
        } else {
            None
        };
        let shared = upper.filter(|_| need == room);
        let lower = match shared {
            None if need > 0 => Some(bound(need, room.min(sparse.size(item)))?),
            _ => None,
        };
        for option in sparse
            .options_of(item)
            .map(|option| self.numbers[option as usize])
        {
            self.tests.extend(upper.map(|(_, top)| (option, top)));
            for (lowest, top) in upper.into_iter().chain(lower) {
                if lowest == top {
                    self.sets.push((option, top, 1));
                } else {
                    self.adds.push((option, lowest));
                }
            }
        }
        if let Some((counter, bit)) = shared.or(lower) {
            let digits = need.next_power_of_two().ilog2() as u8;
            let kind = if state.is_exact() {
                Kind::Exact
            } else {
                Kind::Watched
            };
            self.goals.push((
                item,
                Goal {
                    bit,
                    counter,
                    digits,
                    kind,
                },
            ));
        }
        Some(())
    }

    fn encode_secondary(&mut self, sparse: &Sparse, item: u32) -> Option<()> {
        let color_of = |entry: u32| sparse.matrix.entries[entry as usize].color;
        let mut colors: Vec<u32> = sparse.entries_of(item).map(color_of).collect();
        colors.sort_unstable();
        colors.dedup();
        if sparse.size(item) == 1 || (colors.len() == 1 && colors[0] != NO_COLOR) {
            return Some(());
        }
        let first = self.allocate(colors.len())?;
        let end = first + colors.len() as u16;
        for entry in sparse.entries_of(item) {
            let option = self.numbers[sparse.matrix.owners[entry as usize] as usize];
            let own = first + colors.partition_point(|&color| color < color_of(entry)) as u16;
            self.tests.push((option, own));
            if color_of(entry) == NO_COLOR {
                self.sets.push((option, first, end - first));
            } else {
                self.sets.extend([
                    (option, first, own - first),
                    (option, own + 1, end - own - 1),
                ]);
            }
        }
        Some(())
    }

    fn encode_loose(&mut self, sparse: &Sparse, options: &[u32]) -> Option<Loose> {
        let is_loose = |option: u32| {
            sparse
                .matrix
                .option(option)
                .iter()
                .all(|entry| !sparse.items[entry.item as usize].is_exact())
        };
        let number = |option: u32| self.numbers[option as usize];
        let optional: Vec<u16> = options
            .iter()
            .filter(|&&option| is_loose(option))
            .map(|&option| number(option))
            .collect();
        let mut loose = Loose::default();
        if optional.is_empty() {
            return Some(loose);
        }
        for (item, goal) in &mut self.goals {
            if goal.kind == Kind::Watched && sparse.options_of(*item).any(is_loose) {
                loose
                    .columns
                    .push(sparse.options_of(*item).map(number).collect());
                goal.kind = Kind::Loose(loose.columns.len() as u16);
            }
        }
        loose.columns.push(optional);
        let mut has_bit = vec![false; options.len()];
        loose
            .columns
            .iter()
            .flatten()
            .for_each(|&option| has_bit[usize::from(option)] = true);
        for (has_bit, option) in has_bit.into_iter().zip(0..) {
            let bit = self.allocate(has_bit.into())?;
            loose.own_bits.push(bit);
            if has_bit {
                self.tests.push((option, bit));
                self.sets.push((option, bit, 1));
            }
        }
        // No option sets this bit, so the goal is always open.
        let (bit, kind) = (
            self.allocate(1)?,
            Kind::Optional(loose.columns.len() as u16),
        );
        self.goals.push((
            u32::MAX,
            Goal {
                bit,
                counter: bit,
                digits: 0,
                kind,
            },
        ));
        Some(loose)
    }

    pub fn write_lists(&self, sparse: &Sparse, loose: &Loose, options: usize, lists: &mut Lists) {
        lists.clear();
        lists.options = options;
        let mut lengths = vec![0; options];
        self.tests
            .iter()
            .for_each(|&(option, _)| lengths[usize::from(option)] += 1);
        let mut by_length: Vec<usize> = (0..options).collect();
        by_length.sort_by_key(|&option| lengths[option]);
        grow(&mut lists.rows, options + self.tests.len());
        let (mut cursors, mut end) = (vec![0; options], 0);
        for run in by_length.chunk_by(|&a, &b| lengths[a] == lengths[b]) {
            let tests = lengths[run[0]];
            for &option in run {
                lists.rows[end] = option as u16;
                cursors[option] = end;
                end += 1 + tests;
            }
            lists.runs.push(Run { tests, end });
        }
        for &(option, bit) in &self.tests {
            cursors[usize::from(option)] += 1;
            lists.rows[cursors[usize::from(option)]] = bit;
        }

        let mut column = Vec::new();
        for &(item, goal) in &self.goals {
            column.clear();
            match goal.kind {
                Kind::Optional(place) => column.extend(&loose.columns[usize::from(place) - 1]),
                _ => column.extend(
                    sparse
                        .options_of(item)
                        .map(|option| self.numbers[option as usize]),
                ),
            }
            let start = lists.members_end();
            grow(&mut lists.members, start + column.len() + 4);
            lists.members[start..start + column.len()].copy_from_slice(&column);
            lists.close_column(goal, start + column.len(), options as u16);
        }
    }
}
