//! The tables that follow from a grid's description. Each is made once, when it is first needed.
//!
//! Cells that differ by a translation are of one *kind*: triangles have two, the rhombic grid 24.
//! A transform moves all the cells of a kind by one affine map of their coordinates.

use std::sync::OnceLock;

use itertools::{Itertools, iproduct};

use super::descriptions::{Description, describe};
use super::space::{self, Matrix, Vector};
use super::{Cell, Grid, Solid};

/// The affine maps count in sixths: turns of triangles need halves, and those of spheres thirds.
pub(super) const PARTS: i32 = 6;

pub(super) struct Lattice {
    pub description: Description,
    /// The kind of each place of one period, if it is a cell.
    places: Vec<Option<u8>>,
    /// One cell of each kind.
    kinds: Vec<(Cell, Solid)>,
    /// The rotations, then the reflections.
    pub maps: Vec<Map>,
}

/// A transform, in space and on coordinates.
pub(super) struct Map {
    pub matrix: Matrix,
    pub is_reflection: bool,
    pub is_partial: bool,
    pub linear: [[i32; 3]; 3],
    /// For each kind.
    pub offsets: Vec<Cell>,
}

impl Map {
    #[inline(always)]
    pub fn apply(&self, lattice: &Lattice, cell: Cell) -> Cell {
        let kind = lattice.kind(cell).expect("it is a cell of the grid");
        let Cell { x, y, z } = times(self.linear, cell) + self.offsets[kind];
        let mut image = Cell::new(
            x.div_euclid(PARTS),
            y.div_euclid(PARTS),
            z.div_euclid(PARTS),
        );
        image.x -= i32::from(self.is_partial && lattice.kind(image).is_none());
        image
    }
}

impl Grid {
    pub(super) fn lattice(self) -> &'static Lattice {
        static LATTICES: [OnceLock<Lattice>; Grid::ALL.len()] =
            [const { OnceLock::new() }; Grid::ALL.len()];
        LATTICES[self as usize].get_or_init(|| Lattice::new(describe(self)))
    }
}

impl Lattice {
    fn new(description: Description) -> Self {
        let Cell { x, y, z } = description.period;
        let mut lattice = Self {
            description,
            places: vec![None; (x * y * z) as usize],
            kinds: Vec::new(),
            maps: Vec::new(),
        };
        lattice.find_kinds();
        lattice.find_neighbours();
        let maps = lattice.matrices().map(|matrix| lattice.map(matrix));
        lattice.maps = maps.collect();
        lattice
    }

    /// Each transform's matrix, whether it reflects, and whether it is partial.
    fn matrices(&self) -> impl Iterator<Item = (Matrix, bool, bool)> + '_ {
        let description = &self.description;
        let whole = description.rotations.iter().map(|&turn| (turn, false));
        let partial = description.partial_rotations.iter();
        let rotations = whole.chain(partial.map(|&turn| (turn, true)));
        let hands = &[1.0, -1.0][..if description.flat { 1 } else { 2 }];
        iproduct!(hands, rotations).map(|(&hand, (turn, is_partial))| {
            let matrix = space::product(turn, space::diagonal([hand, 1.0, 1.0]));
            (matrix, hand < 0.0, is_partial)
        })
    }

    fn find_kinds(&mut self) {
        let whole = self.matrices().filter(|&(_, _, is_partial)| !is_partial);
        let images = iproduct!(whole, &self.description.cells).map(|((matrix, ..), corners)| {
            let corners = corners.iter().map(|&corner| space::apply(matrix, corner));
            corners.collect_vec()
        });
        for corners in images.collect_vec() {
            let cell = self.cell_around(space::mean(&corners));
            if self.kind(cell).is_none() {
                for &shift in &self.description.centring {
                    let place = self.place(cell + shift);
                    self.places[place] = Some(self.kinds.len() as u8);
                }
                self.kinds.push((cell, Solid::hull(corners)));
            }
        }
    }

    /// In each of these grids, the centre of a neighbour is the nearest centre to the mirror image
    /// of the cell's own in their common face.
    fn find_neighbours(&mut self) {
        let near = iproduct!(-1..=1, -1..=1, -1..=1).map(|(x, y, z)| Cell::new(x, y, z));
        for kind in 0..self.kinds.len() {
            let (cell, mut solid) = self.kinds[kind].clone();
            let centre = space::mean(&solid.corners);
            for face in &mut solid.faces {
                let depth = space::dot(
                    face.normal,
                    space::sub(solid.corners[face.corners[0]], centre),
                );
                let image = space::add(centre, face.normal.map(|part| 2.0 * depth * part));
                let distance = |&other: &Cell| {
                    let (solid, shift) = self.home(other);
                    let gap = space::sub(space::add(space::mean(&solid.corners), shift), image);
                    space::dot(gap, gap)
                };
                let middle = self.cell_around(image);
                let step = (near.clone().map(|step| middle + step))
                    .filter(|&other| other != cell && self.kind(other).is_some())
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                    .map(|other| other - cell);
                face.step = step.filter(|step| step.z == 0 || !self.description.flat);
            }
            self.kinds[kind].1 = solid;
        }
    }

    fn map(&self, (matrix, is_reflection, is_partial): (Matrix, bool, bool)) -> Map {
        let axes = space::transpose(self.description.edges);
        let linear = space::product(space::inverse(axes), space::product(matrix, axes));
        let linear = linear.map(|row| row.map(|entry| (entry * f64::from(PARTS)).round() as i32));
        let offset = |(cell, solid): &(Cell, Solid)| {
            let image = self.cell_around(space::apply(matrix, space::mean(&solid.corners)));
            image * PARTS - times(linear, *cell)
        };
        Map {
            matrix,
            is_reflection,
            is_partial,
            linear,
            offsets: self.kinds.iter().map(offset).collect(),
        }
    }

    fn cell_around(&self, centre: Vector) -> Cell {
        let boxes = space::inverse(space::transpose(self.description.edges));
        let along = space::add(space::apply(boxes, centre), self.description.origin);
        along.map(|part| part.floor() as i32).into()
    }

    #[inline]
    fn place(&self, cell: Cell) -> usize {
        if self.places.len() == 1 {
            return 0;
        }
        let period = self.description.period;
        let Cell { x, y, z } = cell.zip(period, i32::rem_euclid);
        (x + period.x * (y + period.y * z)) as usize
    }

    #[inline]
    pub fn kind(&self, cell: Cell) -> Option<usize> {
        self.places[self.place(cell)].map(usize::from)
    }

    /// One cell of each kind.
    pub fn seeds(&self) -> impl Iterator<Item = Cell> + '_ {
        self.kinds.iter().map(|&(cell, _)| cell)
    }

    /// The polyhedron of the kind of `cell`, and how far it must be shifted to be that cell.
    pub fn home(&self, cell: Cell) -> (&Solid, Vector) {
        let (seed, solid) = &self.kinds[self.kind(cell).expect("it is a cell of the grid")];
        let step = <[i32; 3]>::from(cell - *seed).map(f64::from);
        let axes = space::transpose(self.description.edges);
        (solid, space::apply(axes, step))
    }

    /// The first place with no negative coordinate that a translation takes `corner` to.
    pub fn nearest_origin(&self, corner: Cell) -> Cell {
        let Description {
            period, centring, ..
        } = &self.description;
        let reduced = |&shift: &Cell| (corner + shift).zip(*period, i32::rem_euclid);
        centring.iter().map(reduced).min().unwrap_or_default()
    }
}

#[inline(always)]
pub(super) fn times(linear: [[i32; 3]; 3], Cell { x, y, z }: Cell) -> Cell {
    let row = |[a, b, c]: [i32; 3]| a * x + b * y + c * z;
    Cell::new(row(linear[0]), row(linear[1]), row(linear[2]))
}
