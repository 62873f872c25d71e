//! `polycube count --per-hole`.

use std::fmt;

use itertools::Itertools;
use polycube::HoleCounts;
use puzzle_core::cli::{self, Extent, Output, Status};
use puzzle_core::grid::Cell;
use puzzle_core::search::Outcome;
use puzzle_core::{Count, Result};
use serde::Serialize;

pub(super) fn report(outcome: &Outcome<HoleCounts>, output: &Output) -> Result<Status> {
    let counts = outcome.value.iter();
    let report = Report {
        raw: counts
            .clone()
            .map(|(_, raw)| raw)
            .fold(0, u64::saturating_add),
        per_hole: counts.map(|(holes, raw)| Entry { holes, raw }).collect(),
    };
    output.print(&report, &outcome.ending)?;
    Ok(Status::of(&outcome.ending, report.raw > 0))
}

#[derive(Serialize)]
struct Entry<'a> {
    holes: &'a [Cell],
    raw: u64,
}

#[derive(Serialize)]
struct Report<'a> {
    raw: u64,
    per_hole: Vec<Entry<'a>>,
}

impl cli::Report for Report<'_> {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let figure = |raw: u64| format!("{}{:#}", extent.either("", "at least "), Count::from(raw));
        let counts = self.per_hole.iter().map(|entry| entry.raw);
        let Some((fewest, most)) = counts.minmax().into_option() else {
            return writeln!(
                f,
                "{}",
                extent.either("No solution.", "No solution has been found.")
            );
        };
        let width = figure(most).len().max(3);
        writeln!(
            f,
            "{:>width$}  empty cells (column, row, layer), from 0",
            "raw"
        )?;
        for Entry { holes, raw } in &self.per_hole {
            let cells = if holes.is_empty() {
                "none".to_owned()
            } else {
                holes.iter().join(" ")
            };
            writeln!(f, "{:>width$}  {cells}", figure(*raw))?;
        }
        let choices = extent.counted(self.per_hole.len() as u64, "choice", "choices");
        write!(
            f,
            "In all, {} over {choices} of the empty cells",
            figure(self.raw)
        )?;
        match extent.is_whole() {
            true => writeln!(
                f,
                ", from {} to {} each. No other choice has any.",
                figure(fewest),
                figure(most)
            ),
            false => writeln!(f, "."),
        }
    }
}
