//! Attempt 5: a walk along those edges of the relaxed polytope whose two ends are grids.
//!
//! The least face through two grids has one variable for each cell where they differ: how far it
//! has gone from its old digit to its new one. A digit that moves within a row, column or box makes
//! the variables of its two cells equal. So the face's dimension is the number of connected sets of
//! changed cells, and the grids are joined by an edge exactly when there is one.

use puzzle_core::UnionFind;
use rand::Rng;
use sudoku_board::BoxShape;
use sudoku_board::dice::{below, order, shuffle};

use crate::template::Template;

/// One step: erase three random digits, write them back in a uniformly random valid way, and move
/// there if an edge leads there. The way back has the same chance.
pub(crate) fn edge_step(shape: BoxShape, digits: &mut [Template], rng: &mut impl Rng) {
    let side = shape.side();
    let drawn = order::<{ BoxShape::MAX_SIDE }>(rng, side);
    let chosen = [0, 1, 2].map(|place| usize::from(drawn[place]));
    let old = chosen.map(|digit| digits[digit]);
    let refills = refills(shape, &old);
    let mut new = refills[below(rng, refills.len())];
    shuffle(rng, &mut new);
    if face_dimension(shape, &old, &new) == 1 {
        for (digit, template) in chosen.into_iter().zip(new) {
            digits[digit] = template;
        }
    }
}

/// Every way to cut the cells of three digits into three templates, in no order among the three.
fn refills(shape: BoxShape, old: &[Template; 3]) -> Vec<[Template; 3]> {
    let columns = |row| {
        old.iter()
            .fold(0u32, |mask, template| mask | 1 << template.column(row))
    };
    let allowed: Vec<u32> = (0..shape.side()).map(columns).collect();
    // Each of the three keeps its cell in the first row, which is what removes their order.
    let through = |digit: usize, allowed: &[u32]| {
        let first_row = [1 << old[digit].column(0)];
        Template::within(shape, &[&first_row, &allowed[1..]].concat())
    };
    let mut refills = Vec::new();
    for first in through(0, &allowed) {
        let rest: Vec<u32> = allowed
            .iter()
            .zip(first.0)
            .map(|(row, taken)| row ^ 1 << taken)
            .collect();
        for second in through(1, &rest) {
            let mut third = Template::default();
            for (row, columns) in rest.iter().enumerate() {
                third.0[row] = (columns ^ 1 << second.0[row]).ilog2() as u8;
            }
            refills.push([first, second, third]);
        }
    }
    refills
}

/// The dimension of the least face through two grids, given the digits in which they may differ.
fn face_dimension(shape: BoxShape, old: &[Template], new: &[Template]) -> usize {
    let side = shape.side();
    let mut cells = UnionFind::new(shape.cells());
    let mut dimension = 0;
    for (old, new) in old.iter().zip(new) {
        let units = |cell: usize| [cell / side, cell % side, shape.box_of(cell)];
        let mut before = [[0; 3]; BoxShape::MAX_SIDE];
        for cell in old.cells(shape) {
            (0..3)
                .zip(units(cell))
                .for_each(|(kind, unit)| before[unit][kind] = cell);
        }
        for cell in new.cells(shape) {
            dimension += isize::from(before[cell / side][0] != cell);
            for (kind, unit) in units(cell).into_iter().enumerate() {
                dimension -= isize::from(cells.join(cell, before[unit][kind]));
            }
        }
    }
    dimension as usize
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::importance;
    use crate::polytope::{Program, vertex::independent};

    /// Two grids span an edge when dropping one variable from their union leaves no freedom.
    fn is_edge(program: &Program, old: &[Template; 3], new: &[Template; 3]) -> bool {
        let shape = program.shape;
        let variables = |digits: &[Template; 3]| {
            let of = |d: usize| {
                digits[d]
                    .cells(shape)
                    .map(move |cell| cell * shape.side() + d)
            };
            (0..3).flat_map(of).collect_vec()
        };
        let (old, new) = (variables(old), variables(new));
        let added = new
            .iter()
            .filter(|variable| !old.contains(variable))
            .collect_vec();
        let column = |v: &usize| {
            program
                .sums
                .iter()
                .map(|sum| sum.contains(v).into())
                .collect()
        };
        let all_but_one = old.iter().chain(added.iter().copied().skip(1));
        !added.is_empty() && independent(all_but_one.map(column).collect())
    }

    #[test]
    fn connected_differences_are_the_edges() {
        let mut rng = puzzle_core::random::rng(1, 0);
        let mut seen = [0; 2];
        for shape in [BoxShape::new(2, 3).unwrap(), BoxShape::CLASSIC] {
            let program = Program::new(shape);
            for _ in 0..30 {
                let digits = Template::split(&importance::first_success(shape, &mut rng).0);
                let old = [digits[0], digits[1], digits[2]];
                for mut new in refills(shape, &old) {
                    shuffle(&mut rng, &mut new);
                    let edge = is_edge(&program, &old, &new);
                    assert_eq!(face_dimension(shape, &old, &new) == 1, edge);
                    seen[usize::from(edge)] += 1;
                }
            }
        }
        assert!(seen[0] > 20 && seen[1] > 20, "{seen:?}");
    }
}
