//! The filters. Each is exact once its variables are fixed, and until then strikes out what it can
//! afford to find.

use super::VALUES;
use super::domains::Domains;
use super::sets::Sets;
use super::sums::Sum;
use crate::variables::layers::Edge;

pub(super) enum Filter {
    /// Two variables, and for each value of either the values of the other that go with it.
    Pair([u16; 2], [[u16; VALUES]; 2]),
    /// Variables that hold each of these values once.
    House(Vec<u16>, u16),
    Sets(Box<Sets>),
    Sum(Box<Sum>),
    /// Variables with their edges. Nodes are numbered throughout, and a value is its bit.
    Path(Vec<u16>, Vec<Vec<Edge>>, usize),
}

impl Filter {
    pub fn variables(&self) -> &[u16] {
        match self {
            Self::Pair(variables, _) => variables,
            Self::House(variables, _) | Self::Path(variables, ..) => variables,
            Self::Sets(sets) => &sets.variables,
            Self::Sum(sum) => &sum.variables,
        }
    }

    /// Whether the rule can still hold.
    #[inline(always)]
    pub fn run(&self, domains: &mut Domains) -> bool {
        match self {
            Self::Pair([a, b], [of_a, of_b]) => {
                domains.keep(*b, partners(of_a, domains.of(*a)))
                    && domains.keep(*a, partners(of_b, domains.of(*b)))
            }
            Self::House(variables, values) => house(variables, *values, domains),
            Self::Sets(sets) => sets.run(domains),
            Self::Sum(sum) => sum.run(domains),
            Self::Path(variables, layers, nodes) => path(variables, layers, *nodes, domains),
        }
    }
}

#[inline(always)]
fn partners(table: &[u16; VALUES], domain: u16) -> u16 {
    let of_value = |value: usize| table[value] & (domain >> value & 1).wrapping_neg();
    (0..VALUES).fold(0, |all, value| all | of_value(value))
}

/// A value that only one variable has is that variable's.
#[inline(always)]
fn house(variables: &[u16], values: u16, domains: &mut Domains) -> bool {
    let (mut once, mut twice, mut fixed) = (0, 0, 0);
    for &variable in variables {
        let domain = domains.of(variable);
        twice |= once & domain;
        once |= domain;
        fixed |= if domain & (domain - 1) == 0 {
            domain
        } else {
            0
        };
    }
    let hidden = once & !twice & !fixed;
    let mut settle = |&variable: &u16| match domains.of(variable) & hidden {
        0 => true,
        own => own.is_power_of_two() && domains.keep(variable, own),
    };
    once == values && (hidden == 0 || variables.iter().all(&mut settle))
}

/// Keeps the values of the edges that are on a path.
fn path(variables: &[u16], layers: &[Vec<Edge>], nodes: usize, domains: &mut Domains) -> bool {
    const REACHED: u8 = 1;
    const LEADS_ON: u8 = 2;
    let mut marks = vec![0; nodes];
    marks[0] = REACHED;
    for (&variable, edges) in variables.iter().zip(layers) {
        let domain = domains.of(variable);
        for edge in edges {
            marks[edge.to as usize] |= marks[edge.from as usize] & (domain >> edge.value) as u8;
        }
    }
    let last = layers.last().into_iter().flatten();
    last.for_each(|edge| marks[edge.to as usize] |= LEADS_ON);
    variables
        .iter()
        .zip(layers)
        .rev()
        .all(|(&variable, edges)| {
            let (domain, mut used) = (domains.of(variable), 0);
            for edge in edges {
                let (from, to) = (edge.from as usize, edge.to as usize);
                let is_on_path = marks[from] & (marks[to] >> 1) & (domain >> edge.value) as u8 & 1;
                marks[from] |= is_on_path * LEADS_ON;
                used |= u16::from(is_on_path) << edge.value;
            }
            domains.keep(variable, used)
        })
}
