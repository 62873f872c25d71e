//! How the symmetries of the target act on the options.
//!
//! A symmetry takes each piece to its *twin*: itself under a rotation, its mirror image under a
//! reflection. Those that take the whole stock to itself form a group, which the core's search
//! breaks. With ranges of copies a reflection may suit some packings and not others; such a
//! *partial* symmetry is tried on each packing found.

use hashbrown::HashMap;
use itertools::Itertools;
use polycube_model::Puzzle;
use puzzle_core::Result;
use puzzle_core::exact_cover::Symmetry;
use puzzle_core::grid::Transform;
use puzzle_core::symmetry::Permutation;

use crate::encode::{Choice, Cover};
use crate::layouts::{Poses, rotations};

/// A symmetry of the target, with what it does to the pieces.
struct Motion {
    transform: Transform,
    /// The image of each place of the target.
    places: Vec<usize>,
    /// Each rotation, followed by this one.
    products: Vec<Option<Transform>>,
    twins: Vec<Option<usize>>,
    /// Whether it is a rotation that takes each piece to itself.
    is_turn: bool,
}

/// An option by what it does: a piece, its pose and its first place, or no piece and a hole's place.
type Key = (Option<(usize, Option<usize>)>, usize);

pub(crate) struct Action<'a> {
    puzzle: &'a Puzzle,
    poses: Poses,
    options: HashMap<Key, usize>,
    whole: Vec<Motion>,
    partial: Vec<Motion>,
}

impl<'a> Action<'a> {
    /// Unless `is_symmetric`, it has only the identity.
    pub fn new(puzzle: &'a Puzzle, poses: Poses, cover: &Cover, is_symmetric: bool) -> Self {
        let pieces = puzzle.pieces();
        let mut usable = vec![false; pieces.len()];
        let mut options = HashMap::with_capacity(cover.options().len());
        for (option, choice) in cover.options().iter().enumerate() {
            let key = match choice {
                Choice::Hole(place) => (None, *place),
                Choice::Lay(lay) => {
                    usable[lay.piece] = true;
                    let pose = poses.number(lay.piece, lay.motion.transform);
                    (Some((lay.piece, pose)), lay.cells[0])
                }
            };
            options.insert(key, option);
        }
        let copies = |piece: usize| (pieces[piece].min(), pieces[piece].max());
        let stock = (0..pieces.len())
            .filter(|&piece| usable[piece])
            .sorted_by_key(|&piece| copies(piece));
        let (grid, target) = (puzzle.grid(), puzzle.target());
        // The poses of a piece that has been transformed. A free one has all those of one hand.
        let family = |piece: usize, transform: Transform| {
            let turns = match pieces[piece].is_one_sided() {
                true => {
                    Vec::from_iter(rotations(puzzle, piece).filter_map(|turn| turn.then(transform)))
                }
                false => Vec::from_iter(
                    grid.transforms()
                        .filter(|turn| turn.is_reflection() == transform.is_reflection()),
                ),
            };
            let turned = turns
                .into_iter()
                .filter_map(|turn| poses.number(piece, turn));
            turned.sorted_unstable().dedup().collect_vec()
        };
        let families = stock
            .clone()
            .into_group_map_by(|&piece| family(piece, grid.identity()));
        let (mut whole, mut partial) = (Vec::new(), Vec::new());
        let wanted = if is_symmetric { usize::MAX } else { 1 };
        for symmetry in target.symmetries().into_iter().take(wanted) {
            let transform = symmetry.transform;
            // Pieces of one shape are told apart, so the first goes to the first, and so on.
            let mut twins = vec![None; pieces.len()];
            for alike in families.values() {
                let images = families
                    .get(&family(alike[0], transform))
                    .into_iter()
                    .flatten();
                for (&piece, &twin) in alike.iter().zip(images) {
                    twins[piece] = Some(twin);
                }
            }
            let is_kept = |piece: usize| {
                !pieces[piece].is_one_sided()
                    || family(piece, transform) == family(piece, grid.identity())
            };
            let is_turn = !transform.is_reflection() && (0..pieces.len()).all(is_kept);
            let is_whole = stock
                .clone()
                .all(|piece| twins[piece].map(copies) == Some(copies(piece)));
            let is_possible = stock
                .clone()
                .all(|piece| twins[piece].is_some() || pieces[piece].min() == 0);
            let motion = Motion {
                transform,
                places: target.images(symmetry).expect("it is a symmetry"),
                products: (grid.transforms().take_while(|turn| !turn.is_reflection()))
                    .map(|turn| turn.then(transform))
                    .collect(),
                twins,
                is_turn,
            };
            if is_whole {
                whole.push(motion);
            } else if is_possible {
                partial.push(motion);
            }
        }
        let mut action = Self {
            puzzle,
            poses,
            options,
            whole,
            partial,
        };
        // A half turn of a layer of spheres may take a piece in loose parts to a pose that no
        // single transform gives. Only the symmetries of the whole grid are then used.
        let is_lost = |motion: &Motion| {
            let mut options = 0..cover.options().len();
            motion.transform.is_partial()
                && options.any(|at| action.image(cover, motion, at).is_none())
        };
        if action.whole.iter().any(is_lost) {
            for motions in [&mut action.whole, &mut action.partial] {
                motions.retain(|motion| !motion.transform.is_partial());
            }
        }
        action
    }

    /// The group for the core's search.
    pub fn group(&self, cover: &Cover) -> Result<Symmetry> {
        let (mut generators, mut reached) = (Vec::new(), vec![self.puzzle.grid().identity()]);
        for motion in &self.whole {
            if reached.contains(&motion.transform) {
                continue;
            }
            generators.push(motion);
            let mut next = 0;
            while let Some(&element) = reached.get(next) {
                for product in generators
                    .iter()
                    .filter_map(|motion| element.then(motion.transform))
                {
                    if !reached.contains(&product) {
                        reached.push(product);
                    }
                }
                next += 1;
            }
        }
        let permute = |motion: &Motion| Permutation::from_images(self.images(cover, motion));
        Symmetry::on_options(
            cover,
            &generators
                .into_iter()
                .map(permute)
                .collect::<Result<Vec<_>>>()?,
        )
    }

    /// For each element of that group, the identity first: whether it is a rotation that takes
    /// each piece to itself, and the image of each option.
    pub fn permutations(&self, cover: &Cover) -> impl Iterator<Item = (bool, Vec<usize>)> {
        self.whole
            .iter()
            .map(|motion| (motion.is_turn, self.images(cover, motion)))
    }

    fn images(&self, cover: &Cover, motion: &Motion) -> Vec<usize> {
        let image = |option| {
            self.image(cover, motion, option)
                .expect("the options are symmetric")
        };
        (0..cover.options().len()).map(image).collect()
    }

    /// Whether every class is one class under rotation, and one distinct solution.
    pub fn is_plain(&self, cover: &Cover) -> bool {
        let is_idle = |motion: &Motion| {
            (0..cover.options().len())
                .all(|option| self.image(cover, motion, option) == Some(option))
        };
        self.partial.is_empty() && self.rotation_classes_if(is_idle) == 1
    }

    pub fn has_partial(&self) -> bool {
        !self.partial.is_empty()
    }

    /// Into how many classes under rotation the class of `solution`, ascending, falls.
    pub fn rotation_classes(&self, cover: &Cover, solution: &[usize]) -> u64 {
        let stays = |motion: &Motion, option| {
            self.image(cover, motion, option)
                .is_some_and(|image| solution.binary_search(&image).is_ok())
        };
        self.rotation_classes_if(|motion| solution.iter().all(|&option| stays(motion, option)))
    }

    /// The index in the group of the product of the rotations and the stabiliser.
    fn rotation_classes_if(&self, stabilises: impl Fn(&Motion) -> bool) -> u64 {
        let turns = self.whole.iter().filter(|motion| motion.is_turn).count();
        let stabiliser = self
            .whole
            .iter()
            .filter(|motion| stabilises(motion))
            .collect_vec();
        let both = stabiliser.iter().filter(|motion| motion.is_turn).count();
        (self.whole.len() * both / (turns * stabiliser.len())) as u64
    }

    /// Whether the class of `solution` stands for those that partial symmetries take it to.
    pub fn is_representative(&self, cover: &Cover, solution: &[usize]) -> bool {
        let least = |motions: &[Motion]| {
            motions
                .iter()
                .filter_map(|motion| self.moved(cover, motion, solution))
                .min()
        };
        least(&self.partial).is_none_or(|other| least(&self.whole) <= Some(other))
    }

    /// The image of a solution, ascending, if the stock allows it.
    fn moved(&self, cover: &Cover, motion: &Motion, solution: &[usize]) -> Option<Vec<usize>> {
        let mut image: Vec<usize> = solution
            .iter()
            .map(|&option| self.image(cover, motion, option))
            .collect::<Option<_>>()?;
        let mut used = vec![0; self.puzzle.pieces().len()];
        for &option in &image {
            if let Choice::Lay(layout) = &cover.options()[option] {
                used[layout.piece] += 1;
            }
        }
        image.sort_unstable();
        let mut stock = self.puzzle.pieces().iter().zip(used);
        stock
            .all(|(piece, used)| (piece.min()..=piece.max()).contains(&used))
            .then_some(image)
    }

    fn image(&self, cover: &Cover, motion: &Motion, option: usize) -> Option<usize> {
        let key = match &cover.options()[option] {
            Choice::Hole(place) => (None, motion.places[*place]),
            Choice::Lay(lay) => {
                let twin = motion.twins[lay.piece]?;
                let pose = self
                    .poses
                    .number(lay.piece, motion.products[lay.motion.transform.index()]?);
                let places = lay.cells.iter().map(|&place| motion.places[place]);
                (Some((twin, pose)), places.min()?)
            }
        };
        self.options.get(&key).copied()
    }
}
