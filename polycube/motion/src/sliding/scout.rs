//! Goes from position to position, and says what can move in each.
//!
//! Positions that follow each other differ in a few pieces, and so do assemblies. Only the gaps
//! between pieces that have moved differently since the last look are measured again.

use std::ops::ControlFlow;

use super::contacts::Contacts;
use super::gaps::BUNDLE;
use super::{Body, PieceSet, Shapes, fast};

/// Some pieces go up an axis by so many steps, or down it if that is negative.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slide<S> {
    pub pieces: S,
    pub axis: u8,
    pub steps: i32,
}

impl<S: PieceSet> Slide<S> {
    /// The same with its pieces in a list.
    pub fn listed(self) -> Slide<Vec<usize>> {
        Slide {
            pieces: self.pieces.to_vec(),
            axis: self.axis,
            steps: self.steps,
        }
    }
}

pub struct Scout<S> {
    bundles: Vec<Contacts<S>>,
    /// The pieces last looked at, and where they were.
    part: S,
    bodies: Vec<Body>,
    /// The pieces that have moved alike, and by how much.
    convoys: Vec<(i64, S)>,
}

impl<S: PieceSet> Scout<S> {
    pub fn new(shapes: &Shapes) -> Self {
        let bundles = 0..shapes.axes().div_ceil(BUNDLE);
        Self {
            bundles: Vec::from_iter(bundles.map(|bundle| Contacts::new(bundle, shapes.axes()))),
            part: S::EMPTY,
            bodies: Vec::new(),
            convoys: Vec::new(),
        }
    }

    /// Looks at the pieces `part` of `bodies`.
    #[inline(never)]
    pub fn visit(&mut self, shapes: &Shapes, part: S, bodies: &[Body]) {
        if bodies.len() > self.bodies.len() {
            (self.part, self.bodies) = (S::EMPTY, bodies.to_vec());
            for contacts in &mut self.bundles {
                contacts.resize(bodies.len());
            }
        }
        self.convoys.clear();
        for piece in part.iter() {
            let (old, new) = (self.bodies[piece], bodies[piece]);
            self.bodies[piece] = new;
            let shift = match self.part.contains(piece) && old.shape == new.shape {
                true => new.place - old.place,
                false => i64::MIN + piece as i64,
            };
            match self.convoys.iter_mut().find(|convoy| convoy.0 == shift) {
                Some((_, convoy)) => *convoy = *convoy | S::single(piece),
                None => self.convoys.push((shift, S::single(piece))),
            }
        }
        self.part = part;
        for contacts in &mut self.bundles {
            fast(
                #[inline(always)]
                || {
                    let mut earlier = self.convoys[0].1;
                    for &(_, convoy) in &self.convoys[1..] {
                        contacts.measure(shapes, bodies, convoy, earlier);
                        earlier = earlier | convoy;
                    }
                },
            );
        }
    }

    /// A subset that comes away for good: a single piece if possible, then by direction and piece.
    pub fn way_out(&mut self) -> Option<Slide<S>> {
        let part = self.part;
        self.free_piece()
            .or_else(|| (self.bundles.iter_mut()).find_map(|contacts| contacts.free_subset(part)))
    }

    pub fn free_piece(&self) -> Option<Slide<S>> {
        (self.bundles.iter()).find_map(|contacts| contacts.free_piece(self.part))
    }

    /// Whether every way out, if there is one, frees the same single piece.
    pub fn frees_only_a_key(&mut self) -> bool {
        let key = self.free_piece().map_or(S::EMPTY, |exit| exit.pieces);
        (self.bundles.iter_mut()).all(|contacts| contacts.frees_only(self.part, key))
    }

    /// Two or more pieces among which nothing could move even if all the others were gone.
    pub fn rigid_subset(&mut self) -> Option<S> {
        let mut open = vec![self.part];
        while let Some(set) = open.pop() {
            (self.bundles.iter_mut()).for_each(|contacts| contacts.push_within(set));
            let mut unseen = set;
            while let Some(piece) = unseen.first() {
                let bundles = self.bundles.iter();
                let bound = bundles.fold(set, |bound, contacts| bound & contacts.bound_to(piece));
                if bound == set {
                    return Some(set);
                } else if bound != S::single(piece) {
                    open.push(bound);
                }
                unseen = unseen & !bound;
            }
        }
        None
    }

    /// Visits every subset that can slide up an axis, with the most steps that it can go, or
    /// [`OPEN`](super::OPEN). The subset and axis of `except` are left out.
    #[inline(always)]
    pub fn each_slide<B>(
        &mut self,
        except: Slide<S>,
        mut visit: impl FnMut(S, usize, u16) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for contacts in &mut self.bundles {
            contacts.each_slide(self.part, except, &mut visit)?;
        }
        ControlFlow::Continue(())
    }
}
