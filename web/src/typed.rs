//! Puzzles that are typed into the site's page. Each is asked the same: which are its solutions?

use std::ops::ControlFlow::{Break, Continue};

use cryptarithm::Rules;
use puzzle_core::search::{Runner, Stop};
use puzzle_core::{Error, Result, counted, exact_cover::Problem, input::Source};
use serde::Serialize;
use sudoku_gen::{Grid, BoxShape, check, read::{Options, Reader}};

/// As many solutions as a reader would look through. One more is sought, to see if there are more.
const MOST_SHOWN: usize = 10;
const NAME: &str = "puzzle";

#[derive(Serialize)]
pub struct Answer {
    /// How many solutions there are, in words.
    verdict: String,
    solutions: Vec<String>,
    /// Doubts about the input, and the reason why it has no solution.
    notes: Vec<String>,
}

impl Answer {
    fn new(mut solutions: Vec<String>, stop: Option<Stop>, notes: Vec<String>) -> Self {
        let found = counted(solutions.len() as u64, "solution", "solutions");
        let verdict = match (solutions.len(), stop) {
            (n, _) if n > MOST_SHOWN => {
                format!("More than {MOST_SHOWN} solutions. Here are {MOST_SHOWN}.")
            }
            (_, Some(stop)) => format!("At least {found}: {stop}."),
            (0, None) => "There is no solution.".into(),
            (_, None) => format!("Exactly {found}."),
        };
        solutions.truncate(MOST_SHOWN);
        Self {
            verdict,
            solutions,
            notes,
        }
    }
}

pub fn cryptarithm(text: &str, runner: &Runner) -> Result<Answer> {
    let puzzle = cryptarithm::read(vec![Source::new(NAME, text)], Rules::default(), runner)?;
    let solver = cryptarithm::Solver::new(&puzzle)?;
    let found = solver.solutions(Some(MOST_SHOWN as u64 + 1), runner)?;
    let solutions = found.value.iter().map(|it| puzzle.filled(it).join("\n"));
    let notes = solver.obstacle().into_iter().collect();
    Ok(Answer::new(solutions.collect(), found.ending.stop(), notes))
}

pub fn sudoku(text: &str, runner: &Runner) -> Result<Answer> {
    let mut reader = Reader::new(NAME, text.as_bytes(), Options::new(BoxShape::CLASSIC))?;
    let entry = reader
        .next()
        .ok_or_else(|| Error::new("there is no puzzle"))??;
    let puzzle = entry.puzzle.map_err(|fault| fault.to_error(NAME))?;
    if let Some(extra) = reader.next().transpose()? {
        let message = format!("{NAME}:{}: the page takes one puzzle at a time", extra.line);
        return Err(Error::new(message));
    }
    let mut grids = Vec::new();
    let stop = sudoku_gen::solve::Solver::new().for_each(&puzzle, runner, &mut |grid| {
        grids.push(grid);
        if grids.len() > MOST_SHOWN {
            Break(())
        } else {
            Continue(())
        }
    });
    let checked = grids
        .iter()
        .map(|grid| match check::puzzle_solution(&puzzle, grid) {
            Ok(()) => Ok(drawn(grid)),
            Err(fault) => Err(Error::new(format!("the solver is at fault: {fault}"))),
        });
    let notes = Vec::new();
    Ok(Answer::new(checked.collect::<Result<_>>()?, stop, notes))
}

fn drawn(grid: &Grid) -> String {
    let triple = |cells: &[u8]| format!("{} {} {}", cells[0], cells[1], cells[2]);
    let row = |cells: &[u8]| cells.chunks(3).map(triple).collect::<Vec<_>>().join(" | ");
    let band = |cells: &[u8]| cells.chunks(9).map(row).collect::<Vec<_>>().join("\n");
    let bands: Vec<_> = grid.cells().chunks(27).map(band).collect();
    bands.join("\n------+-------+------\n")
}

pub fn exact_cover(text: &str, runner: &Runner) -> Result<Answer> {
    let source = Source::new(NAME, text);
    let problem = Problem::from_dlx(&source)?;
    let spans = problem.options();
    let mut dropped = (0..spans.len()).filter(|&option| !problem.is_usable(option));
    let note = dropped.next().map(|first| {
        let count = counted(dropped.count() as u64 + 1, "option", "options");
        let message = format!("dropped for having no primary item: {count}, from this one on");
        source.error(spans[first].clone(), message).to_string()
    });
    let mut solutions = Vec::new();
    let found = problem.solver().on(runner).solutions();
    for solution in found.take(MOST_SHOWN + 1) {
        problem.check(solution.indices())?;
        let line = |&i: &usize| format!("{}: {}\n", i + 1, source.text()[spans[i].clone()].trim());
        let lines: String = solution.indices().iter().map(line).collect();
        solutions.push(if lines.is_empty() {
            "no options".into()
        } else {
            lines
        });
    }
    Ok(Answer::new(
        solutions,
        runner.stopped(),
        note.into_iter().collect(),
    ))
}
