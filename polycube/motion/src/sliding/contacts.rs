//! The gaps between all the pieces in one position, on one bundle of axes, and the moves that
//! follow from them.
//!
//! With arrows to the pieces that a piece touches, the closed subsets are those that can slide.
//! With arrows to the pieces anywhere ahead of it, they are those that come away for good.

use std::array;
use std::ops::ControlFlow;

use super::arrows::{Arrows, Row};
use super::gaps::{BUNDLE, Gaps, LANES};
use super::{Body, OPEN, PieceSet, Shapes, Slide};

pub(super) struct Contacts<S> {
    /// The first axis of the bundle, and how many it has.
    first: usize,
    axes: usize,
    known: Gaps,
    /// The gaps from piece `a` to piece `b`, at `a * touching.len() + b`.
    gaps: Vec<[u16; LANES]>,
    touching: Vec<Row<S>>,
    /// The pieces that are one step ahead.
    next_to: Vec<Row<S>>,
    ahead: Vec<Row<S>>,
    arrows: Arrows<S>,
}

impl<S: PieceSet> Contacts<S> {
    pub fn new(bundle: usize, axes: usize) -> Self {
        Self {
            first: BUNDLE * bundle,
            axes: BUNDLE.min(axes - BUNDLE * bundle),
            known: Gaps::new(bundle),
            gaps: Vec::new(),
            touching: Vec::new(),
            next_to: Vec::new(),
            ahead: Vec::new(),
            arrows: Arrows::new(),
        }
    }

    /// Forgets the position, and makes room for `count` pieces.
    pub fn resize(&mut self, count: usize) {
        self.gaps = vec![[OPEN; LANES]; count * count];
        self.touching = Vec::from_iter((0..count).map(|piece| [S::single(piece); LANES]));
        (self.next_to, self.ahead) = (self.touching.clone(), self.touching.clone());
    }

    /// Measures from each of the pieces `some` to each of the `others`.
    #[inline(always)]
    pub fn measure(&mut self, shapes: &Shapes, bodies: &[Body], some: S, others: S) {
        let (table, count) = (&mut self.gaps[..], self.touching.len());
        let (touching, next_to) = (&mut self.touching[..], &mut self.next_to[..count]);
        let with = |row: Row<S>, piece: usize, gaps: [u16; LANES], gap: u16| -> Row<S> {
            let bit = S::single(piece);
            array::from_fn(|lane| row[lane] & !bit | bit.when(gaps[lane] == gap))
        };
        for a in some.iter() {
            let (mut touches, mut is_next_to) = (touching[a], next_to[a]);
            for b in others.iter() {
                let forth = self.known.between(shapes, bodies[a], bodies[b]);
                let back: [u16; LANES] = array::from_fn(|lane| forth[lane ^ 1]);
                (table[a * count + b], table[b * count + a]) = (forth, back);
                (touches, is_next_to) = (with(touches, b, forth, 0), with(is_next_to, b, forth, 1));
                touching[b] = with(touching[b], a, back, 0);
                next_to[b] = with(next_to[b], a, back, 1);
            }
            (touching[a], next_to[a]) = (touches, is_next_to);
        }
    }

    /// The first piece that nothing is ahead of, by direction and then by piece.
    pub fn free_piece(&self, part: S) -> Option<Slide<S>> {
        let mut free = [S::EMPTY; LANES];
        for piece in part.iter() {
            let least = self.least_gaps(piece, part);
            free = array::from_fn(|lane| free[lane] | S::single(piece).when(least[lane] == OPEN));
        }
        (0..2 * self.axes).find_map(|lane| Some(self.exit(S::single(free[lane].first()?), lane)))
    }

    /// The first subset that nothing is ahead of, by direction and then by piece.
    pub fn free_subset(&mut self, part: S) -> Option<Slide<S>> {
        self.look_ahead(part);
        let mut lanes = (0..2 * self.axes).filter(|lane| self.arrows.is_loose(lane / 2));
        lanes.find_map(|lane| Some(self.exit(self.arrows.small_push(lane)?, lane)))
    }

    /// Whether every subset that comes away for good is `key`, or all but it.
    pub fn frees_only(&mut self, part: S, key: S) -> bool {
        let only_the_key = |set| match set == key || set == part & !key {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        self.look_ahead(part);
        (0..self.axes).all(|axis| self.arrows.each_closed(axis, only_the_key).is_continue())
    }

    fn exit(&self, pieces: S, lane: usize) -> Slide<S> {
        Slide {
            pieces,
            axis: (self.first + lane / 2) as u8,
            steps: 1 - 2 * (lane as i32 % 2),
        }
    }

    fn look_ahead(&mut self, part: S) {
        let count = self.touching.len();
        for piece in part.iter() {
            let mut row = [S::single(piece); LANES];
            for other in part.iter() {
                let gaps = self.gaps[piece * count + other];
                row = array::from_fn(|lane| row[lane] | S::single(other).when(gaps[lane] != OPEN));
            }
            self.ahead[piece] = row;
        }
        self.arrows.close(part, &self.ahead);
    }

    #[inline(always)]
    fn least_gaps(&self, piece: usize, others: S) -> [u16; LANES] {
        let row = &self.gaps[piece * self.touching.len()..];
        others.iter().fold([OPEN; LANES], |least, other| {
            array::from_fn(|lane| least[lane].min(row[other][lane]))
        })
    }

    /// Finds what pushes what within `part`, for [`Self::bound_to`].
    pub fn push_within(&mut self, part: S) {
        self.arrows.close(part, &self.touching);
    }

    pub fn bound_to(&self, piece: usize) -> S {
        self.arrows.bound_to(piece, self.axes)
    }

    /// Visits every subset that can slide up an axis, with the most steps that it can go, or
    /// [`OPEN`]. The slide `except` and its opposite are left out.
    #[inline(always)]
    pub fn each_slide<B>(
        &mut self,
        part: S,
        except: Slide<S>,
        visit: &mut impl FnMut(S, usize, u16) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.push_within(part);
        let (count, first, gaps) = (self.touching.len(), self.first, &self.gaps);
        let next_to = &self.next_to;
        for axis in 0..self.axes {
            if !self.arrows.is_loose(axis) {
                continue;
            }
            let is_same_axis = first + axis == usize::from(except.axis);
            self.arrows.each_closed(
                axis,
                #[inline(always)]
                |set| {
                    let rest = part & !set;
                    if is_same_axis && (set == except.pieces || rest == except.pieces) {
                        return ControlFlow::Continue(());
                    }
                    // Nearly always some piece has just one step of room, which one test shows.
                    let lane = 2 * axis % LANES;
                    let near = set
                        .iter()
                        .fold(S::EMPTY, |near, piece| near | next_to[piece][lane]);
                    let pairs = set
                        .iter()
                        .flat_map(|a| rest.iter().map(move |b| a * count + b));
                    let room = match near & rest == S::EMPTY {
                        true => pairs.fold(OPEN, |room, pair| room.min(gaps[pair][lane])),
                        false => 1,
                    };
                    visit(set, first + axis, room)
                },
            )?;
        }
        ControlFlow::Continue(())
    }
}
