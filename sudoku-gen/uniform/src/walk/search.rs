//! Finds an entwined grid: a set of templates of which every two form a single cycle.
//!
//! Very few 9×9 grids are entwined, but the condition is on pairs, so each digit placed thins the
//! list of templates that the others may use. All templates are alike under symmetry, so any one
//! can be the first, and a search from it that finds nothing proves that there is nothing.

use puzzle_core::search::{Outcome, Runner};
use puzzle_core::{Error, Result, random};
use sudoku_board::dice::shuffle;
use sudoku_board::{BoxShape, Grid};

use super::cycles::Links;
use crate::listing;
use crate::template::Template;

/// A template's cells and its number.
type Candidate = (u128, usize);

/// An entwined grid, or `None` if there is none or the runner stopped first. The side is at most 9.
///
/// ```
/// use puzzle_core::search::Runner;
/// use sudoku_uniform::walk::find_entwined;
///
/// let outcome = find_entwined("2x2".parse().unwrap(), 1, &Runner::new())?;
/// assert!(outcome.value.is_none() && outcome.ending.is_complete());
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub fn find_entwined(shape: BoxShape, seed: u64, runner: &Runner) -> Result<Outcome<Option<Grid>>> {
    if shape.side() > 9 {
        return Err(Error::new(
            "the search lists a digit's templates, which is possible up to 9×9",
        )
        .with_help("grids of any size can be tested: give a file, or --grid"));
    }
    let mut templates = Template::all(shape);
    shuffle(&mut random::rng(seed, 0), &mut templates);
    let links: Vec<Links> = templates.iter().map(|&t| Links::new(shape, t)).collect();
    let all: Vec<Candidate> = templates.iter().map(|t| t.mask(shape)).zip(0..).collect();
    let mut search = Search {
        shape,
        links,
        runner,
        chosen: Vec::new(),
    };
    if search.place(all[0], &all) {
        let chosen: Vec<_> = search
            .chosen
            .iter()
            .map(|&number| templates[number])
            .collect();
        return Ok(Outcome::new(
            Some(listing::reduce(&Template::join(shape, &chosen))),
            None,
        ));
    }
    Ok(Outcome::new(None, runner.stopped()))
}

struct Search<'a> {
    shape: BoxShape,
    links: Vec<Links>,
    runner: &'a Runner,
    chosen: Vec<usize>,
}

impl Search<'_> {
    /// Places one template and then the rest, from candidates that suit all those placed before.
    fn place(&mut self, (cells, number): Candidate, candidates: &[Candidate]) -> bool {
        let side = self.shape.side();
        self.chosen.push(number);
        let placed = &self.links[number];
        let suits = |&&(other_cells, other): &&Candidate| {
            other_cells & cells == 0 && placed.cycle(&self.links[other], 0) == (1 << side) - 1
        };
        let left: Vec<Candidate> = candidates.iter().filter(suits).copied().collect();
        let reachable = left.iter().fold(0, |union, candidate| union | candidate.0);
        if reachable.count_ones() as usize == (side - self.chosen.len()) * side {
            if reachable == 0 {
                return true;
            }
            let cell = 1 << reachable.trailing_zeros();
            let mut through = left.iter().filter(|candidate| candidate.0 & cell != 0);
            if through.any(|&next| !self.runner.should_stop() && self.place(next, &left)) {
                return true;
            }
        }
        self.chosen.pop();
        false
    }
}
