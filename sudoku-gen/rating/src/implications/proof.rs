//! The search for the shortest proof of any literal. A proof has a branch for each case, and its
//! length is the number of literals that the branches rest on.

use super::Graph;
use super::trace::{Cause, Literal, Trace};
use crate::pencil::Mark;

/// Marks, each true or false, from a supposition to what follows from it.
pub(crate) type Branch = Vec<(Mark, bool)>;

/// The shortest proof that has been offered. Of equally short ones, it keeps the first.
pub(crate) struct Shortest<'a> {
    graph: &'a Graph,
    pub length: usize,
    pub conclusion: Option<(Mark, bool)>,
    pub branches: Vec<Branch>,
    /// The literals that the last one counted rests on, and the same as flags.
    support: Vec<Literal>,
    is_support: Vec<bool>,
}

impl<'a> Shortest<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            length: usize::MAX,
            conclusion: None,
            branches: Vec::new(),
            support: Vec::new(),
            is_support: vec![false; 2 * usize::from(graph.len())],
        }
    }

    /// Offers whatever follows in each of some cases, one of which must hold.
    pub fn offer_cases(&mut self, cases: &[&Trace]) {
        let Some(narrowest) = cases.iter().min_by_key(|case| case.reached.len()) else {
            return;
        };
        for &literal in &narrowest.reached {
            if cases.iter().all(|case| case.has(literal)) {
                self.offer(literal, cases.iter().map(|&case| (case, literal)));
            }
        }
    }

    /// Offers the opposite of a supposition, if that led to a contradiction.
    pub fn offer_refutation(&mut self, trace: &Trace) {
        if let Some(mark) = trace.contradiction {
            let ends = [true, false].map(|is_true| (trace, Literal::new(mark, is_true)));
            self.offer(trace.reached[0].opposite(), ends.into_iter());
        }
    }

    fn offer<'t>(
        &mut self,
        conclusion: Literal,
        ends: impl Iterator<Item = (&'t Trace, Literal)> + Clone,
    ) {
        let mut length = 0;
        for (trace, end) in ends.clone() {
            length += self.gather(trace, end, self.length - length);
            if length >= self.length {
                return;
            }
        }
        let graph = self.graph;
        let named = |literal: &Literal| (graph.mark(literal.mark()), literal.is_true());
        let branches = ends.map(|(trace, end)| {
            self.gather(trace, end, usize::MAX);
            let earlier = trace.reached.iter();
            let earlier =
                earlier.filter(|&&literal| literal != end && self.is_support[literal.index()]);
            earlier.chain([&end]).map(named).collect()
        });
        self.branches = branches.collect();
        (self.length, self.conclusion) = (length, Some(named(&conclusion)));
    }

    /// Finds and counts the literals that `end` rests on, itself included, up to about `enough`.
    fn gather(&mut self, trace: &Trace, end: Literal, enough: usize) -> usize {
        for literal in self.support.drain(..) {
            self.is_support[literal.index()] = false;
        }
        self.note(end);
        let mut next = 0;
        while next < self.support.len() && self.support.len() < enough {
            let literal = self.support[next];
            next += 1;
            let falsehoods = match (trace.causes[literal.index()], &trace.premises) {
                (Cause::Rival(rival), _) => {
                    self.note(Literal::new(rival, true));
                    continue;
                }
                (Cause::LastOf(group), _) => &self.graph.groups[group],
                (Cause::Pattern(list), Some(premises)) => &premises[list],
                _ => continue,
            };
            for &mark in falsehoods.iter().filter(|&&mark| mark != literal.mark()) {
                self.note(Literal::new(mark, false));
            }
        }
        self.support.len()
    }

    fn note(&mut self, literal: Literal) {
        if !std::mem::replace(&mut self.is_support[literal.index()], true) {
            self.support.push(literal);
        }
    }
}
