//! Branch and bound for vertex cover, on bitsets, as clique solvers do it.
//!
//! It looks for the independent set that the cover leaves. A node keeps each vertex whose one or
//! two neighbours are a clique, tries the bound of [`colouring`](super::colouring), and branches
//! on a vertex of the highest degree, or on an orbit.
//!
//! Sets of three fit in too: once one member is kept, the other two are an edge.

use std::{mem, sync::Arc};

use fearless_simd::dispatch;
use itertools::Itertools;

use super::{
    automorphisms::{is_worth_seeking, largest_orbit},
    colouring::{Bits, Colouring},
    tree::Tree,
};
use crate::{
    hitting_set::lists::{Hypergraph, Lists},
    search::Runner,
};

/// Degrees are sorted by counting, and higher ones than this count as equal.
const DEGREES: usize = 256;
/// The table of sets of three has a bitset for each pair of vertices: 2 MB for this many.
const MOST_WITH_TRIPLES: usize = 256;

#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    free: Bits<WORDS>,
    independent: Bits<WORDS>,
    may_be_symmetric: bool,
}

/// The search on a graph of at most `64 * WORDS` vertices, with unit costs.
#[derive(Clone)]
pub(in crate::hitting_set) struct Clique<const WORDS: usize> {
    graph: Arc<Hypergraph>,
    edges: Arc<[Bits<WORDS>]>,
    /// For each pair of vertices, those that make a set with it. Empty if there are none.
    thirds: Arc<[Bits<WORDS>]>,
    /// The edges at the current node.
    neighbours: Vec<Bits<WORDS>>,
    waiting: Vec<Node<WORDS>>,
    colouring: Colouring<WORDS>,
    degrees: Vec<u8>,
    order: Vec<u16>,
    work: u64,
}

impl<const WORDS: usize> Clique<WORDS> {
    /// Fails unless the sets are the edges of such a graph, or in a small one also triples.
    pub fn new(graph: &Arc<Hypergraph>) -> Option<Self> {
        let (vertices, largest) = (graph.elements(), graph.sets.iter().map(<[u32]>::len).max()?);
        let most = match largest {
            2 => 64 * WORDS,
            3 => MOST_WITH_TRIPLES,
            _ => 0,
        };
        if graph.weighted || vertices > most {
            return None;
        }
        let mut edges = vec![Bits::EMPTY; vertices];
        let mut thirds = vec![Bits::EMPTY; (largest - 2) * vertices * vertices];
        for set in graph.sets.iter() {
            for order in set
                .iter()
                .map(|&vertex| vertex as usize)
                .permutations(set.len())
            {
                match order[..] {
                    [a, b] => edges[a].insert(b),
                    [a, b, c] => thirds[a * vertices + b].insert(c),
                    _ => return None,
                }
            }
        }
        Some(Self {
            graph: Arc::clone(graph),
            neighbours: edges.clone(),
            edges: edges.into(),
            thirds: thirds.into(),
            waiting: Vec::new(),
            colouring: Colouring::new(),
            degrees: vec![0; vertices],
            order: Vec::new(),
            work: 0,
        })
    }

    fn starting_at(&self, node: Node<WORDS>) -> Self {
        Self {
            waiting: vec![node],
            work: 0,
            ..self.clone()
        }
    }

    fn root(&self, may_be_symmetric: bool) -> Node<WORDS> {
        let (mut free, independent) = (Bits::EMPTY, Bits::EMPTY);
        (0..self.edges.len()).for_each(|vertex| free.insert(vertex));
        Node {
            free,
            independent,
            may_be_symmetric,
        }
    }

    #[inline(always)]
    fn steps(&mut self, most: u64, until: u64, runner: &Runner) -> Option<Vec<u32>> {
        let vertices = self.neighbours.len();
        while self.work < until && !runner.should_stop() {
            let mut node = self.waiting.pop()?;
            self.simplify(&mut node);
            let wanted = (vertices - most as usize).saturating_sub(node.independent.count());
            if wanted == 0 && node.free.is_empty() {
                let cover = (0..vertices).filter(|&vertex| !node.independent.contains(vertex));
                return Some(cover.map(|vertex| vertex as u32).collect());
            }
            let refuted = wanted > 0
                && (self.colouring).refutes(&self.neighbours, node.free, &self.order, wanted);
            let steps = mem::take(&mut self.colouring.work) + 2 * self.order.len() as u64;
            self.work += 100 + (6 + WORDS as u64) * steps;
            if let (Some(&last), false) = (self.order.last(), refuted) {
                let mut orbit = Vec::new();
                if node.may_be_symmetric {
                    orbit = largest_orbit(&self.graph, &self.rest(&node), &mut self.work, runner);
                    node.may_be_symmetric = orbit.len() > 1;
                }
                let vertex = if orbit.len() > 1 {
                    orbit[0] as usize
                } else {
                    last.into()
                };
                let mut kept = node;
                self.keep(vertex, &mut kept);
                node.free.remove(vertex);
                if node.may_be_symmetric {
                    orbit
                        .iter()
                        .for_each(|&twin| node.free.remove(twin as usize));
                }
                self.waiting.extend([kept, node]);
            }
        }
        None
    }

    /// The sets that are not covered yet, cut down to their free vertices.
    fn rest(&self, node: &Node<WORDS>) -> Lists {
        let is_free = |vertex: &u32| node.free.contains(*vertex as usize);
        let is_uncovered = |v: &u32| is_free(v) || node.independent.contains(*v as usize);
        let sets = self
            .graph
            .sets
            .iter()
            .filter(|set| set.iter().all(is_uncovered));
        sets.map(|set| set.iter().copied().filter(is_free))
            .collect()
    }

    /// Makes an edge of each triple that has a kept vertex.
    #[inline(always)]
    fn add_edges(&mut self, node: &Node<WORDS>) {
        self.neighbours.copy_from_slice(&self.edges);
        node.independent.for_each(
            #[inline(always)]
            |kept| {
                let thirds = &self.thirds[kept * self.edges.len()..];
                for (neighbours, &more) in self.neighbours.iter_mut().zip(thirds) {
                    *neighbours = neighbours.or(more);
                }
                self.work += self.edges.len() as u64 / 2;
            },
        );
    }

    #[inline(always)]
    fn keep(&self, vertex: usize, node: &mut Node<WORDS>) {
        node.independent.insert(vertex);
        node.free.remove(vertex);
        node.free = node.free.without(self.neighbours[vertex]);
    }

    /// Keeps the vertices that some largest independent set has, and sorts the rest by degree.
    #[inline(always)]
    fn simplify(&mut self, node: &mut Node<WORDS>) {
        let is_graph = self.thirds.is_empty();
        if !is_graph {
            self.add_edges(node);
        }
        let mut before = Bits::EMPTY;
        while mem::replace(&mut before, node.free) != node.free {
            before.for_each(
                #[inline(always)]
                |vertex| {
                    let near = self.neighbours[vertex].and(node.free);
                    let degree = near.count();
                    self.degrees[vertex] = degree.min(DEGREES - 1) as u8;
                    let is_joined = |first: usize| !self.neighbours[first].and(near).is_empty();
                    if (degree < 2 || (degree == 2 && near.first().is_some_and(is_joined)))
                        && is_graph
                        && node.free.contains(vertex)
                    {
                        self.keep(vertex, node);
                    }
                },
            );
        }
        let (mut places, mut total) = ([0u16; DEGREES], 0);
        (node.free).for_each(|vertex| places[usize::from(self.degrees[vertex])] += 1);
        for place in &mut places {
            (*place, total) = (total, total + *place);
        }
        self.order.resize(total.into(), 0);
        node.free.for_each(|vertex| {
            let place = &mut places[usize::from(self.degrees[vertex])];
            self.order[usize::from(*place)] = vertex as u16;
            *place += 1;
        });
    }
}

impl<const WORDS: usize> Tree for Clique<WORDS> {
    fn bound_root(&mut self, _: u64, _: &Runner) -> u64 {
        let mut node = self.root(false);
        self.simplify(&mut node);
        (self.colouring).refutes(&self.neighbours, node.free, &self.order, usize::MAX);
        self.work += 100 * self.neighbours.len() as u64;
        (self.edges.len() - node.independent.count() - self.colouring.classes()).max(1) as u64
    }

    fn pass(&self, spent: u64) -> Self {
        self.starting_at(self.root(is_worth_seeking(&self.graph, spent)))
    }

    fn next(&mut self, most: u64, until: u64, runner: &Runner) -> Option<Vec<u32>> {
        dispatch!(crate::simd::level(), _simd => self.steps(most, until, runner))
    }

    fn is_exhausted(&self) -> bool {
        self.waiting.is_empty()
    }

    fn take_work(&mut self) -> u64 {
        mem::take(&mut self.work)
    }

    fn spare(&self) -> Option<usize> {
        (self.waiting.len() > 1).then(|| self.waiting[0].free.count())
    }

    fn split(&mut self) -> Self {
        let node = self.waiting.remove(0);
        self.starting_at(node)
    }
}
