//! The rows, columns and boxes of a grid, and a variant's further houses, which the techniques
//! treat alike, and sets of cells.

use std::array;
use std::ops::{BitAnd, BitOr, Range};

use itertools::Itertools;
use puzzle_core::bits;
use sudoku_board::BoxShape;
use sudoku_board::grid::cell_name;
use sudoku_board::rules::{self, Rules};

use crate::Ladder;
use crate::sums::{self, Sum};

const WORDS: usize = (BoxShape::MAX_SIDE * BoxShape::MAX_SIDE).div_ceil(64);

/// Some cells of a grid of any size.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct CellSet([u64; WORDS]);

impl CellSet {
    pub(super) const ALL: Self = Self([u64::MAX; WORDS]);

    pub(super) fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub(super) fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    pub(super) fn remove(&mut self, cell: usize) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| bits(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

impl FromIterator<usize> for CellSet {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

/// The three kinds of house, in the order in which houses are numbered. A variant's come last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Box,
    Row,
    Column,
}

/// Which cells each house holds, and the reverse.
pub(super) struct Houses {
    pub shape: BoxShape,
    pub rules: Rules,
    pub sums: Vec<Sum>,
    pub ladder: Ladder,
    /// The houses are all the rules that there are.
    pub are_all: bool,
    /// The names of those that follow the columns.
    names: Vec<String>,
    cells: Vec<Vec<usize>>,
    /// For each cell, its houses in order and its position in each.
    seats: Vec<Vec<(usize, usize)>>,
    /// The same houses, a bit each.
    memberships: Vec<u128>,
    /// For each cell, those that differ from it by a rule that makes no house.
    partners: Vec<Vec<usize>>,
    peers: Vec<CellSet>,
    /// For each house, the positions that it shares with each other house that it meets.
    crossings: Vec<Vec<u32>>,
}

impl Houses {
    pub(super) fn new(shape: BoxShape, rules: &Rules) -> Self {
        let (mut cells, mut names, mut others) =
            (rules.lines_and_regions(shape), Vec::new(), Vec::new());
        for rule in &rules.list {
            for (group, number) in rule.groups(shape, rules).into_iter().zip(1..) {
                let name = match rule.kind {
                    _ if group.len() < shape.side() || cells.len() == u128::BITS as usize => None,
                    rules::Kind::Falling => Some("the falling diagonal".into()),
                    rules::Kind::Rising => Some("the rising diagonal".into()),
                    rules::Kind::Windoku => Some(format!("window {number}")),
                    rules::Kind::Disjoint => Some(format!("disjoint group {number}")),
                    rules::Kind::Region => {
                        Some(format!("the region at {}", cell_name(shape, group[0])))
                    }
                    _ => None,
                };
                if name.is_some() {
                    &mut cells
                } else {
                    &mut others
                }
                .push(group);
                names.extend(name);
            }
        }
        let mut seats = vec![Vec::new(); shape.cells()];
        let mut memberships = vec![0; shape.cells()];
        for (house, cells) in cells.iter().enumerate() {
            for (position, &cell) in cells.iter().enumerate() {
                seats[cell].push((house, position));
                memberships[cell] |= 1 << house;
            }
        }
        let mut partners = vec![Vec::new(); shape.cells()];
        let pairs = others
            .iter()
            .flat_map(|group| group.iter().copied().array_combinations());
        for (a, b) in pairs.map(|[a, b]| (a.min(b), a.max(b))).unique() {
            if memberships[a] & memberships[b] == 0 {
                partners[a].push(b);
                partners[b].push(a);
            }
        }
        let peers = (0..shape.cells())
            .map(|cell| {
                let housed = seats[cell].iter().flat_map(|&(house, _)| &cells[house]);
                let all = housed.chain(&partners[cell]).copied();
                all.filter(|&other| other != cell).collect()
            })
            .collect();
        let crossings = (0..cells.len()).map(|house| {
            let mut shared = vec![0; cells.len()];
            for (position, &cell) in cells[house].iter().enumerate() {
                for &(other, _) in seats[cell].iter().filter(|seat| seat.0 != house) {
                    shared[other] |= 1 << position;
                }
            }
            shared.retain(|&positions| positions != 0);
            shared
        });
        Self {
            crossings: crossings.collect(),
            shape,
            rules: rules.clone(),
            sums: sums::all(rules, &cells),
            ladder: Ladder::of(rules),
            are_all: others.is_empty() && rules.only_differ(),
            names,
            cells,
            seats,
            memberships,
            partners,
            peers,
        }
    }

    pub(super) fn all(&self) -> Range<usize> {
        0..self.cells.len()
    }

    /// Every house but the boxes.
    pub(super) fn lines(&self) -> Range<usize> {
        self.shape.side()..self.cells.len()
    }

    pub(super) fn of_kind(&self, kind: Kind) -> Range<usize> {
        let side = self.shape.side();
        kind as usize * side..(kind as usize + 1) * side
    }

    pub(super) fn kind(&self, house: usize) -> Option<Kind> {
        let kinds = [Kind::Box, Kind::Row, Kind::Column];
        kinds.get(house / self.shape.side()).copied()
    }

    pub(super) fn cells(&self, house: usize) -> &[usize] {
        &self.cells[house]
    }

    /// The cells at some positions of a house.
    pub(super) fn cells_at(
        &self,
        house: usize,
        positions: u32,
    ) -> impl Iterator<Item = usize> + Clone {
        bits(positions).map(move |position| self.cells[house][position])
    }

    pub(super) fn seats(&self, cell: usize) -> &[(usize, usize)] {
        &self.seats[cell]
    }

    pub(super) fn crossings(&self, house: usize) -> &[u32] {
        &self.crossings[house]
    }

    pub(super) fn partners(&self, cell: usize) -> &[usize] {
        &self.partners[cell]
    }

    pub(super) fn holds(&self, house: usize, cell: usize) -> bool {
        self.memberships[cell] >> house & 1 == 1
    }

    pub(super) fn sees(&self, cell: usize, other: usize) -> bool {
        self.peers[cell].contains(other)
    }

    pub(super) fn house_of(&self, cell: usize, kind: Kind) -> usize {
        self.seats[cell][kind as usize].0
    }

    /// The houses that hold all of some cells: none if there are no cells.
    pub(super) fn holding(
        &self,
        cells: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = usize> {
        let memberships = cells.map(|cell| self.memberships[cell]);
        let common = memberships.reduce(BitAnd::bitand).unwrap_or(0);
        bits(common as u64).chain(bits((common >> 64) as u64).map(|house| house + 64))
    }

    /// The cells that must differ from every one of these.
    pub(super) fn seeing(&self, cells: impl IntoIterator<Item = usize>) -> CellSet {
        cells
            .into_iter()
            .fold(CellSet::ALL, |seeing, cell| seeing & self.peers[cell])
    }

    pub(super) fn name(&self, house: usize) -> String {
        let side = self.shape.side();
        match self.kind(house) {
            Some(Kind::Box) if self.rules.regions.is_empty() => format!("box {}", house + 1),
            Some(Kind::Box) => format!("region {}", char::from(b'A' + house as u8)),
            Some(Kind::Row) => format!("row {}", house % side + 1),
            Some(Kind::Column) => format!("column {}", house % side + 1),
            None => self.names[house - 3 * side].clone(),
        }
    }
}
