//! Listing, in an order that does not depend on the threads. The engines keep their stacks on the
//! heap, so a search can wait until the next solution is asked for.
//!
//! The first solutions come from the calling thread, in a `race` of the tree search and its rival.
//! Only a listing that outlasts that is cut into `units`, and searched again from the start.

mod race;
mod units;

use std::vec;

use hashbrown::HashSet;
use self_cell::self_cell;

use super::{
    engine::Event,
    solution::Found,
    solver::Setup,
    tree::{Explorer, Plan, SLICE, Watch},
};
use crate::search::{Ahead, Runner, Stop};
use race::Race;
use units::Units;

/// The next solution, or else why there is none: `None` if the search has gone to its end.
type Next = Result<Found, Option<Stop>>;

self_cell!(
    struct Search {
        owner: (Setup, Watch),
        #[not_covariant]
        dependent: Stage,
    }
);

enum Stage<'a> {
    /// The tree search alone, up to a number of nodes.
    Walk(Box<Explorer<'a>>, u64),
    Race(Box<Race<'a>>),
    Units(Box<Units<'a>>),
    Threads(Ahead<Vec<Found>>, vec::IntoIter<Found>),
}

pub(super) struct Listing {
    search: Search,
    /// The solutions of the race, which the units will meet again.
    seen: HashSet<Vec<usize>>,
    end: Option<Option<Stop>>,
}

impl Listing {
    pub fn new(setup: Setup) -> Self {
        let watch = Watch::new(&setup.runner);
        let search = Search::new((setup, watch), |(setup, watch)| match setup.most_nodes {
            Some(nodes) => Stage::Walk(setup.tree().explorer().into(), nodes),
            None => Stage::Race(Race::new(setup.tree(), watch).into()),
        });
        Self {
            search,
            seen: HashSet::new(),
            end: None,
        }
    }

    pub fn stop(&self) -> Option<Stop> {
        self.end.unwrap_or(Some(Stop::Limit))
    }

    pub fn nodes(&self) -> u64 {
        self.search.with_dependent(|_, stage| match stage {
            Stage::Walk(explorer, _) => explorer.search.nodes(),
            _ => 0,
        })
    }
}

impl Iterator for Listing {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        if self.end.is_some() {
            return None;
        }
        let next = (self.search)
            .with_dependent_mut(|(setup, _), stage| stage.advance(setup, &mut self.seen));
        next.map_err(|end| self.end = Some(end)).ok()
    }
}

impl Stage<'_> {
    fn advance(&mut self, setup: &Setup, seen: &mut HashSet<Vec<usize>>) -> Next {
        let runner = &setup.runner;
        loop {
            let found = match self {
                Self::Walk(explorer, nodes) => return walk(explorer, *nodes, runner),
                Self::Race(race) => {
                    if let Some(next) = race.advance(seen, runner) {
                        return next;
                    }
                    *self = match runner.threads() {
                        1 => Self::Units(Units::new(race.plan()).into()),
                        _ => Self::threads(setup.clone()),
                    };
                    continue;
                }
                Self::Units(units) => units.advance(runner)?,
                Self::Threads(ahead, batch) => match batch.next() {
                    Some(found) => found,
                    None => {
                        *batch = ahead.receive()?.into_iter();
                        continue;
                    }
                },
            };
            if seen.is_empty() || !seen.remove(&found.options) {
                return Ok(found);
            }
        }
    }

    fn threads(setup: Setup) -> Self {
        let ahead = setup.runner.clone().ahead(move |emit, runner| {
            let watch = Watch::new(runner);
            units::stream(&Plan::new(setup.tree().until(&watch)), runner, emit)
        });
        Self::Threads(ahead, vec::IntoIter::default())
    }
}

/// The next solution below the node at which `explorer` began.
fn walk(explorer: &mut Explorer, most_nodes: u64, runner: &Runner) -> Next {
    loop {
        let left = most_nodes.saturating_sub(explorer.search.nodes());
        if let Some(stop) = runner.stopped().or((left == 0).then_some(Stop::WorkLimit)) {
            return Err(Some(stop));
        }
        let slice = left.saturating_mul(16).min(SLICE);
        match explorer.advance(explorer.search.ticks() + slice) {
            Event::Paused => {}
            Event::Solution => return Ok(explorer.found.clone()),
            Event::Done => return Err(None),
        }
    }
}
