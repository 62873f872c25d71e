//! The sums that a killer's cages give and imply. A house adds up to 45 (at 9×9), so the cages
//! within some houses leave a sum for the other cells there, the *innies*, and the cages that cover
//! those houses leave one for the cells that stick out, the *outies*.

use itertools::Itertools;
use sudoku_board::rules::{Kind, Rules, neighbours};

/// Cells whose digits add up to `total`.
pub(crate) struct Sum {
    pub cells: Vec<usize>,
    pub total: i64,
    pub origin: Origin,
}

/// Where a sum comes from.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Origin {
    Cage,
    /// The innies or the outies of these houses.
    Houses(Vec<usize>),
}

impl Origin {
    pub fn houses(&self) -> &[usize] {
        match self {
            Self::Cage => &[],
            Self::Houses(houses) => houses,
        }
    }
}

/// A set of the cells of a killer, which has at most 81.
type Cells = u128;

fn set(cells: &[usize]) -> Cells {
    cells.iter().fold(0, |set, cell| set | 1 << cell)
}

/// The cages, and then the implied sums of at most a house's worth of cells, each once. They come
/// from a house, from neighbouring rows or columns, or from two regions that touch.
pub(crate) fn all(rules: &Rules, houses: &[Vec<usize>]) -> Vec<Sum> {
    let cages = rules.of_kind(Kind::Cage);
    let cages = cages.filter_map(|it| Some((set(&it.cells), i64::from(*it.numbers.first()?))));
    let cages = cages.collect_vec();
    if cages.is_empty() {
        return Vec::new();
    }
    let (side, mut caged) = (houses[0].len(), 0);
    let mut apart = cages.clone();
    apart.retain(|cage| {
        let is_apart = caged & cage.0 == 0;
        caged |= cage.0;
        is_apart
    });
    let single = (0..houses.len()).map(|house| vec![house]);
    let touch = |&[a, b]: &[usize; 2]| {
        (houses[a].iter()).any(|&cell| neighbours(side, cell).any(|it| houses[b].contains(&it)))
    };
    let pairs = (0..side).array_combinations().filter(touch).map(Vec::from);
    let runs = (2..side).flat_map(|length| {
        let starts = [side, 2 * side].map(|first| first..=first + side - length);
        starts
            .into_iter()
            .flatten()
            .map(move |start| (start..start + length).collect())
    });
    let implied = single.chain(pairs).chain(runs).flat_map(|own: Vec<usize>| {
        let inside = own.iter().fold(0, |all, &house| all | set(&houses[house]));
        let whole = (own.len() * side * (side + 1) / 2) as i64;
        let join = |test: &dyn Fn(Cells) -> bool| {
            let chosen = apart.iter().filter(|cage| test(cage.0));
            chosen.fold((0, 0), |all, cage| (all.0 | cage.0, all.1 + cage.1))
        };
        let (within, over) = (join(&|it| it & !inside == 0), join(&|it| it & inside != 0));
        let outies = (inside & !over.0 == 0).then_some((over.0 & !inside, over.1 - whole));
        let both = [(inside & !within.0, whole - within.1)]
            .into_iter()
            .chain(outies);
        both.map(move |sum| (sum, Origin::Houses(own.clone())))
    });
    let all = cages
        .iter()
        .map(|&cage| (cage, Origin::Cage))
        .chain(implied);
    let all = all.filter(|((cells, _), _)| (1..=side).contains(&(cells.count_ones() as usize)));
    let sum = |((cells, total), origin): ((Cells, i64), Origin)| Sum {
        cells: puzzle_core::bits(cells).collect(),
        total,
        origin,
    };
    all.unique_by(|it| it.0).map(sum).collect()
}
