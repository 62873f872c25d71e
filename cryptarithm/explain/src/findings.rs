//! What follows from one clue, each time with a reason that can be checked on paper.

use cryptarithm_language::syntax::Relation;
use itertools::Itertools;

use crate::{
    StepKind,
    clues::{Clue, ClueKind, Clues},
    terms::{Knowledge, Term, Values, range},
};

/// Which of a clue's findings it is, so that it can be found again when less is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Technique {
    /// The low values of a variable make a side too large or small, or else its high ones do.
    Size(usize, bool),
    Multiple(usize),
    /// Two letters would be equal.
    Clash,
    /// The few ways that fit.
    Ways,
    OnlyTaker(u8),
}

pub(super) struct Finding {
    pub(super) technique: Technique,
    pub(super) kind: StepKind,
    /// Up to its conclusion.
    pub(super) text: String,
    /// The values that the reason leaves to some variables.
    pub(super) leaves: Vec<(usize, Values)>,
    /// What the text asserts on the way, as constraints.
    pub(super) claims: Vec<String>,
    /// Its length in words.
    pub(super) cost: usize,
}

/// That the first letter is the second plus a number.
pub(super) type Link = (usize, usize, i128);

/// A clue, as it looks with what is known.
pub(super) struct View<'a> {
    pub(super) clues: &'a Clues<'a>,
    pub(super) clue: &'a Clue,
    pub(super) known: Vec<Values>,
    pub(super) link: Option<Link>,
    pub(super) sides: [Vec<Term>; 2],
    pub(super) open: Vec<usize>,
    pub(super) found: Vec<Finding>,
    /// Roughly in tenths of a microsecond.
    pub(super) effort: u64,
}

/// A column as a coefficient for each open variable, and a constant, which add up to 0.
pub(super) fn net(sides: &[Vec<Term>; 2], known: &Knowledge) -> (Vec<(usize, i128)>, i128) {
    let (mut terms, mut constant) = (Vec::<(usize, i128)>::new(), 0);
    for (term, sign) in sides[0]
        .iter()
        .map(|term| (term, 1))
        .chain(sides[1].iter().map(|term| (term, -1)))
    {
        match term
            .variables()
            .find(|&variable| known[variable].size() > 1)
        {
            None => constant += sign * range(std::slice::from_ref(term), known, 1)[0],
            Some(variable) => match terms.iter_mut().find(|other| other.0 == variable) {
                Some(other) => other.1 += sign * term.0,
                None => terms.push((variable, sign * term.0)),
            },
        }
    }
    terms.retain(|term| term.1 != 0);
    (terms, constant)
}

impl Clues<'_> {
    /// The link that a column has come down to, if it has.
    pub(super) fn link(&self, clue: &Clue, known: &Knowledge) -> Option<Link> {
        let open = clue
            .variables
            .iter()
            .filter(|&&variable| known[variable].size() > 1);
        (matches!(clue.kind, ClueKind::Column(_)) && open.count() == 2).then_some(())?;
        match net(&clue.sides, known) {
            (terms, by)
                if let [(a, sign @ (1 | -1)), (b, other)] = terms[..]
                    && other == -sign
                    && a.max(b) < self.original.len() =>
            {
                Some(if by * sign > 0 {
                    (b, a, by * sign)
                } else {
                    (a, b, -by * sign)
                })
            }
            _ => None,
        }
    }

    pub(super) fn link_text(&self, (larger, smaller, by): Link) -> String {
        let names = &self.notation.names;
        format!("{} = {} + {by}", names[larger], names[smaller])
    }

    pub(super) fn must_differ(&self, a: usize, b: usize) -> bool {
        self.puzzle.rules().distinct() && a != b && a.max(b) < self.letters
    }
}

impl<'a> View<'a> {
    pub(super) fn new(
        clues: &'a Clues<'a>,
        clue: &'a Clue,
        link: Option<Link>,
        known: &Knowledge,
    ) -> Self {
        let mut sides = clue.sides.clone();
        if let ClueKind::Column(_) = clue.kind {
            if let Some((larger, smaller, by)) =
                link.filter(|link| clue.variables.contains(&link.1))
            {
                let replace = |term: &Term| match term.variables().eq([larger]) {
                    true => vec![Term::of(term.0, smaller), Term(term.0 * by, Vec::new())],
                    false => vec![term.clone()],
                };
                sides = sides.map(|side| side.iter().flat_map(replace).collect());
            }
            // Known digits become numbers, and a letter cancels or gathers where it first stands.
            let (mut terms, _) = net(&sides, known);
            sides = [(0, 1), (1, -1)].map(|(side, sign)| {
                let mut shown = Vec::new();
                for term in &sides[side] {
                    let [low, high] = range(std::slice::from_ref(term), known, 1);
                    let is_carry = term
                        .variables()
                        .any(|variable| variable >= clues.original.len());
                    let gathered = terms.extract_if(.., |other| {
                        other.1 * sign > 0 && term.variables().eq([other.0])
                    });
                    shown.extend(
                        gathered.map(|(variable, multiple)| Term::of(multiple * sign, variable)),
                    );
                    shown.extend(
                        (low == high && (low != 0 || !is_carry)).then(|| Term(low, Vec::new())),
                    );
                }
                if shown.len() > 4 {
                    let sum = shown
                        .extract_if(.., |term| term.1.is_empty())
                        .map(|term| term.0)
                        .reduce(|a, b| a + b);
                    shown.extend(sum.map(|sum| Term(sum, Vec::new())));
                }
                shown
            });
        }
        let variables = sides
            .iter()
            .flatten()
            .flat_map(Term::variables)
            .chain(link.into_iter().flat_map(|link| [link.0, link.1]));
        let open = variables
            .filter(|&variable| known[variable].size() > 1)
            .unique()
            .collect();
        Self {
            clues,
            clue,
            known: known.to_vec(),
            link,
            sides,
            open,
            found: Vec::new(),
            effort: 40,
        }
    }

    pub(super) fn ranges(&mut self) -> [[i128; 2]; 2] {
        self.effort += 1;
        [0, 1].map(|side| range(&self.sides[side], &self.known, self.clues.notation.base))
    }

    pub(super) fn text(&self, side: usize) -> String {
        self.clues
            .notation
            .side(&self.sides[side], Some(&self.known))
    }

    /// The side that is too large for the other, if one is.
    pub(super) fn too_large(&mut self) -> Option<usize> {
        let ([left, right], kind) = (self.ranges(), &self.clue.kind);
        let is_equation = matches!(kind, ClueKind::Column(_) | ClueKind::Whole(Relation::Equal));
        let gap = i128::from(matches!(kind, ClueKind::Whole(Relation::Less)));
        (left[0] + gap > right[1])
            .then_some(0)
            .or((is_equation && right[0] > left[1]).then_some(1))
    }

    /// Adds a finding, if it is news.
    pub(super) fn find(
        &mut self,
        technique: Technique,
        reason: &str,
        leaves: Vec<(usize, Values)>,
        mut claims: Vec<String>,
    ) {
        if leaves
            .iter()
            .all(|&(variable, left)| self.known[variable].without(left).size() == 0)
        {
            return;
        }
        let (label, link) = (
            &self.clue.label,
            self.link.map(|link| self.clues.link_text(link)),
        );
        let (kind, premise) = match self.clue.kind {
            ClueKind::Column(_) => {
                claims.push(format!("{} = {}", self.text(0), self.text(1)));
                let with = link
                    .as_ref()
                    .map_or(String::new(), |link| format!(", with {link},"));
                (
                    StepKind::Column,
                    format!(
                        "{label}{with} gives {} = {}",
                        self.text(0),
                        self.total().map_or(self.text(1), |total| total.to_string())
                    ),
                )
            }
            ClueKind::Ending(modulus) => {
                let [left, right] = [0, 1].map(|side| self.text(side));
                claims.push(format!("({left} - ({right})) % {modulus} = 0"));
                let places = modulus.ilog(self.clues.notation.base);
                let text = match &self.sides[1][..] {
                    [Term(1, row)] if row.len() == 1 && places == 1 => {
                        format!("{left} ends in {right}")
                    }
                    _ if places == 1 => format!("{left} and {right} end in the same digit"),
                    _ => format!("{left} and {right} end in the same {places} digits"),
                };
                (StepKind::LastDigits, format!("{label}, {text}"))
            }
            ClueKind::Whole(_) => (StepKind::Range, label.clone()),
            ClueKind::Among(_) | ClueKind::Other(..) => (StepKind::Condition, label.clone()),
        };
        claims.extend(link);
        let text = if reason.is_empty() {
            premise
        } else {
            format!("{premise}: {reason}")
        };
        let cost = text
            .split(' ')
            .filter(|word| word.contains(char::is_alphanumeric))
            .count();
        // A reason teaches more than a list of what fits, so the list has to be clearly shorter.
        let cost = cost + 4 * usize::from(text.contains("fit"));
        // The reader has to combine two columns on paper, so it has to save about three steps.
        let cost = cost + 45 * usize::from(self.clue.is_combined);
        self.effort += 30;
        self.found.push(Finding {
            technique,
            kind,
            text,
            leaves,
            claims,
            cost,
        });
    }
}
