//! Nishio: suppose that a mark is true, or false, and follow that one digit to a contradiction.

use super::{Deduction, Technique};
use crate::implications::{Graph, Literal, Shortest, Strength, Tracer};
use crate::pencil::Pencil;

pub(super) fn find(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    let graph = Graph::new(pencil, false);
    let (mut tracer, mut shortest) = (
        Tracer::new(&graph, Strength::Dynamic),
        Shortest::new(&graph),
    );
    for mark in 0..graph.len() {
        for is_true in [true, false] {
            shortest.offer_refutation(&tracer.trace(Literal::new(mark, is_true)));
        }
    }
    technique.proves(shortest)
}

pub(super) const WHY: &str = "following one digit leads to a contradiction: {chain}";
