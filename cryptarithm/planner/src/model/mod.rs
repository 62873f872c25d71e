//! The puzzle as the search sees it: a set of digits for each unknown, and constraints on whole
//! numbers.

mod calls;
pub(crate) mod constraint;
mod graph;
mod lower;
pub(crate) mod node;
pub(crate) mod operation;
pub(crate) mod presolve;
mod primes;

use std::sync::Arc;

use cryptarithm_language::{Puzzle, digits::Digits, syntax::Condition};
use itertools::iproduct;
use puzzle_core::Result;

use self::{
    constraint::{Constraint, Origin, Test},
    lower::Lowering,
    node::Node,
};

/// A puzzle or a part of one, ready to be planned.
#[derive(Clone, Debug)]
pub struct Model {
    /// That of the words.
    pub base: u8,
    /// These only ever shrink, so the ranges of the nodes stay true.
    pub domains: Vec<Digits>,
    /// Whether each unknown must differ from the others that are marked.
    pub distinct: Vec<bool>,
    pub(crate) constraints: Vec<Arc<Constraint>>,
    /// Whether it is already plain that there is no solution.
    pub impossible: bool,
    /// What its arithmetic does with fractions.
    pub takes: Takes,
    /// Whether the constraints are the puzzle's own, no more and no fewer.
    pub is_whole: bool,
}

/// Operations that had no value when some stored counts were made, which are therefore wrong.
#[derive(Clone, Copy, Debug, Default)]
pub struct Takes {
    /// Some exponent may be a fraction.
    pub root: bool,
    /// An operand of `%` may be a fraction.
    pub fraction_remainder: bool,
}

impl Model {
    /// The whole puzzle.
    pub fn of(puzzle: &Puzzle) -> Result<Self> {
        let mut model = Self::unconstrained(puzzle);
        for statement in puzzle.syntax() {
            model.require(puzzle, statement.source, &statement.condition)?;
        }
        if puzzle.rules().hidden_differ() {
            let letters = puzzle.letters();
            for (letter, hidden) in iproduct!(0..letters, letters..model.domains.len()) {
                let mut lowering = Lowering::new(puzzle, &model.domains);
                let (test, nodes) = (lowering.differ(letter, hidden), lowering.graph.nodes);
                model.add(&nodes, test, &(0, 0..0));
            }
        }
        Ok(Self {
            is_whole: true,
            ..model
        })
    }

    /// The rules of the puzzle, without its constraints.
    pub fn unconstrained(puzzle: &Puzzle) -> Self {
        let (domains, letters) = (puzzle.domains(), puzzle.letters());
        Self {
            base: puzzle.rules().base(),
            distinct: (0..domains.len())
                .map(|unknown| puzzle.rules().distinct() && unknown < letters)
                .collect(),
            domains,
            constraints: Vec::new(),
            impossible: false,
            takes: Takes::default(),
            is_whole: false,
        }
    }

    /// Adds a condition that is written in the puzzle's source number `source`.
    pub fn require(&mut self, puzzle: &Puzzle, source: usize, condition: &Condition) -> Result<()> {
        let mut lowering = Lowering::new(puzzle, &self.domains);
        lowering.takes = self.takes;
        let test = lowering.condition(condition);
        let test = test.map_err(|cause| puzzle.too_large(source, &condition.span, cause))?;
        let nodes = lowering.graph.nodes;
        (self.takes, self.is_whole) = (lowering.takes, false);
        self.add(&nodes, test, &(source, condition.span.clone()));
        Ok(())
    }

    pub(crate) fn add(&mut self, nodes: &[Node], test: Test, origin: &Origin) {
        let mut tests = Vec::new();
        test.conjuncts(&mut tests);
        for test in tests {
            let constraint = Constraint::new(nodes, test, origin.clone());
            if !self.absorb(&constraint) {
                self.constraints.push(Arc::new(constraint));
            }
        }
    }

    /// The source and the bytes of it that each constraint comes from.
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        self.constraints.iter().map(|constraint| &constraint.origin)
    }

    /// Whether some constraint reads `unknown`.
    pub fn constrains(&self, unknown: usize) -> bool {
        self.constraints
            .iter()
            .any(|constraint| constraint.unknowns.contains(&unknown))
    }

    /// The digits that some distinct letter can take.
    pub(crate) fn pool(&self) -> Digits {
        self.distinct_domains()
            .fold(Digits::NONE, |pool, domain| pool | domain)
    }

    fn distinct_domains(&self) -> impl Iterator<Item = Digits> {
        self.domains
            .iter()
            .zip(&self.distinct)
            .filter(|(_, distinct)| **distinct)
            .map(|(domain, _)| *domain)
    }
}
