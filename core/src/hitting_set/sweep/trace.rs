//! The sweep as a proof.
//!
//! A *tail variable* says that a tail is hit, and a *counter* that the last `r` elements cost at
//! least `k`. A node that fails is the clause "if these tails are hit, this counter holds". Unit
//! propagation finds it from its children's, with short lemmas that are proved once each: assume
//! the tails and deny the counter; then the second child forces the element to be left, and the
//! first child conflicts.
//!
//! A child's own hints can stand in for it in that last step. So only nogoods and second children
//! need a line of their own.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap};

use super::{
    bits::{self, Row},
    frame::Frame,
    layers::{GONE, Layer},
};
use crate::hitting_set::{
    lists::{Hypergraph, Lists},
    log::{Proof, Threshold},
};

/// A child that has failed.
#[derive(Default)]
struct Failure {
    reason: Vec<u16>,
    bound: u32,
    /// The constraints that conflict with the denial of its clause.
    hints: Vec<u64>,
}

/// What the proof has of one layer.
#[derive(Default)]
struct Stage {
    /// For each tail, its place in `Trace::tails`.
    tails: Vec<u32>,
    counters: Vec<Threshold>,
    /// The constraints of the sets that begin here.
    begun: Vec<u64>,
    /// The counter that the doll is proved to reach, and the constraint that says so.
    doll: Option<(Threshold, u64)>,
    /// The first child of the frame here.
    left: Failure,
    /// The hints of the frame here, from when it fails until its parent takes them.
    hints: Vec<u64>,
}

#[derive(PartialEq, Eq, Hash)]
enum Lemma {
    /// One tail implies another, unless the first one's head is taken.
    Tail { cause: u32, effect: u32 },
    /// The sets that begin in a layer imply a tail, unless their head is taken.
    Begun { layer: u32, effect: u32 },
    /// A counter implies one of the layer above, at least if the element is taken.
    Count { below: u32, above: u32, taken: bool },
}

pub struct Trace {
    pub proof: Proof,
    /// The elements from the end of the sweep, with their costs.
    terms: Vec<(u32, u32)>,
    /// For each place, the sets that begin with its element.
    begun: Lists,
    stages: Vec<Stage>,
    tails: Vec<Threshold>,
    members: Lists,
    lemmas: HashMap<Lemma, u64>,
    /// The constraint of each nogood, by a hash. A collision would make a proof that is rejected.
    nogoods: HashMap<u64, u64>,
    hasher: DefaultHashBuilder,
    listed: Vec<Row>,
}

impl Trace {
    pub fn new(graph: &Hypergraph, growth: &[u32], place: &[u32], proof: Proof) -> Self {
        let head = |set: &[u32]| set.iter().map(|&element| place[element as usize]).max();
        let heads: Lists = graph.sets.iter().map(head).collect();
        Self {
            proof,
            terms: growth
                .iter()
                .map(|&e| (e, graph.costs[e as usize]))
                .collect(),
            begun: heads.transposed(growth.len()),
            stages: vec![Stage::default()],
            tails: Vec::new(),
            members: Lists::default(),
            lemmas: HashMap::new(),
            nogoods: HashMap::new(),
            hasher: DefaultHashBuilder::default(),
            listed: Vec::new(),
        }
    }

    /// Defines the tails that are new in the next layer, and carries the doll's bound up to it.
    pub fn add_layer(&mut self, layer: &Layer) {
        let at = self.stages.len();
        let mut stage = Stage::default();
        for tail in &layer.tails {
            let rest = (tail.next != GONE).then(|| self.tail(at - 1, tail.next));
            if let (Some(same), false) = (rest, tail.holds) {
                stage.tails.push(same);
                continue;
            }
            let mut members = rest.map_or(Vec::new(), |rest| self.members[rest as usize].to_vec());
            members.push(self.terms[at - 1].0);
            stage.tails.push(self.tails.len() as u32);
            let terms = members.iter().map(|&element| (element, 1));
            self.tails.push(self.proof.threshold(terms, 1));
            self.members.push(members);
        }
        let begun = self.begun[at - 1].iter();
        stage.begun = begun.map(|&set| self.proof.set(set as usize)).collect();
        self.stages.push(stage);
        if let Some((below, holds)) = self.stages[at - 1].doll {
            let bound = below.bound as u32;
            let hints = [holds, self.count_lemma(at, bound, bound, false)];
            self.prove_doll(at, bound, &hints);
        }
    }

    /// The constraint that the elements of doll `at` cost at least its optimum, unless that is 0.
    pub fn doll_bound(&mut self, at: usize) -> Option<u64> {
        let (counter, holds) = self.stages[at].doll?;
        Some(self.proof.unfold(counter, holds))
    }

    /// The first child of the frame in layer `at` has failed.
    pub fn left_failed(&mut self, at: usize, child: &Frame) {
        let mut left = std::mem::take(&mut self.stages[at].left);
        left.reason.clear();
        left.reason.extend_from_slice(child.reason.list());
        left.bound = child.bound;
        left.hints.clear();
        self.take_hints(at - 1, child, &mut left.hints);
        self.stages[at].left = left;
    }

    /// The frame in layer `at` has failed, after its second child.
    pub fn failed(&mut self, at: usize, frame: &Frame, child: &Frame, layer: &Layer) {
        let reason = frame.reason.list();
        self.listed.clear();
        self.listed.resize(frame.reason.bits.len(), Row::default());
        reason
            .iter()
            .for_each(|&tail| bits::insert(&mut self.listed, tail.into()));
        let mut hints = std::mem::take(&mut self.stages[at].hints);
        self.imply(at, layer, child.reason.list(), true, &mut hints);
        let taking = self.count_lemma(at, child.bound, frame.bound, true);
        if let Some(alone) = frame.last_chance(layer) {
            hints.extend([self.tails[self.tail(at, alone) as usize].promised, taking]);
            self.take_hints(at - 1, child, &mut hints);
        } else {
            let start = hints.len();
            self.take_hints(at - 1, child, &mut hints);
            if hints.len() > start + 1 {
                let clause = self.clause(at - 1, child.reason.list(), child.bound, &hints[start..]);
                hints.truncate(start);
                hints.push(clause);
            }
            hints.push(taking);
            let left = std::mem::take(&mut self.stages[at].left);
            self.imply(at, layer, &left.reason, false, &mut hints);
            hints.push(self.count_lemma(at, left.bound, frame.bound, false));
            hints.extend(&left.hints);
            self.stages[at].left = left;
        }
        if at + 1 == self.stages.len() {
            self.prove_doll(at, frame.bound, &hints);
            hints.clear();
        } else if layer.learns {
            let nogood = self.clause(at, reason, frame.bound, &hints);
            self.nogoods.insert(self.key(at, frame), nogood);
            hints.clear();
            hints.push(nogood);
        }
        self.stages[at].hints = hints;
    }

    fn key(&self, at: usize, frame: &Frame) -> u64 {
        self.hasher.hash_one((at, frame.bound, frame.reason.list()))
    }

    fn tail(&self, at: usize, number: u16) -> u32 {
        self.stages[at].tails[usize::from(number)]
    }

    /// Adds the hints of a frame that was searched, that its doll refuted, or that a nogood did.
    fn take_hints(&mut self, at: usize, frame: &Frame, hints: &mut Vec<u64>) {
        let stage = &mut self.stages[at];
        if !stage.hints.is_empty() {
            return hints.append(&mut stage.hints);
        }
        match stage.doll {
            _ if frame.bound == 0 => {}
            Some((counter, holds)) if counter.bound == u64::from(frame.bound) => hints.push(holds),
            _ => hints.push(self.nogoods[&self.key(at, frame)]),
        }
    }

    fn prove_doll(&mut self, at: usize, bound: u32, hints: &[u64]) {
        let holds = self.clause(at, &[], bound, hints);
        self.stages[at].doll = Some((self.counter(at, bound), holds));
    }

    fn clause(&mut self, at: usize, reason: &[u16], bound: u32, hints: &[u64]) -> u64 {
        let counter = self.counter(at, bound);
        self.proof.word("rup").holds(counter.variable);
        for &tail in reason {
            self.proof
                .fails(self.tails[self.tail(at, tail) as usize].variable);
        }
        self.proof.end_clause(hints)
    }

    fn counter(&mut self, at: usize, bound: u32) -> Threshold {
        let counters = &mut self.stages[at].counters;
        let place = counters.partition_point(|counter| counter.bound < bound.into());
        if counters
            .get(place)
            .is_none_or(|counter| counter.bound != u64::from(bound))
        {
            let terms = self.terms[..at].iter().copied();
            counters.insert(place, self.proof.threshold(terms, bound.into()));
        }
        counters[place]
    }

    /// Adds the lemmas that lead from the listed tails of layer `at` to a child's `effects`.
    fn imply(
        &mut self,
        at: usize,
        layer: &Layer,
        effects: &[u16],
        taken: bool,
        hints: &mut Vec<u64>,
    ) {
        let head = self.terms[at - 1].0;
        for &number in effects {
            let origin = layer.origins[usize::from(number)];
            if origin.same != GONE && bits::contains(&self.listed, origin.same) {
                continue;
            }
            let effect = self.tail(at - 1, number);
            let cause = (taken || !origin.begun).then(|| {
                let causes = if taken {
                    &layer.causes_if_taken
                } else {
                    &layer.causes_if_left
                };
                bits::highest_common(&causes[number], &self.listed)
                    .expect("a reason has its causes")
            });
            let lemma = match cause {
                Some(cause) => Lemma::Tail {
                    cause: self.tail(at, cause),
                    effect,
                },
                None => Lemma::Begun {
                    layer: at as u32,
                    effect,
                },
            };
            hints.push(*self.lemmas.entry(lemma).or_insert_with(|| {
                let (stage, effect) = (&self.stages[at], self.tails[effect as usize]);
                let mut hints = vec![effect.reached];
                self.proof.word("rup").holds(effect.variable);
                if cause.is_none_or(|cause| layer.tails[usize::from(cause)].holds) {
                    self.proof.word(" 1 ").element(head);
                }
                match cause.map(|cause| self.tails[stage.tails[usize::from(cause)] as usize]) {
                    Some(cause) => {
                        self.proof.fails(cause.variable);
                        hints.push(cause.promised);
                    }
                    None => hints.extend(&stage.begun),
                }
                self.proof.end_clause(&hints)
            }));
        }
    }

    /// The lemma that leads from the counter `below`, of the next layer, to the counter `above`.
    fn count_lemma(&mut self, at: usize, below: u32, above: u32, taken: bool) -> u64 {
        let below = (below > 0).then(|| self.counter(at - 1, below));
        let (above, head) = (self.counter(at, above), self.terms[at - 1].0);
        let lemma = Lemma::Count {
            below: below.map_or(0, |below| below.variable),
            above: above.variable,
            taken,
        };
        *self.lemmas.entry(lemma).or_insert_with(|| {
            let proof = &mut self.proof;
            let Some(below) = below else {
                proof.word("rup 1 ~").element(head).holds(above.variable);
                return proof.end_clause(&[above.reached]);
            };
            proof
                .word("pol")
                .number(below.promised)
                .add(above.reached, 1);
            if !taken {
                proof.word(" ").element(head).word(" w");
            }
            // No coefficient is larger, so dividing by this leaves a clause.
            proof.number(u32::MAX.into()).word(" d").end()
        })
    }
}
