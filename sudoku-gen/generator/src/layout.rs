//! The regions of a jigsaw and the cages of a killer: from letters, or at random.

use itertools::Itertools;
use rand::Rng;
use sudoku_board::variant::Cage;
use sudoku_board::{BoxShape, Grid, dice};

/// Exchanges of cells tried for each cell. Fewer leave boxes whole; more make thin, winding
/// regions, which seldom have a grid.
const EXCHANGES: usize = 3;
/// The sizes that cages grow towards, as common as in newspaper killers. With larger ones, few
/// layouts have one solution.
const CAGE_SIZES: [usize; 9] = [2, 2, 2, 2, 3, 3, 3, 4, 5];

fn neighbours(side: usize, cell: usize) -> impl Iterator<Item = usize> + Clone {
    let (row, column) = (cell / side, cell % side);
    let up = (row > 0).then(|| cell - side);
    let left = (column > 0).then(|| cell - 1);
    let right = (column + 1 < side).then_some(cell + 1);
    let down = (row + 1 < side).then_some(cell + side);
    [up, left, right, down].into_iter().flatten()
}

fn pick(rng: &mut impl Rng, choices: impl Iterator<Item = usize>) -> Option<usize> {
    let choices = choices.collect_vec();
    (!choices.is_empty()).then(|| choices[dice::below(rng, choices.len())])
}

/// Connected regions, made from the boxes by exchanging cells across their borders.
pub(super) fn random_regions(shape: BoxShape, rng: &mut impl Rng) -> Vec<u8> {
    let (side, cells) = (shape.side(), shape.cells());
    let mut regions = (0..cells)
        .map(|cell| shape.box_of(cell) as u8)
        .collect_vec();
    let mut has_changed = false;
    for tried in 0.. {
        if has_changed && tried >= EXCHANGES * cells {
            break;
        }
        let given = dice::below(rng, cells);
        let across = neighbours(side, given).filter(|&cell| regions[cell] != regions[given]);
        let Some(across) = pick(rng, across) else {
            continue;
        };
        let (ours, theirs) = (regions[given], regions[across]);
        let touches = |cell| neighbours(side, cell).any(|n| n != given && regions[n] == ours);
        let border = (0..cells).filter(|&cell| regions[cell] == theirs && touches(cell));
        let Some(taken) = pick(rng, border) else {
            continue;
        };
        regions.swap(given, taken);
        if is_connected(side, &regions, given) && is_connected(side, &regions, taken) {
            has_changed = true;
        } else {
            regions.swap(given, taken);
        }
    }
    regions
}

fn is_connected(side: usize, regions: &[u8], start: usize) -> bool {
    let (mut reached, mut next) = (vec![start], 0);
    while let Some(&cell) = reached.get(next) {
        next += 1;
        for other in neighbours(side, cell) {
            if regions[other] == regions[start] && !reached.contains(&other) {
                reached.push(other);
            }
        }
    }
    reached.len() == side
}

/// Connected cages that cover a grid and fit its digits.
pub(super) fn random_cages(grid: &Grid, rng: &mut impl Rng) -> Vec<Cage> {
    let (side, values) = (grid.shape().side(), grid.cells());
    let lacks = |cage: &[usize], cell: usize| cage.iter().all(|&own| values[own] != values[cell]);
    let mut order = (0..values.len()).collect_vec();
    dice::shuffle(rng, &mut order);
    let mut cage_of = vec![None; values.len()];
    let mut cages: Vec<Vec<usize>> = Vec::new();
    for start in order {
        if cage_of[start].is_some() {
            continue;
        }
        let mut cage = vec![start];
        for _ in 1..CAGE_SIZES[dice::below(rng, CAGE_SIZES.len())] {
            let near = cage.iter().flat_map(|&cell| neighbours(side, cell));
            let free = near.filter(|&cell| cage_of[cell].is_none() && lacks(&cage, cell));
            cage.extend(pick(rng, free));
        }
        // A cage of one cell is a clue, so it joins its smallest neighbour if it can.
        let hosts = neighbours(side, start).filter_map(|cell| cage_of[cell]);
        let hosts = hosts.filter(|&host: &usize| cage.len() == 1 && lacks(&cages[host], start));
        let host = hosts
            .min_by_key(|&host| cages[host].len())
            .unwrap_or(cages.len());
        cages.resize(cages.len().max(host + 1), Vec::new());
        cage.iter().for_each(|&cell| cage_of[cell] = Some(host));
        cages[host].extend(cage);
    }
    let finish = |cells: Vec<usize>| Cage {
        sum: cells.iter().map(|&cell| u32::from(values[cell])).sum(),
        cells: cells.into_iter().sorted().collect(),
    };
    cages
        .into_iter()
        .map(finish)
        .sorted_by_key(|cage| cage.cells[0])
        .collect()
}
