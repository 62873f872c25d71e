//! Sums that follow from others. A house holds each of its values once, so houses that do not meet
//! have a known total. Take from it the sums that lie in them, and a few variables are left: the
//! *innies* inside, less the *outies* that those sums have outside. They add no solution and
//! remove none, but they are short, so they prune.

use hashbrown::HashSet;
use itertools::Itertools;

use super::differences::Differences;
use super::{Model, Rule};

/// The most unions of houses that are tried. A Sudoku has a few thousand.
const MOST_UNIONS: usize = 8192;
/// With more houses or sums than this, the tables would cost more than they save.
const MOST_PARTS: usize = 256;
/// Longer sums cost more than they prune, unless their values all differ.
const LONGEST_SUM: usize = 4;
const LONGEST_CAGE: i32 = 8;

/// Variables in order, each once and with a weight that is not 0, and what they add up to.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Equation {
    pub terms: Vec<(usize, i64)>,
    pub total: i64,
}

impl Equation {
    fn new(terms: impl Iterator<Item = (usize, i64)>, total: i64) -> Self {
        let join = |a: (usize, i64), b: (usize, i64)| match a.0 == b.0 {
            true => Ok((a.0, a.1 + b.1)),
            false => Err((a, b)),
        };
        let terms = terms.sorted_unstable().coalesce(join);
        let mut terms = terms.filter(|term| term.1 != 0).collect_vec();
        let sign = terms.first().map_or(1, |first| first.1.signum());
        terms.iter_mut().for_each(|term| term.1 *= sign);
        let total = total * sign;
        Self { terms, total }
    }

    pub fn of(rule: &Rule) -> Option<Self> {
        let Rule::Sum {
            variables,
            weights,
            total,
        } = rule
        else {
            return None;
        };
        let weight = |index: usize| weights.get(index).map_or(1, |&weight| weight.into());
        let terms = variables.iter().enumerate().map(|(i, &v)| (v, weight(i)));
        Some(Self::new(terms, (*total).into()))
    }

    pub fn variables(&self) -> Vec<usize> {
        self.terms.iter().map(|term| term.0).collect()
    }

    pub fn is_unweighted(&self) -> bool {
        self.terms.iter().all(|term| term.1 == 1)
    }

    /// Whether it is a sum of different values, and so comes down to a choice of their set.
    pub fn is_cage(&self, differences: &Differences) -> bool {
        self.is_unweighted() && differences.all_differ(&self.variables())
    }

    /// A hash of its variables that adds up as equations do.
    fn key(&self) -> i64 {
        let scatter = |v: usize| {
            (v as u64 + 1)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .wrapping_pow(3)
        };
        self.terms.iter().map(|t| (scatter(t.0) >> 26) as i64).sum()
    }

    fn contains(&self, other: &Self) -> bool {
        let has = |v: usize, weight: i64| self.terms.binary_search(&(v, weight)).is_ok();
        [1, -1].map(|sign| other.terms.iter().all(|&(v, w)| has(v, w * sign))) != [false; 2]
    }
}

/// The implied sums that are worth their cost, shortest first.
pub(super) fn sums(model: &Model, differences: &Differences) -> Vec<Equation> {
    let mut is_taken = vec![false; model.variables.len()];
    let mut stated = model.rules.iter().filter_map(Equation::of).collect_vec();
    stated.retain(|sum| {
        let is_apart = sum.is_unweighted() && sum.terms.iter().all(|term| !is_taken[term.0]);
        (sum.terms.iter()).for_each(|term| is_taken[term.0] |= is_apart);
        is_apart
    });
    if !(1..=MOST_PARTS).contains(&stated.len()) {
        return Vec::new();
    }
    let house = |(variables, values): (&[usize], Vec<i32>)| {
        let total = values.into_iter().map(i64::from).sum();
        Equation::new(variables.iter().map(|&variable| (variable, 1)), total)
    };
    let houses = differences.houses().take(MOST_PARTS).map(house);
    let houses = houses.collect_vec();
    let shared = |a: &Equation, b: &Equation| {
        let is_shared = |term: &&(usize, i64)| b.terms.binary_search(term).is_ok();
        a.terms.iter().filter(is_shared).count() as i32
    };
    let table = |others: &[Equation]| {
        let row = |house| others.iter().map(|other| shared(house, other)).collect();
        houses.iter().map(row).collect()
    };
    let mut unions = Unions {
        meets: table(&houses),
        overlaps: table(&stated),
        houses: &houses,
        stated: &stated,
        sizes: stated.iter().map(|sum| sum.terms.len() as i32).collect(),
        keys: [&houses, &stated].map(|parts| parts.iter().map(Equation::key).collect()),
        chosen: Vec::new(),
        inside: vec![0; stated.len()],
        variables: model.variables.len() as i32,
        tried: 0,
        seen: HashSet::new(),
        found: Vec::new(),
    };
    unions.extend(0, 0);
    let mut kept: Vec<Equation> = Vec::new();
    for sum in unions.found.into_iter().sorted_by_key(|s| s.terms.len()) {
        let is_short = sum.terms.len() <= LONGEST_SUM || sum.is_cage(differences);
        if is_short && !kept.iter().chain(&stated).any(|own| sum.contains(own)) {
            kept.push(sum);
        }
    }
    kept
}

struct Unions<'a> {
    houses: &'a [Equation],
    stated: &'a [Equation],
    sizes: Vec<i32>,
    /// Those of the houses, and of the sums.
    keys: [Vec<i64>; 2],
    /// For each house, how many variables it shares with each house, and with each sum.
    meets: Vec<Vec<i32>>,
    overlaps: Vec<Vec<i32>>,
    chosen: Vec<usize>,
    /// For each sum, how many of its variables the chosen houses have.
    inside: Vec<i32>,
    variables: i32,
    tried: usize,
    seen: HashSet<i64>,
    found: Vec<Equation>,
}

impl Unions<'_> {
    fn extend(&mut self, first: usize, size: i32) {
        for house in first..self.houses.len() {
            let is_apart = self.chosen.iter().all(|&own| self.meets[house][own] == 0);
            if !is_apart || self.tried == MOST_UNIONS {
                continue;
            }
            self.tried += 1;
            self.chosen.push(house);
            let size = size + self.houses[house].terms.len() as i32;
            (self.inside.iter_mut().zip(&self.overlaps[house])).for_each(|(sum, n)| *sum += n);
            self.take(size, |inside, all| inside == all);
            self.take(size, |inside, all| 2 * inside > all);
            self.take(size, |inside, _| inside > 0);
            // What more than half of the variables imply, the others mostly do too.
            if 2 * size < self.variables {
                self.extend(house + 1, size);
            }
            (self.inside.iter_mut().zip(&self.overlaps[house])).for_each(|(sum, n)| *sum -= n);
            self.chosen.pop();
        }
    }

    /// Keeps what is left of the chosen houses without some of the sums, if that is short.
    fn take(&mut self, size: i32, is_taken: impl Fn(i32, i32) -> bool + Copy) {
        let sums = self.inside.iter().copied().zip(self.sizes.iter().copied());
        let change = |(inside, all)| i32::from(is_taken(inside, all)) * (all - 2 * inside);
        if !(1..=LONGEST_CAGE).contains(&(size + sums.clone().map(change).sum::<i32>())) {
            return;
        }
        let taken = sums.positions(|(inside, all)| is_taken(inside, all));
        // Many unions leave the same equation.
        let whole: i64 = self.chosen.iter().map(|&house| self.keys[0][house]).sum();
        let key = taken
            .clone()
            .fold(whole, |key, sum| key - self.keys[1][sum]);
        if !self.seen.insert(key.abs()) {
            return;
        }
        let houses = self.chosen.iter().map(|&house| (&self.houses[house], 1));
        let parts = houses.chain(taken.map(|sum| (&self.stated[sum], -1)));
        let total = parts.clone().map(|(part, sign)| part.total * sign).sum();
        let terms = parts.flat_map(|(part, sign)| part.terms.iter().map(move |t| (t.0, sign)));
        self.found.push(Equation::new(terms, total));
    }
}
