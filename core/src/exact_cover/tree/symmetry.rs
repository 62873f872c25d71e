//! A group of symmetries of a problem, as it permutes the options.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::orbital::Subgroup;
use crate::{
    Count, Error, Result,
    exact_cover::{
        Problem,
        model::{Entry, Matrix, NO_COLOR},
    },
    symmetry::{Group, Permutation},
};

/// Symmetries of one problem. [`Solver::up_to`](crate::exact_cover::Solver::up_to) then meets one
/// solution of each class, and leaves out most of the search for the others.
///
/// ```
/// use puzzle_core::exact_cover::{Builder, Symmetry};
/// use puzzle_core::symmetry::Permutation;
///
/// // Six people at a round table shake hands in pairs.
/// let mut builder = Builder::new();
/// for person in 0..6 {
///     builder.primary(person);
///     for other in 0..person {
///         builder.option((), [other, person]);
///     }
/// }
/// let problem = builder.build()?;
/// let turn = Permutation::from_fn(6, |person| (person + 1) % 6)?;
/// let turns = Symmetry::on_items(&problem, &[turn])?;
///
/// let counts = problem.solver().up_to(&turns).count();
/// assert_eq!((counts.solutions.to_u64(), counts.classes.to_u64()), (Some(15), Some(5)));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Symmetry {
    pub(super) whole: Arc<Subgroup>,
}

impl Symmetry {
    /// The group that these permutations of the items generate. Colours keep their names.
    ///
    /// It fails unless each takes items to items of the same kind, and options to options.
    pub fn on_items<I, O>(problem: &Problem<I, O>, generators: &[Permutation]) -> Result<Self> {
        let options = OptionIndex::new(&problem.matrix);
        let induced = generators.iter().map(|generator| options.induce(generator));
        Self::generated(problem, &induced.collect::<Result<Vec<_>>>()?)
    }

    /// The group that these permutations of the options generate, which may also rename colours.
    ///
    /// It fails unless each takes the options of every item to those of an item with the same
    /// bounds, and options that agree on a colour there to options that agree. This is checked by
    /// 64-bit digests, in one pass over the problem for each generator.
    ///
    /// ```
    /// use puzzle_core::exact_cover::{Problem, Symmetry};
    /// use puzzle_core::{input::Source, symmetry::Permutation};
    ///
    /// let source = Source::new("flags", "a b | x\na x:red\na x:blue\nb x:red\nb x:blue");
    /// let problem = Problem::from_dlx(&source)?;
    /// let everywhere = Permutation::from_images([1, 0, 3, 2])?;
    /// let only_on_a = Permutation::from_images([1, 0, 2, 3])?;
    /// assert_eq!(Symmetry::on_options(&problem, &[everywhere])?.order(), 2);
    /// assert!(Symmetry::on_options(&problem, &[only_on_a]).is_err());
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn on_options<I, O>(problem: &Problem<I, O>, generators: &[Permutation]) -> Result<Self> {
        let matrix = &problem.matrix;
        let mut own = None;
        for (generator, number) in generators.iter().zip(1..) {
            let is_symmetry = generator.degree() == matrix.option_count()
                && *own.get_or_insert_with(|| constraints(matrix, |option| option))
                    == constraints(matrix, |option| generator.apply(option));
            if !is_symmetry {
                return Err(Error::new(format!(
                    "not a symmetry: generator {number} does not permute the {} options so that items go to items",
                    matrix.option_count()
                )));
            }
        }
        Self::generated(problem, generators)
    }

    fn generated<I, O>(problem: &Problem<I, O>, generators: &[Permutation]) -> Result<Self> {
        let group = Group::new(problem.options().len(), generators.iter().cloned())?;
        Ok(Self {
            whole: Arc::new(Subgroup::new(group)),
        })
    }

    /// The group, as it permutes the numbers of the options.
    pub fn group(&self) -> &Group {
        &self.whole.group
    }

    /// The order of that group. Symmetries that move no option count as the identity.
    pub fn order(&self) -> Count {
        self.whole.order.clone()
    }
}

/// A digest of what each item demands once the options are renamed: its bounds, and its options
/// in their classes of one colour. The names of items and colours play no part.
fn constraints(matrix: &Matrix, rename: impl Fn(usize) -> usize) -> HashSet<(u32, u32, u64)> {
    let mut digests = vec![0_u64; matrix.items.len()];
    let mut classes = HashMap::<Entry, u64>::new();
    let mut add_class = |item: u32, digest: u64| {
        digests[item as usize] = digests[item as usize].wrapping_add(digest);
    };
    for option in (0..matrix.option_count() as u32).filter(|&option| matrix.is_usable(option)) {
        let name = scramble(rename(option as usize) as u64);
        let alone = scramble(name);
        for &entry in matrix.option(option) {
            if entry.color == NO_COLOR {
                add_class(entry.item, alone);
            } else {
                let class = classes.entry(entry).or_default();
                *class = class.wrapping_add(name);
            }
        }
    }
    for (entry, class) in classes {
        add_class(entry.item, scramble(class));
    }
    let items = matrix.items.iter().zip(digests);
    items
        .map(|(bounds, digest)| (bounds.lower, bounds.upper, digest))
        .collect()
}

/// The output function of SplitMix64.
fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

/// The usable options, by their sorted entries.
struct OptionIndex<'a> {
    matrix: &'a Matrix,
    copies: HashMap<Vec<Entry>, Vec<usize>>,
}

impl<'a> OptionIndex<'a> {
    fn new(matrix: &'a Matrix) -> Self {
        let mut copies = HashMap::<_, Vec<_>>::with_capacity(matrix.option_count());
        for option in (0..matrix.option_count() as u32).filter(|&option| matrix.is_usable(option)) {
            let mut entries = matrix.option(option).to_vec();
            entries.sort_unstable();
            copies.entry(entries).or_default().push(option as usize);
        }
        Self { matrix, copies }
    }

    /// Identical options keep their order, so that products of symmetries stay consistent.
    fn induce(&self, on_items: &Permutation) -> Result<Permutation> {
        let items = &self.matrix.items;
        if on_items.degree() != items.len() {
            let (degree, items) = (on_items.degree(), items.len());
            return Err(Error::new(format!(
                "a symmetry permutes {degree} items, but there are {items}"
            )));
        }
        if on_items
            .images()
            .zip(items)
            .any(|(image, bounds)| items[image] != *bounds)
        {
            return Err(Error::new(
                "not a symmetry: it takes an item to one of another kind or multiplicity",
            ));
        }
        let mut images: Vec<usize> = (0..self.matrix.option_count()).collect();
        let (mut moved, mut first_stray) = (Vec::new(), usize::MAX);
        for (entries, options) in &self.copies {
            moved.clear();
            moved.extend(entries.iter().map(|&Entry { item, color }| Entry {
                item: on_items.apply(item as usize) as u32,
                color,
            }));
            moved.sort_unstable();
            match self
                .copies
                .get(&moved)
                .filter(|targets| targets.len() == options.len())
            {
                Some(targets) => options
                    .iter()
                    .zip(targets)
                    .for_each(|(&from, &to)| images[from] = to),
                None => first_stray = first_stray.min(options[0]),
            }
        }
        if first_stray != usize::MAX {
            let number = first_stray + 1;
            return Err(Error::new(format!(
                "not a symmetry: the image of option {number}, counting from 1, is not an option, or not as often"
            )));
        }
        Permutation::from_images(images)
    }
}
