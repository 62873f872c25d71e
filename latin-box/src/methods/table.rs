//! A race as a table, with the words and figures that the chart shares.

use std::fmt;

use super::{Goal, Race, Score};
use crate::render::grouped;
use puzzle_core::question::{Extent, Report};

impl Race {
    pub(super) fn title(&self) -> String {
        let goal = match self.rules.goal {
            Goal::All => "Finding every board",
            Goal::First => "Finding a first board",
            Goal::DeadRows => "Refuting a dead row",
        };
        let fixing = if self.rules.fixing { "fixed" } else { "free" };
        let mean = match self.searches {
            0 | 1 => String::new(),
            many => format!(" (mean of {many})"),
        };
        format!("{goal}, with the first row and column {fixing}{mean}")
    }

    pub(super) fn mean(&self, total: u64) -> u64 {
        (total + self.searches / 2) / self.searches.max(1)
    }

    pub(super) fn milliseconds(&self, score: &Score) -> f64 {
        1e3 * score.seconds / self.searches.max(1) as f64
    }
}

impl Report for Race {
    // Each method that was cut short is marked in its own line.
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl fmt::Display for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title())?;
        if self.searches == 0 {
            return writeln!(f, "Nothing was raced.");
        }
        let mut row = |[name, what, placed, first, boards, time]: [&str; 6]| {
            let first = if self.rules.goal == Goal::All {
                format!(" {first:>11}")
            } else {
                String::new()
            };
            writeln!(
                f,
                "{name:<4} {what:<26} {placed:>14}{first} {boards:>8} {time:>10}"
            )
        };
        row(["", "method", "blocks placed", "to the 1st", "boards", "ms"])?;
        for score in &self.methods {
            let mean = |total: Option<u64>| total.map_or("-".into(), |n| grouped(self.mean(n)));
            let [placed, first] = [score.placed, score.placed_until_first].map(mean);
            let boards = mean(Some(score.solutions));
            let time = if score.finished {
                format!("{:.2}", self.milliseconds(score))
            } else {
                "unfinished".into()
            };
            let (name, what) = (score.name, score.description);
            row([name, what, &placed, &first, &boards, &time])?;
        }
        f.write_str(match (self.agree, self.rules.goal) {
            (false, _) => "The methods DISAGREE, which is a fault in this program.\n",
            (true, _) if self.methods.iter().any(|score| !score.finished) => "",
            (true, Goal::First) => "All methods agree on whether there is a board.\n",
            (true, _) => "All methods found the same boards.\n",
        })
    }
}
