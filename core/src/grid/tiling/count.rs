//! Counting tilings and their classes.
//!
//! A search meets one tiling of each class. Where a frontier counts the tilings without meeting
//! them, that would lose, and the classes come from Burnside's lemma instead.

use hashbrown::HashMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::action::{Action, Element};
use super::{Choice, Item, Tiler, Tiling};
use crate::exact_cover::{Counts, Problem};
use crate::search::{Outcome, Runner, Stop, Tally};
use crate::symmetry::{Group, Permutation};
use crate::{Count, Result};

type Cover = Problem<Item, Choice>;

const MANY_KINDS: usize = 6;
/// A dozen different pieces are counted sooner by a frontier five cells wide, but not six.
const WIDE: usize = 6;

/// How many tilings there are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tilings {
    /// All of them.
    pub raw: Count,
    /// Their classes under the rotations of the region that take each tile to itself.
    pub up_to_rotation: Count,
    /// Their classes under all its symmetries, where the tiles can make the image.
    pub distinct: Count,
    /// How many of these figures, from the first, are whole even if the count was stopped.
    #[serde(skip)]
    pub finished: usize,
}

impl Tally for Tilings {
    const KIND: &'static str = "tilings";

    fn merge(&mut self, other: Self) {
        self.raw += other.raw;
        self.up_to_rotation += other.up_to_rotation;
        self.distinct += other.distinct;
    }
}

impl Tiling {
    /// Counts the tilings and their classes. This keeps no record.
    pub fn count(&self, runner: &Runner) -> Outcome<Tilings> {
        let counted = self.count_job(&runner.unrecorded(), |counts| counts);
        counted.expect("only a record can fail")
    }

    /// [`count`](Self::count) as a job that the runner can shard and resume, in a tally of the
    /// caller's. `convert` gets the counts of parts of the search, so it must be additive.
    pub fn count_job<T: Tally + Clone + Sync>(
        &self,
        runner: &Runner,
        convert: impl Fn(Tilings) -> T + Sync,
    ) -> Result<Outcome<T>> {
        // A mean is not a sum of whole numbers, so it cannot be sharded.
        if !runner.is_recorded()
            && let Some(outcome) = self.count_without_search(runner, false)?
        {
            return Ok(outcome.map(convert));
        }
        let search = self.problem.solver().on(runner).up_to(&self.symmetry);
        let Some(action) = (self.action.as_ref()).filter(|it| !it.is_plain(&self.problem)) else {
            return search.count_job("classes", |Counts { solutions, classes }| {
                convert(Tilings {
                    raw: solutions,
                    up_to_rotation: classes.clone(),
                    distinct: classes,
                    finished: 0,
                })
            });
        };
        let empty = convert(Tilings::default());
        search.fold("mirrored classes", empty, |tally, solution| {
            let options = solution.indices();
            tally.merge(convert(Tilings {
                raw: solution.orbit_size().clone(),
                up_to_rotation: action.rotation_classes(&self.problem, options).into(),
                distinct: u64::from(self.is_distinct(options)).into(),
                finished: 0,
            }));
        })
    }

    /// The counts by Burnside's lemma, if that applies and is the faster or is `forced`.
    #[doc(hidden)]
    pub fn count_without_search(
        &self,
        runner: &Runner,
        is_forced: bool,
    ) -> Result<Option<Outcome<Tilings>>> {
        let mut rules = self.rules.clone();
        // A tile that nothing limits needs no counter once the holes are placed like tiles.
        rules.places_holes |= rules.optional_places() > 0 && rules.has_unlimited();
        let other = (rules.places_holes != self.rules.places_holes).then(|| self.again(&rules));
        let other = other.transpose()?;
        let cover = other.as_ref().unwrap_or(&self.problem);
        let action = (self.action.as_ref()).filter(|it| it.whole.len() + it.partial.len() > 1);
        if action.is_some_and(|it| !is_pairing(it) || (!is_forced && is_wide_set(&rules))) {
            return Ok(None);
        }
        let solver = cover.solver().on(runner);
        let raw = match is_forced || action.is_none() {
            true => Some(solver.count().map(|counts| counts.solutions)),
            false if other.is_some() => solver.count_if_narrow(),
            false => solver.up_to(&self.symmetry).count_if_narrow(),
        };
        let Some(Outcome { value: raw, ending }) = raw else {
            return Ok(None);
        };
        // A class has no more tilings than there are symmetries.
        let least = |symmetries: usize| (&raw + &(symmetries - 1).into()) / symmetries.into();
        let mut counts = Tilings {
            up_to_rotation: least(action.map_or(1, |it| turns(it).count())),
            distinct: least(action.map_or(1, |it| it.whole.len() + it.partial.len())),
            finished: usize::from(ending.is_complete()),
            raw,
        };
        let Some(action) = action.filter(|_| ending.is_complete() && !counts.raw.is_zero()) else {
            return Ok(Some(Outcome::new(counts, ending)));
        };
        let mut terms = Terms::new(cover, action, runner);
        terms.known.insert(
            Permutation::identity(cover.options().len()),
            counts.raw.clone(),
        );
        Ok(match self.classes(&rules, terms, &mut counts) {
            Ok(()) => Some(Outcome::new(counts, None)),
            Err(Some(stop)) => Some(Outcome::new(counts, Some(stop))),
            Err(None) => None,
        })
    }

    /// Fails with the reason why it was stopped, or with none if a symmetry loses an option.
    fn classes(
        &self,
        rules: &Tiler,
        mut terms: Terms,
        counts: &mut Tilings,
    ) -> Result<(), Option<Stop>> {
        let action = terms.action.clone();
        counts.up_to_rotation = terms.classes(turns(&action))?;
        counts.finished = 2;
        let mut distinct = terms.classes(&action.whole)?;
        // The partial symmetries join some classes in pairs, among the tilings that they suit.
        if let Some(suited) = action.partial.first().and_then(|it| suited_by(rules, it)) {
            let cover = self.again(&suited).map_err(|_| None)?;
            let mut terms = Terms::new(&cover, &action, terms.runner);
            distinct += terms.classes(action.whole.iter().chain(&action.partial))?;
            distinct = distinct - terms.classes(&action.whole)?;
        }
        (counts.distinct, counts.finished) = (distinct, 3);
        Ok(())
    }

    /// The same ways to lay the tiles, encoded under other rules.
    fn again(&self, rules: &Tiler) -> Result<Cover> {
        let laid = self.problem.options().iter().filter_map(Choice::laid);
        let used = laid.filter(|laid| *rules.kinds[laid.tile].copies.end() > 0);
        rules.encode(used.cloned().collect())
    }
}

/// Whether many different tiles, each used once, go into a region with a wide cross-section. Few
/// partial tilings then share a frontier, and trying one costs more than breaking symmetry does.
fn is_wide_set(rules: &Tiler) -> bool {
    let longest = <[i32; 3]>::from(rules.region.size())
        .into_iter()
        .max()
        .unwrap_or(0);
    rules.kinds.len() >= MANY_KINDS
        && rules.kinds.iter().all(|kind| *kind.copies.end() <= 1)
        && rules.region.len() >= WIDE * longest as usize
}

fn turns(action: &Action) -> impl Iterator<Item = &Element> {
    action.whole.iter().filter(|element| element.is_turn)
}

/// Whether any partial symmetries are the other half of a group.
fn is_pairing(action: &Action) -> bool {
    let is_whole = |product| action.whole.iter().any(|it| Some(it.transform) == product);
    let mut pairs = action.partial.iter().cartesian_product(&action.partial);
    [0, action.whole.len()].contains(&action.partial.len())
        && pairs.all(|(a, b)| is_whole(a.transform.then(b.transform)))
}

/// The rules for the tilings whose image the stock allows too, unless there can be none.
fn suited_by(rules: &Tiler, element: &Element) -> Option<Tiler> {
    let mut suited = rules.clone();
    for (kind, twin) in suited.kinds.iter_mut().zip(&element.twins) {
        let (least, most) = twin.map_or((0, 0), |it| rules.kinds[it].copies.clone().into_inner());
        kind.copies = least.max(*kind.copies.start())..=most.min(*kind.copies.end());
    }
    (suited.kinds.iter().all(|kind| !kind.copies.is_empty())).then_some(suited)
}

/// The numbers of tilings that symmetries keep. A group shares them with its subgroups.
struct Terms<'a> {
    cover: &'a Cover,
    action: Action,
    runner: &'a Runner,
    known: HashMap<Permutation, Count>,
}

impl<'a> Terms<'a> {
    fn new(cover: &'a Cover, action: &Action, runner: &'a Runner) -> Self {
        Self {
            cover,
            action: action.clone().on(cover),
            runner,
            known: HashMap::new(),
        }
    }

    fn classes<'e>(
        &mut self,
        elements: impl IntoIterator<Item = &'e Element>,
    ) -> Result<Count, Option<Stop>> {
        let generators = self.action.generate(self.cover, elements).ok_or(None)?;
        let group = Group::new(self.cover.options().len(), generators).map_err(|_| None)?;
        let solver = self.cover.solver().on(self.runner);
        group.burnside(|symmetry| {
            if !self.known.contains_key(symmetry) {
                self.known
                    .insert(symmetry.clone(), solver.count_kept(symmetry)?);
            }
            Ok(self.known[symmetry].clone())
        })
    }
}
