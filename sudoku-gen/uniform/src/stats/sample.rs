//! A sample of grids, boiled down to one histogram a statistic.

use std::ops::ControlFlow;

use puzzle_core::search::{Outcome, Runner};
use sudoku_board::check::{self, Violation};
use sudoku_board::{BoxShape, Grid};

use super::Statistic;
use crate::sample::Sampler;

/// The statistics of any number of grids, in constant memory.
///
/// ```
/// use sudoku_board::Grid;
/// use sudoku_uniform::stats::Sample;
///
/// let shape = "2x2".parse().unwrap();
/// let mut sample = Sample::new(shape);
/// sample.add(&Grid::from_line(shape, "1234341221434321").unwrap()).unwrap();
/// assert!(sample.add(&Grid::blank(shape)).is_err());
/// assert_eq!(sample.grids(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct Sample {
    shape: BoxShape,
    pub(super) histograms: Histograms,
}

impl Sample {
    /// A sample with no grids yet.
    pub fn new(shape: BoxShape) -> Self {
        Self {
            shape,
            histograms: Histograms::default(),
        }
    }

    /// The sample of the grids that [`Sampler::draw_many`] gives.
    pub fn draw(sampler: &Sampler, count: u64, seed: u64, runner: &Runner) -> Outcome<Self> {
        let mut sample = Self::new(sampler.shape());
        let add = |batch: &mut Histograms, grid: Grid| batch.add(&grid, 1.0);
        let stop = sampler.draw_many(count, seed, runner, add, |batch| {
            sample.histograms.merge(&batch);
            ControlFlow::Continue(())
        });
        Outcome::new(sample, stop)
    }

    /// Adds a grid, if it is complete, obeys the rules and has the sample's shape.
    pub fn add(&mut self, grid: &Grid) -> Result<(), Violation> {
        check::solution(&Grid::blank(self.shape), grid)?;
        self.histograms.add(grid, 1.0);
        Ok(())
    }

    /// The shape of its grids.
    pub fn shape(&self) -> BoxShape {
        self.shape
    }

    /// The number of its grids.
    pub fn grids(&self) -> u64 {
        self.histograms.grids
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Histograms {
    pub grids: u64,
    each: [Histogram; Statistic::ALL.len()],
}

impl Histograms {
    pub fn add(&mut self, grid: &Grid, weight: f64) {
        self.grids += 1;
        for (histogram, statistic) in self.each.iter_mut().zip(Statistic::ALL) {
            histogram.add(statistic.of(grid), weight, weight * weight);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.grids += other.grids;
        for (histogram, other) in self.each.iter_mut().zip(&other.each) {
            for (value, bin) in other.bins.iter().enumerate() {
                histogram.add(value, bin.weights, bin.squares);
            }
        }
    }

    pub fn of(&self, statistic: Statistic) -> &Histogram {
        &self.each[statistic as usize]
    }
}

/// How often each value occurs. Plain samples have weight 1; importance sampling has others.
#[derive(Clone, Debug, Default)]
pub(super) struct Histogram {
    bins: Vec<Bin>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Bin {
    weights: f64,
    squares: f64,
}

impl Histogram {
    fn add(&mut self, value: usize, weights: f64, squares: f64) {
        if self.bins.len() <= value {
            self.bins.resize(value + 1, Bin::default());
        }
        self.bins[value].weights += weights;
        self.bins[value].squares += squares;
    }

    /// The share of each value from 0 up.
    pub fn shares(&self) -> Vec<f64> {
        let total = self.weight();
        self.bins.iter().map(|bin| bin.weights / total).collect()
    }

    pub fn mean(&self) -> f64 {
        self.sum(|value, bin| value * bin.weights) / self.weight()
    }

    pub fn deviation(&self) -> f64 {
        let mean = self.mean();
        (self.sum(|value, bin| (value - mean).powi(2) * bin.weights) / self.weight()).sqrt()
    }

    /// The standard error of the mean.
    pub fn error(&self) -> f64 {
        let mean = self.mean();
        self.sum(|value, bin| (value - mean).powi(2) * bin.squares)
            .sqrt()
            / self.weight()
    }

    /// The size of a plain sample that would be as informative.
    pub fn effective_size(&self) -> f64 {
        self.weight().powi(2) / self.sum(|_, bin| bin.squares)
    }

    fn weight(&self) -> f64 {
        self.sum(|_, bin| bin.weights)
    }

    fn sum(&self, term: impl Fn(f64, &Bin) -> f64) -> f64 {
        self.bins
            .iter()
            .enumerate()
            .map(|(value, bin)| term(value as f64, bin))
            .sum()
    }
}
