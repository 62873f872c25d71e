//! A finite set of cells: a piece, or a region to fill.

use fixedbitset::FixedBitSet;
use itertools::{Itertools, iproduct};

use super::locator::Locator;
use super::{Cell, Freedom, Grid, Motion, Transform};
use crate::Result;
use crate::symmetry::{Group, Permutation};

/// Cells of a grid in reading order, each with a mark such as a colour. It need not be connected.
///
/// A *place* is an index into [`Self::cells`]. Marks go with their cells: a symmetry has to keep
/// them, and orientations that differ in them are told apart.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape<T = ()> {
    grid: Grid,
    cells: Vec<Cell>,
    marks: Vec<T>,
}

impl Shape {
    /// The shape with these cells. One that is given twice counts once.
    ///
    /// # Panics
    /// If one of them is not a cell of the grid.
    pub fn new(grid: Grid, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::marked(grid, cells.into_iter().map(|cell| (cell, ())))
    }
}

impl<T: Default> Shape<T> {
    /// As [`Shape::new`], with the default mark on each cell.
    pub fn plain(grid: Grid, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::marked(grid, cells.into_iter().map(|cell| (cell, T::default())))
    }

    /// A box of cubes, with `size.x` columns, `size.y` rows and `size.z` layers.
    pub fn cuboid(size: Cell) -> Self {
        let cells = iproduct!(0..size.z, 0..size.y, 0..size.x);
        Self::plain(Grid::Cubes, cells.map(|(z, y, x)| Cell::new(x, y, z)))
    }
}

impl<T> Shape<T> {
    /// As [`Shape::new`], with a mark for each cell.
    pub fn marked(grid: Grid, cells: impl IntoIterator<Item = (Cell, T)>) -> Self {
        let mut cells = cells.into_iter().collect_vec();
        assert!(
            cells.iter().all(|&(cell, _)| grid.is_cell(cell)),
            "a shape is made of cells of its grid"
        );
        cells.sort_unstable_by_key(|&(cell, _)| cell);
        cells.dedup_by_key(|&mut (cell, _)| cell);
        let (cells, marks) = cells.into_iter().unzip();
        Self { grid, cells, marks }
    }

    /// Its grid.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Its cells.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The mark at each place.
    pub fn marks(&self) -> &[T] {
        &self.marks
    }

    /// Each cell with its mark.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Cell, &T)> + Clone {
        self.cells.iter().copied().zip(&self.marks)
    }

    /// The mark of `cell`, if it has that cell.
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.place(cell).map(|place| &self.marks[place])
    }

    /// The same cells with other marks.
    pub fn remarked<U>(&self, mark: impl FnMut(&T) -> U) -> Shape<U> {
        Shape {
            grid: self.grid,
            cells: self.cells.clone(),
            marks: self.marks.iter().map(mark).collect(),
        }
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether it has no cells.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The place of `cell`.
    pub fn place(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// The lowest and the highest corner of the box around it.
    pub fn bounds(&self) -> (Cell, Cell) {
        Cell::bounds(self.cells.iter().copied()).unwrap_or_default()
    }

    /// The lowest corner of the box around it.
    pub fn corner(&self) -> Cell {
        self.bounds().0
    }

    /// The sides of the box around it.
    pub fn size(&self) -> Cell {
        let bounds = Cell::bounds(self.cells.iter().copied());
        bounds.map_or(Cell::ORIGIN, |(low, high)| high - low + Cell::new(1, 1, 1))
    }

    /// The places of the cells that share a face with the one at `place`.
    pub fn adjacent(&self, place: usize) -> impl Iterator<Item = usize> + '_ {
        let neighbours = self.grid.neighbours(self.cells[place]);
        neighbours.filter_map(|cell| self.place(cell))
    }

    /// The parts that hang together by faces, as places.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let mut seen = FixedBitSet::with_capacity(self.len());
        let (mut components, locator) = (Vec::new(), Locator::new(&self.cells));
        for start in 0..self.len() {
            if seen.put(start) {
                continue;
            }
            let (mut component, mut next) = (vec![start], 0);
            while let Some(&place) = component.get(next) {
                let neighbours = self.grid.neighbours(self.cells[place]);
                let adjacent = neighbours.filter_map(|cell| locator.place(cell));
                component.extend(adjacent.filter(|&other| !seen.put(other)));
                next += 1;
            }
            components.push(component);
        }
        components
    }

    /// The place that `motion` takes each place to, if it takes the cells to themselves.
    pub fn images(&self, motion: Motion) -> Option<Vec<usize>> {
        let (images, locator) = (
            motion.transform.images(&self.cells),
            Locator::new(&self.cells),
        );
        images
            .map(|cell| locator.place(cell + motion.shift))
            .collect()
    }

    /// The transforms that `freedom` allows and that suit it.
    pub fn transforms(&self, freedom: Freedom) -> impl Iterator<Item = Transform> + '_ {
        self.grid.transforms().filter(move |&transform| {
            freedom.allows(transform) && transform.suits(self.cells.iter().copied())
        })
    }
}

impl<T: Clone + Ord> Shape<T> {
    /// Its image under `transform`, then shifted.
    ///
    /// # Panics
    /// If the shift takes it off the grid.
    pub fn moved(&self, transform: Transform, shift: Cell) -> Self {
        let moved = |(cell, mark): (Cell, &T)| (transform.apply(cell) + shift, mark.clone());
        Self::marked(self.grid, self.iter().map(moved))
    }

    /// Its image under `transform`, shifted as near to the origin as the grid allows without a
    /// negative coordinate, and the motion that takes it there.
    pub fn turned(&self, transform: Transform) -> (Motion, Self) {
        let images = transform.images(&self.cells).collect_vec();
        let corner = Cell::bounds(images.iter().copied()).unwrap_or_default().0;
        let shift = self.grid.lattice().nearest_origin(corner) - corner;
        let order = Locator::new(&images).in_reading_order();
        let shape = Self {
            grid: self.grid,
            cells: Vec::from_iter(order.iter().map(|&it| images[it as usize] + shift)),
            marks: Vec::from_iter(order.iter().map(|&it| self.marks[it as usize].clone())),
        };
        (Motion { transform, shift }, shape)
    }

    /// The different ways that it can be [turned](Self::turned), each by the first transform that
    /// gives it.
    pub fn orientations(&self, freedom: Freedom) -> Vec<(Motion, Self)> {
        let mut found: Vec<(Motion, Self)> = Vec::new();
        for (motion, shape) in self.transforms(freedom).map(|turn| self.turned(turn)) {
            if found.iter().all(|(_, other)| *other != shape) {
                found.push((motion, shape));
            }
        }
        found
    }

    /// The least orientation: the same for two shapes exactly when one can be laid on the other.
    pub fn canonical(&self, freedom: Freedom) -> Self {
        let shapes = self.transforms(freedom).map(|turn| self.turned(turn).1);
        shapes.min().expect("the identity is always allowed")
    }

    /// The motions that take it to itself, the identity first. They form a group.
    pub fn symmetries(&self) -> Vec<Motion> {
        let (lattice, locator) = (self.grid.lattice(), Locator::new(&self.cells));
        let keeping = |transform: Transform| {
            // Translations keep the reading order, so the least image must go to the first cell.
            let images = transform.images(&self.cells).collect_vec();
            let (least, first) = (*images.iter().min()?, self.cells[0]);
            let shift = (lattice.kind(least) == lattice.kind(first)).then(|| first - least)?;
            let motion = Motion { transform, shift };
            let keeps = |(&cell, mark): (&Cell, &T)| {
                (locator.place(cell + shift)).is_some_and(|place| self.marks[place] == *mark)
            };
            (images.iter().zip(&self.marks).all(keeps)).then_some(motion)
        };
        let transforms = self.transforms(Freedom::Mirrored);
        let mut motions = transforms.filter_map(keeping).collect_vec();
        if self.is_empty() {
            motions.push(self.turned(self.grid.identity()).0);
        }
        // A row of spheres lies in two hexagonal layers, whose half turns make no finite group.
        let is_found = |product| motions.iter().any(|motion| motion.transform == product);
        let partial = motions.iter().map(|motion| motion.transform);
        let partial = partial.filter(|transform| transform.is_partial());
        let mut pairs = partial.clone().cartesian_product(partial);
        if !pairs.all(|(a, b)| a.then(b).is_some_and(is_found)) {
            motions.retain(|motion| !motion.transform.is_partial());
        }
        motions
    }

    /// The symmetries that `freedom` allows, as permutations of the places.
    pub fn permutations(&self, freedom: Freedom) -> Vec<Permutation> {
        let motions = self.symmetries().into_iter();
        let allowed = motions.filter(|motion| freedom.allows(motion.transform));
        let images = allowed.filter_map(|motion| self.images(motion)).unique();
        images.flat_map(Permutation::from_images).collect()
    }

    /// The group of those permutations.
    pub fn group(&self, freedom: Freedom) -> Result<Group> {
        Group::new(self.len(), self.permutations(freedom))
    }
}
