//! The places where a match may lie, and the shapes that they can form.

use hashbrown::HashMap;
use itertools::Itertools;
use puzzle_core::{Error, ErrorKind, Result, symmetry::Permutation};

use crate::{Class, Figure, Match, shapes};

/// More would only make a search that never ends, after a long wait to set it up.
const MOST_SHAPES: usize = 20_000;

/// A figure among the places that its matches may be moved to.
#[derive(Debug)]
pub struct Table {
    /// It has a match in every place.
    pub(super) places: Figure,
    /// The places that are empty at the start, in order.
    pub(super) empty: Vec<Match>,
    classes: Vec<Class>,
    margin: Option<usize>,
    /// The places along each shape, and a number that it shares with just the shapes equal to it.
    pub(super) shapes: Vec<(Vec<usize>, u32)>,
    /// The figure's symmetries, each on the places followed by the shapes.
    pub(super) symmetries: Vec<Permutation>,
}

impl Table {
    /// For puzzles that lay up to `most_added` matches, at most `margin` outside the figure.
    pub fn new(
        figure: &Figure,
        classes: &[Class],
        most_added: usize,
        margin: usize,
    ) -> Result<Self> {
        let (places, empty) = match most_added {
            0 => (figure.clone(), Vec::new()),
            _ => figure.surrounded(margin)?,
        };
        let is_empty = places.among(&empty).map(|it| it.1).collect_vec();
        let (mut found, mut sizes) = (Vec::new(), HashMap::new());
        shapes::for_each(&places, classes, |sides| {
            let along = sides.iter().copied().flatten();
            let along = along.flat_map(|step| places.matches().binary_search(&step.0));
            let added = along.clone().filter(|&place| is_empty[place]).count();
            if added <= most_added && found.len() <= MOST_SHAPES {
                // On these lattices the lengths of its sides settle a shape.
                let lengths = sides.iter().map(|side| side.len()).sorted().collect_vec();
                let new = sizes.len() as u32;
                found.push((
                    along.sorted().collect_vec(),
                    *sizes.entry(lengths).or_insert(new),
                ));
            }
        });
        if found.len() > MOST_SHAPES {
            let refusal = format!("the figure is past the limit of {MOST_SHAPES} shapes");
            return Err(Error::new(refusal).with_kind(ErrorKind::Limit));
        }
        let count = is_empty.len();
        let numbers: HashMap<_, _> = found.iter().map(|shape| &shape.0).zip(count..).collect();
        let keeps =
            |motion: &Permutation| (0..count).all(|it| is_empty[it] == is_empty[motion.apply(it)]);
        let extended = |motion: Permutation| {
            let image = |along: &[usize]| {
                along
                    .iter()
                    .map(|&it| motion.apply(it))
                    .sorted()
                    .collect_vec()
            };
            let shapes = found.iter().map(|shape| numbers[&image(&shape.0)]);
            Permutation::from_images(
                (0..count)
                    .map(|it| motion.apply(it))
                    .chain(shapes)
                    .collect_vec(),
            )
        };
        let symmetries = places
            .symmetries()?
            .elements()
            .filter(keeps)
            .map(extended)
            .try_collect()?;
        drop(numbers);
        Ok(Self {
            places,
            empty,
            classes: classes.iter().copied().sorted().dedup().collect(),
            margin: (most_added > 0).then_some(margin),
            shapes: found,
            symmetries,
        })
    }

    /// The least margin, but at least 1, that holds every shape that `added` new matches can join to
    /// a figure. It takes three of them to go one step further out, or two if the shape can stretch.
    pub fn usual_margin(classes: &[Class], added: usize) -> usize {
        let is_stiff = |class: &Class| matches!(class, Class::Squares | Class::Rhombi);
        (added / if classes.iter().all(is_stiff) { 3 } else { 2 }).max(1)
    }

    /// The classes of its shapes.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// How far outside the figure matches are laid, if any are.
    pub fn margin(&self) -> Option<usize> {
        self.margin
    }

    /// The matches of the figure.
    pub fn matches(&self) -> usize {
        self.places.matches().len() - self.empty.len()
    }

    /// The shapes that can be formed.
    pub fn shapes(&self) -> usize {
        self.shapes.len()
    }

    /// The figure in its places, as text.
    pub fn drawing(&self) -> String {
        crate::render::Picture::new(&self.places, &[])
            .without(&self.empty)
            .drawing()
    }
}
