//! Credits dissections to their sets.
//!
//! Once the large pieces are placed, the same few cells are left over again and again. What the
//! small pieces can make of those cells is worked out once, and then added to the row of each head
//! that leaves them.
//!
//! A set has `Σ |stabiliser| / |group|` distinct packings, summed over all of its packings. The
//! group has the target's reflections in it only if the set is its own mirror image.

use hashbrown::HashMap;
use itertools::Itertools;
use puzzle_core::search::{Runner, Stop};

use super::catalogue::Catalogue;
use super::dissections::{self, Dissection, Visitor};
use super::sets::Sets;

/// The most entries in the rows of one unit, and the most rows.
const MAX_ENTRIES: usize = 16_000_000;
const MAX_ROWS: usize = 7_000_000;
/// The most leftovers that one thread remembers, and the most tails in them.
const MAX_LEFTOVERS: usize = 1_800_000;
const MAX_TAILS: usize = 8_000_000;

/// A set that packs the target, and its counts.
#[derive(Clone, Copy, Default)]
pub(super) struct Solvable {
    pub set: u64,
    pub raw: u64,
    pub distinct: u64,
}

/// What the tail can make of the cells that a head leaves. It serves every unit.
#[derive(Default)]
pub(super) struct Leftovers {
    /// By the cells of the head: a range in `tails`.
    ranges: HashMap<u64, (u32, u32)>,
    /// The number of a tail, and how many dissections have it.
    tails: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    weights: u64,
    stabilisers: u64,
}

struct Table<'a> {
    width: u64,
    runner: &'a Runner,
    /// By head: where its row starts in `entries`.
    rows: HashMap<u64, usize>,
    entries: Vec<Sums>,
    leftovers: &'a mut Leftovers,
    /// How often each tail was met since a leftover was not recalled.
    met: Vec<u32>,
}

impl Table<'_> {
    /// Where the row of a head starts. Past the cap the run stops, and any row will do.
    fn row(&mut self, head: u64) -> usize {
        if self.entries.len() > MAX_ENTRIES || self.rows.len() > MAX_ROWS {
            self.runner.stop(Stop::MemoryLimit);
            return 0;
        }
        *self.rows.entry(head).or_insert_with(|| {
            let start = self.entries.len();
            self.entries
                .resize(start + self.width as usize, Sums::default());
            start
        })
    }
}

impl Visitor for Table<'_> {
    fn visit(
        &mut self,
        Dissection {
            set,
            weight,
            symmetries,
            ..
        }: Dissection,
    ) {
        let (row, tail) = (self.row(set / self.width), (set % self.width) as usize);
        self.entries[row + tail].weights += weight;
        self.entries[row + tail].stabilisers += weight * symmetries;
        self.met[tail] = self.met[tail].wrapping_add(1);
    }

    fn recall(&mut self, head: Dissection, taken: u64) -> bool {
        let Some(&(start, end)) = self.leftovers.ranges.get(&taken) else {
            self.met.fill(0);
            return false;
        };
        if start < end {
            let row = self.row(head.set);
            for &(tail, times) in &self.leftovers.tails[start as usize..end as usize] {
                let sums = &mut self.entries[row + tail as usize];
                sums.weights += head.weight * u64::from(times);
                sums.stabilisers += head.weight * u64::from(times);
            }
        }
        true
    }

    fn remember(&mut self, taken: u64) {
        let Leftovers { ranges, tails } = &mut *self.leftovers;
        if ranges.len() < MAX_LEFTOVERS && tails.len() < MAX_TAILS && !self.runner.should_stop() {
            let start = tails.len() as u32;
            tails.extend(
                (0..)
                    .zip(self.met.iter().copied())
                    .filter(|&(_, times)| times > 0),
            );
            ranges.insert(taken, (start, tails.len() as u32));
        }
    }
}

/// The sets that start with the shape `first` and pack the target, in no fixed order.
pub(super) fn solvable(
    catalogue: &Catalogue,
    sets: &Sets,
    first: usize,
    leftovers: &mut Leftovers,
    runner: &Runner,
) -> Vec<Solvable> {
    let (width, met) = (sets.tails, vec![0; sets.tails as usize]);
    let mut table = Table {
        width,
        runner,
        rows: HashMap::new(),
        entries: Vec::new(),
        leftovers,
        met,
    };
    dissections::walk(catalogue, sets, first, runner, &mut table);

    let rows = table
        .rows
        .iter()
        .map(|(head, &start)| (head * width..).zip(&table.entries[start..][..width as usize]));
    let mut shapes = Vec::new();
    let counts = |(set, sums): (u64, &Sums)| {
        sets.digits(set, &mut shapes);
        let largest = &shapes[..catalogue.classes[0].pieces];
        let met = largest
            .iter()
            .filter(|&&shape| shape as usize == first)
            .count() as u64;
        let group = match sets.mirror(&mut shapes) == Some(set) {
            true => catalogue.symmetries.len(),
            false => catalogue.rotations,
        };
        Solvable {
            set,
            raw: sums.weights / met,
            distinct: sums.stabilisers / (met * group as u64),
        }
    };
    rows.flatten()
        .filter(|(_, sums)| sums.weights > 0)
        .map(counts)
        .collect_vec()
}
