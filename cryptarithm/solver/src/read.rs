//! Readings of a text that only a search can tell apart.

use std::ops::ControlFlow;

use cryptarithm_language::{Puzzle, Rules, syntax::Layout};
use cryptarithm_planner::Model;
use puzzle_core::{Result, input::Source, search::Runner};

use crate::each_planned;

/// Reads texts whose constraints must all hold. Each may hold one calculation in columns.
///
/// `AB * CD = EF + GH = IJK` is a long multiplication or a chain of equations, whichever has a
/// solution. It is refused if both have.
pub fn read(sources: Vec<Source>, rules: Rules, runner: &Runner) -> Result<Puzzle> {
    let puzzle = Puzzle::read_as(sources, rules, false)?;
    let Some(line) = puzzle
        .syntax()
        .iter()
        .find(|it| it.layout == Layout::OneLine)
    else {
        return Ok(puzzle);
    };
    let chain = Puzzle::read_as(puzzle.sources().to_vec(), rules, true).ok();
    let Some(chain) = chain.filter(|chain| !chain.has_one_line() && is_solvable(chain, runner))
    else {
        return Ok(puzzle);
    };
    if is_solvable(&puzzle, runner) {
        let source = &puzzle.sources()[line.source];
        let readings = ["a calculation with its working", "a chain of equations"];
        let remedy = "write `;` before each row of a calculation, or `==` in a chain";
        rules.doubt(
            source,
            &source.text()[line.condition.span.clone()],
            readings,
            remedy,
        )?;
    }
    Ok(chain)
}

/// Reads each line that is not blank or a comment as a puzzle of its own.
pub fn read_lines<'a>(
    sources: &'a [Source],
    rules: Rules,
    runner: &'a Runner,
) -> impl Iterator<Item = Result<Puzzle>> + 'a {
    sources.iter().flat_map(move |source| {
        let lines = source.text().lines().enumerate();
        let lines =
            lines.filter(|(_, line)| !matches!(line.trim_start().chars().next(), None | Some('#')));
        lines.map(move |(above, line)| {
            let below = |lines| {
                read(
                    vec![Source::new(source.name(), "\n".repeat(lines) + line)],
                    rules,
                    runner,
                )
            };
            // An error has to point at its own line.
            below(0).or_else(|_| below(above))
        })
    })
}

/// Whether a puzzle is written on several lines, each of which has a solution alone.
pub fn has_separate_lines(puzzle: &Puzzle, runner: &Runner) -> bool {
    let Some(last) = puzzle.syntax().last().filter(|_| puzzle.syntax().len() > 1) else {
        return false;
    };
    // One equation with conditions on its letters is one puzzle.
    let is_puzzle = |line: Result<Puzzle>| {
        line.is_ok_and(|line| {
            line.words().len() > 1
                && line.statements().concat().contains('=')
                && is_solvable(&line, runner)
        })
    };
    let mut lines = read_lines(&puzzle.sources()[..=last.source], puzzle.rules(), runner);
    lines.try_fold(0, |count, line| is_puzzle(line).then_some(count + 1)) > Some(1)
}

fn is_solvable(puzzle: &Puzzle, runner: &Runner) -> bool {
    let mut is_found = false;
    let stop = &mut |_| {
        is_found = true;
        Ok(ControlFlow::Break(()))
    };
    _ = Model::of(puzzle)
        .and_then(|model| each_planned(puzzle, model, Some(1), &runner.child(), stop));
    is_found
}
