//! Orbital branching, and the test that leaves one solution of each class.
//!
//! Take an item, and sort its options into orbits of the group that fixes all that is chosen. A
//! solution that holds any option of the first orbit has an image that holds the orbit's leader.
//! So the first branch chooses that leader, the second bans the whole orbit and chooses the next
//! leader, and so on. Each choice shrinks the group, and soon nothing of it is left.
//!
//! A class is still met more than once if its solutions hold several options of an orbit. Moving
//! each of those to the leader, stage by stage, gives exactly the images that the search meets.
//! A solution is kept if it is the first of them, and those equal to it measure its stabiliser.

use std::{mem::replace, sync::Arc};

use hashbrown::HashMap;

use crate::{
    Count,
    exact_cover::engine::Sparse,
    symmetry::{Group, Permutation},
};

#[derive(Debug)]
pub struct Subgroup {
    pub group: Group,
    pub order: Count,
    inverses: Vec<Permutation>,
    /// For each option, the least in its orbit, and whether the orbit has others.
    orbits: Vec<(u32, bool)>,
}

impl Subgroup {
    pub fn new(group: Group) -> Self {
        let (mut orbits, mut reached) = (vec![(u32::MAX, false); group.degree()], Vec::new());
        for least in 0..group.degree() {
            reached.push(least);
            while let Some(option) = reached.pop() {
                if orbits[option].0 == u32::MAX {
                    let images = group.generators().iter().map(|it| it.apply(option));
                    let before = reached.len();
                    reached.extend(images.filter(|&image| image != option));
                    orbits[option] = (least as u32, reached.len() > before);
                }
            }
        }
        let inverses = group
            .generators()
            .iter()
            .map(Permutation::inverse)
            .collect();
        Self {
            order: group.order(),
            group,
            inverses,
            orbits,
        }
    }

    pub fn moves(&self, option: u32) -> bool {
        self.orbits[option as usize].1
    }

    /// The first of `options` in each orbit.
    fn leaders(&self, options: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut leaders: Vec<u32> = options.collect();
        leaders.sort_unstable_by_key(|&option| (self.orbits[option as usize].0, option));
        leaders.dedup_by_key(|option| self.orbits[*option as usize].0);
        leaders.sort_unstable();
        leaders
    }

    /// The leaders to branch on, and whether a solution may hold none of their orbits. `None` if
    /// the group fixes every live option. The branching rule has no say in this, so that the same
    /// solution stands for its class under every rule.
    pub fn choose(&self, sparse: &Sparse) -> Option<(Vec<u32>, bool)> {
        let first_moved = sparse.options().find(|&option| self.moves(option))?;
        // The best item, with the numbers of its orbits and its options.
        let mut best: Option<(u32, u128, u128)> = None;
        let mut last_met = vec![u32::MAX; self.orbits.len()];
        for item in
            (0..sparse.items.len() as u32).filter(|&item| sparse.items[item as usize].need() > 0)
        {
            let (mut branches, mut moves) = (0_u32, false);
            for option in sparse.options_of(item) {
                let (orbit, is_moved) = self.orbits[option as usize];
                branches += u32::from(replace(&mut last_met[orbit as usize], item) != item);
                moves |= is_moved;
            }
            // Least in branches times the share of the item's options that they are.
            let (square, size) = (u128::from(branches).pow(2), u128::from(sparse.size(item)));
            if moves && best.is_none_or(|(_, other, its_size)| square * its_size < other * size) {
                best = Some((item, square, size));
            }
        }
        Some(match best {
            Some((item, ..)) => (self.leaders(sparse.options_of(item)), false),
            None => (vec![first_moved], true),
        })
    }
}

/// The orbits that one node branches on.
pub struct Orbits {
    pub subgroup: Arc<Subgroup>,
    /// Each orbit, with its leader first.
    pub members: Vec<Vec<u32>>,
    /// For each member its orbit's number and, unless it leads, the generator that reached it.
    places: HashMap<u32, (u32, Option<u32>)>,
}

impl Orbits {
    pub fn new(subgroup: Arc<Subgroup>, leaders: &[u32]) -> Self {
        let mut places = HashMap::new();
        let mut members = Vec::new();
        for (&leader, number) in leaders.iter().zip(0..) {
            places.insert(leader, (number, None));
            let (mut orbit, mut done) = (vec![leader], 0);
            while let Some(&option) = orbit.get(done) {
                for (generator, index) in subgroup.group.generators().iter().zip(0..) {
                    let image = generator.apply(option as usize) as u32;
                    if places.try_insert(image, (number, Some(index))).is_ok() {
                        orbit.push(image);
                    }
                }
                done += 1;
            }
            members.push(orbit);
        }
        Self {
            subgroup,
            members,
            places,
        }
    }

    /// The subgroup that fixes the leader of a branch, unless it is trivial.
    pub fn stabiliser(&self, branch: usize) -> Option<Arc<Subgroup>> {
        match self.members.get(branch).map(Vec::as_slice) {
            None | Some([_]) => Some(Arc::clone(&self.subgroup)),
            Some(orbit) if self.subgroup.order == orbit.len() as u64 => None,
            Some(orbit) => Some(Arc::new(Subgroup::new(
                self.subgroup.group.stabiliser(orbit[0] as usize),
            ))),
        }
    }

    /// The branch that an option asks for. One past the orbits is the branch that holds none.
    fn branch_of(&self, option: usize) -> usize {
        self.places
            .get(&(option as u32))
            .map_or(self.members.len(), |place| place.0 as usize)
    }

    /// The image of `set` under a symmetry that takes `member` to its leader.
    fn lead_with(&self, mut member: usize, set: &[usize]) -> Vec<usize> {
        let mut image = set.to_vec();
        while let Some(&(_, Some(generator))) = self.places.get(&(member as u32)) {
            let back = &self.subgroup.inverses[generator as usize];
            member = back.apply(member);
            image
                .iter_mut()
                .for_each(|option| *option = back.apply(*option));
        }
        image
    }
}

/// One orbital branch on the path to a node.
#[derive(Clone)]
pub struct Stage {
    pub orbits: Arc<Orbits>,
    pub branch: usize,
}

/// How many of the images that the search meets are `solution` itself, or `None` if one of them
/// comes before it. The solution is sorted, and lies below all the `stages`.
pub fn coincidences(stages: &[Stage], solution: &[usize]) -> Option<Count> {
    let mut product = Count::from(1_u64);
    // Deepest first: then a subtree with a copy of the solution repeats one that is checked.
    for (depth, Stage { orbits, branch }) in stages.iter().enumerate().rev() {
        let Some([leader, _, ..]) = orbits.members.get(*branch).map(Vec::as_slice) else {
            continue;
        };
        let mut copies = 1;
        for &option in solution {
            if option != *leader as usize && orbits.branch_of(option) == *branch {
                let image = orbits.lead_with(option, solution);
                copies += u64::from(meets_again(&stages[depth + 1..], image, solution)?);
            }
        }
        if copies > 1 {
            product *= copies;
        }
    }
    Some(product)
}

/// Whether `stages` can turn `image` into `solution`; `None` if they give an earlier image.
fn meets_again(stages: &[Stage], image: Vec<usize>, solution: &[usize]) -> Option<bool> {
    let (mut next, mut pending) = (Some((0, image)), Vec::new());
    while let Some((depth, mut image)) = next.take().or_else(|| pending.pop()) {
        let Some(Stage { orbits, branch }) = stages.get(depth) else {
            image.sort_unstable();
            if image[..] > *solution {
                continue;
            }
            return (image == solution).then_some(true);
        };
        for &option in &image {
            let asked = orbits.branch_of(option);
            if asked < *branch {
                return None;
            } else if asked == *branch && asked < orbits.members.len() {
                pending.push((depth + 1, orbits.lead_with(option, &image)));
            }
        }
        if *branch == orbits.members.len() {
            next = Some((depth + 1, image));
        }
    }
    Some(false)
}
