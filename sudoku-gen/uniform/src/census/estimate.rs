//! The number of grids where it can't be counted: the mean weight of importance sampling.

use std::ops::ControlFlow;

use puzzle_core::random;
use puzzle_core::search::{Outcome, Runner};
use serde::Serialize;
use sudoku_board::BoxShape;
use sudoku_board::dice::factorial;

use super::Magnitude;
use crate::importance;

/// Samples that share a random stream and a hand-over. Changing it changes what a seed gives.
const BATCH: u64 = 32;

/// An unbiased estimate of the number of grids.
///
/// ```
/// use puzzle_core::search::Runner;
/// use sudoku_uniform::census::Estimate;
///
/// let found = Estimate::new("2x3".parse().unwrap(), 1000, 1, &Runner::new()).value.unwrap();
/// let ratio = 10f64.powf(found.grids.log10()) / 28_200_960.0;
/// assert!((ratio - 1.0).abs() < 4.0 * found.relative_error);
/// ```
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    /// The estimate.
    pub grids: Magnitude,
    /// Its standard error, as a fraction of it.
    pub relative_error: f64,
    /// The number of weighted draws behind it.
    pub samples: u64,
}

impl Estimate {
    /// Estimates from so many draws. There is no estimate unless two of them were made in time.
    pub fn new(shape: BoxShape, samples: u64, seed: u64, runner: &Runner) -> Outcome<Option<Self>> {
        // Weights are kept as multiples of a typical one, since their squares would overflow.
        let unit = importance::typical_weight(shape);
        let (mut drawn, mut sum, mut squares) = (0, 0.0, 0.0);
        let stop = runner.stream(
            0..samples.div_ceil(BATCH),
            || (),
            |(), batch, emit, _| {
                let mut rng = random::rng(seed, batch);
                let weights = (0..BATCH.min(samples - batch * BATCH))
                    .map(|_| importance::propose(shape, &mut rng).map_or(0.0, |(_, w)| w / unit));
                _ = emit(weights.collect());
            },
            |weights: Vec<f64>| {
                drawn += weights.len() as u64;
                sum += weights.iter().sum::<f64>();
                squares += weights.iter().map(|weight| weight * weight).sum::<f64>();
                ControlFlow::Continue(())
            },
        );
        let n = drawn as f64;
        let estimate = (drawn > 1 && sum > 0.0).then(|| Self {
            grids: Magnitude((sum / n * unit).log10() + (factorial(shape.side()) as f64).log10()),
            relative_error: ((n * squares / (sum * sum) - 1.0).max(0.0) / (n - 1.0)).sqrt(),
            samples: drawn,
        });
        Outcome::new(estimate, stop)
    }
}
