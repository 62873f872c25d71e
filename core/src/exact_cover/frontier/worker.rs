//! One thread's share of a step: it merges a pile, screens its states, and puts their children by.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{
    beam::Cut,
    expand::{Expander, Stage, Tag},
    merge::Merger,
    store::{Bucket, Layout, Pile, Store, pile, width, with_widths},
};
use crate::search::{Runner, Stop};

/// Making a record, putting it by and merging it, in processor cycles as measured.
pub const TICKS_A_RECORD: u64 = 36;
const TICKS_A_WORD: u64 = 4;

/// What all threads know of a step.
pub struct Task<'a> {
    pub stage: Stage<'a>,
    pub layout: Layout,
    /// With those of the step's moves, the values are costs. Otherwise they are counts.
    pub costs: Option<(&'a [i64], Cut)>,
    /// The bytes that each thread may hold in memory, and in files.
    pub memory: usize,
    pub disk: u64,
    pub keeps_records: bool,
    pub runner: &'a Runner,
    pub ticks: AtomicU64,
    pub deadline: u64,
}

/// What a thread has seen in a step.
#[derive(Clone)]
pub struct Seen {
    pub states: u64,
    /// The top digits of the counts: all their bits, and their sum.
    pub top: u64,
    pub paths: u128,
    /// The least bound of a state that the beam had no room for.
    pub dropped: f64,
    /// The records that were expanded, pile by pile, if they are kept.
    pub records: Vec<Vec<u64>>,
}

impl Default for Seen {
    fn default() -> Self {
        Self {
            states: 0,
            top: 0,
            paths: 0,
            dropped: f64::INFINITY,
            records: Vec::new(),
        }
    }
}

#[derive(Default)]
pub struct Worker {
    pub store: Store,
    pub seen: Seen,
    pub merger: Merger,
    expander: Expander,
    /// A second one, for waiting buckets while the first is in use.
    tidier: Merger,
}

impl Clone for Worker {
    /// Between steps only the store matters.
    fn clone(&self) -> Self {
        Self {
            store: self.store.clone(),
            ..Self::default()
        }
    }
}

impl Worker {
    /// Does the piles of one number. Files that fail or grow too large are a
    /// [`MemoryLimit`](Stop::MemoryLimit), and the deadline is [`Patience`](Stop::Patience).
    pub fn run(&mut self, task: &Task, piles: Vec<Pile>) -> Result<(), Stop> {
        let (layout, costs) = (task.layout, task.costs.as_ref().map(|it| it.0));
        let (words, stride) = (layout.words, layout.stride());
        let full = |_| Stop::MemoryLimit;
        (self.merger.merge(piles, layout, costs.is_some())).map_err(full)?;
        let (records, seen) = (self.merger.records(), &mut self.seen);
        self.expander.load(&task.stage, records, stride);
        if let Some((_, cut)) = &task.costs {
            seen.dropped = seen
                .dropped
                .min(cut.thin(&mut self.expander.states, records));
        } else {
            let tops = records.chunks_exact(stride).map(|it| it[stride - 1]);
            let (top, paths) = tops.fold((0, 0), |(top, sum), it| (top | it, sum + u128::from(it)));
            (seen.top, seen.paths) = (seen.top | top, seen.paths + paths);
        }
        seen.states += (records.len() / stride) as u64;
        if task.keeps_records {
            let mut kept = Vec::with_capacity(self.expander.states.len() / (words + 1) * stride);
            for state in self.expander.states.chunks_exact(words + 1) {
                kept.extend_from_slice(&records[Tag(state[words]).parent() * stride..][..stride]);
            }
            seen.records.push(kept);
        }

        let (store, tidier, mut ending) = (&mut self.store, &mut self.tidier, Ok(()));
        let mut put_by = |children: &[u64]| {
            let buckets = store.window(task.stage.step + 1, task.stage.horizon.pivots.len() + 1);
            with_widths!(layout, push(buckets, children, records, layout, costs));
            for bucket in buckets {
                tidier.tidy(bucket, layout, costs.is_some()).map_err(full)?;
            }
            if store.bytes() > task.memory {
                store.shrink_to(task.memory / 2).map_err(full)?;
                if store.filed_bytes() > task.disk {
                    return Err(Stop::MemoryLimit);
                }
            }
            let count = children.len() / (words + 1);
            let ticks = count as u64 * (TICKS_A_RECORD + TICKS_A_WORD * stride as u64);
            if task.ticks.fetch_add(ticks, Relaxed) + ticks > task.deadline {
                return Err(Stop::Patience);
            }
            task.runner.stopped().map_or(Ok(()), Err)
        };
        self.expander.expand(&task.stage, &mut |children| {
            ending = put_by(children);
            ending.is_ok()
        });
        ending
    }
}

/// Gives each child the value of its parent, plus the cost of its move if there are `costs`.
fn push<const WORDS: usize, const DIGITS: usize>(
    buckets: &mut [Bucket],
    children: &[u64],
    records: &[u64],
    layout: Layout,
    costs: Option<&[i64]>,
) {
    let (words, digits) = (width::<WORDS>(layout.words), width::<DIGITS>(layout.digits));
    let (piles, stride) = (layout.piles(), words + digits);
    for child in children.chunks_exact(words + 1) {
        let (state, tag) = (&child[..words], Tag(child[words]));
        let parent = &records[tag.parent() * stride..(tag.parent() + 1) * stride];
        let bucket = &mut buckets[tag.passed()];
        bucket.arrivals += 1;
        let cost = costs
            .filter(|_| digits == 1)
            .map_or(0, |costs| costs[tag.by()]);
        let word = |it: usize| match state.get(it) {
            Some(&word) => word,
            None => parent[it].wrapping_add_signed(cost),
        };
        bucket.add(pile(state, piles), stride, &layout, word);
    }
}
