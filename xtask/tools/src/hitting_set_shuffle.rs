//! Prints a hitting-set problem with its elements renumbered and its sets reordered at random,
//! to measure a solver without the help of a file's own order.

use std::{env, io};

use itertools::Itertools;
use puzzle_core::{
    Error, Result,
    hitting_set::{Export, Problem},
    input::Source,
    random,
};
use rand::seq::SliceRandom;

fn main() -> Result<()> {
    let usage = || Error::new("usage: hitting-set-shuffle FILE SEED");
    let (file, seed) = env::args().skip(1).collect_tuple().ok_or_else(usage)?;
    let mut rng = random::rng(seed.parse().map_err(|_| usage())?, 0);
    let problem = Problem::read(&Source::read(file)?, None)?;
    let mut numbers = (0..problem.element_count()).collect_vec();
    numbers.shuffle(&mut rng);
    let mut sets = problem.sets().collect_vec();
    sets.shuffle(&mut rng);
    let renumbered = sets
        .iter()
        .map(|set| set.iter().map(|&element| numbers[element]));
    Ok(Problem::new(numbers.len(), renumbered)?.write(Export::Hgr, &mut io::stdout().lock())?)
}
