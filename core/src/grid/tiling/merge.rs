//! Which places need no item of their own.
//!
//! Large pieces with few placements, as in a burr, cover most of their places together or not at
//! all, so one item can stand for each such class. The options and their order do not change, and
//! as the first place of a class stands for it, nor does the solution that stands for each orbit.

use super::{Laid, Tiler};

impl Tiler {
    /// For each place, whether it keeps its item. A place that may be a hole does.
    pub(super) fn kept_places(
        &self,
        ways: &[Laid],
        is_primary: &[bool],
        has_holes: bool,
    ) -> Vec<bool> {
        let room = self.region.len();
        if !self.merges_places {
            return vec![true; room];
        }
        // Each way splits the classes that it meets. `splits` has the last way that met a class,
        // and the class that it made of it.
        let own = |place: usize| usize::from(has_holes && !self.required[place]) * (place + 1);
        let mut classes = Vec::from_iter((0..room).map(own));
        let mut splits = vec![(usize::MAX, 0); room + 1];
        // The first and the last kind of tile that can cover each place.
        let mut users = vec![(usize::MAX, 0); room];
        for (number, laid) in ways.iter().enumerate() {
            for &place in &laid.places {
                if splits[classes[place]].0 != number {
                    splits[classes[place]] = (number, splits.len());
                    splits.push((usize::MAX, 0));
                }
                classes[place] = splits[classes[place]].1;
                users[place] = (users[place].0.min(laid.tile), users[place].1.max(laid.tile));
            }
        }
        let (mut kept, mut is_met) = (vec![false; room], vec![false; splits.len()]);
        let (primary, secondary): (Vec<_>, Vec<_>) = self.order().partition(|&it| is_primary[it]);
        let is_contested = |&place: &usize| match users[place] {
            (first, last) if first == last => *self.kinds[first].copies.end() > 1,
            (first, last) => first < last,
        };
        for place in primary
            .into_iter()
            .chain(secondary.into_iter().filter(is_contested))
        {
            kept[place] = !std::mem::replace(&mut is_met[classes[place]], true);
        }
        kept
    }
}
