//! Dynamic forcing chains, which build on all that they have found. A supposition may refute
//! itself; a mark may lead to the same conclusion whether it is true or false; or all the marks of
//! a group may.

use itertools::Itertools;

use super::multiple::offer_groups;
use super::{Deduction, Technique};
use crate::implications::{Graph, Literal, Shortest, Strength, Tracer};
use crate::pencil::Pencil;

pub(super) fn find(pencil: &Pencil, technique: Technique, strength: Strength) -> Option<Deduction> {
    let graph = Graph::new(pencil, true);
    let (mut tracer, mut shortest) = (Tracer::new(&graph, strength), Shortest::new(&graph));
    let if_true = (0..graph.len()).map(|mark| tracer.trace(Literal::new(mark, true)));
    let if_true = if_true.collect_vec();
    // Refutations come first, since they are cheap, and a short one cuts the other counts short.
    if_true
        .iter()
        .for_each(|trace| shortest.offer_refutation(trace));
    for (mark, if_true) in (0..).zip(&if_true) {
        let if_false = tracer.trace(Literal::new(mark, false));
        shortest.offer_refutation(&if_false);
        shortest.offer_cases(&[if_true, &if_false]);
    }
    offer_groups(&graph, &if_true, &mut shortest);
    technique.proves(shortest)
}

pub(super) const WHY: &str = "a supposition that ends both ways is false, \
    and cases that all end alike prove their end: {chain}";
