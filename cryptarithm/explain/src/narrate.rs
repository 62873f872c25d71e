//! Moves into sentences. Each move is played again as it is told, so the words cannot drift from
//! what was inferred.

use itertools::Itertools;

use crate::{
    Fact, Step, StepKind,
    findings::{Link, Technique},
    moves::{Move, Reasoner, is_contradiction},
    notation::{listed, sentence},
    terms::{Knowledge, Values},
};

impl Reasoner<'_> {
    pub(super) fn fact(&self, variable: usize, values: Values) -> Fact {
        let name = self
            .clues
            .puzzle
            .unknowns()
            .get(variable)
            .unwrap_or(&self.clues.notation.names[variable]);
        Fact {
            name: name.clone(),
            values: values.map(|value| value as i64).collect(),
        }
    }

    pub(super) fn narrate(&mut self, known: &mut Knowledge, moves: &[Move]) -> Vec<Step> {
        let mut steps = Vec::new();
        for next in moves {
            let before = known.to_vec();
            if !is_contradiction(known) && self.play(known, next).is_some() {
                steps.extend(self.step(&before, next, known));
            }
        }
        steps
    }

    /// The clue to name for `link`, which `clue` gives: the first that gave it.
    fn credit(&mut self, link: Link, clue: usize) -> usize {
        self.links.push((link, clue));
        self.used.push(clue);
        self.links
            .iter()
            .find(|told| told.0 == link)
            .map_or(clue, |told| told.1)
    }

    /// That a variable has come down to `after`, in the shorter of two ways.
    fn narrowing(&self, variable: usize, before: Values, after: Values) -> String {
        let (name, gone) = (&self.clues.notation.names[variable], before.without(after));
        match after.ends() {
            [_, high] if after.size() > 3 && gone.ends()[0] > high => format!("{name} ≤ {high}"),
            [low, _] if after.size() > 3 && gone.ends()[1] < low => format!("{name} ≥ {low}"),
            _ if after.size() > gone.size() + 2 => format!("{name} is not {}", listed(gone, "or")),
            _ => sentence(name, after),
        }
    }

    /// What the digits that are now taken leave to the letters that no reason has spoken of.
    pub(super) fn leftovers(
        &self,
        before: &Knowledge,
        after: &Knowledge,
        told: &[(usize, Values)],
    ) -> (String, Vec<Fact>) {
        let is_new = |&letter: &usize| {
            after[letter].size() < before[letter].size().min(2)
                && !told.contains(&(letter, after[letter]))
        };
        let letters = (0..self.clues.original.len())
            .filter(is_new)
            .sorted_by_key(|&letter| after[letter].size() == 0)
            .collect_vec();
        let left = |&letter: &usize| {
            let (name, had) = (
                &self.clues.notation.names[letter],
                told.iter()
                    .find(|told| told.0 == letter)
                    .map_or(before[letter], |told| told.1),
            );
            match (after[letter].single(), had.single()) {
                (Some(digit), _) => format!("{digit} for {name}"),
                (_, Some(digit)) => format!("no digit for {name}, as another letter is {digit}"),
                _ => format!("no digit for {name}"),
            }
        };
        let text = letters
            .first()
            .map(|_| format!(" That leaves {}.", listed(letters.iter().map(left), "and")));
        (
            text.unwrap_or_default(),
            letters
                .iter()
                .map(|&letter| self.fact(letter, after[letter]))
                .collect(),
        )
    }

    fn step(&mut self, before: &Knowledge, next: &Move, after: &Knowledge) -> Option<Step> {
        let clues = self.clues;
        let (mut step, told) = match next {
            Move::Refute(variable, values, moves) => {
                let (mut case, all) = (before.to_vec(), before[*variable]);
                self.narrow(&mut case, *variable, *values);
                let (leftovers, _) = self.leftovers(before, &case, &[(*variable, values.and(all))]);
                let text = format!(
                    "Suppose {}.{leftovers}",
                    self.narrowing(*variable, all, values.and(all))
                );
                let mut step = Step::new(StepKind::Case, text, Vec::new());
                let links = self.links.len();
                step.case = self.narrate(&mut case, moves);
                self.links.truncate(links);
                step.conclusion = format!(
                    "So {}.",
                    self.narrowing(*variable, all, all.without(*values))
                );
                (step, vec![(*variable, all.without(*values))])
            }
            Move::Infer(rule, technique, needed) => {
                let findings = self.findings(*rule, before);
                let finding = findings
                    .iter()
                    .find(|finding| finding.technique == *technique)?;
                let leaves = finding
                    .leaves
                    .iter()
                    .map(|&(variable, left)| (variable, before[variable].and(left)));
                let told = leaves
                    .filter(|&(variable, left)| {
                        left != before[variable] && (needed.contains(&variable) || left.size() == 0)
                    })
                    .collect_vec();
                // A row that was worked out in full shows its hidden digits.
                let is_shown = |variable: usize| {
                    *technique == Technique::Ways
                        && finding.kind == StepKind::Range
                        && finding.text.contains(" = ")
                        && variable >= clues.letters
                        && after[variable].size() == 1
                };
                // So does a column that was added up show its carry.
                let is_evident = |variable: usize| {
                    variable >= clues.original.len()
                        && !finding.text.contains(':')
                        && told[0].0 < clues.original.len()
                };
                let mut results = told
                    .iter()
                    .filter(|told| !is_shown(told.0) && !is_evident(told.0))
                    .map(|&(variable, left)| self.narrowing(variable, before[variable], left))
                    .filter(|result| !finding.text.ends_with(&format!("gives {result}")))
                    .collect_vec();
                let mut step = Step::new(finding.kind, finding.text.clone(), Vec::new());
                step.claims.clone_from(&finding.claims);
                self.used.extend(rule.map(|rule| rule.0));
                if let Some((_, Some(source))) = *rule {
                    let source = self.credit(clues.link(&clues.all[source], before)?, source);
                    let from = clues.all[source]
                        .label
                        .replacen("Column", " from column", 1);
                    step.text = step.text.replacen(", gives", &format!("{from}, gives"), 1);
                }
                if let Some((clue, None)) = *rule
                    && *technique == Technique::Clash
                    && let Some(link) = clues
                        .link(&clues.all[clue], after)
                        .filter(|_| !is_contradiction(after))
                {
                    self.credit(link, clue);
                    results.push(clues.link_text(link));
                    step.claims.push(clues.link_text(link));
                }
                if told.iter().all(|told| told.1.size() > 0) && !results.is_empty() {
                    step.text += &format!(", so {}", listed(results, "and"));
                    if let ([(variable, left)], true) = (&finding.leaves[..], told[0].1.size() == 1)
                    {
                        let owners =
                            (0..clues.letters).filter(|&other| clues.must_differ(*variable, other));
                        let taken =
                            left.and(owners.filter_map(|other| before[other].single()).collect());
                        if (1..=3).contains(&taken.size()) {
                            step.text += &format!(
                                ", as {} {} taken",
                                listed(taken, "and"),
                                if taken.size() == 1 { "is" } else { "are" }
                            );
                        }
                    }
                } else if !matches!(technique, Technique::Size(..) | Technique::Clash)
                    && !finding.text.contains(" fit")
                    && !results.is_empty()
                {
                    step.text += ", which cannot be";
                }
                step.text.push('.');
                (step, told)
            }
        };
        let (leftovers, facts) = self.leftovers(before, after, &told);
        *(if step.kind == StepKind::Case {
            &mut step.conclusion
        } else {
            &mut step.text
        }) += &leftovers;
        step.facts = told
            .iter()
            .map(|&(variable, left)| self.fact(variable, left))
            .chain(facts)
            .collect();
        Some(step)
    }
}
