//! What a survey adds up. Levels are counted and only the hardest solutions are kept, so the
//! result is small and does not depend on the order in which assemblies were tested.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use polycube_model::{Packing, Puzzle};
use puzzle_core::grid::Grid;
use puzzle_core::search::{Stop, Tally};
use serde::{Deserialize, Serialize};

use super::tester::Tested;
use crate::disassembly::{Limit, Plan, Play, Verdict};

/// A packing, and a way to take it apart. The plan numbers the pieces as the packing does.
/// Solutions sort by level, the hardest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dismantled {
    level: Vec<usize>,
    packing: Packing,
    plan: Plan,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    least_play: Option<Play>,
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

    /// If it needs turns: the least play with which it comes apart, by these moves or any others.
    /// There is none if the search for that was cut short.
    pub fn least_play(&self) -> Option<Play> {
        self.least_play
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

/// What a survey with turns says about them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Turning {
    /// The play that was allowed.
    pub play: Play,
    /// How many solutions need a turn.
    pub solutions: u64,
    /// The least play that one of those needs.
    pub least_play: Option<Play>,
    /// Whether a search for less play was cut short, so that less might do.
    pub is_bound: bool,
}

impl Turning {
    fn merge(&mut self, other: Self) {
        self.solutions += other.solutions;
        self.least_play = self.least_play.into_iter().chain(other.least_play).min();
        self.is_bound |= other.is_bound;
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    turning: Option<Turning>,
    /// The name of the grid, unless it is that of cubes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    grid: Option<String>,
}

impl Findings {
    pub(super) fn new(
        puzzle: &Puzzle,
        keep: usize,
        keep_others: usize,
        turns: Option<Play>,
    ) -> Self {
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
            grid: (puzzle.grid() != Grid::Cubes).then(|| puzzle.grid().to_string()),
            turning: turns.map(|play| Turning {
                play,
                solutions: 0,
                least_play: None,
                is_bound: false,
            }),
        }
    }

    /// Counts an assembly. Its `packing` is made only if it may be kept.
    pub(super) fn add(&mut self, packing: impl FnOnce() -> Packing, tested: Tested) {
        self.assemblies += 1;
        let (plan, least_play) = match tested.verdict {
            Verdict::Apart(plan) => (plan, tested.least_play),
            verdict => {
                match verdict {
                    Verdict::Unknown(Limit::Memory) => self.out_of_memory += 1,
                    Verdict::Unknown(_) => self.interrupted += 1,
                    _ => {}
                }
                if self.keep_others > 0 {
                    let entry = (packing(), verdict == Verdict::Stuck);
                    offer(&mut self.others, self.keep_others, entry);
                }
                return;
            }
        };
        self.solutions += 1;
        if let Some((turning, play)) = self.turning.as_mut().zip(plan.play()) {
            turning.merge(Turning {
                solutions: 1,
                least_play: least_play.or(Some(play)),
                is_bound: least_play.is_none(),
                ..*turning
            });
        }
        let level = plan.level();
        if self.keep > 0 {
            let entry = Dismantled {
                level: numbers(&level),
                packing: packing(),
                plan,
                least_play,
            };
            offer(&mut self.hardest, self.keep, entry);
        }
        *self.levels.entry(level).or_default() += 1;
    }

    /// The puzzle's grid.
    pub fn grid(&self) -> Grid {
        let named = self.grid.as_ref().and_then(|name| name.parse().ok());
        named.unwrap_or_default()
    }

    /// What was found about turns, if they were tried.
    pub fn turning(&self) -> Option<Turning> {
        self.turning
    }

    /// The largest first number of a level.
    pub fn max_level(&self) -> Option<usize> {
        let levels = self.levels.keys();
        levels
            .filter_map(|level| numbers(level).first().copied())
            .max()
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
        if let Some((turning, other)) = self.turning.as_mut().zip(other.turning) {
            turning.merge(other);
        }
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

/// The moves of each stage, turns included.
fn numbers(level: &str) -> Vec<usize> {
    level
        .split('.')
        .filter_map(|stage| stage.split('R').next()?.parse().ok())
        .collect()
}
