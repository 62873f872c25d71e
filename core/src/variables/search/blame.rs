//! Guesses where filters have lately failed most, for the fewest values. Among sums this is the best
//! guide, since a guess there does much that the domains do not yet show.

use super::Guess;
use super::domains::Domains;

/// A failed filter's variables share this much blame, where the last guess gets 1.
const OF_FILTER: f32 = 4.0;
/// Each failure counts this much more than the one before.
const GROWTH: f32 = 1.0005;
const HUGE: f32 = 1e20;

pub(super) struct Blame {
    of_variable: Vec<f32>,
    unit: f32,
}

impl Blame {
    pub fn new(domains: &Domains) -> Self {
        let degrees = (0..domains.all().len()).map(|variable| domains.degree(variable));
        Self {
            of_variable: degrees.map(|degree| degree as f32 + 1.0).collect(),
            unit: 1.0,
        }
    }

    pub fn add(&mut self, failed: &[u16], guessed: Option<usize>) {
        for &variable in failed {
            self.of_variable[usize::from(variable)] += self.unit * OF_FILTER / failed.len() as f32;
        }
        (guessed.into_iter()).for_each(|variable| self.of_variable[variable] += self.unit);
        self.unit *= GROWTH;
        if self.unit > HUGE {
            self.of_variable.iter_mut().for_each(|blame| *blame /= HUGE);
            self.unit /= HUGE;
        }
    }

    /// The least value of the open variable with the most blame for each of its values.
    pub fn choose(&self, domains: &Domains) -> Option<Guess> {
        let mut best = (-1.0, None);
        for (variable, (&domain, blame)) in domains.all().iter().zip(&self.of_variable).enumerate()
        {
            if domain & (domain - 1) != 0 {
                let score = blame / domain.count_ones() as f32;
                if score > best.0 {
                    best = (score, Some((variable, domain & domain.wrapping_neg())));
                }
            }
        }
        best.1
    }
}
