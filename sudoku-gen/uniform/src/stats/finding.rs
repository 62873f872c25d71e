//! One statistic of a sample, tested against its value over all grids.

use serde::Serialize;
use statrs::distribution::{Binomial, DiscreteCDF};
use statrs::function::erf::erfc;

use super::Statistic;
use super::exact::Fraction;
use super::sample::Histogram;

/// The standard errors on each side of a 95% interval, and of a 99.9% one.
const Z_95: f64 = 1.959_964;
const Z_999: f64 = 3.290_527;

/// With fewer events expected than this, their number is not close to normal.
const FEW_EVENTS: f64 = 30.0;

/// A sample's mean of one statistic, beside the mean over all grids.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The question.
    #[serde(skip)]
    pub statistic: Statistic,
    /// The sample's mean; for a yes-or-no question, the share of yes.
    pub mean: f64,
    /// Its 95% confidence interval.
    pub interval: [f64; 2],
    /// The sample's standard deviation.
    pub deviation: f64,
    /// The mean over all grids.
    pub uniform: f64,
    /// The standard error of `uniform`: 0 if it is exact.
    pub uniform_error: f64,
    /// `uniform` as a fraction in lowest terms, if it is exact.
    pub uniform_exact: Option<String>,
    /// The chance that a uniform sample would be at least this far off.
    pub p_value: f64,
    /// How many standard errors the mean is above `uniform`.
    #[serde(skip)]
    pub(super) distance: f64,
}

impl Finding {
    pub(super) fn new(
        statistic: Statistic,
        sample: &Histogram,
        reference: &Histogram,
        exact: Option<Fraction>,
    ) -> Self {
        let (mean, size) = (sample.mean(), sample.effective_size().round());
        let (uniform, uniform_error) = exact
            .map_or((reference.mean(), reference.error()), |exact| {
                (exact.value(), 0.0)
            });
        // The spread is the reference's: a generator that repeats one grid has none of its own.
        let error = (reference.deviation() / size.sqrt()).hypot(uniform_error);
        let distance = if mean == uniform {
            0.0
        } else {
            (mean - uniform) / error
        };
        let interval = if statistic.is_yes_or_no() {
            wilson(mean, size, Z_95)
        } else {
            // A handful of grids may show no spread at all.
            let least = if size < FEW_EVENTS {
                reference.deviation()
            } else {
                0.0
            };
            let margin = Z_95 * sample.deviation().max(least) / (size - 1.0).max(1.0).sqrt();
            [mean - margin, mean + margin]
        };
        let (successes, reference_size) = ((mean * size).round(), reference.effective_size());
        let is_rare = uniform.min(1.0 - uniform) * size.min(reference_size) < FEW_EVENTS;
        let p_value = match (statistic.is_yes_or_no(), exact) {
            (true, Some(_)) => binomial_test(successes, size, uniform),
            (true, None) if is_rare => {
                // The reference may have missed a rare event, so take its most lenient chance.
                let [low, high] = wilson(uniform, reference_size, Z_999);
                binomial_test(successes, size, mean.clamp(low, high))
            }
            _ => erfc(distance.abs() / 2f64.sqrt()),
        };
        Self {
            statistic,
            mean,
            interval,
            deviation: sample.deviation(),
            uniform,
            uniform_error,
            uniform_exact: exact.map(|exact| exact.to_string()),
            // Later digits differ between the mathematical libraries of machines.
            p_value: format!("{p_value:.3e}").parse().unwrap_or(p_value),
            distance,
        }
    }
}

/// Wilson's interval for a share, which stays sound at 0 and 1.
fn wilson(share: f64, size: f64, z: f64) -> [f64; 2] {
    let extra = z * z / size;
    let margin = (extra * share * (1.0 - share) + extra * extra / 4.0).sqrt();
    [-margin, margin].map(|margin| ((share + extra / 2.0 + margin) / (1.0 + extra)).clamp(0.0, 1.0))
}

/// The two-sided chance of so many successes.
fn binomial_test(successes: f64, trials: f64, chance: f64) -> f64 {
    let variance = trials * chance * (1.0 - chance);
    // The exact tails stop converging in large samples, where the normal ones are as good.
    if variance > 1000.0 {
        return erfc((successes - trials * chance).abs() / (2.0 * variance).sqrt());
    }
    let law = Binomial::new(chance, trials as u64).expect("a chance is from 0 to 1");
    let at_least = (successes as u64)
        .checked_sub(1)
        .map_or(1.0, |fewer| law.sf(fewer));
    (2.0 * law.cdf(successes as u64).min(at_least)).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_and_tests_give_textbook_values() {
        let [low, high] = wilson(0.5, 100.0, Z_95);
        assert!((low - 0.4038).abs() < 1e-4 && (high - 0.5962).abs() < 1e-4);
        assert!((binomial_test(9.0, 10.0, 0.5) - 22.0 / 1024.0).abs() < 1e-9);
        assert!((binomial_test(5098.0, 10_000.0, 0.5) - 0.05).abs() < 1e-4);
        assert_eq!(binomial_test(10.0, 10.0, 1.0), 1.0);
        assert_eq!(binomial_test(1.0, 10.0, 0.0), 0.0);
    }
}
