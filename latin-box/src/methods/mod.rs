//! A race between eight methods that a person could follow, with the program's own beside them.
//!
//! Blocks placed is the fair measure for a person, and is the same on every machine. Time favours
//! cheap tests over clever ones.
//!
//! ```
//! use latin_box::BlockBox;
//! use latin_box::methods::{Goal, Rules, race};
//! use puzzle_core::search::Runner;
//!
//! let rules = Rules::new(Goal::All, true);
//! let results = race([BlockBox::euler(4)?].into_iter(), rules, &Runner::new()).value;
//! assert!(results.agree);
//! assert!(results.chart(None).starts_with("<svg"));
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod backtrack;
mod chart;
mod entrant;
mod replay;
mod table;

use std::ops::ControlFlow::Continue;

use itertools::Itertools;
use puzzle_core::search::{Outcome, Runner};
use serde::{Deserialize, Serialize};

#[doc(hidden)]
pub use replay::replay;

use self::entrant::{ENTRANTS, Lap, Way};
use crate::encode::LARGEST_CLASSES_ORDER;
use crate::{BlockBox, Board, analyze};

/// What each method has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// Find every board
    All,
    /// Find one board
    First,
    /// Show, for each dead row, that no board starts with it
    DeadRows,
}

/// The terms of a race.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rules {
    goal: Goal,
    fixing: bool,
}

impl Rules {
    /// With `fixing`, the numbers must count up along the first row and down the first column.
    pub fn new(goal: Goal, fixing: bool) -> Self {
        Self { goal, fixing }
    }
}

/// The results of a race. It prints as a table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Race {
    #[serde(flatten)]
    rules: Rules,
    /// How many searches were raced: one for each box, or for each dead row.
    pub searches: u64,
    /// Whether all methods found the same boards, and the checker accepted every one. In a race
    /// to the first board, they need only agree on whether there is one.
    pub agree: bool,
    /// The totals of each method over those searches.
    pub methods: Vec<Score>,
}

/// The totals of one method.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// `A` to `H`, `core` or `rows`.
    pub name: &'static str,
    /// What it does.
    pub description: &'static str,
    /// Blocks put down. For `core` it is the nodes of its search, and `rows` has no such measure.
    pub placed: Option<u64>,
    /// Those of them that came before the first board.
    pub placed_until_first: Option<u64>,
    /// Time on the clock.
    pub seconds: f64,
    /// Boards found.
    pub solutions: u64,
    /// If this is false, the method was stopped, and the figures are of its work until then.
    pub finished: bool,
}

/// Races the methods on each box. A run that is cut short reports the searches that every method
/// finished, or else how far each got with the first. Dead rows can be found only up to order 9,
/// and a larger box adds none.
pub fn race(
    boxes: impl Iterator<Item = BlockBox> + Send,
    rules: Rules,
    runner: &Runner,
) -> Outcome<Race> {
    let entrants = ENTRANTS
        .into_iter()
        .filter(|(.., way)| way.takes_part(rules))
        .collect_vec();
    let blank = |&(name, description, way): &(_, _, Way)| Score {
        name,
        description,
        placed: (!matches!(way, Way::RowsThenColumns)).then_some(0),
        placed_until_first: (!matches!(way, Way::RowsThenColumns)).then_some(0),
        seconds: 0.0,
        solutions: 0,
        finished: true,
    };
    let mut race = Race {
        rules,
        searches: 0,
        agree: true,
        methods: entrants.iter().map(blank).collect(),
    };
    let stop = runner.stream(
        boxes,
        || (),
        |(), blocks, emit, runner| {
            for start in starts(&blocks, rules.goal, runner) {
                // The strongest go first, so that a time limit leaves only the weakest unfinished.
                let laps = entrants.iter().rev().map(|&(name, _, way)| {
                    runner.note(format_args!("method {name}"));
                    way.run(&blocks, &start, rules, runner)
                });
                let mut laps = laps.collect_vec();
                laps.reverse();
                if emit(laps).is_break() || runner.should_stop() {
                    return;
                }
            }
        },
        |laps| {
            race.add(&laps);
            Continue(())
        },
    );
    for score in race.methods.iter_mut().filter(|_| race.searches == 0) {
        score.finished = stop.is_none();
    }
    Outcome::new(race, stop)
}

fn starts(blocks: &BlockBox, goal: Goal, runner: &Runner) -> Vec<Board> {
    match goal {
        Goal::All | Goal::First => vec![Board::empty(blocks.order())],
        Goal::DeadRows if blocks.order() > LARGEST_CLASSES_ORDER => Vec::new(),
        Goal::DeadRows => {
            let dead = analyze::dead_rows(blocks, runner);
            if dead.ending.is_complete() {
                dead.value
            } else {
                Vec::new()
            }
        }
    }
}

impl Race {
    fn add(&mut self, laps: &[Lap]) {
        let finished = laps.iter().filter(|lap| lap.finished);
        if self.searches > 0 && finished.clone().count() < laps.len() {
            return;
        }
        self.searches += 1;
        self.agree &= finished.map(|lap| lap.finds).all_equal()
            && !laps.iter().any(|lap| lap.finds.has_fault);
        for (score, lap) in self.methods.iter_mut().zip(laps) {
            score.finished &= lap.finished;
            score.placed = score.placed.map(|placed| placed + lap.placed);
            score.placed_until_first = score.placed_until_first.map(|n| n + lap.placed_until_first);
            score.seconds += lap.seconds;
            score.solutions += lap.finds.count;
        }
    }
}
