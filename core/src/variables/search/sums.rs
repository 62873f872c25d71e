//! A sum of any weights. Its variables are parted into groups that have one weight and all differ.
//! A group's possible sets of values are a word with a bit for each, in the order of their sums,
//! so its least and greatest sum are the word's first and last bit.

use std::sync::LazyLock;

use itertools::Itertools;

use super::VALUES;
use super::domains::Domains;
use crate::bits;

/// The greatest sum of different values, which count from 0.
const GREATEST: usize = VALUES * (VALUES - 1) / 2;

/// The sets of one size, of which there are at most 126.
struct Family {
    /// For each domain, the sets that have a value of it.
    meeting: [u128; 1 << VALUES],
    sums: [u8; 128],
    /// For each number, the sets with a smaller sum.
    below: [u128; GREATEST + 2],
}

static FAMILIES: LazyLock<Vec<Family>> = LazyLock::new(|| (0..=VALUES).map(Family::new).collect());

impl Family {
    fn new(size: usize) -> Self {
        let sum = |set: &usize| bits(*set).sum::<usize>();
        let sets = (0..1 << VALUES).filter(|set: &usize| set.count_ones() as usize == size);
        let sets = sets.sorted_by_key(sum).collect_vec();
        let word = |test: &dyn Fn(&usize) -> bool| {
            let chosen = sets.iter().positions(test);
            chosen.fold(0, |word: u128, index| word | 1 << index)
        };
        let mut meeting = [0; 1 << VALUES];
        for domain in 1..meeting.len() {
            meeting[domain] = match domain & (domain - 1) {
                0 => word(&|set| set & domain != 0),
                rest => meeting[rest] | meeting[domain ^ rest],
            };
        }
        Self {
            meeting,
            sums: std::array::from_fn(|index| sets.get(index).map_or(0, sum) as u8),
            below: std::array::from_fn(|bound| word(&|set| sum(set) < bound)),
        }
    }

    #[inline(always)]
    fn meeting(&self, domain: u16) -> u128 {
        self.meeting[usize::from(domain) % (1 << VALUES)]
    }
}

pub(super) struct Sum {
    /// Group after group.
    pub variables: Vec<u16>,
    groups: Vec<Group>,
    total: i64,
}

struct Group {
    places: std::ops::Range<usize>,
    weight: i64,
    family: &'static Family,
}

impl Group {
    /// The sets that it can still make, or some more, and their least and greatest sum.
    #[inline(always)]
    fn sets(&self, variables: &[u16], domains: &Domains) -> (u128, i64, i64) {
        let (mut sets, mut union) = (u128::MAX, 0);
        for &variable in &variables[self.places.clone()] {
            sets &= self.family.meeting(domains.of(variable));
            union |= domains.of(variable);
        }
        sets &= !self.family.meeting(!union);
        let sum = |index: u32| i64::from(self.family.sums[index as usize % 128]);
        let last = 127u32.wrapping_sub(sets.leading_zeros());
        (sets, sum(sets.trailing_zeros()), sum(last))
    }
}

impl Sum {
    /// Each group has a weight and at most nine variables. The values count from 0.
    pub fn new(groups: Vec<(i64, Vec<u16>)>, total: i64) -> Self {
        let mut variables = Vec::new();
        let group = |(weight, own): (i64, Vec<u16>)| {
            variables.extend(&own);
            Group {
                places: variables.len() - own.len()..variables.len(),
                weight,
                family: &FAMILIES[own.len()],
            }
        };
        Self {
            groups: groups.into_iter().map(group).collect(),
            variables,
            total,
        }
    }

    pub fn run(&self, domains: &mut Domains) -> bool {
        // How far the sum may rise from its least, and fall from its greatest.
        let (mut rise, mut fall, mut widest) = (self.total, -self.total, 0);
        for group in &self.groups {
            let (sets, least, most) = group.sets(&self.variables, domains);
            if sets == 0 {
                return false;
            }
            let (a, b) = (least * group.weight, most * group.weight);
            (rise, fall) = (rise - a.min(b), fall + a.max(b));
            widest = widest.max((a - b).abs());
        }
        if rise < 0 || fall < 0 {
            return false;
        }
        widest <= rise.min(fall)
            || self
                .groups
                .iter()
                .all(|g| self.narrow(g, rise, fall, domains))
    }

    #[inline(always)]
    fn narrow(&self, group: &Group, rise: i64, fall: i64, domains: &mut Domains) -> bool {
        let (sets, least, most) = group.sets(&self.variables, domains);
        let (up, down) = match group.weight {
            1 => (rise, fall),
            -1 => (fall, rise),
            weight @ 0.. => (rise / weight, fall / weight),
            weight => (fall / -weight, rise / -weight),
        };
        let below = |bound: i64| group.family.below[bound.clamp(0, GREATEST as i64 + 1) as usize];
        let left = sets & below(least + up + 1) & !below(most - down);
        let is_used = |value: usize| u16::from(left & group.family.meeting[1 << value] != 0);
        left == sets || {
            let used = (0..VALUES).fold(0, |used, value| used | is_used(value) << value);
            let variables = &self.variables[group.places.clone()];
            variables.iter().all(|&v| domains.keep(v, used))
        }
    }
}
