//! Lists the dissections of the target in which the first of the largest parts has a given shape.
//!
//! Parts are placed from the largest down, and that first part only once up to rotation. Each step
//! filters the lists of parts that still fit, so they shrink fast, and gives up if some cell that
//! must be covered is in none of them.

use puzzle_core::search::Runner;

use super::bits;
use super::catalogue::{Catalogue, Part};
use super::sets::Sets;

/// The parts placed so far, which stand for `weight` turned copies of themselves.
pub(super) struct Dissection<'a> {
    pub masks: &'a [u64],
    /// The number of their shapes.
    pub set: u64,
    pub weight: u64,
    /// How many symmetries of the target keep them.
    pub symmetries: u64,
}

pub(super) trait Visitor {
    /// Meets a whole dissection.
    fn visit(&mut self, dissection: Dissection);

    /// Meets a head that has no symmetry, and says whether it has dealt with all its tails. If it
    /// has not, they are visited, and then [`Self::remember`] is called.
    fn recall(&mut self, _head: Dissection, _taken: u64) -> bool {
        false
    }

    fn remember(&mut self, _taken: u64) {}
}

impl<F: FnMut(Dissection)> Visitor for F {
    fn visit(&mut self, dissection: Dissection) {
        self(dissection);
    }
}

/// The parts of one class that still fit. The buffer only grows, so that filtering need not branch.
#[derive(Clone, Default)]
struct Shortlist {
    buffer: Vec<Part>,
    len: usize,
}

impl Shortlist {
    /// Keeps those of `parts` that miss `taken`, and gives the cells that they reach.
    #[inline]
    fn fill(&mut self, parts: &[Part], taken: u64) -> u64 {
        if self.buffer.len() < parts.len() {
            self.buffer.resize(parts.len(), Part::default());
        }
        let (mut len, mut reach) = (0, 0);
        for part in parts {
            let fits = part.mask & taken == 0;
            self.buffer[len] = *part;
            len += usize::from(fits);
            reach |= if fits { part.mask } else { 0 };
        }
        self.len = len;
        reach
    }

    fn parts(&self) -> &[Part] {
        &self.buffer[..self.len]
    }
}

/// For each piece still to be placed, a shortlist for each class.
type Levels = [Vec<Shortlist>];

struct Walk<'a, V> {
    catalogue: &'a Catalogue,
    sets: &'a Sets<'a>,
    runner: &'a Runner,
    masks: Vec<u64>,
    shapes: Vec<u32>,
    /// A copy of `shapes` to be sorted.
    digits: Vec<u32>,
    weight: u64,
    visitor: &'a mut V,
}

/// Visits the dissections whose least shape of the largest size is `first`, until the runner stops.
/// One with that shape m times is met with m times its share of the weight.
pub(super) fn walk(
    catalogue: &Catalogue,
    sets: &Sets,
    first: usize,
    runner: &Runner,
    visitor: &mut impl Visitor,
) {
    let pieces = sets.classes.len();
    let (masks, shapes, digits) = (vec![0; pieces], vec![0; pieces], vec![0; pieces]);
    let mut walk = Walk {
        catalogue,
        sets,
        runner,
        masks,
        shapes,
        digits,
        weight: 0,
        visitor,
    };
    let mut levels = vec![vec![Shortlist::default(); catalogue.classes.len()]; pieces];
    let allowed = |(index, class): (usize, &super::catalogue::Class)| {
        let parts = class
            .parts
            .iter()
            .filter(|part| index > 0 || part.shape as usize >= first);
        let buffer: Vec<Part> = parts.copied().collect();
        Shortlist {
            len: buffer.len(),
            buffer,
        }
    };
    let lists: Vec<Shortlist> = catalogue.classes.iter().enumerate().map(allowed).collect();
    for (leader, weight) in &catalogue.classes[0].orbits[first] {
        walk.weight = *weight;
        walk.place(
            0,
            leader,
            (0, u64::MAX),
            (lists[0].parts(), &lists),
            &mut levels,
        );
    }
}

impl<V: Visitor> Walk<'_, V> {
    /// Makes `part` piece number `piece`, and goes on from there.
    ///
    /// `taken` is what the earlier pieces cover, and `keepers` the symmetries that may yet keep the
    /// dissection. `lists` are the parts that fit so far; of this size, only `later` may follow.
    #[inline(always)]
    fn place(
        &mut self,
        piece: usize,
        part: &Part,
        (taken, mut keepers): (u64, u64),
        (later, lists): (&[Part], &[Shortlist]),
        levels: &mut Levels,
    ) {
        let class = self.sets.classes[piece];
        let (taken, placed) = (taken | part.mask, piece + 1);
        let open = self.catalogue.required & !taken;
        (self.masks[piece], self.shapes[piece]) = (part.mask, part.shape);
        if keepers != 1 {
            keepers &= self.catalogue.classes[class].may_keep[part.index as usize];
        }
        let Some(&next_class) = self.sets.classes.get(placed) else {
            if open == 0 {
                let (set, symmetries) = (
                    self.number(placed),
                    self.keepers(placed, keepers).count_ones().into(),
                );
                self.visitor.visit(Dissection {
                    masks: &self.masks,
                    set,
                    weight: self.weight,
                    symmetries,
                });
            }
            return;
        };
        if placed == self.sets.head {
            if self.catalogue.strands_a_cell(taken) {
                return;
            }
            keepers = self.keepers(placed, keepers);
        }
        let is_plain_head = placed == self.sets.head && keepers == 1;
        if is_plain_head {
            let set = self.number(placed);
            let head = Dissection {
                masks: &self.masks[..placed],
                set,
                weight: self.weight,
                symmetries: 1,
            };
            if self.visitor.recall(head, taken) {
                return;
            }
        }
        let mut reach = 0;
        for other in next_class..lists.len() {
            let candidates = if other == class {
                later
            } else {
                lists[other].parts()
            };
            reach |= levels[0][other].fill(candidates, part.mask);
        }
        if open & !reach == 0 && !self.runner.should_stop() {
            self.choose(placed, taken, keepers, levels);
        }
        if is_plain_head {
            self.visitor.remember(taken);
        }
    }

    /// Tries each part in `levels[0]` as piece number `piece`.
    fn choose(&mut self, piece: usize, taken: u64, keepers: u64, levels: &mut Levels) {
        let (lists, deeper) = levels.split_first_mut().expect("each piece has a level");
        let class = self.sets.classes[piece];
        let first_open = (self.catalogue.required & !taken).trailing_zeros();
        let parts = lists[class].parts();
        for (at, part) in parts.iter().enumerate() {
            // Parts of one size come in the order of their lowest cells; a cell passed over now
            // is left to a smaller size.
            if class + 1 == lists.len() && part.mask.trailing_zeros() > first_open {
                break;
            }
            if !(self.sets.different && self.repeats(piece, part.shape)) {
                self.place(
                    piece,
                    part,
                    (taken, keepers),
                    (&parts[at + 1..], lists),
                    deeper,
                );
            }
        }
    }

    fn repeats(&self, piece: usize, shape: u32) -> bool {
        (0..piece).any(|other| {
            self.sets.classes[other] == self.sets.classes[piece] && self.shapes[other] == shape
        })
    }

    /// Those of the `candidates` that take the first `placed` parts to one another.
    fn keepers(&self, placed: usize, candidates: u64) -> u64 {
        let masks = &self.masks[..placed];
        let keeps = |&symmetry: &usize| {
            masks
                .iter()
                .all(|&mask| masks.contains(&self.catalogue.image(symmetry, mask)))
        };
        bits(candidates & !1)
            .filter(keeps)
            .fold(1, |keepers, symmetry| keepers | 1 << symmetry)
    }

    fn number(&mut self, placed: usize) -> u64 {
        self.digits.copy_from_slice(&self.shapes);
        self.sets.number(&mut self.digits[..placed])
    }
}
