//! Branch and bound on bitsets, for sets so large that a few elements hit them all.
//!
//! There the relaxation bounds little and costs much. An element's *degree* is the number of open
//! sets that hold it, and k elements can finish only if their degrees add up to the number of open
//! sets. So one of the highest degree must be taken, and so must one of the smallest set: a node
//! branches on whichever are fewer.

use std::{cmp::Reverse, mem};

use fearless_simd::dispatch;

use super::tree::Tree;
use crate::{bits, hitting_set::lists::Hypergraph, search::Runner};

/// With this many elements still to take, a subtree is large enough to pay for finding the smallest
/// set and for renumbering the open ones.
const LARGE_SUBTREE: usize = 4;

/// A node. Its branch `i` takes `elements[i]`, and leaves those before it.
#[derive(Clone, Default)]
struct Node {
    elements: Vec<u32>,
    /// By word and then by element: the sets that hold it.
    holders: Vec<u64>,
    open: Vec<u64>,
    next: usize,
    branches: usize,
}

#[derive(Clone, Default)]
pub(in crate::hitting_set) struct Dense {
    /// The path is `nodes[..depth]`. The first has one branch, which takes an element of no set.
    nodes: Vec<Node>,
    depth: usize,
    /// Of the branch that is being tried: its open sets, and its elements by their place.
    open: Vec<u64>,
    degrees: Vec<u32>,
    order: Vec<u32>,
    work: u64,
}

impl Dense {
    pub fn new(graph: &Hypergraph) -> Self {
        let (width, words) = (graph.elements() + 1, graph.sets.len().div_ceil(64));
        let (mut holders, mut open) = (vec![0; width * words], vec![0; words]);
        for (set, members) in graph.sets.iter().enumerate() {
            open[set / 64] |= 1 << (set % 64);
            for &element in members {
                holders[set / 64 * width + element as usize + 1] |= 1 << (set % 64);
            }
        }
        let elements = [u32::MAX].into_iter().chain(0..graph.elements() as u32);
        let root = Node {
            elements: elements.collect(),
            holders,
            open,
            next: 0,
            branches: 1,
        };
        Self {
            nodes: vec![root],
            depth: 1,
            ..Self::default()
        }
    }

    #[inline(always)]
    fn steps(&mut self, most: u64, until: u64, runner: &Runner) -> Option<Vec<u32>> {
        while self.depth > 0 && self.work < until && !runner.should_stop() {
            let node = &mut self.nodes[self.depth - 1];
            let left = (most as usize + 1).checked_sub(self.depth);
            let Some(left) = left.filter(|_| node.next < node.branches) else {
                self.depth -= 1;
                continue;
            };
            node.next += 1;
            let open = self.count_degrees();
            if open == 0 {
                let path = self.nodes[1..self.depth].iter();
                return Some(path.map(|node| node.elements[node.next - 1]).collect());
            }
            let highest = self.degrees.iter().fold(0, |a, &b| a.max(b));
            if highest as usize * left >= open as usize {
                self.branch(open, left);
            }
        }
        None
    }

    /// Enters the latest branch, and gives the number of its open sets.
    #[inline(always)]
    fn count_degrees(&mut self) -> u32 {
        let node = &self.nodes[self.depth - 1];
        let (width, mut count) = (node.elements.len(), 0);
        self.open.clear();
        self.degrees.clear();
        self.degrees.resize(width - node.next, 0);
        for (holders, open) in node.holders.chunks_exact(width).zip(&node.open) {
            let open = open & !holders[node.next - 1];
            for (degree, sets) in self.degrees.iter_mut().zip(&holders[node.next..]) {
                *degree += (sets & open).count_ones();
            }
            count += open.count_ones();
            self.open.push(open);
        }
        self.work += 40 + (node.open.len() * self.degrees.len()) as u64 / 2;
        count
    }

    /// Makes a node of that branch, unless `left` elements cannot hit its `open` sets.
    #[inline(always)]
    fn branch(&mut self, open: u32, left: usize) {
        let (degrees, order) = (&self.degrees[..], &mut self.order);
        let (enough, mut lower) = (open.div_ceil(left as u32), 0);
        order.clear();
        for (place, &degree) in (0..).zip(degrees) {
            match degree >= enough {
                true => order.push(place),
                false => lower = lower.max(degree),
            }
        }
        order.sort_unstable_by_key(|&place| (Reverse(degrees[place as usize]), place));
        let degree = |rank: usize| order.get(rank).map_or(lower, |&it| degrees[it as usize]);
        let total = |first: usize, count: usize| (first..first + count).map(degree).sum::<u32>();
        let mut branches = (0..order.len())
            .take_while(|&rank| total(rank, left) >= open)
            .count();
        let least = open.saturating_sub(total(0, left - 1)).max(1);
        self.work += (2 * degrees.len() + 20 * order.len()) as u64;
        if branches == 0 {
            return;
        }
        let others = (0..)
            .zip(degrees)
            .filter(|(_, degree)| (least..enough).contains(degree));
        order.extend(others.map(|(place, _)| place));
        if left >= LARGE_SUBTREE {
            branches = self.prefer_smallest_set(branches);
        }
        self.descend(branches, left >= LARGE_SUBTREE);
    }

    /// Puts the elements of the smallest open set first, if they are fewer than `branches`.
    fn prefer_smallest_set(&mut self, branches: usize) -> usize {
        let node = &self.nodes[self.depth - 1];
        let mut smallest = (branches, None);
        for (holders, &open) in node
            .holders
            .chunks_exact(node.elements.len())
            .zip(&self.open)
        {
            let (holders, mut sizes) = (&holders[node.next..], [0; 64]);
            for &place in &self.order {
                bits(holders[place as usize] & open).for_each(|set| sizes[set] += 1);
            }
            for set in bits(open) {
                if sizes[set] < smallest.0 {
                    smallest = (sizes[set], Some((holders, set)));
                }
            }
        }
        if let Some((holders, set)) = smallest.1 {
            let rank = |&place: &u32| {
                let place = place as usize;
                Reverse((holders[place] >> set & 1, self.degrees[place]))
            };
            self.order.sort_by_key(rank);
        }
        // Renumbering the sets visits the same members again.
        self.work += 4 * self.degrees.iter().map(|&it| u64::from(it)).sum::<u64>();
        smallest.0
    }

    fn descend(&mut self, branches: usize, renumbers: bool) {
        if self.nodes.len() == self.depth {
            self.nodes.push(Node::default());
        }
        let [.., parent, child] = &mut self.nodes[..=self.depth] else {
            unreachable!("the path is not empty");
        };
        let places = self.order.iter().map(|&place| parent.next + place as usize);
        let words = parent.holders.chunks_exact(parent.elements.len());
        (child.next, child.branches) = (0, branches);
        child.elements.clear();
        child
            .elements
            .extend(places.clone().map(|place| parent.elements[place]));
        child.holders.clear();
        child.open.clear();
        let (width, mut count) = (self.order.len(), 0_usize);
        for (holders, &open) in words.zip(&self.open).filter(|(_, open)| **open != 0) {
            if !renumbers {
                child
                    .holders
                    .extend(places.clone().map(|place| holders[place]));
                child.open.push(open);
                continue;
            }
            let mut numbers = [0; 64];
            for set in bits(open) {
                (numbers[set], count) = (count, count + 1);
                child.open.resize(count.div_ceil(64), 0);
                child.open[numbers[set] / 64] |= 1 << (numbers[set] % 64);
            }
            child.holders.resize(child.open.len() * width, 0);
            for (own, place) in places.clone().enumerate() {
                for set in bits(holders[place] & open).map(|set| numbers[set]) {
                    child.holders[set / 64 * width + own] |= 1 << (set % 64);
                }
            }
        }
        self.work += (width * (1 + child.open.len())) as u64;
        self.depth += usize::from(branches > 0);
    }

    /// The node nearest the root that has a branch to give away.
    fn spare_node(&self) -> Option<usize> {
        (0..self.depth.saturating_sub(1)).find(|&at| self.nodes[at].next < self.nodes[at].branches)
    }
}

impl Tree for Dense {
    fn bound_root(&mut self, _: u64, _: &Runner) -> u64 {
        let mut root = self.clone();
        root.nodes[0].next = 1;
        let open = root.count_degrees();
        self.work += root.work;
        open.div_ceil(root.degrees.into_iter().max().unwrap_or(1))
            .into()
    }

    fn pass(&self, _: u64) -> Self {
        Self {
            work: 0,
            ..self.clone()
        }
    }

    fn next(&mut self, most: u64, until: u64, runner: &Runner) -> Option<Vec<u32>> {
        dispatch!(crate::simd::level(), _simd => self.steps(most, until, runner))
    }

    fn is_exhausted(&self) -> bool {
        self.depth == 0
    }

    fn take_work(&mut self) -> u64 {
        mem::take(&mut self.work)
    }

    fn spare(&self) -> Option<usize> {
        self.spare_node().map(|at| self.nodes[at].holders.len())
    }

    fn split(&mut self) -> Self {
        let at = self.spare_node().expect("a branch can be spared");
        let nodes = self.nodes[..=at].to_vec();
        self.nodes[at].branches = self.nodes[at].next;
        Self {
            nodes,
            depth: at + 1,
            ..Self::default()
        }
    }
}
