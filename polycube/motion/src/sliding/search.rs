//! The breadth-first search for the fewest slides that split one part in two.
//!
//! A way out shows itself among the slides, as one that has no end. So the test for it, which
//! costs as much as listing the slides, is made only where it is known or likely to succeed.

use std::ops::ControlFlow::{self, Break, Continue};

use super::frame::Frame;
use super::team::Team;
use super::{Body, OPEN, PieceSet, Positions, Scout, Shapes, Slide, fast};
use crate::disassembly::Limit;

/// With this many slides from one position, loose pieces are multiplying the positions. Testing
/// those that wait for a way out can then save the whole next layer.
const CROWD: usize = 64;

#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub memory: usize,
    /// The most positions, after which the search ends as [`Limit::Effort`].
    pub positions: usize,
    pub threads: usize,
    pub should_stop: &'a dyn Fn() -> bool,
    /// Whether the search may end at these pieces, if they prove never to come apart.
    pub is_fatal: &'a dyn Fn(&[usize]) -> bool,
}

pub enum Ended<M> {
    /// The last of these moves takes its pieces away for good.
    Split(Vec<M>),
    /// These pieces never come apart: the whole part, or some of it that is fatal.
    Stuck(Vec<usize>),
}

/// A search, whatever the size of its sets.
pub trait Splitter: Send {
    /// Splits the two or more pieces `part` of `bodies`.
    fn split(
        &mut self,
        shapes: &Shapes,
        part: &[usize],
        bodies: &[Body],
        budget: Budget<'_>,
    ) -> Result<Ended<Slide<Vec<usize>>>, Limit>;

    /// Whether one straight pull frees nothing, or nothing but a single key piece.
    fn interlocks(&mut self, shapes: &Shapes, bodies: &[Body]) -> bool;
}

pub struct Search<S> {
    frame: Frame<S>,
    positions: Positions<Slide<S>>,
    here: Scout<S>,
    probe: Scout<S>,
    team: Team<S>,
    bodies: Vec<Body>,
    next: Vec<u64>,
}

enum End<S> {
    Exit(usize, Slide<S>),
    Stuck(S),
    Cut(Limit),
}

impl<S: PieceSet> Splitter for Search<S> {
    fn split(
        &mut self,
        shapes: &Shapes,
        part: &[usize],
        bodies: &[Body],
        budget: Budget<'_>,
    ) -> Result<Ended<Slide<Vec<usize>>>, Limit> {
        match self.run(shapes, S::of(part), bodies, budget) {
            End::Exit(position, exit) => {
                let slides = self.positions.path(position).into_iter().chain([exit]);
                Ok(Ended::Split(slides.map(Slide::listed).collect()))
            }
            End::Stuck(pieces) => Ok(Ended::Stuck(pieces.to_vec())),
            End::Cut(limit) => Err(limit),
        }
    }

    fn interlocks(&mut self, shapes: &Shapes, bodies: &[Body]) -> bool {
        let all = S::of(&Vec::from_iter(0..bodies.len()));
        self.here.visit(shapes, all, bodies);
        self.here.frees_only_a_key()
    }
}

impl<S: PieceSet> Search<S> {
    pub fn new(shapes: &Shapes) -> Self {
        Self {
            frame: Frame::default(),
            positions: Positions::default(),
            here: Scout::new(shapes),
            probe: Scout::new(shapes),
            team: Team::default(),
            bodies: Vec::new(),
            next: Vec::new(),
        }
    }

    fn run(&mut self, shapes: &Shapes, part: S, bodies: &[Body], budget: Budget<'_>) -> End<S> {
        if (budget.should_stop)() {
            return End::Cut(Limit::Stopped);
        }
        self.here.visit(shapes, part, bodies);
        if let Some(exit) = self.here.way_out() {
            return End::Exit(0, exit);
        }
        self.frame.reset(shapes, part, bodies);
        self.positions.restart(self.frame.start.len());
        (self.positions).insert(&self.frame.start, 0, Slide::default());
        self.next.clone_from(&self.frame.start);
        self.bodies.clear();
        self.bodies.extend_from_slice(bodies);
        let capacity = self.positions.capacity(budget.memory);
        let (mut current, mut tested) = (0, 1);
        loop {
            let flow = fast(
                #[inline(always)]
                || self.expand(shapes, current, &mut tested, capacity, budget),
            );
            if let Break(end) = flow {
                return end;
            }
            current += 1;
            if current == self.positions.len() {
                return End::Stuck(part);
            } else if current == 1
                && let Some(rigid) = self.here.rigid_subset()
                && (budget.is_fatal)(&rigid.to_vec())
            {
                return End::Stuck(rigid);
            } else if self.positions.len() > budget.positions {
                return End::Cut(Limit::Effort);
            } else if current % 64 == 0 && (budget.should_stop)() {
                return End::Cut(Limit::Stopped);
            }
            if budget.threads > 1 {
                let (frame, positions) = (&self.frame, &mut self.positions);
                let room = (budget.threads, capacity);
                let done = (self.team).expand(shapes, frame, bodies, positions, current, room);
                if done > 0 && (budget.should_stop)() {
                    return End::Cut(Limit::Stopped);
                }
                current += done;
            }
            (self.frame).place(self.positions.get(current), &mut self.bodies);
            self.here.visit(shapes, part, &self.bodies);
        }
    }

    /// Adds the positions next to `current`, where the scout stands. None before `tested`, or
    /// before `current`, has a way out.
    #[inline(always)]
    fn expand(
        &mut self,
        shapes: &Shapes,
        current: usize,
        tested: &mut usize,
        capacity: usize,
        budget: Budget<'_>,
    ) -> ControlFlow<End<S>> {
        let Self {
            frame,
            positions,
            here,
            probe,
            bodies,
            next,
            ..
        } = self;
        let mut slides = 0;
        // Sliding the same pieces on or back gives only what the parent gave.
        let flow = here.each_slide(
            positions.arrival(current).1,
            #[inline(always)]
            |set, axis, room| {
                if room == OPEN {
                    return Break(None);
                }
                for (word, &from) in next.iter_mut().zip(positions.get(current)) {
                    *word = from;
                }
                // A position whose turn is past has already given all the others on this line.
                frame.slide(next, (set, axis, room), |position, slide| {
                    positions.insert(position, current, slide) >= current
                });
                slides += 1;
                let is_full = positions.len() > capacity;
                if is_full || slides % CROWD == 0 {
                    for position in current.max(*tested)..positions.len() {
                        frame.place(positions.get(position), bodies);
                        probe.visit(shapes, frame.part, bodies);
                        if let Some(exit) = probe.way_out() {
                            return Break(Some(End::Exit(position, exit)));
                        } else if position % 64 == 0 && (budget.should_stop)() {
                            return Break(Some(End::Cut(Limit::Stopped)));
                        }
                    }
                    *tested = positions.len();
                    if is_full {
                        return Break(Some(End::Cut(Limit::Memory)));
                    } else if positions.len() > budget.positions {
                        return Break(Some(End::Cut(Limit::Effort)));
                    } else if (budget.should_stop)() {
                        return Break(Some(End::Cut(Limit::Stopped)));
                    }
                }
                Continue(())
            },
        );
        flow.map_break(|end| {
            end.unwrap_or_else(|| End::Exit(current, here.way_out().expect("a slide has no end")))
        })
    }
}
