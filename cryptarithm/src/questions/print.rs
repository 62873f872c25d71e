//! `print`, and the worksheets of `generate`: puzzles as sheets for the core's press.

use std::fmt;

use clap::Args;
use cryptarithm_language::digits::symbol;
use itertools::Itertools;
use puzzle_core::{
    Error, Result,
    print::{Drawing, Family, Layout, Press, Printed, Sheet, Words},
    question::{Asker, Either, Extent, Question, Report},
    search::Outcome,
};
use serde::{Deserialize, Serialize};

use super::{generate::Made, lines::PerLine, posed::Posed, selection::Admit};
use crate::{
    Rules,
    figure::{boxes, columns, stacked, statements},
    generate::{Exercise, Form, Grade, Graded},
};

/// In points, around a drawing.
const MARGIN: f32 = 8.0;

const WORDS: [(&str, &str); 11] = [
    (
        "letters",
        "Each letter stands for a digit, and different letters for different digits.",
    ),
    (
        "shared-digits",
        "Each letter stands for a digit, and different letters may be the same digit.",
    ),
    ("hidden", "Each * or ? in a number is a hidden digit."),
    ("hidden-differ", "No hidden digit is the digit of a letter."),
    ("leading", "No number starts with 0."),
    ("leading-zeros", "A number may start with 0."),
    (
        "keyword",
        "Write each letter under its digit to spell the keyword.",
    ),
    ("one-word", "1 word"),
    ("words", "{n} words"),
    ("base", "base {base}"),
    ("digits", "digits {digits}"),
];

/// Print puzzles with their solutions: a picture, a worksheet or a book
#[derive(Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  cryptarithm print \"SEND + MORE = MONEY\" -o money.svg
  cryptarithm print --file sums.txt --per-line -o sums.pdf")]
pub struct Print {
    #[command(flatten)]
    #[serde(flatten)]
    posed: Posed,
    #[command(flatten)]
    #[serde(flatten)]
    lines: PerLine,
    #[command(flatten)]
    #[serde(flatten)]
    layout: Layout,
}

impl Question for Print {
    type Report = Printed;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Printed>> {
        let may_have_many = self.layout.no_solutions;
        let mut press = open(self.layout, asker)?;
        let puzzles = match self.lines.per_line {
            true => self.posed.lines(asker)?,
            false => vec![self.posed.whole(asker)?],
        };
        let (runner, mut sheets) = (asker.runner(), Vec::new());
        for puzzle in puzzles {
            let text = puzzle.statements().join("\n");
            if !press.admit(&text) {
                continue;
            }
            let fault = match Graded::new(puzzle, &runner)? {
                Some(graded) if graded.is_unique || may_have_many => {
                    sheets.push(graded_sheet(&graded, &press.words));
                    continue;
                }
                Some(_) => "has more than one solution",
                None if runner.stopped().is_some() => break,
                None => "has no solution",
            };
            return Err(Error::new(format!(
                "`{}` {fault}",
                text.split_whitespace().join(" ")
            )));
        }
        press.print(&sheets, runner.stopped().into(), asker)
    }
}

/// Prints what `make` makes.
pub fn worksheet(
    layout: Layout,
    asker: &mut Asker,
    make: impl FnOnce(Admit<'_>, &mut Asker) -> Result<Outcome<Made>>,
) -> Result<Outcome<Made>> {
    let mut press = open(layout, asker)?;
    let made = make(&mut |text| press.admit(text), asker)?;
    let sheets = match &made.value {
        Either::Left(_) => Vec::new(),
        Either::Right(Either::Left(sums)) => sums
            .all
            .iter()
            .map(|it| graded_sheet(it, &press.words))
            .collect(),
        Either::Right(Either::Right(keyed)) => keyed
            .all
            .iter()
            .map(|it| keyed_sheet(it, &press.words))
            .collect(),
    };
    let printed = press.print(&sheets, made.ending.clone(), asker)?.value;
    let told = fmt::from_fn(|f| printed.text(f, Extent::of(&made.ending))).to_string();
    told.lines().for_each(|line| asker.inform(line));
    Ok(made)
}

fn open(layout: Layout, asker: &mut Asker) -> Result<Press> {
    let words = Words::new(WORDS)
        .and_plain(Grade::ALL)
        .and_plain(Form::ALL.map(Form::name));
    Press::open(layout, Family::new("Cryptarithms", words), asker)
}

/// An answer is only read, so it needs less room than a question.
fn reduced(drawing: &Drawing) -> Drawing {
    let scale = 0.7;
    let mut small = Drawing::new(drawing.width * scale, drawing.height * scale);
    small.place(drawing, (0.0, 0.0), scale);
    small.padded(MARGIN * scale)
}

/// What a caption says of the digits, where they are not the usual ten.
fn digits(rules: Rules, words: &Words) -> impl Iterator<Item = String> {
    let base = (rules.base() != 10).then(|| words.filled("base", &[("base", &rules.base())]));
    let listed = rules.digits().map(symbol).join(" ");
    let digits = (rules.digits().size() < rules.base().into())
        .then(|| words.filled("digits", &[("digits", &listed)]));
    base.into_iter().chain(digits)
}

fn graded_sheet(
    Graded {
        puzzle,
        solution,
        grade,
        ..
    }: &Graded,
    words: &Words,
) -> Sheet {
    let (rules, letters) = (puzzle.rules(), puzzle.letters());
    let key = |is_shown: &dyn Fn(usize) -> bool| {
        let entry = |letter: usize| {
            let digit = is_shown(letter).then(|| symbol(solution.digits()[letter]));
            (
                puzzle.unknowns()[letter].clone(),
                digit.into_iter().collect(),
            )
        };
        (letters > 0).then(|| boxes(&(0..letters).map(entry).collect_vec()))
    };
    let is_given = |letter| puzzle.assigned().iter().any(|given| given.0 == letter);
    let has_hidden = puzzle.unknowns().len() > letters;
    let sentences = [
        (letters > 0).then_some(if rules.distinct() {
            "letters"
        } else {
            "shared-digits"
        }),
        has_hidden.then_some("hidden"),
        (has_hidden && rules.hidden_differ()).then_some("hidden-differ"),
        Some(if rules.leading_zeros() {
            "leading-zeros"
        } else {
            "leading"
        }),
    ];
    let half = |lines: Vec<String>, key| stacked([statements(&lines)].into_iter().chain(key));
    Sheet {
        question: half(puzzle.statements(), key(&is_given)).padded(MARGIN),
        answer: reduced(&half(puzzle.filled(solution), key(&|_| true))),
        grade: words.get(&grade.to_string()).to_owned(),
        kind: digits(rules, words).collect(),
        rules: vec![
            sentences
                .into_iter()
                .flatten()
                .map(|name| words.get(name))
                .join(" "),
        ],
        text: puzzle.statements().join("\n"),
        ..Sheet::default()
    }
}

fn keyed_sheet(exercise: &Exercise, words: &Words) -> Sheet {
    let keyword = &exercise.keyword;
    let key = |is_shown: bool| {
        let entry = |(digit, letter): (u8, &str)| {
            (symbol(digit).to_string(), letter.repeat(is_shown.into()))
        };
        boxes(&keyword.key().map(entry).collect_vec())
    };
    let length = match keyword.words().len() {
        1 => words.get("one-word").to_owned(),
        n => words.filled("words", &[("n", &n)]),
    };
    let base = (keyword.base() != 10).then(|| words.filled("base", &[("base", &keyword.base())]));
    Sheet {
        question: stacked([columns(&exercise.columns), key(false)]).padded(MARGIN),
        answer: reduced(&stacked([columns(&exercise.filled_columns()), key(true)])),
        kind: [words.get(exercise.form.name()).to_owned(), length]
            .into_iter()
            .chain(base)
            .collect(),
        rules: vec![
            ["letters", "leading", "keyword"]
                .map(|name| words.get(name))
                .join(" "),
        ],
        text: exercise.puzzle.clone(),
        ..Sheet::default()
    }
}
