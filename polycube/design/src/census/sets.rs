//! A set of pieces as one number: its shapes, ascending within each size, are the digits.

use itertools::Itertools;
use puzzle_core::{Error, Result, random};
use rand::RngExt;

use super::Brief;
use super::catalogue::Catalogue;

/// A tail has few enough cells to recur often, and few enough sets to make a short row.
const TAIL_CELLS: usize = 12;
const TAIL_SETS: u64 = 512;

pub(super) struct Sets<'a> {
    catalogue: &'a Catalogue,
    pub different: bool,
    /// The class of each piece, largest first.
    pub classes: Vec<usize>,
    /// How many pieces come before the *tail*: the few smallest, whose dissections are remembered.
    pub head: usize,
    /// The product of the numbers of shapes in the tail. A set is `head * tails + tail`.
    pub tails: u64,
}

impl<'a> Sets<'a> {
    pub fn new(brief: &Brief, catalogue: &'a Catalogue) -> Result<Self> {
        let classes = catalogue
            .classes
            .iter()
            .enumerate()
            .flat_map(|(index, class)| vec![index; class.pieces]);
        let mut sets = Self {
            head: brief.sizes.len(),
            tails: 1,
            catalogue,
            different: brief.different,
            classes: classes.collect(),
        };
        let (mut cells, mut tails) = (0, 1_u64);
        for piece in (1..brief.sizes.len()).rev() {
            cells += brief.sizes[piece];
            tails = tails.saturating_mul(sets.shapes(sets.classes[piece]));
            let starts_class = sets.classes[piece - 1] != sets.classes[piece];
            if starts_class
                && piece + 1 < brief.sizes.len()
                && cells <= TAIL_CELLS
                && (1..=TAIL_SETS).contains(&tails)
            {
                (sets.head, sets.tails) = (piece, tails);
            }
        }

        match sets.classes.iter().try_fold(1, |product: u64, &class| {
            product.checked_mul(sets.shapes(class))
        }) {
            Some(_) => Ok(sets),
            None => Err(Error::new(
                "too many sets: the numbers of shapes for the pieces multiply to 2^64 or more",
            )),
        }
    }

    /// How many shapes a class has.
    pub fn shapes(&self, class: usize) -> u64 {
        self.catalogue.classes[class].orbits.len() as u64
    }

    /// The number of the set with these shapes, or of its head. It sorts them within each size.
    pub fn number(&self, shapes: &mut [u32]) -> u64 {
        let (mut number, mut rest) = (0, shapes);
        for class in &self.catalogue.classes {
            let Some(digits) = rest.split_off_mut(..class.pieces) else {
                break;
            };
            digits.sort_unstable();
            number = digits.iter().fold(number, |number, &digit| {
                number * class.orbits.len() as u64 + u64::from(digit)
            });
        }
        number
    }

    /// The shape of each piece of a set.
    pub fn digits(&self, mut number: u64, shapes: &mut Vec<u32>) {
        shapes.clear();
        for &class in self.classes.iter().rev() {
            shapes.push((number % self.shapes(class)) as u32);
            number /= self.shapes(class);
        }
        shapes.reverse();
    }

    /// Turns each shape into its mirror image, and gives the number of that set if there is one.
    pub fn mirror(&self, shapes: &mut [u32]) -> Option<u64> {
        for (shape, &class) in shapes.iter_mut().zip(&self.classes) {
            *shape = self.catalogue.classes[class].mirrors[*shape as usize]?;
        }
        Some(self.number(shapes))
    }

    /// How many sets have `first` as the first shape of their largest size.
    pub fn count_from(&self, first: usize) -> u64 {
        let choices = |(index, class): (usize, &super::catalogue::Class)| match index {
            0 => self.choices(
                self.shapes(0) - first as u64 - u64::from(self.different),
                class.pieces as u64 - 1,
            ),
            _ => self.choices(self.shapes(index), class.pieces as u64),
        };
        self.catalogue
            .classes
            .iter()
            .enumerate()
            .map(choices)
            .product()
    }

    /// The ways to pick `pieces` of `shapes` shapes.
    fn choices(&self, shapes: u64, pieces: u64) -> u64 {
        let factor = |picked: u64| {
            if self.different {
                shapes.saturating_sub(picked)
            } else {
                shapes + picked
            }
        };
        (0..pieces).fold(1, |ways, picked| {
            (u128::from(ways) * u128::from(factor(picked)) / u128::from(picked + 1)) as u64
        })
    }

    /// The numbers of `count` sets, drawn uniformly and independently, ascending.
    pub fn sample(&self, count: usize, seed: u64) -> Vec<u64> {
        if self.shapes(0) == 0 || self.count_from(0) == 0 {
            return Vec::new();
        }
        let mut rng = random::rng(seed, 0);
        let mut draw = || {
            let mut shapes = Vec::new();
            for class in &self.catalogue.classes {
                // Stars and bars: k of n with repeats are k different ones of n + k - 1.
                let spread = u32::from(!self.different);
                let range = class.orbits.len() as u32 + spread * (class.pieces as u32 - 1);
                let picks = std::iter::repeat_with(|| rng.random_range(0..range))
                    .unique()
                    .take(class.pieces);
                shapes.extend(
                    picks
                        .sorted()
                        .zip(0..)
                        .map(|(pick, place)| pick - spread * place),
                );
            }
            self.number(&mut shapes)
        };
        (0..count).map(|_| draw()).sorted().collect()
    }
}
