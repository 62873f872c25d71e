//! What a walk back along a pass tells.

use std::{collections::BTreeMap, sync::Arc};

use hashbrown::HashMap;
use num_bigint::BigUint;
use rand::Rng;

use super::trace::Trace;
use crate::{
    Count,
    exact_cover::{PerOption, model::Matrix},
    random::Generator,
    search::{Runner, Stop},
};

impl Trace<'_> {
    /// The solutions that use an edge are the paths that reach it times those that go on from it.
    pub fn per_option(self, options: usize, runner: &Runner) -> Result<PerOption, Stop> {
        let (solutions, mut uses) = (Count::from_digits(&self.value), vec![Vec::new(); options]);
        for &option in &self.pass.program.chosen {
            uses[option].clone_from(&self.value);
        }
        let mut pull =
            |own: &mut Option<_>, before: &[u64], option: Option<usize>, after: &mut Vec<u64>| {
                add_product(own.get_or_insert_default(), after, &[1]);
                if let Some(option) = option {
                    add_product(&mut uses[option], after, before);
                }
            };
        self.rewind(vec![1], &mut pull, runner)?;
        Ok(PerOption {
            solutions,
            options: uses.iter().map(|it| Count::from_digits(it)).collect(),
        })
    }

    /// The count for each set of `marked` options. Only states that lead to a solution carry sets.
    pub fn count_by(
        self,
        marked: &[bool],
        runner: &Runner,
    ) -> Result<BTreeMap<Vec<usize>, Count>, Stop> {
        let program = Arc::clone(&self.pass.program);
        // Each set is an option and an earlier set, and the first is empty.
        let (mut sets, mut numbers) = (vec![(0, 0)], HashMap::new());
        let mut pull = |own: &mut Option<HashMap<_, _>>,
                        _: &[u64],
                        option: Option<usize>,
                        after: &mut HashMap<usize, Count>| {
            let own = own.get_or_insert_default();
            for (&set, count) in &*after {
                let set = option
                    .filter(|&option| marked[option])
                    .map_or(set, |option| {
                        *numbers.entry((option, set)).or_insert_with(|| {
                            sets.push((option, set));
                            sets.len() - 1
                        })
                    });
                *own.entry(set).or_insert_with(Count::default) += count;
            }
        };
        let counts = self.rewind([(0, 1_u64.into())].into(), &mut pull, runner)?;
        let members = |set: usize| {
            let chain = std::iter::successors(Some(set), |&set| Some(sets[set].1));
            let own = chain.take_while(|&set| set > 0).map(|set| sets[set].0);
            let forced = program.chosen.iter().copied().filter(|&it| marked[it]);
            let mut members: Vec<usize> = own.chain(forced).collect();
            members.sort_unstable();
            members
        };
        let counts = counts.into_iter().flatten();
        Ok(counts.map(|(set, count)| (members(set), count)).collect())
    }

    /// Each sample is a number below the count. At a state it takes the edge in whose share of the
    /// paths it falls.
    pub fn sample(
        self,
        samples: usize,
        rng: &mut Generator,
        runner: &Runner,
    ) -> Result<Vec<Vec<usize>>, Stop> {
        let total = number(&self.value);
        if total == BigUint::ZERO {
            return Ok(Vec::new());
        }
        let mut drawn = vec![self.pass.program.chosen.clone(); samples];
        let walkers = (0..samples).map(|it| (number_below(&total, rng), it));
        type Walkers = Vec<(BigUint, usize)>;
        let mut pull = |own: &mut Option<Walkers>,
                        paths: &[u64],
                        option: Option<usize>,
                        after: &mut Walkers| {
            let paths = number(paths);
            for walker in after.extract_if(.., |walker| walker.0 < paths) {
                drawn[walker.1].extend(option);
                own.get_or_insert_default().push(walker);
            }
            after.iter_mut().for_each(|walker| walker.0 -= &paths);
        };
        self.rewind(walkers.collect(), &mut pull, runner)?;
        drawn.iter_mut().for_each(|options| options.sort_unstable());
        Ok(drawn)
    }

    /// The cheapest solution of a pass with a beam, if it has met any within `limit`.
    pub fn cheapest(
        self,
        matrix: &Matrix,
        limit: i64,
        runner: &Runner,
    ) -> Result<Option<Vec<usize>>, Stop> {
        let Some(&cost) = self.value.first().filter(|&&it| it as i64 <= limit) else {
            return Ok(None);
        };
        let mut options = self.pass.program.chosen.clone();
        // The one state on the path knows its cost, until an edge accounts for it.
        let mut pull = |own: &mut Option<_>,
                        before: &[u64],
                        option: Option<usize>,
                        after: &mut Option<i64>| {
            let cost = before[0] as i64;
            if after
                .take_if(|it| *it == cost + matrix.cost_of(option.as_slice()))
                .is_some()
            {
                options.extend(option);
                *own = Some(Some(cost));
            }
        };
        self.rewind(Some(cost as i64), &mut pull, runner)?;
        options.sort_unstable();
        Ok(Some(options))
    }
}

fn number(digits: &[u64]) -> BigUint {
    let halves = digits.iter().flat_map(|&it| [it as u32, (it >> 32) as u32]);
    BigUint::new(halves.collect())
}

/// Adds `a` times `b` to `total`, with no allocation but for its growth.
fn add_product(total: &mut Vec<u64>, a: &[u64], b: &[u64]) {
    for (shift, &factor) in b.iter().enumerate().filter(|it| *it.1 != 0) {
        total.resize(total.len().max(shift + a.len()), 0);
        let mut carry = 0;
        for (place, digit) in total[shift..].iter_mut().enumerate() {
            let other = a.get(place).copied().unwrap_or(0);
            (*digit, carry) = other.carrying_mul_add(factor, *digit, carry);
        }
        total.extend((carry > 0).then_some(carry));
    }
}

/// Draws as many bits as `bound` has until they make a smaller number.
fn number_below(bound: &BigUint, rng: &mut Generator) -> BigUint {
    let words = bound.bits().div_ceil(32);
    loop {
        let digits = (0..words).map(|_| rng.next_u32()).collect();
        let number = BigUint::new(digits) >> (32 * words - bound.bits());
        if number < *bound {
            return number;
        }
    }
}
