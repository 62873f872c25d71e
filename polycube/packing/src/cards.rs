//! Challenge cards: positions with one completion as the player sees it.
//!
//! Pieces are lifted off a random solution, one by one, for as long as it stays the only one. Each
//! step of that *descent* is a card, and harder than the last. A deck takes one from each of many
//! descents, so that its grades spread evenly up to the hardest that was met.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use polycube_model::{Packing, PartialPacking, Puzzle};
use puzzle_core::exact_cover::Position;
use puzzle_core::grid::Cell;
use puzzle_core::grid::tiling::Choice;
use puzzle_core::random::{self, Generator};
use puzzle_core::search::{Outcome, Runner, Stop};
use rand::seq::SliceRandom;

use crate::{Lifting, Solver};

/// After this many tries in a row that give no new card, the puzzle probably has no more.
const MOST_REPEATS: usize = 2000;
/// How many descents are held to find out how hard a card can be.
const POOL: RangeInclusive<usize> = 8..=200;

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

    /// The names of the cells that it leaves empty, such as a date.
    pub fn name(&self, puzzle: &Puzzle) -> Option<String> {
        puzzle.name_of_cells(&Vec::from_iter(self.position.holes().clone()))
    }

    /// From 1. Each grade takes three times the search of the one before.
    pub fn grade(&self) -> u32 {
        grade(self.nodes)
    }
}

fn grade(nodes: u64) -> u32 {
    nodes.max(1).ilog(3).max(1)
}

/// What a deck should be.
#[derive(Clone, Copy, Debug)]
pub struct Deck {
    /// How many cards.
    pub count: usize,
    /// The most pieces that a card leaves to lay. Without it, the grades spread.
    pub open: Option<usize>,
    /// For the random choices.
    pub seed: u64,
}

struct Descent {
    solution: Vec<usize>,
    /// The empty cells that are named, and so given.
    holes: BTreeSet<Cell>,
    /// The options that are lifted, in order.
    lifted: Vec<usize>,
    /// For each card, how many of those are off and the nodes of its search.
    steps: Vec<(usize, u64)>,
}

impl Descent {
    fn top(&self) -> u32 {
        self.steps
            .iter()
            .map(|step| grade(step.1))
            .max()
            .unwrap_or(0)
    }
}

impl Solver {
    /// Up to so many different cards that can be built and that `admits` takes, the easiest first.
    /// Where the solver leaves one hole in each group of cells, a card gives those holes.
    pub fn cards(
        &self,
        runner: &Runner,
        deck: Deck,
        lifting: &mut Lifting,
        admits: &mut dyn FnMut(&Card) -> bool,
    ) -> Outcome<Vec<Card>> {
        let mut search = self.tiling.problem().solver().on(runner).position();
        let (mut streams, most_open) = (0.., deck.open.unwrap_or(usize::MAX));
        let mut draw = || -> Result<Option<Descent>, Stop> {
            for stream in streams.by_ref().take(MOST_REPEATS) {
                let rng = &mut random::rng(deck.seed, stream);
                let Some(solution) = search.set(&[], &[]).any(rng)? else {
                    break;
                };
                let descent = self.descend(
                    solution.into_indices(),
                    most_open,
                    &mut search,
                    lifting,
                    rng,
                )?;
                if !descent.steps.is_empty() {
                    return Ok(Some(descent));
                }
            }
            Ok(None)
        };
        let mut cards = BTreeMap::new();
        let mut deal = || {
            let wanted = if deck.open.is_some() {
                0
            } else {
                (2 * deck.count).clamp(*POOL.start(), *POOL.end())
            };
            let pool = (0..wanted).map_while(|_| draw().transpose());
            let mut pool: Vec<Descent> = pool.try_collect()?;
            pool.sort_by_key(Descent::top);
            let (top, mut repeats) = (pool.last().map_or(1, Descent::top) as usize, 0);
            while cards.len() < deck.count && repeats < MOST_REPEATS / 10 {
                let Some(descent) = pool.pop().map_or_else(&mut draw, |it| Ok(Some(it)))? else {
                    break;
                };
                let gaps = (deck.count - 1).max(1);
                let aim = (top - (cards.len() * (top - 1) + gaps / 2) / gaps) as u32;
                let miss = |nodes| deck.open.map_or(grade(nodes).abs_diff(aim), |_| 0);
                // One piece to lay is no puzzle, so that comes last.
                let order =
                    |&&(open, nodes): &&(usize, u64)| (open == 1, miss(nodes), Reverse(open));
                let steps = descent.steps.iter().sorted_by_key(order);
                // A lesser step is taken only once the best have begun to repeat.
                let mut choices = steps
                    .take(1 + repeats / 10)
                    .map(|&step| self.card(&descent, step));
                match choices.find(|card| !cards.contains_key(&card.position) && admits(card)) {
                    Some(card) => (_, repeats) = (cards.insert(card.position.clone(), card), 0),
                    None => repeats += 1,
                }
            }
            Ok(())
        };
        let stop = deal().err();
        let cards = cards.into_values().sorted_by_key(|card| card.nodes);
        Outcome::new(cards.collect(), stop)
    }

    fn descend(
        &self,
        solution: Vec<usize>,
        most_open: usize,
        search: &mut Position<Choice>,
        lifting: &mut Lifting,
        rng: &mut Generator,
    ) -> Result<Descent, Stop> {
        let mut pieces = Vec::from_iter(
            solution
                .iter()
                .filter_map(|&it| Some((it, self.placement(it)?.cells))),
        );
        let named = |&option: &usize| match self.tiling.problem().options()[option] {
            Choice::Hole(place) => {
                let cell = self.puzzle.target().cells()[place];
                self.puzzle.name_of_cells(&[cell]).map(|_| (option, cell))
            }
            Choice::Lay(_) => None,
        };
        let (fixed, holes): (Vec<usize>, _) = solution.iter().filter_map(named).unzip();
        let mut descent = Descent {
            solution,
            holes,
            lifted: Vec::new(),
            steps: Vec::new(),
        };
        let all = pieces.iter().map(|piece| &piece.1[..]).collect_vec();
        if self.puzzle.skips(&descent.holes) || !lifting.can_build(&all) {
            return Ok(descent);
        }
        pieces.shuffle(rng);
        let is_fixed = |&option: &usize| {
            self.laid(option)
                .is_some_and(|it| self.puzzle.pieces()[it.tile].is_fixed())
        };
        let mut needed: BTreeSet<usize> = pieces
            .iter()
            .map(|piece| piece.0)
            .filter(is_fixed)
            .collect();
        // A piece that others rest on is lifted only when no other can be, and that gives no card.
        'lifted: while descent.lifted.len() < most_open {
            for (keeps_steady, next) in iproduct!([true, false], 0..pieces.len()) {
                let (option, cells) = &pieces[next];
                if needed.contains(option) {
                    continue;
                }
                let others = pieces.iter().filter(|other| other.0 != *option);
                let rest = others.clone().map(|other| &other.1[..]).collect_vec();
                if lifting.rest(&rest) != keeps_steady || !lifting.can_lift(cells, &rest) {
                    continue;
                }
                let given = fixed.iter().copied().chain(others.map(|other| other.0));
                if search.set(&given.collect_vec(), &[]).count(2)? > 1 {
                    needed.insert(*option);
                    continue;
                }
                descent.lifted.push(pieces.remove(next).0);
                descent
                    .steps
                    .extend(keeps_steady.then(|| (descent.lifted.len(), search.nodes())));
                continue 'lifted;
            }
            break;
        }
        Ok(descent)
    }

    fn card(&self, descent: &Descent, (open, nodes): (usize, u64)) -> Card {
        let mut given = descent.solution.clone();
        given.retain(|option| !descent.lifted[..open].contains(option));
        Card {
            position: PartialPacking::new(self.decode(&given), descent.holes.iter().copied()),
            solution: self.decode(&descent.solution),
            nodes,
        }
    }
}
