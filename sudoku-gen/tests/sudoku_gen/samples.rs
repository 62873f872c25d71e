//! Random grids and puzzles for the tests of the puzzle commands.

use proptest::test_runner::{Config, RngSeed};
use puzzle_core::{random, search::Runner};
use rand::seq::SliceRandom;
use sudoku_gen::generate::{Generator, Request};
use sudoku_gen::rate::Rater;
use sudoku_gen::read::{Options, Reader};
use sudoku_gen::{BoxShape, Grid, Puzzle, Variant};

/// Seeded cases; `PROPTEST_CASES` asks for more.
pub fn cases(cases: u32) -> Config {
    let asked = std::env::var("PROPTEST_CASES")
        .ok()
        .and_then(|cases| cases.parse().ok());
    Config {
        cases: asked.unwrap_or(cases),
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn shape(text: &str) -> BoxShape {
    text.parse().unwrap()
}

pub fn puzzles(request: Request, count: u64) -> Vec<Grid> {
    made(request, count)
        .iter()
        .map(|puzzle| puzzle.grid.clone())
        .collect()
}

pub fn made(request: Request, count: u64) -> Vec<Puzzle> {
    let (generator, mut rater) = (Generator::new(request).unwrap(), Rater::new());
    let make = |number| generator.make(&mut rater, &mut random::rng(5, number), &Runner::new());
    (0..count)
        .map(make)
        .map(|made| made.unwrap().puzzle)
        .collect()
}

/// The grid with all but `clues` of its cells, chosen at random, left blank.
pub fn thinned(grid: &Grid, clues: usize, seed: u64) -> Grid {
    let mut cells = grid.cells().to_vec();
    let mut order: Vec<usize> = (0..cells.len()).collect();
    order.shuffle(&mut random::rng(seed, 0));
    order[clues..].iter().for_each(|&cell| cells[cell] = 0);
    Grid::from_cells(grid.shape(), cells).unwrap()
}

pub fn with_cell(grid: &Grid, cell: usize, value: u8) -> Grid {
    let mut cells = grid.cells().to_vec();
    cells[cell] = value;
    Grid::from_cells(grid.shape(), cells).unwrap()
}

/// The one entry of a text, with its pencil marks.
pub fn entry(shape: BoxShape, variants: &[Variant], text: &str) -> Result<Puzzle, String> {
    let options = Options {
        variants: variants.to_vec(),
        ..Options::new(shape)
    };
    let mut entries = Vec::from_iter(Reader::new("in", text.as_bytes(), options).unwrap());
    assert_eq!(entries.len(), 1, "{entries:?}");
    let entry = entries.remove(0).map_err(|error| error.to_string())?;
    entry.puzzle.map_err(|fault| fault.to_string())
}
