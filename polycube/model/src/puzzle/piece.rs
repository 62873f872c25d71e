//! A kind of piece. Its copies are interchangeable.

use std::ops::RangeInclusive;

use puzzle_core::grid::Freedom;

use crate::Shape;

/// Leave for some copies of a piece to stay joined to others when a packing is taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The group's number, from 1.
    pub id: u32,
    /// How many copies may belong to it.
    pub copies: u32,
}

impl Group {
    /// Lets `copies` copies belong to the group `id`.
    pub fn new(id: u32, copies: u32) -> Self {
        Self { id, copies }
    }
}

/// A kind of piece, and how many copies of it a packing uses.
///
/// ```
/// use polycube_model::Piece;
/// use puzzle_core::grid::Cell;
/// use polycube_model::Shape;
/// let rod = Piece::new("rod", Shape::cuboid(Cell::new(3, 1, 1))).with_copies(0..=2);
/// assert_eq!((rod.min(), rod.max()), (0, 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    name: String,
    shape: Shape,
    copies: RangeInclusive<u32>,
    freedom: Freedom,
    groups: Vec<Group>,
    weight: i32,
    fixed: bool,
}

impl Piece {
    /// One copy of `shape`, free to rotate.
    pub fn new(name: impl Into<String>, shape: Shape) -> Self {
        Self {
            name: name.into(),
            shape,
            copies: 1..=1,
            freedom: Freedom::Rotations,
            groups: Vec::new(),
            weight: 1,
            fixed: false,
        }
    }

    /// Sets the least and the most copies that a packing uses.
    pub fn with_copies(self, copies: RangeInclusive<u32>) -> Self {
        Self { copies, ..self }
    }

    /// Sets how it may be turned. A one-sided piece turns only about the z axis.
    pub fn with_freedom(self, freedom: Freedom) -> Self {
        Self { freedom, ..self }
    }

    /// A fixed piece lies only on its own cells, which the target must have. In a move it is
    /// heavier than any other.
    pub fn with_fixed(self, fixed: bool) -> Self {
        let freedom = if fixed {
            Freedom::Rotations
        } else {
            self.freedom
        };
        Self {
            fixed,
            freedom,
            ..self
        }
    }

    /// Whether it is fixed in place.
    pub fn is_fixed(&self) -> bool {
        self.fixed
    }

    /// Sets the groups that its copies may belong to.
    pub fn with_groups(self, groups: Vec<Group>) -> Self {
        Self { groups, ..self }
    }

    /// In a move, the side with the heaviest piece is shown standing still. The default is 1.
    pub fn with_weight(self, weight: i32) -> Self {
        Self { weight, ..self }
    }

    /// Its name: any text, and not always unique.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells, as drawn.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The least number of copies.
    pub fn min(&self) -> u32 {
        *self.copies.start()
    }

    /// The greatest number of copies.
    pub fn max(&self) -> u32 {
        *self.copies.end()
    }

    /// How it may be turned.
    pub fn freedom(&self) -> Freedom {
        self.freedom
    }

    /// Whether it may only be turned about the z axis.
    pub fn is_one_sided(&self) -> bool {
        self.freedom == Freedom::OneSided
    }

    /// The groups that its copies may belong to.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Its weight.
    pub fn weight(&self) -> i32 {
        self.weight
    }
}
