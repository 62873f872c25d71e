//! Where the children of a step go. Each passes all the steps whose pivots it has covered, so it
//! is merged with others only where it has a choice.

use super::program::Program;

/// A word has a bit for each step that can be passed.
pub const MOST_PASSED: usize = 63;

/// The most words of a state that has code of its own.
const SHORT: usize = 2;

pub struct Horizon {
    /// The bits of the pivots of the next steps, as far as a child can have covered them all.
    pub pivots: Vec<usize>,
    /// By move of the step: which of those it covers.
    pub covered: Vec<u64>,
    /// By the number of steps that are passed: the [exits](Program::exit) of all of them, and of
    /// the step itself.
    pub exits: Vec<u64>,
}

impl Horizon {
    pub fn new(program: &Program, step: usize) -> Self {
        let words = program.words;
        let (mut pivots, mut exits) = (Vec::new(), program.exit(step).to_vec());
        for later in (step + 1..program.steps.len()).take(MOST_PASSED) {
            let (own, last) = (program.exit(later), exits.len() - 3 * words);
            let cleared = &exits[last + 2 * words..];
            // One check cannot serve two items that have had the same bits.
            let clashes = (0..words).any(|it| (own[it] | own[words + it]) & cleared[it] != 0);
            match program.pivot(later) {
                Some(field) if field.first <= step && !clashes => pivots.push(field.bit()),
                _ => break,
            }
            (0..3 * words).for_each(|it| exits.push(exits[last + it] | own[it]));
        }
        // Room for any number of steps spares the short states a check of the bounds.
        exits.resize(exits.len().max(3 * SHORT * (MOST_PASSED + 1)), 0);
        let covered = |of: usize| {
            let set = program.action(of)[1];
            (pivots.iter()).rfold(0, |later, bit| later << 1 | set[bit / 64] >> (bit % 64) & 1)
        };
        Self {
            covered: program.steps[step].moves.clone().map(covered).collect(),
            pivots,
            exits,
        }
    }
}
