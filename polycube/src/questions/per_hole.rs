//! `count --per-hole`.

use std::fmt;

use itertools::Itertools;
use puzzle_core::grid::Cell;
use puzzle_core::question::{Asker, Extent, Report};
use puzzle_core::search::Outcome;
use puzzle_core::{Count, Error, Result, counted};
use serde::Serialize;

use crate::{HoleCounts, Holes, Puzzle, Setup, Solver};

pub(super) fn count(
    puzzle: &Puzzle,
    mut setup: Setup,
    groups: Option<Vec<String>>,
    asker: &mut Asker,
) -> Result<Outcome<PerHole>> {
    if let Some(names) = groups {
        setup.holes = Holes::OneAmong(numbers(puzzle, &names)?);
    }
    let solver = Solver::with(puzzle, Setup { raw: true, ..setup })?;
    let outcome = solver.count_per_hole(&asker.runner())?;
    Ok(outcome.map(|counts| PerHole::new(&counts, Some(puzzle))))
}

/// The groups of cells with these names, or all of them.
fn numbers(puzzle: &Puzzle, names: &[String]) -> Result<Vec<usize>> {
    let known = puzzle.cell_groups().iter().map(|group| &group.name);
    if known.len() == 0 {
        let error = Error::new("the puzzle names no groups of cells");
        return Err(
            error.with_help("add a line such as `cells m month`, and draw those cells as `m`")
        );
    } else if names.is_empty() {
        return Ok((0..known.len()).collect());
    }
    let number = |name: &String| {
        let found = known
            .clone()
            .position(|own| own.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| {
            let error = Error::new(format!("there is no group of cells called {name:?}"));
            error.with_help(format!("the groups are {}", known.clone().join(", ")))
        })
    };
    names
        .iter()
        .map(number)
        .process_results(|numbers| numbers.sorted().dedup().collect())
}

#[derive(Serialize)]
struct Choice {
    holes: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    raw: Count,
}

#[derive(Serialize)]
pub struct PerHole {
    raw: Count,
    per_hole: Vec<Choice>,
}

impl PerHole {
    /// Merged shards have no puzzle, and so no names.
    pub(super) fn new(counts: &HoleCounts, puzzle: Option<&Puzzle>) -> Self {
        let choice = |(holes, raw): (&[Cell], &Count)| Choice {
            holes: holes.to_vec(),
            name: puzzle.and_then(|puzzle| puzzle.name_of_cells(holes)),
            raw: raw.clone(),
        };
        Self {
            raw: counts.iter().map(|(_, raw)| raw.clone()).sum(),
            per_hole: counts.iter().map(choice).collect(),
        }
    }
}

impl Report for PerHole {
    fn is_found(&self) -> bool {
        !self.raw.is_zero()
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let figure = |raw: &Count| extent.figure(raw.clone());
        let counts = self.per_hole.iter().map(|choice| &choice.raw);
        let (zeros, solved): (Vec<_>, Vec<_>) = counts.partition(|raw| raw.is_zero());
        let range = solved.iter().minmax().into_option();
        let width = range.map_or(0, |(_, most)| figure(most).len()).max(3);
        if !self.per_hole.is_empty() {
            writeln!(
                f,
                "{:>width$}  empty cells (column, row, layer), from 0",
                "raw"
            )?;
        }
        for Choice { holes, name, raw } in &self.per_hole {
            let cells = if holes.is_empty() {
                "none".to_owned()
            } else {
                holes.iter().join(" ")
            };
            let name = name
                .as_ref()
                .map(|name| format!("  {name}"))
                .unwrap_or_default();
            writeln!(f, "{:>width$}  {cells}{name}", figure(raw))?;
        }
        let Some((fewest, most)) = range else {
            return writeln!(
                f,
                "{}",
                extent.either("No solution.", "No solution has been found.")
            );
        };
        let choices = extent.counted(solved.len(), "choice", "choices");
        write!(
            f,
            "In all, {} over {choices} of the empty cells",
            figure(&self.raw)
        )?;
        if !extent.is_whole() {
            return writeln!(f, ".");
        }
        write!(f, ", from {} to {} each. ", figure(fewest), figure(most))?;
        match zeros.len() {
            0 => writeln!(f, "No other choice has any."),
            zeros => writeln!(f, "{} none.", counted(zeros, "other has", "others have")),
        }
    }
}
