//! The input: pieces in their places, and which of them need not come apart.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use hashbrown::DefaultHashBuilder;
use puzzle_core::grid::Grid;

/// The cells of a piece in its place. Assemblies that share it are quick to make and to compare.
#[derive(Clone, Debug, Eq)]
pub struct Piece {
    cells: Arc<[[i32; 3]]>,
    digest: u64,
}

impl From<Vec<[i32; 3]>> for Piece {
    fn from(cells: Vec<[i32; 3]>) -> Self {
        static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(DefaultHashBuilder::default);
        Self {
            digest: HASHER.hash_one(&cells),
            cells: cells.into(),
        }
    }
}

impl Deref for Piece {
    type Target = [[i32; 3]];
    fn deref(&self) -> &Self::Target {
        &self.cells
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cells, &other.cells) || self.cells == other.cells
    }
}

impl Hash for Piece {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.digest);
    }
}

/// Pieces in their places, numbered from 0. They must not overlap, and need not be connected.
///
/// ```
/// use polycube_motion::disassembly::Assembly;
/// let mut assembly = Assembly::new([vec![[0, 0, 0], [1, 0, 0]], vec![[0, 1, 0]]]);
/// assembly.set_weight(0, 2);
/// assert_eq!(assembly.len(), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assembly {
    grid: Grid,
    pieces: Vec<Piece>,
    weights: Vec<i32>,
    quotas: Vec<Quota>,
}

/// Up to `count` of `pieces` may belong to `group`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Quota {
    pub group: u32,
    pub pieces: Vec<usize>,
    pub count: usize,
}

impl Assembly {
    /// An assembly of cubes from the cells of each piece, with equal weights and no groups.
    pub fn new(pieces: impl IntoIterator<Item = Vec<[i32; 3]>>) -> Self {
        Self::of(pieces.into_iter().map(Piece::from).collect())
    }

    /// The same from pieces that other assemblies may share.
    pub fn of(pieces: Vec<Piece>) -> Self {
        Self {
            grid: Grid::Cubes,
            weights: vec![1; pieces.len()],
            pieces,
            quotas: Vec::new(),
        }
    }

    /// Takes its cells as those of another grid, which must not be one of balls.
    pub fn on(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    /// Puts another piece in the place of one, with the same weight and groups.
    ///
    /// # Panics
    /// If there is no such piece.
    pub fn replace(&mut self, piece: usize, with: &Piece) {
        if !Arc::ptr_eq(&self.pieces[piece].cells, &with.cells) {
            self.pieces[piece] = with.clone();
        }
    }

    /// Sets a piece's weight, 1 by default. In a move, the side with the heaviest piece is the
    /// one said to stand still.
    ///
    /// # Panics
    /// If there is no such piece.
    pub fn set_weight(&mut self, piece: usize, weight: i32) {
        self.weights[piece] = weight;
    }

    /// Lets up to `count` of `pieces`, the copies of one shape, belong to `group`. A part whose
    /// pieces can all be put in one group may stay together. Group 0 means none.
    pub fn allow_group(&mut self, group: u32, pieces: &[usize], count: usize) {
        if group == 0 || count == 0 {
            return;
        }
        let same = |quota: &&mut Quota| quota.group == group && quota.pieces == pieces;
        match self.quotas.iter_mut().find(same) {
            Some(quota) => quota.count = quota.count.saturating_add(count),
            None => self.quotas.push(Quota {
                group,
                pieces: pieces.to_vec(),
                count,
            }),
        }
    }

    /// The cells of each piece.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The grid of its cells.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The number of pieces.
    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    /// Whether there are no pieces.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub(crate) fn weight(&self, piece: usize) -> i32 {
        self.weights[piece]
    }

    pub(super) fn quotas(&self) -> &[Quota] {
        &self.quotas
    }
}
