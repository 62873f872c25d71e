//! A killer's cages, laid over a grid. Each cell starts as a cage, and neighbouring cages join,
//! together with their images under the symmetry, as long as their digits differ.

use itertools::Itertools;
use puzzle_core::random::Generator as Rng;
use sudoku_board::rules::{Kind, Rule, neighbours};
use sudoku_board::{Grid, dice};

use crate::Symmetry;

/// The sizes that cages grow towards, as common as in easy, usual and hard newspaper killers.
pub(crate) const SMALL: &[usize] = &[2, 2, 2, 2, 2, 3, 3, 4];
pub(crate) const USUAL: &[usize] = &[2, 2, 2, 2, 3, 3, 3, 4, 5];
pub(crate) const LARGE: &[usize] = &[2, 2, 3, 3, 3, 4, 4, 5];
/// A cell that is left alone may take a cage up to this size.
const LARGEST: usize = 7;

#[derive(Clone)]
pub(crate) struct Cages<'a> {
    grid: &'a Grid,
    sizes: &'static [usize],
    symmetry: Symmetry,
    /// For each cell, one cell of its cage.
    cage_of: Vec<usize>,
}

impl<'a> Cages<'a> {
    /// Connected cages that cover the grid.
    pub fn new(grid: &'a Grid, sizes: &'static [usize], symmetry: Symmetry, rng: &mut Rng) -> Self {
        let cells = Vec::from_iter(0..grid.cells().len());
        let mut cages = Self {
            grid,
            sizes,
            symmetry,
            cage_of: cells.clone(),
        };
        cages.grow(cells, rng);
        cages
    }

    /// Lays the cage of this cell and one beside it anew.
    pub fn change(&mut self, cell: usize, rng: &mut Rng) {
        let beside = self.around(cell);
        let other = beside.get(dice::below(rng, beside.len().max(1)));
        let seeds = other
            .into_iter()
            .chain([&cell])
            .flat_map(|&it| self.images(it));
        let cages = seeds.map(|it| self.cage_of[it]).collect_vec();
        let freed = self
            .cage_of
            .iter()
            .positions(|it| cages.contains(it))
            .collect_vec();
        freed.iter().for_each(|&it| self.cage_of[it] = it);
        self.grow(freed, rng);
    }

    /// The cages of one cell, each of which gives its digit away.
    pub fn lone_cells(&self) -> usize {
        (0..self.cage_of.len())
            .filter(|&it| self.size(it) == 1)
            .count()
    }

    /// In the order of their first cells.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.cage_of.iter().unique().map(|cage| {
            let cells = self.cage_of.iter().positions(|it| it == cage).collect_vec();
            let sum = cells
                .iter()
                .map(|&it| u32::from(self.grid.cells()[it]))
                .sum();
            Rule::new(Kind::Cage, cells, Some(sum))
        })
    }

    fn grow(&mut self, mut cells: Vec<usize>, rng: &mut Rng) {
        dice::shuffle(rng, &mut cells);
        for &start in &cells {
            let wanted = self.sizes[dice::below(rng, self.sizes.len())];
            let mut is_growing = self.size(start) == 1;
            while is_growing && self.size(start) < wanted {
                let mut free = self.around(start);
                free.retain(|&it| self.size(it) == 1);
                dice::shuffle(rng, &mut free);
                is_growing = free.into_iter().any(|it| self.join(start, it, wanted + 1));
            }
        }
        for &start in &cells {
            if self.size(start) == 1 {
                let mut hosts = self
                    .around(start)
                    .into_iter()
                    .sorted_by_key(|&it| self.size(it));
                hosts.any(|host| self.join(start, host, LARGEST));
            }
        }
    }

    fn images(&self, cell: usize) -> Vec<usize> {
        self.symmetry.images(self.grid.shape().side(), cell)
    }

    fn size(&self, cell: usize) -> usize {
        self.cage_of
            .iter()
            .filter(|&&it| it == self.cage_of[cell])
            .count()
    }

    /// The cells that touch the cage of this one.
    fn around(&self, cell: usize) -> Vec<usize> {
        let own = self
            .cage_of
            .iter()
            .positions(|&it| it == self.cage_of[cell]);
        let near = own.flat_map(|it| neighbours(self.grid.shape().side(), it));
        near.filter(|&it| self.cage_of[it] != self.cage_of[cell])
            .collect()
    }

    /// Joins the cages of two cells, unless that repeats a digit or passes a size.
    fn join(&mut self, a: usize, b: usize, largest: usize) -> bool {
        let mut joined = self.cage_of.clone();
        for (a, b) in self.images(a).into_iter().zip(self.images(b)) {
            let (kept, lost) = (joined[a], joined[b]);
            joined
                .iter_mut()
                .filter(|it| **it == lost)
                .for_each(|it| *it = kept);
        }
        let is_sound = self.images(a).into_iter().all(|image| {
            let cells = joined.iter().positions(|&it| it == joined[image]);
            let digits = cells.map(|it| self.grid.cells()[it]).collect_vec();
            digits.len() <= largest
                && (1..digits.len()).all(|it| !digits[..it].contains(&digits[it]))
        });
        if is_sound {
            self.cage_of = joined;
        }
        is_sound
    }
}
