//! Burnside's lemma: the number of classes is the mean, over the group, of the things that an
//! element keeps. Conjugate elements keep equally many, so one of each class is enough.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Group, Permutation};
use crate::Count;

impl Group {
    /// The least element of each conjugacy class with the size of the class, the identity first.
    /// It lists the whole group.
    pub fn conjugacy_classes(&self) -> Vec<(Permutation, usize)> {
        let inverses = self
            .generators()
            .iter()
            .map(Permutation::inverse)
            .collect_vec();
        let mut left: BTreeSet<Permutation> = self.elements().collect();
        let mut classes = Vec::new();
        while let Some(least) = left.pop_first() {
            let (mut waiting, mut size) = (vec![least.clone()], 0);
            while let Some(element) = waiting.pop() {
                let pairs = inverses.iter().zip(self.generators());
                let conjugates = pairs.map(|(inverse, by)| inverse.then(&element).then(by));
                waiting.extend(conjugates.filter(|conjugate| left.remove(conjugate)));
                size += 1;
            }
            classes.push((least, size));
        }
        classes
    }

    /// The number of classes of some things, given how many of them an element keeps. `kept` is
    /// asked once for each of the [conjugacy classes](Self::conjugacy_classes).
    ///
    /// ```
    /// use puzzle_core::symmetry::{Group, Permutation, orbits};
    ///
    /// // Necklaces of six beads, each black or white.
    /// let turns = Group::new(6, [Permutation::from_fn(6, |bead| (bead + 1) % 6)?])?;
    /// let kept = |turn: &Permutation| Ok((1_u64 << orbits(6, &[turn.clone()]).len()).into());
    /// assert_eq!(turns.burnside::<()>(kept), Ok(14_u64.into()));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn burnside<E>(
        &self,
        mut kept: impl FnMut(&Permutation) -> Result<Count, E>,
    ) -> Result<Count, E> {
        let classes = self.conjugacy_classes().into_iter();
        let terms = classes.map(|(element, size)| Ok(kept(&element)? * size.into()));
        Ok(terms.sum::<Result<Count, E>>()? / self.order())
    }
}
