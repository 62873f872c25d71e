//! What the statistics look like over all grids, to judge a sample against.
//!
//! Up to 9×9 that is a second sample, from the exact sampler. Above, it is a weighted sample by
//! importance, which has no bias to wait out and so is a fair judge of the Markov chain.

use std::ops::ControlFlow;

use puzzle_core::random;
use puzzle_core::search::{Runner, Stop};
use sudoku_board::BoxShape;

use super::Sample;
use super::sample::Histograms;
use crate::importance;
use crate::sample::Sampler;

/// Keeps the reference independent of a sample drawn with the same seed.
const OWN_SEED: u64 = 0x7265_6665_7265_6e63;

/// Grids that share a random stream and a hand-over. Changing it changes the reference.
const BATCH: u64 = 50;

/// A reference about as large as the sample. If the runner stops, a small one is still drawn.
pub(super) fn draw(sample: &Sample, seed: u64, runner: &Runner) -> (Histograms, Option<Stop>) {
    let (sampler, seed) = (Sampler::fair(sample.shape()), seed ^ OWN_SEED);
    let (least, most) = if sampler.is_exact() {
        (20_000, 4_000_000)
    } else {
        (1000, 100_000)
    };
    let draw = |count: u64, runner: &Runner| {
        if sampler.is_exact() {
            let drawn = Sample::draw(&sampler, count, seed, runner);
            (drawn.value.histograms, drawn.ending.stop())
        } else {
            weighted(sample.shape(), count, seed, runner)
        }
    };
    match draw(sample.grids().clamp(least, most), runner) {
        (few, stop @ Some(_)) if few.grids < least / 10 => (
            draw(least / 10, &Runner::new().with_threads(runner.threads())).0,
            stop,
        ),
        enough => enough,
    }
}

fn weighted(shape: BoxShape, count: u64, seed: u64, runner: &Runner) -> (Histograms, Option<Stop>) {
    let unit = importance::typical_weight(shape);
    let mut all = Histograms::default();
    let stop = runner.stream(
        0..count.div_ceil(BATCH),
        || (),
        |(), number, emit, _| {
            let (mut batch, mut rng) = (Histograms::default(), random::rng(seed, number));
            for _ in 0..BATCH {
                let (grid, weight) = importance::first_success(shape, &mut rng);
                batch.add(&grid, weight / unit);
            }
            _ = emit(batch);
        },
        |batch| {
            all.merge(&batch);
            ControlFlow::Continue(())
        },
    );
    (all, stop)
}

#[cfg(test)]
mod tests {
    use super::super::{Statistic, exact};
    use super::*;

    #[test]
    fn weighted_means_agree_with_the_exact_ones() {
        for shape in [BoxShape::new(2, 3).unwrap(), BoxShape::CLASSIC] {
            let (drawn, _) = weighted(shape, 8000, 1, &Runner::new());
            for (statistic, exact) in Statistic::ALL.into_iter().zip(exact::means(shape)) {
                let (Some(exact), drawn) = (exact, drawn.of(statistic)) else {
                    continue;
                };
                let distance = (drawn.mean() - exact.value()).abs();
                assert!(
                    distance <= 4.0 * drawn.error() + 1e-9,
                    "{shape} {statistic:?}"
                );
            }
        }
    }
}
