//! Whether the frontier beats the tree search: a count begins, and goes on while it promises to.
//!
//! All is decided by ticks, so the verdict depends on the problem alone.

use std::sync::Arc;

use super::{Pass, Program};
use crate::{
    exact_cover::{
        Engine,
        settings::Settings,
        tree::{SLICE, Tree, Watch},
    },
    search::Runner,
};

/// The first try gets this many times the tree's patience, times the cube of its gain. Where each
/// state stands for many nodes of a tree, it need not wait for probes.
const PATIENCES: f64 = 2.0;
const CLEAR_GAIN: f64 = 8.0;
/// About a second, beside which the probes take little.
const SPRINT_TICKS: f64 = 2e9;
/// Without gain it is only a breadth-first search that takes memory, and grows past its forecast.
/// So that is trusted in full only from this gain on.
const TRUSTED_GAIN: f64 = 1.5;
/// A frontier of at most so many bits is sure to gain in the end.
const FEW_BITS: usize = 24;
/// Without promise it gets this share of the tree's likely time.
const DOUBTFUL_SHARE: f64 = 1.0 / 32.0;
/// A step with more states than this would fit no machine.
const HOPELESS_STATES: f64 = 1e11;

pub struct Trial {
    pub pass: Pass<'static>,
    /// The ticks after which the tree search should have its turn after all.
    pub deadline: u64,
    is_spoilt: bool,
    settings: Settings,
    patience: u64,
}

impl Trial {
    /// For a whole problem, if the settings and its width allow. It knows nothing of symmetry.
    pub fn of(tree: Tree) -> Option<Self> {
        let program = Program::of(tree)?;
        Some(Self {
            pass: Pass::new(Arc::new(program), None, tree.settings),
            deadline: u64::MAX,
            is_spoilt: false,
            settings: tree.settings,
            patience: tree.patience(),
        })
    }

    /// Counts for a moment, before anything is known of the tree. Says whether it has won.
    pub fn sprint(&mut self, watch: &Watch, runner: &Runner) -> bool {
        let is_forced = self.settings.engine == Some(Engine::Frontier);
        while let Some(step) = self.pass.next_step() {
            let forecast = &self.pass.forecast;
            if forecast.gain >= CLEAR_GAIN && self.pass.better_dense().is_some() {
                return true;
            }
            let patiences = PATIENCES * libm::pow(forecast.gain.max(1.0), 3.0);
            let limit = match is_forced {
                true => self.settings.tuning.trial_ticks,
                false => (patiences * self.patience as f64)
                    .min(SPRINT_TICKS.max(64.0 * self.patience as f64))
                    as u64,
            };
            if self.likely_ticks(step) > limit || !self.step(step, u64::MAX, watch, runner) {
                return is_forced && !self.is_spoilt;
            }
        }
        true
    }

    /// Counts until it is clear whether it beats a tree of these likely ticks, and says so.
    pub fn race(&mut self, tree: f64, watch: &Watch, runner: &Runner) -> bool {
        let enough = self.settings.tuning.trial_ticks;
        let allowance = enough.min((tree * DOUBTFUL_SHARE) as u64);
        let has_few_bits = self.pass.program.bits <= FEW_BITS;
        while let Some(step) = self.pass.next_step().filter(|_| !self.is_spoilt) {
            let (spent, forecast) = (self.pass.ticks, &self.pass.forecast);
            // Probes that die early make a tree look small, most of all where states gain much.
            let tree = tree * (forecast.gain / CLEAR_GAIN).max(1.0).sqrt();
            let trust = (forecast.gain - 1.0) / (TRUSTED_GAIN - 1.0);
            let trust = if has_few_bits { 1.0 } else { trust.min(1.0) };
            let is_promising = spent as f64 + forecast.ticks_left <= trust * tree
                && (trust == 1.0 || spent <= enough)
                && forecast.peak_states <= HOPELESS_STATES;
            let deadline = match is_promising {
                true if trust == 1.0 => (2.0 * tree) as u64,
                true => (2 * enough).min((trust * tree) as u64),
                false if spent <= allowance => 2 * allowance,
                false => return false,
            };
            if is_promising && trust == 1.0 && self.likely_ticks(step) > enough {
                self.deadline = deadline;
                return true;
            }
            self.step(step, deadline, watch, runner);
        }
        !self.is_spoilt
    }

    /// The ticks once `step` is done. Of many moves, few fit.
    fn likely_ticks(&self, step: usize) -> u64 {
        self.pass.ticks + self.pass.most_ticks(step) / 8
    }

    fn step(&mut self, step: usize, deadline: u64, watch: &Watch, runner: &Runner) -> bool {
        // The watch may let a stopped run go on for a while, so only a long step hears the runner.
        let runner = match self.pass.most_ticks(step) < 4 * SLICE {
            true => Runner::alone().with_threads(runner.threads()),
            false => runner.child(),
        };
        self.is_spoilt = self.pass.step(step, false, deadline, &runner).is_err();
        let spent = if self.is_spoilt {
            u64::MAX
        } else {
            self.pass.ticks
        };
        self.is_spoilt |= watch.should_stop(spent);
        !self.is_spoilt
    }
}
