//! The top of the search tree, as explicit nodes that any thread can go to.
//!
//! Symmetry is broken here, so the engines below never see a group. The same nodes are the units
//! of threads, shards and checkpoints.

mod estimate;
mod explorer;
mod node;
mod orbital;
mod plan;
mod stored;
mod symmetry;
mod watch;

pub use estimate::Estimate;
pub(super) use explorer::{Explorer, SLICE};
pub(super) use node::Node;
pub(super) use plan::{Plan, Unit};
pub(super) use stored::cut_of;
pub use symmetry::Symmetry;
pub(super) use watch::Watch;

use super::{Rule, engine::Order, model::Matrix, settings::Settings};

/// A problem as it is to be searched.
#[derive(Clone, Copy)]
pub(super) struct Tree<'a> {
    pub matrix: &'a Matrix,
    pub symmetry: Option<&'a Symmetry>,
    pub settings: Settings,
    /// What may cut the planning short.
    pub watch: Option<&'a Watch>,
}

impl<'a> Tree<'a> {
    /// Lets `watch` stop the planning.
    pub fn until(self, watch: &'a Watch) -> Self {
        Self {
            watch: Some(watch),
            ..self
        }
    }

    /// Whether a step of the planning that has `spent` these ticks must give up.
    fn should_stop(&self, spent: u64) -> bool {
        self.watch.is_some_and(|watch| watch.should_stop(spent))
    }

    /// An explorer at the root, under the rule that needs no probing.
    pub fn explorer(self) -> Explorer<'a> {
        let order = Order::new(self.matrix, self.settings.rule.unwrap_or(Rule::Fewest));
        let mut explorer = Explorer::new(self, order);
        explorer.begin(Node::root(self.symmetry), self.settings.wants_all);
        explorer
    }

    /// The ticks that the problem gets before it is probed: enough for one walk to the bottom.
    pub fn patience(&self) -> u64 {
        let size = (self.matrix.entries.len() + self.matrix.items.len()) as u64;
        self.settings.patience + (self.settings.patience >> 15) * size
    }
}
