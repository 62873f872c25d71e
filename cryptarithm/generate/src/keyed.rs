//! Calculations whose letters spell a keyword.
//!
//! A calculation on random numbers is written in the keyword's letters, and kept if it uses them
//! all and has no other solution. Its numbers get longer while none is kept.

use cryptarithm_language::{
    Order, Puzzle, Rules,
    alphabet::{glyphs, is_letter},
};
use cryptarithm_solver::Solver;
use itertools::Itertools;
use puzzle_core::{Error, Result, input::Source, random, search::Runner};
use rand::RngExt;
use serde::{Deserialize, Serialize};

/// Numbers get a digit longer after this many tries, until they have grown that often.
const TRIES_A_SIZE: u32 = 150;
const SIZES: u32 = 5;

/// A kind of calculation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    /// A long multiplication
    Multiplication,
    /// A long division
    Division,
    /// A square root, worked digit by digit
    SquareRoot,
    /// A cube root, worked digit by digit
    CubeRoot,
    /// A sum and a difference
    Equations,
}

/// A puzzle with exactly one solution, in which the letters spell a keyword.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exercise {
    /// Its kind, and what a solver is told of the keyword.
    pub heading: String,
    /// On one line.
    pub puzzle: String,
    /// The same, in digits.
    pub filled: String,
    /// In columns.
    pub columns: String,
    /// In capitals.
    pub keyword: String,
    /// The calculations that were tried to find it.
    pub tested: u64,
    /// The digit of each letter of the keyword.
    pub(super) digits: Vec<u8>,
}

/// One or more words with a different letter for each digit of a base.
///
/// ```
/// use cryptarithm_generate::{Form, Keyword};
/// use cryptarithm_language::Order;
///
/// let keyword = Keyword::new("black horse", Order::Rising, Default::default())?;
/// let exercise = keyword.exercise(Form::Division, 1, 0, &Default::default())?.unwrap();
/// assert_eq!(exercise.heading, "Division (2 words, 0-9)");
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Keyword {
    words: Vec<String>,
    order: Order,
    /// The letter of each digit.
    letters: Vec<String>,
}

impl Keyword {
    /// The number of its letters is the base, from 6 to 16.
    pub fn new(text: &str, order: Order, rules: Rules) -> Result<Self> {
        let words = text
            .split_whitespace()
            .map(|word| {
                glyphs(word)
                    .map(|(_, glyph)| rules.letter(glyph))
                    .collect_vec()
            })
            .collect_vec();
        let letters = words.concat();
        let fault = match (
            letters.iter().find(|glyph| !is_letter(glyph)),
            letters.iter().duplicates().next(),
        ) {
            (Some(glyph), _) => format!("has `{glyph}`, which is not a letter"),
            (_, Some(letter)) => format!("has {letter} twice"),
            _ if !(6..=16).contains(&letters.len()) => "must have from 6 to 16 letters".to_owned(),
            _ => {
                let letters = order
                    .digits(letters.len() as u8)
                    .zip(letters)
                    .sorted()
                    .map(|pair| pair.1)
                    .collect();
                return Ok(Self {
                    words: words.iter().map(|word| word.concat()).collect(),
                    order,
                    letters,
                });
            }
        };
        Err(Error::new(format!("the keyword `{text}` {fault}"))
            .with_help("it needs a different letter for each digit, as BLACK HORSE has"))
    }

    /// The base of its puzzles.
    pub fn base(&self) -> u32 {
        self.letters.len() as u32
    }

    /// Puzzle number `index` of `seed`, or `None` if `runner` stops first.
    pub fn exercise(
        &self,
        form: Form,
        seed: u64,
        index: u64,
        runner: &Runner,
    ) -> Result<Option<Exercise>> {
        let (mut rng, base, rules) = (
            random::rng(seed, index),
            u128::from(self.base()),
            Rules::in_base(self.base())?.with_accent_sensitive(true),
        );
        for tried in (0..TRIES_A_SIZE * SIZES).take_while(|_| !runner.should_stop()) {
            // A 0 in a multiplier, quotient or root would leave a reader to guess where it stands.
            let mut number = |length: u32, least: u32| {
                (0..length).fold(0, |value, at| {
                    value * base
                        + u128::from(rng.random_range(least.max((at == 0).into())..self.base()))
                })
            };
            let (puzzle, columns) = self.write(form, tried / TRIES_A_SIZE, &mut number);
            // One that could be taken for a chain of equations is of no use.
            let read =
                cryptarithm_solver::read(vec![Source::new("exercise", &puzzle)], rules, runner)
                    .ok();
            let is_clear = |read: &Puzzle| read.has_one_line() || form == Form::Equations;
            let Some(read) =
                read.filter(|read| is_clear(read) && read.letters() == self.letters.len())
            else {
                continue;
            };
            let found = Solver::new(&read)?.solutions(Some(2), runner)?;
            if let ([solution], true) = (&found.value[..], found.ending.is_complete()) {
                let name = [
                    "Multiplication",
                    "Division",
                    "Square root",
                    "Cube root",
                    "Equations",
                ][form as usize];
                let words = puzzle_core::counted(self.words.len(), "word", "words");
                let (order, note) = match self.base() as u8 {
                    10 => (self.order.to_string(), String::new()),
                    base => (
                        self.order.to_string().replace(
                            '9',
                            &cryptarithm_language::digits::symbol(base - 1).to_string(),
                        ),
                        format!(" in base {base}"),
                    ),
                };
                let (heading, digits) = (
                    format!("{name}{note} ({words}, {order})"),
                    self.order.digits(base as u8).collect(),
                );
                let (filled, keyword) = (read.filled(solution).join("; "), self.words.join(" "));
                return Ok(Some(Exercise {
                    heading,
                    puzzle,
                    filled,
                    columns,
                    keyword,
                    tested: (tried + 1).into(),
                    digits,
                }));
            }
        }
        let failure = || {
            Err(Error::new("no calculation with one solution was found")
                .with_help("try another seed or form"))
        };
        runner.stopped().map_or_else(failure, |_| Ok(None))
    }

    fn word(&self, number: u128) -> String {
        let base = u128::from(self.base());
        let above = if number < base {
            String::new()
        } else {
            self.word(number / base)
        };
        above + &self.letters[(number % base) as usize]
    }

    /// A calculation on one line, and in columns. `number` draws so many digits, none below a bound.
    fn write(
        &self,
        form: Form,
        growth: u32,
        number: &mut dyn FnMut(u32, u32) -> u128,
    ) -> (String, String) {
        let (base, word) = (u128::from(self.base()), |number| self.word(number));
        // Each row with the number of places short of the units that it ends. An empty one is a rule.
        let (line, rows): (String, Vec<(String, u32)>) = match form {
            Form::Equations => {
                let [a, b, c, d] = [0; 4].map(|_| number(4 + growth, 0));
                let sides = [
                    [word(a), format!("+ {}", word(b)), word(a + b)],
                    [word(c + d), format!("- {}", word(c)), word(d)],
                ];
                let rows = sides
                    .iter()
                    .map(|[a, b, c]| [a, b, "", c].map(|row| (row.to_owned(), 0)).to_vec())
                    .collect_vec();
                (
                    sides
                        .iter()
                        .map(|[a, b, c]| format!("{a} {b} = {c}"))
                        .join("; "),
                    rows.join(&(" ".to_owned(), 0)),
                )
            }
            Form::Multiplication => {
                let (factor, times) = (number(4 + growth, 0), number(3, 2));
                let partials = (0..3)
                    .map(|place| (word(factor * (times / base.pow(place) % base)), place))
                    .collect_vec();
                let [a, b, total] = [factor, times, factor * times].map(word);
                let line = format!(
                    "{a} * {b} = {} = {total}",
                    partials.iter().map(|row| &row.0).join(" + ")
                );
                let top = [a, format!("× {b}"), String::new()].map(|row| (row, 0));
                (
                    line,
                    [&top[..], &partials, &[(String::new(), 0), (total, 0)]].concat(),
                )
            }
            _ => {
                let (degree, length) = match form {
                    Form::Division => (1, 3),
                    Form::SquareRoot => (2, 3 + growth),
                    _ => (3, 2 + growth),
                };
                let (divisor, result) = (
                    if degree == 1 {
                        number(3 + growth, 0)
                    } else {
                        1
                    },
                    number(length, 1),
                );
                let exact = |result: u128| divisor * result.pow(degree);
                let whole = exact(result) + number(16, 0) % (exact(result + 1) - exact(result));
                let (top, above, under) = (word(whole), word(result), word(divisor));
                let (mut line, sign) = match degree {
                    1 => (format!("{top} / {under} = {above}"), format!("{under} )")),
                    _ => {
                        let groups = glyphs(&top).map(|glyph| glyph.1).collect_vec();
                        let groups = groups
                            .rchunks(degree as usize)
                            .rev()
                            .map(<[_]>::concat)
                            .join("'");
                        (
                            format!("{groups} gives root {above}"),
                            ["√", "∛"][degree as usize - 2].to_owned(),
                        )
                    }
                };
                let mut rows = vec![(above, 0), (String::new(), 0), (format!("{sign} {top}"), 0)];
                for place in (0..length).rev() {
                    let (head, next) = (result / base.pow(place), place.saturating_sub(1) * degree);
                    let taken = word(exact(head) - exact(head - head % base));
                    let left = word((whole - exact(head * base.pow(place))) / base.pow(next));
                    line += &format!("; - {taken} = {left}");
                    rows.extend([
                        (taken, place * degree),
                        (String::new(), place * degree),
                        (left, next),
                    ]);
                }
                (line, rows)
            }
        };
        (line, in_columns(&rows))
    }
}

/// A rule is as long as the longer of the words above and below it.
fn in_columns(rows: &[(String, u32)]) -> String {
    let length = |text: &str| glyphs(text).count();
    let width = rows
        .iter()
        .map(|(text, place)| length(text) + *place as usize)
        .max()
        .unwrap_or(0);
    let lines = rows.iter().enumerate().map(|(index, (text, place))| {
        let reach = |(text, own): &(String, u32)| {
            (length(text.rsplit(' ').next().unwrap_or_default()) + *own as usize)
                .saturating_sub(*place as usize)
        };
        let text = if text.is_empty() {
            &"-".repeat(reach(&rows[index - 1]).max(reach(&rows[index + 1])))
        } else {
            text
        };
        format!("{:1$}{text}", "", width - *place as usize - length(text))
            .trim_end()
            .to_owned()
    });
    lines.format("\n").to_string()
}
