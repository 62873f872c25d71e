//! `solve`: each puzzle's solution, or why it has not just one.

use std::cell::Cell;
use std::fmt;
use std::ops::ControlFlow;

use puzzle_core::Result;
use puzzle_core::print::Drawing;
use puzzle_core::question::{Asker, Listing, Question};
use puzzle_core::search::{Outcome, Runner, Stop};
use serde::ser::{SerializeMap, SerializeSeq, Serializer};
use serde::{Deserialize, Serialize};
use sudoku_board::{Grid, Puzzle, check, draw};
use sudoku_formats::Accept;
use sudoku_solver::{Solver, Verdict};

use super::each::{self, Answer, Finding, Summary};
use super::flags::PuzzleFile;

/// The request to solve puzzles.
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  sudoku-gen solve puzzles.txt
  sudoku-gen puzzle --box 2x3 | sudoku-gen solve - --box 2x3")]
pub struct Solve {
    #[command(flatten)]
    #[serde(flatten)]
    file: PuzzleFile,
    #[command(flatten)]
    #[serde(flatten)]
    listing: Listing,
}

impl Question for Solve {
    type Report = Summary;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Summary>> {
        let reader = self.file.open(self.file.options(Accept::Marks))?;
        let runner = asker.runner();
        let solved = |(&puzzle, verdict): (&&Puzzle, Verdict)| {
            let is_listed = self.listing.is_given() && matches!(verdict, Verdict::Several(_));
            Solved {
                verdict,
                listed: is_listed.then(|| (puzzle.clone(), self.listing.limit(), &runner)),
                stop: Cell::new(None),
            }
        };
        let answer = |solver: &mut Solver, puzzles: &[&Puzzle], runner: &Runner| {
            let verdicts = solver.solve_all(puzzles, runner);
            puzzles.iter().zip(verdicts).map(solved).collect()
        };
        // Batches grow quickly, since long ones keep the solver's lanes full.
        each::in_batches(reader, asker, 2, Solver::new, answer, &mut |_| {})
    }
}

struct Solved<'a> {
    verdict: Verdict,
    /// A puzzle whose solutions are found as they are printed, since they may not fit in memory.
    listed: Option<(Puzzle, Option<u64>, &'a Runner)>,
    stop: Cell<Option<Stop>>,
}

impl Solved<'_> {
    fn each_solution<E: serde::ser::Error>(
        &self,
        mut print: impl FnMut(&Grid) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some((puzzle, limit, runner)) = &self.listed else {
            return self.verdict.solution().map_or(Ok(()), print);
        };
        let (mut count, mut printed) = (0, Ok(()));
        self.stop
            .set(Solver::new().for_each(puzzle, runner, &mut |solution| {
                if Some(count) == *limit {
                    return ControlFlow::Break(());
                }
                let checked = check::puzzle_solution(puzzle, &solution).map_err(E::custom);
                (count, printed) = (count + 1, checked.and_then(|()| print(&solution)));
                if printed.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            }));
        printed
    }
}

impl Answer for Solved<'_> {
    fn finding(&self) -> Finding {
        (&self.verdict).into()
    }

    fn check(&self, puzzle: &Puzzle) -> Result<(), check::Violation> {
        (self.verdict.solution()).map_or(Ok(()), |it| check::puzzle_solution(puzzle, it))
    }

    fn drawing(&self, puzzle: &Puzzle) -> Drawing {
        draw::question(puzzle, self.verdict.solution())
    }

    fn stop(&self) -> Option<Stop> {
        self.stop.get()
    }
}

impl fmt::Display for Solved<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.verdict {
            Verdict::Unique(solution) => solution.fmt(f),
            Verdict::Several(_) => {
                write!(f, "{}:", self.finding())?;
                self.each_solution(|solution| write!(f, " {solution}"))?;
                match self.stop.get() {
                    None => Ok(()),
                    Some(Stop::Limit) => f.write_str(" and more"),
                    Some(stop) => write!(f, " ({stop})"),
                }
            }
            _ => self.finding().fmt(f),
        }
    }
}

impl Serialize for Solved<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("solutions", &Solutions(self))?;
        let has_all = match self.verdict {
            Verdict::Several(_) => self.listed.is_some() && self.stop.get().is_none(),
            _ => self.verdict != Verdict::Unknown,
        };
        fields.serialize_entry("complete", &has_all)?;
        fields.end()
    }
}

struct Solutions<'a>(&'a Solved<'a>);

impl Serialize for Solutions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        self.0
            .each_solution(|solution| list.serialize_element(solution))?;
        list.end()
    }
}
