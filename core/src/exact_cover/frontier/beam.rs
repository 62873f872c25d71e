//! Keeping only the states that may lead to a cheap solution.
//!
//! Whatever the prices on the items, the rest of a solution costs at least the prices of the items
//! that it must still cover, plus its options' reduced costs. So a state has a bound that is linear
//! in its bits. For a packing, where each cell is worth its share of a piece, that is a budget of
//! holes.

use super::{cover::Kind, expand::Tag, program::Program, store::hash};
use crate::exact_cover::model::Matrix;

/// The costs of a program, with prices on its items.
pub struct Prices {
    /// By move.
    pub costs: Vec<i64>,
    /// By item.
    prices: Vec<f64>,
    /// By step: the least that it and the later ones cost for the state that has no bit set.
    rest: Vec<f64>,
}

impl Prices {
    /// `prices` is by the items of the whole problem.
    pub fn new(program: &Program, matrix: &Matrix, prices: &[f64]) -> Self {
        let cover = &program.cover;
        let mut rest = vec![0.0; program.steps.len() + 1];
        let (mut own, mut magnitude) = (Vec::new(), 0.0);
        for (field, &item) in program.fields.iter().zip(&cover.items) {
            let price = prices[item as usize];
            let (price, uses) = match field.kind {
                Kind::Once { needed: true } => (price, 1),
                Kind::Once { needed: false } => (price.min(0.0), 1),
                Kind::AtLeastOnce => (price.max(0.0), 1),
                Kind::Counter { lower, .. } if price > 0.0 => (price, lower),
                Kind::Counter { upper, .. } => (price, upper),
                Kind::Colors(_) => (0.0, 0),
            };
            own.push(price);
            rest[field.last] += price * f64::from(uses);
        }
        for (option, row) in cover.rows.iter().enumerate() {
            let cost = matrix.cost(cover.options[option] as usize) as f64;
            let prices = || row.iter().map(|entry| own[entry.item as usize]);
            rest[program.decided_at[option]] += (cost - prices().sum::<f64>()).min(0.0);
            magnitude += cost.abs() + 3.0 * prices().map(f64::abs).sum::<f64>();
        }
        // All that rounding could add is taken off.
        let roundings = (cover.entries() + cover.rows.len() + 64 * program.words) as f64;
        rest[program.steps.len()] = -4.0 * roundings * f64::EPSILON * magnitude;
        (1..rest.len())
            .rev()
            .for_each(|step| rest[step - 1] += rest[step]);
        let cost = |of: usize| program.option(of).map_or(0, |option| matrix.cost(option));
        Self {
            costs: (0..program.moves.len()).map(cost).collect(),
            prices: own,
            rest,
        }
    }
}

/// A search for the cheapest solution that costs at most `limit`, the forced moves aside.
#[derive(Clone, Copy)]
pub struct Beam<'a> {
    pub prices: &'a Prices,
    pub limit: i64,
    /// The most states that go on from one step.
    pub states: usize,
}

/// A beam before one step.
pub struct Cut {
    rest: f64,
    limit: f64,
    /// For each byte of a state: the prices of the items that each value has covered.
    covered: Vec<[f64; 256]>,
    /// The most states that go on from one pile.
    states: usize,
}

impl Cut {
    pub fn new(beam: Beam, program: &Program, step: usize, pile_bits: u32) -> Self {
        let mut prices = vec![0.0; 64 * program.words];
        for item in program.open_items(step) {
            let field = &program.fields[item];
            for digit in 0..field.width as usize {
                prices[field.bit() + digit] = beam.prices.prices[item] * (1_u64 << digit) as f64;
            }
        }
        let table = |prices: &[f64]| {
            let mut table = [0.0; 256];
            for byte in 1..256_usize {
                table[byte] = table[byte & (byte - 1)] + prices[byte.trailing_zeros() as usize];
            }
            table
        };
        Self {
            rest: beam.prices.rest[step],
            limit: (beam.limit as f64).next_up(),
            covered: prices.chunks(8).map(table).collect(),
            states: beam.states.div_ceil(1 << pile_bits),
        }
    }

    /// Thins out `states`, whose costs so far are in `records`. Returns the least bound of those
    /// that were dropped only for lack of room.
    pub fn thin(&self, states: &mut Vec<u64>, records: &[u64]) -> f64 {
        let words = self.covered.len() / 8;
        let mut ranked = Vec::with_capacity(states.len() / (words + 1));
        for (place, state) in states.chunks_exact(words + 1).enumerate() {
            let record = &records[Tag(state[words]).parent() * (words + 1)..][..words + 1];
            let mut covered = 0.0;
            for (word, tables) in state.iter().zip(self.covered.as_chunks::<8>().0) {
                let bytes = word.to_le_bytes().into_iter().zip(tables);
                covered += bytes
                    .map(|(byte, table)| table[usize::from(byte)])
                    .sum::<f64>();
            }
            let bound = record[words] as i64 as f64 + self.rest - covered;
            if bound <= self.limit {
                // The order of the records depends on the threads, so it must not break ties.
                ranked.push((bound, hash(&record[..words]).rotate_left(24), place));
            }
        }
        let mut dropped = f64::INFINITY;
        if ranked.len() > self.states {
            let first = ranked.select_nth_unstable_by(self.states, |a, b| {
                a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))
            });
            dropped = first.1.0;
            ranked.truncate(self.states);
        }
        let mut kept = Vec::with_capacity(ranked.len() * (words + 1));
        for (.., place) in ranked {
            kept.extend(states[place * (words + 1)..][..words + 1].iter().copied());
        }
        *states = kept;
        dropped
    }
}
