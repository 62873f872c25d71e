//! The first step: the rules, the sums as they are worked on, and the names that the others use.

use std::ops::Range;

use cryptarithm_language::{digits::symbol, syntax::Cell};
use itertools::Itertools;

use crate::{
    Step, StepKind,
    moves::Reasoner,
    notation::{Notation, listed, sentence},
    terms::Knowledge,
};

/// A row of a sum: how often it is added, and its cells from the right.
pub(crate) type Row = (i128, Vec<Cell>);

impl Reasoner<'_> {
    /// What the steps that were told start from. `start` is what the rules leave.
    pub(crate) fn given(&self, start: &Knowledge, is_hint: bool) -> Option<Step> {
        let clues = self.clues;
        let (leftovers, facts) = self.leftovers(&clues.start, start, &[]);
        let text = self
            .premises(is_hint)
            .iter()
            .map(|text| format!("{text}."))
            .join(" ")
            + &leftovers;
        let base = usize::from(clues.puzzle.rules().base());
        let narrowed = (0..start.len())
            .filter(|&at| at >= clues.original.len() || clues.start[at].size() < base);
        let narrowed = narrowed
            .map(|at| self.fact(at, clues.start[at]))
            .filter(|_| !is_hint);
        let mut step = Step::new(
            StepKind::Given,
            text.trim().to_owned(),
            narrowed.chain(facts).collect(),
        );
        let sums = clues.sums.iter().filter(|sum| self.uses_any(&sum.carries));
        step.columns = sums.filter_map(|sum| sum.drawing.clone()).collect();
        (!step.text.is_empty()).then_some(step)
    }

    fn uses_any(&self, variables: &Range<usize>) -> bool {
        let mut used = self
            .used
            .iter()
            .flat_map(|&clue| &self.clues.all[clue].variables);
        used.any(|variable| variables.contains(variable))
    }

    fn premises(&self, is_hint: bool) -> Vec<String> {
        let (clues, puzzle) = (self.clues, self.clues.puzzle);
        let (names, rules) = (&clues.notation.names, puzzle.rules());
        let turned = clues
            .turned
            .iter()
            .filter(|(_, own)| self.used.iter().any(|clue| own.contains(clue)));
        let mut sentences = turned.map(|turn| turn.0.clone()).unique().collect_vec();
        if rules.digits().size() < rules.base().into() {
            sentences.push(sentence("Each letter", rules.digits().collect()));
        }
        let is_assigned = |letter: usize| puzzle.assigned().iter().any(|given| given.0 == letter);
        let leading = (0..clues.letters).filter(|&letter| {
            puzzle.leading().contains(&letter)
                && self.uses_any(&(letter..letter + 1))
                && !is_assigned(letter)
        });
        let leading = leading.map(|letter| &names[letter]).collect_vec();
        if !rules.leading_zeros() && rules.digits().contains(0) && !leading.is_empty() {
            let verb = if leading.len() == 1 {
                "starts a word, so it is"
            } else {
                "start words, so they are"
            };
            sentences.push(format!("{} {verb} not 0", listed(leading, "and")));
        }
        if !puzzle.assigned().is_empty() && !is_hint {
            let given = puzzle
                .assigned()
                .iter()
                .map(|&(letter, digit)| format!("{} = {digit}", names[letter]));
            sentences.push(format!("It is given that {}", listed(given, "and")));
        }
        if !clues.notation.rows.is_empty() && !self.used.is_empty() {
            sentences.push("The rows with hidden digits are r1, r2, … in reading order, and r1[2] is the second digit of r1".to_owned());
        }
        let mut sums = clues.sums.iter().filter(|sum| self.uses_any(&sum.carries));
        if let Some(first) = sums.next() {
            let each = sums
                .next()
                .map_or("", |_| ", with another letter in each sum");
            let carry = &names[first.carries.start];
            sentences.push(format!(
                "Columns count from the right, and {carry} is the carry out of column 1{each}"
            ));
        }
        if rules.base() != 10 && !self.used.is_empty() {
            sentences.push(format!(
                "Words are in base {}, and numbers are decimal",
                rules.base()
            ));
        }
        sentences
    }
}

impl Notation {
    /// A sum in numbered columns, with each carry above the column that it goes into.
    pub(crate) fn draw(&self, rows: &[Vec<Row>; 2], carries: Range<usize>) -> String {
        let columns = carries.len() + 1;
        let side = |rows: &[Row]| {
            let row = |(index, (multiple, cells)): (usize, &Row)| {
                let cells = cells.iter().map(|cell| match *cell {
                    Cell::Digit(digit) => symbol(digit).to_string(),
                    Cell::Unknown(unknown) => self.names[unknown].clone(),
                });
                let times = (*multiple > 1).then(|| format!("{multiple} ×"));
                let sign = (index > 0)
                    .then(|| "+".to_owned())
                    .into_iter()
                    .chain(times)
                    .join(" ");
                (sign, cells.collect_vec())
            };
            rows.iter().enumerate().map(row).collect_vec()
        };
        let heads = vec![
            (
                "column".to_owned(),
                (1..=columns).map(|column| column.to_string()).collect(),
            ),
            (
                "carry".to_owned(),
                [&[String::new()], &self.names[carries]].concat(),
            ),
        ];
        let lines = [heads, side(&rows[0]), side(&rows[1])].concat();
        let widest = |texts: &mut dyn Iterator<Item = &String>| {
            texts.map(|text| text.chars().count()).max().unwrap_or(0)
        };
        let margin = widest(&mut lines.iter().map(|line| &line.0));
        let pitch = 1 + widest(&mut lines.iter().flat_map(|line| &line.1));
        let mut drawn = lines
            .iter()
            .map(|(sign, cells)| {
                let cells = (0..columns).rev().map(|column| {
                    format!("{:>pitch$}", cells.get(column).map_or("", String::as_str))
                });
                format!("{sign:>margin$}{}", cells.format(""))
                    .trim_end()
                    .to_owned()
            })
            .collect_vec();
        drawn.insert(
            2 + rows[0].len(),
            format!("{:margin$} {}", "", "-".repeat(columns * pitch - 1)),
        );
        drawn.join("\n")
    }
}
