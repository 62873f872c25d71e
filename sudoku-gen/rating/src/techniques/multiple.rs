//! Multiple forcing chains: each candidate of a cell, or each place of a digit in a house, leads by
//! a plain chain to the same conclusion.

use itertools::Itertools;

use super::{Deduction, Technique};
use crate::implications::{Graph, Literal, Shortest, Strength, Trace, Tracer};
use crate::pencil::Pencil;

pub(super) fn find(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    let graph = Graph::new(pencil, true);
    let (mut tracer, mut shortest) = (Tracer::new(&graph, Strength::Static), Shortest::new(&graph));
    let if_true = (0..graph.len()).map(|mark| tracer.trace(Literal::new(mark, true)));
    offer_groups(&graph, &if_true.collect_vec(), &mut shortest);
    technique.proves(shortest)
}

/// Offers what follows from every mark of a group.
pub(super) fn offer_groups(graph: &Graph, if_true: &[Trace], shortest: &mut Shortest) {
    let mut cases = Vec::new();
    for group in 0..graph.groups.len() {
        let marks = graph.groups[group].iter();
        cases.clear();
        cases.extend(marks.map(|&mark| &if_true[usize::from(mark)]));
        shortest.offer_cases(&cases);
    }
}

pub(super) const WHY: &str = "one of these cases must hold, and all end alike: {chain}";
