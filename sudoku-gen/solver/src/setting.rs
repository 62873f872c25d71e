//! What a setter asks of a puzzle that is not finished.

use puzzle_core::search::{Runner, Stop};
use puzzle_core::{Result, bits};
use sudoku_board::{Grid, Puzzle};

use crate::{Prover, Solver, Verdict};

/// The true candidates of a puzzle.
pub struct Candidates {
    /// For each cell, the digits that some solution has there, a bit each from bit 0.
    pub digits: Vec<u32>,
    /// Solutions that have all of those between them.
    pub witnesses: Vec<Grid>,
}

/// Each solution that is found shows a digit for every cell, so few digits need a search.
pub fn candidates(puzzle: &Puzzle, runner: &Runner) -> Result<Candidates, Stop> {
    let mut prover = Prover::new(puzzle, u64::MAX, runner);
    let (shape, mut clues) = (puzzle.grid.shape(), puzzle.grid.clone());
    let (mut digits, mut witnesses) = (vec![0; shape.cells()], Vec::new());
    let mut add = |digits: &mut [u32], solution: Grid| {
        solution
            .filled()
            .for_each(|(cell, digit)| digits[cell] |= 1 << (digit - 1));
        witnesses.push(solution);
    };
    // One search settles a puzzle with one solution, or with none.
    match Solver::new().solve(puzzle, runner) {
        Verdict::Unknown => return Err(runner.stopped().unwrap_or(Stop::Interrupted)),
        Verdict::NoSolution => {}
        Verdict::Unique(solution) => add(&mut digits, solution),
        Verdict::Several(solution) => {
            add(&mut digits, solution);
            for cell in (0..shape.cells()).filter(|&cell| puzzle.grid.cells()[cell] == 0) {
                for digit in 1..=shape.side() as u8 {
                    clues.cells_mut()[cell] = digit;
                    if digits[cell] >> (digit - 1) & 1 == 0 {
                        (prover.first(&clues, None)?.into_iter())
                            .for_each(|it| add(&mut digits, it));
                    }
                }
                // A digit that is certain helps the later searches.
                let only = Some(digits[cell]).filter(|own| own.is_power_of_two());
                clues.cells_mut()[cell] = only.map_or(0, |own| own.ilog2() as u8 + 1);
            }
        }
    }
    Ok(Candidates { digits, witnesses })
}

/// Each further given that leaves one solution, of a puzzle that has several.
pub fn settling_givens(puzzle: &Puzzle, runner: &Runner) -> Result<Vec<(usize, Grid)>, Stop> {
    let Candidates { digits, witnesses } = candidates(puzzle, runner)?;
    let (mut prover, mut givens) = (Prover::new(puzzle, u64::MAX, runner), Vec::new());
    for (cell, &own) in digits.iter().enumerate() {
        for digit in bits(own).map(|bit| bit as u8 + 1) {
            let mut having = witnesses.iter().filter(|it| it.cells()[cell] == digit);
            let mut clues = puzzle.grid.clone();
            clues.cells_mut()[cell] = digit;
            if let (Some(solution), None) = (having.next(), having.next())
                && prover.count(&clues, None, 2)? == 1
            {
                givens.push((cell, solution.clone()));
            }
        }
    }
    Ok(givens)
}

/// What a puzzle with this one solution could do without, each on its own: the cells of givens,
/// and the numbers of rules in its list.
pub fn spare(puzzle: &Puzzle, solution: &Grid, runner: &Runner) -> Result<[Vec<usize>; 2], Stop> {
    let (mut prover, mut givens) = (Prover::new(puzzle, u64::MAX, runner), Vec::new());
    for (cell, digit) in puzzle.grid.filled() {
        let mut clues = puzzle.grid.clone();
        clues.cells_mut()[cell] = 0;
        let is_spare = prover.count(&clues, Some((cell, digit)), 1)? == 0;
        givens.extend(is_spare.then_some(cell));
    }
    let (mut solver, mut rules) = (Solver::new(), Vec::new());
    for number in 0..puzzle.rules().list.len() {
        let mut without = puzzle.clone();
        without.details_mut().rules.list.remove(number);
        // Under a negative rule, a mark that goes says the opposite, so the solution may change.
        match solver.solve(&without, runner) {
            Verdict::Unique(only) if only == *solution => rules.push(number),
            Verdict::Unknown => return Err(runner.stopped().unwrap_or(Stop::Interrupted)),
            _ => {}
        }
    }
    Ok([givens, rules])
}
