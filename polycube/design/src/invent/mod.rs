//! Cuts a target into connected pieces, by local search for the hardest puzzle.
//!
//! A `chain` anneals one cut, giving a few cells at a time to neighbouring pieces. `overlaps`
//! follows each change at the cost of one pass over the cells, and from it `trial` finds the
//! level in microseconds. Only a cut that beats the chain's best goes to the ordinary solver, in
//! `judge`. Many chains run side by side, and after each round the worst are replaced by the best.
//!
//! ```
//! use polycube_design::invent::{Inventor, Wishes};
//! use polycube_model::{Puzzle, Shape};
//! use puzzle_core::{grid::Cell, search::Runner};
//!
//! let cube = Puzzle::new("", Shape::cuboid(Cell::new(4, 4, 4)), Vec::new());
//! let wishes = Wishes { pieces: Some(3), holes: Some(1..=1), until: Some(4), ..Wishes::default() };
//! let found = Inventor::new(&cube, &[], None, wishes)?.run(1, None, &Runner::new()).value;
//! assert!(found.designs[0].plan.first_level() >= 4);
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod bench;
mod blank;
mod chain;
mod cut;
mod judge;
mod overlaps;
mod trial;

use std::cmp::Reverse;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;

use itertools::Itertools;
use polycube_model::text::Region;
use polycube_model::{Packing, Puzzle, Shape};
use polycube_motion::disassembly::{Plan, Play};
use puzzle_core::grid::Freedom;
use puzzle_core::search::{Outcome, Runner};
use puzzle_core::{Result, random};

use blank::Blank;
pub use blank::{MAX_PIECES, MAX_SIDE};
use chain::Chain;

/// What makes one design better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    /// The moves to the first split.
    #[default]
    Level,
    /// The moves in all.
    Moves,
    /// That it fits each of the [other targets](Wishes::also), and perhaps that it has only one
    /// packing. The first such design ends the search.
    Packing {
        /// Whether it must have only one.
        unique: bool,
    },
}

/// What the designer asks for.
#[derive(Clone, Debug, Default)]
pub struct Wishes {
    /// How many pieces to cut, unless the regions or the start say so.
    pub pieces: Option<usize>,
    /// The fewest cells in a piece; by default 0.44 of the mean.
    pub min_size: Option<usize>,
    /// The most cells in a piece.
    pub max_size: Option<usize>,
    /// How many cells stay empty: optional ones, or if there are none, those that can't be seen.
    pub holes: Option<RangeInclusive<usize>>,
    /// What to strive for.
    pub aim: Aim,
    /// With some play, the solution must need a turn.
    pub turns: Option<Play>,
    /// Further targets that the pieces must fill.
    pub also: Vec<Shape>,
    /// The level, or the number of moves, that is enough.
    pub until: Option<usize>,
    /// How many designs to make, each by chains of its own; by default 1.
    pub keep: Option<usize>,
    /// The chains for each design, and so the most threads of use; by default 16.
    pub chains: Option<usize>,
}

/// A puzzle that was invented.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Invention {
    /// The target and its pieces.
    pub puzzle: Puzzle,
    /// Its solution.
    pub packing: Packing,
    /// The moves of that.
    pub plan: Plan,
    /// What the aim counts.
    pub merit: usize,
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inventions {
    /// Different designs, the best first.
    pub designs: Vec<Invention>,
    /// The steps taken. As many with the same seed give the same designs.
    pub steps: u64,
    /// Whether as many were found as were wanted, all of them good enough.
    pub is_enough: bool,
    /// Whether anything would have been good enough.
    pub had_goal: bool,
}

/// A search, made ready. The [module](self) has an example.
pub struct Inventor {
    blank: Blank,
    start: Option<Vec<u8>>,
    wishes: Wishes,
}

impl Inventor {
    /// The target and the fixed pieces are those of `puzzle`. The search starts from a packing, if
    /// one is given with its puzzle. It refuses wishes that plainly cannot be met.
    pub fn new(
        puzzle: &Puzzle,
        regions: &[Region],
        start: Option<(&Puzzle, &Packing)>,
        wishes: Wishes,
    ) -> Result<Self> {
        let blank = Blank::new(puzzle, regions, start, &wishes)?;
        let start = start.map(|(puzzle, packing)| blank.owners_of(puzzle, packing));
        Ok(Self {
            start: start.transpose()?,
            blank,
            wishes,
        })
    }

    /// Whether the aim is the level of a full box, where whatever slides comes straight out.
    pub fn is_level_one(&self) -> bool {
        self.wishes.aim == Aim::Level && self.wishes.turns.is_none() && self.blank.is_solid()
    }

    /// A number of steps that takes some tens of seconds on one thread.
    pub fn usual_steps(&self) -> u64 {
        1000 * self.stint()
    }

    /// The steps of one chain in one round: some milliseconds of work.
    fn stint(&self) -> u64 {
        match (self.wishes.aim, self.wishes.turns) {
            (Aim::Packing { .. }, _) => 100,
            (_, Some(_)) => 1000,
            _ => 20_000,
        }
    }

    /// Searches until the wishes are met, the steps are taken or the runner stops it.
    pub fn run(&self, seed: u64, steps: Option<u64>, runner: &Runner) -> Outcome<Inventions> {
        let (keep, width) = (
            self.wishes.keep.unwrap_or(1),
            self.wishes.chains.unwrap_or(16),
        );
        let mut chains = vec![Chain::new(self.start.clone()); keep * width];
        let (steps, stint) = (steps.unwrap_or(u64::MAX), self.stint());
        let mut best: Vec<Option<Invention>> = vec![None; keep];
        let (mut taken, mut is_enough, mut stop) = (0, false, None);
        while taken < steps && !is_enough && stop.is_none() {
            let firsts = (taken..steps).step_by(stint as usize);
            let turns = chains.clone().into_iter().enumerate().zip(firsts);
            stop = runner.child().stream(
                turns,
                || (),
                |(), ((number, mut chain), first), emit, runner| {
                    let (rng, length) = (random::rng(seed, first), stint.min(steps - first));
                    let heat = (number / keep) as f64 / width as f64;
                    chain.run((&self.blank, &self.wishes), rng, heat, length, runner);
                    if !runner.should_stop() {
                        _ = emit((number, chain, length));
                    }
                },
                |(number, chain, length)| {
                    let own = &mut best[number % keep];
                    let merit = |found: &Invention| found.merit;
                    if chain.best().map(merit) > own.as_ref().map(merit) {
                        *own = chain.best().cloned();
                        is_enough = self.is_enough(&different(&best));
                    }
                    (chains[number], taken) = (chain, taken + length);
                    if is_enough { Break(()) } else { Continue(()) }
                },
            );
            self.report(&best, taken, steps, runner);
            for first in 0..keep {
                let ranks = (first..chains.len()).step_by(keep);
                let ranks =
                    ranks.sorted_by(|&a, &b| chains[b].promise().total_cmp(&chains[a].promise()));
                let ranks = ranks.collect_vec();
                for (&good, &bad) in ranks.iter().zip(ranks.iter().rev()).take(width / 8) {
                    chains[bad] = chains[good].clone();
                }
            }
        }
        let inventions = Inventions {
            designs: different(&best).into_iter().cloned().collect(),
            steps: taken,
            is_enough,
            had_goal: self.until().is_some(),
        };
        Outcome::new(inventions, stop.filter(|_| !is_enough))
    }

    fn until(&self) -> Option<usize> {
        let any_will_do = self.is_level_one() || matches!(self.wishes.aim, Aim::Packing { .. });
        self.wishes.until.or(any_will_do.then_some(1))
    }

    fn is_enough(&self, designs: &[&Invention]) -> bool {
        let is_good = |until| designs.iter().all(|design| design.merit >= until);
        designs.len() == self.wishes.keep.unwrap_or(1) && self.until().is_some_and(is_good)
    }

    fn report(&self, best: &[Option<Invention>], taken: u64, steps: u64, runner: &Runner) {
        match best.iter().flatten().max_by_key(|design| design.merit) {
            Some(Invention { plan, .. }) => runner.note(format_args!(
                "best so far: level {}, {} moves; {taken} steps",
                plan.level(),
                plan.move_count()
            )),
            None => runner.note(format_args!("no design yet; {taken} steps")),
        }
        if steps < u64::MAX {
            runner.progress(taken as f64 / steps as f64);
        }
    }
}

/// The best first, without those whose pieces are an earlier one's or their mirror images.
fn different(designs: &[Option<Invention>]) -> Vec<&Invention> {
    let pieces = |design: &&Invention| {
        let shapes = design.puzzle.pieces().iter().map(|piece| piece.shape());
        Vec::from_iter(
            shapes
                .map(|shape| shape.canonical(Freedom::Mirrored))
                .sorted(),
        )
    };
    let sorted = (designs.iter().flatten()).sorted_by_key(|design| Reverse(design.merit));
    sorted.unique_by(pieces).collect()
}
