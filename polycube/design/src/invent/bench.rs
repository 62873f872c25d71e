//! One step of the annealing, and the score of a cut.
//!
//! The score is the level. Three things make that a slope which can be climbed:
//! - A cut that cannot move scores by how few cells block its most hopeful first move.
//! - One that moves but never comes apart scores its greatest depth, less the overlaps that keep its
//!   pieces from being pulled out there. So the search can close a way out and open a later one.
//! - Most changes would wreck the moves that were found. Nearly all of those are seen and dropped
//!   by a few looks along the path, before any table is touched.

use itertools::iproduct;
use puzzle_core::random::Generator;
use puzzle_core::search::Runner;
use rand::RngExt;

use super::blank::{Blank, HOLE};
use super::cut::Cut;
use super::judge::Judge;
use super::overlaps::Overlaps;
use super::trial::{End, Position, Trial, between, tangle};
use super::{Aim, Wishes};

/// What a cut that does not come apart loses, and that much again for each overlap in the way.
const TANGLE_COST: f64 = 0.3;
/// What each cell costs that blocks the first move.
const BLOCK_COST: f64 = 0.5;
/// The share of the changes that wreck the moves and are tried all the same.
const DARING: f64 = 0.03;

/// What a cut scores, and its merit if it might meet the wishes.
type Rating = (f64, Option<usize>);

/// What a chain works with.
pub(super) struct Bench<'a> {
    blank: &'a Blank,
    wishes: &'a Wishes,
    pub cut: Cut<'a>,
    overlaps: Overlaps,
    trial: Trial,
    pub judge: Judge<'a>,
    /// The cell at each place of the box around the target, if it has one.
    places: Vec<Option<u16>>,
    /// For each piece, each other piece and offset from it that the moves pass through.
    passes: Vec<Vec<(u8, [i32; 3])>>,
    path: Vec<Position>,
}

impl<'a> Bench<'a> {
    pub fn new(blank: &'a Blank, wishes: &'a Wishes, cut: Cut<'a>, runner: &'a Runner) -> Self {
        let [width, depth, height] = blank.sides;
        let mut places = vec![None; (width * depth * height) as usize];
        for (cell, &[x, y, z]) in (0..).zip(&blank.cells) {
            places[((z * depth + y) * width + x) as usize] = Some(cell);
        }
        Self {
            blank,
            wishes,
            overlaps: Overlaps::new(blank, &cut.owners),
            cut,
            trial: Trial::new(),
            judge: Judge::new(blank, wishes, runner),
            places,
            passes: vec![Vec::new(); usize::from(HOLE) + 1],
            path: Vec::new(),
        }
    }

    /// Rates the cut that it starts with.
    pub fn begin(&mut self) -> Rating {
        let rating = self.rate(f64::MIN).unwrap_or((f64::MIN, None));
        self.follow_path();
        rating
    }

    /// `None` outside the box around the target.
    #[inline]
    fn owner(&self, at @ [x, y, z]: [i32; 3]) -> Option<u8> {
        let sides @ [width, depth, _] = self.blank.sides;
        let is_inside = (0..3).fold(true, |is, axis| {
            is & ((at[axis] as u32) < sides[axis] as u32)
        });
        let place = is_inside.then(|| self.places[((z * depth + y) * width + x) as usize])?;
        Some(place.map_or(HOLE, |cell| self.cut.owners[usize::from(cell)]))
    }

    /// Tries one change, and gives its rating if it is kept.
    pub fn step(&mut self, rng: &mut Generator, score: f64, temperature: f64) -> Option<Rating> {
        if !self.cut.change(rng) {
            return None;
        }
        if (self.blocks_path() && !rng.random_bool(DARING)) || !self.cut.is_lawful() {
            self.cut.undo();
            return None;
        }
        for &(cell, _, to) in &self.cut.changes {
            self.overlaps.give(cell, to);
        }
        let rating = self.rate(score + temperature * libm::log(rng.random()));
        match rating {
            Some(_) => self.follow_path(),
            None => {
                for &(cell, from, _) in self.cut.changes.iter().rev() {
                    self.overlaps.give(cell, from);
                }
                self.cut.undo();
            }
        }
        rating
    }

    fn blocks_path(&self) -> bool {
        self.cut.changes.iter().any(|&(cell, _, to)| {
            let cell = self.blank.cells[usize::from(cell)];
            self.passes[usize::from(to)].iter().any(|&(other, offset)| {
                self.owner([0, 1, 2].map(|axis| cell[axis] + offset[axis])) == Some(other)
            })
        })
    }

    fn follow_path(&mut self) {
        self.passes.iter_mut().for_each(Vec::clear);
        for (position, a) in iproduct!(self.path.iter().rev(), 0..self.blank.pieces()) {
            for b in 0..a {
                let pass = (b as u8, between(position, a, b));
                if pass.1 != [0; 3] && !self.passes[a].contains(&pass) {
                    self.passes[a].push(pass);
                    self.passes[b].push((a as u8, pass.1.map(|along| -along)));
                }
            }
        }
    }

    /// Rates the cut, unless it scores under `least`.
    fn rate(&mut self, least: f64) -> Option<Rating> {
        let all = u16::MAX >> (16 - self.blank.pieces());
        let first = self.trial.split(&self.overlaps, all, Position::default());
        let is_plain = self.wishes.aim == Aim::Level && self.wishes.turns.is_none();
        let level = match first {
            End::Split(level, _) => level,
            End::Stuck(depth) => depth + 1,
            End::TooLoose => return None,
        };
        if is_plain && (level as f64) < least {
            return None;
        }
        let overlaps = &self.overlaps;
        let hope = |depth: usize, position: &Position| {
            (depth + 1) as f64 - TANGLE_COST * (1.0 + tangle(overlaps, all, position))
        };
        let (path, moves, hope) = match first {
            End::Split(_, removed) => {
                let path = Vec::from_iter(self.trial.path().copied());
                let moves = self.trial.finish(overlaps, all, removed);
                let hope = moves.map_or_else(|_| hope(level - 1, &path[0]), |_| level as f64);
                (path, moves, hope)
            }
            _ => {
                let hope = self.trial.settle(2, hope);
                (self.trial.path().copied().collect(), Err(0), hope)
            }
        };
        let merit = moves
            .ok()
            .map(|later| self.judge.merit(level, level + later));
        let rating = match (self.wishes.aim, merit) {
            _ if self.wishes.turns.is_some() => self.rate_turns(moves),
            (Aim::Packing { .. }, Some(_)) => {
                let shortfall = self.judge.shortfall(&self.cut.owners, -least);
                (-shortfall, merit.filter(|_| shortfall == 0.0))
            }
            (Aim::Packing { .. }, None) => (hope - 1000.0, None),
            (Aim::Moves, Some(moves)) => (moves as f64, merit),
            _ if level == 1 && hope >= least => (hope + self.first_move(), merit),
            _ => (hope, merit),
        };
        (rating.0 >= least).then(|| self.path = path)?;
        Some(rating)
    }

    /// A turn is most likely in a cut that slides nearly apart, and leaves much room to move in
    /// the part that is stuck. Only cuts with some room are searched for one.
    fn rate_turns(&mut self, moves: Result<usize, usize>) -> Rating {
        let pieces = self.blank.pieces() as f64;
        if moves.is_ok() {
            return (pieces - 2.0, None);
        }
        let room = self.trial.positions();
        let plan = (room > 3).then(|| self.judge.turn_apart(&self.cut.owners));
        match plan.flatten() {
            Some(plan) => {
                let merit = self.judge.merit(plan.first_level(), plan.move_count());
                let extra = 0.4 * plan.turns().count() as f64 + 0.05 * plan.move_count() as f64;
                (pieces + merit as f64 + extra, Some(merit))
            }
            None => (
                self.unlocking(moves) + libm::log(room.min(40) as f64) / 3.0,
                None,
            ),
        }
    }

    /// For a cut that is stuck: the splits before that, or else how near one piece is to moving.
    fn unlocking(&self, moves: Result<usize, usize>) -> f64 {
        match moves {
            Err(splits @ 1..) => splits as f64,
            _ => {
                -BLOCK_COST
                    * self
                        .least_blocked(iproduct!(0..self.blank.pieces(), 0..6))
                        .unwrap_or(0.0)
            }
        }
    }

    /// For a cut that is fast, or falls apart at once. A first move that does not lead straight
    /// out needs an empty cell to go into, and another piece beyond it.
    fn first_move(&self) -> f64 {
        let [width, depth, height] = self.blank.sides;
        let all = iproduct!(0..height, 0..depth, 0..width).map(|(z, y, x)| [x, y, z]);
        let empty = all.filter(|&at| self.owner(at) == Some(HOLE));
        let hopeful = iproduct!(empty, 0..6).filter_map(|(at, way)| {
            let owner = |steps: i32| {
                let mut at = at;
                at[way / 2] += steps * (1 - 2 * (way as i32 % 2));
                self.owner(at)
            };
            let piece = owner(-1).filter(|&piece| piece != HOLE)?;
            let beyond = (1..).map_while(owner).find(|&other| other != HOLE)?;
            (beyond != piece).then_some((usize::from(piece), way))
        });
        -BLOCK_COST * self.least_blocked(hopeful).unwrap_or(200.0) - 1.0
    }

    /// The fewest cells that block one of these pieces from a step in its direction.
    fn least_blocked(&self, moves: impl Iterator<Item = (usize, usize)>) -> Option<f64> {
        let blocked = moves.map(|(a, way)| {
            let others = (0..self.blank.pieces()).filter(move |&b| b != a);
            let counts = others.map(|b| {
                let mut offset = [0; 3];
                offset[way / 2] = if (a > b) == (way % 2 == 0) { 1 } else { -1 };
                self.overlaps.count(self.overlaps.locate(a, b, offset))
            });
            counts.sum::<u16>()
        });
        blocked.min().map(f64::from)
    }
}
