//! Counting, as a job for the common runner.

use std::{ops::ControlFlow, sync::OnceLock};

use cryptarithm_language::{Value, alphabet::stored_name};
use cryptarithm_planner::Tuning;
use puzzle_core::{
    Count, Error, Result,
    search::{Fingerprint, Job, Outcome, Runner, Stop, StoredCut, Tally},
};
use serde::{Deserialize, Serialize};

use crate::{
    Method, Solver,
    search::{
        Search, TUNING,
        cut::{self, Cut},
        format1,
    },
};

/// The number of solutions. It is what the shards of a count add up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counted {
    /// Solutions, or those found so far if the count was cut short.
    pub count: Count,
}

impl Tally for Counted {
    const KIND: &'static str = "cryptarithm count";

    fn merge(&mut self, other: Self) {
        self.count += other.count;
    }
}

enum Units<'a> {
    /// Those of a search. With a digest, it is that of format 1.
    Search(Search<'a>, Option<Fingerprint>),
    /// One for each choice of digits for these unknowns, and their number.
    Letters(Vec<usize>, usize),
}

struct Counting<'a> {
    solver: &'a Solver,
    cut: Option<Cut>,
    units: Units<'a>,
    tuning: Tuning,
    failure: OnceLock<Error>,
}

impl Job for Counting<'_> {
    type Tally = Counted;
    type Worker = ();

    fn fingerprint(&self) -> Fingerprint {
        self.solver.fingerprint()
    }

    fn cut(&self) -> Option<serde_json::Value> {
        serde_json::to_value(self.cut.as_ref()?).ok()
    }

    fn format_1_fingerprint(&self) -> Option<Fingerprint> {
        match &self.units {
            Units::Search(_, digest) => digest.clone(),
            Units::Letters(..) => None,
        }
    }

    fn units(&self) -> usize {
        match &self.units {
            Units::Search(search, _) => search.units(),
            Units::Letters(_, units) => *units,
        }
    }

    fn empty(&self) -> Counted {
        Counted::default()
    }

    fn worker(&self) {}

    fn run(&self, (): &mut (), unit: usize, runner: &Runner) -> Counted {
        let Solver { puzzle, model, .. } = self.solver;
        let count = match &self.units {
            Units::Search(search, _) => search.count(unit, runner),
            Units::Letters(letters, _) => {
                cut::count(puzzle, model, letters, unit, self.tuning, runner)
            }
        };
        let count = count.unwrap_or_else(|error| {
            self.failure.get_or_init(|| error);
            runner.stop(Stop::Interrupted);
            Count::default()
        });
        Counted { count }
    }
}

impl Solver {
    /// Counts the solutions. Under [`Method::Plan`] the count can be sharded and checkpointed.
    pub fn count(&self, runner: &Runner) -> Result<Outcome<Counted>> {
        if self.method == Method::Merge {
            if runner.is_recorded() {
                return Err(
                    Error::new("the merge method has no shards or checkpoints").with_help(
                        "use the default method, or export the problem for `exact-cover count`",
                    ),
                );
            }
            let mut counted = Counted::default();
            let stop = self.each(&self.model, None, runner, &mut |_| {
                counted.count += 1;
                Ok(ControlFlow::Continue(()))
            })?;
            return Ok(Outcome::new(counted, stop));
        }
        self.count_under(TUNING, runner)
    }

    fn count_under(&self, tuning: Tuning, runner: &Runner) -> Result<Outcome<Counted>> {
        let (puzzle, model) = (&self.puzzle, &self.model);
        let cut = match runner.stored_cut::<Counted, Cut>(|| self.fingerprint())? {
            StoredCut::Units(cut) => Some(cut),
            StoredCut::Format1 { .. } => Some(Cut::Format1),
            _ if !runner.is_recorded() => None,
            _ => match (cut::choose(puzzle, model, tuning, runner), runner.stopped()) {
                (letters, None) => Some(Cut::Letters(letters)),
                // Planning that was cut short is not repeatable, so nothing is recorded.
                (_, stop) => return Ok(Outcome::new(Counted::default(), stop)),
            },
        };
        let units = match &cut {
            None => Units::Search(
                Search::new(puzzle, model.clone(), None, tuning, runner),
                None,
            ),
            Some(Cut::Letters(names)) => cut::resolve(puzzle, names)
                .map(|(letters, units)| Units::Letters(letters, units))?,
            Some(Cut::Format1) => {
                let (planned, digest) = format1::cut(puzzle, model, self.only());
                Units::Search(Search::Planned(planned), digest)
            }
        };
        let job = Counting {
            solver: self,
            cut,
            units,
            tuning,
            failure: OnceLock::new(),
        };
        let outcome = runner.tally(&job)?;
        job.failure.into_inner().map_or(Ok(outcome), Err)
    }

    fn only(&self) -> Option<(String, &Value)> {
        self.only
            .as_ref()
            .map(|(expression, value)| (self.puzzle.text_of(expression), value))
    }

    /// Covers all that decides which digits are solutions.
    fn fingerprint(&self) -> Fingerprint {
        let puzzle = &self.puzzle;
        let names = puzzle.unknowns().iter().map(|name| stored_name(name));
        let unknowns = Vec::from_iter(names.zip(puzzle.domains().into_iter().map(Vec::from_iter)));
        let written = (
            puzzle.statements(),
            puzzle.rules().stored(),
            unknowns,
            self.only(),
        );
        if puzzle.is_reread() || self.model.takes.fraction_remainder {
            return Fingerprint::of(&(written, puzzle.is_reread(), puzzle.rules().numbers()));
        }
        Fingerprint::of(&written)
    }
}

#[test]
fn a_checkpoint_resumes_under_other_constants() {
    /// Interrupts its runner after the first unit.
    struct Impatient(Runner);
    impl puzzle_core::search::Observer for Impatient {
        fn progress(&self, _: f64) {
            self.0.interrupt();
        }
    }
    let rules = cryptarithm_language::Rules::in_base(5)
        .unwrap()
        .with_distinct(false)
        .with_leading_zeros(true);
    let text = puzzle_core::input::Source::new("test", "ABC * DE = FG * HI");
    let puzzle = crate::read(vec![text], rules, &Runner::new()).unwrap();
    let (solver, folder) = (Solver::new(&puzzle).unwrap(), tempfile::tempdir().unwrap());
    let runner = || Runner::new().with_threads(1);
    let other = Tuning {
        planning_share: 0.0,
        unit_work: 1e3,
        first_sample: 4,
        ..TUNING
    };
    let cut = |tuning| cut::choose(&puzzle, &solver.model, tuning, &runner());
    assert_ne!(cut(other), cut(TUNING));
    let recorded = || runner().with_checkpoint(folder.path().join("count"));
    let impatient = recorded();
    let part = solver.count_under(
        other,
        &impatient.clone().with_observer(Impatient(impatient)),
    );
    let count = |runner| solver.count(&runner).unwrap().value.count;
    let (part, whole) = (part.unwrap().value.count, count(runner()));
    assert!(!part.is_zero() && part < whole);
    assert_eq!(count(recorded().with_time_limit(Default::default())), part);
    assert_eq!(count(recorded()), whole);
}
