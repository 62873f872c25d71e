//! One line of descent: it anneals a cut, and keeps the best that the judge has passed.

use std::sync::Arc;

use puzzle_core::random::Generator;
use puzzle_core::search::Runner;

use super::bench::Bench;
use super::blank::Blank;
use super::cut::Cut;
use super::{Invention, Wishes};

/// The chains' temperatures, in levels.
const COLDEST: f64 = 0.12;
const HOTTEST: f64 = 0.28;
/// A cut that fails the judge is left alone for this many steps that are taken.
const REST: u32 = 20;
/// After this many failures in a row the chain goes back to its best.
const DOUBTS: u32 = 8;

#[derive(Clone)]
pub(super) struct Chain {
    owners: Option<Vec<u8>>,
    score: f64,
    best: Option<Arc<(Invention, Vec<u8>)>>,
    doubts: u32,
}

impl Chain {
    pub fn new(owners: Option<Vec<u8>>) -> Self {
        Self {
            owners,
            score: f64::MIN,
            best: None,
            doubts: 0,
        }
    }

    pub fn best(&self) -> Option<&Invention> {
        self.best.as_deref().map(|best| &best.0)
    }

    /// What it is ranked by among the others.
    pub fn promise(&self) -> f64 {
        self.score + self.best().map_or(0.0, |best| best.merit as f64)
    }

    /// Takes some steps. `heat` is from 0 to 1.
    pub fn run(
        &mut self,
        (blank, wishes): (&Blank, &Wishes),
        mut rng: Generator,
        heat: f64,
        steps: u64,
        runner: &Runner,
    ) {
        let mut cut = match self.owners.take() {
            Some(owners) => Cut::new(blank, owners),
            None => Cut::random(blank, &mut rng),
        };
        if !cut.mend(&mut rng, || runner.should_stop()) {
            return;
        }
        let mut bench = Bench::new(blank, wishes, cut, runner);
        let temperature = COLDEST + heat * (HOTTEST - COLDEST);
        let (mut rest, (score, mut merit)) = (0, bench.begin());
        self.score = score;
        for _ in (0..steps).take_while(|_| !runner.should_stop()) {
            if rest == 0 && merit.take() > self.best().map(|best| best.merit) {
                let found = bench.judge.confirm(&bench.cut.owners);
                if found.as_ref().map(|it| it.merit) > self.best().map(|best| best.merit) {
                    self.best = found.map(|found| Arc::new((found, bench.cut.owners.clone())));
                    self.doubts = 0;
                } else if let Some(best) = self.best.as_ref().filter(|_| self.doubts >= DOUBTS) {
                    bench = Bench::new(blank, wishes, Cut::new(blank, best.1.clone()), runner);
                    (self.score, self.doubts) = (bench.begin().0, 0);
                } else {
                    (self.doubts, rest) = (self.doubts + 1, REST);
                }
            }
            if let Some(rating) = bench.step(&mut rng, self.score, temperature) {
                (self.score, merit) = rating;
                rest = rest.saturating_sub(1);
            }
        }
        self.owners = Some(bench.cut.owners);
    }
}
