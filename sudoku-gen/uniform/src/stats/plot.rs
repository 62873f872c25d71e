//! The picture of an analysis: the distribution that shows bias best, and how far off each mean is.

use itertools::{EitherOrBoth, Itertools};
use puzzle_core::chart::{BLUE, Chart, FAINT, INK, Label, RED};

use super::Analysis;
use crate::sample::{Fairness, Method};

const SIZE: (f64, f64) = (960.0, 440.0);
/// The top and the baseline of both panels.
const TOP: f64 = 120.0;
const BASE: f64 = 380.0;
/// The left edge and the width of each panel.
const HISTOGRAM: (f64, f64) = (64.0, 400.0);
const DISTANCES: (f64, f64) = (540.0, 390.0);
/// The standard errors shown on each side, and those beyond which a normal statistic fails.
const REACH: f64 = 8.0;
const PASS: f64 = 3.72;

impl Analysis {
    /// An SVG picture, under a caption that says where the grids came from. If a method drew
    /// them, the picture carries its [`caveat`](Self::caveat).
    pub fn plot(&self, caption: &str, method: Option<Method>) -> String {
        let colour = if self.consistent == Some(false) {
            RED
        } else {
            INK
        };
        let doubt = match (self.consistent, method.map(Method::fairness)) {
            (Some(true), Some(Fairness::Biased)) => ", but the method is biased",
            (Some(true), Some(Fairness::Approximate)) => ", but the method is approximate",
            _ => "",
        };
        let headline = format!("{}{doubt}", self.verdict());
        let mut chart = Chart::new(SIZE.0, SIZE.1, &format!("{headline}: {caption}"));
        chart.label(
            24.0,
            36.0,
            Label::new(headline).size(20).bold().colour(colour),
        );
        chart.label(24.0, 58.0, Label::new(caption));
        self.histogram(&mut chart);
        self.distances(&mut chart);
        if let Some(caveat) = method.and_then(|method| self.caveat(method)) {
            chart.label(24.0, 75.0, Label::new(caveat).colour(RED));
        }
        chart.to_string()
    }

    fn histogram(&self, chart: &mut Chart) {
        let [sample, uniform] = &self.four_cell_sets;
        let pairs = sample.iter().copied().zip_longest(uniform.iter().copied());
        let shares: Vec<(f64, f64)> = pairs.map(EitherOrBoth::or_default).collect();
        let seen = shares.iter().positions(|&(a, b)| a.max(b) > 1e-4);
        let (first, last) = seen.minmax().into_option().unwrap_or((0, 0));
        let tallest = shares
            .iter()
            .fold(0.01, |most: f64, &(a, b)| most.max(a).max(b));
        let (left, width) = HISTOGRAM;
        let bin = width / (last - first + 1) as f64;
        let x = |value: usize| left + ((value - first) as f64 + 0.5) * bin;
        let y = |share: f64| BASE - (BASE - TOP) * share / tallest;

        chart.label(left, TOP - 24.0, Label::new("Share of grids").bold());
        chart.rectangle(left + 240.0, TOP - 34.0, 12.0, 12.0, BLUE);
        chart.label(left + 257.0, TOP - 24.0, Label::new("sample"));
        chart.dot(left + 332.0, TOP - 28.0, 3.0, INK);
        chart.label(left + 341.0, TOP - 24.0, Label::new("uniform"));
        let axis = Label::new("four-cell unavoidable sets").centred();
        chart.label(left + width / 2.0, BASE + 40.0, axis);
        for percent in (0..=(tallest * 100.0) as usize).step_by(tick((tallest * 100.0) as usize)) {
            let level = y(percent as f64 / 100.0);
            chart.line([(left, level), (left + width, level)], FAINT);
            let label = Label::new(format!("{percent}%")).right_aligned();
            chart.label(left - 8.0, level + 4.0, label);
        }
        let mut curve = Vec::new();
        for (value, &(sample, uniform)) in shares.iter().enumerate().take(last + 1).skip(first) {
            let top = y(sample);
            chart.rectangle(x(value) - bin * 0.42, top, bin * 0.84, BASE - top, BLUE);
            chart.dot(x(value), y(uniform), (bin / 3.0).min(3.0), INK);
            curve.push((x(value), y(uniform)));
            if value.is_multiple_of(tick(last - first)) {
                chart.label(x(value), BASE + 18.0, Label::new(value).centred());
            }
        }
        chart.line(curve, "#666");
    }

    fn distances(&self, chart: &mut Chart) {
        let (left, width) = DISTANCES;
        let x = |distance: f64| left + width * (distance.clamp(-REACH, REACH) / REACH + 1.0) / 2.0;
        let heading = Label::new("Distance of each mean from uniform").bold();
        chart.label(left, TOP - 24.0, heading);
        chart.rectangle(x(-PASS), TOP, x(PASS) - x(-PASS), BASE - TOP, "#eaf2e6");
        chart.line([(x(0.0), TOP), (x(0.0), BASE)], "#bcd0b4");
        let axis = Label::new("standard errors (a uniform sample stays in the band)");
        chart.label(x(0.0), BASE + 40.0, axis.centred());
        for distance in [-REACH, -REACH / 2.0, 0.0, REACH / 2.0, REACH] {
            chart.label(x(distance), BASE + 18.0, Label::new(distance).centred());
        }
        for (row, finding) in self.statistics.iter().enumerate() {
            let y = TOP + (BASE - TOP) * (row as f64 + 0.7) / self.statistics.len() as f64;
            let is_biased = finding.is_biased() && self.consistent.is_some();
            let colour = if is_biased { RED } else { BLUE };
            // Adding zero turns -0.0 into 0.0.
            let distance = (finding.distance * 10.0).round() / 10.0 + 0.0;
            let figure = Label::new(format!("{distance:+.1}").replace("inf", "∞"));
            chart.label(left, y - 13.0, Label::new(finding.statistic.label()));
            chart.label(
                left + width,
                y - 13.0,
                figure.right_aligned().colour(colour),
            );
            chart.line([(left, y), (left + width, y)], FAINT);
            chart.dot(x(finding.distance), y, 6.0, colour);
        }
    }
}

/// A round step that puts at most eight marks on a range.
fn tick(range: usize) -> usize {
    [1, 2, 5, 10, 20, 50, 100, 200]
        .into_iter()
        .find(|step| range <= 8 * step)
        .unwrap_or(500)
}
