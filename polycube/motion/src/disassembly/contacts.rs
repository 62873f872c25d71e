//! The gaps between all the pieces in one position, and the moves that follow from them.
//!
//! With arrows to the pieces that a piece touches, the closed subsets are those that can slide.
//! With arrows to the pieces anywhere ahead of it, they are those that come away for good.

use std::ops::ControlFlow;

use super::Direction;
use super::arrows::Arrows;
use super::gaps::{Body, Gaps, LANES, OPEN, Stance};
use super::piece_set::PieceSet;

#[derive(Default)]
pub(super) struct Contacts<const W: usize> {
    stances: Vec<Stance>,
    /// The gaps from piece `a` to piece `b`, at `a * count + b`.
    gaps: Vec<[u16; LANES]>,
    touching: Arrows<W>,
    ahead: Arrows<W>,
}

impl<const W: usize> Contacts<W> {
    /// Looks at the bodies, each moved by its offset.
    pub fn measure(
        &mut self,
        known: &mut Gaps,
        bodies: &[Body],
        offset: impl Fn(usize) -> [i32; 3],
    ) {
        let count = bodies.len();
        self.stances.clear();
        self.stances
            .extend((0..count).map(|index| bodies[index].moved(offset(index)).stance()));
        self.gaps.resize(count * count, [OPEN; LANES]);
        for (a, from) in self.stances.iter().enumerate() {
            self.gaps[a * count + a] = [OPEN; LANES];
            for (b, to) in self.stances.iter().enumerate().skip(a + 1) {
                let [forth, back] = known.between(from, to);
                (self.gaps[a * count + b], self.gaps[b * count + a]) = (*forth, *back);
            }
        }
        self.draw_arrows();
    }

    #[inline(never)]
    fn draw_arrows(&mut self) {
        let count = self.stances.len();
        self.touching.rows.resize(count, [PieceSet::EMPTY; LANES]);
        self.ahead.rows.resize(count, [PieceSet::EMPTY; LANES]);
        for piece in 0..count {
            // Kept apart from the arrays, the rows stay in vector registers.
            let [mut touching, mut ahead] = [[PieceSet::single(piece); LANES]; 2];
            for (other, &gaps) in self.gaps[piece * count..][..count].iter().enumerate() {
                for lane in 0..LANES {
                    touching[lane].insert_if(other, gaps[lane] == 0);
                    ahead[lane].insert_if(other, gaps[lane] != OPEN);
                }
            }
            (self.touching.rows[piece], self.ahead.rows[piece]) = (touching, ahead);
        }
    }

    /// A subset that comes away for good: a single piece if possible, then by direction and piece.
    pub fn way_out(&mut self) -> Option<(PieceSet<W>, Direction)> {
        self.ahead.free_piece().or_else(|| {
            let loose = self.ahead.close();
            let mut directions = Direction::ALL
                .into_iter()
                .filter(|direction| loose[direction.axis()]);
            directions
                .find_map(|direction| Some((self.ahead.small_pushes(direction).next()?, direction)))
        })
    }

    /// Whether every way out, if there is one, frees the same single piece.
    pub fn frees_only_a_key(&mut self) -> bool {
        let all = PieceSet::all(self.stances.len());
        let key = self.ahead.free_piece().map(|(key, _)| key);
        let only_the_key = |set| match key {
            Some(key) if set == key || set == all - key => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        };
        self.ahead.close();
        (0..3).all(|axis| self.ahead.each_closed(axis, only_the_key).is_continue())
    }

    /// Visits every subset that can slide up an axis, with the most cells that it can go. There
    /// must be no way out, so that this is finite. The subset and axis `except` are left out.
    pub fn each_slide<B>(
        &mut self,
        except: (PieceSet<W>, usize),
        mut visit: impl FnMut(PieceSet<W>, usize, u16) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let count = self.stances.len();
        let (all, loose) = (PieceSet::all(count), self.touching.close());
        for axis in (0..3).filter(|&axis| loose[axis]) {
            self.touching.each_closed(axis, |set| {
                if axis == except.1 && (set == except.0 || set == all - except.0) {
                    return ControlFlow::Continue(());
                }
                let (fewer, lane) = match set.len() <= count / 2 {
                    true => (set, 2 * axis),
                    false => (all - set, 2 * axis + 1),
                };
                let mut room = OPEN;
                for piece in fewer.iter() {
                    for (other, gaps) in self.gaps[piece * count..][..count].iter().enumerate() {
                        room =
                            room.min(gaps[lane] | u16::from(fewer.contains(other)).wrapping_neg());
                    }
                }
                visit(set, axis, room)
            })?;
        }
        ControlFlow::Continue(())
    }
}
