//! What a person can read off a puzzle: whole equations, their columns and last digits, and the
//! lengths of partial products. Each clue is true of every solution.

use std::ops::Range;

use cryptarithm_language::{
    Puzzle,
    functions::{Meaning, Predicate},
    syntax::{Cell, Condition, Expr, Kind, Layout, Operator, Relation, Statement},
};
use cryptarithm_planner::Model;
use itertools::Itertools;

use crate::{
    notation::Notation,
    terms::{Term, Values, expand},
};

pub(super) struct Clue {
    /// Where it is seen.
    pub(super) label: String,
    pub(super) kind: ClueKind,
    pub(super) sides: [Vec<Term>; 2],
    pub(super) variables: Vec<usize>,
    /// Whether it is the sum or difference of two columns.
    pub(super) is_combined: bool,
}

pub(super) enum ClueKind {
    /// The first side is equal to the second, less, or at most.
    Whole(Relation),
    /// With the carry into it.
    Column(Option<usize>),
    /// The sides are equal modulo this.
    Ending(i128),
    /// The one variable has one of these values.
    Among(Values),
    /// Any other condition, and whether its values can be looked up, as squares can.
    Other(Model, bool),
}

pub(super) struct Sum {
    /// Their variables.
    pub(super) carries: Range<usize>,
    /// A row of a long calculation has none.
    pub(super) drawing: Option<String>,
}

/// Two sides in which nothing is subtracted, and what to call it if it was written otherwise.
pub(super) type Comparison = (Relation, [Vec<Term>; 2], Option<String>);

pub(super) struct Clues<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) letters: usize,
    pub(super) all: Vec<Clue>,
    pub(super) notation: Notation,
    /// What the rules leave to each unknown and carry.
    pub(super) start: Vec<Values>,
    /// Each sum that has carries.
    pub(super) sums: Vec<Sum>,
    /// How each subtraction or division was turned round, and the clues that come of it.
    pub(super) turned: Vec<(String, Range<usize>)>,
    /// What each unknown is: itself, or the digit that was brought down to it.
    pub(super) original: Vec<Cell>,
}

impl<'a> Clues<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let start = puzzle
            .domains()
            .into_iter()
            .map(Values::from_iter)
            .collect_vec();
        let original = (0..start.len()).map(Cell::Unknown).collect();
        let mut clues = Self {
            puzzle,
            letters: puzzle.letters(),
            all: Vec::new(),
            notation: Notation::new(puzzle),
            start,
            sums: Vec::new(),
            turned: Vec::new(),
            original,
        };
        let mut comparisons = Vec::new();
        for statement in puzzle.syntax() {
            let whole = statement.steps.is_empty().then_some(&statement.condition);
            for condition in statement.steps.iter().chain(whole) {
                clues.read(statement, condition, &mut comparisons);
            }
        }
        let cells = comparisons
            .iter_mut()
            .flat_map(|(_, sides, _)| sides.iter_mut().flatten().flat_map(|term| &mut term.1));
        for cell in cells.chain(&mut clues.notation.rows).flatten() {
            *cell = cell
                .unknown()
                .map_or(*cell, |unknown| clues.original[unknown]);
        }
        comparisons
            .retain(|(relation, sides, _)| *relation != Relation::Equal || sides[0] != sides[1]);
        let is_sum = |sides: &[Vec<Term>; 2]| sides.iter().flatten().all(|term| term.1.len() < 2);
        let is_written = puzzle
            .syntax()
            .iter()
            .any(|statement| statement.steps.is_empty());
        let is_alone = comparisons
            .iter()
            .filter(|(relation, ..)| *relation == Relation::Equal)
            .count()
            == 1;
        for (relation, sides, written) in &comparisons {
            let first = clues.all.len();
            let sign = match relation {
                Relation::Equal => "=",
                Relation::Less => "<",
                _ => "≤",
            };
            let text = sides
                .iter()
                .map(|side| clues.notation.side(side, None))
                .join(&format!(" {sign} "));
            if let (Relation::Equal, [digit @ Term(1, cells)], [], false) =
                (relation, &sides[0][..], &sides[1][..], is_written)
                && cells.concat().len() == 1
            {
                let label = format!(
                    "The working has no row for {}",
                    clues.notation.side(&sides[0], None)
                );
                clues.add(
                    label,
                    ClueKind::Among(Values::only(0)),
                    [vec![digit.clone()], Vec::new()],
                );
                continue;
            }
            match (relation, is_sum(sides)) {
                (Relation::Equal, true) => clues.add_columns(sides, &text, is_alone, is_written),
                (Relation::Equal, false) => clues.add_endings(sides, &text),
                _ => {}
            }
            let bits = |term: &Term| {
                term.0.ilog2() as usize
                    + term.1.concat().len() * (1 + (puzzle.rules().base() - 1).ilog2() as usize)
            };
            if sides.iter().flatten().all(|term| bits(term) < 108) {
                clues.add(text.clone(), ClueKind::Whole(*relation), sides.clone());
            }
            let turn = written.as_deref().map(|written| match written {
                "" => "Each subtraction is read as a sum".to_owned(),
                _ if is_sum(sides) && *relation == Relation::Equal => {
                    format!("{written} is the same as the sum {text}")
                }
                _ => format!("{written} is read as {text}"),
            });
            clues
                .turned
                .extend(turn.map(|turn| (turn, first..clues.all.len())));
        }
        clues.add_lengths(&comparisons);
        clues
    }

    pub(super) fn add(&mut self, label: String, kind: ClueKind, sides: [Vec<Term>; 2]) {
        let variables = sides
            .iter()
            .flatten()
            .flat_map(Term::variables)
            .unique()
            .collect();
        self.all.push(Clue {
            label,
            kind,
            sides,
            variables,
            is_combined: false,
        });
    }

    fn read(
        &mut self,
        statement: &Statement,
        condition: &Condition,
        comparisons: &mut Vec<Comparison>,
    ) {
        let source = statement.source;
        match &condition.kind {
            Kind::All(parts) => {
                return parts
                    .iter()
                    .for_each(|part| self.read(statement, part, comparisons));
            }
            Kind::Compare(first, rest) => {
                let lefts = [first].into_iter().chain(rest.iter().map(|link| &link.1));
                let links = lefts
                    .zip(rest)
                    .map(|(left, (relation, right))| self.comparison(left, *relation, right));
                if let Some(links) = links.collect::<Option<Vec<_>>>() {
                    let written = match statement.layout {
                        Layout::Formula => self.puzzle.quote(source, &condition.span),
                        _ if statement.steps.is_empty() => "The subtraction".to_owned(),
                        _ => String::new(),
                    };
                    let named = |(relation, sides, is_turned): (_, _, bool)| {
                        (relation, sides, is_turned.then(|| written.clone()))
                    };
                    return comparisons.extend(links.into_iter().map(named));
                }
            }
            _ => {}
        }
        let (puzzle, label) = (self.puzzle, self.puzzle.quote(source, &condition.span));
        let mut model = Model::unconstrained(puzzle);
        let before = model.domains.clone();
        if model.require(puzzle, source, condition).is_err() {
            return;
        }
        let matters = |&unknown: &usize| {
            model.domains[unknown] != before[unknown] || model.constrains(unknown)
        };
        let mut cells = Vec::new();
        condition
            .words(&mut |word| cells.extend(puzzle.words()[word].iter().filter_map(Cell::unknown)));
        let letters = cells
            .into_iter()
            .filter(matters)
            .map(|unknown| Term::of(1, unknown))
            .collect();
        let mut is_listed = false;
        if let Kind::Is(function, values, _) = &condition.kind
            && let (Meaning::Is(predicate), [Expr::Word(word)]) = (&function.meaning, &values[..])
        {
            is_listed = *predicate != Predicate::Prime;
            self.add_last_digit(*predicate, &puzzle.words()[*word], &label);
        }
        self.add(
            label,
            ClueKind::Other(model, is_listed),
            [letters, Vec::new()],
        );
    }

    /// With what is subtracted added to the other side, as on paper, and whether anything moved.
    fn comparison(
        &mut self,
        left: &Expr,
        relation: Relation,
        right: &Expr,
    ) -> Option<(Relation, [Vec<Term>; 2], bool)> {
        match (left, relation) {
            (_, Relation::Unequal) => return None,
            (_, Relation::Greater) => return self.comparison(right, Relation::Less, left),
            (_, Relation::AtLeast) => return self.comparison(right, Relation::AtMost, left),
            (Expr::Product(above, rest), Relation::Equal)
                if let [(Operator::Over, below)] = &rest[..] =>
            {
                let (relation, sides, _) =
                    self.comparison(&below.clone().times(right.clone()), relation, above)?;
                return Some((relation, sides, true));
            }
            _ => {}
        }
        let [left, right] = [left, right].map(|side| {
            Some(
                expand(self.puzzle, side)?
                    .into_iter()
                    .partition::<Vec<_>, _>(|term| term.0 > 0),
            )
        });
        let ((a, b), (c, d)) = (left?, right?);
        let is_turned = !b.is_empty() || !d.is_empty();
        let mut sides = [[a, d], [b, c]].map(|parts| {
            parts
                .concat()
                .into_iter()
                .update(|term| term.0 = term.0.abs())
                .collect_vec()
        });
        if relation == Relation::Equal {
            sides.sort_by_key(|side| {
                std::cmp::Reverse(
                    side.iter()
                        .map(|term| term.1.len() + usize::from(term.0 > 1))
                        .sum::<usize>(),
                )
            });
            // A hidden digit that was brought down is the same digit.
            if let ([Term(1, a)], [Term(1, b)]) = (&sides[0][..], &sides[1][..])
                && let (&[Cell::Unknown(copy)], &[original]) = (&a.concat()[..], &b.concat()[..])
                && self.puzzle.is_hidden(copy)
            {
                self.original[copy] = original;
                if let Some(original) = original.unknown() {
                    self.start[original] = self.start[original].and(self.start[copy]);
                }
            }
        }
        Some((relation, sides, is_turned))
    }
}
