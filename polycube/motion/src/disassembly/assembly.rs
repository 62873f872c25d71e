//! The input: pieces in their places, and which of them need not come apart.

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
    pieces: Vec<Vec<[i32; 3]>>,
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
    /// An assembly from the cells of each piece, with equal weights and no groups.
    pub fn new(pieces: impl IntoIterator<Item = Vec<[i32; 3]>>) -> Self {
        let pieces: Vec<_> = pieces.into_iter().collect();
        Self {
            weights: vec![1; pieces.len()],
            pieces,
            quotas: Vec::new(),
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
    pub fn pieces(&self) -> &[Vec<[i32; 3]>] {
        &self.pieces
    }

    /// The number of pieces.
    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    /// Whether there are no pieces.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub(super) fn weight(&self, piece: usize) -> i32 {
        self.weights[piece]
    }

    pub(super) fn quotas(&self) -> &[Quota] {
        &self.quotas
    }
}
