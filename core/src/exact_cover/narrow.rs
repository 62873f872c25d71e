//! When the learning engine gets a problem.
//!
//! On a large problem that is nearly determined it beats the tree search by any factor, and on a
//! small or loose one it loses by ten or more. Nothing cheap tells them apart for sure, so the
//! shape of the problem only decides how the two share the work.

use super::{
    Engine, Rule,
    engine::{Branching, Event, Learner, Order, Size, Sparse, Walk},
    settings::Settings,
    tree::{SLICE, Tree},
};
use crate::search::{Outcome, Runner};

/// With fewer open items than this, nearly every choice has a part in every dead end, so a nogood
/// seldom applies twice.
const FEWEST_ITEMS: usize = 128;
/// With this many, the bitsets need long states and fill few lanes.
const MANY_ITEMS: usize = 400;
/// With more options an item than this, on average, a choice forces little and nogoods are long.
const LONGEST_COLUMNS: usize = 64;
/// About what the learner needs to go from one solution to the next. A tree that has solutions
/// closer together than this cannot be beaten.
const TICKS_A_SOLUTION: f64 = 8192.0;
/// A try before any planning ends with this many solutions. Where they are dense, the tree search
/// or the frontier will win, and the learner has then taken some hundredths of a second.
const FEW_SOLUTIONS: u64 = 1 << 14;
/// Some minutes. In a larger tree the first unit holds a listing up, so threads would not help it.
const ENDLESS_TICKS: f64 = 1e12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Outsider,
    Favourite,
    /// The settings ask for it.
    Alone,
}

/// The learning engine, in a race with the tree search.
pub struct Rival {
    pub learner: Learner,
    standing: Standing,
    counted: u64,
}

impl Rival {
    /// The rival for the subproblem of `walk`, if it has a chance. This makes the forced moves.
    pub fn at(walk: &mut Walk, settings: Settings) -> Option<Self> {
        let branching = walk.settle();
        let (items, entries) = (walk.sparse.open_items(), walk.sparse.live_entries);
        let standing = match settings.engine {
            _ if matches!(branching, Branching::Dead | Branching::Solved) => return None,
            Some(Engine::Learning) => Standing::Alone,
            Some(_) => return None,
            None if items < FEWEST_ITEMS || entries / items > LONGEST_COLUMNS => return None,
            None if items < MANY_ITEMS => Standing::Outsider,
            None => Standing::Favourite,
        };
        let learner = Learner::new(&walk.sparse, settings.simd);
        Some(Self {
            learner,
            standing,
            counted: 0,
        })
    }

    /// The rival for a whole problem. It knows nothing of symmetry.
    pub fn of(tree: Tree) -> Option<Self> {
        let needed = tree.matrix.items.iter().filter(|item| item.lower > 0);
        if tree.symmetry.is_some()
            || (needed.count() < FEWEST_ITEMS && tree.settings.engine.is_none())
        {
            return None;
        }
        let order = Order::new(tree.matrix, Rule::Fewest);
        Self::at(
            &mut Walk::new(Sparse::new(tree.matrix, order, tree.settings)),
            tree.settings,
        )
    }

    /// The ticks that the tree search gets before there is a rival.
    pub fn head_start(tree: Tree) -> u64 {
        let (items, entries) = (tree.matrix.items.len(), tree.matrix.entries.len());
        let is_narrow = items >= MANY_ITEMS && entries / items <= LONGEST_COLUMNS;
        match tree.settings.engine {
            Some(Engine::Learning) => 0,
            // The learner is then the likely winner, and often needs no more than the whole patience.
            None if is_narrow && tree.symmetry.is_none() => tree.patience() / 4,
            _ => tree.patience(),
        }
    }

    /// Whether it is the learner's turn, when the tree search has spent these ticks.
    pub fn is_due(&self, ticks: u64) -> bool {
        match self.standing {
            Standing::Outsider => self.learner.ticks() < ticks / 8,
            Standing::Favourite => self.learner.ticks() / 8 < ticks,
            Standing::Alone => true,
        }
    }

    pub fn is_alone(&self) -> bool {
        self.standing == Standing::Alone
    }

    /// The ticks that it gets in all, against a tree of this likely size.
    fn budget(&self, size: Size) -> u64 {
        match self.standing {
            Standing::Alone => u64::MAX,
            _ if size.ticks / TICKS_A_SOLUTION < size.solutions => 0,
            Standing::Outsider => (size.ticks / 32.0) as u64,
            Standing::Favourite => (size.ticks / 2.0) as u64,
        }
    }

    /// Whether a listing had better stay in the race than go to the threads.
    pub fn stays(&self, size: Size) -> bool {
        size.ticks >= ENDLESS_TICKS || self.learner.ticks() < self.budget(size)
    }

    /// Counts for a moment, before there is a plan, which costs about a hundred times `patience`.
    pub fn count_early(&mut self, patience: u64, runner: &Runner) -> Option<Outcome<u64>> {
        match self.standing {
            Standing::Outsider => self.count(FEW_SOLUTIONS, patience, runner),
            Standing::Favourite => self.count(FEW_SOLUTIONS, 64 * patience, runner),
            Standing::Alone => self.count(u64::MAX, u64::MAX, runner),
        }
    }

    /// Counts on for its share of a search of this likely size.
    pub fn count_against(&mut self, size: Size, runner: &Runner) -> Option<Outcome<u64>> {
        self.count(u64::MAX, self.budget(size), runner)
    }

    /// Counts up to `most` solutions, and says how that ended unless it ran out of those or `ticks`.
    fn count(&mut self, most: u64, ticks: u64, runner: &Runner) -> Option<Outcome<u64>> {
        while self.learner.ticks() < ticks && self.counted < most {
            match self
                .learner
                .advance(ticks.min(self.learner.ticks() + SLICE))
            {
                Event::Done => return Some(Outcome::new(self.counted, None)),
                event => self.counted += u64::from(event == Event::Solution),
            }
            if runner.should_stop() {
                return Some(Outcome::new(self.counted, runner.stopped()));
            }
        }
        None
    }
}
