//! One thread's place in the tree. It goes to a node by way of the nearest common ancestor,
//! breaks the symmetry that is left below it, and gives the rest to the engines.

use std::sync::Arc;

use super::{
    Node, Tree,
    node::Below,
    orbital::{Stage, coincidences},
};
use crate::{
    Count,
    exact_cover::{
        Counts,
        engine::{Event, Order, Search, Sparse, Wanted},
        solution::Found,
    },
};

/// The ticks between two looks at the runner.
pub const SLICE: u64 = 1 << 22;

#[derive(Clone)]
pub struct Explorer<'a> {
    pub search: Search<'a>,
    /// The solution that was last reported.
    pub found: Found,
    /// The order of the whole group, if there is one.
    order: Option<&'a Count>,
    /// The nodes from the root to here, each with the trail at it.
    path: Vec<(Arc<Node>, usize)>,
    stages: Vec<Stage>,
    /// The orbit of a solution here that has only the symmetries that fix every live option.
    longest_orbit: Count,
    pending: Vec<Arc<Node>>,
    is_searching: bool,
    is_big: bool,
}

impl<'a> Explorer<'a> {
    pub fn new(tree: Tree<'a>, order: Order) -> Self {
        Self {
            search: Search::new(tree.matrix, order, tree.settings),
            found: Found {
                options: Vec::new(),
                orbit_size: 1_u64.into(),
            },
            order: tree.symmetry.map(|symmetry| &symmetry.whole.order),
            path: Vec::new(),
            stages: Vec::new(),
            longest_orbit: Count::default(),
            pending: Vec::new(),
            is_searching: false,
            is_big: false,
        }
    }

    /// Puts the sparse sets at `node`.
    pub fn go_to(&mut self, node: &Arc<Node>) -> &mut Sparse<'a> {
        let sparse = self.search.sparse();
        let is_on_path = |node: &Arc<Node>| {
            self.path
                .get(node.depth)
                .is_some_and(|(at, _)| Arc::ptr_eq(at, node))
        };
        let lineage = std::iter::successors(Some(node), |node| node.parent.as_ref());
        let way: Vec<_> = lineage.take_while(|&node| !is_on_path(node)).collect();
        let shared = node.depth + 1 - way.len();
        sparse.undo(self.path[..shared].last().map_or(0, |&(_, mark)| mark));
        let left = self
            .path
            .drain(shared..)
            .filter(|(node, _)| node.stage().is_some())
            .count();
        self.stages.truncate(self.stages.len() - left);
        for node in way.into_iter().rev() {
            node.enter(sparse);
            self.path.push((Arc::clone(node), sparse.mark()));
            self.stages.extend(node.stage());
        }
        sparse
    }

    /// Starts on the subtree of `node`, which the caller may know to be `big`.
    pub fn begin(&mut self, node: Arc<Node>, big: bool) {
        self.pending.clear();
        self.pending.push(node);
        (self.is_searching, self.is_big) = (false, big);
    }

    /// Searches until there is a solution in [`found`](Self::found), or the ticks reach `deadline`.
    pub fn advance(&mut self, deadline: u64) -> Event {
        loop {
            if self.is_searching {
                match self.search.advance(deadline) {
                    Event::Solution if self.accept() => return Event::Solution,
                    Event::Solution => continue,
                    Event::Paused => return Event::Paused,
                    Event::Done => self.is_searching = false,
                }
            }
            if self.search.ticks() >= deadline {
                return Event::Paused;
            }
            let Some(node) = self.pending.pop() else {
                return Event::Done;
            };
            match node.break_symmetry(self.go_to(&node)) {
                Below::Nothing => {}
                Below::Children(children) => self.pending.extend(children.into_iter().rev()),
                Below::Plain => {
                    if let Some(order) = self.order {
                        self.longest_orbit = node
                            .subgroup()
                            .map_or_else(|| order.clone(), |idle| order / &idle.order);
                    }
                    self.search.begin(self.is_big);
                    self.is_searching = true;
                }
            }
        }
    }

    /// Adds solutions to `counts` until the ticks reach `deadline`. Says whether that was all.
    pub fn count(&mut self, counts: &mut Counts, deadline: u64) -> bool {
        let usual = self.search.wanted;
        self.search.wanted = self.order.map_or(Wanted::Number, |_| Wanted::Solutions);
        let event = loop {
            match self.advance(deadline) {
                Event::Solution => {
                    counts.solutions += &self.found.orbit_size;
                    counts.classes += 1;
                }
                event => break event,
            }
        };
        self.search.wanted = usual;
        let plain = std::mem::take(&mut self.search.counted);
        counts.solutions += plain;
        counts.classes += plain;
        event == Event::Done
    }

    /// Gives away some of what is left of the subtree, as near its top as can be.
    pub fn split(&mut self) -> Option<Self> {
        let mut other = self.clone();
        let spare = (self.pending.len() + usize::from(self.is_searching)) / 2;
        other.pending = self.pending.drain(..spare).collect();
        other.is_searching = spare == 0;
        (spare > 0 || (self.is_searching && self.search.hand_over(&mut other.search)))
            .then_some(other)
    }

    /// Reads the engines' solution, and says whether it stands for its class.
    fn accept(&mut self) -> bool {
        self.search.solution(&mut self.found.options);
        self.search.sparse().ticks += 200 + 20 * self.found.options.len() as u64;
        if self.order.is_none() {
            return true;
        }
        let Some(copies) = coincidences(&self.stages, &self.found.options) else {
            return false;
        };
        self.found.orbit_size = if copies == 1 {
            self.longest_orbit.clone()
        } else {
            &self.longest_orbit / &copies
        };
        true
    }
}
