//! Random regions for a jigsaw.

use itertools::Itertools;
use rand::Rng;
use sudoku_board::rules::neighbours;
use sudoku_board::{BoxShape, dice};

/// Exchanges of cells tried for each cell. Fewer leave boxes whole; more make thin, winding
/// regions, which seldom have a grid.
const EXCHANGES: usize = 3;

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
