//! The searches behind the questions of a position.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    exact_cover::{
        Rule,
        engine::{Branching, Event, Order, Search, Sparse},
        narrow::Rival,
        solver::Setup,
        tree::SLICE,
    },
    random::Generator,
    search::Stop,
};

/// A count up to this many keeps the solutions, so that both engines can add to it.
const FEW: u64 = 16;
/// A node costs at least about this many ticks, so a pause after that many for each node that is
/// left cannot overshoot a limit by much.
const TICKS_A_NODE: u64 = 16;
/// The dead ends before a random search first starts again. Bad early choices are then soon undone.
const FIRST_RESTART: u64 = 32;

/// One search's race with the learning engine, which starts when the tree search has `start` ticks.
struct Race {
    start: u64,
    head_start: Option<u64>,
    rival: Option<Rival>,
}

/// How an engine's turn ended, and any solution that it found.
type Turn = (Event, Option<Vec<usize>>);

/// A position without its payloads. A solution is its options, in ascending order.
pub struct Prober<'a> {
    setup: &'a Setup,
    search: Search<'a>,
    pub with: Vec<usize>,
    pub without: Vec<usize>,
    /// The options that the sparse sets have chosen for `with`, each with the trail after it.
    forced: Vec<(usize, usize)>,
    is_forced: FixedBitSet,
    /// The search's nodes when the last question began.
    earlier_nodes: u64,
}

impl<'a> Prober<'a> {
    pub(super) fn new(setup: &'a Setup) -> Self {
        let order = Order::new(&setup.matrix, setup.settings.rule.unwrap_or(Rule::Fewest));
        Self {
            setup,
            search: Search::new(&setup.matrix, order, setup.settings),
            with: Vec::new(),
            without: Vec::new(),
            forced: Vec::new(),
            is_forced: FixedBitSet::with_capacity(setup.matrix.option_count()),
            earlier_nodes: 0,
        }
    }

    pub fn set(&mut self, with: &[usize], without: &[usize]) {
        with.clone_into(&mut self.with);
        without.clone_into(&mut self.without);
        self.without.retain(|&option| option < self.is_forced.len());
    }

    pub fn nodes(&self) -> u64 {
        self.search.nodes() - self.earlier_nodes
    }

    pub fn count(&mut self, most: u64) -> Result<u64, Stop> {
        if most <= FEW {
            return Ok(self.find(most as usize)?.len() as u64);
        } else if !self.enter() {
            return Ok(0);
        }
        self.search.skip = most - 1;
        loop {
            match self.advance(SLICE)? {
                Event::Paused => {}
                Event::Solution => return Ok(most),
                Event::Done => return Ok(most - 1 - self.search.skip),
            }
        }
    }

    pub fn any_maximal(&mut self, rng: &mut Generator) -> Result<Option<Vec<usize>>, Stop> {
        let Some(mut solution) = self.any(rng)? else {
            return Ok(None);
        };
        let own = std::mem::take(&mut self.with);
        let grown = loop {
            self.with.clone_from(&solution);
            let is_larger = |other: &Vec<usize>| *other != solution;
            match self.find(2).map(|found| found.into_iter().find(is_larger)) {
                Ok(Some(larger)) => solution = larger,
                end => break end.map(|_| Some(solution)),
            }
        };
        self.with = own;
        grown
    }

    pub fn any(&mut self, rng: &mut Generator) -> Result<Option<Vec<usize>>, Stop> {
        let (mut patience, mut race) = (FIRST_RESTART, self.new_race());
        while self.enter() {
            if let Some(rival) = self.admit_rival(&mut race) {
                rival.learner.shuffle(rng);
            }
            while let Some((event, found)) = self.let_rival_run(&mut race)? {
                if event != Event::Paused {
                    return Ok(found);
                }
            }
            let mut dead_ends = 0;
            while dead_ends < patience {
                self.allowance(1)?;
                let walk = self.search.walk();
                let branching = walk.settle();
                match vary(branching, &walk.sparse, rng) {
                    Branching::Solved => return Ok(Some(self.solution())),
                    Branching::Dead => dead_ends += 1,
                    branching => {
                        walk.fork(branching);
                        walk.shuffle_branches(rng);
                    }
                }
                while !walk.has_branch() {
                    if walk.forks.is_empty() {
                        return Ok(None);
                    }
                    walk.close();
                }
                walk.enter_branch();
            }
            patience += patience / 2;
        }
        Ok(None)
    }

    pub fn begin_question(&mut self) {
        self.earlier_nodes = self.search.nodes();
    }

    /// Up to `most` solutions, as a step of the current question.
    pub fn find(&mut self, most: usize) -> Result<Vec<Vec<usize>>, Stop> {
        let (mut found, mut race) = (Vec::new(), self.new_race());
        let slice = (self.setup.plain_tree().patience() + 1).min(SLICE);
        let is_possible = self.enter();
        while is_possible && found.len() < most {
            self.admit_rival(&mut race);
            let (event, solution) = match self.let_rival_run(&mut race)? {
                Some(turn) => turn,
                None => {
                    let event = self.advance(slice)?;
                    (event, (event == Event::Solution).then(|| self.solution()))
                }
            };
            if event == Event::Done {
                break;
            }
            found.extend(solution.filter(|new| !found.contains(new)));
        }
        Ok(found)
    }

    fn new_race(&self) -> Race {
        Race {
            start: self.search.ticks(),
            head_start: Some(Rival::head_start(self.setup.plain_tree())),
            rival: None,
        }
    }

    /// Makes the rival, once the tree search has had its head start. That search then starts again.
    fn admit_rival<'r>(&mut self, race: &'r mut Race) -> Option<&'r mut Rival> {
        race.head_start
            .take_if(|ticks| self.search.ticks() - race.start >= *ticks)?;
        self.enter();
        race.rival = Rival::at(self.search.walk(), self.setup.settings);
        self.enter();
        race.rival.as_mut()
    }

    /// Gives the rival a turn, if one is due.
    fn let_rival_run(&mut self, race: &mut Race) -> Result<Option<Turn>, Stop> {
        let spent = self.search.ticks() - race.start;
        let Some(Rival { learner, .. }) = race.rival.as_mut().filter(|rival| rival.is_due(spent))
        else {
            return Ok(None);
        };
        let event = learner.advance(learner.ticks() + self.allowance(SLICE)?);
        self.search.walk().nodes += std::mem::take(&mut learner.nodes);
        let solution = || learner.chosen().sorted_unstable().collect();
        Ok(Some((event, (event == Event::Solution).then(solution))))
    }

    /// Starts a search at the position, unless its options clash.
    fn enter(&mut self) -> bool {
        self.search.skip = 0;
        self.search.begin(false);
        let sparse = self.search.sparse();
        let pairs = self.forced.iter().zip(&self.with);
        let shared = pairs.take_while(|&(old, &new)| old.0 == new).count();
        for (option, _) in self.forced.drain(shared..) {
            self.is_forced.remove(option);
        }
        sparse.undo(self.forced.last().map_or(0, |&(_, mark)| mark));
        for &option in &self.with[shared..] {
            if self.is_forced.contains(option) {
                continue;
            } else if option >= self.is_forced.len() || !sparse.is_live(option as u32) {
                return false;
            }
            sparse.choose(option as u32);
            self.is_forced.insert(option);
            self.forced.push((option, sparse.mark()));
        }
        for &option in &self.without {
            if self.is_forced[option] {
                return false;
            } else if sparse.is_live(option as u32) {
                sparse.remove(option as u32);
            }
        }
        sparse.forget_hints();
        true
    }

    fn advance(&mut self, ticks: u64) -> Result<Event, Stop> {
        Ok(self
            .search
            .advance(self.search.ticks() + self.allowance(ticks)?))
    }

    /// As many of these ticks as the limits allow.
    fn allowance(&self, ticks: u64) -> Result<u64, Stop> {
        let nodes = (self.setup.most_nodes.unwrap_or(u64::MAX)).saturating_sub(self.nodes());
        match self.setup.runner.stopped() {
            Some(stop) => Err(stop),
            None if nodes == 0 => Err(Stop::WorkLimit),
            None => Ok(ticks.min(nodes.saturating_mul(TICKS_A_NODE))),
        }
    }

    fn solution(&self) -> Vec<usize> {
        let mut options = Vec::new();
        self.search.solution(&mut options);
        options
    }
}

/// Makes a two-way branch random: on any option of the same item, or on none if none is needed.
fn vary(branching: Branching, sparse: &Sparse, rng: &mut Generator) -> Branching {
    let Branching::Either(option) = branching else {
        return branching;
    };
    let items = sparse.matrix.option(option).iter().map(|entry| entry.item);
    let needy = items.filter(|&item| sparse.items[item as usize].need() > 0);
    let options: Vec<u32> = match needy.min_by_key(|&item| sparse.size(item)) {
        Some(item) => sparse.options_of(item).collect(),
        None if rng.random() => return Branching::Solved,
        None => sparse.options().collect(),
    };
    Branching::Either(*options.choose(rng).unwrap_or(&option))
}
