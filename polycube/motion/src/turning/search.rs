//! The search with turns. It goes in rounds: all positions that take no turn, then all that take
//! one, and so on. Within a round it is breadth first, and joined at each depth by the turns from
//! that depth of the round before.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use super::judge::{Judge, Passage};
use super::pivots::{Candidate, Pivots};
use super::{Quarter, plane};
use crate::disassembly::{Axis, Limit, MAX_TURNING, Motion, Move, Play, Turn, Waypoint};
use crate::sliding::{Body, Budget, Ended, PieceSet, Positions, Scout, Shapes, Slide};

/// The most tight turns that wait for their test.
const WAITING: usize = 1 << 16;

/// A move of a split.
pub enum Step {
    Slide(Slide<Vec<usize>>),
    Turn(Swing),
}

/// A turn that was found, seen from the corner of the piece that stood still.
pub struct Swing {
    pieces: u32,
    turn: Quarter,
    anchor: usize,
    play: Play,
}

#[derive(Clone, Copy, Default)]
enum Arrival {
    #[default]
    Start,
    Slide(Slide<u32>),
    Turn(u32, Quarter),
}

pub struct Turner {
    scout: Scout<u32>,
    pivots: Pivots,
    judge: Judge,
    /// The shape and the place of each piece but the anchor.
    positions: Positions<Arrival>,
}

/// One search.
struct Run<'a> {
    shapes: &'a mut Shapes,
    part: u32,
    /// The piece that stands still.
    anchor: usize,
    /// The position at hand, and one next to it.
    bodies: Vec<Body>,
    next: Vec<u64>,
    play: Play,
    budget: Budget<'a>,
}

/// The end of a search: a position with its way out, or a limit.
type Flow = ControlFlow<Result<(usize, Slide<u32>), Limit>>;

impl Run<'_> {
    fn movers(&self) -> u32 {
        self.part & !u32::single(self.anchor)
    }

    fn go_to(&mut self, position: &[u64]) {
        for (piece, &[shape, place]) in self.movers().iter().zip(position.as_chunks().0) {
            (self.bodies[piece].shape, self.bodies[piece].place) = (shape as u32, place as i64);
        }
    }

    /// Sets `next` to the position at hand, with some pieces changed.
    fn change(
        &mut self,
        pieces: u32,
        mut change: impl FnMut(&mut Shapes, Body) -> Option<Body>,
    ) -> Flow {
        self.next.clear();
        for piece in self.movers().iter() {
            let body = self.bodies[piece];
            let changed = pieces.contains(piece).then(|| change(self.shapes, body));
            let Some(body) = changed.unwrap_or(Some(body)) else {
                return Break(Err(Limit::Size));
            };
            self.next.extend([body.shape.into(), body.place as u64]);
        }
        Continue(())
    }

    fn go_on(&self, positions: &Positions<Arrival>) -> Flow {
        if positions.len() > positions.capacity(self.budget.memory) {
            Break(Err(Limit::Memory))
        } else if positions.len() > self.budget.positions {
            Break(Err(Limit::Effort))
        } else if (self.budget.should_stop)() {
            Break(Err(Limit::Stopped))
        } else {
            Continue(())
        }
    }
}

impl Turner {
    pub fn new(shapes: &Shapes) -> Self {
        Self {
            scout: Scout::new(shapes),
            pivots: Pivots::default(),
            judge: Judge::default(),
            positions: Positions::default(),
        }
    }

    /// Splits the pieces `part` of `bodies`. Of two sides, the one with `anchor` does not turn.
    pub fn split(
        &mut self,
        shapes: &mut Shapes,
        (part, anchor): (&[usize], usize),
        bodies: &[Body],
        play: Play,
        budget: Budget<'_>,
    ) -> Result<Ended<Step>, Limit> {
        if bodies.len() > MAX_TURNING {
            return Err(Limit::Size);
        }
        let mut run = Run {
            shapes,
            part: u32::of(part),
            anchor,
            bodies: bodies.to_vec(),
            next: Vec::new(),
            play,
            budget,
        };
        let Break(end) = self.search(&mut run) else {
            return Ok(Ended::Stuck(part.to_vec()));
        };
        let (position, exit) = end?;
        let arrivals = self.positions.path(position).into_iter();
        let steps = (arrivals.chain([Arrival::Slide(exit)])).filter_map(|arrival| match arrival {
            Arrival::Start => None,
            Arrival::Slide(slide) => Some(Step::Slide(slide.listed())),
            Arrival::Turn(pieces, turn) => Some(Step::Turn(Swing {
                pieces,
                turn: turn.from(bodies[anchor].corner()),
                anchor,
                play,
            })),
        });
        Ok(Ended::Split(steps.collect()))
    }

    /// Makes a turn of a split, with the least play that it needs.
    pub fn make(
        &mut self,
        shapes: &mut Shapes,
        part: &[usize],
        bodies: &mut [Body],
        swing: Swing,
    ) -> Move {
        let turn = (swing.turn).from(bodies[swing.anchor].corner().map(|along| -along));
        let sides = (swing.pieces, u32::of(part) & !swing.pieces);
        let (play, path) = (self.judge).tighten(shapes, bodies, (sides, turn), swing.play);
        let pieces = swing.pieces.to_vec();
        let mut pivot = bodies[pieces[0]].corner().map(f64::from);
        for (axis, halves) in plane(turn.axis).into_iter().zip(turn.pivot) {
            pivot[axis] = f64::from(halves) / 2.0;
        }
        for &piece in &pieces {
            let turned = self.judge.turned(shapes, bodies[piece], turn);
            bodies[piece] = turned.expect("the search has met this shape");
        }
        let turn = Box::new(Turn {
            axis: Axis::ALL[usize::from(turn.axis)],
            quarters: turn.sense,
            pivot,
            play,
            path: Vec::from_iter(
                (path.into_iter()).map(|(degrees, shift)| Waypoint { degrees, shift }),
            ),
        });
        let motion = Motion::Turn { turn };
        Move { pieces, motion }
    }

    fn search(&mut self, run: &mut Run<'_>) -> Flow {
        run.change(0, |_, body| Some(body))?;
        self.positions.restart(run.next.len());
        self.positions.insert(&run.next, 0, Arrival::Start);
        // The positions of the round before and of this one, by their number of moves.
        let (mut before, mut round): (Vec<Range<usize>>, _) = (Vec::new(), Vec::new());
        let mut layer = 0..1;
        loop {
            while !layer.is_empty() || round.len() < before.len() {
                let start = self.positions.len();
                layer.clone().try_for_each(|from| self.slide(run, from))?;
                self.turn(run, before.get(round.len()).cloned().unwrap_or_default())?;
                round.push(layer);
                layer = start..self.positions.len();
            }
            if round.iter().all(Range::is_empty) {
                return Continue(());
            }
            before = std::mem::take(&mut round);
        }
    }

    fn slide(&mut self, run: &mut Run<'_>, from: usize) -> Flow {
        let positions = &mut self.positions;
        run.go_to(positions.get(from));
        self.scout.visit(run.shapes, run.part, &run.bodies);
        if let Some(exit) = self.scout.way_out() {
            return Break(Ok((from, exit)));
        }
        let except = match positions.arrival(from).1 {
            Arrival::Slide(slide) => slide,
            _ => Slide::default(),
        };
        self.scout.each_slide(except, |set, axis, room| {
            let (pieces, sign) = match set.contains(run.anchor) {
                true => (run.part & !set, -1),
                false => (set, 1),
            };
            for steps in (1..=room.into()).map(|steps: i32| sign * steps) {
                let shift = Body::pack(run.shapes.step(axis)) * i64::from(steps);
                run.change(pieces, |_, body| {
                    let place = body.place + shift;
                    Some(Body { place, ..body })
                })?;
                let axis = axis as u8;
                positions.insert(
                    &run.next,
                    from,
                    Arrival::Slide(Slide {
                        pieces,
                        axis,
                        steps,
                    }),
                );
            }
            run.go_on(positions)
        })
    }

    /// Adds the turns from some positions. Those with a shift come last, so that they are not
    /// even tried where a plain one leads to the same position.
    fn turn(&mut self, run: &mut Run<'_>, layer: Range<usize>) -> Flow {
        let (mut free, mut tight) = (Vec::new(), Vec::new());
        for from in layer.clone() {
            run.go_to(self.positions.get(from));
            let (shapes, bodies, play) = (&*run.shapes, &run.bodies[..], run.play);
            let sort = |candidate: Candidate| {
                let Candidate { pieces, turn } = candidate;
                let sides = (pieces, run.part & !pieces);
                match self.judge.passage(shapes, bodies, (sides, turn), play) {
                    Passage::Free => free.push((pieces, turn)),
                    Passage::Tight => tight.push((from, pieces, turn)),
                    Passage::Blocked => {}
                }
                !(run.budget.should_stop)()
            };
            (self.pivots).each(shapes, (run.part, run.anchor), bodies, play, sort);
            for (pieces, turn) in free.drain(..) {
                run.change(pieces, |shapes, body| self.judge.turned(shapes, body, turn))?;
                (self.positions).insert(&run.next, from, Arrival::Turn(pieces, turn));
            }
            run.go_on(&self.positions)?;
            if from + 1 < layer.end && tight.len() < WAITING {
                continue;
            }
            for (from, pieces, turn) in tight.drain(..) {
                run.go_to(self.positions.get(from));
                run.change(pieces, |shapes, body| self.judge.turned(shapes, body, turn))?;
                let sides = (pieces, run.part & !pieces);
                if self.positions.find(&run.next).is_none()
                    && (self.judge).has_detour(run.shapes, &run.bodies, (sides, turn), play)
                {
                    (self.positions).insert(&run.next, from, Arrival::Turn(pieces, turn));
                }
                run.go_on(&self.positions)?;
            }
        }
        Continue(())
    }
}
