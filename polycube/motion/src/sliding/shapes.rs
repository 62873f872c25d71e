//! Shapes by number, each with a bit mask for every line of its cells along every axis.
//!
//! To find how far one piece can slide before it meets another, each end of a run of its cells
//! looks along its line in the other's masks: two shifts, and a count of zeros.

use std::array;

use hashbrown::HashMap;
use itertools::Itertools;
use puzzle_core::grid::{Cell, Grid, Slide};

use super::OPEN;
use crate::disassembly::{Assembly, MAX_PIECES, MAX_SPAN, Piece};

/// Past this many words of known shapes, all is forgotten.
const KNOWN_WORDS: usize = 1 << 22;
/// The most words that the masks of one assembly may take.
const MOST_WORDS: usize = 1 << 26;
/// A corner is packed into three fields of this many bits.
pub(super) const FIELD: u32 = 21;
/// Corners this near the origin leave room in a field for the difference of two, after any moves.
const MAX_COORDINATE: i64 = 1 << (FIELD - 3);

/// A piece as the search sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Body {
    /// The least corner of its bounding box, packed so that a shift adds a constant.
    pub place: i64,
    pub shape: u32,
}

impl Body {
    pub fn pack(corner: [i32; 3]) -> i64 {
        let [x, y, z] = corner.map(i64::from);
        x + (y << FIELD) + (z << (2 * FIELD))
    }

    #[inline]
    pub fn unpack(mut place: i64) -> [i32; 3] {
        array::from_fn(|_| {
            let field = place << (64 - FIELD) >> (64 - FIELD);
            place = (place - field) >> FIELD;
            field as i32
        })
    }

    pub fn corner(self) -> [i32; 3] {
        Self::unpack(self.place)
    }
}

/// Coordinates in which a slide changes only the last: three name a line of cells.
struct Axis {
    slide: &'static Slide,
    /// The coordinates, from one that a step changes by `stride`.
    order: [usize; 3],
    /// A step, over `stride`.
    slope: [i32; 3],
    stride: i32,
}

impl Axis {
    fn new(slide: &'static Slide) -> Self {
        let step = <[i32; 3]>::from(slide.step);
        let moving = (0..3).filter(|&axis| step[axis] != 0);
        let main = moving.min_by_key(|&axis| step[axis].abs()).unwrap_or(0);
        let stride = step[main].abs();
        Self {
            slide,
            order: [main, (main + 1) % 3, (main + 2) % 3],
            slope: step.map(|along| along / stride),
            stride,
        }
    }

    #[inline]
    fn locate(&self, cell: [i32; 3]) -> [i32; 4] {
        let [main, u, v] = self.order;
        let along = cell[main] * self.slope[main];
        let [u, v] = [u, v].map(|axis| cell[axis] - along * self.slope[axis]);
        match self.stride {
            1 => [u, v, 0, along],
            stride => [u, v, along.rem_euclid(stride), along.div_euclid(stride)],
        }
    }
}

/// Where on a line a piece enters first, in a step forwards and in a step backwards.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Probe {
    line: [i32; 3],
    front: i32,
    back: i32,
}

/// One shape, seen along one axis.
struct Lines {
    /// The least of the two coordinates across and of the one along, and how many there are across.
    low: [i32; 3],
    size: [i32; 2],
    /// A mask for each line, for each 64 steps along.
    masks: Vec<u64>,
    slab: usize,
    probes: Vec<Probe>,
}

impl Lines {
    /// `None` if the masks would take more than `room` words.
    fn new(axis: &Axis, cells: &[[i32; 3]], corner: [i32; 3], room: usize) -> Option<Self> {
        let locate = |cell: Cell| axis.locate((cell - corner.into()).into());
        let mut own = Vec::from_iter(cells.iter().map(|&cell| locate(cell.into())));
        own.sort_unstable();
        let range = |at: usize| own.iter().map(|cell| cell[at]).minmax().into_option();
        let [u, v, along] = [0, 1, 3].map(|at| range(at).unwrap_or_default());
        let size = [u, v].map(|(low, high)| high - low + 1);
        let slab = (size[0] as usize * size[1] as usize).saturating_mul(axis.stride as usize);
        let words = slab.saturating_mul((along.1 - along.0) as usize / 64 + 1);
        let mut masks = (words <= room).then(|| vec![0; words])?;
        for &[at_u, at_v, rest, at] in &own {
            let line = ((at_v - v.0) * size[0] + at_u - u.0) * axis.stride + rest;
            let at = (at - along.0) as usize;
            masks[at / 64 * slab + line as usize] |= 1 << (at % 64);
        }
        let probe = |[u, v, rest, _]: [i32; 4], front, back| Probe {
            line: [u, v, rest],
            front,
            back,
        };
        let runs = own.chunk_by(|a, b| a[..3] == b[..3] && a[3] + 1 == b[3]);
        let ends = runs.map(|run| probe(run[0], run[run.len() - 1][3] + 1, run[0][3] - 1));
        let crossed = (cells.iter()).flat_map(|&cell| axis.slide.crossed(cell.into()));
        let beside = crossed.map(locate).map(|at| probe(at, at[3], at[3] - 1));
        Some(Self {
            low: [u.0, v.0, along.0],
            size,
            probes: ends.chain(beside.sorted_unstable().dedup()).collect(),
            masks,
            slab,
        })
    }

    /// The steps that this shape can go each way before it meets `other`, which is `shift` away.
    #[inline]
    fn gaps(&self, other: &Self, shift: [i32; 4], stride: i32) -> [u16; 2] {
        let [from_u, from_v] = [0, 1].map(|at| shift[at] + other.low[at]);
        let [mut ahead, mut behind] = [i32::from(OPEN); 2];
        let (mut start, mut slab) = (shift[3] + other.low[2], 0);
        while slab < other.masks.len() {
            for probe in &self.probes {
                let (u, v) = (probe.line[0] - from_u, probe.line[1] - from_v);
                if (u as u32 >= other.size[0] as u32) | (v as u32 >= other.size[1] as u32) {
                    continue;
                }
                let borrow = i32::from(probe.line[2] < shift[2]);
                let rest = probe.line[2] - shift[2] + borrow * stride;
                let mask = other.masks[slab + ((v * other.size[0] + u) * stride + rest) as usize];
                let gap = |left: u64, zeros: u32, skipped: i32| match left {
                    0 => i32::from(OPEN),
                    _ => (zeros as i32 - skipped.min(0)).min(i32::from(OPEN - 1)),
                };
                let skipped = probe.front - borrow - start;
                let left = mask.unbounded_shr(skipped.max(0) as u32);
                ahead = ahead.min(gap(left, left.trailing_zeros(), skipped));
                let skipped = 63 - (probe.back - borrow - start);
                let left = mask.unbounded_shl(skipped.max(0) as u32);
                behind = behind.min(gap(left, left.leading_zeros(), skipped));
            }
            (start, slab) = (start + 64, slab + other.slab);
        }
        [ahead as u16, behind as u16]
    }
}

struct Shape {
    /// Sorted, with the corner at the origin.
    cells: Vec<[i32; 3]>,
    size: [i32; 3],
    lines: Vec<Lines>,
}

pub struct Shapes {
    grid: Grid,
    axes: Vec<Axis>,
    shapes: Vec<Shape>,
    /// By the kind of the first cell, and the cells from the corner.
    numbers: HashMap<(usize, Vec<[i32; 3]>), u32>,
    /// The pieces that were met, each with a number of its own.
    placed: HashMap<Piece, (u32, Body)>,
    words: usize,
}

impl Shapes {
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            axes: grid.slides().iter().map(Axis::new).collect(),
            shapes: Vec::new(),
            numbers: HashMap::new(),
            placed: HashMap::new(),
            words: 0,
        }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn axes(&self) -> usize {
        self.axes.len()
    }

    pub fn step(&self, axis: usize) -> [i32; 3] {
        self.axes[axis].slide.step.into()
    }

    /// Whether it is time to start afresh.
    pub fn is_full(&self) -> bool {
        self.words > KNOWN_WORDS
    }

    /// Gives the pieces of an assembly their numbers and bodies, unless it is too large.
    pub fn meet(
        &mut self,
        assembly: &Assembly,
        numbers: &mut Vec<u32>,
        bodies: &mut Vec<Body>,
    ) -> Option<()> {
        numbers.clear();
        bodies.clear();
        let mut span = [0; 3];
        for piece in (assembly.len() <= MAX_PIECES).then(|| assembly.pieces())? {
            let (number, body) = match self.placed.get(piece) {
                Some(&known) => known,
                None => {
                    let new = (self.placed.len() as u32, self.body(piece)?);
                    self.placed.insert(piece.clone(), new);
                    self.words += 2 * piece.len() + 8;
                    new
                }
            };
            span = array::from_fn(|axis| span[axis] + self.size(body.shape)[axis]);
            numbers.push(number);
            bodies.push(body);
        }
        span.iter().all(|&span| span <= MAX_SPAN).then_some(())
    }

    /// The body with these cells, unless it is too large.
    pub fn body(&mut self, cells: &[[i32; 3]]) -> Option<Body> {
        let (low, high) = Cell::bounds(cells.iter().map(|&cell| cell.into())).unwrap_or_default();
        let [corner, far] = [low, high].map(<[i32; 3]>::from);
        let fits = |axis: usize| {
            let (low, high) = (i64::from(corner[axis]), i64::from(far[axis]));
            high - low < i64::from(MAX_SPAN) && low.abs() <= MAX_COORDINATE
        };
        (0..3).all(fits).then_some(())?;
        let from_corner = |cell: &[i32; 3]| array::from_fn(|axis| cell[axis] - corner[axis]);
        let mut own = Vec::from_iter(cells.iter().map(from_corner));
        own.sort_unstable();
        let first = cells.iter().min();
        let key = (first.map_or(0, |&cell| self.grid.kind(cell.into())), own);
        let place = Body::pack(corner);
        if let Some(&shape) = self.numbers.get(&key) {
            return Some(Body { place, shape });
        }
        let mut lines = Vec::with_capacity(self.axes.len());
        for axis in &self.axes {
            let along = Lines::new(axis, cells, corner, MOST_WORDS.saturating_sub(self.words))?;
            self.words += along.masks.len() + 3 * along.probes.len();
            lines.push(along);
        }
        let shape = self.shapes.len() as u32;
        self.shapes.push(Shape {
            cells: key.1.clone(),
            size: from_corner(&far).map(|last| last + 1),
            lines,
        });
        self.numbers.insert(key, shape);
        Some(Body { place, shape })
    }

    /// The cells of a shape from its corner, sorted.
    pub fn cells(&self, shape: u32) -> &[[i32; 3]] {
        &self.shapes[shape as usize].cells
    }

    #[inline]
    pub fn size(&self, shape: u32) -> [i32; 3] {
        self.shapes[shape as usize].size
    }

    /// The steps that `a` can go up and down an axis before it meets `b`, which is `shift` away.
    #[inline]
    pub(super) fn gaps(&self, a: u32, b: u32, shift: [i32; 3], axis: usize) -> [u16; 2] {
        let [a, b] = [a, b].map(|shape| &self.shapes[shape as usize].lines[axis]);
        let axis = &self.axes[axis];
        if a.probes.len() <= b.probes.len() {
            return a.gaps(b, axis.locate(shift), axis.stride);
        }
        let [up, down] = b.gaps(a, axis.locate(shift.map(|along| -along)), axis.stride);
        [down, up]
    }
}
