//! Whether a turn is free, with memory.
//!
//! A group turns freely exactly when each of its pieces does against each of the others, and the
//! same two pieces meet alike in many positions. A shift must suit all the pairs at once.

use std::array;

use hashbrown::HashMap;
use itertools::iproduct;

use super::detour::{self, Obstacles};
use super::outline::{Figure, Outline};
use super::sweep::{Pose, Sweep};
use super::{Quarter, plane};
use crate::disassembly::Play;
use crate::sliding::{Body, PieceSet, Shapes};

/// Past this many known answers, all are forgotten.
const KNOWN: usize = 1 << 19;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Passage {
    Free,
    /// Not as it is, but perhaps with a shift.
    Tight,
    Blocked,
}

/// A turning and a standing piece, seen from the corner of the first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    shapes: [u32; 2],
    shift: i64,
    turn: Quarter,
    play: Play,
}

#[derive(Default)]
pub(super) struct Judge {
    outlines: HashMap<(u32, u8), Outline>,
    passages: HashMap<Pair, Passage>,
    /// Whether a shift lets these pairs through together.
    detours: HashMap<Vec<Pair>, bool>,
    /// A shape after a turn about an axis, forwards or backwards.
    turned: HashMap<(u32, u8, i8), u32>,
}

/// The pieces that turn, and those that stand still.
pub(super) type Sides = (u32, u32);

fn pairs(bodies: &[Body], sides: Sides, turn: Quarter, play: Play) -> impl Iterator<Item = Pair> {
    sides.0.iter().flat_map(move |a| {
        let (own, turn) = (bodies[a], turn.from(bodies[a].corner()));
        sides.1.iter().map(move |b| Pair {
            shapes: [own.shape, bodies[b].shape],
            shift: bodies[b].place - own.place,
            turn,
            play,
        })
    })
}

impl Judge {
    /// What each two pieces say alone.
    pub fn passage(
        &mut self,
        shapes: &Shapes,
        bodies: &[Body],
        (sides, turn): (Sides, Quarter),
        play: Play,
    ) -> Passage {
        if self.passages.len() > KNOWN {
            self.passages.clear();
        }
        let mut worst = Passage::Free;
        for pair in pairs(bodies, sides, turn, play) {
            let known = self.passages.get(&pair).copied();
            worst = worst.max(known.unwrap_or_else(|| {
                let passage = self.test(shapes, pair);
                *self.passages.entry(pair).or_insert(passage)
            }));
            if worst == Passage::Blocked {
                break;
            }
        }
        worst
    }

    fn test(&mut self, shapes: &Shapes, pair: Pair) -> Passage {
        let ([a, b], shift) = (pair.shapes, Body::unpack(pair.shift));
        let ends_in_it = shapes.cells(a).iter().any(|&cell| {
            let end = pair.turn.apply(cell);
            let within = array::from_fn(|axis| end[axis] - shift[axis]);
            shapes.cells(b).binary_search(&within).is_ok()
        });
        if ends_in_it {
            return Passage::Blocked;
        }
        let figures = self.figures(shapes, &[pair]);
        if Sweep::new(&figures, 0.0).is_free(Pose::START, Pose::END) {
            Passage::Free
        } else if Obstacles::new(&figures).leave_room() {
            Passage::Tight
        } else {
            Passage::Blocked
        }
    }

    fn figures(&mut self, shapes: &Shapes, pairs: &[Pair]) -> Vec<(Figure<'_>, Figure<'_>)> {
        for (pair, side) in iproduct!(pairs, 0..2) {
            let (shape, axis) = (pair.shapes[side], pair.turn.axis);
            (self.outlines.entry((shape, axis)))
                .or_insert_with(|| Outline::new(shapes.cells(shape), axis));
        }
        let figure = |pair: &Pair, side: usize, corner| {
            let outline = &self.outlines[&(pair.shapes[side], pair.turn.axis)];
            Figure::new(outline, corner, pair.turn, pair.play)
        };
        let both = |pair| {
            (
                figure(pair, 0, [0; 3]),
                figure(pair, 1, Body::unpack(pair.shift)),
            )
        };
        pairs.iter().map(both).collect()
    }

    /// Whether a shift lets a tight turn through.
    pub fn has_detour(
        &mut self,
        shapes: &Shapes,
        bodies: &[Body],
        (sides, turn): (Sides, Quarter),
        play: Play,
    ) -> bool {
        let all = Vec::from_iter(pairs(bodies, sides, turn, play));
        if let Some(&known) = self.detours.get(&all) {
            return known;
        } else if self.detours.len() * all.len() > KNOWN {
            self.detours.clear();
        }
        let found = detour::find(&self.figures(shapes, &all)).is_some();
        *self.detours.entry(all).or_insert(found)
    }

    /// For a turn that was found with `play`: the least play that it needs, and its shifts then.
    /// One that needs no shift is given none.
    pub fn tighten(
        &mut self,
        shapes: &Shapes,
        bodies: &[Body],
        (sides, turn): (Sides, Quarter),
        play: Play,
    ) -> (Play, Vec<(u8, [f64; 3])>) {
        let is_plain = self.passage(shapes, bodies, (sides, turn), play) == Passage::Free;
        let mut way = |play| {
            let all = Vec::from_iter(pairs(bodies, sides, turn, Play(play)));
            let figures = self.figures(shapes, &all);
            match is_plain {
                true => (Sweep::new(&figures, 0.0).is_free(Pose::START, Pose::END)).then(Vec::new),
                false => detour::find(&figures),
            }
        };
        let (mut low, mut least) = (0, play.0);
        let mut poses = way(least).expect("the turn was found with this play");
        while low < least {
            let middle = low.midpoint(least);
            match way(middle) {
                Some(tighter) => (least, poses) = (middle, tighter),
                None => low = middle + 1,
            }
        }
        let in_space = |pose: Pose| {
            let ([u, v], mut shift) = (plane(turn.axis), [0.0; 3]);
            (shift[u], shift[v]) = (pose.shift[0], pose.shift[1] * f64::from(turn.sense) + 0.0);
            (pose.degrees, shift)
        };
        (Play(least), poses.into_iter().map(in_space).collect())
    }

    /// A body after a turn, unless the shapes have no room for it.
    pub fn turned(&mut self, shapes: &mut Shapes, body: Body, turn: Quarter) -> Option<Body> {
        let (corner, size) = (body.corner(), shapes.size(body.shape));
        let far = turn.apply(array::from_fn(|axis| corner[axis] + size[axis] - 1));
        let near = turn.apply(corner);
        let place = Body::pack(array::from_fn(|axis| near[axis].min(far[axis])));
        let key = (body.shape, turn.axis, turn.sense);
        if let Some(&shape) = self.turned.get(&key) {
            return Some(Body { place, shape });
        }
        let cells = shapes.cells(body.shape).iter();
        let cells = Vec::from_iter(cells.map(|&cell| turn.apply(cell)));
        let shape = *self.turned.entry(key).or_insert(shapes.body(&cells)?.shape);
        Some(Body { place, shape })
    }
}
