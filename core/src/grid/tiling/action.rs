//! How the symmetries of the region act on the options.
//!
//! A symmetry takes each tile to its *twin*: itself under a rotation, its mirror image under a
//! reflection. Those that take the whole stock to itself form a group, which the search breaks.
//! With ranges of copies a reflection may suit some tilings and not others; such a *partial*
//! symmetry is tried on each tiling found.

use hashbrown::HashMap;
use itertools::Itertools;

use super::tiler::Kind;
use super::{Choice, Item, Tiler};
use crate::exact_cover::Problem;
use crate::grid::{Freedom, Transform};
use crate::symmetry::Permutation;
use crate::{Error, ErrorKind, Result};

type Cover = Problem<Item, Choice>;

/// A symmetry of the region, with what it does to the tiles.
#[derive(Clone)]
pub(super) struct Element {
    pub transform: Transform,
    /// The image of each place of the region.
    places: Vec<usize>,
    /// Each transform, followed by this one.
    products: Vec<Option<Transform>>,
    pub twins: Vec<Option<usize>>,
    /// Whether it is a rotation that takes each tile to itself.
    pub is_turn: bool,
}

/// An option by what it does: a tile, its pose and its first place, or no tile and a hole's place.
type Key = (Option<(usize, Option<usize>)>, usize);

#[derive(Clone)]
pub(super) struct Action {
    kinds: Vec<Kind>,
    options: HashMap<Key, usize>,
    /// The identity is the first.
    pub whole: Vec<Element>,
    pub partial: Vec<Element>,
}

impl Action {
    pub fn new(rules: &Tiler, cover: &Cover) -> Self {
        let (kinds, grid) = (&rules.kinds, rules.region.grid());
        let copies = |tile: usize| kinds[tile].copies.clone().into_inner();
        let laid = cover.options().iter().filter_map(Choice::laid);
        let stock = laid.map(|laid| laid.tile).dedup();
        let stock = stock.sorted_by_key(|&tile| copies(tile)).collect_vec();
        // The poses of a tile that has been transformed. A free one has all those of one hand.
        let family = |tile: usize, transform: Transform| {
            let turns = grid
                .transforms()
                .filter_map(|turn| match kinds[tile].freedom {
                    Freedom::Rotations => {
                        (turn.is_reflection() == transform.is_reflection()).then_some(turn)
                    }
                    Freedom::Mirrored => Some(turn),
                    freedom => freedom.allows(turn).then(|| turn.then(transform))?,
                });
            let poses = turns.filter_map(|turn| kinds[tile].poses[turn.index()]);
            poses.sorted_unstable().dedup().collect_vec()
        };
        let families = (stock.iter().copied()).into_group_map_by(|&it| family(it, grid.identity()));
        // A tile that may not be mirrored is laid only by rotations.
        let is_mirrored = kinds.iter().any(|kind| kind.freedom == Freedom::Mirrored);
        let laying = (grid.transforms()).take_while(|turn| is_mirrored || !turn.is_reflection());
        let (mut whole, mut partial) = (Vec::new(), Vec::new());
        for symmetry in rules.region.symmetries() {
            let transform = symmetry.transform;
            // Tiles of one shape are told apart, so the first goes to the first, and so on.
            let mut twins = vec![None; kinds.len()];
            for alike in families.values() {
                let images = families.get(&family(alike[0], transform));
                for (&tile, &twin) in alike.iter().zip(images.into_iter().flatten()) {
                    twins[tile] = Some(twin);
                }
            }
            let is_kept = |tile: usize| {
                kinds[tile].freedom == Freedom::Rotations
                    || family(tile, transform) == family(tile, grid.identity())
            };
            let is_whole = (stock.iter()).all(|&it| twins[it].map(copies) == Some(copies(it)));
            let is_possible = (stock.iter()).all(|&it| twins[it].is_some() || copies(it).0 == 0);
            if is_whole || is_possible {
                if is_whole { &mut whole } else { &mut partial }.push(Element {
                    transform,
                    places: rules.region.images(symmetry).expect("it is a symmetry"),
                    products: laying.clone().map(|turn| turn.then(transform)).collect(),
                    twins,
                    is_turn: !transform.is_reflection() && (0..kinds.len()).all(is_kept),
                });
            }
        }
        let mut action = Self {
            kinds: kinds.clone(),
            options: HashMap::new(),
            whole,
            partial,
        }
        .on(cover);
        // A half turn of a layer of spheres may take a tile in loose parts to a pose that no
        // single transform gives. Only the symmetries of the whole grid are then used.
        let is_lost =
            |it: &Element| it.transform.is_partial() && action.permute(cover, it).is_none();
        if action.whole.iter().any(is_lost) {
            for elements in [&mut action.whole, &mut action.partial] {
                elements.retain(|element| !element.transform.is_partial());
            }
        }
        action
    }

    /// The same symmetries, on the options of another encoding.
    pub fn on(self, cover: &Cover) -> Self {
        let key = |choice: &Choice| match choice {
            Choice::Hole(place) => (None, *place),
            Choice::Lay(laid) => {
                let pose = self.kinds[laid.tile].poses[laid.motion.transform.index()];
                (Some((laid.tile, pose)), laid.places[0])
            }
        };
        let options = cover.options().iter().map(key).zip(0..).collect();
        Self { options, ..self }
    }

    /// Permutations that generate the group of the whole symmetries.
    pub fn generators(&self, cover: &Cover) -> Result<Vec<Permutation>> {
        let unfit =
            || Error::new("the placements are not symmetric").with_kind(ErrorKind::Internal);
        self.generate(cover, &self.whole).ok_or_else(unfit)
    }

    /// The same for these elements, which form a group, if they all permute the options.
    pub fn generate<'a>(
        &self,
        cover: &Cover,
        elements: impl IntoIterator<Item = &'a Element>,
    ) -> Option<Vec<Permutation>> {
        let (mut generators, mut reached) = (Vec::new(), vec![self.whole[0].transform]);
        for element in elements {
            if reached.contains(&element.transform) {
                continue;
            }
            generators.push(element);
            let mut next = 0;
            while let Some(&known) = reached.get(next) {
                for product in generators.iter().filter_map(|it| known.then(it.transform)) {
                    if !reached.contains(&product) {
                        reached.push(product);
                    }
                }
                next += 1;
            }
        }
        let permute = |element| self.permute(cover, element);
        generators.into_iter().map(permute).collect()
    }

    fn permute(&self, cover: &Cover, element: &Element) -> Option<Permutation> {
        let images = (0..cover.options().len()).map(|option| self.image(cover, element, option));
        Permutation::from_images(images.collect::<Option<Vec<_>>>()?).ok()
    }

    /// Whether every class is one class under rotation, and one distinct tiling.
    pub fn is_plain(&self, cover: &Cover) -> bool {
        let is_idle = |element: &Element| {
            (0..cover.options().len()).all(|it| self.image(cover, element, it) == Some(it))
        };
        self.partial.is_empty() && self.rotation_classes_if(is_idle) == 1
    }

    /// Into how many classes under rotation the class of `solution`, ascending, falls.
    pub fn rotation_classes(&self, cover: &Cover, solution: &[usize]) -> u64 {
        let stays = |element: &Element, option| {
            self.image(cover, element, option)
                .is_some_and(|image| solution.binary_search(&image).is_ok())
        };
        self.rotation_classes_if(|element| solution.iter().all(|&option| stays(element, option)))
    }

    /// The index in the group of the product of the rotations and the stabiliser.
    fn rotation_classes_if(&self, stabilises: impl Fn(&Element) -> bool) -> u64 {
        let turns = self.whole.iter().filter(|it| it.is_turn).count();
        let stabiliser = self.whole.iter().filter(|it| stabilises(it)).collect_vec();
        let both = stabiliser.iter().filter(|it| it.is_turn).count();
        (self.whole.len() * both / (turns * stabiliser.len())) as u64
    }

    /// Whether the class of `solution` stands for those that partial symmetries take it to.
    pub fn is_representative(&self, cover: &Cover, solution: &[usize]) -> bool {
        let least = |elements: &[Element]| {
            let images = elements
                .iter()
                .filter_map(|it| self.moved(cover, it, solution));
            images.min()
        };
        least(&self.partial).is_none_or(|other| least(&self.whole) <= Some(other))
    }

    /// The image of a solution, ascending, if the stock allows it.
    fn moved(&self, cover: &Cover, element: &Element, solution: &[usize]) -> Option<Vec<usize>> {
        let image = solution.iter().map(|&it| self.image(cover, element, it));
        let mut image: Vec<usize> = image.collect::<Option<_>>()?;
        let mut used = vec![0; self.kinds.len()];
        for laid in image.iter().filter_map(|&it| cover.options()[it].laid()) {
            used[laid.tile] += 1;
        }
        image.sort_unstable();
        let mut stock = self.kinds.iter().zip(used);
        (stock.all(|(kind, used)| kind.copies.contains(&used))).then_some(image)
    }

    fn image(&self, cover: &Cover, element: &Element, option: usize) -> Option<usize> {
        let key = match &cover.options()[option] {
            Choice::Hole(place) => (None, element.places[*place]),
            Choice::Lay(laid) => {
                let turn = element.products[laid.motion.transform.index()]?;
                let pose = self.kinds[laid.tile].poses[turn.index()];
                let places = laid.places.iter().map(|&place| element.places[place]);
                (Some((element.twins[laid.tile]?, pose)), places.min()?)
            }
        };
        self.options.get(&key).copied()
    }
}
