//! Which piece pushes which, and the subsets that can therefore move.
//!
//! Draw an arrow from a piece to each piece in its way. A subset can slide exactly when no arrow
//! leaves it, and these closed subsets are listed directly, without trying the others. Sliding a
//! subset one way is sliding the rest the other way, so each axis needs one list.

use std::array;
use std::ops::ControlFlow;

use super::gaps::LANES;
use super::{PieceSet, fast};

/// For each direction, the pieces that the arrows of one piece point to.
pub(super) type Row<S> = [S; LANES];

/// Rows are closed in blocks of this many. Row by row, the compiler makes vectors of the columns.
const BLOCK: usize = 4;

pub(super) struct Arrows<S> {
    part: S,
    /// One for each piece of the part, in order, and the rest of a block.
    /// A piece always has an arrow to itself.
    rows: Vec<Row<S>>,
    /// The row of each piece.
    ranks: Vec<usize>,
    /// The subsets that one push moves, on the axis being listed.
    pushes: Vec<S>,
    /// Open branches of the listing: the pieces that move and those that stay.
    branches: Vec<(S, S)>,
}

impl<S: PieceSet> Arrows<S> {
    pub fn new() -> Self {
        Self {
            part: S::EMPTY,
            rows: Vec::new(),
            ranks: Vec::new(),
            pushes: Vec::new(),
            branches: Vec::new(),
        }
    }

    /// Takes the arrows within `part`, and adds one wherever there is a path, by Warshall's method
    /// in all directions at once.
    #[inline(never)]
    pub fn close(&mut self, part: S, arrows: &[Row<S>]) {
        if self.part != part {
            self.part = part;
            self.rows
                .resize(part.len().next_multiple_of(BLOCK), [S::EMPTY; LANES]);
            self.pushes.resize(3 * part.len(), S::EMPTY);
            self.ranks.resize(arrows.len(), 0);
            for (rank, piece) in part.iter().enumerate() {
                self.ranks[piece] = rank;
            }
        }
        let rows = &mut self.rows[..];
        fast(
            #[inline(always)]
            || close(rows, part, arrows),
        );
    }

    /// Whether anything can move on an axis of the bundle.
    #[inline(always)]
    pub fn is_loose(&self, axis: usize) -> bool {
        self.rows[0][2 * axis] & self.rows[0][2 * axis + 1] != self.part
    }

    /// The pieces that go with `piece` whichever way it is pushed.
    pub fn bound_to(&self, piece: usize, axes: usize) -> S {
        let lanes = self.row(piece)[..2 * axes].iter();
        lanes.fold(self.part, |bound, &pushed| bound & pushed)
    }

    /// What a push on the first piece moves for which that is at most half of the pieces.
    pub fn small_push(&self, lane: usize) -> Option<S> {
        let count = self.part.len();
        let mut pushed = self.rows[..count].iter().map(|row| row[lane]);
        pushed.find(|set| set.len() <= count / 2)
    }

    #[inline(always)]
    fn row(&self, piece: usize) -> &Row<S> {
        &self.rows[self.ranks[piece]]
    }

    /// Visits the subsets, other than none and all, that no arrow up `axis` leaves.
    #[inline(always)]
    pub fn each_closed<B>(
        &mut self,
        axis: usize,
        mut visit: impl FnMut(S) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (all, up, down) = (self.part, 2 * axis % LANES, (2 * axis + 1) % LANES);

        // What one push moves comes first, so that plans hold no needless moves of loose pieces.
        // Pieces that push each other both ways move the same subset, so one stands for them.
        let (count, mut seen, mut found) = (all.len(), S::EMPTY, [0; 2]);
        let (ups, downs) = self.pushes.split_at_mut(2 * count);
        for (row, piece) in self.rows.iter().zip(all.iter()) {
            let is_new = !seen.contains(piece);
            seen = seen | row[up] & row[down];
            (ups[found[0]], downs[found[1]]) = (row[up], all & !row[down]);
            found[0] += usize::from(is_new & (row[up].len() <= count / 2));
            found[1] += usize::from(is_new & (row[down].len() <= count / 2));
        }
        ups[found[0]..][..found[1]].copy_from_slice(&downs[..found[1]]);
        let pushes = &ups[..found[0] + found[1]];
        for &set in pushes {
            visit(set)?;
        }
        if pushes.len() == 1 {
            // Any other closed subset, or the rest, would be a union of several pushes.
            return ControlFlow::Continue(());
        }

        // An undecided piece either moves with all it pushes, or stays with all that push it.
        // Neither choice can fail, so every branch ends in a closed subset.
        self.branches.clear();
        self.branches.push((S::EMPTY, S::EMPTY));
        while let Some((moving, mut staying)) = self.branches.pop() {
            while let Some(piece) = (all & !moving & !staying).first() {
                let row = &self.rows[self.ranks[piece]];
                self.branches.push((moving | row[up], staying));
                staying = staying | row[down];
            }
            let is_push = pushes.iter().fold(false, |is, &set| is | (set == moving));
            if (moving != all) & (staying != all) & !is_push {
                visit(moving)?;
            }
        }
        ControlFlow::Continue(())
    }
}

#[inline(always)]
fn close<S: PieceSet>(rows: &mut [Row<S>], part: S, arrows: &[Row<S>]) {
    for (row, piece) in rows.iter_mut().zip(part.iter()) {
        *row = array::from_fn(|lane| arrows[piece][lane] & part);
    }
    for (index, middle) in part.iter().enumerate() {
        let onward = [rows[index]; BLOCK];
        for block in rows.as_chunks_mut::<BLOCK>().0 {
            for (set, &onward) in block
                .as_flattened_mut()
                .iter_mut()
                .zip(onward.as_flattened())
            {
                *set = *set | onward.when(set.contains(middle));
            }
        }
    }
}
