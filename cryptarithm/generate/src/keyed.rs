//! Calculations whose letters spell a keyword.
//!
//! A calculation on random numbers is written in the keyword's letters, and kept if it uses them
//! all and has no other solution. Its numbers get longer while none is kept.

use cryptarithm_language::{
    Order, Puzzle, Rules,
    alphabet::{glyphs, is_letter},
    digits::symbol,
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

impl Form {
    /// Every form.
    pub const ALL: [Self; 5] = [
        Self::Multiplication,
        Self::Division,
        Self::SquareRoot,
        Self::CubeRoot,
        Self::Equations,
    ];

    /// What a heading calls it.
    pub fn name(self) -> &'static str {
        [
            "Multiplication",
            "Division",
            "Square root",
            "Cube root",
            "Equations",
        ][self as usize]
    }
}

/// A puzzle with exactly one solution, in which the letters spell a keyword.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// Its kind of calculation.
    pub form: Form,
    /// On one line.
    pub puzzle: String,
    /// The same, in digits.
    pub filled: String,
    /// In columns.
    pub columns: String,
    /// What its letters spell.
    pub keyword: Keyword,
    /// The calculations that were tried to find it.
    pub tested: u64,
}

impl Exercise {
    /// Its kind, and what a solver is told of the keyword.
    pub fn heading(&self) -> String {
        let (keyword, name) = (&self.keyword, self.form.name());
        let words = puzzle_core::counted(keyword.words.len(), "word", "words");
        match keyword.base() {
            10 => format!("{name} ({words}, {})", keyword.order()),
            base => format!("{name} in base {base} ({words}, {})", keyword.order()),
        }
    }

    /// In columns, and in digits.
    pub fn filled_columns(&self) -> String {
        let digit = |glyph: &str| {
            self.keyword
                .letters
                .iter()
                .position(|letter| letter == glyph)
        };
        let fill = |(_, glyph): (_, &str)| {
            digit(glyph).map_or(glyph.into(), |digit| symbol(digit as u8).to_string())
        };
        glyphs(&self.columns).map(fill).collect()
    }
}

/// One or more words with a different letter for each digit of a base.
///
/// ```
/// use cryptarithm_generate::{Form, Keyword};
/// use cryptarithm_language::Order;
///
/// let keyword = Keyword::new("black horse", Order::Rising, Default::default())?;
/// let exercise = keyword.exercise(Form::Division, 1, 0, &Default::default())?.unwrap();
/// assert_eq!(exercise.heading(), "Division (2 words, 0-9)");
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Keyword {
    words: Vec<String>,
    order: Order,
    /// The letter of each digit.
    pub(crate) letters: Vec<String>,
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

    /// In capitals.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The order of the digits, such as `0-9`, or in base 12 `0-B`.
    pub fn order(&self) -> String {
        self.order
            .to_string()
            .replace('9', &symbol(self.base() as u8 - 1).to_string())
    }

    /// Its letters, each with its digit.
    pub fn key(&self) -> impl Iterator<Item = (u8, &str)> {
        let digits = self.order.digits(self.base() as u8);
        digits.map(|digit| (digit, self.letters[usize::from(digit)].as_str()))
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
                return Ok(Some(Exercise {
                    form,
                    puzzle,
                    filled: read.filled(solution).join("; "),
                    columns,
                    keyword: self.clone(),
                    tested: (tried + 1).into(),
                }));
            }
        }
        let failure = || {
            Err(Error::new("no calculation with one solution was found")
                .with_help("try another seed or form"))
        };
        runner.stopped().map_or_else(failure, |_| Ok(None))
    }
}
