//! The conjugacy classes of the symmetries that move cells: 275 for the 3,359,232 of 9×9.
//!
//! The group is the product of one on rows and one on columns, so a class is a pair of classes of
//! those small groups. With square boxes, transposing merges each pair with its reverse, and the
//! symmetries that transpose are classed by the product of their two parts.

use hashbrown::HashMap;
use itertools::iproduct;
use puzzle_core::symmetry::{self, Permutation};
use sudoku_board::BoxShape;

use crate::group;

pub(super) struct Class {
    /// One member, as a map of cells.
    pub member: Permutation,
    pub size: u64,
    /// Some symmetries that commute with the member and keep the first cell.
    pub commuting: Vec<Permutation>,
}

/// Every class, the identity's first.
pub(super) fn classes(shape: BoxShape) -> Vec<Class> {
    let (rows, columns) = (Lines::new(shape, true), Lines::new(shape, false));
    let (square, still) = (
        shape == shape.transposed(),
        Permutation::identity(shape.side()),
    );
    let mut classes = Vec::new();
    let pairs = iproduct!(
        rows.classes.iter().enumerate(),
        columns.classes.iter().enumerate()
    );
    for ((i, row), (j, column)) in pairs.filter(|((i, _), (j, _))| !square || i <= j) {
        let of_rows = row
            .commuting
            .iter()
            .map(|p| group::on_cells(p, &still, false));
        let of_columns = column
            .commuting
            .iter()
            .map(|p| group::on_cells(&still, p, false));
        classes.push(Class {
            member: group::on_cells(&row.member, &column.member, false),
            size: row.size * column.size * if square && i != j { 2 } else { 1 },
            commuting: of_rows.chain(of_columns).collect(),
        });
    }
    if square {
        classes.extend(rows.classes.iter().map(|row| {
            Class {
                member: group::on_cells(&row.member, &still, true),
                size: row.size * rows.order,
                commuting: row
                    .commuting
                    .iter()
                    .map(|p| group::on_cells(p, p, false))
                    .collect(),
            }
        }));
    }
    classes
}

/// The group on the rows or on the columns, whose classes map lines instead of cells.
struct Lines {
    order: u64,
    classes: Vec<Class>,
}

impl Lines {
    fn new(shape: BoxShape, rows: bool) -> Self {
        let bundle = if rows {
            shape.box_rows()
        } else {
            shape.box_columns()
        };
        let lines = group::lines(shape.side(), bundle);
        let all: Vec<Permutation> = lines.elements().collect();
        let numbers: HashMap<&Permutation, usize> = all.iter().zip(0..).collect();
        let conjugation = |by: &Permutation| {
            group::permutation(all.len(), |n| numbers[&by.inverse().then(&all[n]).then(by)])
        };
        let conjugations: Vec<_> = lines.generators().iter().map(conjugation).collect();
        let class = |orbit: Vec<usize>| {
            let member = all[orbit[0]].clone();
            let commutes = |p: &&Permutation| p.apply(0) == 0 && p.then(&member) == member.then(p);
            let commuting =
                symmetry::Group::new(shape.side(), all.iter().filter(commutes).cloned());
            let commuting = commuting
                .expect("a group on 9 points is small")
                .generators()
                .to_vec();
            Class {
                member,
                size: orbit.len() as u64,
                commuting,
            }
        };
        let classes = symmetry::orbits(all.len(), &conjugations)
            .into_iter()
            .map(class)
            .collect();
        Self {
            order: all.len() as u64,
            classes,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classes_of_9x9_fill_the_group() {
        let classes = classes(BoxShape::CLASSIC);
        assert_eq!(classes.len(), 275);
        assert_eq!(
            classes.iter().map(|class| class.size).sum::<u64>(),
            3_359_232
        );
        assert!(classes[0].member.is_identity());
        for Class {
            member, commuting, ..
        } in &classes
        {
            assert!(
                commuting
                    .iter()
                    .all(|p| p.apply(0) == 0 && p.then(member) == member.then(p))
            );
        }
    }
}
