//! The two engines as one search.
//!
//! Sparse sets cost nothing to start; bitsets are many times faster a node, but need tables and
//! a wide tree. So the search starts sparse, and once the first branches of a node have cost as
//! much as the tables would, it hands the remaining ones over. Whatever the tree, little is lost.

use super::{
    Branching, Order, Size, Sparse,
    sliced::{self, Sliced, Wanted},
    walk::Walk,
};
use crate::{
    exact_cover::{Engine, model::Matrix, settings::Settings},
    random::Generator,
};

/// The most entries that the passes of one probe may scan.
const SAMPLE_ENTRIES: usize = 1 << 25;

/// Why [`Search::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Solution,
    Paused,
    Done,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// At a new node; if `hand_over`, bitsets get it if it fits them.
    Arrived {
        hand_over: bool,
    },
    Sliced,
    Returning,
}

#[derive(Clone)]
pub struct Search<'m> {
    walk: Walk<'m>,
    sliced: Option<Box<Sliced>>,
    settings: Settings,
    phase: Phase,
    /// Subproblems with more entries than this are not offered to the bitsets.
    ceiling: usize,
    pub wanted: Wanted,
    /// The solutions that were not reported, as only their number was wanted.
    pub counted: u64,
    /// How many more solutions are passed over before one is reported.
    pub skip: u64,
    /// While this is set, each solution adds 1 for each of its options.
    pub uses: Option<Vec<u64>>,
}

impl<'m> Search<'m> {
    pub fn new(matrix: &'m Matrix, order: Order, settings: Settings) -> Self {
        Self {
            walk: Walk::new(Sparse::new(matrix, order, settings)),
            sliced: None,
            settings,
            phase: Phase::Returning,
            ceiling: 0,
            wanted: if settings.wants_all {
                Wanted::Solutions
            } else {
                Wanted::Order
            },
            counted: 0,
            skip: 0,
            uses: None,
        }
    }

    pub fn sparse(&mut self) -> &mut Sparse<'m> {
        &mut self.walk.sparse
    }

    pub fn walk(&mut self) -> &mut Walk<'m> {
        &mut self.walk
    }

    pub fn ticks(&self) -> u64 {
        self.walk.sparse.ticks + self.sliced.as_ref().map_or(0, |sliced| sliced.ticks)
    }

    pub fn nodes(&self) -> u64 {
        self.walk.nodes + self.sliced.as_ref().map_or(0, |sliced| sliced.nodes)
    }

    /// Whether most nodes so far lie on the way to this one. Such a search is soon at a solution,
    /// and has too few dead ends for anyone to learn from.
    pub fn is_diving(&self) -> bool {
        self.nodes() <= 2 * self.walk.sparse.chosen.len() as u64
    }

    /// Starts on the subproblem that the sparse sets hold, which the caller may know to be `big`.
    pub fn begin(&mut self, big: bool) {
        self.walk.reset();
        self.phase = Phase::Arrived { hand_over: big };
        self.ceiling = match self.settings.engine {
            Some(Engine::Sparse) => 0,
            _ => sliced::MAX_ENTRIES,
        };
    }

    /// Searches until there is a solution, or [`ticks`](Self::ticks) has reached `deadline`.
    pub fn advance(&mut self, deadline: u64) -> Event {
        while self.ticks() < deadline {
            let found = match self.phase {
                Phase::Arrived { hand_over } => self.arrive(hand_over),
                Phase::Sliced => self.advance_sliced(),
                Phase::Returning if self.walk.forks.is_empty() => return Event::Done,
                Phase::Returning => {
                    self.backtrack();
                    false
                }
            };
            if found {
                return Event::Solution;
            }
        }
        Event::Paused
    }

    /// Leaves some of what is still to be searched to `other`, a copy of this search, if it can.
    pub fn hand_over(&mut self, other: &mut Self) -> bool {
        if self.walk.hand_over(&mut other.walk).is_some() {
            other.phase = Phase::Returning;
            return true;
        }
        match (self.phase, &mut self.sliced, &mut other.sliced) {
            (Phase::Sliced, Some(own), Some(other)) => own.hand_over(other),
            _ => false,
        }
    }

    /// The options of the solution just reported, in ascending order.
    pub fn solution(&self, options: &mut Vec<usize>) {
        options.clear();
        options.extend(
            self.walk
                .sparse
                .chosen
                .iter()
                .map(|&option| option as usize),
        );
        if let (Phase::Sliced, Some(sliced)) = (self.phase, &self.sliced) {
            options.extend(sliced.solution());
        }
        options.sort_unstable();
    }

    /// Guesses the size of the current subproblem's tree from one random path, which widens to
    /// many once it fits the bitsets. The caller undoes the sparse sets.
    pub fn probe(&mut self, rng: &mut Generator) -> Size {
        self.begin(false);
        let (mut size, mut weight) = (Size::default(), 1.0);
        let (mut nodes, mut ticks) = (self.nodes(), self.ticks());
        loop {
            let branching = self.walk.settle();
            let is_leaf = matches!(branching, Branching::Dead | Branching::Solved);
            let sparse = &self.walk.sparse;
            let is_cheap = || {
                sparse.live_entries <= self.ceiling
                    && sparse.live_entries * sparse.open_items() <= SAMPLE_ENTRIES
            };
            let is_sliced = !is_leaf && is_cheap() && self.load();
            if !is_leaf && !is_sliced {
                self.walk.fork(branching);
            }
            let solutions = f64::from(branching == Branching::Solved);
            let spent = (self.nodes() - nodes, self.ticks() - ticks);
            size.add(
                weight,
                Size {
                    nodes: spent.0 as f64,
                    solutions,
                    ticks: spent.1 as f64,
                },
            );
            (nodes, ticks) = (self.nodes(), self.ticks());
            match &mut self.sliced {
                Some(sliced) if is_sliced => size.add(weight, sliced.sample(rng)),
                _ if is_leaf => {}
                _ => {
                    weight *= f64::from(self.walk.enter_random_branch(rng));
                    continue;
                }
            }
            return size;
        }
    }

    fn arrive(&mut self, hand_over: bool) -> bool {
        self.phase = Phase::Returning;
        match self.walk.settle() {
            Branching::Dead => {}
            Branching::Solved => {
                self.credit_chosen(1);
                match self.wanted {
                    Wanted::Number => self.counted += 1,
                    _ if self.skip > 0 => self.skip -= 1,
                    _ => return true,
                }
            }
            _ if (hand_over || self.settings.engine == Some(Engine::Bitset)) && self.load() => {
                self.phase = Phase::Sliced;
            }
            branching => {
                self.walk.fork(branching);
                self.walk.enter_branch();
                self.phase = Phase::Arrived { hand_over: false };
            }
        }
        false
    }

    fn backtrack(&mut self) {
        if !self.walk.has_branch() {
            return self.walk.close();
        }
        let hand_over = self.walk.forks.last().is_some_and(|fork| {
            let spent = self.walk.sparse.ticks - fork.entry_ticks;
            fork.live_entries <= self.ceiling && spent >= sliced::start_ticks(fork.live_entries)
        });
        if hand_over {
            self.walk.merge_branches();
        } else {
            self.walk.enter_branch();
        }
        self.phase = Phase::Arrived { hand_over };
    }

    fn load(&mut self) -> bool {
        let sparse = &self.walk.sparse;
        if sparse.live_entries > self.ceiling {
            return false;
        }
        let simd = self.settings.simd;
        let sliced = self
            .sliced
            .get_or_insert_with(|| Box::new(Sliced::new(simd)));
        let fits = sliced.load(sparse);
        if !fits {
            self.ceiling = sparse.live_entries * 3 / 4;
        } else if self.uses.is_some() {
            sliced.count_uses();
        }
        fits
    }

    fn advance_sliced(&mut self) -> bool {
        let sliced = self.sliced.as_mut().expect("the bitsets are loaded");
        if sliced.next_solution(&mut self.skip) {
            return true;
        }
        match sliced.step(self.wanted) {
            Some(solutions) if self.wanted == Wanted::Number => self.counted += solutions,
            Some(solutions) if solutions <= self.skip => self.skip -= solutions,
            Some(_) => sliced.list_solutions(),
            None => self.leave_sliced(),
        }
        false
    }

    fn leave_sliced(&mut self) {
        self.phase = Phase::Returning;
        if let (Some(sliced), Some(uses)) = (&mut self.sliced, &mut self.uses) {
            let solutions = sliced.add_uses(uses);
            self.credit_chosen(solutions);
        }
    }

    fn credit_chosen(&mut self, solutions: u64) {
        if let Some(uses) = &mut self.uses {
            let chosen = self.walk.sparse.chosen.iter();
            chosen.for_each(|&option| uses[option as usize] += solutions);
        }
    }

    /// Ends the search, and gives the [`uses`](Self::uses) of all the solutions that it has met.
    pub fn take_uses(&mut self) -> Vec<u64> {
        if self.phase == Phase::Sliced {
            self.leave_sliced();
        }
        self.uses.take().unwrap_or_default()
    }
}
