//! A killer's cages. A *combination* is a set of digits that a cage's open cells can still hold.
//! A digit that no combination puts in a cell can go, and one that all use is locked in the cage.

use std::rc::Rc;

use itertools::Itertools;
use puzzle_core::bits;

use super::{Deduction, Pattern, Technique};
use crate::pencil::{Mark, Pencil};
use crate::sums::{Origin, Sum};

/// The ways to fill the open cells of a sum.
#[derive(Default)]
pub(crate) struct Ways {
    pub open: Vec<usize>,
    /// The candidates that they had when this was worked out.
    seen: Vec<u32>,
    /// For each, the digits that some way puts there.
    used: Vec<u32>,
    /// The combinations, if it is a cage.
    sets: Vec<u32>,
}

impl Ways {
    /// The ways of the sum with this number. Most steps leave most sums alone, so they are kept.
    pub fn of(pencil: &Pencil, number: usize) -> Rc<Self> {
        let (sum, mut kept) = (&pencil.houses.sums[number], pencil.ways.borrow_mut());
        let is_fresh = |it: &&Rc<Self>| {
            it.open
                .iter()
                .zip(&it.seen)
                .all(|(&c, &d)| pencil.digits(c) == d)
        };
        if let Some(ways) = kept[number].as_ref().filter(is_fresh) {
            return ways.clone();
        }
        let (open, total) = (
            open_cells(pencil, sum).collect_vec(),
            remainder(pencil, sum),
        );
        let (used, sets) = match sum.origin {
            Origin::Cage => different(pencil, &open, |set| total_of(set) == total),
            _ => (super::innies::any(pencil, &open, total), Vec::new()),
        };
        let seen = open.iter().map(|&cell| pencil.digits(cell)).collect();
        kept[number]
            .insert(Rc::new(Self {
                open,
                seen,
                used,
                sets,
            }))
            .clone()
    }

    /// The candidates that no way uses.
    pub fn unused(&self, pencil: &Pencil) -> Vec<Mark> {
        match self.used == self.seen {
            true => Vec::new(),
            false => unused(pencil, &self.open, &self.used),
        }
    }

    /// The digits of every combination.
    fn needed(&self) -> u32 {
        self.sets.iter().copied().reduce(|a, b| a & b).unwrap_or(0)
    }

    /// The candidates that only combinations which fail a test use.
    fn only_unless(&self, pencil: &Pencil, is_kept: impl Fn(u32) -> bool) -> Vec<Mark> {
        if self.sets.iter().all(|&set| is_kept(set)) {
            return Vec::new();
        }
        let (used, _) = different(pencil, &self.open, |set| {
            self.sets.contains(&set) && is_kept(set)
        });
        unused(pencil, &self.open, &used)
    }
}

fn unused(pencil: &Pencil, cells: &[usize], used: &[u32]) -> Vec<Mark> {
    let pairs = cells.iter().zip(used);
    pairs
        .flat_map(|(&cell, used)| pencil.marks([cell], !used))
        .collect()
}

fn total_of(set: u32) -> i64 {
    bits(set).map(|digit| digit as i64 + 1).sum()
}

pub(super) fn open_cells(pencil: &Pencil, sum: &Sum) -> impl Iterator<Item = usize> {
    sum.cells
        .iter()
        .copied()
        .filter(|&cell| pencil.values[cell] == 0)
}

/// What the open cells of a sum must add up to.
fn remainder(pencil: &Pencil, sum: &Sum) -> i64 {
    let values = sum.cells.iter().map(|&cell| i64::from(pencil.values[cell]));
    sum.total - values.sum::<i64>()
}

/// Fills the one open cell of a sum.
pub(super) fn last_of(pencil: &Pencil, technique: Technique, sum: &Sum) -> Option<Deduction> {
    let cell = open_cells(pencil, sum).exactly_one().ok()?;
    let digit = usize::try_from(remainder(pencil, sum) - 1).ok()?;
    technique.places(Mark { cell, digit }, Pattern::sum(sum, 0))
}

fn cages<'a>(pencil: &Pencil<'a>) -> impl Iterator<Item = (&'a Sum, Rc<Ways>)> {
    let cages = pencil
        .houses
        .sums
        .iter()
        .take_while(|sum| sum.origin == Origin::Cage);
    cages
        .enumerate()
        .map(|(number, cage)| (cage, Ways::of(pencil, number)))
}

pub(super) fn last_cell(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    let mut cages = pencil
        .houses
        .sums
        .iter()
        .take_while(|sum| sum.origin == Origin::Cage);
    cages.find_map(|cage| last_of(pencil, technique, cage))
}

/// A cage whose remainder can be made in just one way from the digits that its cells have.
pub(super) fn sole(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    cages(pencil).find_map(|(cage, ways)| {
        let (&[set], all) = (
            &ways.sets[..],
            ways.seen.iter().fold(0, |all, own| all | own),
        ) else {
            return None;
        };
        let is_other = |other: &u32| {
            other & !all == 0 && other.count_ones() == set.count_ones() && *other != set
        };
        let is_sole = all != set
            && (0..=all)
                .filter(is_other)
                .all(|it| total_of(it) != total_of(set));
        let removed = pencil.marks(ways.open.iter().copied().filter(|_| is_sole), !set);
        technique.removes(removed, || Pattern::sum(cage, set))
    })
}

/// A cage with at most so many open cells.
pub(super) fn combinations(
    pencil: &Pencil,
    technique: Technique,
    most: usize,
) -> Option<Deduction> {
    let mut few = cages(pencil).filter(|(_, ways)| ways.open.len() <= most);
    few.find_map(|(cage, ways)| technique.removes(ways.unused(pencil), || Pattern::sum(cage, 0)))
}

/// A cage with one combination, whose cells some others all see.
pub(super) fn locked(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    let mut settled = cages(pencil).filter(|(_, ways)| ways.sets.len() == 1 && ways.open.len() > 1);
    settled.find_map(|(cage, ways)| {
        let seeing = pencil.houses.seeing(ways.open.iter().copied());
        let removed = bits(ways.needed()).flat_map(|digit| pencil.marks_among(seeing, digit));
        technique.removes(removed.collect(), || Pattern::sum(cage, ways.needed()))
    })
}

pub(super) fn pointing(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    cages(pencil).find_map(|(cage, ways)| {
        bits(ways.needed()).find_map(|digit| {
            let places = ways
                .open
                .iter()
                .filter(|&&c| pencil.digits(c) >> digit & 1 == 1);
            let removed = pencil.marks_among(pencil.houses.seeing(places.copied()), digit);
            technique.removes(removed, || Pattern::sum(cage, 1 << digit))
        })
    })
}

/// A house has a digit only in one cage, so every combination without it can go.
pub(super) fn claiming(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    let houses = pencil.houses;
    cages(pencil)
        .filter(|(_, ways)| ways.sets.len() > 1)
        .find_map(|(cage, ways)| {
            let seats = ways.open.iter().flat_map(|&cell| houses.seats(cell));
            seats
                .cartesian_product(0..pencil.side)
                .find_map(|(&(house, _), digit)| {
                    let mut places = pencil.cells_in(house, digit).peekable();
                    let is_claimed =
                        places.peek().is_some() && places.all(|it| ways.open.contains(&it));
                    let removed =
                        ways.only_unless(pencil, |set| !is_claimed || set >> digit & 1 == 1);
                    technique.removes(removed, || Pattern::sum_in(cage, 1 << digit, house))
                })
        })
}

/// A combination cannot take a digit from every combination of a cage that sees it all, nor every
/// candidate of such a cell.
pub(super) fn conflict(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    cages(pencil)
        .filter(|(_, ways)| ways.sets.len() > 1)
        .find_map(|(cage, ways)| {
            let seeing = pencil.houses.seeing(ways.open.iter().copied());
            let cells = seeing.iter().filter(|&cell| pencil.digits(cell) != 0);
            let cells = cells.map(|cell| {
                (
                    vec![cell],
                    bits(pencil.digits(cell)).map(|it| 1 << it).collect(),
                )
            });
            let seen = cages(pencil).map(|it| it.1);
            let seen = seen
                .filter(|it| !it.open.is_empty() && it.open.iter().all(|&c| seeing.contains(c)));
            cells
                .chain(seen.map(|it| (it.open.clone(), it.sets.clone())))
                .find_map(|(witnesses, sets)| {
                    let removed =
                        ways.only_unless(pencil, |set| sets.iter().any(|other| other & set == 0));
                    technique.removes(removed, || {
                        Pattern::Exclusion(cage.cells.clone(), witnesses)
                    })
                })
        })
}

/// Of the ways to fill cells with different digits whose set passes a test: the digits that some
/// way puts in each cell, and the sets.
fn different(pencil: &Pencil, cells: &[usize], test: impl Fn(u32) -> bool) -> (Vec<u32>, Vec<u32>) {
    // The sets of digits that the first 0, 1, 2, … cells can hold.
    let mut layers = vec![vec![0u32]];
    let mut is_alive = [false; 1 << 9];
    for &cell in cells {
        let grow = |&set: &u32| bits(pencil.digits(cell) & !set).map(move |digit| set | 1 << digit);
        let grown = layers[layers.len() - 1].iter().flat_map(grow);
        let grown = grown.filter(|&set| !std::mem::replace(&mut is_alive[set as usize], true));
        layers.push(grown.collect());
    }
    let mut sets = layers.pop().unwrap_or_default();
    sets.retain(|&set| test(set));
    is_alive.fill(false);
    sets.iter().for_each(|&set| is_alive[set as usize] = true);
    let mut used = vec![0; cells.len()];
    for (index, before) in layers.into_iter().enumerate().rev() {
        for set in before {
            let digits = bits(pencil.digits(cells[index]) & !set).map(|digit| 1 << digit);
            let fitting: u32 = digits
                .filter(|digit| is_alive[(set | digit) as usize])
                .sum();
            used[index] |= fitting;
            is_alive[set as usize] = fitting != 0;
        }
    }
    (used, sets)
}

pub(super) const WHY_LAST: &str = "the cage {cells} adds up to {total}, and has one cell left";
pub(super) const WHY_SOLE: &str = "the cage {cells} adds up to {total}, so its open cells can hold \
    only {digits}";
pub(super) const WHY_LOCKED: &str = "to make {total}, the cage {cells} must hold {digits}, so a cell \
    that sees all its open cells cannot";
pub(super) const WHY_COMBINATIONS: &str = "the cage {cells} adds up to {total}, \
    and no way of making that from its candidates uses what follows";
pub(super) const WHY_POINTING: &str = "every way of making {total} in the cage {cells} uses \
    {digits}, so a cell that sees all its places there cannot hold it";
pub(super) const WHY_CLAIMING: &str = "{first} has its {digits} in the cage {cells}, and no way of \
    making {total} with it uses what follows";
pub(super) const WHY_CONFLICT: &str = "every way of filling the cage {cells} that uses what follows \
    leaves no way to fill {second}";
