//! Questions about the average grid, and whether a generator's answers are the true ones.
//!
//! No true value is stored: each is added up exactly from the band classes where that is possible,
//! and otherwise estimated from a fresh reference sample whose own error enters the test.

mod exact;
mod finding;
mod measure;
mod plot;
mod reference;
mod sample;

use puzzle_core::search::{Outcome, Runner};
use serde::{Serialize, Serializer};
use sudoku_board::BoxShape;

pub use self::finding::Finding;
pub use self::measure::Statistic;
pub use self::sample::Sample;
use crate::sample::Method;

/// A sample, compared with all grids.
///
/// ```
/// use puzzle_core::search::Runner;
/// use sudoku_uniform::sample::{Method, Sampler};
/// use sudoku_uniform::stats::{Analysis, Sample};
///
/// let (sampler, runner) = (Sampler::new("2x3".parse().unwrap(), Method::FillForced)?, Runner::new());
/// let sample = Sample::draw(&sampler, 3000, 1, &runner).value;
/// let analysis = Analysis::new(&sample, 1, &runner).value;
/// assert_eq!(analysis.is_consistent(), Some(false));
/// assert!(analysis.plot("Random filling", Some(Method::FillForced)).contains("<svg"));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Analysis {
    #[serde(rename = "box")]
    shape: BoxShape,
    grids: u64,
    reference_grids: u64,
    #[serde(serialize_with = "by_name")]
    statistics: Vec<Finding>,
    consistent: Option<bool>,
    /// The shares of each number of four-cell sets, in the sample and over all grids.
    #[serde(skip)]
    four_cell_sets: [Vec<f64>; 2],
}

impl Analysis {
    /// The chance that a uniform sample is called inconsistent, shared between the statistics.
    const FALSE_ALARM: f64 = 0.001;

    /// The fewest grids that are given a verdict.
    const FEWEST_GRIDS: u64 = 30;

    /// Analyses a sample. The seed is for the reference that it is compared with.
    pub fn new(sample: &Sample, seed: u64, runner: &Runner) -> Outcome<Self> {
        let (reference, stop) = reference::draw(sample, seed, runner);
        let compare = |(statistic, exact)| {
            Finding::new(
                statistic,
                sample.histograms.of(statistic),
                reference.of(statistic),
                exact,
            )
        };
        let pairs = Statistic::ALL.into_iter().zip(exact::means(sample.shape()));
        let statistics: Vec<_> = pairs.filter(|_| sample.grids() > 0).map(compare).collect();
        let analysis = Self {
            shape: sample.shape(),
            grids: sample.grids(),
            reference_grids: reference.grids,
            consistent: (sample.grids() >= Self::FEWEST_GRIDS)
                .then(|| !statistics.iter().any(Finding::is_biased)),
            statistics,
            four_cell_sets: [&sample.histograms, &reference]
                .map(|histograms| histograms.of(Statistic::FourCellSets).shares()),
        };
        Outcome::new(analysis, stop)
    }

    /// One for each statistic, unless the sample is empty.
    pub fn findings(&self) -> &[Finding] {
        &self.statistics
    }

    /// Whether the sample is consistent with uniform, or `None` if it is too small to say.
    pub fn is_consistent(&self) -> Option<bool> {
        self.consistent
    }

    /// The verdict in words.
    pub fn verdict(&self) -> &'static str {
        match self.consistent {
            Some(true) => "Consistent with uniform",
            Some(false) => "Not uniform",
            None => "Too few grids for a verdict",
        }
    }

    /// What is known against the method that drew the sample, unless the verdict shows it.
    pub fn caveat(&self, method: Method) -> Option<String> {
        let caveat = method.caveat().filter(|_| self.consistent != Some(false))?;
        Some(format!("The method is still {caveat}."))
    }
}

impl Finding {
    /// Whether this statistic alone is far enough off to reject uniformity.
    pub fn is_biased(&self) -> bool {
        self.p_value < Analysis::FALSE_ALARM / Statistic::ALL.len() as f64
    }
}

fn by_name<S: Serializer>(findings: &[Finding], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(findings.iter().map(|finding| (finding.statistic, finding)))
}
