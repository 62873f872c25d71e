//! Orders of the letters that are worth a try.
//!
//! Leading letters first suits ranges, and last letters first suits residues. With several
//! constraints it pays to finish one at a time, starting with the one that needs the fewest
//! guesses before the rest of it can be spelt.

use itertools::Itertools;
use puzzle_core::random::Generator;
use rand::RngExt;

use crate::{
    model::{Model, constraint::Constraint, node::Op, operation::Binary},
    spell::{Spell, outweighs},
    steps::{Draft, Move},
};

/// A constraint that is no equation rules out little, so it waits for those that are.
const WEAK: f64 = 300.0;

#[derive(Clone, Copy)]
pub(super) enum End {
    Leading,
    Last,
}

pub(super) struct Orders<'a> {
    model: &'a Model,
    /// The constraints on each unknown.
    pub(super) uses: &'a [Vec<usize>],
    /// How much each unknown can move a constraint, as a share of the most that any can.
    influence: Vec<f64>,
    /// The lowest place value of each unknown.
    place: Vec<u64>,
}

impl<'a> Orders<'a> {
    pub(super) fn new(model: &'a Model, uses: &'a [Vec<usize>]) -> Self {
        let (mut influence, mut place) = (vec![0.0; uses.len()], vec![u64::MAX; uses.len()]);
        for constraint in &model.constraints {
            let weights = influences(constraint);
            let most = weights
                .iter()
                .fold(1e-300, |most: f64, &(_, weight)| most.max(weight));
            for (unknown, weight) in weights {
                influence[unknown] += weight / most;
            }
            for term in constraint.nodes.iter().flat_map(|node| node.terms()) {
                let powers = std::iter::successors(Some(1_u64), |power| {
                    power.checked_mul(model.base.into())
                });
                let lowest = powers
                    .take_while(|power| term.divisor % power == 0)
                    .last()
                    .unwrap_or(1);
                place[term.unknown] = place[term.unknown].min(lowest);
            }
        }
        Self {
            model,
            uses,
            influence,
            place,
        }
    }

    fn sort(&self, letters: &mut [usize], end: End) {
        letters.sort_by(|&a, &b| {
            let by_influence = self.influence[b].total_cmp(&self.influence[a]);
            match end {
                End::Leading => by_influence,
                End::Last => self.place[a].cmp(&self.place[b]).then(by_influence),
            }
        });
    }

    /// All the letters, from one end of their words.
    pub(super) fn by_columns(&self, end: End) -> Draft<'a> {
        let mut letters = (0..self.uses.len())
            .filter(|&letter| !self.uses[letter].is_empty())
            .collect_vec();
        self.sort(&mut letters, end);
        self.following(letters.into_iter().map(Move::Letter))
    }

    pub(super) fn following(&self, moves: impl Iterator<Item = Move>) -> Draft<'a> {
        let mut draft = Draft::new(self.model, self.uses);
        for next in moves {
            draft.play(next);
        }
        draft
    }

    /// One constraint at a time. With `rng`, the choice of the next one is blurred.
    pub(super) fn by_constraints(&self, end: End, mut rng: Option<&mut Generator>) -> Draft<'a> {
        let mut draft = Draft::new(self.model, self.uses);
        loop {
            let options = (0..self.model.constraints.len()).filter_map(|index| {
                let (guesses, letters) = self.to_finish(index, &draft.known)?;
                let blur = rng
                    .as_mut()
                    .map_or(1.0, |rng| f64::from(1 << rng.random_range(0..10)));
                Some((guesses * blur, index, letters))
            });
            let Some((_, index, mut letters)) = options.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                return draft;
            };
            if letters.is_empty() && !draft.play(Move::Series(index)) {
                letters.clone_from(&self.model.constraints[index].unknowns);
            }
            self.sort(&mut letters, end);
            for letter in letters {
                draft.play(Move::Letter(letter));
            }
        }
    }

    /// The letters to guess before a constraint is complete, and roughly how many guesses that is.
    /// No letters means its series.
    fn to_finish(&self, index: usize, known: &[bool]) -> Option<(f64, Vec<usize>)> {
        let constraint = &self.model.constraints[index];
        let open = constraint
            .unknowns
            .iter()
            .copied()
            .filter(|&unknown| !known[unknown])
            .collect_vec();
        // Letters that many constraints share are the better guess.
        let size = |&unknown: &usize| {
            self.model.domains[unknown].size() as f64
                * (0.8 + 0.2 / self.uses[unknown].len() as f64)
        };
        let guesses = |letters: &[usize]| letters.iter().map(size).product::<f64>();
        open.first()?;
        if open.len() > 2 && Spell::find(self.model, index, known).is_some() {
            return Some((guesses(&open).sqrt(), Vec::new()));
        }
        let Some(ids) = constraint.equation() else {
            return Some((guesses(&open) * WEAK, open));
        };
        let operands = ids.iter().flat_map(|&id| match constraint.nodes[id].op {
            Op::Binary(_, left, right) => [Some(left), Some(right)],
            Op::Linear(_) => [None, None],
        });
        let leaves = operands.flatten().map(|id| constraint.nodes[id].terms());
        let occurrences = leaves
            .flatten()
            .map(|term| term.unknown)
            .sorted_unstable()
            .collect_vec();
        let is_alone = |unknown| {
            occurrences.get(occurrences.partition_point(|&other| other < unknown) + 1)
                != Some(&unknown)
        };
        let small = ids
            .iter()
            .map(|&id| &constraint.nodes[id])
            .filter(|node| node.small);
        let spelt = small.map(|node| {
            let mut smaller: i128 = 0;
            let mut spelt = Vec::new();
            for term in node
                .terms()
                .iter()
                .rev()
                .filter(|term| !known[term.unknown] && is_alone(term.unknown))
            {
                if outweighs(term, smaller, self.model.base) {
                    smaller += term.coefficient.small.abs();
                    spelt.push(term.unknown);
                }
            }
            spelt
        });
        let spelt = spelt
            .max_by(|a, b| guesses(a).total_cmp(&guesses(b)))
            .unwrap_or_default();
        let needed = open
            .into_iter()
            .filter(|unknown| !spelt.contains(unknown))
            .collect_vec();
        Some((guesses(&needed), needed))
    }
}

/// How far each term of a constraint can move its value, found by passing sizes down the nodes.
fn influences(constraint: &Constraint) -> Vec<(usize, f64)> {
    let nodes = &constraint.nodes;
    let size = |id: usize| nodes[id].range.magnitude().clamp(1.0, 1e100);
    let mut weights = vec![0.0_f64; nodes.len()];
    constraint
        .test
        .atoms(&mut |atom| weights[atom.written] = 1.0 / size(atom.written));
    let mut influences = Vec::new();
    for (id, node) in nodes.iter().enumerate().rev() {
        let weight = weights[id].min(1e100);
        match &node.op {
            Op::Linear(linear) => influences.extend(linear.terms.iter().map(|term| {
                (
                    term.unknown,
                    weight * term.coefficient.float.abs().min(1e200),
                )
            })),
            &Op::Binary(operation, left, right) => {
                for operand in [left, right] {
                    let adds = matches!(operation, Binary::Add | Binary::Subtract);
                    weights[operand] += if adds {
                        weight
                    } else {
                        weight * size(id) / size(operand)
                    };
                }
            }
        }
    }
    influences
}
