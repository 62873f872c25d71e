//! Which piece pushes which, and the subsets that can therefore move.
//!
//! Draw an arrow from a piece to each piece in its way. A subset can slide exactly when no arrow
//! leaves it, and these closed subsets are listed directly, without trying the others. Sliding a
//! subset one way is sliding the rest the other way, so each axis needs one list.

use std::ops::ControlFlow;

use super::Direction;
use super::gaps::LANES;
use super::piece_set::PieceSet;

/// For each direction, the pieces that the arrows of one piece point to.
pub(super) type Row<const W: usize> = [PieceSet<W>; LANES];

#[derive(Default)]
pub(super) struct Arrows<const W: usize> {
    /// One for each piece, which always has an arrow to itself.
    pub rows: Vec<Row<W>>,
    /// The subsets that one push moves, on the axis being listed.
    pushes: Vec<PieceSet<W>>,
    /// Open branches of the listing: the pieces that move and those that stay.
    branches: Vec<(PieceSet<W>, PieceSet<W>)>,
}

impl<const W: usize> Arrows<W> {
    /// Adds an arrow wherever there is a path, by Warshall's method in all directions at once.
    /// The result says on which axes anything can move. The listings below need this done.
    #[inline(never)]
    pub fn close(&mut self) -> [bool; 3] {
        for middle in 0..self.rows.len() {
            let onward = self.rows[middle];
            for row in &mut self.rows {
                for (reached, onward) in row.iter_mut().zip(&onward) {
                    reached.extend_if(onward, reached.contains(middle));
                }
            }
        }
        let (all, first) = (PieceSet::all(self.rows.len()), &self.rows[0]);
        [0, 2, 4].map(|up| first[up] & first[up + 1] != all)
    }

    /// The first piece that pushes no other, by direction and then by piece.
    pub fn free_piece(&self) -> Option<(PieceSet<W>, Direction)> {
        let mut free: Row<W> = [PieceSet::EMPTY; LANES];
        for (piece, row) in self.rows.iter().enumerate() {
            let alone = PieceSet::single(piece);
            for lane in 0..LANES {
                free[lane].insert_if(piece, row[lane] == alone);
            }
        }
        let first = |direction| {
            Some((
                PieceSet::single(free[direction as usize].first()?),
                direction,
            ))
        };
        Direction::ALL.into_iter().find_map(first)
    }

    /// What a push on each piece moves, where that is at most half of the pieces.
    pub fn small_pushes(&self, direction: Direction) -> impl Iterator<Item = PieceSet<W>> {
        let pushed = self.rows.iter().map(move |row| row[direction as usize]);
        pushed.filter(|set| set.len() <= self.rows.len() / 2)
    }

    /// Visits the subsets, other than none and all, that no arrow up `axis` leaves.
    pub fn each_closed<B>(
        &mut self,
        axis: usize,
        mut visit: impl FnMut(PieceSet<W>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (all, up, down) = (PieceSet::all(self.rows.len()), 2 * axis, 2 * axis + 1);

        // What one push moves comes first, so that plans hold no needless moves of loose pieces.
        let count = self.rows.len();
        self.pushes.resize(2 * count, PieceSet::EMPTY);
        let mut found = 0;
        for direction in [up, down] {
            let mut seen = PieceSet::EMPTY;
            for (piece, row) in self.rows.iter().enumerate() {
                // Pieces that push each other both ways move the same subset.
                let is_new = !seen.contains(piece) & (row[direction].len() <= count / 2);
                seen = seen | (row[up] & row[down]);
                self.pushes[found] = if direction == up {
                    row[up]
                } else {
                    all - row[down]
                };
                found += usize::from(is_new);
            }
        }
        let pushes = &self.pushes[..found];
        pushes.iter().try_for_each(|&set| visit(set))?;
        if found == 1 {
            // Any other closed subset, or the rest, would be a union of several pushes.
            return ControlFlow::Continue(());
        }

        // An undecided piece either moves with all it pushes, or stays with all that push it.
        // Neither choice can fail, so every branch ends in a closed subset.
        self.branches.clear();
        self.branches.push((PieceSet::EMPTY, PieceSet::EMPTY));
        while let Some((moving, mut staying)) = self.branches.pop() {
            while let Some(piece) = (all - moving - staying).first() {
                self.branches.push((moving | self.rows[piece][up], staying));
                staying = staying | self.rows[piece][down];
            }
            if moving != all && staying != all && !pushes.contains(&moving) {
                visit(moving)?;
            }
        }
        ControlFlow::Continue(())
    }
}
