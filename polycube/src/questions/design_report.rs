//! What `design` and `merge` show or write of a census.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, iter};

use itertools::Itertools;
use puzzle_core::question::{self, Asker, Extent, Report};
use puzzle_core::search::{Outcome, Runner};
use puzzle_core::{Count, Error, ErrorKind, Result};
use serde::{Serialize, Serializer};

use super::make_folder;
use super::shown::Shown;
use crate::design::{Census, Design};
use crate::text;

/// Each set that is shown has to be solved again, so a run that is stopped shows only this many.
const SHOWN_AFTER_STOP: u64 = 1000;

pub(super) fn report(
    outcome: Outcome<Census>,
    folder: Option<PathBuf>,
    asker: &mut Asker,
) -> Result<Outcome<Summary>> {
    let (census, mut ending, runner) = (outcome.value, outcome.ending, asker.runner());
    if census.mismatches > 0 {
        let error = Error::new(format!(
            "the ordinary solver contradicts {} verdicts of the census",
            census.mismatches
        ));
        return Err(error
            .with_kind(ErrorKind::Internal)
            .with_help("this is a fault in polycube: please report it, with the command"));
    }
    asker.list("designs", None);
    // Each of these sets is known to pack, and finding how is quick.
    let unhurried = Runner::alone();
    folder.as_deref().map(make_folder).transpose()?;
    for design in census.designs() {
        if let Some(folder) = &folder {
            save(&design, folder, asker)?;
        } else if asker.entries() >= SHOWN_AFTER_STOP && runner.should_stop() {
            ending = ending.or(runner.stopped());
            break;
        } else if ending.shard().is_none() {
            let solution = design
                .solution(&unhurried)?
                .ok_or_else(|| Error::new("the ordinary solver contradicts the census"))?;
            let solution = Shown::new(&Arc::new(design.puzzle().clone()), solution);
            if asker.offer(&Entry { design, solution }).is_break() {
                break;
            }
        }
    }
    Ok(Outcome::new(Summary::new(census, folder), ending))
}

/// Writes a set under its name. Another search may have given that to another set, which stays.
fn save(design: &Design, folder: &Path, asker: &mut Asker) -> Result<()> {
    let note = format!("Distinct solutions: {}.", design.distinct());
    let file = text::write(&design.puzzle().clone().with_comment(note));
    let name = design.puzzle().name();
    let names = iter::once(format!("{name}.txt")).chain((2..).map(|n| format!("{name}-{n}.txt")));
    let mut paths = names.map(|name| folder.join(name));
    let is_free = |path: &Path| {
        fs::symlink_metadata(path).is_err()
            || (path.is_file() && fs::read(path).is_ok_and(|old| old == file.as_bytes()))
    };
    let path = paths.find(|path| is_free(path)).expect("names never end");
    asker.write(path, |out| out.write_all(file.as_bytes()))
}

struct Entry {
    design: Design,
    solution: Shown,
}

impl question::Entry for Entry {
    fn check(&self) -> Result<()> {
        self.solution.check()
    }

    fn picture(&self) -> Option<String> {
        self.solution.picture()
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let puzzle = self.design.puzzle();
        let copies = |piece: &crate::Piece| vec![text::rows(piece.shape()); piece.max() as usize];
        serde_json::json!({
            "name": puzzle.name(),
            "pieces": puzzle.pieces().iter().flat_map(copies).collect_vec(),
            "raw": self.design.raw(),
            "distinct": self.design.distinct(),
            "solution": self.solution,
        })
        .serialize(serializer)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let puzzle = self.design.puzzle();
        match self.design.distinct() {
            1 => writeln!(f, "{}, with its one solution", puzzle.name())?,
            ways => writeln!(f, "{}, with one of its {ways} solutions", puzzle.name())?,
        }
        let column = |piece: &crate::Piece| {
            let copies = if piece.max() > 1 {
                format!(" x{}", piece.max())
            } else {
                String::new()
            };
            [
                vec![format!("{}{copies}", piece.name())],
                text::rows(piece.shape()),
            ]
            .concat()
        };
        let columns = puzzle.pieces().iter().map(column).collect_vec();
        for row in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
            let entry = |column: &Vec<String>| {
                let width = column.iter().map(String::len).max().unwrap_or(0);
                format!("{:width$}", column.get(row).map_or("", String::as_str))
            };
            writeln!(f, " {}", columns.iter().map(entry).join("    ").trim_end())?;
        }
        write!(f, "\n{}", self.solution)
    }
}

#[derive(Serialize)]
pub struct Summary {
    sets: u64,
    solvable: u64,
    unique: u64,
    chosen: u64,
    undecided: u64,
    checked: u64,
    written: usize,
    #[serde(skip)]
    census: Census,
    #[serde(skip)]
    folder: Option<PathBuf>,
}

impl Summary {
    fn new(census: Census, folder: Option<PathBuf>) -> Self {
        let Census {
            sets,
            solvable,
            unique,
            chosen,
            undecided,
            checked,
            ..
        } = census;
        let written = folder.as_ref().map_or(0, |_| census.designs().len());
        Self {
            sets,
            solvable,
            unique,
            chosen,
            undecided,
            checked,
            written,
            census,
            folder,
        }
    }
}

impl Report for Summary {
    fn is_found(&self) -> bool {
        self.chosen > 0
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let figure = |count: u64| format!("{:#}", Count::from(count));
        let width = figure(self.sets.max(self.checked)).len();
        let mut line = |count: u64, [one, many]: [&str; 2], rest: &str| {
            let verb = if count == 1 { one } else { many };
            let bound = extent.either("", "at least ");
            writeln!(f, "{bound}{:>width$} {verb} {rest}", figure(count))
        };
        let pack = ["packs", "pack"];
        line(
            self.sets,
            ["set", "sets"],
            if self.sets == 1 { "fits" } else { "fit" },
        )?;
        line(self.solvable, pack, "the target")?;
        line(self.unique, pack, "it in one way")?;
        let ways = match self.census.most_solutions {
            Some(1) => "one way".to_owned(),
            Some(most) => format!("at most {most} ways"),
            None => "any number of ways".to_owned(),
        };
        match (self.census.demands, self.census.most_solutions) {
            (Some(demands), _) => {
                let have = if self.chosen == 1 { "has" } else { "have" };
                let rest = format!("it in {ways}, and {have} {}", demands.description());
                line(self.chosen, pack, &rest)?;
            }
            (None, Some(2..)) => line(self.chosen, pack, &format!("it in {ways}"))?,
            (None, _) => {}
        }
        if self.undecided > 0 {
            let rest = "undecided: disassembly reached the cap on memory";
            line(self.undecided, ["is", "are"], rest)?;
        }
        if self.checked > 0 {
            let verdicts = ["random verdict was", "random verdicts were"];
            line(
                self.checked,
                verdicts,
                "checked with the ordinary solver, and all agree",
            )?;
        }
        let Some(folder) = &self.folder else {
            return Ok(());
        };
        let written = self.written as u64;
        let verb = if written == 1 { "was" } else { "were" };
        writeln!(
            f,
            "{:>width$} {verb} written to {}",
            figure(written),
            folder.display()
        )?;
        if written < self.chosen {
            writeln!(
                f,
                "The search kept no more; `design` takes --limit N, or --all for up to 100,000."
            )?;
        }
        Ok(())
    }
}
