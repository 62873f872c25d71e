//! The transfer matrix of a strip, as a product of sparse factors, and its powers.

use std::cmp::Reverse;

use hashbrown::HashMap;
use itertools::Itertools;

use super::{Recurrence, recurrence, states::Graph};
use crate::{
    Count,
    search::{Runner, Stop},
};

/// Stands for a node from which no strip can be finished.
const DEAD: u32 = u32::MAX;
/// Each round tells apart the states that first differ one slice later. A piece with many copies
/// could need as many rounds, and then the states are left as they are.
const MOST_ROUNDS: usize = 64;

/// The counts of a [`Strip`](super::Strip) of every length. That has an example.
#[derive(Clone, Debug)]
pub struct Transfer {
    /// A value is the number of ways to finish with so many more slices. The first ones belong to
    /// the states between two slices, the start first, and each later one is a sum of earlier ones.
    sums: Vec<Box<[u32]>>,
    /// For each state: which value is its own once there is one more slice.
    next: Vec<u32>,
    is_final: Vec<bool>,
}

impl Transfer {
    /// Drops the states that cannot be finished, and joins those that go on alike.
    pub(super) fn new(graph: Graph) -> Self {
        let is_live = live(&graph);
        let nodes = (0..graph.nodes.len()).filter(|&it| is_live[it]);
        let borders = nodes.clone().filter(|&it| graph.nodes[it].is_border);
        let borders = borders.collect_vec();
        let nodes = nodes.sorted_by_key(|&it| Reverse(graph.nodes[it].cell));
        let nodes = nodes.collect_vec();

        // The class of each border, and the value of each node.
        let (mut classes, mut values) = (vec![DEAD; is_live.len()], vec![DEAD; is_live.len()]);
        let mut count = renumber(&borders, &mut classes, |node, _| {
            graph.nodes[node].is_final.into()
        });
        for round in 0.. {
            let mut sums: HashMap<Box<[u32]>, u32> = HashMap::new();
            for &node in &nodes {
                let value = |&to: &u32| match graph.nodes[to as usize].is_border {
                    true => classes[to as usize],
                    false => values[to as usize],
                };
                let terms = graph.edges_of(node).iter().map(value);
                let terms = terms.filter(|&it| it != DEAD).sorted_unstable();
                let new = (count + sums.len()) as u32;
                values[node] = match *terms.as_slice() {
                    [only] => only,
                    _ => *sums.entry(terms.collect()).or_insert(new),
                };
            }
            let finer = renumber(&borders, &mut classes, |node, class| match round {
                ..MOST_ROUNDS => u64::from(class) << 32 | u64::from(values[node]),
                _ => node as u64,
            });
            if std::mem::replace(&mut count, finer) == finer {
                let firsts = borders.iter().unique_by(|&&it| classes[it]);
                let (next, is_final) = firsts
                    .map(|&it| (values[it], graph.nodes[it].is_final))
                    .unzip();
                let sums = sums.into_iter().sorted_unstable_by_key(|it| it.1);
                return Self {
                    sums: sums.map(|it| it.0).collect(),
                    next,
                    is_final,
                };
            }
        }
        unreachable!("the classes cannot be split for ever")
    }

    /// How many states there are between two slices. No recurrence needs more terms.
    pub fn states(&self) -> usize {
        self.next.len()
    }

    /// The counts for 1, 2, 3 and more slices, without end.
    pub fn counts(&self) -> impl Iterator<Item = Count> + '_ {
        self.digits().skip(1).map(|it| Count::from_digits(&it))
    }

    /// The shortest linear recurrence of the counts. It fails only if `runner` stops it.
    pub fn recurrence(&self, runner: &Runner) -> Result<Recurrence, Stop> {
        recurrence::shortest(&mut self.digits(), self.states(), runner)
    }

    /// The counts from no slice on, in base 2⁶⁴.
    fn digits(&self) -> impl Iterator<Item = Vec<u64>> + '_ {
        let mut own: Vec<u64> = self.is_final.iter().map(|&it| it.into()).collect();
        let (mut values, mut digits, mut has_begun) = (Vec::new(), 1, false);
        std::iter::repeat_with(move || {
            if std::mem::replace(&mut has_begun, true) {
                while !self.add_up(&own, digits, &mut values) {
                    let wider = own.chunks(digits).flat_map(|it| it.iter().chain(&[0]));
                    (own, digits) = (wider.copied().collect(), digits + 1);
                }
                for (own, &next) in own.chunks_mut(digits).zip(&self.next) {
                    own.copy_from_slice(&values[next as usize * digits..][..digits]);
                }
            }
            own.get(..digits).unwrap_or_default().to_vec()
        })
    }

    /// Works out all the values from the states' `own`, unless they need more `digits`.
    fn add_up(&self, own: &[u64], digits: usize, values: &mut Vec<u64>) -> bool {
        values.resize(own.len() + self.sums.len() * digits, 0);
        values[..own.len()].copy_from_slice(own);
        for (place, terms) in self.sums.iter().enumerate() {
            let (earlier, sum) = values.split_at_mut(own.len() + place * digits);
            let sum = &mut sum[..digits];
            sum.fill(0);
            for &term in terms {
                let mut carry = false;
                for (sum, &digit) in sum.iter_mut().zip(&earlier[term as usize * digits..]) {
                    (*sum, carry) = sum.carrying_add(digit, carry);
                }
                if carry {
                    return false;
                }
            }
        }
        true
    }
}

/// Which nodes lead to a final one.
fn live(graph: &Graph) -> Vec<bool> {
    let nodes = 0..graph.nodes.len();
    let edges = |from: usize| {
        graph
            .edges_of(from)
            .iter()
            .map(move |&to| (to, from as u32))
    };
    let backwards = nodes
        .clone()
        .flat_map(edges)
        .sorted_unstable()
        .collect_vec();
    let mut is_live = graph.nodes.iter().map(|it| it.is_final).collect_vec();
    let mut pending = nodes.filter(|&it| is_live[it]).collect_vec();
    while let Some(node) = pending.pop() {
        let first = backwards.partition_point(|it| (it.0 as usize) < node);
        for &(_, from) in backwards[first..]
            .iter()
            .take_while(|it| it.0 as usize == node)
        {
            if !std::mem::replace(&mut is_live[from as usize], true) {
                pending.push(from as usize);
            }
        }
    }
    is_live
}

/// Gives `nodes` a class for each key of a node and its old class, numbered as they first come.
/// Returns how many there are.
fn renumber(nodes: &[usize], classes: &mut [u32], key: impl Fn(usize, u32) -> u64) -> usize {
    let mut numbers = HashMap::new();
    for &node in nodes {
        let new = numbers.len() as u32;
        classes[node] = *numbers.entry(key(node, classes[node])).or_insert(new);
    }
    numbers.len()
}
