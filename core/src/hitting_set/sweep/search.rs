//! The depth-first search through the layers. It keeps its own stack, so it can pause, and can
//! go on after a solution.
//!
//! It always leaves an element before it takes it, and nogoods cut only branches that fail. So
//! the solutions and their order do not depend on what has been learned, or by which thread.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};

use super::{
    bits::{self, Row},
    frame::{Frame, Phase},
    layers::Layer,
    leaf::Query,
    nogoods::Nogoods,
    trace::Trace,
};
use crate::search::Runner;

/// What searches share.
#[derive(Default)]
pub struct Shared {
    pub layers: Vec<Layer>,
    /// The dolls: `least[r]` is the least cost of the sets that lie wholly in `0..r`.
    pub least: Vec<u32>,
    /// The path of the last doll's solution.
    pub witness: Vec<Waypoint>,
    pub nogoods: Nogoods,
    pub memory: usize,
    /// The vector instructions to use, if not the best that the machine has.
    pub simd: Option<Level>,
}

/// A state that is known to have a solution.
#[derive(Clone)]
pub struct Waypoint {
    pub state: Vec<Row>,
    pub budget: u32,
    pub takes: bool,
}

/// How many threads are in each node, by the hash of its path. It only spreads them out, so a
/// collision does no harm.
pub struct Occupancy(Vec<AtomicU8>);

impl Occupancy {
    pub fn new() -> Self {
        Self((0..=u16::MAX).map(|_| AtomicU8::new(0)).collect())
    }

    fn at(&self, path: u64) -> &AtomicU8 {
        &self.0[(path >> 48) as usize]
    }
}

/// A thread's part in a search.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    Alone,
    /// The thread whose answer counts.
    Leader(&'a Occupancy),
    /// A thread that goes where others are not, to leave nogoods for them.
    Helper(&'a Occupancy),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// The frames above this layer lead to the witness's waypoint in it.
    Solved(usize),
    Exhausted,
    Paused,
}

#[derive(Default)]
pub struct Search {
    pub frames: Vec<Frame>,
    pub work: u64,
    pub trace: Option<Box<Trace>>,
    root: usize,
    at: usize,
    /// Whether the frame at `at` is new, or has its answer.
    entering: bool,
    query: Query,
}

impl Search {
    /// Asks whether `budget` is enough for the sets of the last layer's doll.
    pub fn start(&mut self, shared: &Shared, budget: u32) {
        self.frames
            .extend(shared.layers[self.frames.len()..].iter().map(Frame::new));
        self.root = self.frames.len() - 1;
        (self.at, self.entering) = (self.root, true);
        let root = &mut self.frames[self.root];
        root.state.clear();
        (root.budget, root.path) = (budget, 0);
    }

    /// Searches until there is a verdict or the work reaches `until`.
    pub fn run(&mut self, shared: &Shared, role: Role<'_>, until: u64, runner: &Runner) -> Verdict {
        dispatch!(shared.simd.unwrap_or_else(crate::simd::level), _simd => self.steps(shared, role, until, runner))
    }

    #[inline(always)]
    fn steps(&mut self, shared: &Shared, role: Role<'_>, until: u64, runner: &Runner) -> Verdict {
        loop {
            let branch = if self.entering {
                if self.work >= until || runner.should_stop() {
                    return Verdict::Paused;
                }
                let frame = &mut self.frames[self.at];
                frame.solved = shared.witness.get(self.at).is_some_and(|known| {
                    frame.budget >= known.budget && bits::is_subset(&frame.state.bits, &known.state)
                });
                if frame.solved {
                    self.entering = false;
                    return Verdict::Solved(self.at);
                }
                self.enter(shared, role)
            } else if self.at == self.root {
                return Verdict::Exhausted;
            } else {
                self.at += 1;
                self.resume(shared, role)
            };
            // A closure here might not be inlined, and would then lose the vector instructions.
            self.entering = match branch {
                Some(phase) => self.descend(phase, shared),
                None => false,
            };
        }
    }

    /// Answers a new frame from a nogood, or gives its first branch.
    #[inline(always)]
    fn enter(&mut self, shared: &Shared, role: Role<'_>) -> Option<Phase> {
        let (frame, layer) = (&mut self.frames[self.at], &shared.layers[self.at]);
        if layer.learns {
            let known = shared.nogoods.recall(self.at, frame, &mut self.query);
            self.work += std::mem::take(&mut self.query.work);
            if known {
                return None;
            }
        }
        frame.reason.clear();
        frame.bound = u32::MAX;
        let others = match role {
            Role::Alone => 0,
            Role::Leader(occupancy) | Role::Helper(occupancy) => {
                occupancy.at(frame.path).fetch_add(1, Relaxed)
            }
        };
        Some(match (frame.last_chance(layer), role) {
            (Some(tail), _) => {
                frame.reason.add(tail);
                Phase::Taking
            }
            (None, Role::Helper(_)) if others % 2 == 1 => Phase::LookingAhead,
            (None, _) => Phase::Leaving,
        })
    }

    /// Moves to a child, and says whether it is worth entering: the doll may answer it.
    #[inline(always)]
    fn descend(&mut self, phase: Phase, shared: &Shared) -> bool {
        self.at -= 1;
        let [child, frame] = &mut self.frames[self.at..=self.at + 1] else {
            unreachable!()
        };
        frame.phase = phase;
        let taken = phase != Phase::Leaving;
        let least = shared.least[self.at];
        let spent = u32::from(taken) * shared.layers[self.at + 1].cost;
        if frame.budget < least + spent {
            child.reason.set_list(&[]);
            (child.bound, child.solved) = (least, false);
            return false;
        }
        child.budget = frame.budget - spent;
        child.path = (frame.path.rotate_left(17) ^ (1 + u64::from(taken)))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        child.follow(
            frame,
            taken,
            &shared.layers[self.at + 1],
            &shared.layers[self.at],
        );
        self.work += 40 + (8 * frame.state.list().len() * frame.state.bits.len()) as u64;
        true
    }

    /// Takes in a child's answer, and gives the next branch if one is needed.
    #[inline(always)]
    fn resume(&mut self, shared: &Shared, role: Role<'_>) -> Option<Phase> {
        let [child, frame] = &mut self.frames[self.at - 1..=self.at] else {
            unreachable!()
        };
        let (layer, next) = (&shared.layers[self.at], &shared.layers[self.at - 1]);
        frame.solved |= child.solved;
        self.work += (6 * child.reason.list().len()) as u64;
        match frame.phase {
            Phase::LookingAhead => return Some(Phase::Leaving),
            Phase::Leaving if frame.solved => return Some(Phase::Taking),
            Phase::Leaving => {
                frame.explain_leaving(child, layer);
                // A proof has no short way to say that one element can stand in for another.
                if let Some(trace) = &mut self.trace {
                    trace.left_failed(self.at, child);
                    return Some(Phase::Taking);
                }
                if !frame.taking_is_dominated(child, layer, next) {
                    return Some(Phase::Taking);
                }
            }
            Phase::Taking if frame.solved => {}
            Phase::Taking => frame.explain_taking(child, layer),
        }
        if let Role::Leader(occupancy) | Role::Helper(occupancy) = role {
            occupancy.at(frame.path).fetch_sub(1, Relaxed);
        }
        if layer.learns && !frame.solved && self.at != self.root {
            frame.reason.close(layer);
            shared.nogoods.learn(self.at, layer, frame);
            shared.nogoods.keep_within(shared.memory, &shared.layers);
            self.work += 600;
        }
        if let Some(trace) = &mut self.trace {
            trace.failed(self.at, frame, child, &shared.layers[self.at]);
        }
        None
    }
}
