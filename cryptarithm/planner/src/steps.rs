//! An order of the letters, compiled into steps.
//!
//! Each step tries the digits of one letter or spells a word, and then runs the filters that have
//! learnt something from it. A word that an equation determines is always spelt at once.

use cryptarithm_language::{digits::Digits, limits::TooLarge};

use crate::{
    filter::{Bounds, Ranges, Residues, Scratch},
    model::Model,
    spell::Spell,
};

/// A constraint with more nodes times letters than this is tested only once it is complete.
const LARGEST_FILTERED: usize = 100_000;

/// A choice in the making of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Letter(usize),
    /// Run through the roots or multiples of this constraint.
    Series(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) spell: Option<Spell>,
    /// The letter that is tried, or the last one that is spelt.
    pub(super) letter: usize,
    pub(super) checks: Vec<Check>,
}

#[derive(Clone, Debug)]
pub(super) struct Check {
    constraint: usize,
    filter: Filter,
}

#[derive(Clone, Debug)]
enum Filter {
    Ranges(Ranges),
    Residues(Residues),
    Bounds(Bounds),
}

/// What a search knows besides its digits.
#[derive(Clone, Copy)]
pub(super) struct State {
    /// The digits that no distinct letter has taken.
    pub(super) free: Digits,
    /// A bit for each constraint that may yet fail. The top bit stands for all that do not fit,
    /// and is never cleared.
    pub(super) open: u128,
}

/// Why a search unwinds.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    Stopped,
    /// In this constraint.
    TooLarge(usize, TooLarge),
}

/// The branches of a step whose numbers are `first` modulo `stride`.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub(super) first: u128,
    pub(super) stride: u128,
}

impl Share {
    pub(super) const ALL: Self = Self {
        first: 0,
        stride: 1,
    };
}

impl State {
    pub(super) fn start(model: &Model) -> Self {
        let open = (0..model.constraints.len()).fold(0, |open, index| open | 1 << index.min(127));
        Self {
            free: model.pool(),
            open,
        }
    }

    fn is_open(self, constraint: usize) -> bool {
        self.open >> constraint.min(127) & 1 == 1
    }

    pub(super) fn settle(&mut self, constraint: usize) {
        self.open &= !(u128::from(constraint < 127) << constraint.min(127));
    }

    pub(super) fn taking(mut self, model: &Model, letter: usize, digit: u8) -> Self {
        self.free -= Digits(u64::from(model.distinct[letter]) << digit);
        self
    }

    pub(super) fn candidates(self, model: &Model, letter: usize) -> Digits {
        if model.distinct[letter] {
            model.domains[letter] & self.free
        } else {
            model.domains[letter]
        }
    }
}

impl Check {
    /// Whether the search is right without it.
    pub(super) fn is_optional(&self) -> bool {
        match &self.filter {
            Filter::Ranges(ranges) => !ranges.decisive,
            Filter::Residues(_) => false,
            Filter::Bounds(_) => true,
        }
    }

    /// The candidates that remain.
    #[inline]
    pub(super) fn run(
        &self,
        model: &Model,
        scratch: &mut Scratch,
        state: &mut State,
        letter: usize,
        candidates: Digits,
    ) -> Result<Digits, Halt> {
        if !state.is_open(self.constraint) {
            return Ok(candidates);
        }
        let constraint = &model.constraints[self.constraint];
        match &self.filter {
            Filter::Residues(residues) => {
                Ok(residues.filter(constraint, scratch, letter, candidates))
            }
            Filter::Bounds(bounds) => Ok(bounds.filter(scratch, letter, candidates)),
            Filter::Ranges(ranges) => {
                let verdict = ranges.filter(constraint, scratch, letter, candidates, state.free);
                let (possible, sure) =
                    verdict.map_err(|cause| Halt::TooLarge(self.constraint, cause))?;
                if sure {
                    state.settle(self.constraint);
                }
                Ok(possible)
            }
        }
    }
}

impl Step {
    /// The letters that the step makes known.
    pub(super) fn letters(&self) -> impl Iterator<Item = usize> {
        let spelt = self
            .spell
            .iter()
            .flat_map(|spell| &spell.places)
            .map(|place| place.unknown);
        spelt.chain(self.spell.is_none().then_some(self.letter))
    }
}

/// Steps in the making, as yet without their checks.
pub(super) struct Draft<'a> {
    model: &'a Model,
    /// The constraints on each unknown.
    uses: &'a [Vec<usize>],
    pub(super) known: Vec<bool>,
    /// The moves that made a step.
    pub(super) moves: Vec<Move>,
    steps: Vec<Step>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(model: &'a Model, uses: &'a [Vec<usize>]) -> Self {
        let mut draft = Self {
            model,
            uses,
            known: vec![false; uses.len()],
            moves: Vec::new(),
            steps: Vec::new(),
        };
        for letter in (0..uses.len()).filter(|&letter| model.domains[letter].size() == 1) {
            draft.known[letter] = true;
            draft.steps.push(Step {
                spell: None,
                letter,
                checks: Vec::new(),
            });
        }
        draft.deduce((0..model.constraints.len()).rev().collect());
        draft
    }

    /// Makes the move if it can be made, and says whether it could.
    pub(super) fn play(&mut self, next: Move) -> bool {
        let touched = match next {
            Move::Letter(letter) if self.known[letter] => return false,
            Move::Letter(letter) => self.push(None, letter),
            Move::Series(constraint) => match Spell::find(self.model, constraint, &self.known) {
                Some(spell) => self.push_spell(spell),
                None => return false,
            },
        };
        self.moves.push(next);
        self.deduce(touched);
        true
    }

    fn deduce(&mut self, mut waiting: Vec<usize>) {
        while let Some(constraint) = waiting.pop() {
            if self.model.constraints[constraint].equation().is_some()
                && let Some(spell) = Spell::find(self.model, constraint, &self.known)
                && !spell.is_series()
            {
                waiting.extend(self.push_spell(spell));
            }
        }
    }

    fn push_spell(&mut self, spell: Spell) -> Vec<usize> {
        let letter = spell.places[spell.places.len() - 1].unknown;
        self.push(Some(spell), letter)
    }

    /// Adds a step, and gives the constraints that it touches.
    fn push(&mut self, spell: Option<Spell>, letter: usize) -> Vec<usize> {
        let step = Step {
            spell,
            letter,
            checks: Vec::new(),
        };
        let touched = touched(self.uses, &step, &mut self.known);
        self.steps.push(step);
        touched
    }

    /// Tries the letters that are left, and adds the checks.
    pub(super) fn finish(mut self) -> (Vec<Step>, Vec<Move>) {
        let (model, uses) = (self.model, self.uses);
        for constrained in [true, false] {
            for letter in (0..uses.len()).filter(|&letter| uses[letter].is_empty() != constrained) {
                self.play(Move::Letter(letter));
            }
        }
        let mut known = vec![false; uses.len()];
        let mut moduli = vec![1; model.constraints.len()];
        for step in &mut self.steps {
            for index in touched(uses, step, &mut known) {
                let constraint = &model.constraints[index];
                let complete = constraint.unknowns.iter().all(|&unknown| known[unknown]);
                if !complete
                    && constraint.nodes.len() * constraint.unknowns.len() > LARGEST_FILTERED
                {
                    continue;
                }
                let modulus = Residues::modulus(constraint, &known, model.base);
                if modulus > 1 && std::mem::replace(&mut moduli[index], modulus) != modulus {
                    let filter =
                        Filter::Residues(Residues::new(constraint, &known, step.letter, modulus));
                    step.checks.push(Check {
                        constraint: index,
                        filter,
                    });
                }
                let filter = Filter::Ranges(Ranges::new(model, constraint, &known, step.letter));
                step.checks.push(Check {
                    constraint: index,
                    filter,
                });
                if !complete && let Some(bounds) = Bounds::new(model, constraint, &known) {
                    step.checks.push(Check {
                        constraint: index,
                        filter: Filter::Bounds(bounds),
                    });
                }
            }
            // Checks that are sure to bite go first.
            step.checks.sort_by_key(Check::is_optional);
        }
        (self.steps, self.moves)
    }
}

/// Marks the letters of a step as known, and lists the constraints on them.
fn touched(uses: &[Vec<usize>], step: &Step, known: &mut [bool]) -> Vec<usize> {
    let mut touched = Vec::new();
    for letter in step.letters() {
        known[letter] = true;
        touched.extend(&uses[letter]);
    }
    touched.sort_unstable();
    touched.dedup();
    touched
}
