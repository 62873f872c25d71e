//! The units of a count that is sharded or checkpointed, in terms of the puzzle alone.

use cryptarithm_language::{Puzzle, digits::Digits};
use cryptarithm_planner::{Model, Tuning};
use puzzle_core::{Count, Error, Result, search::Runner};
use serde::{Deserialize, Serialize};

use super::Search;

/// Each unit is planned afresh, which is cheap only beside this many units of an unrecorded run.
const COARSENESS: usize = 4;
/// More units than this would take longer to plan than any machine gains by them.
const MOST_UNITS: usize = 50_000;

/// It is stored in checkpoints and shard results, so its JSON form is a file format.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cut {
    /// Unit `n` holds the solutions in which these unknowns spell the number `n`.
    Letters(Vec<String>),
    /// The units of [`format1`](super::format1), for a run that began in that format.
    Format1,
}

/// The unknowns to cut by: those that the search would try first.
pub(crate) fn choose(
    puzzle: &Puzzle,
    model: &Model,
    tuning: Tuning,
    runner: &Runner,
) -> Vec<String> {
    let plan = |model: &Model| Search::new(puzzle, model.clone(), None, tuning, runner);
    let (search, base) = (plan(model), usize::from(model.base));
    let ((order, cases), wanted) = match &search {
        Search::Skeleton(kernel) => ((kernel.order(), 1), base * base),
        Search::Planned(planned) => (planned.order(), planned.units() / COARSENESS),
    };
    let (mut letters, mut units, mut sample, mut taken) =
        (Vec::new(), 1, model.clone(), Digits::NONE);
    for letter in order
        .into_iter()
        .filter(|&letter| model.domains[letter].size() > 1)
    {
        sample.domains[letter] = Digits::only((model.domains[letter] - taken).greatest());
        taken |= sample.domains[letter];
        // A letter that suits one case may make every unit repeat the whole of another.
        let repeats = || cases > 1 && plan(&sample).units() * units > 4 * search.units();
        if units > 1 && (units >= wanted || units * base > MOST_UNITS || repeats()) {
            break;
        }
        letters.push(puzzle.unknowns()[letter].clone());
        units *= base;
    }
    letters
}

/// The unknowns with these names, and the number of units that they make.
pub(crate) fn resolve(puzzle: &Puzzle, names: &[String]) -> Result<(Vec<usize>, usize)> {
    let letters = names.iter().map(|name| puzzle.unknown(name));
    let units = usize::from(puzzle.rules().base()).checked_pow(names.len() as u32);
    let cut = letters.collect::<Option<_>>().zip(units);
    cut.ok_or_else(|| Error::new("the stored cut does not fit this puzzle"))
}

/// Counts the solutions in which `letters` spell `unit`.
pub(crate) fn count(
    puzzle: &Puzzle,
    model: &Model,
    letters: &[usize],
    mut unit: usize,
    tuning: Tuning,
    runner: &Runner,
) -> Result<Count> {
    let (mut model, base) = (model.clone(), usize::from(model.base));
    for &letter in letters.iter().rev() {
        model.domains[letter] &= Digits::only((unit % base) as u8);
        unit /= base;
    }
    let search = Search::new(puzzle, model, None, tuning, runner);
    let units = (0..search.units()).take_while(|_| !runner.should_stop());
    units.map(|unit| search.count(unit, runner)).sum()
}
