//! Random complete grids of a variant, with marks that fit them. Where relabelling keeps the rules,
//! the first row is fixed for the search.

use itertools::Itertools;
use puzzle_core::random::Generator as Rng;
use puzzle_core::search::{Runner, Stop};
use puzzle_core::{Error, Result};
use sudoku_board::rules::{Kind, Rules, regions_of};
use sudoku_board::{BoxShape, Grid, Puzzle, Variant, dice, encode};
use sudoku_uniform::listing;
use sudoku_uniform::sample::{Fairness, Sampler};

use crate::cages::{Cages, USUAL};
use crate::regions::random_regions;
use crate::{Symmetry, marks};

/// The search on one random jigsaw layout, in nodes for each cell. A layout with grids mostly
/// shows one far sooner, and one without can take minutes to refute.
const NODES: u64 = 50;

/// Draws complete grids of some variants, with their regions and marks.
///
/// ```
/// use puzzle_core::{random, search::Runner};
/// use sudoku_board::{Variant, check};
/// use sudoku_generator::VariantSampler;
///
/// let sampler = VariantSampler::new("2x3".parse().unwrap(), &[Variant::X], None)?;
/// let full = sampler.draw(&mut random::rng(1, 0), &mut 1_000_000, &Runner::new());
/// let full = full.unwrap().unwrap();
/// assert!(check::puzzle_solution(&full, &full.grid).is_ok());
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub struct VariantSampler {
    shape: BoxShape,
    rules: Rules,
    /// The rules that the grid must obey before any mark is laid.
    bare: Rules,
    source: Source,
    pub(crate) cages: (&'static [usize], Symmetry),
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
        let (mut rules, mut bare) = (Rules::default(), Rules::default());
        if let Some(letters) = regions {
            let letters = Vec::from_iter(letters.chars().filter(|c| !c.is_whitespace()));
            rules.regions = regions_of(shape, &letters).map_err(Error::new)?;
            bare.regions.clone_from(&rules.regions);
        }
        rules.assume(variants);
        // A negative rule holds of any grid that has all its marks.
        bare.assume(&Vec::from_iter(
            variants.iter().copied().filter(|it| it.marks().is_empty()),
        ));
        let source = if variants.contains(&Variant::Jigsaw) && regions.is_none() {
            Source::SearchNewRegions
        } else if bare.is_plain() && shape.has_boxes() {
            Source::Plain(Sampler::fair(shape))
        } else if listing::fits(shape) && bare.only_differ() {
            let solutions = encode::problem(&start(shape, &bare)).solver().solutions();
            let grids = solutions.map(|solution| encode::decode(shape, solution.options()));
            // Sorted, so that a seed's grid does not depend on the order of the search.
            Source::Listed(grids.sorted().collect())
        } else {
            Source::Search
        };
        Ok(Self {
            shape,
            rules,
            bare,
            source,
            cages: (USUAL, Symmetry::None),
        })
    }

    /// How the digits are distributed. Random regions and marks are never uniform.
    pub fn fairness(&self) -> Fairness {
        match &self.source {
            Source::Plain(sampler) => sampler.method().fairness(),
            Source::Listed(_) => Fairness::Uniform,
            Source::Search | Source::SearchNewRegions => Fairness::Biased,
        }
    }

    /// A complete grid, if there is one. Its search takes its nodes from `patience`.
    pub fn draw(
        &self,
        rng: &mut Rng,
        patience: &mut u64,
        runner: &Runner,
    ) -> Result<Option<Puzzle>, Stop> {
        let mut rules = self.rules.clone();
        let grid = match &self.source {
            Source::Plain(sampler) => Some(sampler.draw(rng)),
            Source::Listed(grids) => {
                let reduced = grids.get(dice::below(rng, grids.len().max(1)));
                reduced.map(|grid| grid.clone().relabelled(rng))
            }
            _ => self.search(&mut rules.regions, rng, patience, runner)?,
        };
        let Some(grid) = grid else {
            return Ok(None);
        };
        let kinds = self
            .rules
            .assumed
            .iter()
            .flat_map(|it| it.marks())
            .unique()
            .collect_vec();
        let lines = kinds
            .iter()
            .filter(|it| matches!(it, Kind::Thermo | Kind::Arrow))
            .count();
        for &kind in kinds {
            match kind {
                Kind::Cage => {
                    (rules.list).extend(Cages::new(&grid, self.cages.0, self.cages.1, rng).rules())
                }
                _ => marks::lay(
                    kind,
                    &grid,
                    &mut rules,
                    grid.cells().len() * 3 / 4 / lines.max(1),
                    rng,
                ),
            }
        }
        Ok(Some(Puzzle::with_rules(grid, rules)))
    }

    /// A search that is unlucky early stays so, so it starts again, with more nodes each time.
    fn search(
        &self,
        regions: &mut Vec<u8>,
        rng: &mut Rng,
        patience: &mut u64,
        runner: &Runner,
    ) -> Result<Option<Grid>, Stop> {
        let (shape, mut bare) = (self.shape, self.bare.clone());
        let has_new_regions = matches!(self.source, Source::SearchNewRegions);
        let mut nodes = NODES * shape.cells() as u64;
        while *patience > 0 {
            if has_new_regions {
                bare.regions = random_regions(shape, rng);
                regions.clone_from(&bare.regions);
            }
            let (start, most) = (start(shape, &bare), nodes.min(*patience));
            let (found, used) = if bare.only_differ() {
                let mut position = encode::problem(&start)
                    .solver()
                    .on(runner)
                    .within(most)
                    .position();
                let decode =
                    |it: puzzle_core::exact_cover::Solution<_>| encode::decode(shape, it.options());
                let found = position
                    .any(rng)
                    .map(|it| it.map(|it| decode(it).relabelled(rng)));
                (found, position.nodes())
            } else {
                let mut search = sudoku_solver::search_of(&start, runner).within(most);
                let found = search
                    .any(rng)
                    .map(|it| it.map(|it| sudoku_solver::grid_of(shape, &it)));
                (found, search.nodes())
            };
            *patience = patience.saturating_sub(2 * used + 10 * shape.cells() as u64);
            match (found, runner.stopped()) {
                (Ok(found), _) if found.is_some() || !has_new_regions => return Ok(found),
                (_, Some(stop)) => return Err(stop),
                _ => nodes += if has_new_regions { 0 } else { nodes },
            }
        }
        Err(Stop::Patience)
    }
}

fn start(shape: BoxShape, rules: &Rules) -> Puzzle {
    let mut grid = Grid::blank(shape);
    for cell in (0..shape.side()).filter(|_| rules.only_differ()) {
        grid.cells_mut()[cell] = cell as u8 + 1;
    }
    Puzzle::with_rules(grid, rules.clone())
}
