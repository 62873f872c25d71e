//! Guesses where the branches together leave least to search. The *impact* of a guess is the share
//! of the search that it has lately left, judged by the product of the domains' sizes.
//!
//! The branches are a variable's values, or the places of a value in a house. Rules of order, such
//! as a thermometer's, bear on the least and greatest values wherever those stand.

use super::domains::Domains;
use super::filters::Filter;
use super::network::Network;
use super::{Guess, VALUES};
use crate::bits;

/// The tree grows about as this power of the product of the sizes.
const POWER: f32 = 0.12;
/// The share of an impact that each new measurement makes.
const RATE: f32 = 0.15;
/// What a branch costs that fails at once.
const LEAST: f32 = 0.01;
/// The binary logarithm of each size.
const LOGS: [f32; VALUES + 1] = [0.0, 0.0, 1.0, 1.58, 2.0, 2.32, 2.58, 2.81, 3.0, 3.17];

pub(super) struct Impact {
    shares: Vec<[f32; VALUES]>,
    /// The same for the values that are open now, and 0 for the others.
    open: Vec<[f32; VALUES]>,
}

fn volume(domains: &Domains) -> f32 {
    let logs = domains.all().iter().map(|d| LOGS[d.count_ones() as usize]);
    logs.sum()
}

fn measure(network: &Network, domains: &mut Domains, (variable, value): Guess) -> Option<f32> {
    let before = volume(domains);
    domains.keep(variable, value);
    network.propagate(domains).ok()?;
    // The standard library's power may differ from machine to machine.
    Some(libm::exp2f((volume(domains) - before) * POWER))
}

impl Impact {
    /// Tries every guess once, and leaves the domains as they were.
    pub fn new(network: &Network, domains: &mut Domains) -> Self {
        let here = domains.all().to_vec();
        let mut shares = vec![[1.0; VALUES]; here.len()];
        for (variable, domain) in here.iter().enumerate() {
            for value in bits(*domain).filter(|_| !domain.is_power_of_two()) {
                let share = measure(network, domains, (variable, 1 << value));
                shares[variable][value] = share.unwrap_or(0.0);
                domains.restore(&here);
            }
        }
        let open = shares.clone();
        Self { shares, open }
    }

    /// Makes a guess, and tells whether the rules can still hold.
    pub fn guess(&mut self, network: &Network, domains: &mut Domains, guess: Guess) -> bool {
        let measured = measure(network, domains, guess);
        let share = &mut self.shares[guess.0][guess.1.ilog2() as usize];
        *share += (measured.unwrap_or(0.0) - *share) * RATE;
        measured.is_some()
    }

    /// The smallest branch of the choice whose branches add up to least.
    pub fn choose(&mut self, network: &Network, domains: &Domains) -> Option<Guess> {
        let (mut least, mut chosen) = (f32::MAX, None);
        for (variable, &domain) in domains.all().iter().enumerate() {
            let open = &mut self.open[variable];
            *open = [0.0; VALUES];
            if domain & (domain - 1) != 0 {
                let is_open = |value: usize| f32::from(domain >> value & 1);
                *open = std::array::from_fn(|a| (self.shares[variable][a] + LEAST) * is_open(a));
                let sum = open.iter().sum();
                if sum < least {
                    (least, chosen) = (sum, Some(variable));
                }
            }
        }
        let variable = [chosen? as u16];
        let mut branches: (&[u16], u16) = (&variable, u16::MAX);
        for filter in &network.filters {
            let Filter::House(house, _) = filter else {
                continue;
            };
            let sums = house.iter().fold([0.0; VALUES], |sums, &v| {
                std::array::from_fn(|value| sums[value] + self.open[usize::from(v)][value])
            });
            for (value, sum) in sums.into_iter().enumerate() {
                if sum > 0.0 && sum < least {
                    (least, branches) = (sum, (&house[..], 1 << value));
                }
            }
        }
        let guesses = branches.0.iter().flat_map(|&variable| {
            bits(domains.of(variable) & branches.1).map(move |value| (usize::from(variable), value))
        });
        let share = |&(variable, value): &(usize, usize)| self.open[variable][value];
        let (variable, value) = guesses.min_by(|a, b| share(a).total_cmp(&share(b)))?;
        Some((variable, 1 << value))
    }
}
