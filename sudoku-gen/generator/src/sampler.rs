//! Random complete grids of a variant. Relabelling keeps every rule but a cage's, so the first row
//! is fixed for the search, and the cages are laid over the grid last.

use puzzle_core::search::Runner;
use puzzle_core::{Error, Result, random};
use sudoku_board::variant::{Rules, Variant, regions_of};
use sudoku_board::{BoxShape, Grid, Puzzle, dice, encode};
use sudoku_uniform::listing;
use sudoku_uniform::sample::{Fairness, Sampler};

use super::layout::{random_cages, random_regions};

/// The search on one random jigsaw layout, in nodes for each cell. A layout with grids mostly
/// shows one far sooner, and one without can take minutes to refute.
const NODES: u64 = 50;

/// Draws complete grids of some variants, with their regions and cages.
///
/// ```
/// use puzzle_core::{random, search::Runner};
/// use sudoku_generator::VariantSampler;
/// use sudoku_uniform::sample::Fairness;
/// use sudoku_board::{Variant, check};
///
/// let sampler = VariantSampler::new("2x3".parse().unwrap(), &[Variant::X], None)?;
/// let full = sampler.draw(&mut random::rng(1, 0), &Runner::new()).unwrap();
/// assert!(check::puzzle_solution(&full, full.grid()).is_ok());
/// assert_eq!(sampler.fairness(), Fairness::Uniform);
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub struct VariantSampler {
    shape: BoxShape,
    rules: Rules,
    has_cages: bool,
    source: Source,
}

enum Source {
    Plain(Sampler),
    /// Every grid whose first row is in order.
    Listed(Vec<Grid>),
    Search,
    SearchNewRegions,
}

impl VariantSampler {
    /// A sampler for any combination of variants, or for none. `regions` has a letter for each
    /// cell of a jigsaw; without it, each jigsaw gets regions of its own.
    pub fn new(shape: BoxShape, variants: &[Variant], regions: Option<&str>) -> Result<Self> {
        variants
            .iter()
            .try_for_each(|variant| variant.check(shape))?;
        let mut rules = Rules::of(variants);
        if let Some(letters) = regions {
            let letters = Vec::from_iter(letters.chars().filter(|c| !c.is_whitespace()));
            rules.regions = regions_of(shape, &letters).map_err(Error::new)?;
        }
        let source = if variants.contains(&Variant::Jigsaw) && regions.is_none() {
            Source::SearchNewRegions
        } else if rules.is_plain() {
            Source::Plain(Sampler::fair(shape))
        } else if listing::fits(shape) {
            let problem = encode::blank(shape, &rules);
            let reduced = problem.at(&first_row(shape), &[]);
            let solutions = reduced.solver().solutions();
            let grids = solutions.map(|solution| encode::decode(shape, solution.options()));
            // Sorted, so that a seed's grid does not depend on the order of the search.
            Source::Listed(itertools::sorted(grids).collect())
        } else {
            Source::Search
        };
        Ok(Self {
            shape,
            rules,
            has_cages: variants.contains(&Variant::Killer),
            source,
        })
    }

    /// How the digits are distributed. Random regions and cages are never uniform.
    pub fn fairness(&self) -> Fairness {
        match &self.source {
            Source::Plain(sampler) => sampler.method().fairness(),
            Source::Listed(_) => Fairness::Uniform,
            Source::Search | Source::SearchNewRegions => Fairness::Biased,
        }
    }

    /// A complete grid. `None` means that there is none, unless the runner has stopped.
    pub fn draw(&self, rng: &mut random::Generator, runner: &Runner) -> Option<Puzzle> {
        let mut rules = self.rules.clone();
        let grid = match &self.source {
            Source::Plain(sampler) => sampler.draw(rng),
            Source::Listed(grids) if grids.is_empty() => return None,
            Source::Listed(grids) => relabel(grids[dice::below(rng, grids.len())].clone(), rng),
            Source::Search => self.search(&rules, u64::MAX, rng, runner)?,
            Source::SearchNewRegions => loop {
                if runner.should_stop() {
                    return None;
                }
                rules.regions = random_regions(self.shape, rng);
                let nodes = NODES * self.shape.cells() as u64;
                if let Some(grid) = self.search(&rules, nodes, rng, runner) {
                    break grid;
                }
            },
        };
        if self.has_cages {
            rules.cages = random_cages(&grid, rng);
        }
        Some(Puzzle::with_rules(grid, rules))
    }

    fn search(
        &self,
        rules: &Rules,
        nodes: u64,
        rng: &mut random::Generator,
        runner: &Runner,
    ) -> Option<Grid> {
        let problem = encode::blank(self.shape, rules);
        let mut position = problem.solver().on(runner).within(nodes).position();
        let solution = position.set(&first_row(self.shape), &[]).any(rng).ok()??;
        Some(relabel(encode::decode(self.shape, solution.options()), rng))
    }
}

fn first_row(shape: BoxShape) -> Vec<usize> {
    let option = |cell| encode::option(shape, cell, cell as u8 + 1);
    (0..shape.side()).map(option).collect()
}

fn relabel(mut grid: Grid, rng: &mut random::Generator) -> Grid {
    let labels = dice::order::<{ BoxShape::MAX_SIDE }>(rng, grid.shape().side());
    for value in grid.cells_mut() {
        *value = labels[usize::from(*value) - 1] + 1;
    }
    grid
}
