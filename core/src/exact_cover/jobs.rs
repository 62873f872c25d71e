//! Counting and folding on a runner.
//!
//! Most problems are tiny, so each first gets a short try on the calling thread. Only one that
//! outlasts it is probed, cut into units, and searched again from the start.

use std::sync::{Arc, Mutex};

use super::{
    Counts, Engine, Rule,
    counting::Counting,
    engine::Event,
    frontier::{Pass, Program, Trial},
    narrow::Rival,
    solution::Found,
    stored::{Cut, Question, format_1},
    tree::{Explorer, Plan, SLICE, Tree, Unit, Watch, cut_of},
};
use crate::{
    Count, Error, Result,
    search::{Fingerprint, Job, Outcome, Runner, Stop, StoredCut, Tally},
};

/// Only for the progress bar.
const TICKS_A_SECOND: f64 = 3e9;

/// A job whose units are subtrees.
struct Subtrees<'a, T> {
    question: Question<'a>,
    plan: &'a Plan<'a>,
    units: Vec<Unit>,
    empty: &'a (dyn Fn() -> T + Sync),
    search: &'a (dyn Fn(&mut Explorer, &Unit, &Runner) -> T + Sync),
}

impl<T: Tally> Subtrees<'_, T> {
    /// Runs the units, unless finding them was `cut_short`. Then a checkpoint is left as it is.
    fn tally(&self, runner: &Runner, cut_short: Option<Stop>) -> Result<Outcome<T>> {
        runner.forecast(self.plan.size.ticks / TICKS_A_SECOND);
        match cut_short {
            None => runner.tally(self),
            stop => Ok(Outcome::new(self.empty(), stop)),
        }
    }
}

impl<'a, T: Tally> Job for Subtrees<'a, T> {
    type Tally = T;
    type Worker = Explorer<'a>;

    fn fingerprint(&self) -> Fingerprint {
        self.question.fingerprint()
    }

    fn cut(&self) -> Option<serde_json::Value> {
        Some(cut_of(&self.units).to_string().into())
    }

    fn format_1_fingerprint(&self) -> Option<Fingerprint> {
        Some(format_1::fingerprint(&self.question, &cut_of(&self.units)))
    }

    fn units(&self) -> usize {
        self.units.len()
    }

    fn weight(&self, unit: usize) -> f64 {
        self.units[unit].share
    }

    fn empty(&self) -> T {
        (self.empty)()
    }

    fn worker(&self) -> Explorer<'a> {
        self.plan.explorer()
    }

    fn run(&self, explorer: &mut Explorer<'a>, unit: usize, runner: &Runner) -> T {
        explorer.begin(Arc::clone(&self.units[unit].node), true);
        (self.search)(explorer, &self.units[unit], runner)
    }
}

/// The units that stored work asks for. If a format 1 file has no cut of this problem, the runner
/// will refuse it.
fn stored_units<T: Tally>(
    tree: Tree,
    name: &str,
    runner: &Runner,
    watch: &Watch,
) -> Result<Option<Vec<Unit>>> {
    let question = tree.question(name);
    let cut = match runner.stored_cut::<T, Cut>(|| question.fingerprint())? {
        StoredCut::None => None,
        StoredCut::Units(cut) => Some(cut),
        StoredCut::Format1 { units, fingerprint } => {
            runner.note("finding the cut of a format 1 file");
            let should_stop = |spent| watch.should_stop(spent);
            let cut = format_1::find_cut(&question, units, &fingerprint, &should_stop);
            runner.note("");
            cut
        }
    };
    let misfit = || Error::new("the stored cut into units is damaged: it is not of this problem");
    cut.map(|cut| tree.units_of(&cut).ok_or_else(misfit))
        .transpose()
}

fn cut(tree: Tree, plan: &Plan, runner: &Runner) -> Vec<Unit> {
    plan.units(match runner.threads() {
        _ if runner.is_recorded() => tree.settings.tuning.recorded_units.clone(),
        // One thread needs units only for its progress bar.
        1 if plan.size.solutions > 0.0 => 1..=1024,
        // Each unit starts with narrow passes, so a short job gets few: a running unit can be split.
        threads => 4 * threads..=1024 * threads,
    })
}

/// The counts, if the short try is enough.
pub fn count_quickly(tree: Tree) -> Option<Counts> {
    if tree.settings.engine == Some(Engine::Frontier) {
        return None;
    }
    let mut counts = Counts::default();
    tree.explorer()
        .count(&mut counts, Rival::head_start(tree))
        .then_some(counts)
}

pub fn count<T: Tally>(
    tree: Tree,
    runner: &Runner,
    name: &str,
    convert: &(dyn Fn(Counts) -> T + Sync),
) -> Result<Outcome<T>> {
    if !runner.is_recorded()
        && let Some(counts) = count_quickly(tree)
    {
        return Ok(Outcome::new(convert(counts), None));
    }
    let watch = Watch::new(runner);
    let stored = stored_units::<T>(tree, name, runner, &watch)?;
    let is_stored = stored.is_some();
    let (plan, trial) = match Counting::new(tree, 1.0, !runner.is_recorded(), &watch, runner) {
        Counting::Learnt(count) => {
            return Ok(count.map(|count| convert(Counts::plain(count.into()))));
        }
        Counting::Frontier(trial) if runner.is_recorded() => {
            (Plan::unprobed(tree, Rule::Fewest), Some(trial))
        }
        Counting::Frontier(trial) => match finish(tree, *trial, runner) {
            Some(count) => return Ok(count.map(|count| convert(Counts::plain(count)))),
            None => (Plan::new(tree.until(&watch)), None),
        },
        Counting::Tree(plan) => (*plan, None),
    };
    // Subtrees share most of their states, so a new cut leaves the frontier in one piece.
    let is_narrow = trial.is_some();
    let units = stored.unwrap_or_else(|| match is_narrow {
        true => plan.units(1..=1),
        false => cut(tree, &plan, runner),
    });
    let whole = Mutex::new(trial.filter(|_| units.len() == 1));
    let search = |explorer: &mut Explorer, unit: &Unit, inner: &Runner| {
        let whole = whole.lock().expect("no other thread panicked").take();
        let count = match whole {
            Some(trial) => finish(tree, *trial, runner).map(|count| count.value),
            None if is_narrow => count_narrow_unit(tree, explorer, unit, runner.threads(), inner),
            None => None,
        };
        convert(count.map_or_else(
            || {
                add_up(explorer, inner, &Counts::default, &|explorer, counts| {
                    explorer.count(counts, explorer.search.ticks() + SLICE)
                })
            },
            Counts::plain,
        ))
    };
    let empty = || convert(Counts::default());
    Subtrees {
        question: tree.question(name),
        plan: &plan,
        units,
        empty: &empty,
        search: &search,
    }
    .tally(runner, watch.cut_short().filter(|_| !is_stored))
}

/// The tally of the unit that `explorer` has begun, to which `advance` adds until it is done.
fn add_up<T: Tally>(
    explorer: &mut Explorer,
    runner: &Runner,
    empty: &(dyn Fn() -> T + Sync),
    advance: &(dyn Fn(&mut Explorer, &mut T) -> bool + Sync),
) -> T {
    let parts = runner.in_parts(
        explorer,
        empty(),
        &|explorer, tally| advance(explorer, tally),
        &|explorer, _| Some((explorer.split()?, empty())),
    );
    let total = parts.into_iter().reduce(|mut total, part| {
        total.merge(part);
        total
    });
    total.expect("a unit has a part")
}

/// The count of all solutions, if the frontier beats the search of `tree`, symmetry and all.
pub fn count_if_narrow(tree: Tree, runner: &Runner) -> Option<Outcome<Count>> {
    let runner = &runner.unrecorded();
    if count_quickly(tree).is_some() {
        return None;
    }
    let (plain, watch) = (
        Tree {
            symmetry: None,
            ..tree
        },
        Watch::new(runner),
    );
    let mut trial = Trial::of(plain)?;
    let wins = trial.sprint(&watch, runner)
        || trial.race(Plan::new(tree.until(&watch)).size.ticks, &watch, runner);
    wins.then(|| finish(plain, trial, runner))?
}

/// The frontier's count, unless it has to leave the problem to the tree search. A pass that is
/// stopped has met no solution yet, so a short search gives the lower bound.
fn finish(tree: Tree, trial: Trial, runner: &Runner) -> Option<Outcome<Count>> {
    match trial.pass.count(trial.deadline, runner) {
        Ok(count) => Some(Outcome::new(count, None)),
        Err(_) => runner.stopped().map(|stop| {
            let mut counts = Counts::default();
            tree.explorer().count(&mut counts, tree.patience());
            Outcome::new(counts.solutions, Some(stop))
        }),
    }
}

/// Counts one of many units of a stored cut, unless the tree search must begin it again.
fn count_narrow_unit(
    tree: Tree,
    explorer: &mut Explorer,
    unit: &Unit,
    threads: usize,
    runner: &Runner,
) -> Option<Count> {
    let mut counts = Counts::default();
    if explorer.count(&mut counts, explorer.search.ticks() + tree.patience()) {
        return Some(counts.solutions);
    }
    explorer.begin(Arc::clone(&unit.node), true);
    explorer.go_to(&unit.node);
    let mut pass = Pass::new(
        Program::new(explorer.search.walk())?.into(),
        None,
        tree.settings,
    );
    pass.memory /= threads;
    pass.count(u64::MAX, runner).ok()
}

pub fn fold<T: Tally>(
    tree: Tree,
    runner: &Runner,
    name: &str,
    empty: &(dyn Fn() -> T + Sync),
    add: &(dyn Fn(&mut T, &mut Found) + Sync),
) -> Result<Outcome<T>> {
    if !runner.is_recorded() {
        // The solutions wait until the try has succeeded, so that `add` sees each of them once.
        let (mut explorer, mut found) = (tree.explorer(), Vec::new());
        let event = loop {
            match explorer.advance(tree.patience()) {
                Event::Solution => found.push(explorer.found.clone()),
                event => break event,
            }
        };
        if event == Event::Done {
            let mut tally = empty();
            let all = found.iter_mut().all(|found| {
                add(&mut tally, found);
                !runner.should_stop()
            });
            return Ok(Outcome::new(tally, runner.stopped().filter(|_| !all)));
        }
    }
    let watch = Watch::new(runner);
    let stored = stored_units::<T>(tree, name, runner, &watch)?;
    let is_stored = stored.is_some();
    let plan = Plan::new(tree.until(&watch));
    let search = |explorer: &mut Explorer, _: &Unit, runner: &Runner| {
        add_up(explorer, runner, empty, &|explorer, tally| {
            let event = explorer.advance(explorer.search.ticks() + SLICE);
            if event == Event::Solution {
                add(tally, &mut explorer.found);
            }
            event == Event::Done
        })
    };
    Subtrees {
        question: tree.question(name),
        plan: &plan,
        units: stored.unwrap_or_else(|| cut(tree, &plan, runner)),
        empty,
        search: &search,
    }
    .tally(runner, watch.cut_short().filter(|_| !is_stored))
}
