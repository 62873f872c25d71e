//! What a survey adds up. Levels are counted and only the hardest solutions are kept, so the
//! result is small and does not depend on the order in which assemblies were tested.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use polycube_model::{Packing, Puzzle};
use puzzle_core::search::{Stop, Tally};
use serde::{Deserialize, Serialize};

use crate::disassembly::{Limit, Plan, Verdict};

/// A packing, and a way to take it apart. The plan numbers the pieces as the packing does.
/// Solutions sort by level, the hardest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dismantled {
    level: Vec<usize>,
    packing: Packing,
    plan: Plan,
}

impl Dismantled {
    /// The pieces in their places.
    pub fn packing(&self) -> &Packing {
        &self.packing
    }

    /// The moves.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }
}

impl Ord for Dismantled {
    fn cmp(&self, other: &Self) -> Ordering {
        // The plan follows from the packing.
        (&other.level, &self.packing).cmp(&(&self.level, &other.packing))
    }
}

impl PartialOrd for Dismantled {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The result of a [`Survey`](super::Survey).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    names: Vec<String>,
    assemblies: u64,
    solutions: u64,
    interrupted: u64,
    out_of_memory: u64,
    levels: BTreeMap<String, u64>,
    keep: usize,
    hardest: BTreeSet<Dismantled>,
    keep_others: usize,
    others: BTreeSet<(Packing, bool)>,
}

impl Findings {
    pub(super) fn new(puzzle: &Puzzle, keep: usize, keep_others: usize) -> Self {
        Self {
            names: puzzle
                .pieces()
                .iter()
                .map(|piece| piece.name().to_owned())
                .collect(),
            assemblies: 0,
            solutions: 0,
            interrupted: 0,
            out_of_memory: 0,
            levels: BTreeMap::new(),
            keep,
            hardest: BTreeSet::new(),
            keep_others,
            others: BTreeSet::new(),
        }
    }

    pub(super) fn add(&mut self, packing: Packing, verdict: Verdict) {
        self.assemblies += 1;
        match verdict {
            Verdict::Stuck => offer(&mut self.others, self.keep_others, (packing, true)),
            Verdict::Unknown(limit) => {
                match limit {
                    Limit::Memory => self.out_of_memory += 1,
                    _ => self.interrupted += 1,
                }
                offer(&mut self.others, self.keep_others, (packing, false));
            }
            Verdict::Apart(plan) => {
                self.solutions += 1;
                let level = plan.level();
                offer(
                    &mut self.hardest,
                    self.keep,
                    Dismantled {
                        level: numbers(&level),
                        packing,
                        plan,
                    },
                );
                *self.levels.entry(level).or_default() += 1;
            }
        }
    }

    /// The names of the puzzle's pieces.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// How many assemblies were found.
    pub fn assemblies(&self) -> u64 {
        self.assemblies
    }

    /// How many of them come apart.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// How many of them a limit left undecided.
    pub fn unknown(&self) -> u64 {
        self.interrupted + self.out_of_memory
    }

    /// [`Stop::MemoryLimit`] if the cap on memory left an assembly undecided.
    pub fn stop(&self) -> Option<Stop> {
        (self.out_of_memory > 0).then_some(Stop::MemoryLimit)
    }

    /// Each level with its number of solutions, the hardest first.
    pub fn levels(&self) -> Vec<(&str, u64)> {
        let levels = self
            .levels
            .iter()
            .map(|(level, &count)| (level.as_str(), count));
        levels
            .sorted_by_cached_key(|(level, _)| Reverse(numbers(level)))
            .collect()
    }

    /// The solutions that were kept, the hardest first.
    pub fn hardest(&self) -> impl ExactSizeIterator<Item = &Dismantled> + Clone {
        self.hardest.iter()
    }

    /// The other assemblies that were kept, each with whether it is proved to be stuck.
    pub fn others(&self) -> impl Iterator<Item = (&Packing, bool)> {
        self.others.iter().map(|(packing, stuck)| (packing, *stuck))
    }
}

impl Tally for Findings {
    const KIND: &'static str = "polycube disassemble";

    fn merge(&mut self, other: Self) {
        self.assemblies += other.assemblies;
        self.solutions += other.solutions;
        self.interrupted += other.interrupted;
        self.out_of_memory += other.out_of_memory;
        for (level, count) in other.levels {
            *self.levels.entry(level).or_default() += count;
        }
        other
            .hardest
            .into_iter()
            .for_each(|solution| offer(&mut self.hardest, self.keep, solution));
        other
            .others
            .into_iter()
            .for_each(|entry| offer(&mut self.others, self.keep_others, entry));
    }
}

/// Adds an entry to a set that keeps only its least `room`.
fn offer<T: Ord>(kept: &mut BTreeSet<T>, room: usize, entry: T) {
    if kept.len() < room || kept.last().is_some_and(|last| entry < *last) {
        kept.insert(entry);
    }
    if kept.len() > room {
        kept.pop_last();
    }
}

fn numbers(level: &str) -> Vec<usize> {
    level
        .split('.')
        .filter_map(|number| number.parse().ok())
        .collect()
}
