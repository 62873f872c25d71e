//! Who has each cell, and the small changes to that.

use itertools::Itertools;
use puzzle_core::random::Generator;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::blank::{Blank, HOLE};

/// The steps spent on mending a first cut before another is tried.
const MENDING: usize = 20_000;

/// A cell, its owner before, and its owner after.
pub(super) type Change = (u16, u8, u8);

pub(super) struct Cut<'a> {
    blank: &'a Blank,
    pub owners: Vec<u8>,
    sizes: [usize; HOLE as usize + 1],
    /// The last step.
    pub changes: Vec<Change>,
    /// The cells that a flood is to reach, and those that it has.
    wanted: Vec<u16>,
    queue: Vec<u16>,
    /// The last flood that wanted each cell, or one more if it has reached it.
    marks: Vec<u32>,
    floods: u32,
}

impl<'a> Cut<'a> {
    pub fn new(blank: &'a Blank, owners: Vec<u8>) -> Self {
        let mut sizes = [0; _];
        owners
            .iter()
            .for_each(|&owner| sizes[usize::from(owner)] += 1);
        Self {
            blank,
            wanted: Vec::new(),
            queue: vec![0; owners.len() + 1],
            marks: vec![0; owners.len()],
            owners,
            sizes,
            changes: Vec::new(),
            floods: 0,
        }
    }

    /// Pieces grow from random cells, the smallest first. The cut may still break some rules.
    pub fn random(blank: &'a Blank, rng: &mut Generator) -> Self {
        const FREE: u8 = u8::MAX;
        let forced = |&owners: &u32| match owners.count_ones() {
            1 => owners.ilog2() as u8,
            _ => FREE,
        };
        let mut owners = Vec::from_iter(blank.allowed.iter().map(forced));
        let mut claim = |owner: u8| {
            let is_new = owner == HOLE || !owners.contains(&owner);
            let touches = |at: usize| {
                blank.neighbours[at]
                    .iter()
                    .any(|&it| owners[usize::from(it)] == owner)
            };
            let free = (0..owners.len())
                .filter(|&at| owners[at] == FREE && blank.allowed[at] >> owner & 1 == 1);
            let choices = Vec::from_iter(free.filter(|&at| is_new || touches(at)));
            choices.choose(rng).map(|&at| owners[at] = owner).is_some()
        };
        for _ in 0..(*blank.holes.start()).max(1).min(*blank.holes.end()) {
            claim(HOLE);
        }
        while (0..blank.names.len() as u8)
            .filter(|&piece| claim(piece))
            .count()
            > 0
        {}
        for (owner, allowed) in owners.iter_mut().zip(&blank.allowed) {
            if *owner == FREE {
                *owner = allowed.ilog2() as u8;
            }
        }
        Self::new(blank, owners)
    }

    /// Changes it until it breaks no rule, and says whether that was reached.
    pub fn mend(&mut self, rng: &mut Generator, should_stop: impl Fn() -> bool) -> bool {
        let mut faults = self.faults();
        for _ in (0..MENDING).take_while(|_| !should_stop()) {
            if faults == 0 {
                break;
            } else if self.change(rng) {
                match self.faults() {
                    now if now <= faults || rng.random_ratio(1, 200) => faults = now,
                    _ => self.undo(),
                }
            }
        }
        faults == 0
    }

    fn faults(&mut self) -> usize {
        let pieces = 0..self.blank.names.len() as u8;
        let loose: usize = pieces.clone().map(|piece| self.loose_cells(piece)).sum();
        loose
            + pieces
                .chain([HOLE])
                .map(|it| self.misfit(it))
                .sum::<usize>()
    }

    /// By how many cells an owner has too few or too many.
    fn misfit(&self, owner: u8) -> usize {
        let (size, blank) = (self.sizes[usize::from(owner)], self.blank);
        let range = if owner == HOLE {
            &blank.holes
        } else {
            &blank.sizes
        };
        range.start().saturating_sub(size) + size.saturating_sub(*range.end())
    }

    /// The cells of a piece that do not hang together with its first.
    fn loose_cells(&mut self, piece: u8) -> usize {
        let own = self.owners.iter().positions(|&owner| owner == piece);
        self.wanted.clear();
        self.wanted.extend(own.map(|cell| cell as u16));
        self.flood(piece)
    }

    /// Floods a piece from the first wanted cell until it has all, and says how many it missed.
    fn flood(&mut self, piece: u8) -> usize {
        self.floods += 2;
        let (is_wanted, is_reached, mut missing) = (self.floods, self.floods + 1, 0);
        for &cell in &self.wanted {
            let mark = &mut self.marks[usize::from(cell)];
            missing += usize::from(std::mem::replace(mark, is_wanted) != is_wanted);
        }
        let Some(&first) = self.wanted.first() else {
            return 0;
        };
        (self.queue[0], self.marks[usize::from(first)]) = (first, is_reached);
        let (mut next, mut end, mut missing) = (0, 1, missing - 1);
        while next < end && missing > 0 {
            for &cell in &self.blank.neighbours[usize::from(self.queue[next])] {
                let mark = &mut self.marks[usize::from(cell)];
                let is_new = (self.owners[usize::from(cell)] == piece) & (*mark != is_reached);
                missing -= usize::from(*mark == is_wanted);
                *mark = if is_new { is_reached } else { *mark };
                self.queue[end] = cell;
                end += usize::from(is_new);
            }
            next += 1;
        }
        missing
    }

    /// Whether the last step broke no rule, given that none was broken before.
    pub fn is_lawful(&mut self) -> bool {
        let mut changed = self.changes.iter().flat_map(|&(_, from, to)| [from, to]);
        if changed.any(|owner| self.misfit(owner) > 0) {
            return false;
        }
        // A cell is given only to a piece beside it. So a piece still hangs together if its cells
        // around those that it lost do.
        (0..self.changes.len()).all(|index| {
            let piece = self.changes[index].1;
            let lost = self.changes.iter().filter(|change| change.1 == piece);
            let around = lost.flat_map(|change| &self.blank.neighbours[usize::from(change.0)]);
            self.wanted.clear();
            (self.wanted).extend(around.filter(|&&cell| self.owners[usize::from(cell)] == piece));
            piece == HOLE || self.flood(piece) == 0
        })
    }

    /// Gives one to three neighbouring cells to pieces beside them, or moves a hole. It says
    /// whether anything changed.
    pub fn change(&mut self, rng: &mut Generator) -> bool {
        self.changes.clear();
        let blank = self.blank;
        let Some(mut cell) = blank.open.choose(rng).copied() else {
            return false;
        };
        let dice: u8 = rng.random();
        if dice.is_multiple_of(8) && self.give(cell, HOLE) {
            if self.misfit(HOLE) > 0 || dice >= 128 {
                let holes = (0..)
                    .zip(&self.owners)
                    .filter(|it| *it.1 == HOLE && it.0 != cell);
                let others = self.sizes[usize::from(HOLE)] - 1;
                let other = holes.map(|it| it.0).nth(rng.random_range(0..others.max(1)));
                other.inspect(|&hole| _ = self.give_to_neighbour(hole, rng));
            }
            return true;
        }
        for _ in 0..=dice / 86 {
            if !self.give_to_neighbour(cell, rng) && self.changes.is_empty() {
                break;
            }
            cell = blank.neighbours[usize::from(cell)][rng.random_range(0..6_u8) as usize];
        }
        !self.changes.is_empty()
    }

    fn give_to_neighbour(&mut self, cell: u16, rng: &mut Generator) -> bool {
        let beside = &self.blank.neighbours[usize::from(cell)];
        let owners = beside
            .iter()
            .fold(0_u32, |all, &it| all | 1 << self.owners[usize::from(it)]);
        let own = 1 << self.owners[usize::from(cell)] | 1 << HOLE;
        let mut takers = owners & !own & self.blank.allowed[usize::from(cell)];
        for _ in 0..rng.random_range(0..takers.count_ones().max(1)) {
            takers &= takers - 1;
        }
        takers != 0 && self.give(cell, takers.trailing_zeros() as u8)
    }

    fn give(&mut self, cell: u16, to: u8) -> bool {
        let from = self.owners[usize::from(cell)];
        let may = from != to && self.blank.allowed[usize::from(cell)] >> to & 1 == 1;
        if may {
            self.set(cell, to);
            self.changes.push((cell, from, to));
        }
        may
    }

    fn set(&mut self, cell: u16, to: u8) {
        let from = std::mem::replace(&mut self.owners[usize::from(cell)], to);
        self.sizes[usize::from(from)] -= 1;
        self.sizes[usize::from(to)] += 1;
    }

    pub fn undo(&mut self) {
        while let Some((cell, from, _)) = self.changes.pop() {
            self.set(cell, from);
        }
    }
}
