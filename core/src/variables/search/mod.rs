//! A search on the variables themselves. A domain is a word with a bit for each value, and each rule
//! is a *filter*, which strikes out the values that it cannot use. The search guesses by
//! [`blame`], or where that is a poor guide by [`impact`].

mod blame;
mod domains;
mod filters;
mod impact;
mod network;
mod sets;
mod sums;

use std::ops::ControlFlow;

use rand::RngExt;

use self::blame::Blame;
use self::domains::Domains;
use self::impact::Impact;
use self::network::Network;
use super::Model;
use crate::random::Generator;
use crate::search::{Runner, Stop};
use crate::{Result, bits};

/// The most values, from the least of any variable to the greatest.
const VALUES: usize = 9;
/// The first guesses decide the size of the tree, and are made in ignorance. So the search starts
/// again this many times, after this many nodes each, with what it has learnt.
const RESTARTS: (u32, u64) = (8, 32);

/// A variable, and the bit of a value to try for it.
type Guess = (usize, u16);

/// A model that is set up once, and asked about one position after another.
///
/// It works on the calling thread and reads no clock. What it learns about where to guess is kept
/// from question to question, so the same questions in the same order get the same answers.
pub struct Search {
    network: Network,
    domains: Domains,
    /// The domains of the position that is asked about.
    position: Vec<u16>,
    blame: Blame,
    impact: Option<Impact>,
    restarts: u32,
    nodes: u64,
    most_nodes: u64,
    runner: Option<Runner>,
}

impl Model {
    /// Its search, unless it is faulty or its values do not lie among nine consecutive numbers.
    pub fn search(&self) -> Result<Search> {
        self.validate()?;
        let network = Network::new(self)?;
        let domains = Domains::new(self.variables.len(), &network.filters);
        Ok(Search {
            blame: Blame::new(&domains),
            impact: None,
            restarts: RESTARTS.0,
            domains,
            position: network.domains.clone(),
            network,
            nodes: 0,
            most_nodes: u64::MAX,
            runner: None,
        })
    }
}

impl Search {
    /// Gives up a question after this many nodes, at the same point on every machine.
    #[must_use]
    pub fn within(mut self, nodes: u64) -> Self {
        self.most_nodes = nodes;
        self
    }

    /// Gives up when `runner` says to stop.
    #[must_use]
    pub fn until(mut self, runner: &Runner) -> Self {
        self.runner = Some(runner.clone());
        self
    }

    /// From now on, each variable `with` has its value, and none of those `without` does.
    pub fn set(&mut self, with: &[(usize, i32)], without: &[(usize, i32)]) -> &mut Self {
        self.position.clone_from(&self.network.domains);
        for (pairs, flip) in [(with, 0), (without, u16::MAX)] {
            for &(variable, value) in pairs {
                if let Some(domain) = self.position.get_mut(variable) {
                    *domain &= self.network.bit(value) ^ flip;
                }
            }
        }
        self
    }

    /// The nodes of the search tree that the last question visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The value of each variable in a solution, if there is one.
    pub fn first(&mut self) -> Result<Option<Vec<i32>>, Stop> {
        self.find(None)
    }

    /// The same, with values tried in a random order. The solutions are not equally likely.
    pub fn any(&mut self, rng: &mut Generator) -> Result<Option<Vec<i32>>, Stop> {
        self.find(Some(rng))
    }

    /// Visits the solutions. It gives `None` after the last, [`Stop::Limit`] if `visit` broke,
    /// [`Stop::Patience`] at the limit of nodes, and otherwise the runner's reason to stop.
    pub fn for_each(&mut self, mut visit: impl FnMut(&[i32]) -> ControlFlow<()>) -> Option<Stop> {
        self.explore(None, &mut visit)
    }

    fn find(&mut self, rng: Option<&mut Generator>) -> Result<Option<Vec<i32>>, Stop> {
        let mut found = None;
        let stop = self.explore(rng, &mut |values| {
            found = Some(values.to_vec());
            ControlFlow::Break(())
        });
        stop.filter(|_| found.is_none()).map_or(Ok(found), Err)
    }

    fn explore(
        &mut self,
        mut rng: Option<&mut Generator>,
        visit: &mut dyn FnMut(&[i32]) -> ControlFlow<()>,
    ) -> Option<Stop> {
        self.nodes = 0;
        if self.network.is_hopeless || self.position.contains(&0) {
            return None;
        }
        self.domains.start(&self.position);
        // The domains before each guess, and the guess.
        let (mut saved, mut guesses) = (Vec::new(), Vec::<Guess>::new());
        // The solutions that a restart would find again.
        let mut early: Vec<Vec<i32>> = Vec::new();
        let (mut values, mut restart_at) = (Vec::new(), RESTARTS.1);
        let mut is_open = self.step(None);
        loop {
            if is_open && let Some(guess) = self.choose(rng.as_deref_mut()) {
                saved.extend_from_slice(self.domains.all());
                guesses.push(guess);
                is_open = self.step(Some((guess, true)));
                continue;
            } else if is_open {
                let value = |domain: &u16| self.network.least + domain.ilog2() as i32;
                values.clear();
                values.extend(self.domains.all().iter().map(value));
                if !early.contains(&values) && visit(&values).is_break() {
                    return Some(Stop::Limit);
                }
                early.extend((self.restarts > 0).then(|| values.clone()));
                // Where solutions abound, the first guesses hardly matter.
                self.restarts *= u32::from(early.len() < 4);
            }
            let guess = guesses.pop()?;
            if self.nodes >= self.most_nodes {
                return Some(Stop::Patience);
            } else if let Some(stop) = self.runner.as_ref().and_then(Runner::stopped) {
                return Some(stop);
            }
            let restarts = self.restarts > 0 && self.nodes >= restart_at;
            guesses.truncate(if restarts { 0 } else { guesses.len() });
            let start = guesses.len() * self.position.len();
            self.domains.restore(&saved[start..][..self.position.len()]);
            saved.truncate(start);
            if restarts {
                restart_at = self.nodes + RESTARTS.1;
                self.restart();
            }
            is_open = restarts || self.step(Some((guess, false)));
        }
    }

    /// Makes a guess or its opposite, and tells whether the rules can still hold.
    fn step(&mut self, guess: Option<(Guess, bool)>) -> bool {
        self.nodes += 1;
        let failure = match (&mut self.impact, guess) {
            (Some(impact), Some((guess, true))) => {
                return impact.guess(&self.network, &mut self.domains, guess);
            }
            (_, Some(((variable, value), holds))) => {
                (self.domains).keep(variable, if holds { value } else { !value });
                self.network.propagate(&mut self.domains)
            }
            (_, None) => self.network.propagate(&mut self.domains),
        };
        let guessed = guess.map(|((variable, _), _)| variable);
        (failure.inspect_err(|failed| self.blame.add(failed, guessed))).is_ok()
    }

    /// After the last restart the problem is known to be hard, and worth measuring.
    fn restart(&mut self) {
        self.restarts -= 1;
        if self.restarts == 0 && !self.network.is_of_sums {
            self.impact = Some(Impact::new(&self.network, &mut self.domains));
        }
    }

    fn choose(&mut self, rng: Option<&mut Generator>) -> Option<Guess> {
        let (variable, value) = match &mut self.impact {
            Some(impact) => impact.choose(&self.network, &self.domains)?,
            None => self.blame.choose(&self.domains)?,
        };
        let domain = self.domains.of(variable);
        let random = rng.and_then(|rng| {
            let skipped = rng.random_range(0..domain.count_ones());
            bits(domain).nth(skipped as usize)
        });
        Some((variable, random.map_or(value, |index| 1 << index)))
    }
}
