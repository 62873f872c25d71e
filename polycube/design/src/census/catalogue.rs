//! Every connected part of the target with one of the sizes, as a bit mask, sorted by shape.

use std::cmp::Reverse;

use hashbrown::HashMap;
use itertools::Itertools;
use polycube_model::{Mark, Shape};
use puzzle_core::grid::{Freedom, Grid, Motion};
use puzzle_core::{Error, Result};

use super::{Brief, bits};

/// The most connected parts of any one size.
const MAX_PARTS: usize = 1_000_000;

/// A connected part of the target.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Part {
    pub mask: u64,
    /// The number of its shape within its class.
    pub shape: u32,
    /// Its place in its class.
    pub index: u32,
}

/// The pieces of one size.
pub(super) struct Class {
    /// How many a set has.
    pub pieces: usize,
    /// In the order of their lowest cells.
    pub parts: Vec<Part>,
    /// For each part, the symmetries that could keep a dissection with this part in it.
    pub may_keep: Vec<u64>,
    /// For each shape, one part from each orbit under rotation, with the size of the orbit.
    pub orbits: Vec<Vec<(Part, u64)>>,
    /// For each shape, the number of its mirror image, if that fits too.
    pub mirrors: Vec<Option<u32>>,
}

pub(super) struct Catalogue {
    /// Largest size first.
    pub classes: Vec<Class>,
    /// The symmetries as permutations of the cells. The identity is first, and reflections last.
    pub symmetries: Vec<Vec<u8>>,
    pub rotations: usize,
    /// The cells that must be covered.
    pub required: u64,
    /// For each cell, its neighbours; and itself, if it may be a part or stay empty.
    partners: Vec<u64>,
}

impl Catalogue {
    pub fn new(brief: &Brief) -> Result<Self> {
        let target = &brief.target;

        let permutation = |motion: Motion| {
            let images = target.images(motion).into_iter().flatten();
            (
                images.map(|image| image as u8).collect_vec(),
                motion.transform.is_reflection(),
            )
        };
        // On a flat target each reflection moves the cells as some rotation does.
        let moves = target
            .symmetries()
            .into_iter()
            .map(permutation)
            .unique_by(|(cells, _)| cells.clone())
            .collect_vec();
        let partners = |(cell, mark): (usize, &Mark)| {
            mask_of(
                target
                    .adjacent(cell)
                    .chain((mark.optional || brief.sizes.contains(&1)).then_some(cell)),
            )
        };
        let mut catalogue = Self {
            partners: target.marks().iter().enumerate().map(partners).collect(),
            classes: Vec::new(),
            rotations: moves
                .iter()
                .filter(|(_, is_reflection)| !is_reflection)
                .count(),
            symmetries: moves.into_iter().map(|(cells, _)| cells).collect(),
            required: mask_of(target.marks().iter().positions(|mark| !mark.optional)),
        };
        let mut masks = (0..target.len()).map(|cell| 1 << cell).collect_vec();
        for size in 1..=brief.sizes[0] {
            if size > 1 {
                masks = grow(brief, &masks, size)?;
            }
            let pieces = brief.sizes.iter().filter(|&&other| other == size).count();
            if pieces > 0 {
                catalogue
                    .classes
                    .insert(0, catalogue.class(target, &masks, pieces));
            }
        }
        Ok(catalogue)
    }

    /// Whether a cell that must be covered has no free neighbour left to share a part with.
    pub fn strands_a_cell(&self, taken: u64) -> bool {
        bits(self.required & !taken).fold(false, |stranded, cell| {
            stranded | (self.partners[cell] & !taken == 0)
        })
    }

    /// Where a symmetry takes the cells of `mask`.
    pub fn image(&self, symmetry: usize, mask: u64) -> u64 {
        mask_of(bits(mask).map(|cell| self.symmetries[symmetry][cell].into()))
    }

    fn class(&self, target: &Shape, masks: &[u64], pieces: usize) -> Class {
        let places: HashMap<u64, usize> = masks.iter().copied().zip(0..).collect();
        let mut seen = vec![false; masks.len()];
        let mut by_shape = std::collections::BTreeMap::<Shape, Vec<Vec<usize>>>::new();
        for (index, &mask) in masks.iter().enumerate() {
            if !seen[index] {
                let orbit = (0..self.rotations)
                    .map(|turn| places[&self.image(turn, mask)])
                    .unique()
                    .collect_vec();
                orbit.iter().for_each(|&member| seen[member] = true);
                by_shape
                    .entry(shape_of(target, mask).canonical(Freedom::Rotations))
                    .or_default()
                    .push(orbit);
            }
        }
        let mut parts = masks
            .iter()
            .zip(0..)
            .map(|(&mask, index)| Part {
                mask,
                shape: 0,
                index,
            })
            .collect_vec();
        for (orbits, shape) in by_shape.values().zip(0..) {
            orbits
                .iter()
                .flatten()
                .for_each(|&member| parts[member].shape = shape);
        }
        let numbers: HashMap<&Shape, u32> = by_shape.keys().zip(0..).collect();
        let reflection = Grid::Cubes
            .transforms()
            .find(|turn| turn.is_reflection())
            .expect("cubes have reflections");
        let mirror = |shape: &Shape| {
            numbers
                .get(&shape.turned(reflection).1.canonical(Freedom::Rotations))
                .copied()
        };
        let may_keep = |&mask: &u64| {
            let is_part = |image: u64| image == mask || (pieces > 1 && image & mask == 0);
            mask_of(
                (0..self.symmetries.len()).filter(|&symmetry| is_part(self.image(symmetry, mask))),
            )
        };
        let leaders = |orbits: &Vec<Vec<usize>>| {
            orbits
                .iter()
                .map(|orbit| (parts[orbit[0]], orbit.len() as u64))
                .collect()
        };
        Class {
            pieces,
            may_keep: masks.iter().map(may_keep).collect(),
            orbits: by_shape.values().map(leaders).collect(),
            mirrors: by_shape.keys().map(mirror).collect(),
            parts,
        }
    }
}

/// The connected parts with one more cell, in the order of their lowest cells.
fn grow(brief: &Brief, masks: &[u64], size: usize) -> Result<Vec<u64>> {
    let target = &brief.target;

    let adjacent = (0..target.len())
        .map(|cell| mask_of(target.adjacent(cell)))
        .collect_vec();
    let planes = |cell: usize| {
        let here = target.cells()[cell];
        [0, 1, 2].map(|axis| {
            mask_of(
                target
                    .cells()
                    .iter()
                    .positions(|other| other[axis] == here[axis]),
            )
        })
    };
    let planes = (0..target.len()).map(planes).collect_vec();
    let mut grown = hashbrown::HashSet::new();
    for &mask in masks {
        let border = bits(mask).fold(0, |border, cell| border | adjacent[cell]) & !mask;
        let stays_flat =
            |&cell: &usize| !brief.flat || planes[cell].iter().any(|plane| mask & !plane == 0);
        grown.extend(bits(border).filter(stays_flat).map(|cell| mask | 1 << cell));
        if grown.len() > MAX_PARTS {
            let message =
                format!("the target has more than {MAX_PARTS} connected parts of {size} cells");
            return Err(
                Error::new(message).with_help("try smaller pieces, a smaller target or --flat")
            );
        }
    }
    Ok(grown
        .into_iter()
        .sorted_unstable_by_key(|mask| Reverse(mask.reverse_bits()))
        .collect())
}

fn mask_of(bits: impl IntoIterator<Item = usize>) -> u64 {
    bits.into_iter().fold(0, |mask, bit| mask | 1 << bit)
}

/// The cells of `mask`, where they lie in the target.
pub(super) fn shape_of(target: &Shape, mask: u64) -> Shape {
    let cells = bits(mask).filter_map(|cell| target.cells().get(cell));
    Shape::plain(Grid::Cubes, cells.copied())
}
