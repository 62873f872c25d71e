//! Reasons that need no trying: a side that is too large, a remainder, and letters that would be equal.

use itertools::Itertools;
use num_integer::gcd;

use crate::{
    findings::{Technique, View, net},
    notation::sentence,
    terms::{Term, Values},
};

impl View<'_> {
    /// For each variable, the run of its lowest or highest values that makes a side too large.
    pub(super) fn sizes(&mut self) {
        for (variable, is_low) in self
            .open
            .clone()
            .into_iter()
            .cartesian_product([true, false])
        {
            let (all, mut run, mut failed) = (self.known[variable], Values::default(), None);
            while run != all {
                run = run.or(Values::only(all.without(run).ends()[usize::from(!is_low)]));
                self.known[variable] = run;
                let Some(large) = self.too_large() else { break };
                failed = Some((run, large, self.ranges()));
            }
            self.known[variable] = all;
            if let Some((run, large, ranges)) =
                failed.filter(|failed| failed.0 != all || is_low && variable == self.open[0])
            {
                self.size(variable, is_low, run, large, ranges);
            }
        }
    }

    fn size(
        &mut self,
        variable: usize,
        is_low: bool,
        run: Values,
        large: usize,
        ranges: [[i128; 2]; 2],
    ) {
        let ([low, high], name, base) = (
            run.ends(),
            &self.clues.notation.names[variable],
            self.clues.notation.base,
        );
        let is_all = run == self.known[variable];
        let case = match is_low {
            _ if low == high => sentence(name, run),
            true => format!("{name} ≤ {high}"),
            false => format!("{name} ≥ {low}"),
        };
        let open_in = |side: usize| {
            self.sides[side]
                .iter()
                .flat_map(Term::variables)
                .filter(|other| self.open.contains(other))
                .collect_vec()
        };
        let own = (0..2)
            .max_by_key(|&side| open_in(side).contains(&variable))
            .unwrap_or(0);
        let [(mine, my_claim), (other, other_claim)] = [own, 1 - own].map(|side| {
            let (words, sign, value) = if side == large {
                ("least", "≥", ranges[side][0])
            } else {
                ("most", "≤", ranges[side][1])
            };
            (
                format!("{} is at {words} {value}", self.text(side)),
                format!("{} {sign} {value}", self.text(side)),
            )
        });
        let row = |side: usize| {
            if let [Term(1, row)] = &self.sides[side][..]
                && let [cells] = &row[..]
            {
                cells.len() as u32
            } else {
                0
            }
        };
        let is_plain = !is_all
            && !open_in(1 - own).contains(&variable)
            && (open_in(own) == [variable] && own == 1 || row(own) > 0);
        let (length, value) = (row(1 - own), ranges[own][usize::from(own != large)]);
        let versus = match own == large {
            true if length > 1 && value >= base.pow(length) => {
                format!("too long for {}", self.text(1 - own))
            }
            false if length > 1 && value < base.pow(length - 1) => {
                format!("too short for {}", self.text(1 - own))
            }
            is_large if open_in(1 - own).is_empty() => {
                format!("too {}", if is_large { "large" } else { "small" })
            }
            _ => format!("but {other}"),
        };
        let reason = match (is_plain, is_all) {
            (true, _) if open_in(1 - own).is_empty() => {
                match self.clues.notation.side(&self.sides[1 - own], None) {
                    name if name == self.text(1 - own) => String::new(),
                    name => format!("{name} = {}", ranges[1 - own][0]),
                }
            }
            (true, _) => other,
            (_, true) => format!("{mine}, {versus}"),
            _ => format!("if {case}, {mine}, {versus}"),
        };
        let claims = if is_plain {
            vec![other_claim]
        } else {
            [my_claim, other_claim]
                .map(|claim| format!("not ({case}) or {claim}"))
                .into()
        };
        let kept = self.clues.start[variable]
            .filter(|&value| !is_all && if is_low { value > high } else { value < low });
        self.find(
            Technique::Size(variable, is_low),
            &reason,
            vec![(variable, kept.collect())],
            claims,
        );
    }

    /// In a column: what must be a multiple since all else is, and letters that would be equal.
    pub(super) fn remainders(&mut self, carry: Option<usize>) {
        let (clues, (terms, constant)) = (self.clues, net(&self.sides, &self.known));
        let (names, base) = (&clues.notation.names, clues.notation.base);
        for &(variable, multiple) in &terms {
            let modulus = terms
                .iter()
                .filter(|other| other.0 != variable)
                .fold(0, |all, other| gcd(all, other.1));
            if modulus > 1 {
                let rest = Term(
                    (constant * multiple.signum()).rem_euclid(modulus),
                    Vec::new(),
                );
                let side = [Term::of(multiple.abs(), variable), rest]
                    .into_iter()
                    .filter(|term| term.0 > 0)
                    .collect_vec();
                let text = clues.notation.side(&side, None);
                let what = if modulus == 2 {
                    "even".to_owned()
                } else {
                    format!("a multiple of {modulus}")
                };
                let left = clues.start[variable]
                    .filter(|value| (multiple * value + constant) % modulus == 0);
                let claims = vec![format!("({text}) % {modulus} = 0")];
                let reason = match multiple % modulus {
                    0 => format!("one side is {what} and the other is not"),
                    _ => format!("{text} must be {what}"),
                };
                self.find(
                    Technique::Multiple(variable),
                    &reason,
                    vec![(variable, left.collect())],
                    claims,
                );
            }
        }
        let carry = carry.filter(|&carry| self.known[carry].size() > 1);
        let letters = terms
            .iter()
            .filter(|term| term.1 % base != 0 && Some(term.0) != carry);
        let Some((&(a, 1), &(b, -1))) = letters
            .collect_tuple()
            .filter(|(a, b): &(&(_, _), &(_, _))| clues.must_differ(a.0, b.0))
        else {
            return;
        };
        let (value, [first, second]) = (
            (-constant).rem_euclid(base),
            [a, b].map(|letter| &names[letter]),
        );
        let (reason, leaves) = match carry {
            None if value == 0 => (
                format!("{first} and {second} would be equal"),
                (a, Values::default()),
            ),
            None => return,
            Some(carry) => {
                let when = if value == 0 {
                    "without a carry".to_owned()
                } else {
                    format!("with a carry of {value}")
                };
                (
                    format!("{when} {first} and {second} would be equal"),
                    (carry, self.known[carry].without(Values::only(value))),
                )
            }
        };
        self.find(Technique::Clash, &reason, vec![leaves], Vec::new());
    }
}
