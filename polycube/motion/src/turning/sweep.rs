//! Proves that a motion is free, from end to end.
//!
//! Two figures that are apart can meet only by a corner of one entering the other. Over a stretch
//! of the motion a corner stays within a known distance of its chord, so if the chord misses a
//! rectangle that is grown by as much, the corner does too. If not, the stretch is halved.

use std::sync::LazyLock;

use super::outline::{Figure, Point, Rectangle, length};

/// A corner that is still too close when it bows by no more than this is taken to collide.
const LEAST_BOW: f64 = 1e-9;

/// The cosine and the sine of a whole number of degrees, up to 90. They are alike on any machine.
pub(super) fn heading(degrees: u8) -> Point {
    static TABLE: LazyLock<[Point; 91]> = LazyLock::new(|| {
        let sine = |degrees: usize| libm::sin((degrees as f64).to_radians());
        std::array::from_fn(|degrees| [sine(90 - degrees), sine(degrees)])
    });
    TABLE[usize::from(degrees)]
}

/// How far the turn has come, and how far the pivot has given way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pose {
    pub degrees: u8,
    pub shift: Point,
}

impl Pose {
    pub const START: Self = Self::at(0);
    pub const END: Self = Self::at(90);

    const fn at(degrees: u8) -> Self {
        let shift = [0.0; 2];
        Self { degrees, shift }
    }
}

/// A corner, and a rectangle of the other side that it might enter.
struct Encounter {
    corner: Point,
    /// The most that the corner is from the pivot.
    radius: f64,
    rectangle: Rectangle,
    /// Whether it is the corner that turns.
    turns: bool,
}

/// All that might collide in one turn.
pub(super) struct Sweep(Vec<Encounter>);

/// A heading and a shift.
type Moment = (Point, Point);

impl Sweep {
    /// For pairs of a turning and a standing figure, where the pivot gives way by at most `stray`.
    pub fn new(pairs: &[(Figure<'_>, Figure<'_>)], stray: f64) -> Self {
        let mut encounters = Vec::new();
        for &(turning, standing) in pairs {
            for layer in turning.shared_layers(&standing) {
                for (own, other, turns) in [(turning, standing, true), (standing, turning, false)] {
                    for rectangle in other.rectangles(layer) {
                        let (near, far) = rectangle.ring();
                        let corners = own.corners(layer).map(|corner| (corner, length(corner)));
                        let reaching =
                            corners.filter(|&(_, at)| near - stray < at && at < far + stray);
                        encounters.extend(reaching.map(|(corner, radius)| Encounter {
                            corner,
                            radius: radius + stray,
                            rectangle,
                            turns,
                        }));
                    }
                }
            }
        }
        Self(encounters)
    }

    /// Whether the even motion between two poses is free, given that one of them is.
    pub fn is_free(&self, from: Pose, to: Pose) -> bool {
        let angle = f64::from(from.degrees.abs_diff(to.degrees)).to_radians();
        let travel = length([0, 1].map(|at| to.shift[at] - from.shift[at]));
        let ends = [from, to].map(|pose| (heading(pose.degrees), pose.shift));
        self.0.iter().all(|encounter| {
            let bow = (encounter.radius * angle + 2.0 * travel) * angle / 8.0;
            encounter.misses(ends, bow)
        })
    }
}

impl Encounter {
    /// Where the corner is, from the centre of the rectangle and along its sides.
    #[inline]
    fn seen(&self, ([cos, sin], shift): Moment) -> Point {
        let [u, v] = self.corner;
        let [u, v] = match self.turns {
            true => [u * cos - v * sin + shift[0], u * sin + v * cos + shift[1]],
            false => {
                let (u, v) = (u - shift[0], v - shift[1]);
                [u * cos + v * sin, v * cos - u * sin]
            }
        };
        [u - self.rectangle.centre[0], v - self.rectangle.centre[1]]
    }

    fn misses(&self, [from, to]: [Moment; 2], bow: f64) -> bool {
        let (a, b, half) = (self.seen(from), self.seen(to), self.rectangle.half);
        let middle = [0, 1].map(|at| (a[at] + b[at]) / 2.0);
        let arm = [0, 1].map(|at| (b[at] - a[at]) / 2.0);
        let grown = half.map(|side| side + bow);
        let aside = (middle[0] * arm[1] - middle[1] * arm[0]).abs();
        if (0..2).any(|at| middle[at].abs() > grown[at] + arm[at].abs())
            || aside > grown[0] * arm[1].abs() + grown[1] * arm[0].abs()
        {
            return true;
        }
        let is_inside = |point: Point| (0..2).all(|at| point[at].abs() < half[at]);
        if bow < LEAST_BOW || is_inside(a) || is_inside(b) {
            return false;
        }
        let sum = [0, 1].map(|at| from.0[at] + to.0[at]);
        let shift = [0, 1].map(|at| (from.1[at] + to.1[at]) / 2.0);
        let halfway = (sum.map(|part| part / length(sum)), shift);
        self.misses([from, halfway], bow / 4.0) && self.misses([halfway, to], bow / 4.0)
    }
}
