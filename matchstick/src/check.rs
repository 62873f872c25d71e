//! Tests a removal against the rules alone.
//!
//! It knows nothing of which outlines a lattice allows. It walks along the remaining matches,
//! looking for a closed path with three or four corners, and names that shape by measuring it.

use std::{cmp::Ordering, fmt, iter, ops::ControlFlow};

use itertools::Itertools;
use serde::Serialize;

use crate::{
    Class, Figure, Match, Puzzle,
    figure::{Name, Point},
};

/// A shape whose whole boundary is still there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Survivor {
    kind: &'static str,
    corners: Vec<String>,
    matches: Vec<Match>,
    /// The squares of the lengths of its sides, in order of size.
    #[serde(skip)]
    lengths: Vec<i64>,
}

impl Survivor {
    /// The matches of its boundary.
    pub fn matches(&self) -> &[Match] {
        &self.matches
    }

    /// What it shares with just the shapes that are equal to it.
    pub fn form(&self) -> (&str, &[i64]) {
        (self.kind, &self.lengths)
    }
}

impl fmt::Display for Survivor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.corners.join(" "))
    }
}

/// A shape that `removed` fails to spoil, if there is one.
///
/// ```
/// use matchstick::{Class, Figure, Puzzle, check};
///
/// let puzzle = Puzzle::new(Figure::triangle(1)?, &[Class::Triangles]);
/// assert_eq!(check::survivor(&puzzle, &[]).unwrap().to_string(), "triangle A1 B1 B2");
/// assert_eq!(check::survivor(&puzzle, &puzzle.figure().matches()[..1]), None);
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub fn survivor(puzzle: &Puzzle, removed: &[Match]) -> Option<Survivor> {
    walk(
        puzzle.figure(),
        puzzle.spoil(),
        removed,
        &mut ControlFlow::Break,
    )
    .break_value()
}

/// Every shape of some classes that `removed` leaves.
pub fn shapes(figure: &Figure, classes: &[Class], removed: &[Match]) -> Vec<Survivor> {
    let mut shapes = Vec::new();
    _ = walk(figure, classes, removed, &mut |shape| {
        // The walk goes round each shape both ways.
        shapes.extend((shape.matches.first() < shape.matches.last()).then_some(shape));
        ControlFlow::Continue(())
    });
    shapes
}

type Visit<'a> = &'a mut dyn FnMut(Survivor) -> ControlFlow<Survivor>;

fn walk(
    figure: &Figure,
    classes: &[Class],
    removed: &[Match],
    visit: Visit<'_>,
) -> ControlFlow<Survivor> {
    let mut exits = (figure.rows().iter().map(|row| vec![Vec::new(); row.len()])).collect_vec();
    for (stick, _) in figure.among(removed).filter(|&(_, is_removed)| !is_removed) {
        let ([a, b], [from, to]) = (stick.ends(), figure.ends(stick));
        exits[a.row][a.nth].push((to - from, b));
        exits[b.row][b.nth].push((from - to, a));
    }
    let (walk, mut corners) = (
        Walk {
            figure,
            classes,
            exits,
        },
        Vec::new(),
    );
    let mut starts = figure.points();
    starts.try_for_each(|(start, _)| walk.turn_at(start, None, &mut corners, visit))
}

struct Walk<'a> {
    figure: &'a Figure,
    classes: &'a [Class],
    /// For each point of each row, the direction and far end of its remaining matches.
    exits: Vec<Vec<Vec<(Point, Name)>>>,
}

impl Walk<'_> {
    /// The points that the remaining matches lead to, straight on from `start`.
    fn ray(&self, start: Name, direction: Point) -> impl Iterator<Item = Name> {
        let next = move |at: &Name| {
            let mut exits = self.exits[at.row][at.nth].iter();
            exits.find(|exit| exit.0 == direction).map(|exit| exit.1)
        };
        iter::successors(next(&start), next)
    }

    /// Adds a corner, and the side that leaves it, to a path whose first corner is its top left.
    fn turn_at(
        &self,
        at: Name,
        heading: Option<Point>,
        path: &mut Vec<(Name, Point)>,
        visit: Visit<'_>,
    ) -> ControlFlow<Survivor> {
        let start = path.first().map_or(at, |first| first.0);
        for &(direction, _) in &self.exits[at.row][at.nth] {
            // A shape turns the same way at every corner. At the first, an outermost point, it must.
            let turn = heading.map(|heading| cross(heading, direction));
            let first_turn = path.get(1).map(|second| cross(path[0].1, second.1));
            if turn.is_some_and(|turn| turn * first_turn.unwrap_or(turn) <= 0) {
                continue;
            }
            path.push((at, direction));
            for end in self.ray(at, direction) {
                match end.cmp(&start) {
                    Ordering::Equal => self.name(path).into_iter().try_for_each(&mut *visit)?,
                    Ordering::Greater if path.len() < 4 => {
                        self.turn_at(end, Some(direction), path, visit)?
                    }
                    _ => {}
                }
            }
            path.pop();
        }
        ControlFlow::Continue(())
    }

    /// The closed path as a survivor, if it is a shape of the classes.
    fn name(&self, path: &[(Name, Point)]) -> Option<Survivor> {
        let four = path.len() == 4;
        if !four && !self.classes.contains(&Class::Triangles) {
            return None;
        }
        let place = |name: Name| self.figure.rows()[name.row][name.nth];
        let ends = || path.iter().circular_tuple_windows();
        let sides = ends()
            .map(|(from, to)| place(to.0) - place(from.0))
            .collect_vec();
        let (column, row) = self.figure.lattice().unit();
        let dot = |a: Point, b: Point| {
            let (across, down) = (f64::from(a.x * b.x), f64::from(a.y * b.y));
            (4.0 * (across * column * column + down * row * row)).round() as i64
        };
        let parallel_pairs = sides
            .iter()
            .zip(&sides[2..])
            .filter(|&(&a, &b)| cross(a, b) == 0)
            .count();
        let equal = sides.iter().map(|&side| dot(side, side)).all_equal();
        let right = sides
            .iter()
            .circular_tuple_windows()
            .all(|(&a, &b)| dot(a, b) == 0);
        let kinds = [
            (Class::Triangles, !four),
            (Class::Squares, right && equal),
            (Class::Rectangles, right),
            (Class::Rhombi, four && equal),
            (Class::Parallelograms, parallel_pairs == 2),
            (Class::Trapezia, parallel_pairs == 1),
            (Class::Quadrilaterals, four),
        ];
        let holding = || kinds.iter().filter(|kind| kind.1);
        holding().find(|kind| self.classes.contains(&kind.0))?;
        let along = |(&(from, direction), &(to, _)): (&(Name, Point), &(Name, Point))| {
            let points = iter::once(from).chain(self.ray(from, direction));
            let steps = points.tuple_windows().take_while(move |&(at, _)| at != to);
            steps.map(|(at, next)| Match::new(at, next))
        };
        Some(Survivor {
            kind: holding().next()?.0.singular(),
            corners: path.iter().map(|corner| corner.0.to_string()).collect(),
            matches: ends().flat_map(along).collect(),
            lengths: sides.iter().map(|&side| dot(side, side)).sorted().collect(),
        })
    }
}

fn cross(a: Point, b: Point) -> i32 {
    a.x * b.y - a.y * b.x
}
