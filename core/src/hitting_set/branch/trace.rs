//! Branch and bound as a proof.
//!
//! A new variable says that the cost reaches the goal. The open sets at their prices, added to
//! its definition, give one inequality from which unit propagation finds all that the bound did.
//! A leaf is then a clause: the goal is reached if all the elements taken by choice are taken.
//! That clause forces the last of them to be left, so the second branches need no mention.

use super::prices::Open;
use crate::hitting_set::{
    lists::Hypergraph,
    log::{Proof, Threshold},
};

pub(super) struct Trace {
    pub proof: Proof,
    goal: Threshold,
    scale: i64,
    /// The elements taken by choice, each with the length of `live` at that time.
    path: Vec<(u32, usize)>,
    /// The constraints that are not deleted yet.
    live: Vec<u64>,
}

impl Trace {
    pub fn new(graph: &Hypergraph, goal: u64, scale: i64, mut proof: Proof) -> Self {
        Self {
            goal: proof.threshold((0..).zip(graph.costs.iter().copied()), goal),
            proof,
            scale,
            path: Vec::new(),
            live: Vec::new(),
        }
    }

    pub fn assume(&mut self, element: u32) {
        self.path.push((element, self.live.len()));
    }

    pub fn price(&mut self, open: &Open) {
        let proof = &mut self.proof;
        proof.word("pol").number(self.goal.reached);
        proof.number(self.scale as u64).word(" *");
        for (&set, &price) in open.ids.iter().zip(&open.prices) {
            proof.add_set(set as usize, price);
        }
        self.live.push(proof.end());
    }

    pub fn refute(&mut self) {
        let proof = &mut self.proof;
        proof.word("rup").holds(self.goal.variable);
        for &(element, _) in &self.path {
            proof.word(" 1 ~").element(element);
        }
        let clause = proof.word(" >= 1").end();
        let kept = self.path.pop().map_or(0, |(_, kept)| kept);
        proof.delete(self.live.drain(kept..));
        self.live.push(clause);
    }

    /// Once the last leaf is refuted: the constraint that the cost reaches the goal.
    pub fn conclude(&mut self) -> u64 {
        self.proof.unfold(self.goal, self.live[0])
    }
}
