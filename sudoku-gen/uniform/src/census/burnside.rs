//! The number of essentially different grids, by Burnside's lemma: it is the mean, over the
//! symmetries that move cells, of the number of grids that each keeps up to relabelling.
//!
//! Conjugate symmetries keep equally many, so one of each class is counted. The identity keeps
//! every grid, and its term comes from the bands.

use puzzle_core::search::{Fingerprint, Job, Outcome, Runner, StoredCut, Tally};
use puzzle_core::symmetry::Permutation;
use puzzle_core::{Count, Error, Result};
use serde::{Deserialize, Serialize};
use sudoku_board::BoxShape;
use sudoku_board::dice::factorial;

use super::fixed::Fixed;
use super::{
    Total,
    conjugacy::{self, Class},
};
use crate::group;
use crate::template::Template;

/// The sum in Burnside's lemma, or the part of it that a shard or a stopped run has done.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Orbits {
    #[serde(rename = "box")]
    shape: BoxShape,
    classes: usize,
    /// The pairs of a symmetry and a reduced grid that it keeps.
    fixed: Count,
    units: usize,
    units_done: usize,
}

impl Orbits {
    /// Counts the orbits of a shape up to 9×9, with the runner's shard and checkpoint.
    ///
    /// ```
    /// use puzzle_core::search::Runner;
    /// use sudoku_uniform::census::Orbits;
    ///
    /// let orbits = Orbits::new("2x3".parse().unwrap(), &Runner::new())?.value;
    /// assert_eq!(orbits.count().unwrap(), 49);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn new(shape: BoxShape, runner: &Runner) -> Result<Outcome<Self>> {
        let total = Total::new(shape).ok_or_else(|| Error::new("orbits are counted up to 9×9"))?;
        let templates: Vec<u128> = Template::all(shape).iter().map(|t| t.mask(shape)).collect();
        let stored = runner.stored_cut::<Self, Vec<StoredTerm>>(|| Fingerprint::of(&shape))?;
        let classes = conjugacy::classes(shape).into_iter().skip(1);
        let mut terms: Vec<Term> = classes.map(|class| Term::new(class, &templates)).collect();
        let classes = terms.len() + 1;
        // This is also the cut of format 1, so keep it for that if new runs get another.
        let starts: Vec<_> = terms.iter().map(|it| (it.size, &it.fixed.starts)).collect();
        let mut format_1 = Some(Fingerprint::of(&(shape, starts)));
        if let StoredCut::Units(cut) = stored
            && cut != cut_of(&terms)
        {
            let read = cut.iter().map(|term| Term::read(term, shape, &templates));
            let damaged = || Error::new("the stored cut is not one of this census");
            (terms, format_1) = (read.collect::<Option<_>>().ok_or_else(damaged)?, None);
        }
        let starts = |(term, Term { fixed, .. }): (usize, &Term)| {
            (0..fixed.starts.len()).map(move |start| (term, start))
        };
        let units = terms.iter().enumerate().flat_map(starts).collect();
        let reduced_grids = total.grids / Count::from(factorial(shape.side()));
        runner.tally(&Burnside {
            shape,
            reduced_grids,
            classes,
            format_1,
            terms,
            units,
        })
    }

    /// The shape of the boxes.
    pub fn shape(&self) -> BoxShape {
        self.shape
    }

    /// The number of conjugacy classes that the sum runs over.
    pub fn classes(&self) -> usize {
        self.classes
    }

    /// The number of orbits, if the sum is whole.
    pub fn count(&self) -> Option<Count> {
        let symmetries = group::size(self.shape) / Count::from(factorial(self.shape.side()));
        (self.units_done == self.units).then(|| self.fixed.clone() / symmetries)
    }
}

impl Tally for Orbits {
    const KIND: &'static str = "sudoku-gen census";

    fn merge(&mut self, other: Self) {
        self.fixed += other.fixed;
        self.units_done += other.units_done;
    }
}

/// A conjugacy class: one member, its size, and the grids that the member keeps.
struct Term {
    member: Permutation,
    size: u64,
    fixed: Fixed,
}

/// The member, as the image of each cell; the size; and for each unit, the cells of its first
/// block in hexadecimal, and the number of blocks that it stands for.
type StoredTerm = (Vec<usize>, u64, Vec<(String, u64)>);

impl Term {
    fn new(class: Class, templates: &[u128]) -> Self {
        Self {
            fixed: Fixed::new(&class, templates),
            member: class.member,
            size: class.size,
        }
    }

    fn read(
        (images, size, starts): &StoredTerm,
        shape: BoxShape,
        templates: &[u128],
    ) -> Option<Self> {
        let member = Permutation::from_images(images.iter().copied()).ok();
        let class = Class {
            member: member.filter(|it| it.degree() == shape.side().pow(2))?,
            size: *size,
            commuting: Vec::new(),
        };
        let start =
            |(cells, alike): &(String, u64)| Some((u128::from_str_radix(cells, 16).ok()?, *alike));
        let mut term = Self::new(class, templates);
        term.fixed.starts = starts.iter().map(start).collect::<Option<_>>()?;
        Some(term)
    }
}

/// The terms that have units.
fn cut_of(terms: &[Term]) -> Vec<StoredTerm> {
    let stored = |term: &Term| {
        let starts = term.fixed.starts.iter();
        let starts = starts.map(|&(cells, alike)| (format!("{cells:x}"), alike));
        (term.member.images().collect(), term.size, starts.collect())
    };
    let busy = terms.iter().filter(|term| !term.fixed.starts.is_empty());
    busy.map(stored).collect()
}

struct Burnside {
    shape: BoxShape,
    reduced_grids: Count,
    classes: usize,
    format_1: Option<Fingerprint>,
    /// Without the identity's.
    terms: Vec<Term>,
    /// A term and one of its first blocks. One more unit, the last, is the identity.
    units: Vec<(usize, usize)>,
}

impl Job for Burnside {
    type Tally = Orbits;
    type Worker = ();

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.shape)
    }

    fn cut(&self) -> Option<serde_json::Value> {
        serde_json::to_value(cut_of(&self.terms)).ok()
    }

    fn format_1_fingerprint(&self) -> Option<Fingerprint> {
        self.format_1.clone()
    }

    fn units(&self) -> usize {
        self.units.len() + 1
    }

    fn empty(&self) -> Orbits {
        let (shape, classes, units) = (self.shape, self.classes, self.units());
        Orbits {
            shape,
            classes,
            fixed: Count::default(),
            units,
            units_done: 0,
        }
    }

    fn worker(&self) {}

    fn run(&self, (): &mut (), unit: usize, runner: &Runner) -> Orbits {
        let fixed = self
            .units
            .get(unit)
            .map_or(self.reduced_grids.clone(), |&(term, start)| {
                let Term { size, fixed, .. } = &self.terms[term];
                let (cells, alike) = fixed.starts[start];
                fixed.completions(cells, runner) * Count::from(size * alike)
            });
        Orbits {
            fixed,
            units_done: usize::from(!runner.should_stop()),
            ..self.empty()
        }
    }
}
