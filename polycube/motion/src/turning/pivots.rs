//! The groups that might turn, and about what.
//!
//! A turn must not drive a face into one that it touches. Each such face therefore keeps the pivot
//! to one side of it, and together they leave a window. Most groups have none.
//!
//! ```text
//!      ┌──┬──┐▒▒      turning clockwise, the top moves right unless
//!      ├──┼──┘        the pivot is above the shaded cell
//!      └──┘
//! ```

use hashbrown::HashMap;
use itertools::iproduct;

use super::{Quarter, plane};
use crate::disassembly::Play;
use crate::sliding::{Body, PieceSet, Shapes};

/// The half cells by which a shift may make up for a pivot outside its window.
const SHIFT_SLACK: i32 = 2;
const FAR: i32 = 1 << 28;
/// Past this many known pairs, all are forgotten.
const KNOWN_PAIRS: usize = 1 << 17;

/// The least and the greatest pivot, in half cells along the two axes of a plane.
#[derive(Clone, Copy)]
struct Window {
    low: [i32; 2],
    high: [i32; 2],
}

impl Window {
    const OPEN: Self = Self {
        low: [-FAR; 2],
        high: [FAR; 2],
    };

    fn meet(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|at| self.low[at].max(other.low[at])),
            high: [0, 1].map(|at| self.high[at].min(other.high[at])),
        }
    }

    fn grown(self, by: i32) -> Self {
        Self {
            low: self.low.map(|low| low - by),
            high: self.high.map(|high| high + by),
        }
    }

    fn shifted(self, by: [i32; 2]) -> Self {
        Self {
            low: [0, 1].map(|at| self.low[at] + by[at]),
            high: [0, 1].map(|at| self.high[at] + by[at]),
        }
    }

    fn is_empty(self) -> bool {
        (0..2).any(|at| self.low[at] > self.high[at])
    }
}

/// For each axis, the windows of one piece against another: for turning forwards, and backwards.
type Windows = [[Window; 2]; 3];

/// A turn that is worth testing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Candidate {
    pub pieces: u32,
    pub turn: Quarter,
}

#[derive(Default)]
pub(super) struct Pivots {
    /// By the two shapes and the shift between them, from the corner of the first.
    known: HashMap<(u32, u32, i64), Windows>,
    /// In the position at hand, of piece `a` against piece `b` at `a * count + b`.
    windows: Vec<Windows>,
    /// Pieces that are undecided, those that turn, and the window so far.
    branches: Vec<(u32, u32, Window)>,
}

impl Pivots {
    /// Visits the turns of the groups of `part` that lack `anchor`, while `visit` says to go on.
    /// A pivot lies within a cell of the boxes around both sides.
    pub fn each(
        &mut self,
        shapes: &Shapes,
        (part, anchor): (u32, usize),
        bodies: &[Body],
        play: Play,
        mut visit: impl FnMut(Candidate) -> bool,
    ) {
        self.measure(shapes, part, bodies);
        let count = bodies.len();
        for (axis, backwards) in iproduct!(0..3, 0..2) {
            let around = |pieces: u32| box_around(shapes, pieces, bodies, axis);
            let slack = play_slack(around(part), play);
            let window =
                |a: usize, b: usize| self.windows[a * count + b][usize::from(axis)][backwards];
            self.branches.clear();
            self.branches
                .push((part & !u32::single(anchor), 0, Window::OPEN));
            while let Some((mut open, pieces, so_far)) = self.branches.pop() {
                let standing = part & !open & !pieces;
                if let Some(next) = open.pop() {
                    let turning = standing.iter().map(|other| window(next, other));
                    let staying = pieces.iter().map(|other| window(other, next));
                    let turning = (
                        pieces | u32::single(next),
                        turning.fold(so_far, Window::meet),
                    );
                    for (pieces, left) in [turning, (pieces, staying.fold(so_far, Window::meet))] {
                        if !left.grown(slack).is_empty() {
                            self.branches.push((open, pieces, left));
                        }
                    }
                } else if pieces != 0 {
                    let slack = slack.max(SHIFT_SLACK);
                    let Window { low, high } =
                        (so_far.grown(slack)).meet(around(pieces).meet(around(standing)).grown(2));
                    let pivots = iproduct!(low[0]..=high[0], low[1]..=high[1]);
                    for (u, v) in pivots.filter(|(u, v)| (u + v) % 2 == 0) {
                        let (sense, pivot) = (1 - 2 * backwards as i8, [u, v]);
                        let turn = Quarter { axis, sense, pivot };
                        if !visit(Candidate { pieces, turn }) {
                            return;
                        }
                    }
                }
            }
        }
    }

    fn measure(&mut self, shapes: &Shapes, part: u32, bodies: &[Body]) {
        let count = bodies.len();
        self.windows.resize(count * count, [[Window::OPEN; 2]; 3]);
        if self.known.len() > KNOWN_PAIRS {
            self.known.clear();
        }
        for a in part.iter() {
            let corner = bodies[a].corner();
            for b in part.iter().take_while(|&b| b < a) {
                let key = (
                    bodies[a].shape,
                    bodies[b].shape,
                    bodies[b].place - bodies[a].place,
                );
                let own = self
                    .known
                    .entry(key)
                    .or_insert_with(|| windows(shapes, key));
                let placed: Windows = std::array::from_fn(|axis| {
                    let origin = plane(axis as u8).map(|at| 2 * corner[at]);
                    own[axis].map(|window| window.shifted(origin))
                });
                // For one to turn forwards is for the other to turn backwards.
                self.windows[b * count + a] = placed.map(|[forth, back]| [back, forth]);
                self.windows[a * count + b] = placed;
            }
        }
    }
}

fn windows(shapes: &Shapes, (a, b, shift): (u32, u32, i64)) -> Windows {
    let (shift, mut windows) = (Body::unpack(shift), [[Window::OPEN; 2]; 3]);
    for (cell, normal, side) in iproduct!(shapes.cells(a), 0..3, [1, -1]) {
        let mut beyond: [i32; 3] = std::array::from_fn(|at| cell[at] - shift[at]);
        beyond[normal] += side;
        if shapes.cells(b).binary_search(&beyond).is_err() {
            continue;
        }
        for (axis, backwards) in iproduct!(0..3, 0..2).filter(|&(axis, _)| axis != normal) {
            let across = plane(axis as u8);
            let along = usize::from(across[0] == normal);
            let (window, middle) = (&mut windows[axis][backwards], 2 * cell[across[along]]);
            match (side > 0) ^ (along == 0) ^ (backwards == 1) {
                true => window.high[along] = window.high[along].min(middle - 1),
                false => window.low[along] = window.low[along].max(middle + 1),
            }
        }
    }
    windows
}

fn box_around(shapes: &Shapes, pieces: u32, bodies: &[Body], axis: u8) -> Window {
    let (mut low, mut high) = ([FAR; 2], [-FAR; 2]);
    for body in pieces.iter().map(|piece| bodies[piece]) {
        let (corner, size) = (body.corner(), shapes.size(body.shape));
        for (at, across) in plane(axis).into_iter().enumerate() {
            low[at] = low[at].min(2 * corner[across] - 1);
            high[at] = high[at].max(2 * (corner[across] + size[across]) - 1);
        }
    }
    Window { low, high }
}

/// The half cells by which play alone lets a pivot be outside its window. A face at distance r,
/// with the pivot e to its wrong side, is driven in by e²/2r, or by e/r before it slips off.
fn play_slack(all: Window, play: Play) -> i32 {
    let side = (0..2).map(|at| all.high[at] - all.low[at]).max();
    let depth = (f64::from(side.unwrap_or(0)) / 2.0 + 2.0) * f64::from(play);
    (2.0 * (2.0 * depth).sqrt().max(depth)) as i32
}
