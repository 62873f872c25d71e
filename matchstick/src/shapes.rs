//! Lists a figure's shapes by laying every outline at every point.
//!
//! Four sides in at most three directions include a parallel pair, so on these lattices every
//! quadrilateral is a parallelogram or a trapezium. An outline is then fixed by two lengths.

use std::iter;

use hashbrown::HashMap;
use itertools::{Itertools, iproduct};

use crate::{Class, Figure, Lattice, Match};

/// An outline's sides, clockwise, each as a number of turns from the first and a length; how many
/// first directions give different shapes; and the classes that it is in.
type Outline = ([(usize, usize); 4], usize, &'static [Class]);

/// A match of a straight run, and the place among the figure's points of its far end.
type Step = (Match, usize);

#[rustfmt::skip]
fn outlines(lattice: Lattice, a: usize, b: usize) -> Vec<Outline> {
    use Class::*;
    let rectangle = [(0, a), (1, b), (2, a), (3, b)];
    let parallelogram = [(0, a), (1, b), (3, a), (4, b)];
    let trapezium: Outline = ([(0, a + b), (2, b), (3, a), (4, b)], 6, &[Quadrilaterals, Trapezia]);
    match (lattice, a == b) {
        (Lattice::Square, false) => vec![(rectangle, 1, &[Quadrilaterals, Parallelograms, Rectangles])],
        (Lattice::Square, true) => {
            vec![(rectangle, 1, &[Quadrilaterals, Parallelograms, Rectangles, Rhombi, Squares])]
        }
        (Lattice::Triangular, false) => {
            vec![trapezium, (parallelogram, 3, &[Quadrilaterals, Parallelograms])]
        }
        (Lattice::Triangular, true) => vec![
            trapezium,
            (parallelogram, 3, &[Quadrilaterals, Parallelograms, Rhombi]),
            ([(0, a), (2, a), (4, a), (0, 0)], 2, &[Triangles]),
        ],
    }
}

/// The straight run of matches that leaves each point in each direction.
fn rays(figure: &Figure) -> Vec<Vec<Vec<Step>>> {
    let (points, steps) = (figure.points().collect_vec(), figure.lattice().steps());
    let places: HashMap<_, _> = points.iter().map(|point| point.1).zip(0..).collect();
    let next = |from: usize, step| {
        let to = *places.get(&(points[from].1 + step))?;
        let stick = Match::new(points[from].0, points[to].0);
        figure.contains(stick).then_some((stick, to))
    };
    let ray = |from, step| iter::successors(next(from, step), |last| next(last.1, step)).collect();
    let all_ways = |from| steps.iter().map(|&step| ray(from, step)).collect();
    (0..points.len()).map(all_ways).collect()
}

/// Gives `visit` the sides of each shape in any of `classes`, once.
pub(crate) fn for_each(figure: &Figure, classes: &[Class], mut visit: impl FnMut([&[Step]; 4])) {
    let rays = rays(figure);
    let lay = |outline: [(usize, usize); 4], mut corner: usize, first: usize| {
        let mut sides: [&[Step]; 4] = Default::default();
        for (side, (turns, length)) in sides.iter_mut().zip(outline) {
            *side = rays[corner][(first + turns) % rays[corner].len()].get(..length)?;
            corner = side.last().map_or(corner, |last| last.1);
        }
        Some(sides)
    };
    let lengths = 1..=rays.iter().flatten().map(Vec::len).max().unwrap_or(0);
    let all =
        iproduct!(lengths.clone(), lengths).flat_map(|(a, b)| outlines(figure.lattice(), a, b));
    for (outline, directions, _) in all.filter(|all| all.2.iter().any(|c| classes.contains(c))) {
        let places = iproduct!(0..rays.len(), 0..directions);
        let shapes = places.filter_map(|(start, first)| lay(outline, start, first));
        shapes.for_each(&mut visit);
    }
}

impl Lattice {
    /// Whether shapes of this class can be laid on it.
    pub(crate) fn has(self, class: Class) -> bool {
        outlines(self, 1, 1)
            .iter()
            .any(|outline| outline.2.contains(&class))
    }
}

impl Figure {
    /// How many shapes, of all sizes, are in any of `classes`.
    ///
    /// ```
    /// use matchstick::{Class, Figure};
    ///
    /// assert_eq!(Figure::rectangle(8, 8)?.count(&[Class::Squares]), 204);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn count(&self, classes: &[Class]) -> usize {
        let mut count = 0;
        for_each(self, classes, |_| count += 1);
        count
    }
}
