//! One hard search on several threads.
//!
//! Each thread takes a stretch of the queue and gathers the new positions next to it. These are
//! then entered stretch by stretch, so they get the numbers that one thread would give them.

use std::convert::Infallible;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use puzzle_core::search;

use super::frame::Frame;
use super::{Body, OPEN, PieceSet, Positions, Scout, Shapes, Slide};

/// The positions in a stretch: enough to pay for a thread, and few enough to stop in good time.
const STRETCH: Range<usize> = 256..8192;
/// The most new positions that one thread gathers at a time.
const HAUL: usize = 1 << 17;

#[derive(Default)]
pub(super) struct Team<S> {
    threads: search::Team,
    hands: Vec<Hand<S>>,
    /// Threads wait for this position, as their last work before it was cut short and wasted.
    rest_until: usize,
}

struct Hand<S> {
    scout: Scout<S>,
    found: Positions<Slide<S>>,
    /// The first position of its stretch that it did not finish.
    end: usize,
}

impl<S: PieceSet> Team<S> {
    /// Expands positions from `first` on, if many wait, and says how many. It leaves the last, any
    /// that has a way out, and any that might fill the memory.
    pub fn expand(
        &mut self,
        shapes: &Shapes,
        frame: &Frame<S>,
        bodies: &[Body],
        positions: &mut Positions<Slide<S>>,
        first: usize,
        (threads, capacity): (usize, usize),
    ) -> usize {
        if first == 1 {
            self.rest_until = 0;
        }
        let waiting = positions.len() - 1 - first;
        let threads = threads.min(waiting / STRETCH.start);
        if threads < 2 || first < self.rest_until {
            return 0;
        }
        let stretch = (waiting / threads).min(STRETCH.end);
        let haul = HAUL.min(capacity.saturating_sub(positions.len()) / (2 * threads));
        while self.hands.len() < threads {
            self.hands.push(Hand {
                scout: Scout::new(shapes),
                found: Positions::default(),
                end: 0,
            });
        }
        let (hands, known) = (&mut self.hands[..threads], &*positions);
        let own = |index: usize| first + index * stretch..first + (index + 1) * stretch;
        let shares = Vec::from_iter(hands.iter_mut().enumerate());
        let Ok(()) = (self.threads).share(&mut vec![(); threads], shares, &|(), (index, hand)| {
            hand.end = hand.gather(shapes, frame, bodies, known, own(index), haul);
            Ok::<_, Infallible>(())
        });
        let mut done = 0;
        for (index, hand) in hands.iter().enumerate() {
            let end = hand.end;
            for number in 0..hand.found.len() {
                let (parent, slide) = hand.found.arrival(number);
                if parent < end {
                    positions.insert(hand.found.get(number), parent, slide);
                }
            }
            done = end - first;
            if done < (index + 1) * stretch {
                self.rest_until = end + STRETCH.start;
                break;
            }
        }
        done
    }
}

impl<S: PieceSet> Hand<S> {
    /// The first position of `stretch` that it did not finish.
    fn gather(
        &mut self,
        shapes: &Shapes,
        frame: &Frame<S>,
        bodies: &[Body],
        known: &Positions<Slide<S>>,
        mut stretch: Range<usize>,
        haul: usize,
    ) -> usize {
        let (mut bodies, mut next, end) = (bodies.to_vec(), frame.start.clone(), stretch.end);
        let Self { scout, found, .. } = self;
        found.restart(next.len());
        let is_unfinished = |&current: &usize| {
            frame.place(known.get(current), &mut bodies);
            scout.visit(shapes, frame.part, &bodies);
            let flow = scout.each_slide(known.arrival(current).1, |set, axis, room| {
                if room == OPEN || found.len() >= haul {
                    return Break(());
                }
                next.copy_from_slice(known.get(current));
                frame.slide(&mut next, (set, axis, room), |position, slide| {
                    let number = known.find(position);
                    if number.is_none() {
                        found.insert(position, current, slide);
                    }
                    number.is_none_or(|number| number >= current)
                });
                Continue(())
            });
            flow.is_break()
        };
        stretch.find(is_unfinished).unwrap_or(end)
    }
}
