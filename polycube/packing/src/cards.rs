//! Challenge cards: positions with one completion as the player sees it.

use std::collections::BTreeMap;

use itertools::Itertools;
use polycube_model::{Packing, PartialPacking};
use puzzle_core::exact_cover;
use puzzle_core::random::{self, Generator};
use puzzle_core::search::{Outcome, Runner, Stop};
use rand::seq::SliceRandom;

use crate::Solver;
use crate::encode::Choice;

/// After this many tries in a row that give no new card, the puzzle probably has no more.
const MOST_REPEATS: usize = 200;

/// A position that can be finished in exactly one way. A turned or mirrored copy is another way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// What the player is given.
    pub position: PartialPacking,
    /// Its completion.
    pub solution: Packing,
    /// The nodes of the search that finds it, and rules out any other.
    pub nodes: u64,
}

impl Card {
    /// How many pieces the player has to lay.
    pub fn open(&self) -> usize {
        self.solution.placements().len() - self.position.placed().placements().len()
    }

    /// From 1. Each grade takes three times the search of the one before.
    pub fn grade(&self) -> u32 {
        self.nodes.max(1).ilog(3).max(1)
    }
}

impl Solver<'_> {
    /// Up to `count` different cards, the easiest first.
    ///
    /// Each leaves the player at most `open` pieces to lay. Without that number, the cards range
    /// from two pieces to as many as uniqueness allows.
    pub fn cards(
        &self,
        runner: &Runner,
        count: usize,
        open: Option<usize>,
        seed: u64,
    ) -> Outcome<Vec<Card>> {
        let mut search = self.cover.solver().on(runner).position();
        let (mut cards, mut repeats, mut stop) = (BTreeMap::new(), 0, None);
        for stream in 0.. {
            if cards.len() == count || repeats == MOST_REPEATS {
                break;
            }
            // A repeat moves on to the next step too, in case this one has no more cards.
            let step = (cards.len() + repeats) % count + 1;
            let spread = |most: usize| open.unwrap_or((most * step).div_ceil(count).max(2));
            match self.card(&mut search, &mut random::rng(seed, stream), spread) {
                Ok(Some(Some(card))) if !cards.contains_key(&card.position) => {
                    cards.insert(card.position.clone(), card);
                    repeats = 0;
                }
                Ok(Some(_)) => repeats += 1,
                Ok(None) => break,
                Err(reason) => {
                    stop = Some(reason);
                    break;
                }
            }
        }
        let cards = cards.into_values().sorted_by_key(|card| card.nodes);
        Outcome::new(cards.collect(), stop)
    }

    /// None if the puzzle has no solution, and an inner none if the one drawn makes no card.
    /// `open` gets the most pieces that can be left open, and says how many to leave.
    fn card(
        &self,
        search: &mut exact_cover::Position<Choice>,
        rng: &mut Generator,
        open: impl Fn(usize) -> usize,
    ) -> Result<Option<Option<Card>>, Stop> {
        let Some(solution) = search.set(&[], &[]).any(rng)? else {
            return Ok(None);
        };
        let options = solution.indices().iter().copied();
        let mut pieces = options
            .filter(|&option| self.layout(option).is_some())
            .collect_vec();
        pieces.shuffle(rng);
        let groups = pieces.iter().map(|&option| vec![option]).collect_vec();
        let Some(mut given) = search.clues(solution.indices(), &groups)? else {
            return Ok(Some(None));
        };
        pieces.retain(|option| !given.contains(option));
        if pieces.is_empty() {
            return Ok(Some(None));
        }
        given.extend(pieces.iter().skip(open(pieces.len())));
        given.sort_unstable();
        search.set(&given, &[]).count(2)?;
        let layouts = given.iter().filter_map(|&option| self.layout(option));
        let placed = Packing::new(layouts.map(|lay| lay.placement(self.puzzle)).collect());
        Ok(Some(Some(Card {
            position: PartialPacking::new(placed, []),
            solution: self.decode(&solution),
            nodes: search.nodes(),
        })))
    }
}
