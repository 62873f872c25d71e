//! Short chains on one digit. A *strong link* parts the digit's places in a house into two ends, one
//! of which holds it. When an end of one link sees an end of the next, the digit is at one of the
//! chain's outer ends, and can go from every cell that sees both.

use super::{Deduction, Pattern, Technique};
use crate::houses::{CellSet, Kind};
use crate::implications::Lists;
use crate::pencil::Pencil;

/// Some positions of a house. The ends of a link are numbered 2n and 2n + 1.
struct End {
    house: usize,
    positions: u32,
    /// The digit's places that see all of it.
    seen_by: CellSet,
}

/// Two rows, or two columns, with two places each.
pub(super) fn skyscraper(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    [Kind::Row, Kind::Column].into_iter().find_map(|kind| {
        find(pencil, technique, 2, &|house, places| {
            pencil.houses.kind(house) == Some(kind) && places == 2
        })
    })
}

/// Any houses with two places each.
pub(super) fn plain(pencil: &Pencil, technique: Technique, length: usize) -> Option<Deduction> {
    find(pencil, technique, length, &|_, places| places == 2)
}

/// An end may be several cells, as in an empty rectangle or a finned X-wing.
pub(super) fn grouped(pencil: &Pencil, technique: Technique, length: usize) -> Option<Deduction> {
    find(pencil, technique, length, &|_, places| places >= 2)
}

fn find(
    pencil: &Pencil,
    technique: Technique,
    length: usize,
    usable: &dyn Fn(usize, u32) -> bool,
) -> Option<Deduction> {
    let houses = pencil.houses;
    let mut ends = Vec::new();
    (0..pencil.side).find_map(|digit| {
        ends.clear();
        for house in houses.all() {
            if usable(house, pencil.places(house, digit).count_ones()) {
                add_links(pencil, house, digit, &mut ends);
            }
        }
        if ends.len() < 2 * length {
            return None;
        }
        let cells = |end: &End| houses.cells_at(end.house, end.positions);
        let chain = Search::new(pencil, &ends, length).find()?;
        let outer = ends[chain[0]].seen_by & ends[chain[length - 1] ^ 1].seen_by;
        technique.removes(pencil.marks_among(outer, digit), || {
            let both = chain.iter().flat_map(|&end| [&ends[end], &ends[end ^ 1]]);
            Pattern::Chain(
                both.map(|end| pencil.marks(cells(end), 1 << digit))
                    .collect(),
            )
        })
    })
}

/// Adds the ways to part a digit's places in a house so that each end lies in a second house.
fn add_links(pencil: &Pencil, house: usize, digit: usize, ends: &mut Vec<End>) {
    let (houses, places, first) = (pencil.houses, pencil.places(house, digit), ends.len());
    let crossings = houses.crossings(house);
    for crossing in crossings {
        let (inside, outside) = (places & crossing, places & !crossing);
        if inside != 0
            && outside != 0
            && ends[first..].iter().all(|end| end.positions != inside)
            && crossings.iter().any(|other| outside & !other == 0)
        {
            ends.extend([inside, outside].map(|positions| End {
                house,
                positions,
                seen_by: houses.seeing(houses.cells_at(house, positions)) & pencil.cells_of(digit),
            }));
        }
    }
}

/// A search for a chain of so many links, each given by the end at which the chain enters it.
struct Search<'a> {
    ends: &'a [End],
    /// For each end, the ends of other links that it sees.
    sees: Lists,
    chain: Vec<usize>,
    length: usize,
    /// For each place in the chain and each end, the last start from which that was tried.
    tried: Vec<usize>,
}

impl<'a> Search<'a> {
    fn new(pencil: &Pencil, ends: &'a [End], length: usize) -> Self {
        let cells = |end: &End| pencil.houses.cells_at(end.house, end.positions);
        let firsts: Vec<usize> = ends.iter().flat_map(|end| cells(end).take(1)).collect();
        let mut sees = Lists::new();
        for (number, End { seen_by, .. }) in ends.iter().enumerate() {
            let others = (0..ends.len())
                .filter(|&other| other != number ^ 1 && seen_by.contains(firsts[other]));
            let seen =
                others.filter(|&other| cells(&ends[other]).all(|cell| seen_by.contains(cell)));
            sees.push(seen.map(|other| other as u16));
        }
        Self {
            ends,
            sees,
            chain: vec![0; length],
            length,
            tried: vec![usize::MAX; length * ends.len()],
        }
    }

    fn find(mut self) -> Option<Vec<usize>> {
        (0..self.ends.len())
            .any(|start| self.enter(0, start))
            .then_some(self.chain)
    }

    fn enter(&mut self, place: usize, end: usize) -> bool {
        self.chain[place] = end;
        let (start, exit) = (self.chain[0], (end ^ 1) as u16);
        if std::mem::replace(&mut self.tried[place * self.ends.len() + end], start) == start {
            return false;
        }
        if place + 1 == self.length {
            return self.ends[start].seen_by.meets(&self.ends[end ^ 1].seen_by);
        }
        (0..self.sees[exit].len()).any(|next| self.enter(place + 1, self.sees[exit][next].into()))
    }
}

pub(super) const WHY: &str = "in the chain {chain}, one side of each = is true and one side of \
    each - is false, so {ends}, and no cell that sees both holds it";
