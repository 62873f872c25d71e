//! The frontier's part in the search for the one cheapest solution.
//!
//! Each round is a pass that keeps the most promising states of each step, four times as many as
//! the last. A narrow one finds good solutions. One that drops no state within the limit is a proof.

use std::sync::Arc;

use super::{
    FIRST_SWEEPS,
    best::Best,
    node::{Node, Worker},
};
use crate::{
    exact_cover::{
        Engine,
        frontier::{Beam, Pass, Prices, Program, Trace},
        tree::Tree,
    },
    search::{Runner, Stop},
};

/// With fewer states, a step costs no less.
const FIRST_STATES: usize = 64;
const GROWTH: usize = 4;
/// The likely loser gets one tick for so many of the other's.
const ODDS: u64 = 16;
/// Finding an order.
const TICKS_AN_ENTRY: u64 = 1000;

pub struct Beams<'a> {
    tree: Tree<'a>,
    /// It is made for the first round.
    program: Option<Arc<Program>>,
    /// A root with prices of its own, the effort that they last had, and when they get more.
    root: Node,
    sweeps: usize,
    annealing: u64,
    states: usize,
    /// The ticks that it will have had after the next round.
    ticks: u64,
    is_favourite: bool,
}

impl<'a> Beams<'a> {
    /// `root` has had its first prices.
    pub fn new(tree: Tree<'a>, root: &Node, worker: &mut Worker, best: &Best) -> Self {
        let mut root = root.clone();
        root.spread = worker.spread(&root);
        Self {
            tree,
            program: None,
            sweeps: FIRST_SWEEPS,
            annealing: 0,
            states: FIRST_STATES,
            ticks: TICKS_AN_ENTRY * tree.matrix.entries.len() as u64,
            // As in a packing, the prices then rule out few options, and branching gets nowhere.
            is_favourite: root.spread < best.grain as f64,
            root,
        }
    }

    /// Whether the next round is due, when the branch and bound has spent these ticks.
    pub fn is_due(&self, spent: u64) -> bool {
        self.tree.settings.engine == Some(Engine::Frontier)
            || match self.is_favourite {
                true => self.ticks / ODDS <= spent + self.tree.patience(),
                false => self.ticks <= spent / ODDS,
            }
    }

    /// Offers `best` what a round finds, and gives a bound on the solutions that are cheaper still.
    /// [`Stop::MemoryLimit`] means that there can be no more rounds.
    pub fn round(
        &mut self,
        worker: &mut Worker,
        best: &mut Best,
        runner: &Runner,
    ) -> Result<f64, Stop> {
        let matrix = self.tree.matrix;
        if self.program.is_none() {
            self.program = Program::of(self.tree).map(Arc::new);
        }
        let program = self.program.clone().ok_or(Stop::MemoryLimit)?;
        // Better prices make every state cheaper to rule out, so they get a share of the time.
        if self.states > FIRST_STATES && self.annealing < self.ticks {
            let before = self.root.bound;
            self.sweeps *= 4;
            let ticks = worker.anneal(&mut self.root, self.sweeps, runner);
            let has_gained = self.root.bound - before > best.grain as f64 / 16.0;
            self.annealing = if has_gained { 16 * ticks } else { u64::MAX };
            best.raise(self.root.bound);
            if best.is_settled() {
                return Ok(self.root.bound);
            }
        }
        let forced = matrix.cost_of(&program.chosen);
        let beam = Beam {
            prices: &Prices::new(&program, matrix, &self.root.prices),
            limit: best.limit - forced,
            states: self.states,
        };
        let pass = Pass::new(program, Some(beam), self.tree.settings);
        let trace = Trace::new(pass, u64::MAX, runner)?;
        let dropped = trace.pass.dropped;
        self.ticks += GROWTH as u64 * trace.pass.ticks;
        self.states = self.states.saturating_mul(GROWTH);
        if let Some(options) = trace.cheapest(matrix, beam.limit, runner)? {
            best.offer(matrix.cost_of(&options), options);
        }
        Ok((dropped + (forced as f64).next_down()).next_down())
    }
}
