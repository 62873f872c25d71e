//! A rule as a layered graph: a layer for each variable, an edge for each value, and a path from
//! the first layer to the last for each way to obey the rule.

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use super::implied::Equation;
use super::{Model, Rule};
use crate::{Error, ErrorKind, Result};

/// The most edges of one rule.
const MOST_EDGES: usize = 10_000_000;

/// Nodes are numbered from 0 within their layer.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: u32,
    pub value: i32,
    pub to: u32,
}

/// Each variable with its edges, every one of which is on a path.
pub(super) struct Layers(pub Vec<(usize, Vec<Edge>)>);

impl Layers {
    /// The graph of a table or an automaton.
    pub fn of(model: &Model, rule: &Rule) -> Result<Self> {
        match rule {
            Rule::Automaton {
                variables,
                start,
                transitions,
                accepting,
            } => {
                let steps = transitions.iter();
                let steps: HashMap<_, _> = steps.map(|&(a, value, b)| ((a, value), b)).collect();
                let accepting: HashSet<_> = accepting.iter().collect();
                let next = |_, state, value| steps.get(&(state, value)).copied();
                Self::new(model, variables, *start, next, |s| accepting.contains(&s))
            }
            // The state is the beginning of a row.
            Rule::Table { variables, rows } => {
                let steps = rows
                    .iter()
                    .flat_map(|row| (0..row.len()).map(|at| ((&row[..at], row[at]), &row[..=at])));
                let steps: HashMap<_, _> = steps.collect();
                let next = |_, begun, value| steps.get(&(begun, value)).copied();
                Self::new(model, variables, &[][..], next, |_| true)
            }
            _ => unreachable!("only a table or an automaton is asked for"),
        }
    }

    /// The state is the sum so far.
    pub fn of_sum(model: &Model, sum: &Equation) -> Result<Self> {
        let next = |at: usize, so_far, value| Some(so_far + sum.terms[at].1 * i64::from(value));
        Self::new(model, &sum.variables(), 0, next, |end| end == sum.total)
    }

    fn new<S: Copy + Eq + std::hash::Hash>(
        model: &Model,
        variables: &[usize],
        start: S,
        next: impl Fn(usize, S, i32) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Result<Self> {
        let (mut states, mut layers, mut work) = (vec![start], Vec::new(), 0);
        for (at, &variable) in variables.iter().enumerate() {
            work += states.len() * model.domain(variable).len();
            if work > MOST_EDGES {
                let limit = format!("a rule has more than the limit of {MOST_EDGES} steps");
                return Err(Error::new(limit).with_kind(ErrorKind::Limit));
            }
            let (mut numbers, mut edges) = (HashMap::new(), Vec::new());
            let before = std::mem::take(&mut states).into_iter().zip(0..);
            for ((state, from), &value) in before.cartesian_product(model.domain(variable)) {
                if let Some(state) = next(at, state, value) {
                    let to = *numbers.entry(state).or_insert_with(|| {
                        states.push(state);
                        states.len() as u32 - 1
                    });
                    edges.push(Edge { from, value, to });
                }
            }
            layers.push((variable, edges));
        }
        let mut alive: HashSet<usize> = states.into_iter().positions(accepts).collect();
        for (_, edges) in layers.iter_mut().rev() {
            edges.retain(|edge| alive.contains(&(edge.to as usize)));
            alive = edges.iter().map(|edge| edge.from as usize).collect();
        }
        Ok(Self(layers))
    }
}
