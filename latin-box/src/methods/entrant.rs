//! The entrants of a race, and one timed run of one of them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;

use puzzle_core::search::{Emit, Runner};

use self::Way::ByHand;
use super::backtrack::Backtracker;
use super::backtrack::Colours::{self, AsListed, HoldBack};
use super::backtrack::Order::{self, FewestFirst, Reading};
use super::backtrack::Support::{self, Narrow, Untested, Wide};
use super::{Goal, Rules};
use crate::tray::Tray;
use crate::{BlockBox, Board, check, encode};

#[derive(Clone, Copy)]
pub(super) enum Way {
    ByHand(Order, Colours, Support),
    /// The core's engine, square by square.
    Core,
    /// What `solve` and `count` do.
    RowsThenColumns,
}

#[rustfmt::skip]
pub(super) const ENTRANTS: [(&str, &str, Way); 10] = [
    ("A", "plain backtracking", ByHand(Reading, AsListed, Untested)),
    ("B", "fewest candidates first", ByHand(FewestFirst, AsListed, Untested)),
    ("C", "narrow support test", ByHand(Reading, AsListed, Narrow)),
    ("D", "wide support test", ByHand(Reading, AsListed, Wide)),
    ("E", "hold back a colour", ByHand(Reading, HoldBack, Untested)),
    ("F", "hold back, narrow", ByHand(Reading, HoldBack, Narrow)),
    ("G", "fewest, hold back, wide", ByHand(FewestFirst, HoldBack, Wide)),
    ("H", "fewest, hold back, narrow", ByHand(FewestFirst, HoldBack, Narrow)),
    ("core", "exact cover of the squares", Way::Core),
    ("rows", "rows, then columns", Way::RowsThenColumns),
];

/// The boards that a run found.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Finds {
    pub count: u64,
    /// The sum of their hashes, which does not depend on their order.
    digest: u64,
    pub has_fault: bool,
}

pub(super) struct Lap {
    pub placed: u64,
    pub placed_until_first: u64,
    pub seconds: f64,
    pub finds: Finds,
    pub finished: bool,
}

impl Way {
    /// Rows and columns have no order in the last way, so it has no fixing to turn off.
    pub fn takes_part(self, rules: Rules) -> bool {
        !matches!(self, Self::RowsThenColumns) || (rules.fixing && rules.goal != Goal::DeadRows)
    }

    pub fn run(self, blocks: &BlockBox, start: &Board, rules: Rules, runner: &Runner) -> Lap {
        let (mut finds, mut checking) = (Finds::default(), 0.0);
        let (clock, mut until_first) = (Instant::now(), None);
        let mut record = |(board, placed): (Board, u64)| {
            until_first.get_or_insert(placed);
            let clock = Instant::now();
            finds.count += 1;
            finds.has_fault |= !check::finishes(blocks, start, &board);
            // Each method has a first board of its own.
            if rules.goal == Goal::First {
                return Break(());
            }
            let mut hasher = DefaultHasher::new();
            board.hash(&mut hasher);
            finds.digest = finds.digest.wrapping_add(hasher.finish());
            checking += clock.elapsed().as_secs_f64();
            Continue(())
        };
        let placed = self.search(blocks, start, rules.fixing, runner, &mut record);
        Lap {
            placed,
            placed_until_first: until_first.unwrap_or(placed),
            seconds: clock.elapsed().as_secs_f64() - checking,
            finds,
            finished: !runner.should_stop(),
        }
    }

    /// Returns the number of blocks placed.
    fn search(
        self,
        blocks: &BlockBox,
        start: &Board,
        fixing: bool,
        runner: &Runner,
        emit: Emit<'_, (Board, u64)>,
    ) -> u64 {
        match self {
            Self::ByHand(order, colours, support) => {
                let colours = match colours {
                    AsListed => (0..blocks.order()).collect(),
                    HoldBack => blocks.colours_by_flexibility(),
                };
                let tray = Tray::new(blocks, start, fixing);
                let mut backtracker = Backtracker {
                    tray,
                    order,
                    support,
                    colours,
                    placed: 0,
                    runner,
                    emit,
                };
                _ = backtracker.search();
                backtracker.placed
            }
            Self::Core => {
                let problem = encode::every_square(blocks, start, fixing, None);
                let mut solutions = problem.solver().on(runner).within(u64::MAX).solutions();
                while let Some(found) = solutions.next()
                    && emit((encode::decode(start, found.options()), solutions.nodes()))
                        .is_continue()
                {}
                solutions.nodes()
            }
            Self::RowsThenColumns => {
                crate::solve(blocks, start, runner, |board| emit((board, 0)));
                0
            }
        }
    }
}
