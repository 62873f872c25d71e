//! What a pass is likely to take, from the order's model and the steps so far.

use libm::{exp2, log2};

use super::program::Program;

/// The weight of the newest step in the means. The steps along one row of a board differ widely.
const NEWEST: f64 = 1.0 / 8.0;
/// Looking ahead costs some tens of ticks a step, so it waits for this many.
const TICKS_A_LOOK: u64 = 1000;

#[derive(Clone, Default)]
pub struct Forecast {
    pub ticks_left: f64,
    /// The most states in one step to come.
    pub peak_states: f64,
    /// How many nodes of a tree search in this order each state has stood for, lately.
    pub gain: f64,
    /// Means over the last steps, of which `weight` is that of 1.
    weight: f64,
    ticks: f64,
    states: f64,
    paths: f64,
    /// This one is weighted by the states.
    width: f64,
    unseen_ticks: u64,
}

impl Forecast {
    /// Takes in a step, with the sum of its counts unless they are vast.
    pub fn observe(
        &mut self,
        program: &Program,
        step: usize,
        ticks: u64,
        states: u64,
        paths: Option<f64>,
    ) {
        let blend = |mean: &mut f64, new: f64| *mean += NEWEST * (new - *mean);
        blend(&mut self.weight, 1.0);
        blend(&mut self.ticks, ticks as f64);
        blend(&mut self.states, states as f64);
        blend(&mut self.paths, paths.unwrap_or(u64::MAX as f64));
        blend(&mut self.width, states as f64 * program.steps[step].width);
        self.gain = self.paths / self.states;
        self.unseen_ticks += ticks;
        let later = &program.steps[step + 1..];
        if self.unseen_ticks < TICKS_A_LOOK * later.len() as u64 {
            self.ticks_left = (self.ticks_left - ticks as f64).max(0.0);
            return;
        }
        self.unseen_ticks = 0;
        let (states, width) = (self.states / self.weight, self.width / self.states);
        let real_bits = (log2(states) / width.max(1.0)).min(1.0);
        let growth = later.iter().map(|it| exp2(real_bits * (it.width - width)));
        let (sum, peak) = growth.fold((0.0, 0.0), |(sum, peak), it| (sum + it, it.max(peak)));
        (self.ticks_left, self.peak_states) = (sum * self.ticks / self.weight, peak * states);
    }
}
