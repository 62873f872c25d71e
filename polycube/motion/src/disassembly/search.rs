//! The breadth-first search for the fewest moves that split one part in two.

use std::ops::ControlFlow::{Break, Continue};

use super::contacts::Contacts;
use super::gaps::{Body, Gaps};
use super::piece_set::PieceSet;
use super::positions::Positions;
use super::{Assembly, Direction, Limit, Move};

/// A position is normally tested for a way out when its turn comes, as that needs the same gaps
/// as its moves. Once this many wait untested, loose pieces are multiplying the positions, and
/// testing them at once can save the whole next layer.
const BACKLOG: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    pub memory: usize,
    pub should_stop: &'a dyn Fn() -> bool,
}

/// The moves that split a part, and its two halves as they stand before the last move.
pub(super) struct Split {
    pub moves: Vec<Move>,
    pub left: Vec<Body>,
    pub removed: Vec<Body>,
}

/// A position from which a subset comes away.
struct Exit<const W: usize> {
    position: usize,
    way_out: (PieceSet<W>, Direction),
}

/// The buffers of a search, for parts of up to `WORD * W` pieces.
#[derive(Default)]
pub(super) struct Search<const W: usize> {
    positions: Positions,
    here: Contacts<W>,
    probe: Contacts<W>,
}

impl<const W: usize> Search<W> {
    /// Splits two or more bodies; `None` if nothing ever comes away.
    pub fn run(
        &mut self,
        gaps: &mut Gaps,
        assembly: &Assembly,
        bodies: &[Body],
        budget: Budget<'_>,
    ) -> Result<Option<Split>, Limit> {
        let exit = self.find_exit(gaps, bodies, budget)?;
        Ok(exit.map(|exit| self.retrace(assembly, bodies, &exit)))
    }

    fn find_exit(
        &mut self,
        gaps: &mut Gaps,
        bodies: &[Body],
        budget: Budget<'_>,
    ) -> Result<Option<Exit<W>>, Limit> {
        let Self {
            positions,
            here,
            probe,
        } = self;
        positions.restart(bodies.len());
        let capacity = positions.capacity(budget.memory);
        let (mut current, mut tested) = (0, 0);
        while current < positions.len() {
            if (budget.should_stop)() {
                return Err(Limit::Stopped);
            }
            here.measure(gaps, bodies, |piece| positions.offset(current, piece));
            if current == tested {
                if let Some(way_out) = here.way_out() {
                    return Ok(Some(Exit {
                        position: current,
                        way_out,
                    }));
                }
                tested += 1;
            }
            // Sliding the same pieces on or back gives only what the parent gave.
            let flow = here.each_slide(positions.arrival(current), |set, axis, room| {
                positions.add_slides(current, set, axis, room);
                let full = positions.len() > capacity;
                if full || positions.len() > tested + BACKLOG {
                    for position in tested..positions.len() {
                        probe.measure(gaps, bodies, |piece| positions.offset(position, piece));
                        if let Some(way_out) = probe.way_out() {
                            return Break(Ok(Some(Exit { position, way_out })));
                        }
                    }
                    tested = positions.len();
                    if full {
                        return Break(Err(Limit::Memory));
                    } else if (budget.should_stop)() {
                        return Break(Err(Limit::Stopped));
                    }
                }
                Continue(())
            });
            if let Break(result) = flow {
                return result;
            }
            current += 1;
        }
        Ok(None)
    }

    /// Follows the parents back from the exit, reading each move off two positions.
    fn retrace(&self, assembly: &Assembly, bodies: &[Body], exit: &Exit<W>) -> Split {
        let (set, direction) = exit.way_out;
        let mut moves = vec![natural_move(assembly, bodies, set, direction, None)];
        let mut position = exit.position;
        while position != 0 {
            let parent = self.positions.parent(position);
            let (set, axis) = self.positions.arrival::<W>(position);
            let piece = set.first().expect("a position differs from its parent");
            let shift = self.positions.offset(position, piece)[axis]
                - self.positions.offset(parent, piece)[axis];
            let direction = Direction::ALL[2 * axis + usize::from(shift < 0)];
            let distance = Some(shift.unsigned_abs());
            moves.push(natural_move(assembly, bodies, set, direction, distance));
            position = parent;
        }
        let moved = |index: usize| bodies[index].moved(self.positions.offset(exit.position, index));
        let (removed, left) = (0..bodies.len())
            .map(moved)
            .partition(|body| moves[0].pieces.contains(&body.piece));
        moves.reverse();
        Split {
            moves,
            left,
            removed,
        }
    }
}

/// States a move from the side that a person would move: the lighter, or else the smaller.
fn natural_move<const W: usize>(
    assembly: &Assembly,
    bodies: &[Body],
    set: PieceSet<W>,
    direction: Direction,
    distance: Option<u32>,
) -> Move {
    let rest = PieceSet::all(bodies.len()) - set;
    let bulk = |side: PieceSet<W>| {
        let heaviest = side
            .iter()
            .map(|index| assembly.weight(bodies[index].piece))
            .max();
        (heaviest, side.len())
    };
    let (side, direction) = match bulk(rest) < bulk(set) {
        true => (rest, direction.opposite()),
        false => (set, direction),
    };
    Move {
        pieces: side.iter().map(|index| bodies[index].piece).collect(),
        direction,
        distance,
    }
}
