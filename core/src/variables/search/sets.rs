//! Different values that make up one of some sets, as a cage's do.
//!
//! Within one set the variables are a house, with its naked and hidden singles. Each set has a lane
//! of a vector, so all of them are worked through at once and without a branch. A variable keeps
//! what any set leaves it, and a value that is in every set leaves those who see all its places.

use std::array::from_fn;

use super::VALUES;
use super::domains::Domains;
use crate::bits;

const LANES: usize = 8;
type Lanes = [u16; LANES];

pub(super) struct Sets {
    pub variables: Vec<u16>,
    /// A lane that is left over has the empty set, which always fails.
    sets: Vec<Lanes>,
    /// The other variables that differ from two or more of these, and from which, a bit each.
    neighbours: Vec<(u16, u16)>,
}

#[inline(always)]
fn mask(holds: bool) -> u16 {
    u16::from(holds).wrapping_neg()
}

#[inline(always)]
fn is_several(values: u16) -> bool {
    values & values.wrapping_sub(1) != 0
}

impl Sets {
    pub fn new(variables: Vec<u16>, sets: &[u16], peers: &[Vec<u16>]) -> Self {
        let mut seen = std::collections::BTreeMap::new();
        for (place, &variable) in variables.iter().enumerate() {
            for &peer in &peers[usize::from(variable)] {
                *seen.entry(peer).or_insert(0) |= 1 << place;
            }
        }
        seen.retain(|peer, places| is_several(*places) && !variables.contains(peer));
        let lanes = |sets: &[u16]| from_fn(|lane| sets.get(lane).copied().unwrap_or(0));
        Self {
            variables,
            sets: sets.chunks(LANES).map(lanes).collect(),
            neighbours: Vec::from_iter(seen),
        }
    }

    pub fn run(&self, domains: &mut Domains) -> bool {
        let (mut open, mut own, mut count, mut fixed) = ([0; VALUES + 1], [0; VALUES + 1], 0, 0);
        for (place, &variable) in self.variables.iter().enumerate() {
            let domain = domains.of(variable);
            (open[count], own[count]) = (place, domain);
            count += usize::from(is_several(domain));
            fixed |= domain & mask(!is_several(domain));
        }
        let (mut kept, mut needed) = ([[0; LANES]; VALUES], [u16::MAX; LANES]);
        let mut any = [0; LANES];
        for sets in &self.sets {
            let alive = sift(sets, fixed, &own[..count], &mut kept);
            needed = from_fn(|lane| needed[lane] & (sets[lane] | !alive[lane]));
            any = from_fn(|lane| any[lane] | alive[lane]);
        }
        if any == [0; LANES] {
            return false;
        }
        for index in 0..count {
            own[index] = kept[index].iter().fold(0, |all, lane| all | lane);
            domains.keep(self.variables[open[index]], own[index]);
        }
        let needed = needed.iter().fold(!fixed, |all, lane| all & lane);
        bits(needed).all(|value| {
            let has = |index: usize| (own[index] >> value & 1) << open[index];
            let places = (0..count).fold(0, |places, index| places | has(index));
            self.neighbours.iter().all(|&(neighbour, seen)| {
                domains.keep(neighbour, !(mask(places & !seen == 0) & 1 << value))
            })
        })
    }
}

/// Adds to `kept` what each set leaves the open variables, and gives the sets that can be made.
#[inline(always)]
fn sift(sets: &Lanes, fixed: u16, domains: &[u16], kept: &mut [Lanes; VALUES]) -> Lanes {
    let rest: Lanes = from_fn(|lane| sets[lane] & !fixed);
    let mut dead: Lanes = from_fn(|lane| mask((fixed & !sets[lane] != 0) | (sets[lane] == 0)));
    let mut left = [[0; LANES]; VALUES];
    let left = &mut left[..domains.len()];
    for (left, domain) in left.iter_mut().zip(domains) {
        *left = from_fn(|lane| rest[lane] & domain);
    }
    // A second round would find little, and cost more than it saves.
    let [mut once, mut twice, mut single] = [[0; LANES]; 3];
    for left in &*left {
        for lane in 0..LANES {
            let alone = left[lane] & mask(!is_several(left[lane]));
            dead[lane] |= mask(single[lane] & alone != 0);
            single[lane] |= alone;
            twice[lane] |= once[lane] & left[lane];
            once[lane] |= left[lane];
        }
    }
    for left in &mut *left {
        for lane in 0..LANES {
            let values = left[lane] & !(single[lane] & mask(is_several(left[lane])));
            let hidden = values & !twice[lane];
            left[lane] = hidden | values & mask(hidden == 0);
            dead[lane] |= mask((values == 0) | is_several(hidden));
        }
    }
    dead = from_fn(|lane| dead[lane] | mask(once[lane] != rest[lane]));
    for (kept, left) in kept.iter_mut().zip(left) {
        *kept = from_fn(|lane| kept[lane] | left[lane] & !dead[lane]);
    }
    dead.map(|dead| !dead)
}
