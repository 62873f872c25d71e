//! The planner's constants. Stored work holds its own cut, so they are free to change.

use std::ops::RangeInclusive;

#[derive(Debug)]
pub struct Tuning {
    /// The most ticks for probing one rule, for trying the frontier, and for cutting into units.
    pub probe_ticks: f64,
    pub trial_ticks: u64,
    pub cut_ticks: u64,
    /// The ticks that a unit should take.
    pub unit_ticks: f64,
    /// The records of a step of the frontier that repay a screen. Piles and threads need more.
    pub many_records: u64,
    /// The most children that one node is cut into.
    pub max_parts: usize,
    /// How many units a sharded or checkpointed run has. It may not depend on the thread count.
    pub recorded_units: RangeInclusive<usize>,
}

impl Tuning {
    pub const DEFAULT: Self = Self {
        // Together about half a second, which only a search of minutes spends in full.
        probe_ticks: 5e7,
        trial_ticks: 1 << 28,
        cut_ticks: 1 << 30,
        // A few milliseconds: short enough to even out the threads, long enough to hide its start.
        unit_ticks: 2e7,
        many_records: 1 << 9,
        // Wider nodes are cut in steps, so that siblings share the cost of ruling options out.
        max_parts: 64,
        // The least is for trees that are much larger than the probes made them look. The most
        // keeps the stored cut to some hundreds of kilobytes.
        recorded_units: 2048..=32_768,
    };
}
