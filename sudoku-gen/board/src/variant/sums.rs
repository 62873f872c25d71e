//! The sums that a killer's cages give and imply. A house adds up to 45 (at 9×9), so the cages
//! within some houses leave a sum for the other cells there, the *innies*, and the cages that cover
//! those houses leave one for the cells that stick out, the *outies*.

use std::ops::Range;

use itertools::Itertools;

use super::Rules;
use crate::BoxShape;

/// Cells whose digits add up to `total`.
pub struct Sum {
    pub cells: Vec<usize>,
    pub total: i64,
    pub origin: Origin,
}

/// Where a sum comes from. A range is of neighbouring houses, numbered as in [`Rules::houses`].
#[derive(Clone, PartialEq, Eq)]
pub enum Origin {
    Cage,
    Innies(Range<usize>),
    Outies(Range<usize>),
}

impl Rules {
    /// The cages, and then the implied sums of at most a house's worth of cells, each once.
    pub fn sums(&self, shape: BoxShape) -> Vec<Sum> {
        if self.cages.is_empty() {
            return Vec::new();
        }
        let (side, houses) = (shape.side(), self.houses(shape));
        let cages = self.cages.iter().map(|cage| Sum {
            cells: cage.cells.clone(),
            total: cage.sum.into(),
            origin: Origin::Cage,
        });
        let single = (0..houses.len()).map(|house| house..house + 1);
        let runs = (2..side).flat_map(|length| {
            let starts = [side, 2 * side].map(|first| first..=first + side - length);
            let starts = starts.into_iter().flatten();
            starts.map(move |start| start..start + length)
        });
        let implied = single
            .chain(runs)
            .flat_map(|run| self.implied(&houses, run))
            .filter(|sum| (1..=side).contains(&sum.cells.len()));
        cages
            .chain(implied)
            .unique_by(|sum| (sum.cells.clone(), sum.total))
            .collect()
    }

    fn implied(&self, houses: &[Vec<usize>], run: Range<usize>) -> impl Iterator<Item = Sum> {
        let side = houses[0].len();
        let whole = (run.len() * side * (side + 1) / 2) as i64;
        let mut is_inside = vec![false; side * side];
        for &cell in houses[run.clone()].iter().flatten() {
            is_inside[cell] = true;
        }
        let mut innies = Sum {
            cells: is_inside.iter().positions(|&inside| inside).collect(),
            total: whole,
            origin: Origin::Innies(run.clone()),
        };
        let mut outies = Sum {
            cells: Vec::new(),
            total: -whole,
            origin: Origin::Outies(run),
        };
        let mut uncaged = innies.cells.len();
        for cage in &self.cages {
            let outside = cage.cells.iter().filter(|&&cell| !is_inside[cell]);
            let inside = cage.cells.len() - outside.clone().count();
            if inside == cage.cells.len() {
                innies.cells.retain(|cell| !cage.cells.contains(cell));
                innies.total -= i64::from(cage.sum);
            }
            if inside > 0 {
                outies.cells.extend(outside);
                outies.total += i64::from(cage.sum);
                uncaged -= inside;
            }
        }
        outies.cells.sort_unstable();
        [innies].into_iter().chain((uncaged == 0).then_some(outies))
    }
}
