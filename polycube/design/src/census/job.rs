//! The census as a job. A unit is all the sets that start with one shape of the largest size, so
//! its table is small, and no other unit needs it. Where the target is its own mirror image, a unit
//! also answers for the mirror images of its sets.

use hashbrown::HashMap;
use itertools::Itertools;
use polycube_motion::disassembly::{Assembly, Disassembler};
use polycube_packing::Solver;
use puzzle_core::search::{Fingerprint, Job, Runner, StoredCut};
use puzzle_core::{Error, Result};

use super::catalogue::Catalogue;
use super::dissections::{self, Dissection};
use super::sets::Sets;
use super::table::{self, Leftovers, Solvable};
use super::totals::{Kept, puzzle_of};
use super::{Brief, Census, Demands, bits};

struct Unit {
    /// The shape that its sets start with.
    first: usize,
    /// Whether it stands for the sets that start with the mirror image of that shape too.
    is_doubled: bool,
    /// Its sets that the ordinary solver is to check.
    sample: Vec<u64>,
}

pub(super) struct Survey<'a> {
    brief: &'a Brief,
    catalogue: &'a Catalogue,
    sets: &'a Sets<'a>,
    units: Vec<Unit>,
    cut: Cut,
}

/// For each unit, a part of the target that has its first shape, with a bit for each cell in
/// reading order; and whether it is doubled.
type Cut = Vec<(u64, bool)>;

/// The cut of a new run. It is also that of format 1, so keep it for that if new runs get another.
fn plain_cut(catalogue: &Catalogue) -> Cut {
    // With several largest pieces, the mirror images of a unit's sets are spread over many.
    let largest = &catalogue.classes[0];
    let can_double = largest.pieces == 1 && catalogue.symmetries.len() > catalogue.rotations;
    let unit = |shape: usize| {
        let twin = largest.mirrors[shape].filter(|_| can_double);
        let twin = twin.map_or(shape, |twin| twin as usize);
        (shape <= twin).then(|| (largest.orbits[shape][0].0.mask, twin != shape))
    };
    (0..largest.orbits.len()).filter_map(unit).collect()
}

fn fingerprint(brief: &Brief) -> Fingerprint {
    let target = brief.target.iter();
    let target = target
        .map(|(cell, mark)| (cell, mark.optional))
        .collect_vec();
    let pieces = (&brief.sizes, brief.flat, brief.different);
    let choice = (brief.most_solutions, brief.demands, brief.keep);
    Fingerprint::of(&(target, pieces, choice, brief.sample))
}

impl<'a> Survey<'a> {
    pub fn new(
        brief: &'a Brief,
        catalogue: &'a Catalogue,
        sets: &'a Sets<'a>,
        runner: &Runner,
    ) -> Result<Self> {
        let cut = match runner.stored_cut::<Census, Cut>(|| fingerprint(brief))? {
            StoredCut::Units(cut) => cut,
            StoredCut::None | StoredCut::Format1 { .. } => plain_cut(catalogue),
        };
        let (largest, mut shapes) = (&catalogue.classes[0], Vec::new());
        let mut samples = sets
            .sample(brief.sample.0, brief.sample.1)
            .into_iter()
            .into_group_map_by(|&set| {
                sets.digits(set, &mut shapes);
                shapes[0]
            });
        let shapes: HashMap<u64, u32> =
            largest.parts.iter().map(|it| (it.mask, it.shape)).collect();
        let unit = |&(mask, is_doubled): &(u64, bool)| {
            let first = *shapes.get(&mask)?;
            let twin = largest.mirrors[first as usize].filter(|_| is_doubled);
            let sample = twin
                .into_iter()
                .chain([first])
                .filter_map(|it| samples.remove(&it));
            Some(Unit {
                first: first as usize,
                is_doubled,
                sample: sample.flatten().sorted_unstable().collect(),
            })
        };
        let units = cut.iter().map(unit).collect::<Option<_>>();
        Ok(Self {
            brief,
            catalogue,
            sets,
            units: units
                .ok_or_else(|| Error::new("the stored cut has a shape that does not fit"))?,
            cut,
        })
    }

    /// `found`, and for a doubled unit their mirror images.
    fn with_mirrors(&self, unit: &Unit, mut found: Vec<Solvable>) -> Vec<Solvable> {
        let mut shapes = Vec::new();
        for index in (0..found.len()).filter(|_| unit.is_doubled) {
            self.sets.digits(found[index].set, &mut shapes);
            let set = self
                .sets
                .mirror(&mut shapes)
                .expect("a symmetry mirrors every part");
            found.push(Solvable {
                set,
                ..found[index]
            });
        }
        found
    }

    /// Keeps the sets with a packing that meets the demands, and counts those left undecided.
    fn sift(
        &self,
        unit: &Unit,
        chosen: &mut Vec<Solvable>,
        demands: Demands,
        disassembler: &mut Disassembler,
        runner: &Runner,
    ) -> u64 {
        let mut verdicts: HashMap<u64, Option<bool>> = chosen
            .iter()
            .map(|found| (found.set, Some(false)))
            .collect();
        let voxels = self.brief.target.cells();
        let mut judge = |dissection: Dissection| {
            if let Some(verdict) = verdicts
                .get_mut(&dissection.set)
                .filter(|verdict| **verdict != Some(true))
            {
                let cells = |&mask: &u64| bits(mask).map(|cell| voxels[cell].into()).collect();
                match demands.judge(
                    &Assembly::new(dissection.masks.iter().map(cells)),
                    disassembler,
                    runner,
                ) {
                    Some(false) => {}
                    other => *verdict = other,
                }
            }
        };
        dissections::walk(self.catalogue, self.sets, unit.first, runner, &mut judge);
        chosen.retain(|found| verdicts[&found.set] == Some(true));
        verdicts
            .values()
            .filter(|verdict| verdict.is_none())
            .count() as u64
    }

    fn masks(&self, set: u64) -> Vec<u64> {
        let mut shapes = Vec::new();
        self.sets.digits(set, &mut shapes);
        let example = |(&shape, &class): (&u32, &usize)| {
            self.catalogue.classes[class].orbits[shape as usize][0]
                .0
                .mask
        };
        shapes.iter().zip(&self.sets.classes).map(example).collect()
    }

    /// Gives the unit's sample to the ordinary solver, and counts the verdicts that it contradicts.
    fn mismatches(&self, unit: &Unit, solvable: Vec<Solvable>, runner: &Runner) -> u64 {
        if unit.sample.is_empty() {
            return 0;
        }
        let sampled = self
            .with_mirrors(unit, solvable)
            .into_iter()
            .filter(|found| unit.sample.binary_search(&found.set).is_ok());
        let verdicts: HashMap<u64, Solvable> = sampled.map(|found| (found.set, found)).collect();
        let agrees = |set: u64| -> Result<bool> {
            let puzzle = puzzle_of(&self.brief.target, set, &self.masks(set));
            let counts = Solver::new(&puzzle)?
                .count(&runner.child().with_threads(1))?
                .value;
            let verdict = verdicts.get(&set).copied().unwrap_or_default();
            Ok(counts.raw == verdict.raw && counts.distinct == verdict.distinct)
        };
        let sample = unit.sample.iter().take_while(|_| !runner.should_stop());
        sample.filter(|&&set| !agrees(set).unwrap_or(false)).count() as u64
    }
}

impl Job for Survey<'_> {
    type Tally = Census;
    type Worker = (Leftovers, Disassembler);

    fn fingerprint(&self) -> Fingerprint {
        fingerprint(self.brief)
    }

    fn cut(&self) -> Option<serde_json::Value> {
        serde_json::to_value(&self.cut).ok()
    }

    fn format_1_fingerprint(&self) -> Option<Fingerprint> {
        let Brief {
            sizes,
            flat,
            different,
            sample,
            ..
        } = self.brief;
        (self.cut == plain_cut(self.catalogue))
            .then(|| Fingerprint::of(&(self.empty(), sizes, flat, different, sample, self.units())))
    }

    fn units(&self) -> usize {
        self.units.len()
    }

    fn weight(&self, unit: usize) -> f64 {
        let first = self.units[unit].first;
        self.catalogue.classes[0].orbits[first].len() as f64
            * self.sets.count_from(first).max(1) as f64
    }

    fn empty(&self) -> Census {
        Census::empty(self.brief)
    }

    fn worker(&self) -> Self::Worker {
        Default::default()
    }

    fn run(
        &self,
        (leftovers, disassembler): &mut Self::Worker,
        unit: usize,
        runner: &Runner,
    ) -> Census {
        let (unit, mut census) = (&self.units[unit], self.empty());
        let times = 1 + u64::from(unit.is_doubled);
        let solvable = table::solvable(self.catalogue, self.sets, unit.first, leftovers, runner);
        census.sets = times * self.sets.count_from(unit.first);
        census.solvable = times * solvable.len() as u64;
        census.unique = times * solvable.iter().filter(|found| found.distinct == 1).count() as u64;

        let most = self.brief.most_solutions.unwrap_or(u64::MAX);
        let mut chosen = solvable
            .iter()
            .filter(|found| found.distinct <= most)
            .copied()
            .collect_vec();
        if let Some(demands) = self.brief.demands.filter(|_| !chosen.is_empty()) {
            census.undecided = times * self.sift(unit, &mut chosen, demands, disassembler, runner);
        }
        census.chosen = times * chosen.len() as u64;
        let first = self
            .with_mirrors(unit, chosen)
            .into_iter()
            .k_smallest_by_key(self.brief.keep, |found| found.set);
        census.kept = first
            .map(|Solvable { set, raw, distinct }| Kept {
                set,
                masks: self.masks(set),
                raw,
                distinct,
            })
            .collect();

        census.checked = unit.sample.len() as u64;
        census.mismatches = self.mismatches(unit, solvable, runner);
        // Half a unit would call a set unique that is not.
        if runner.should_stop() {
            self.empty()
        } else {
            census
        }
    }
}
