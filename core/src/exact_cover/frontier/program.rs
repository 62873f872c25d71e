//! An order, as the masks that each step applies to a state.

use std::ops::Range;

use super::{cover::Cover, field::Field, order::Order};
use crate::exact_cover::{
    Rule,
    engine::{self, Branching, Sparse, Walk},
    tree::Tree,
};

/// The most words in a state, and in all the masks: 256 MiB.
const MAX_WORDS: usize = 64;
const MAX_MASKS: usize = 1 << 25;

/// A step chooses one of its moves. The last has no option: it is for a pivot that is covered
/// already, or that need not be.
pub struct Step {
    pub moves: Range<usize>,
    pivot: Option<u32>,
    /// The bits that the states before it are likely to be worth.
    pub width: f64,
}

pub struct Program {
    pub cover: Cover,
    /// The options that every solution holds, by their numbers in the whole problem.
    pub chosen: Vec<usize>,
    /// The words of a state, and how many of their bits are ever used.
    pub words: usize,
    pub bits: usize,
    pub steps: Vec<Step>,
    /// The option of each move.
    pub moves: Vec<Option<u32>>,
    /// By item.
    pub fields: Vec<Field>,
    /// By option: the step that decides it.
    pub decided_at: Vec<usize>,
    /// By bit: the items whose fields start there, one after another.
    tenants: Vec<Vec<u32>>,
    step_masks: Vec<u64>,
    move_masks: Vec<u64>,
}

impl Program {
    /// The program of a whole problem, if the settings allow one. It knows nothing of symmetry.
    pub fn of(tree: Tree) -> Option<Self> {
        if tree.symmetry.is_some() || tree.settings.memo_bytes == Some(0) {
            return None;
        }
        let order = engine::Order::new(tree.matrix, Rule::Fewest);
        Self::new(&mut Walk::new(Sparse::new(
            tree.matrix,
            order,
            tree.settings,
        )))
    }

    /// Makes the forced moves of a subproblem, and gives the program of the rest. There is none if
    /// they end in a dead end, or if the frontier is too wide to be written down.
    pub fn new(walk: &mut Walk) -> Option<Self> {
        walk.reset();
        if walk.settle() == Branching::Dead {
            return None;
        }
        let sparse = &walk.sparse;
        let cover = Cover::new(sparse);
        let order = Order::new(&cover);
        let mut program = Self {
            chosen: sparse.chosen.iter().map(|&it| it as usize).collect(),
            words: 1,
            bits: 0,
            steps: Vec::new(),
            moves: Vec::new(),
            fields: cover.kinds.iter().map(|&kind| Field::new(kind)).collect(),
            decided_at: vec![0; cover.rows.len()],
            tenants: Vec::new(),
            step_masks: Vec::new(),
            move_masks: Vec::new(),
            cover,
        };
        program.lay_steps(&order);
        program.place_fields()?;
        program.write_masks();
        Some(program)
    }

    fn lay_steps(&mut self, order: &Order) {
        let mut start = 0;
        for (step, group) in order.groups.iter().enumerate() {
            let first = self.moves.len();
            for &option in &order.options[std::mem::replace(&mut start, group.end)..group.end] {
                self.moves.push(Some(option));
                self.decided_at[option as usize] = step;
                for entry in &self.cover.rows[option as usize] {
                    let field = &mut self.fields[entry.item as usize];
                    (field.first, field.last) = (field.first.min(step), step);
                }
            }
            self.moves.push(None);
            self.steps.push(Step {
                moves: first..self.moves.len(),
                pivot: group.pivot,
                width: group.width,
            });
        }
    }

    /// An item's bits go to others once it has left the frontier.
    fn place_fields(&mut self) -> Option<()> {
        let events = self
            .fields
            .iter()
            .zip(0_u32..)
            .flat_map(|(field, item)| [(field.first, false, item), (field.last, true, item)]);
        let mut events: Vec<_> = events.collect();
        events.sort_unstable();
        let mut taken = vec![0];
        for (_, leaves, item) in events {
            let field = &mut self.fields[item as usize];
            if leaves {
                taken[field.word] &= !field.mask();
                continue;
            }
            field.place(&mut taken);
            if taken.len() > MAX_WORDS {
                return None;
            }
            self.tenants.resize(64 * taken.len(), Vec::new());
            self.bits = self.bits.max(field.bit() + field.width as usize);
            self.tenants[field.bit()].push(item);
        }
        self.words = taken.len();
        let masks = 4 * self.steps.len() as u64 + 3 * self.moves.len() as u64;
        (masks * self.words as u64 <= MAX_MASKS as u64).then_some(())
    }

    fn write_masks(&mut self) {
        let words = self.words;
        self.step_masks = vec![0; 4 * words * self.steps.len()];
        for field in &self.fields {
            let at = |step: usize, mask: usize| (4 * step + mask) * words + field.word;
            if field.bias() != 0 {
                (field.first..=field.last)
                    .for_each(|it| self.step_masks[at(it, 0)] |= field.bias());
            }
            if let Some(bias) = field.need() {
                self.step_masks[at(field.last, 1)] |= bias;
                self.step_masks[at(field.last, 2)] |= field.top();
            }
            self.step_masks[at(field.last, 3)] |= field.mask();
        }
        self.move_masks = vec![0; 3 * words * self.moves.len()];
        for (masks, option) in self.move_masks.chunks_mut(3 * words).zip(&self.moves) {
            for entry in option.iter().flat_map(|&it| &self.cover.rows[it as usize]) {
                let field = &self.fields[entry.item as usize];
                for (mask, bits) in field.action(entry.color).into_iter().enumerate() {
                    masks[mask * words + field.word] |= bits;
                }
            }
        }
    }

    /// What is added to a state before the tests of `step`.
    pub fn bias(&self, step: usize) -> &[u64] {
        &self.step_masks[4 * step * self.words..][..self.words]
    }

    /// For the items that leave after `step`: what is added, the bits that must then be on, and
    /// the bits that are cleared.
    pub fn exit(&self, step: usize) -> &[u64] {
        &self.step_masks[(4 * step + 1) * self.words..][..3 * self.words]
    }

    /// The item that all the options of `step` hold, if it takes only one.
    pub fn pivot(&self, step: usize) -> Option<&Field> {
        self.steps[step]
            .pivot
            .map(|item| &self.fields[item as usize])
    }

    /// What a move tests, sets and adds.
    #[inline]
    pub fn action(&self, of: usize) -> [&[u64]; 3] {
        [0, 1, 2].map(|mask| &self.move_masks[(3 * of + mask) * self.words..][..self.words])
    }

    /// The option of a move, by its number in the whole problem.
    pub fn option(&self, of: usize) -> Option<usize> {
        self.moves[of].map(|option| self.cover.options[option as usize] as usize)
    }

    /// The items on the frontier before `step`.
    pub fn open_items(&self, step: usize) -> impl Iterator<Item = usize> + '_ {
        self.tenants.iter().filter_map(move |items| {
            let place = items.partition_point(|&item| self.fields[item as usize].last < step);
            let item = *items.get(place)? as usize;
            self.fields[item].is_open(step).then_some(item)
        })
    }
}
