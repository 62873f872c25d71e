//! Building nodes for whole-number arithmetic. Linear parts are merged, constants are folded, and
//! a value that occurs twice gets one node.

use std::collections::BTreeMap;

use cryptarithm_language::{digits::Digits, limits::TooLarge};
use hashbrown::HashMap;
use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::{
    node::{Id, Node},
    operation::{Binary, within_limit},
};

/// A linear form, plus perhaps a node. Linear parts are merged for as long as possible.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Whole {
    pub(super) terms: BTreeMap<usize, BigInt>,
    pub(super) constant: BigInt,
    pub(super) rest: Option<Id>,
}

impl Whole {
    pub(super) fn constant(constant: impl Into<BigInt>) -> Self {
        Self {
            constant: constant.into(),
            ..Self::default()
        }
    }

    pub(super) fn as_constant(&self) -> Option<&BigInt> {
        (self.rest.is_none() && self.terms.values().all(Zero::is_zero)).then_some(&self.constant)
    }
}

pub(super) struct Graph<'a> {
    pub(super) nodes: Vec<Node>,
    pub(super) domains: &'a [Digits],
    base: u8,
    leaves: HashMap<Whole, Id>,
    operations: HashMap<(Binary, Id, Id), Id>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(domains: &'a [Digits], base: u8) -> Self {
        Self {
            nodes: Vec::new(),
            domains,
            base,
            leaves: HashMap::new(),
            operations: HashMap::new(),
        }
    }

    pub(super) fn add(
        &mut self,
        mut a: Whole,
        operation: Binary,
        b: Whole,
    ) -> Result<Whole, TooLarge> {
        for (unknown, coefficient) in b.terms {
            let sum = a.terms.entry(unknown).or_default();
            *sum = operation.big(sum, &coefficient)?;
        }
        a.constant = operation.big(&a.constant, &b.constant)?;
        a.rest = match (a.rest, b.rest) {
            (rest, None) => rest,
            (None, rest) if operation == Binary::Add => rest,
            (left, Some(right)) => {
                let left = left.unwrap_or_else(|| self.node(Whole::default()));
                Some(self.push(operation, left, right))
            }
        };
        Ok(a)
    }

    pub(super) fn multiply(&mut self, a: Whole, b: Whole) -> Result<Whole, TooLarge> {
        let (mut value, factor) = match (a.as_constant(), b.as_constant()) {
            (_, Some(_)) => (a, b.constant),
            (Some(_), _) => (b, a.constant),
            _ => return self.binary(a, Binary::Multiply, b),
        };
        if !factor.is_one() {
            for number in value.terms.values_mut().chain([&mut value.constant]) {
                *number = within_limit(&*number * &factor)?;
            }
            value.rest = value.rest.map(|rest| {
                let factor = self.node(Whole::constant(factor));
                self.push(Binary::Multiply, factor, rest)
            });
        }
        Ok(value)
    }

    pub(super) fn binary(
        &mut self,
        a: Whole,
        operation: Binary,
        b: Whole,
    ) -> Result<Whole, TooLarge> {
        match (a.as_constant(), b.as_constant()) {
            (Some(a), Some(b)) => return operation.big(a, b).map(Whole::constant),
            (_, Some(b)) if operation == Binary::Power && b.is_zero() => {
                return Ok(Whole::constant(1));
            }
            (_, Some(b)) if operation == Binary::Power && b.is_one() => return Ok(a),
            _ => {}
        }
        let (a, b) = (self.node(a), self.node(b));
        Ok(Whole {
            rest: Some(self.push(operation, a, b)),
            ..Whole::default()
        })
    }

    pub(super) fn node(&mut self, mut value: Whole) -> Id {
        let rest = value.rest.take();
        if let Some(rest) = rest.filter(|_| value.as_constant().is_some_and(Zero::is_zero)) {
            return rest;
        }
        let leaf = *self.leaves.entry(value).or_insert_with_key(|value| {
            let Whole {
                terms, constant, ..
            } = value.clone();
            self.nodes.push(Node::linear(
                terms.into_iter(),
                constant,
                self.domains,
                self.base,
            ));
            self.nodes.len() - 1
        });
        rest.map_or(leaf, |rest| self.push(Binary::Add, rest, leaf))
    }

    pub(super) fn push(&mut self, operation: Binary, left: Id, right: Id) -> Id {
        *self
            .operations
            .entry((operation, left, right))
            .or_insert_with(|| {
                self.nodes
                    .push(Node::binary(&self.nodes, operation, left, right));
                self.nodes.len() - 1
            })
    }
}
