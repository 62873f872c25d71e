//! The depth-first search over groups of nodes.

use fearless_simd::Level as SimdLevel;

use super::{
    budget::Budget,
    children::Child,
    lanes::{LANES, Lanes},
    layout::{Group, Layout},
    lists::Lists,
    packing::Repacker,
    pass::{Pass, Wanted},
    tables::grow,
    usage::Usage,
};
use crate::exact_cover::engine::sparse::Sparse;

/// Past this a node costs less in sparse sets.
pub const MAX_ENTRIES: usize = 1 << 18;
/// The most nodes in a group: enough to fill the passes of its children, and few enough to be
/// close relatives.
const GROUP: usize = 8 * LANES;
/// The most words of state in a group, which keeps it in the second cache, unless that makes it
/// less than two passes.
const GROUP_WORDS: usize = 1 << 15;
/// A group ends once it has this many children: more would fill no pass better, and share fewer
/// dead options.
const ENOUGH_CHILDREN: usize = 4 * LANES;
/// With each multiple of this many words on the stacks, 16 MiB, groups become narrower, so that
/// a deep tree stays within memory.
const ROOMY_WORDS: usize = 2 << 20;

/// What it costs to set up a subproblem and to search it while the groups are still narrow.
pub fn start_ticks(entries: usize) -> u64 {
    20_000 + 100 * entries as u64
}

/// The nodes of one depth that share a group of parents.
#[derive(Clone, Copy, Default)]
pub(super) struct Level {
    /// Its nodes are `nodes[start..end]`, and those from `next` on are still to do.
    pub(super) start: usize,
    next: usize,
    pub(super) end: usize,
    parents: Group,
    /// How many of `lists` are in use, the last being this level's.
    lists: usize,
    /// Whether the parents had many options even for their best items.
    has_large_counts: bool,
}

#[derive(Clone)]
pub struct Sliced {
    simd: SimdLevel,
    pub(super) layout: Layout,
    pass: Pass,
    repacker: Repacker,
    pub(super) levels: Vec<Level>,
    /// The nodes of all levels. The root comes first.
    pub(super) tree: Vec<Child>,
    states: Vec<u64>,
    lists: Vec<Lists>,
    /// The solutions of the last step: for each pass that had any, its first node and their lanes.
    pub(super) solved_lanes: Vec<(usize, Lanes)>,
    /// The same as nodes, once they are listed, and how many of them have been reported.
    pub(super) solved: Vec<u32>,
    pub(super) reported: usize,
    pub(super) usage: Option<Usage>,
    pub(super) budget: Option<Budget>,
    pub ticks: u64,
    pub nodes: u64,
}

impl Sliced {
    pub fn new(simd: SimdLevel) -> Self {
        Self {
            simd,
            layout: Layout::default(),
            pass: Pass::default(),
            repacker: Repacker::default(),
            levels: Vec::new(),
            tree: Vec::new(),
            states: Vec::new(),
            lists: vec![Lists::default()],
            solved_lanes: Vec::new(),
            usage: None,
            budget: None,
            solved: Vec::new(),
            reported: 0,
            ticks: 0,
            nodes: 0,
        }
    }

    /// Starts on a subproblem that is not dead, unless it is too large.
    pub fn load(&mut self, sparse: &Sparse) -> bool {
        self.budget = None;
        self.start(sparse)
    }

    /// Like [`load`](Self::load), for the solutions that cost at most [`BUDGET`](super::BUDGET), given the costs
    /// of the live options in their order.
    pub fn load_with_costs(&mut self, sparse: &Sparse, costs: impl Iterator<Item = i32>) -> bool {
        self.budget = Some(Budget::new(costs));
        self.start(sparse)
    }

    pub fn lower_budget(&mut self, limit: i32) {
        self.budget
            .iter_mut()
            .for_each(|budget| budget.limit = limit);
    }

    fn start(&mut self, sparse: &Sparse) -> bool {
        self.ticks += (40 * sparse.live_entries + sparse.live.len()) as u64;
        if !self
            .layout
            .load(sparse, self.budget.as_ref(), &mut self.lists[0])
        {
            return false;
        }
        self.pass.prepare(&self.layout);
        self.tree.clear();
        self.tree.push(Child::new(0, self.layout.no_option(), 0));
        grow(&mut self.states, self.layout.words);
        self.states[..self.layout.words].copy_from_slice(&self.layout.root);
        let parents = Group {
            first: 0,
            at: 0,
            stride: 1,
        };
        self.levels.clear();
        self.levels.push(Level {
            start: 0,
            next: 0,
            end: 1,
            parents,
            lists: 1,
            has_large_counts: true,
        });
        self.solved.clear();
        self.reported = 0;
        self.usage = None;
        true
    }

    /// Does one group of nodes, and says how many are solutions; `None` when the tree is done.
    pub fn step(&mut self, wanted: Wanted) -> Option<u64> {
        self.pass.wanted = wanted;
        while self
            .levels
            .pop_if(|level| level.next == level.end)
            .is_some()
        {}
        let mut level = *self.levels.last()?;
        if let Some(usage) = &mut self.usage {
            usage.retire(&self.tree, level.end);
        }
        self.tree.truncate(level.end);
        self.solved_lanes.clear();
        self.solved.clear();
        self.reported = 0;

        let lists = &self.lists[level.lists - 1];
        let packing = &self.layout.packings[lists.packing];
        let words = packing.words;
        let at = level.parents.at + words * level.parents.stride;
        let widest = match (at + level.end) / ROOMY_WORDS {
            0 => (GROUP_WORDS / words).clamp(2 * LANES, GROUP),
            1 => LANES / 2,
            2 => LANES / 16,
            _ => 1,
        };
        // Equal parts, since a small remainder would stay a narrow pass all the way down.
        let left = level.end - level.next;
        let stride = left.div_ceil(left.div_ceil(widest));
        let mut group = Group {
            first: level.next,
            at,
            stride,
        };
        // A pass reads a full set of lanes, however few it uses.
        grow(&mut self.states, at + words * group.stride + LANES);
        let (last, lanes) = (group.first + group.stride, lists.safe_lanes());
        let mut solutions = 0;
        self.pass.begin_group(level.has_large_counts, words);
        while level.next < last {
            let is_nearly_done = 2 * (last - level.next) <= level.next - group.first;
            if self.tree.len() - level.end >= ENOUGH_CHILDREN && !is_nearly_done {
                break;
            }
            let batch = level.next..last.min(level.next + lanes);
            let (above, below) = self.states.split_at_mut(at);
            let own = &mut below[batch.start - group.first..];
            self.layout.make_states(
                packing,
                &self.tree[batch.clone()],
                level.parents,
                above,
                own,
                group.stride,
            );
            if let Some(budget) = &mut self.budget {
                budget.charge(&self.tree[batch.clone()], batch.start, own);
            }
            let solved = self.pass.run(
                self.simd,
                &self.layout,
                lists,
                own,
                group.stride,
                batch.clone(),
                &mut self.tree,
            );
            let count = solved.count();
            if count > 0 {
                solutions += count;
                self.solved_lanes.push((batch.start, solved));
                if let Some(usage) = &mut self.usage {
                    usage.add(solved.lanes().map(|lane| batch.start + lane), batch.end);
                }
            }
            self.nodes += batch.len() as u64;
            self.ticks += (lists.ticks() + 300 * words + batch.len() * (8 + 2 * words)) as u64;
            level.next = batch.end;
        }
        *self.levels.last_mut()? = level;

        if self.tree.len() > level.end {
            if level.next == level.end {
                // No one needs the parents' states any more, so a deep, thin tree stays in cache.
                self.states
                    .copy_within(at..at + words * group.stride, level.parents.at);
                group.at = level.parents.at;
            }
            self.descend(level, group);
        }
        Some(solutions)
    }

    fn descend(&mut self, level: Level, parents: Group) {
        let mut lists = level.lists;
        grow(&mut self.lists, lists + 1);
        let (above, below) = self.lists.split_at_mut(lists);
        if self.pass.narrow(&above[lists - 1], &mut below[0]) {
            self.ticks += above[lists - 1].ticks() as u64 / 2;
            if self.budget.is_none()
                && self.layout.can_repack()
                && self.tree.len() - level.end >= LANES / 2
            {
                self.repack(lists, parents);
            }
            lists += 1;
        }
        let (start, end, has_large_counts) =
            (level.end, self.tree.len(), self.pass.met_large_counts());
        self.levels.push(Level {
            start,
            next: start,
            end,
            parents,
            lists,
            has_large_counts,
        });
    }

    /// Shortens the states of `parents` to the bits that `self.lists[narrowed]` read, if that pays.
    fn repack(&mut self, narrowed: usize, parents: Group) {
        let (above, below) = self.lists.split_at_mut(narrowed);
        let (wider, lists) = (&above[narrowed - 1], &mut below[0]);
        let words = self.layout.packings[wider.packing].words;
        if words < 3 || !self.repacker.pays(lists, words) {
            return;
        }
        lists.packing += 1;
        grow(&mut self.layout.packings, lists.packing + 1);
        let (old, new) = self.layout.packings.split_at_mut(lists.packing);
        let options = self.layout.options.len() + 1;
        self.repacker
            .renumber(lists, wider, options, &old[wider.packing], &mut new[0]);
        self.repacker
            .repack(self.simd, &mut self.states[parents.at..], parents.stride);
        self.ticks += (words * (2 * wider.options + parents.stride + 300)) as u64;
    }

    /// Leaves half of the nodes that wait at each level to `other`, a copy of this search, unless
    /// hardly any do.
    pub fn hand_over(&mut self, other: &mut Self) -> bool {
        if self.levels.iter().all(|level| level.end - level.next < 2) {
            return false;
        }
        for (own, other) in self.levels.iter_mut().zip(&mut other.levels) {
            own.end -= (own.end - own.next) / 2;
            other.next = own.end;
        }
        other.reported = other.solved.len();
        true
    }
}
